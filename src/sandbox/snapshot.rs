//! Remembers a folder as it was built, and puts it back after each game.
//!
//! The submission's process may still be running, and could swap a folder for a link while we work.
//! So every path is opened through a [`Dir`], which refuses to follow a link out of the folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::{Dir, Metadata, OpenOptions, Permissions};
use cap_std::time::SystemTime;

type Entries = BTreeMap<OsString, Entry>;

pub struct Snapshot {
    folder: Dir,
    /// Each file has a copy here, under a number.
    backups: Dir,
    permissions: Permissions,
    entries: Entries,
}

enum Entry {
    Folder(Permissions, Entries),
    File { backup: String, stamp: Stamp },
    Link(PathBuf),
}

/// A file has changed if any of these has.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    permissions: Permissions,
}

impl Stamp {
    fn of(file: &Metadata) -> io::Result<Self> {
        Ok(Self { length: file.len(), modified: file.modified()?, permissions: file.permissions() })
    }
}

impl Snapshot {
    /// `backups` must not exist yet.
    pub fn take(folder: &Path, backups: &Path) -> io::Result<Self> {
        std::fs::create_dir(backups)?;
        let backups = Dir::open_ambient_dir(backups, ambient_authority())?;
        let folder = Dir::open_ambient_dir(folder, ambient_authority())?;
        let entries = remember(&folder, &backups, &mut 0)?;
        Ok(Self { permissions: folder.dir_metadata()?.permissions(), folder, backups, entries })
    }

    /// Returns whether anything had changed.
    pub fn put_back(&self) -> io::Result<bool> {
        if self.folder.dir_metadata()?.permissions() != self.permissions {
            self.folder.set_permissions(".", self.permissions.clone())?;
        }
        self.put_back_in(&self.folder, &self.entries)
    }

    /// Makes an empty folder hold the same files.
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        self.put_back_in(&Dir::open_ambient_dir(folder, ambient_authority())?, &self.entries)
            .map(drop)
    }

    fn put_back_in(&self, folder: &Dir, entries: &Entries) -> io::Result<bool> {
        let mut has_changed = false;
        let mut intact = Vec::new();
        for found in folder.entries()? {
            let found = found?;
            let (name, about) = (found.file_name(), found.metadata()?);
            let is_intact = match entries.get(&name) {
                Some(Entry::Folder(permissions, _)) if about.is_dir() => {
                    if about.permissions() != *permissions {
                        folder.set_permissions(&name, permissions.clone())?;
                    }
                    true
                }
                Some(Entry::File { stamp, .. }) => about.is_file() && Stamp::of(&about)? == *stamp,
                Some(Entry::Link(target)) => {
                    about.is_symlink() && folder.read_link_contents(&name)? == *target
                }
                _ => false,
            };
            if is_intact {
                intact.push(name);
            } else {
                remove(folder, Path::new(&name))?;
                has_changed = true;
            }
        }
        intact.sort();
        for (name, entry) in entries {
            if intact.binary_search(name).is_err() {
                self.make(folder, Path::new(name), entry)?;
                has_changed = true;
            }
            if let Entry::Folder(_, inner) = entry {
                has_changed |= self.put_back_in(&folder.open_dir(name)?, inner)?;
            }
        }
        Ok(has_changed)
    }

    fn make(&self, folder: &Dir, name: &Path, entry: &Entry) -> io::Result<()> {
        match entry {
            Entry::Folder(..) => folder.create_dir(name),
            Entry::File { backup, stamp } => {
                let mut file =
                    folder.open_with(name, OpenOptions::new().write(true).create_new(true))?;
                io::copy(&mut self.backups.open(backup)?, &mut file)?;
                file.set_permissions(stamp.permissions.clone())?;
                file.into_std().set_modified(stamp.modified.into_std())
            }
            #[cfg(unix)]
            Entry::Link(target) => folder.symlink_contents(target, name),
            #[cfg(not(unix))]
            Entry::Link(_) => Ok(()),
        }
    }

    /// The submission's own file of that name may be read-only, or a link to somewhere else.
    pub fn replace_file(&self, path: &Path, text: &str) -> io::Result<()> {
        _ = self.folder.remove_file(path);
        self.folder.write(path, text)
    }
}

fn remember(folder: &Dir, backups: &Dir, count: &mut usize) -> io::Result<Entries> {
    let mut entries = Entries::new();
    for found in folder.entries()? {
        let found = found?;
        let (name, about) = (found.file_name(), found.metadata()?);
        let entry = if about.is_dir() {
            Entry::Folder(about.permissions(), remember(&found.open_dir()?, backups, count)?)
        } else if about.is_file() {
            *count += 1;
            let backup = count.to_string();
            io::copy(&mut found.open()?, &mut backups.create(&backup)?)?;
            Entry::File { backup, stamp: Stamp::of(&about)? }
        } else if about.is_symlink() {
            Entry::Link(folder.read_link_contents(&name)?)
        } else {
            continue;
        };
        entries.insert(name, entry);
    }
    Ok(entries)
}

/// Removes a file or a whole folder, even if a submission has taken away the right to.
pub fn remove(parent: &Dir, name: &Path) -> io::Result<()> {
    if !parent.symlink_metadata(name)?.is_dir() {
        return parent.remove_file(name);
    }
    if parent.remove_dir_all(name).is_ok() {
        return Ok(());
    }
    let mut folders = vec![name.to_owned()];
    while let Some(folder) = folders.pop() {
        #[cfg(unix)]
        parent.set_permissions(&folder, cap_std::fs::PermissionsExt::from_mode(0o700))?;
        for found in parent.read_dir(&folder)?.flatten() {
            if found.file_type()?.is_dir() {
                folders.push(folder.join(found.file_name()));
            }
        }
    }
    parent.remove_dir_all(name)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn what_a_game_added_changed_or_deleted_is_put_back() {
        let root = tempfile::tempdir().unwrap();
        let own = root.path().join("own");
        fs::create_dir_all(own.join("data")).unwrap();
        for name in ["changed", "data/deleted", "kept"] {
            fs::write(own.join(name), name).unwrap();
        }
        let snapshot = Snapshot::take(&own, &root.path().join("backups")).unwrap();
        assert!(!snapshot.put_back().unwrap());

        fs::write(own.join("changed"), "something else").unwrap();
        fs::remove_dir_all(own.join("data")).unwrap();
        fs::create_dir_all(own.join("saves/deep")).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), own.join("data")).unwrap();
        assert!(snapshot.put_back().unwrap());
        for name in ["changed", "data/deleted", "kept"] {
            assert_eq!(fs::read_to_string(own.join(name)).unwrap(), name);
        }
        assert!(!own.join("saves").exists() && !root.path().join("deleted").exists());
        assert!(!snapshot.put_back().unwrap());
    }
}
