//! The grades that a folder already holds. Each has its own file, so a run can add to a class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::intake::{Learner, Submission};
use super::saved_grade::SavedGrade;
use crate::files::{FileNames, children};
use crate::source::Problem;

pub fn record_path(out: &Path, stem: &str) -> PathBuf {
    out.join("records").join(format!("{stem}.json"))
}

pub fn read_saved(out: &Path) -> Result<Vec<SavedGrade>, Problem> {
    let mut grades = Vec::new();
    for (name, path) in children(&out.join("records")) {
        let Some(stem) = name.strip_suffix(".json") else { continue };
        let mut grade = read_record(&path)?;
        grade.learner.stem = stem.into();
        grades.push(grade);
    }
    Ok(grades)
}

fn read_record(path: &Path) -> Result<SavedGrade, Problem> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    let unreadable = |error: std::io::Error| {
        Problem::cannot("read", path, error).help("delete it, and grade that submission again")
    };
    let bytes = std::fs::read(path).map_err(unreadable)?;
    // A newer record may have any shape, so we read its number first.
    if let Ok(Header { format }) = serde_json::from_slice(&bytes)
        && format > SavedGrade::FORMAT
    {
        let message = format!("this grade was saved in format {format}, by a newer fleetcheck");
        return Err(Problem::in_file(path, message).help("upgrade fleetcheck"));
    }
    serde_json::from_slice(&bytes).map_err(|error| unreadable(error.into()))
}

/// Gives each submission the stem of its earlier grade, or else one that no other has. A folder is the
/// same learner's if it lies where that one did, or has the name of one that is no longer there.
pub fn assign_stems(submissions: &mut [Submission], saved: &[SavedGrade]) {
    let key = |learner: &Learner, by_path: bool| match &learner.path {
        Some(path) if by_path => path.to_string_lossy().into_owned(),
        _ => learner.ids.first().cloned().unwrap_or_default(),
    };
    let is_there = |learner: &Learner| learner.path.as_ref().is_some_and(|path| path.exists());
    let mut known: HashMap<_, _> = saved
        .iter()
        .map(|SavedGrade { learner, .. }| (key(learner, is_there(learner)), &learner.stem))
        .collect();
    let mut names = FileNames::reserving(
        &saved.iter().map(|grade| grade.learner.stem.as_str()).collect::<Vec<_>>(),
    );
    for Submission { learner, .. } in submissions {
        let earlier =
            [true, false].into_iter().find_map(|by_path| known.remove(&key(learner, by_path)));
        learner.stem = earlier.cloned().unwrap_or_else(|| names.claim(&learner.name));
    }
}
