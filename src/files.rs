//! Writes files whole or not at all, under names that are safe.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::TempPath;

use crate::interrupt::Temporary;
use crate::source::Problem;

/// New contents, written beside their destination and not yet in its place.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
    _noted: Temporary,
}

impl Staged {
    /// Opens an empty file for the caller to write the contents to.
    pub fn open(destination: &Path) -> Result<(Self, File), Problem> {
        // Renaming would replace a device or a pipe instead of writing to it.
        if destination.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Problem::cannot("write", destination, "it is not a regular file"));
        }
        let folder = folder_of(destination);
        // We create the file ourselves, because only the owner can read a file that tempfile
        // creates.
        let create = || {
            tempfile::Builder::new()
                .prefix(".fleetcheck-")
                .make_in(folder, |path| File::create_new(path))
        };
        let (file, _noted) = fs::create_dir_all(folder)
            .and_then(|()| Temporary::make(create, |file| file.path()))
            .map_err(|error| Problem::cannot("write", destination, error))?;
        let (file, temporary) = file.into_parts();
        Ok((Self { temporary, destination: destination.to_owned(), _noted }, file))
    }

    pub fn new(destination: &Path, contents: impl AsRef<[u8]>) -> Result<Self, Problem> {
        let (staged, mut file) = Self::open(destination)?;
        file.write_all(contents.as_ref())
            .map_err(|error| Problem::cannot("write", destination, error))?;
        Ok(staged)
    }

    /// Stages new contents for one of the user's own files. The file keeps its permissions, and any
    /// link to it still works.
    pub fn replacing(path: &Path) -> Result<(Self, File), Problem> {
        let cannot = |error| Problem::cannot("rewrite", path, error);
        let real = path.canonicalize().map_err(cannot)?;
        let permissions = real.metadata().map_err(cannot)?.permissions();
        if permissions.readonly() {
            return Err(cannot(io::ErrorKind::PermissionDenied.into()));
        }
        let (staged, file) = Self::open(&real)?;
        file.set_permissions(permissions).map_err(cannot)?;
        Ok((staged, file))
    }

    pub fn commit(self) -> Result<(), Problem> {
        self.temporary
            .persist(&self.destination)
            .map_err(|failure| Problem::cannot("write", &self.destination, failure.error))
    }
}

/// Refuses a path that is taken, unless the user has said to overwrite it.
pub fn ensure_free(path: &Path, force: bool) -> Result<(), Problem> {
    if !force && path.symlink_metadata().is_ok() {
        return Err(Problem::new(format!("{} already exists", path.display()))
            .help("choose another name, or add --force"));
    }
    Ok(())
}

pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    Staged::new(path, contents)?.commit()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Hands out file stems that stay in their folder and differ on every file system.
pub struct FileNames(HashSet<String>);

impl FileNames {
    pub fn reserving(taken: &[&str]) -> Self {
        let devices = ["con", "prn", "aux", "nul"].map(String::from);
        let ports = (0..=9).flat_map(|number| [format!("com{number}"), format!("lpt{number}")]);
        Self(taken.iter().map(|stem| stem.to_lowercase()).chain(devices).chain(ports).collect())
    }

    pub fn claim(&mut self, name: &str) -> String {
        let is_kept = |character: char| character.is_alphanumeric() || character == '_';
        let words: Vec<_> =
            name.split(|character| !is_kept(character)).filter(|word| !word.is_empty()).collect();
        let mut base = if words.is_empty() { "unnamed".into() } else { words.join("-") };
        base.truncate(base.floor_char_boundary(120));
        let mut stem = base.clone();
        let mut number = 1;
        while !self.0.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{base}-{number}");
        }
        stem
    }
}

/// Returns the canonical form of an absolute path whose last parts may not exist yet.
pub fn through_links(path: &Path) -> PathBuf {
    let resolved =
        |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().skip(1).find_map(resolved).unwrap_or_else(|| path.to_owned())
}

/// Returns where a path really leads, whether or not anything is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        through_links(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    })
}

/// Returns true for a name that a file manager or an archiver leaves in a folder.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Returns true for litter, and for a folder that tools make and change by themselves.
pub fn is_generated(name: &str) -> bool {
    is_litter(name) || [".git", "node_modules", "__pycache__"].contains(&name)
}

/// Returns a hash that is the same on every machine and in every release, so that it can be saved.
pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Returns the sorted names and paths in a folder, without those that [`is_litter`] accepts. A
/// folder that cannot be read has none.
pub fn children(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) => {
            tracing::debug!("cannot list {}: {error}", folder.display());
            return Vec::new();
        }
    };
    let mut all: Vec<_> = entries
        .flatten()
        .map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
        .collect();
    all.retain(|(name, _)| !is_litter(name));
    all.sort();
    all
}

/// Returns the only folder inside this one, if everything else in it is a hidden file or a note.
pub fn lone_folder(folder: &Path) -> Option<PathBuf> {
    let is_note = |name: &str| {
        [".txt", ".md", ".pdf", ".docx"].iter().any(|ending| name.to_lowercase().ends_with(ending))
    };
    let mut shown =
        children(folder).into_iter().filter(|(name, _)| !name.starts_with('.') && !is_note(name));
    let (_, only) = shown.next()?;
    if shown.next().is_some() {
        return None;
    }
    let is_folder = only.symlink_metadata().is_ok_and(|found| found.is_dir());
    is_folder.then_some(only)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_safe_and_distinct() {
        let mut file_names = FileNames::reserving(&["inline"]);
        let claimed = ["../a b", "a/b", "A-B", "Inline", "NUL", "..", "флот"]
            .map(|name| file_names.claim(name));
        assert_eq!(claimed, ["a-b", "a-b-2", "A-B-3", "Inline-2", "NUL-2", "unnamed", "флот"]);
    }
}
