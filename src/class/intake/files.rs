//! Reads a submission's files, from disk or from a zip.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use crate::files::is_litter;
use crate::format::has_extension;
use crate::interrupt::lock;
use crate::sandbox::MOST_BYTES;

#[derive(Clone)]
pub struct Entry {
    /// The path has `/` between its parts. A path that comes from a zip may be anything, so it
    /// cannot be trusted.
    pub path: String,
    pub stored: Stored,
}

#[derive(Clone)]
pub enum Stored {
    /// The entry is a file, or a folder with everything in it.
    OnDisk(PathBuf),
    InZip {
        archive: Arc<Mutex<ZipArchive<BufReader<File>>>>,
        index: usize,
        size: u64,
    },
}

impl Entry {
    pub fn top(&self) -> &str {
        self.path.split('/').next().filter(|top| !["", ".."].contains(top)).unwrap_or(&self.path)
    }

    /// This is also true of an entry that is itself a folder.
    pub fn is_in_a_folder(&self) -> bool {
        self.path.contains('/') || matches!(&self.stored, Stored::OnDisk(path) if path.is_dir())
    }

    /// Returns a number that grows with the time at which a zip says that the file was written.
    pub fn time_in_zip(&self) -> Option<u64> {
        let Stored::InZip { archive, index, .. } = &self.stored else { return None };
        let time = lock(archive).by_index_data(*index).ok()?.last_modified()?;
        Some(u64::from(time.datepart()) << 16 | u64::from(time.timepart()))
    }

    /// The text is empty if the file cannot be read.
    pub fn text(&self) -> String {
        let mut bytes = Vec::new();
        if let Err(error) = self.read(|reader| reader.take(MOST_BYTES).read_to_end(&mut bytes)) {
            tracing::debug!(path = ?self.path, %error, "cannot read a file of a download");
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Passes the file's contents to `read`, and returns whether a zip marks the file as
    /// executable.
    pub fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<bool> {
        match &self.stored {
            Stored::OnDisk(path) => {
                read(&mut File::open(path)?)?;
                Ok(false)
            }
            Stored::InZip { archive, index, .. } => {
                let mut archive = lock(archive);
                let mut file = archive.by_index(*index)?;
                read(&mut file)?;
                Ok(file.unix_mode().is_some_and(|mode| mode & 0o100 != 0))
            }
        }
    }
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"]) && path.is_file()
}

/// Lists a zip's files, without links or the litter that `is_litter` names. Nothing is unpacked
/// yet.
pub fn zip_entries(path: &Path) -> io::Result<Vec<Entry>> {
    let archive = Arc::new(Mutex::new(ZipArchive::new(BufReader::new(File::open(path)?))?));
    let opened = lock(&archive);
    let mut entries = Vec::new();
    for index in 0..opened.len() {
        let file = opened.by_index_data(index)?;
        let path = file.name()?.replace('\\', "/").trim_start_matches("./").to_owned();
        if !file.is_dir() && !file.is_symlink() && !path.split('/').any(is_litter) {
            entries.push(Entry {
                path,
                stored: Stored::InZip { archive: archive.clone(), index, size: file.size() },
            });
        }
    }
    Ok(entries)
}
