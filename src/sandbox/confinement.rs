//! Keeps a submission from changing anything but its own copy, and from reading its neighbours.
//!
//! Linux's Landlock grants rights to whole folders, and cannot take one back further down. So to hide a
//! path, each folder above it is split: its other children are granted one by one. The temporary folder
//! is always split, which hides the copies that other submissions run in.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scratch::SCRATCH_PREFIX;
use crate::files::{children, folder_of, real_path};

/// How submissions are run. Where they are not confined, it holds the reason.
#[derive(Clone)]
pub enum Isolation {
    Confined(Arc<Confinement>),
    Copied(&'static str),
    InPlace(&'static str),
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines"))]
pub struct Confinement {
    readable: Vec<PathBuf>,
    /// An import lists the adapter's folder, which may be split round the model.
    listable: Vec<PathBuf>,
    blocks_tcp: bool,
}

/// What one process may do. By default, everything.
#[derive(Clone, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines"))]
pub struct Sandbox {
    pub confinement: Option<Arc<Confinement>>,
    pub temporary: Option<PathBuf>,
    pub writable: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub has_network: bool,
}

impl Isolation {
    pub const NONE: Self = Self::InPlace("it was named by --target");

    /// Hides each private path that holds nothing `needed`, and no program on `PATH`.
    pub fn confined(private: &[PathBuf], needed: &[PathBuf]) -> Self {
        let Some(blocks_tcp) = landlock::support() else {
            return Self::Copied("this system has no Landlock");
        };
        let needed: Vec<_> = needed.iter().map(|path| real_path(path)).collect();
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let programs: Vec<_> = std::env::split_paths(&search_path)
            .filter(|it| it.is_absolute())
            .map(|it| real_path(&it))
            .collect();
        let mut hidden: Vec<_> = private.iter().map(|path| real_path(path)).collect();
        hidden
            .retain(|hidden| !needed.iter().chain(&programs).any(|path| path.starts_with(hidden)));
        hidden.push(real_path(&std::env::temp_dir()).join(SCRATCH_PREFIX));
        hidden.sort();
        let mut readable = Vec::new();
        all_but(Path::new("/"), &hidden, &mut readable);
        let listable = needed
            .iter()
            .filter(|path| path.is_file())
            .map(|file| folder_of(file).to_owned())
            .collect();
        Self::Confined(Arc::new(Confinement { readable, listable, blocks_tcp }))
    }

    pub fn is_confined(&self) -> bool {
        matches!(self, Self::Confined(_))
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Confined(confinement) if confinement.blocks_tcp => {
                "Confined: yes, by Landlock.".into()
            }
            Self::Confined(_) => {
                "Confined: yes, by Landlock, but this kernel cannot block TCP.".into()
            }
            Self::Copied(why) | Self::InPlace(why) => format!("Confined: no, since {why}."),
        }
    }
}

/// `hidden` is sorted.
fn all_but(path: &Path, hidden: &[PathBuf], readable: &mut Vec<PathBuf>) {
    let first_within = hidden
        .get(hidden.partition_point(|other| other.as_path() < path))
        .filter(|other| other.starts_with(path));
    match first_within {
        None => readable.push(path.to_owned()),
        Some(other) if other == path => {}
        Some(_) => {
            // A link would grant what it leads to.
            for (name, child) in children(path) {
                if !child.is_symlink() && !is_scratch(&name) {
                    all_but(&child, hidden, readable);
                }
            }
        }
    }
}

fn is_scratch(name: &str) -> bool {
    name.strip_prefix(SCRATCH_PREFIX).is_some_and(|random| {
        random.len() == 6 && random.bytes().all(|it| it.is_ascii_alphanumeric())
    })
}

impl Sandbox {
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        self.temporary
            .iter()
            .flat_map(|folder| ["TMPDIR", "TEMP", "TMP"].map(|name| (name, folder)))
    }

    /// Landlock restricts the thread that asks and what that starts, so a thread is spent on each spawn.
    pub fn spawn<T: Send>(
        &self,
        terminal: Option<PathBuf>,
        spawn: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let Some(confinement) = &self.confinement else { return spawn() };
        let restricted = || landlock::restrict(confinement, self, terminal).and_then(|()| spawn());
        std::thread::scope(|scope| scope.spawn(restricted).join())
            .unwrap_or_else(|_| Err(io::Error::other("it could not be confined")))
    }
}

#[cfg(target_os = "linux")]
mod landlock {
    use std::io;
    use std::path::PathBuf;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
        RulesetStatus, Scope, path_beneath_rules,
    };

    use crate::sandbox::confinement::{Confinement, Sandbox};

    const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty"];

    /// Whether it can block TCP too, or `None` if there is none.
    pub fn support() -> Option<bool> {
        let probe =
            || Ruleset::default().handle_access(AccessFs::Execute)?.create()?.restrict_self();
        match std::thread::spawn(probe).join().ok()?.ok()?.landlock {
            LandlockStatus::Available { effective_abi, .. } => Some(effective_abi >= ABI::V4),
            _ => None,
        }
    }

    pub fn restrict(
        confinement: &Confinement,
        sandbox: &Sandbox,
        terminal: Option<PathBuf>,
    ) -> io::Result<()> {
        let restrict = || {
            let mut rules = Ruleset::default()
                .handle_access(AccessFs::from_all(ABI::V3))?
                .scope(Scope::Signal)?;
            if !sandbox.has_network {
                rules = rules.handle_access(AccessNet::from_all(ABI::V4))?;
            }
            let writable =
                sandbox.writable.iter().cloned().chain(DEVICES.map(PathBuf::from)).chain(terminal);
            rules
                .create()?
                .add_rules(path_beneath_rules(
                    confinement.readable.iter().chain(&sandbox.readable),
                    AccessFs::from_read(ABI::V3),
                ))?
                .add_rules(path_beneath_rules(&confinement.listable, AccessFs::ReadDir))?
                .add_rules(path_beneath_rules(writable, AccessFs::from_all(ABI::V3)))?
                .restrict_self()
        };
        match restrict().map_err(io::Error::other)?.ruleset {
            RulesetStatus::NotEnforced => Err(io::Error::other("it could not be confined")),
            _ => Ok(()),
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod landlock {
    use std::io;
    use std::path::PathBuf;

    use crate::sandbox::confinement::{Confinement, Sandbox};

    pub fn support() -> Option<bool> {
        None
    }

    pub fn restrict(_: &Confinement, _: &Sandbox, _: Option<PathBuf>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
