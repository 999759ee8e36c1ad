//! A hash of the files that a learner handed in, which tells new work from the same work.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::files::Stored;
use super::submission::{Contents, Submission};
use crate::files::is_generated;
use crate::format::with_slashes;
use crate::sandbox::{MOST_BYTES, MOST_FILES};

impl Submission {
    /// Returns `None` if the files cannot be read, or are past the limits of a submission.
    pub(super) fn digest(&self) -> Option<String> {
        let mut hash = FilesHash { hash: Sha256::new(), files: 0, bytes: 0 };
        match hash.add_contents(&self.contents) {
            Ok(()) => Some(format!("{:x}", hash.hash.finalize())),
            Err(error) => {
                tracing::debug!("The submission's files cannot be hashed: {error}");
                None
            }
        }
    }
}

struct FilesHash {
    hash: Sha256,
    files: usize,
    bytes: u64,
}

impl FilesHash {
    fn add_contents(&mut self, contents: &Contents) -> io::Result<()> {
        let entries = match contents {
            Contents::Folder(folder) => return self.add_path("", folder),
            Contents::Files(entries) => entries,
        };
        for entry in entries {
            match &entry.stored {
                Stored::OnDisk(path) => self.add_path(&entry.path, path)?,
                Stored::InZip { .. } => _ = entry.read(|file| self.add_file(&entry.path, file))?,
            }
        }
        Ok(())
    }

    fn add_path(&mut self, name: &str, root: &Path) -> io::Result<()> {
        let entries = WalkDir::new(root)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_generated(&entry.file_name().to_string_lossy()));
        for entry in entries {
            let entry = entry?;
            if entry.file_type().is_file() {
                let below = entry.path().strip_prefix(root).map_err(io::Error::other)?;
                let path = format!("{name}/{}", with_slashes(below));
                self.add_file(path.trim_matches('/'), &mut File::open(entry.path())?)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &str, file: &mut dyn Read) -> io::Result<()> {
        let length = io::copy(&mut file.take(MOST_BYTES - self.bytes), &mut self.hash)?;
        self.hash.update(format!("\0{path}\0{length}\0"));
        self.bytes += length;
        self.files += 1;
        if self.bytes == MOST_BYTES || self.files > MOST_FILES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(())
    }
}
