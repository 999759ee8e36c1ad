//! Which files decide a grade, which of them a submission must not read, and whether any has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::{children, folder_of, real_path};
use crate::sandbox::is_code;

/// Holds a hash of the assignment, its scenarios and its adapter, as they were when the run began.
pub struct CourseFiles(Vec<(PathBuf, u64)>);

impl CourseFiles {
    /// `named` are the paths in the commands.
    pub fn new(sources: impl Iterator<Item = PathBuf>, named: &[PathBuf]) -> Self {
        let beside = |path: &PathBuf| {
            children(if path.is_dir() { path } else { folder_of(path) })
                .into_iter()
                .map(|(_, path)| path)
        };
        let code = named
            .iter()
            .filter(|path| path.is_dir() || is_code(path))
            .flat_map(beside)
            .filter(|path| is_code(path));
        let mut paths: Vec<_> = sources
            .chain(code)
            .filter(|path| path.is_file())
            .map(|path| real_path(&path))
            .collect();
        paths.sort();
        paths.dedup();
        Self(paths.into_iter().map(|path| (path.clone(), hash(std::fs::read(path).ok()))).collect())
    }

    /// The version is the same for the same files, wherever the course lies. `more` is whatever else decides a grade.
    pub fn version(&self, more: impl Hash) -> String {
        let mut contents: Vec<_> = self.0.iter().map(|(_, contents)| contents).collect();
        contents.sort();
        format!("{:016x}", hash((contents, more)))
    }

    pub fn first_changed(&self) -> Option<&Path> {
        self.0
            .iter()
            .find(|(path, contents)| hash(std::fs::read(path).ok()) != *contents)
            .map(|(path, _)| path.as_path())
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The fingerprint changes when any file at or under this path does. `left_out` is where the grades go.
pub fn fingerprint(path: &Path, left_out: &Path) -> u64 {
    let is_own = |entry: &walkdir::DirEntry| {
        entry.path() != left_out
            && ![".git", "node_modules", "__pycache__"].iter().any(|it| entry.file_name() == *it)
    };
    let entries = WalkDir::new(real_path(path))
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_own)
        .flatten();
    let stamp = |entry: walkdir::DirEntry| {
        let file = entry.metadata().ok().filter(|file| !file.is_dir())?;
        // Unlike the time of writing, this one cannot be set back.
        #[cfg(unix)]
        let changed = (
            std::os::unix::fs::MetadataExt::ctime(&file),
            std::os::unix::fs::MetadataExt::ctime_nsec(&file),
        );
        #[cfg(not(unix))]
        let changed = file.modified().ok();
        Some(hash((entry.path(), file.len(), changed)))
    };
    hash(entries.filter_map(stamp).collect::<Vec<_>>())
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
