//! Copies a submission's folder, within limits on its size.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use crate::files::is_litter;

pub const MOST_FILES: usize = 50_000;
pub const MOST_BYTES: u64 = 500 << 20;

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
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("it is past the limit of {MOST_FILES} files or 500 MB"),
            ));
        }
        if kind.is_dir() {
            fs::create_dir_all(target)?;
        } else if kind.is_file() {
            copy_file(entry.path(), &target)?;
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

/// The copy keeps its time of writing, by which build tools decide what is out of date. Its owner
/// may always read and write it.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let about = original.metadata()?;
    let mut copy = File::create(to)?;
    io::copy(&mut original, &mut copy)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = about.permissions().mode() & 0o777 | 0o600;
        copy.set_permissions(fs::Permissions::from_mode(mode))?;
    }
    copy.set_modified(about.modified()?)
}
