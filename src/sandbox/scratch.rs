//! Temporary folders that are never left behind.

use std::io;
use std::path::Path;

use tempfile::TempDir;

use crate::interrupt::Temporary;

pub const SCRATCH_PREFIX: &str = "fleetcheck-";

/// A temporary folder that is removed when it is dropped, and also on Ctrl-C.
pub struct Scratch {
    folder: TempDir,
    _removal_on_interrupt: Temporary,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::under(&std::env::temp_dir())
    }

    pub fn under(parent: &Path) -> io::Result<Self> {
        let make = || tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent);
        let (folder, removal) = Temporary::make(make, TempDir::path)?;
        Ok(Self { folder, _removal_on_interrupt: removal })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
