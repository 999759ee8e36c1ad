//! Temporary folders that are never left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use cap_std::fs::Dir;

use super::snapshot;
use crate::files::{children, folder_of};
use crate::interrupt::Temporary;

const PREFIX: &str = "fleetcheck-";
/// A scratch folder holds this file, which its process keeps locked. The name alone would prove
/// nothing, since a course may well be called `fleetcheck-course`.
const MARK: &str = ".fleetcheck-scratch";

/// A temporary folder that is removed when it is dropped, on Ctrl-C, or else by the next run.
pub struct Scratch {
    path: PathBuf,
    lock: Option<File>,
    _removal_on_interrupt: Temporary,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| remove_abandoned(&std::env::temp_dir()));
        Self::under(&std::env::temp_dir())
    }

    pub fn under(parent: &Path) -> io::Result<Self> {
        let make = || tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent);
        let (folder, removal) = Temporary::make(make, tempfile::TempDir::path)?;
        // The mark gets its name only once it is locked, or another run could take it for abandoned.
        let unnamed = folder.path().join("new");
        let lock = File::create(&unnamed)?;
        if lock.try_lock().is_ok() {
            fs::rename(unnamed, folder.path().join(MARK))?;
        }
        Ok(Self { path: folder.keep(), lock: Some(lock), _removal_on_interrupt: removal })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.lock = None;
        _ = remove(&self.path);
    }
}

fn remove(folder: &Path) -> io::Result<()> {
    let parent = Dir::open_ambient_dir(folder_of(folder), cap_std::ambient_authority())?;
    snapshot::remove(&parent, Path::new(folder.file_name().unwrap_or_default()))
}

fn remove_abandoned(parent: &Path) {
    for (name, path) in children(parent) {
        let mark = path.join(MARK);
        if name.starts_with(PREFIX)
            && mark.is_file()
            && File::open(mark).is_ok_and(|mark| mark.try_lock().is_ok())
        {
            _ = remove(&path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_scratch_folder_that_no_run_holds_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let [course, abandoned] =
            ["fleetcheck-course", "fleetcheck-a1b2c3"].map(|name| parent.path().join(name));
        fs::create_dir(&course).unwrap();
        fs::create_dir(&abandoned).unwrap();
        fs::write(abandoned.join(MARK), "").unwrap();
        let in_use = Scratch::under(parent.path()).unwrap();
        remove_abandoned(parent.path());
        assert_eq!([&course, &abandoned, &in_use.path].map(|it| it.exists()), [true, false, true]);
    }
}
