//! The save stage: it puts one learner's record, feedback and log in the folder of grades.

use std::path::PathBuf;

use serde_json::value::RawValue;

use crate::class::{Learner, SavedGrade, record_path};
use crate::files::Staged;
use crate::grade::GradingResult;
use crate::report::{FeedbackNames, RunReport, feedback_files, html, tables};
use crate::source::Problem;

pub struct GradesFolder {
    pub path: PathBuf,
}

/// A grade whose files are written, but not yet in their places.
pub struct StagedGrade {
    record: SavedGrade,
    files: Vec<Staged>,
}

impl GradesFolder {
    pub fn stage(
        &self,
        record: SavedGrade,
        result: &GradingResult,
    ) -> Result<StagedGrade, Problem> {
        let learner = &record.learner;
        let names = FeedbackNames::of_submission(&learner.stem);
        let mut feedback = feedback_files(&learner.name, result, &names);
        feedback.push((names.tables, tables(&learner.name, &RunReport::of_grade(result)).into()));
        let mut files = Vec::new();
        for (name, contents) in feedback {
            files.push(Staged::new(&self.path.join("feedback").join(name), &[contents])?);
        }
        let view =
            serde_json::to_vec(&html::of_submission(learner, result)).map_err(Problem::new)?;
        files.push(Staged::new(&self.view_path(learner), &[view])?);
        files.push(Staged::new(
            &self.path.join(format!("logs/{}.log", learner.stem)),
            &[&result.log],
        )?);
        // The record goes last, so that a grade is never saved without its feedback.
        let json = serde_json::to_vec(&record).map_err(Problem::new)?;
        files.push(Staged::new(&record_path(&self.path, &learner.stem), &[json])?);
        Ok(StagedGrade { record, files })
    }

    /// What `--html` shows of a learner is saved on every run, so that a later run can show the whole class.
    fn view_path(&self, learner: &Learner) -> PathBuf {
        self.path.join(format!("records/{}.view", learner.stem))
    }

    pub fn read_view(&self, learner: &Learner) -> Result<Box<RawValue>, Problem> {
        let path = self.view_path(learner);
        std::fs::read(&path)
            .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
            .map_err(|error| Problem::cannot("read", &path, error))
    }

    /// Removes the folders that this run made and left empty.
    pub fn remove_if_empty(&self) {
        for folder in ["feedback", "logs", "records", ""] {
            _ = std::fs::remove_dir(self.path.join(folder));
        }
    }
}

impl StagedGrade {
    pub fn save(self) -> Result<SavedGrade, Problem> {
        for file in self.files {
            file.commit()?;
        }
        Ok(self.record)
    }
}
