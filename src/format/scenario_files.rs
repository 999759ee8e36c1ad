//! Finds the scenario files under some paths. No file is skipped silently, or found twice.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::Course;
use super::course::{has_extension, with_slashes};
use crate::files::real_path;
use crate::source::Problem;
use crate::source::encoding::Encoding;
use crate::wording::shown;

const ENDINGS: &[&str] = &["yaml", "yml"];

pub struct ScenarioFile {
    pub path: PathBuf,
    /// The path relative to the course folder.
    pub file: Arc<str>,
    /// The index of the given path under which this file was found.
    pub top: usize,
    pub was_named: bool,
}

#[derive(Default)]
pub struct ScenarioFiles {
    /// The files, in the order of their paths.
    pub files: Vec<ScenarioFile>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// This is true if two paths could lead to one file. We check only then, because it takes a
    /// system call for each file.
    may_repeat: bool,
}

/// Returns true for a name that editors and file managers leave beside real files.
pub fn is_leftover(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".")
        || name.starts_with(b"~$")
        || (name.starts_with(b"#") && name.ends_with(b"#"))
        || [&b"~"[..], b".bak", b".orig", b".swp"].iter().any(|end| name.ends_with(end))
}

impl ScenarioFiles {
    pub fn under(course: &Course, paths: &[PathBuf]) -> Self {
        let mut found = Self { may_repeat: paths.len() > 1, ..Self::default() };
        for (index, top) in paths.iter().enumerate() {
            found.walk(course, top, index);
        }
        found.files.par_sort_unstable_by(|a, b| a.file.cmp(&b.file));
        found.warnings.sort_by(|a, b| a.message.cmp(&b.message));
        found.warnings.dedup();
        found
    }

    /// If several paths lead to one file, this keeps one of them, and prefers a path without a
    /// link.
    pub fn drop_repeats(&mut self, course: &Course) {
        if !self.may_repeat {
            return;
        }
        let mut files: Vec<_> =
            self.files.drain(..).map(|file| (real_path(&file.path), file)).collect();
        files.sort_by_cached_key(|(real, file)| with_slashes(&course.relative(real)) != *file.file);
        let mut seen = HashSet::new();
        for (real, file) in files {
            if seen.insert(real) {
                self.files.push(file);
            }
        }
        self.files.sort_by(|a, b| a.file.cmp(&b.file));
    }

    fn walk(&mut self, course: &Course, top: &Path, index: usize) {
        let top_in_course = course.relative(top);
        let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_leftover(entry.file_name());
        for entry in WalkDir::new(top).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.note(&error, top);
                    continue;
                }
            };
            let was_named = entry.depth() == 0;
            let is_file = entry.file_type().is_file();
            self.may_repeat |= entry.path_is_symlink() && !was_named;
            if was_named && !entry.file_type().is_dir()
                || is_file && has_extension(entry.path(), ENDINGS)
            {
                let file = with_slashes(
                    &top_in_course.join(entry.path().strip_prefix(top).unwrap_or(entry.path())),
                )
                .into();
                self.files.push(ScenarioFile {
                    path: entry.into_path(),
                    file,
                    top: index,
                    was_named,
                });
            } else if is_file && looks_like_a_scenario(entry.path()) {
                let problem = Problem::new(format!(
                    "{} was not run, because its name does not end in .yaml",
                    shown(entry.path())
                ));
                self.warnings.push(problem.help("rename it; Windows may hide a last .txt"));
            }
        }
    }

    fn note(&mut self, error: &walkdir::Error, top: &Path) {
        let path = error.path().unwrap_or(top);
        // A link back to a folder above holds nothing that the walk does not reach anyway.
        if error.loop_ancestor().is_some()
            || error.depth() > 0 && path.file_name().is_some_and(is_leftover)
        {
            return;
        }
        let problem = Problem::cannot(
            "read",
            path,
            error.io_error().map_or_else(|| error.to_string(), ToString::to_string),
        );
        let is_stray_link = error.depth() > 0 && path.is_symlink() && !has_extension(path, ENDINGS);
        if is_stray_link { self.warnings.push(problem) } else { self.problems.push(problem) }
    }
}

/// Judges a file by its name, or by a line that only a scenario would have.
fn looks_like_a_scenario(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut start = Vec::new();
    _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let text = Encoding::decode(&start).text.to_lowercase();
    let has_steps = text.lines().any(|line| line.starts_with("steps:"))
        || text.starts_with('{') && text.contains("\"steps\"");
    name.contains(".yaml") || name.contains(".yml") || has_steps && !has_extension(path, &["md"])
}
