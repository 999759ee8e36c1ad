//! Works out what a confined command may read: the system, the toolchains and the adapter.
//!
//! Landlock grants rights to whole folders, and cannot take one back further down. So to hide a path
//! inside a granted folder, each folder above it is split: its other children are granted one by one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{children, folder_of, real_path};

const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/proc",
    "/sys",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/var/lib/gems",
    "/etc/resolv.conf",
];
/// A file that a command names may import files with these extensions from its own folder.
const CODE: &[&str] = &["py", "js", "mjs", "cjs", "ts", "sh", "java", "class", "jar", "rb"];
/// A folder that holds `bin` and one of these is a toolchain.
const TOOLCHAIN_PARTS: &[&str] = &["lib", "libexec", "versions", "pyvenv.cfg"];
pub const PACKAGES: &str = "node_modules";

pub fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|own| CODE.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Finds the nearest `node_modules`, in this folder or above it.
pub fn installed_packages(folder: &Path) -> Option<PathBuf> {
    let mut candidates = folder.ancestors().map(|above| above.join(PACKAGES));
    candidates.find(|packages| packages.is_dir() && !packages.is_symlink())
}

pub struct Readable {
    pub paths: BTreeSet<PathBuf>,
    /// An import lists the adapter's folder, which may be split round the model.
    pub listable: BTreeSet<PathBuf>,
    hidden: BTreeSet<PathBuf>,
}

impl Readable {
    /// A `private` path is never granted as a part of a larger folder.
    pub fn of_the_system(private: &[PathBuf]) -> Self {
        let mut hidden: BTreeSet<_> = private.iter().map(|path| real_path(path)).collect();
        hidden.insert(real_path(&std::env::temp_dir()));
        hidden.extend(std::env::home_dir().map(|home| real_path(&home)));
        hidden.extend(secrets_of_root());
        let mut readable = Self { paths: BTreeSet::new(), listable: BTreeSet::new(), hidden };
        for folder in SYSTEM {
            readable.grant(Path::new(folder));
        }
        for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()) {
            if folder.is_absolute() {
                readable.grant_programs_in(&folder);
            }
        }
        readable
    }

    /// Grants a file or a folder, except for the private paths in it.
    pub fn grant(&mut self, path: &Path) {
        if let Ok(real) = path.canonicalize()
            && !self.is_granted(&real)
        {
            self.grant_real(real);
        }
    }

    /// Grants what the assignment asks for by name, even if it is private.
    pub fn grant_on_request(&mut self, path: &Path) {
        let real = real_path(path);
        self.hidden.remove(&real);
        self.grant(&real);
        if real.is_dir() {
            self.listable.insert(real);
        }
    }

    fn is_granted(&self, real: &Path) -> bool {
        real.ancestors().any(|above| self.paths.contains(above))
    }

    fn grant_real(&mut self, real: PathBuf) {
        match self.hidden.range(real.clone()..).next() {
            Some(hidden) if *hidden == real => {}
            Some(hidden) if hidden.starts_with(&real) => {
                // A link would grant what it leads to.
                for (_, child) in children(&real).into_iter().filter(|(_, it)| !it.is_symlink()) {
                    self.grant_real(child);
                }
            }
            _ => _ = self.paths.insert(real),
        }
    }

    /// Grants a folder of programs with its toolchain, and the toolchains that its links lead to.
    fn grant_programs_in(&mut self, folder: &Path) {
        let Ok(folder) = folder.canonicalize() else { return };
        if self.is_granted(&folder) && !folder.starts_with("/usr/local") {
            return;
        }
        self.grant_toolchain_of(&folder);
        for (_, program) in children(&folder) {
            if program.is_symlink()
                && let Ok(real) = program.canonicalize()
                && real.is_file()
                && !self.is_granted(&real)
            {
                self.grant(&real);
                if folder_of(&real).ends_with("bin") {
                    self.grant_toolchain_of(folder_of(&real));
                }
            }
        }
    }

    fn grant_toolchain_of(&mut self, programs: &Path) {
        let prefix = folder_of(programs);
        // `~/.local` has the shape of a toolchain, but it also holds every application's data.
        if (programs.ends_with("bin") || programs.ends_with("shims"))
            && TOOLCHAIN_PARTS.iter().any(|part| prefix.join(part).exists())
            && !prefix.ends_with(".local")
            && prefix.parent().is_some()
        {
            self.grant(prefix);
        }
        self.grant(programs);
    }

    /// Grants a path that a command names, with the code that it may import.
    pub fn grant_named(&mut self, path: &Path, course: &Path) {
        let folder = if path.is_dir() { path } else { folder_of(path) };
        let folder = real_path(folder);
        self.grant(path);
        if folder.ends_with("bin") {
            self.grant_programs_in(&folder);
        } else if !path.is_dir() && !is_code(path) {
            return;
        } else if self.hidden.contains(&folder) || real_path(course).starts_with(&folder) {
            // This folder holds much else of the teacher's.
            for (name, child) in children(&folder) {
                if is_code(&child) || ["adapter", "package.json"].contains(&name.as_str()) {
                    self.grant(&child);
                }
            }
        } else {
            self.grant(&folder);
        }
        if let Some(packages) = installed_packages(&folder) {
            self.grant(&packages);
        }
        self.listable.insert(folder);
    }
}

/// Any other user is kept from files such as `/etc/shadow` by their modes.
#[cfg(unix)]
fn secrets_of_root() -> Vec<PathBuf> {
    use std::os::unix::fs::MetadataExt;

    const OTHERS_MAY_READ: u32 = 0o004;
    if !rustix::process::geteuid().is_root() {
        return Vec::new();
    }
    let entries = walkdir::WalkDir::new("/etc").into_iter().flatten();
    let secrets = entries.filter(|entry| {
        !entry.path_is_symlink()
            && entry.metadata().is_ok_and(|it| it.mode() & OTHERS_MAY_READ == 0)
    });
    secrets.map(walkdir::DirEntry::into_path).collect()
}

#[cfg(not(unix))]
fn secrets_of_root() -> Vec<PathBuf> {
    Vec::new()
}
