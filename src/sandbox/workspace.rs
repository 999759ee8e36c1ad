//! The folder that a submission runs in.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use super::confinement::Confinement;
use super::{Sandbox, Scratch};
use crate::files::{is_litter, real_path};

pub const MOST_FILES: usize = 50_000;
pub const MOST_BYTES: u64 = 500 << 20;
const PACKAGES: &str = "node_modules";
/// Under the home folder, with a word in a `build` that would make it if it is not there.
const CACHES: &[(&str, &str)] = &[
    (".cache", ""),
    (".npm", "np"),
    (".yarn", "yarn"),
    (".local/share/pnpm/store", "pnpm"),
    (".m2", "mvn"),
    (".gradle", "gradle"),
    (".cargo/registry", "cargo"),
    (".cargo/git", "cargo"),
    ("go/pkg", "go "),
    (".nuget", "dotnet"),
    (".dotnet", "dotnet"),
];

pub struct Workspace {
    path: PathBuf,
    pub sandbox: Sandbox,
    _scratch: Option<Scratch>,
}

impl Workspace {
    pub fn in_place(folder: &Path) -> Self {
        Self { path: folder.to_owned(), sandbox: Sandbox::default(), _scratch: None }
    }

    /// With a temporary folder of its own. Unless a build may change them, installed packages are
    /// linked and not copied.
    pub fn copy_of(
        folder: &Path,
        confinement: Option<Arc<Confinement>>,
        has_build: bool,
    ) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        // Tracebacks give the real path, and the temporary folder is often behind a link.
        let root =
            if cfg!(unix) { scratch.path().canonicalize()? } else { scratch.path().to_owned() };
        let path = root.join("submission");
        let temporary = root.join("tmp");
        fs::create_dir(&path)?;
        fs::create_dir(&temporary)?;

        let original = real_path(folder);
        let packages = if cfg!(unix) && !has_build { installed_packages(&original) } else { None };
        copy_folder(&original, &path, packages.as_deref())?;
        #[cfg(unix)]
        if let Some(packages) = &packages {
            std::os::unix::fs::symlink(packages, root.join(PACKAGES))?;
        }
        let sandbox = Sandbox {
            confinement,
            writable: vec![path.clone(), temporary.clone()],
            readable: packages.into_iter().chain([root]).collect(),
            temporary: Some(temporary),
            has_network: false,
        };
        Ok(Self { path, sandbox, _scratch: Some(scratch) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A report holds no path on this machine.
    pub fn without_own_path(&self, text: &str) -> String {
        let own = self.path.join("").display().to_string();
        if self.path.is_absolute() { text.replace(&own, "") } else { text.into() }
    }

    /// A build may also use the network and write to the package managers' caches.
    pub fn sandbox_for_build(&self, command: &str) -> Sandbox {
        let mut sandbox = Sandbox { has_network: true, ..self.sandbox.clone() };
        if sandbox.confinement.is_some() {
            sandbox.writable.extend(caches(command));
        }
        sandbox
    }
}

/// Finds the nearest `node_modules`, in this folder or above it.
fn installed_packages(folder: &Path) -> Option<PathBuf> {
    let mut candidates = folder.ancestors().map(|above| above.join(PACKAGES));
    candidates.find(|packages| packages.is_dir() && !packages.is_symlink())
}

fn caches(build_command: &str) -> Vec<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    for (folder, tool) in CACHES {
        if build_command.contains(tool) {
            _ = fs::create_dir_all(home.join(folder));
        }
    }
    let moved = ["XDG_CACHE_HOME", "npm_config_cache", "NPM_CONFIG_CACHE", "GRADLE_USER_HOME"]
        .into_iter()
        .filter_map(std::env::var_os);
    CACHES.iter().map(|(folder, _)| home.join(folder)).chain(moved.map(PathBuf::from)).collect()
}

/// A link that leads out of the folder is left behind, unless it is to a program of the system's.
pub fn copy_folder(from: &Path, to: &Path, left_out: Option<&Path>) -> io::Result<()> {
    if !from.is_dir() {
        return Err(io::Error::other("it is not a folder"));
    }
    let mut bytes = 0;
    let entries = WalkDir::new(from).min_depth(1).into_iter().filter_entry(|entry| {
        entry.file_name() != ".git"
            && !to.starts_with(entry.path())
            && Some(entry.path()) != left_out
            && !is_litter(&entry.file_name().to_string_lossy())
    });
    for (count, entry) in entries.enumerate() {
        let entry = entry?;
        let (target, kind) = (
            to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?),
            entry.file_type(),
        );
        bytes += entry.metadata()?.len();
        if count == MOST_FILES || bytes > MOST_BYTES {
            return Err(io::Error::other(format!(
                "it is past the limit of {MOST_FILES} files or 500 MB"
            )));
        }
        if kind.is_dir() {
            fs::create_dir_all(target)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), target)?;
        } else if kind.is_symlink() {
            #[cfg(unix)]
            if let Ok(real) = entry.path().canonicalize()
                && (real.starts_with(from) || real.starts_with("/usr"))
            {
                let link = match pathdiff::diff_paths(&real, crate::files::folder_of(entry.path()))
                {
                    Some(relative) if real.starts_with(from) => relative,
                    _ => real,
                };
                std::os::unix::fs::symlink(link, target)?;
            }
        }
    }
    Ok(())
}
