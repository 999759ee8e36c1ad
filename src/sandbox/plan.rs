//! What fleetcheck and its helper process tell each other.
//!
//! A process must confine itself, and only one with a single thread can enter a user namespace. So
//! fleetcheck starts itself again as a helper, which reads a [`Plan`], confines itself, and then
//! becomes the submission's command.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// This first argument makes fleetcheck act as the helper.
pub const ENTER: &str = "--enter-sandbox";
/// The helper prints this, and then its error, if it cannot confine itself.
pub const CANNOT_ENTER: &str = "fleetcheck cannot set up its sandbox";

/// With namespaces, the second folder of each pair is replaced by the first, which lies in [`Plan::own`].
pub const REPLACED_FOLDERS: [(&str, &str); 2] = [("system-tmp", "/tmp"), ("shm", "/dev/shm")];

/// Says what this machine can do. Landlock gains powers with each version: 2 (Linux 5.19) allows
/// renames between folders, 3 (6.2) guards truncation, 6 (6.12) guards signals and abstract
/// sockets, and 9 (7.1) guards sockets that have a path.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Kernel {
    pub landlock_version: u8,
    pub has_namespaces: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub kernel: Kernel,
    /// The command may change this folder, and no other.
    pub own: PathBuf,
    pub readable: Vec<PathBuf>,
    /// The command may see the names under these folders.
    pub listable: Vec<PathBuf>,
    pub has_network: bool,
    pub largest_file: u64,
}

impl Plan {
    /// Replacing `/tmp` would hide the paths under it, so they are mounted again. This returns each
    /// such path, with the place in `own` where it is mounted.
    pub fn mount_points(&self) -> Vec<(&Path, PathBuf)> {
        let mut points = Vec::new();
        for path in self.readable.iter().chain([&self.own]) {
            points.extend(self.place_of(path).map(|place| (path.as_path(), place)));
        }
        points.sort();
        points
    }

    pub fn place_of(&self, path: &Path) -> Option<PathBuf> {
        for (own, replaced) in REPLACED_FOLDERS {
            if let Ok(rest) = path.strip_prefix(replaced)
                && self.kernel.has_namespaces
            {
                return Some(self.own.join(own).join(rest));
            }
        }
        None
    }
}
