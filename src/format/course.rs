//! The course folder, and paths in it.

use std::path::{Component, Path, PathBuf};

use crate::files::through_links;
use crate::source::Problem;

/// The nearest folder at or above the working directory that has a `scenarios/`, or failing that
/// the working directory itself.
#[derive(Debug, Clone)]
pub struct Course {
    /// This path and the next are both canonical.
    root: PathBuf,
    here: PathBuf,
    is_found: bool,
}

impl Course {
    pub fn nearest() -> Result<Self, Problem> {
        let here = Path::new(".");
        let here = here.canonicalize().map_err(|error| Problem::cannot("open", here, error))?;
        let root = here.ancestors().find(|folder| folder.join("scenarios").is_dir());
        Ok(Self { is_found: root.is_some(), root: root.unwrap_or(&here).to_owned(), here })
    }

    /// Returns the course in this folder, which may be an assignment's folder.
    pub fn at(folder: &Path) -> Result<Self, Problem> {
        let root = folder.canonicalize().map_err(|error| Problem::cannot("open", folder, error))?;
        Ok(Self { root, is_found: true, ..Self::nearest()? })
    }

    /// Returns a folder of the course, as a path from the working directory.
    pub fn folder(&self, name: &str) -> PathBuf {
        let folder = self.root.join(name);
        match pathdiff::diff_paths(&folder, &self.here) {
            Some(relative) if relative.as_os_str().is_empty() => ".".into(),
            relative => relative.unwrap_or(folder),
        }
    }

    /// Returns the given paths, or all of `scenarios/` if none were given.
    pub fn scenario_paths(&self, given: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
        match given {
            [] if self.is_found => Ok(vec![self.folder("scenarios")]),
            [] => Err(Problem::new("there is no `scenarios/` folder here or above")
                .help("name a scenario file")),
            given => Ok(given.to_vec()),
        }
    }

    /// Returns true if these paths are the whole of `scenarios/`.
    pub fn is_whole(&self, paths: &[PathBuf]) -> bool {
        let scenarios = self.root.join("scenarios").canonicalize().ok();
        self.is_found && paths.iter().all(|path| path.canonicalize().ok() == scenarios)
    }

    /// Returns the path relative to the course folder, so that it is the same from every working
    /// directory.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let mut absolute = tidy(&self.here.join(path));
        // The course may have been reached through a link, as `/tmp` is on macOS.
        if !absolute.starts_with(&self.root) {
            absolute = through_links(&absolute);
        }
        pathdiff::diff_paths(&absolute, &self.root).unwrap_or(absolute)
    }
}

/// Writes a relative path with `/` on every system.
pub fn with_slashes(path: &Path) -> String {
    let mut text = String::with_capacity(path.as_os_str().len());
    for (index, part) in path.iter().enumerate() {
        if index > 0 {
            text.push('/');
        }
        text += &part.to_string_lossy();
    }
    text
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Returns the path without its `.` and `..`, as far as they cancel out.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            Component::CurDir => {}
            other => tidy.push(other),
        }
    }
    tidy
}
