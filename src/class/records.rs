//! The grades that a folder already holds. Each has its own file, so a run can add to a class.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::saved_grade::SavedGrade;
use crate::files::{children, write_whole};
use crate::source::Problem;

pub fn record_path(out: &Path, stem: &str) -> PathBuf {
    out.join("records").join(format!("{stem}.json"))
}

pub fn read_saved(out: &Path) -> Result<Vec<SavedGrade>, Problem> {
    let read = |(name, path): (String, PathBuf)| {
        let stem = name.strip_suffix(".json")?.to_owned();
        Some(read_record(&path).map(|mut grade| {
            grade.learner.stem = stem;
            grade
        }))
    };
    children(&out.join("records")).into_par_iter().filter_map(read).collect()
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

pub fn write_record(out: &Path, record: &SavedGrade) -> Result<(), Problem> {
    let json = serde_json::to_vec(record).map_err(Problem::new)?;
    write_whole(&record_path(out, &record.learner.stem), json)
}
