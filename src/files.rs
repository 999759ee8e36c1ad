//! Writing files whole or not at all, under names that are safe.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::format::Problem;

/// New contents, written beside their destination and not yet in its place.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    pub fn new(destination: &Path, contents: &[u8]) -> Result<Self, Problem> {
        let stage = || {
            let folder = folder_of(destination);
            fs::create_dir_all(folder)?;
            // Made by hand, because the crate's own files are readable by their owner alone.
            let mut file = tempfile::Builder::new()
                .prefix(".fleetcheck-")
                .make_in(folder, |path| File::create_new(path))?;
            file.as_file_mut().write_all(contents)?;
            io::Result::Ok(file.into_temp_path())
        };
        let temporary = stage().map_err(|error| Problem::cannot("write", destination, error))?;
        Ok(Self { temporary, destination: destination.to_owned() })
    }

    pub fn commit(self) -> Result<(), Problem> {
        self.temporary
            .persist(&self.destination)
            .map_err(|failure| Problem::cannot("write", &self.destination, failure.error))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Hands out file stems that stay in their folder and differ on every file system.
pub struct Stems(HashSet<String>);

impl Stems {
    pub fn reserving(taken: &[&str]) -> Self {
        let devices = ["con", "prn", "aux", "nul"].map(String::from);
        let ports = (0..=9).flat_map(|number| [format!("com{number}"), format!("lpt{number}")]);
        Self(taken.iter().map(|&stem| stem.to_owned()).chain(devices).chain(ports).collect())
    }

    pub fn claim(&mut self, name: &str) -> String {
        let is_kept = |character: char| character.is_alphanumeric() || character == '_';
        let words: Vec<_> =
            name.split(|character| !is_kept(character)).filter(|word| !word.is_empty()).collect();
        let mut base = if words.is_empty() { "unnamed".into() } else { words.join("-") };
        base.truncate(base.floor_char_boundary(120));
        let (mut stem, mut number) = (base.clone(), 1);
        while !self.0.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{base}-{number}");
        }
        stem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_safe_and_distinct() {
        let mut stems = Stems::reserving(&["inline"]);
        let claimed =
            ["../a b", "a/b", "A-B", "Inline", "NUL", "..", "флот"].map(|name| stems.claim(name));
        assert_eq!(claimed, ["a-b", "a-b-2", "A-B-3", "Inline-2", "NUL-2", "unnamed", "флот"]);
    }
}
