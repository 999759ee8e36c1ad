//! Which files decide a grade, which of them a submission must not read, and whether any has changed.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::files::{children, folder_of, hash, is_generated, real_path};
use crate::format::with_slashes;
use crate::sandbox::is_code;
use crate::scenario::Scenario;

/// A command may name a large folder, such as a library's, and the files are read again for each submission.
const MOST_ADAPTER_FILES: usize = 1000;

/// Holds a hash of the assignment, its scenarios and its adapter, as they were when the run began.
#[derive(Default)]
pub struct CourseFiles(BTreeMap<PathBuf, CourseFile>);

struct CourseFile {
    /// This name is the same wherever the course lies. A file with no name is no part of the version.
    name: Option<String>,
    hash: String,
}

impl CourseFiles {
    pub fn of_scenarios<'a>(scenarios: impl Iterator<Item = &'a Arc<Scenario>>) -> Self {
        let mut files = Self::default();
        for scenario in scenarios {
            files.add_sources([scenario.source.path.clone()]);
            files.add_sources(scenario.fixture.path().map(PathBuf::from));
        }
        files
    }

    pub fn add_sources(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.add(&path, Some(String::new()));
        }
    }

    /// Adds a file that must not change during a run, although it is no part of the version.
    pub fn watch(&mut self, path: &Path) {
        self.add(path, None);
    }

    /// `named` are the paths in the commands. Each brings the code that it may import.
    pub fn add_adapter(&mut self, named: &[PathBuf], course: &Path, model: Option<&Path>) {
        let course = real_path(course);
        for path in named {
            let folder = real_path(if path.is_dir() { path } else { folder_of(path) });
            if !path.is_dir() && !is_code(path) && !folder.starts_with(&course) {
                continue;
            }
            self.add_sources([path.clone()]);
            // A path such as `../host.py` may lead to the folder of all the submissions.
            let goes_up = path.components().any(|part| part == Component::ParentDir);
            if !course.starts_with(&folder) && (!goes_up || folder.ends_with("adapter")) {
                self.add_folder(&folder, model);
                continue;
            }
            for (name, child) in children(&folder) {
                if is_code(&child) {
                    self.add(&child, Some(name));
                } else if name == "adapter" {
                    self.add_folder(&child, model);
                }
            }
        }
    }

    fn add_folder(&mut self, folder: &Path, model: Option<&Path>) {
        let model = model.map(real_path);
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            let is_left_by_an_editor = name.starts_with('.') || name.ends_with('~');
            let holds_grades = entry.path().join("records").is_dir();
            let is_a_solution =
                entry.depth() == 1 && name == "example" || Some(entry.path()) == model.as_deref();
            !is_generated(&name) && !is_left_by_an_editor && !holds_grades && !is_a_solution
        });
        for entry in entries.flatten().take(MOST_ADAPTER_FILES) {
            let name = entry.path().strip_prefix(folder).map(with_slashes).unwrap_or_default();
            self.add(entry.path(), Some(name));
        }
    }

    fn add(&mut self, path: &Path, name: Option<String>) {
        if path.is_file() {
            let file = || CourseFile { name, hash: hash_of_file(path) };
            self.0.entry(real_path(path)).or_insert_with(file);
        }
    }

    /// The version is the same for the same files, wherever the course lies. `settings` is whatever
    /// else decides how a submission is played.
    pub fn version(&self, settings: &str) -> String {
        let mut files: Vec<_> =
            self.0.values().filter_map(|file| Some([file.name.as_deref()?, &file.hash])).collect();
        files.sort_unstable();
        hash(format!("{}\0{settings}", files.concat().join("\0")))
    }

    pub fn first_changed(&self) -> Option<&Path> {
        let changed = self.0.iter().find(|(path, file)| hash_of_file(path) != file.hash);
        changed.map(|(path, _)| path.as_path())
    }
}

/// A file that cannot be read has an empty hash.
fn hash_of_file(path: &Path) -> String {
    std::fs::read(path).map(hash).unwrap_or_default()
}

/// The fingerprint changes when any file at or under this path does. `left_out` is where the grades go.
pub fn fingerprint(path: &Path, left_out: &Path) -> String {
    let is_own = |entry: &walkdir::DirEntry| {
        entry.path() != left_out && !is_generated(&entry.file_name().to_string_lossy())
    };
    let mut stamps = Sha256::new();
    let entries = WalkDir::new(real_path(path)).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(is_own).flatten() {
        let Some(file) = entry.metadata().ok().filter(|file| !file.is_dir()) else { continue };
        // Unlike the time of writing, this one cannot be set back.
        #[cfg(unix)]
        let changed = (
            std::os::unix::fs::MetadataExt::ctime(&file),
            std::os::unix::fs::MetadataExt::ctime_nsec(&file),
        );
        #[cfg(not(unix))]
        let changed = file.modified().ok();
        stamps.update(format!("{:?}", (entry.path(), file.len(), changed)));
    }
    format!("{:x}", stamps.finalize())
}

/// Returns the submissions and the folders that hold them, since a run may name only some of the class.
pub fn private_paths(course: &Path, submissions: &[PathBuf]) -> Vec<PathBuf> {
    let mut private = Vec::from([".git", "grades", "submissions"].map(|name| course.join(name)));
    for path in submissions.iter().map(|path| real_path(path)) {
        private.push(folder_of(&path).to_owned());
        private.push(path);
    }
    private
}
