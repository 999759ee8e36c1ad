//! The save stage: it puts one learner's record, games and log in the folder of grades.

use std::fs;
use std::path::PathBuf;

use super::folder::GradesFolder;
use crate::class::{SavedDescription, SavedGrade, write_record};
use crate::files::{children, write_whole};
use crate::grade::GradingResult;
use crate::report::{RunReport, class_page, feedback_files, tables};
use crate::source::Problem;

/// All that is kept of a submission that has just been played.
pub struct Unsaved {
    pub record: SavedGrade,
    /// These are the contents of the record's `played_files`.
    contents: Vec<Vec<u8>>,
    games: serde_json::Value,
}

impl Unsaved {
    pub fn new(mut record: SavedGrade, result: &GradingResult) -> Self {
        let learner = &record.learner;
        let mut files = feedback_files(result);
        files
            .push(("tables.md".into(), tables(&learner.name, &RunReport::of_grade(result)).into()));
        for (name, _) in &mut files {
            *name = format!("feedback/{}.{name}", learner.stem);
        }
        files.push((format!("logs/{}.log", learner.stem), result.log.clone().into()));
        if let Some(worked_out) = &result.worked_out {
            let name = format!("descriptions/{}.yaml", learner.stem);
            files.push((name.clone(), worked_out.text.clone().into()));
            record.description =
                Some(SavedDescription { file: name, is_complete: worked_out.is_complete });
        }
        let (names, contents) = files.into_iter().unzip();
        record.played_files = names;
        Self { record, contents, games: class_page::games_to_save(result) }
    }

    /// The record goes last, so that a grade is never saved without its files.
    pub fn save(self, out: &GradesFolder) -> Result<SavedGrade, Problem> {
        for (name, contents) in self.record.played_files.iter().zip(&self.contents) {
            out.outputs.write(name, contents)?;
        }
        write_whole(&games_path(out, &self.record), self.games.to_string())?;
        write_record(&out.path, &self.record)?;
        Ok(self.record)
    }
}

/// The games that `--html` shows are saved on every run, so that a later run can show the whole class.
fn games_path(out: &GradesFolder, record: &SavedGrade) -> PathBuf {
    out.path.join(format!("records/{}.view", record.learner.stem))
}

/// If the games are lost, the page still shows the feedback.
pub fn read_games(out: &GradesFolder, record: &SavedGrade) -> serde_json::Value {
    let bytes = fs::read(games_path(out, record)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// Rewrites a record of format 2 as one of today's. If `version` is given, the record is adopted as current.
pub fn migrate(
    out: &GradesFolder,
    record: &mut SavedGrade,
    version: Option<&str>,
) -> Result<(), Problem> {
    let stem = &record.learner.stem;
    let page = format!("feedback/{stem}.md");
    record.markdown = Some(fs::read_to_string(out.path.join(&page)).unwrap_or_default());
    out.outputs.adopt(&page)?;
    for (name, _) in children(&out.path.join("feedback")) {
        let Some(ending) = name.strip_prefix(&format!("{stem}.")) else { continue };
        if ending == "tables.md" || ending.starts_with("games.") || ending.ends_with(".png") {
            out.outputs.adopt(record.played_files.push_mut(format!("feedback/{name}")))?;
        }
    }
    record.format = SavedGrade::FORMAT;
    record.version = version.unwrap_or_default().into();
    write_record(&out.path, record)
}
