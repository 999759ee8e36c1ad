//! A folder of grades. It belongs to one assignment, and one run has it at a time.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::outputs::Outputs;
use crate::class::{SavedGrade, Weights};
use crate::cli::output;
use crate::files::{children, real_path, write_whole};
use crate::format::{tidy, with_slashes};
use crate::source::Problem;
use crate::wording::{one_line, shown};

const LOCK: &str = "records/.lock";
const SETTINGS: &str = "records/folder.settings";
pub const EXPORT: &str = "records/gradebook.export";

pub struct GradesFolder {
    pub path: PathBuf,
    pub outputs: Outputs,
    /// A folder from the last release has none of these yet.
    pub settings: Option<Settings>,
    lock: File,
}

/// The folder remembers these things from one run to the next.
#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    /// This is the assignment's path from the folder. Grading by scenarios alone has none.
    pub assignment: Option<String>,
    /// The assignment had this `name`. A teacher may reuse one file for the next assignment.
    pub name: Option<String>,
    /// The saved export of the gradebook is filled in this column.
    pub column: Option<String>,
    /// Each key is a learner's stem.
    pub adjusted: BTreeMap<String, Adjusted>,
}

/// This is how things stood when an adjustment was written.
#[derive(Serialize, Deserialize)]
pub struct Adjusted {
    /// These are hashes of the adjustment, and of the files that were handed in.
    pub adjustment: String,
    pub files: String,
    /// The adjustment's points were out of this many.
    pub out_of: f64,
}

impl GradesFolder {
    pub fn open(path: PathBuf) -> Result<Self, Problem> {
        let lock = take_turn(&path).map_err(|error| Problem::cannot("write", &path, error))?;
        let mut folder = Self { outputs: Outputs::read(&path), path, settings: None, lock };
        let file = folder.path.join(SETTINGS);
        match fs::read(&file).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
            Ok(settings) => folder.settings = Some(settings),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(Problem::cannot("read", &file, error).help("delete it")),
        }
        Ok(folder)
    }

    /// Returns the folder's settings, unless its grades are another assignment's.
    pub fn claim(
        &mut self,
        assignment: Option<(&Path, &str)>,
        saved: &[SavedGrade],
        weights: &Weights,
    ) -> Result<Settings, Problem> {
        let here = real_path(&self.path);
        let route = |path| pathdiff::diff_paths(real_path(path), &here).unwrap_or(real_path(path));
        let name = assignment.map(|(_, name)| name.to_owned());
        let assignment = assignment.map(|(path, _)| with_slashes(&route(path)));
        let names = || weights.lines.iter().map(|line| &line.name);
        let owner = match self.settings.take() {
            Some(settings) if settings.assignment == assignment && settings.name == name => {
                return Ok(settings);
            }
            _ if saved.is_empty() => None,
            Some(Settings { assignment: same, name: Some(old), .. }) if same == assignment => {
                Some(format!("the assignment named \"{}\"", one_line(&old)))
            }
            Some(Settings { assignment: Some(other), .. }) => {
                Some(shown(&tidy(&self.path.join(other))))
            }
            Some(_) => Some("a run with no assignment".into()),
            None if saved.iter().any(|grade| grade.has_lines(names())) => None,
            None => Some("another rubric".into()),
        };
        let Some(owner) = owner else {
            return Ok(Settings { assignment, name, ..Settings::default() });
        };
        Err(Problem::new(format!("{} holds the grades of {owner}", shown(&self.path))).help(format_args!(
            "give these grades a folder of their own, with --out. If you only renamed the assignment, delete {}",
            shown(&self.path.join(SETTINGS))
        )))
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), Problem> {
        write_whole(&self.path.join(SETTINGS), serde_json::to_vec(settings).map_err(Problem::new)?)
    }
}

/// A run that ends with no grade leaves no folder behind.
impl Drop for GradesFolder {
    fn drop(&mut self) {
        let own = [SETTINGS, EXPORT, LOCK].map(|name| self.path.join(name));
        if children(&self.path.join("records")).iter().all(|(_, path)| own.contains(path)) {
            // This tells a run that is waiting to make a new lock.
            _ = self.lock.set_len(1);
            for path in own {
                _ = fs::remove_file(path);
            }
            _ = fs::remove_dir(self.path.join("records"));
            _ = fs::remove_dir(&self.path);
        }
    }
}

fn take_turn(folder: &Path) -> io::Result<File> {
    loop {
        fs::create_dir_all(folder.join("records"))?;
        let path = folder.join(LOCK);
        let lock = File::options().write(true).create(true).truncate(false).open(&path)?;
        match lock.try_lock() {
            Ok(()) => return lock.set_len(0).map(|()| lock),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => {
                output::note(format_args!(
                    "Waiting for another run that uses {}.\n",
                    shown(folder)
                ));
                lock.lock()?;
            }
        }
        if lock.metadata()?.len() == 0 {
            return Ok(lock);
        }
    }
}
