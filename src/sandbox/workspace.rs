//! The folder that a submission runs in.
//!
//! A copy lies in a scratch folder, as `own/submission`. The submission may change all of `own`,
//! which also holds its home and its temporary folders. It cannot reach the backups beside `own`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{fs, io};

use super::confinement::{Confinement, Sandbox};
use super::copy::copy_folder;
use super::hooks;
use super::readable::{PACKAGES, installed_packages};
use super::scratch::Scratch;
use super::snapshot::Snapshot;
use crate::files::real_path;

/// Java prints this line at every start, because of a variable that the sandbox sets.
const JAVA_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS: ";

pub struct Workspace {
    path: PathBuf,
    /// This is the build's sandbox at first, and the games' once the workspace is ready.
    pub sandbox: Sandbox,
    copy: Option<Copy>,
}

struct Copy {
    own: PathBuf,
    confinement: Option<Arc<Confinement>>,
    /// These folders of packages are linked into the copy, and can only be read.
    packages: Vec<PathBuf>,
    snapshot: Option<Snapshot>,
    /// This field comes last, so that the folder is closed before it is removed.
    _scratch: Scratch,
}

impl Workspace {
    pub fn in_place(folder: &Path) -> Self {
        Self { path: folder.to_owned(), sandbox: Sandbox::unconfined(None), copy: None }
    }

    /// Unless a build may change them, installed packages are linked and not copied.
    pub fn copy_of(
        folder: &Path,
        confinement: Option<Arc<Confinement>>,
        has_build: bool,
    ) -> io::Result<Self> {
        let (scratch, own) = new_own_folder()?;
        for name in ["submission", "home", "tmp"] {
            fs::create_dir_all(own.join(name))?;
        }
        let path = own.join("submission");
        let original = real_path(folder);
        let packages = if cfg!(unix) && !has_build { installed_packages(&original) } else { None };
        copy_folder(&original, &path, packages.as_deref())?;
        if let Some(packages) = &packages {
            link(packages, &own.join(PACKAGES))?;
        }
        let packages = Vec::from_iter(packages);
        let copy = Copy { own, confinement, packages, snapshot: None, _scratch: scratch };
        let mut sandbox = Sandbox::unconfined(None);
        if has_build {
            copy.make_files_executable()?;
            copy.mark_nuget_as_set_up()?;
            sandbox = copy.sandbox(true)?;
        }
        Ok(Self { path, sandbox, copy: Some(copy) })
    }

    /// Call this after any build. Every game then starts from the files as they are now.
    pub fn make_ready_for_games(&mut self) -> io::Result<()> {
        let Some(copy) = &mut self.copy else { return Ok(()) };
        // Thousands of installed files would be slow to check before each game, so they move out of reach.
        let installed = self.path.join(PACKAGES);
        if cfg!(unix) && !self.path.is_symlink() && installed.is_dir() && !installed.is_symlink() {
            let moved = copy.own.with_file_name(PACKAGES);
            fs::rename(&installed, &moved)?;
            link(&moved, &installed)?;
            copy.packages.push(moved);
        }
        copy.make_files_executable()?;
        self.sandbox = copy.sandbox(false)?;
        hooks::write(&copy.own.join("hooks"))?;
        hooks::add_to(&mut self.sandbox.variables, &copy.own.join("hooks"));
        copy.snapshot = Some(Snapshot::take(&copy.own, &copy.own.with_file_name("backups"))?);
        Ok(())
    }

    /// Returns another workspace with the files as they were built, in which a game can run at the same time.
    pub fn duplicate(&self) -> io::Result<Self> {
        let (Some(old), Some(snapshot)) = (&self.copy, self.snapshot()) else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let (scratch, own) = new_own_folder()?;
        snapshot.copy_to(&own)?;
        let path = own.join("submission");
        let copy = Copy {
            own,
            confinement: old.confinement.clone(),
            packages: old.packages.clone(),
            snapshot: None,
            _scratch: scratch,
        };
        let mut workspace = Self { path, sandbox: Sandbox::unconfined(None), copy: Some(copy) };
        workspace.make_ready_for_games()?;
        Ok(workspace)
    }

    /// Returns the command with the seed for its own randomness, which only a copy's hooks read.
    pub fn seeded(&self, mut command: Command, seed: u64) -> Command {
        command.env(hooks::SEED_VARIABLE, seed.to_string());
        command
    }

    /// Undoes what earlier games did to the files. Returns whether they had changed any.
    pub fn put_files_back(&self) -> io::Result<bool> {
        self.snapshot().map_or(Ok(false), Snapshot::put_back)
    }

    pub fn write_file(&self, name: &str, text: &str) -> io::Result<()> {
        match self.snapshot() {
            Some(snapshot) => snapshot.replace_file(&Path::new("submission").join(name), text),
            None => fs::write(self.path.join(name), text),
        }
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        self.copy.as_ref()?.snapshot.as_ref()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_confined(&self) -> bool {
        self.copy.as_ref().is_some_and(|copy| copy.confinement.is_some())
    }

    pub fn lacks_namespaces(&self) -> bool {
        self.copy.as_ref().is_some_and(Copy::lacks_namespaces)
    }

    /// Removes from a program's output what belongs to this machine, which a report must not hold.
    pub fn tidy(&self, text: &str) -> String {
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(JAVA_NOTICE));
        let mut text: String = lines.collect();
        if self.path.is_absolute() {
            text = text.replace(&self.path.join("").display().to_string(), "");
        }
        text
    }
}

fn new_own_folder() -> io::Result<(Scratch, PathBuf)> {
    let scratch = Scratch::new()?;
    // Tracebacks give the real path, and the temporary folder is often behind a link.
    let root = if cfg!(unix) { real_path(scratch.path()) } else { scratch.path().to_owned() };
    let own = root.join("own");
    fs::create_dir(&own)?;
    Ok((scratch, own))
}

impl Copy {
    fn sandbox(&self, is_build: bool) -> io::Result<Sandbox> {
        match &self.confinement {
            Some(confinement) => confinement.sandbox(&self.own, &self.packages, is_build),
            None => Ok(Sandbox::unconfined(Some(&self.own.join("tmp")))),
        }
    }

    fn lacks_namespaces(&self) -> bool {
        self.confinement.as_ref().is_some_and(|it| !it.kernel.has_namespaces)
    }

    /// Without namespaces the sandbox ignores `chmod`, so we do for every file what a build might have.
    fn make_files_executable(&self) -> io::Result<()> {
        #[cfg(unix)]
        if self.lacks_namespaces() {
            for entry in walkdir::WalkDir::new(&self.own).into_iter().flatten() {
                if entry.file_type().is_file() {
                    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o700);
                    fs::set_permissions(entry.path(), mode)?;
                }
            }
        }
        Ok(())
    }

    /// On its first run in a home folder, `dotnet` takes a lock in `/tmp`, whatever `TMPDIR` says.
    /// Without namespaces it cannot write there, and this file tells it that there is no need.
    fn mark_nuget_as_set_up(&self) -> io::Result<()> {
        if self.lacks_namespaces() && which::which("dotnet").is_ok() {
            let folder = self.own.join("home/.local/share/NuGet/Migrations");
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("1"), "")?;
        }
        Ok(())
    }
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
