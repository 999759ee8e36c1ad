//! If nothing keeps a submission from its neighbours, this notices that one has been changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::roster::Roster;
use crate::cli::assignment::changed_meanwhile;
use crate::files::real_path;
use crate::grade::fingerprint;
use crate::sandbox::Isolation;
use crate::source::Problem;

pub struct Watch {
    before: HashMap<PathBuf, String>,
    out: PathBuf,
    is_in_place: bool,
}

impl Watch {
    pub fn new(roster: &Roster, isolation: &Isolation) -> Self {
        let (out, course) = (real_path(&roster.out.path), real_path(&roster.course));
        let mut before = HashMap::new();
        if !isolation.is_confined() {
            for path in roster.intake.paths.iter().map(|path| real_path(path)) {
                if !course.starts_with(&path) {
                    before.insert(path.clone(), fingerprint(&path, &out));
                }
            }
        }
        Self { before, out, is_in_place: matches!(isolation, Isolation::InPlace(_)) }
    }

    pub fn check(&self, path: &Path) -> Result<(), Problem> {
        match self.before.get(path) {
            Some(before) if *before != fingerprint(path, &self.out) => Err(changed_meanwhile(path)),
            _ => Ok(()),
        }
    }

    /// A submission that has run in its own folder may have written there, so it is not checked again.
    pub fn check_all(&self) -> Result<(), Problem> {
        if !self.is_in_place {
            for path in self.before.keys() {
                self.check(path)?;
            }
        }
        Ok(())
    }
}
