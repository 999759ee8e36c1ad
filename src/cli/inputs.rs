//! These functions read a command's input and show its warnings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output;
use crate::format::{self, Course, Expectations};
use crate::grade::{self, Assignment};
use crate::scenario::Scenario;
use crate::source::Problem;

pub fn load_scenarios(
    course: &Course,
    paths: &[PathBuf],
    expectations: Expectations,
) -> Result<Vec<Arc<Scenario>>, Vec<Problem>> {
    let loaded = format::load_scenarios(course, paths, expectations)?;
    // `--bless` reads its scenarios again afterwards, and the warnings are shown then.
    if expectations == Expectations::Required {
        output::warnings(&loaded.warnings);
    }
    Ok(loaded.scenarios)
}

pub fn read_assignment(path: &Path) -> Result<Assignment, Vec<Problem>> {
    let assignment = grade::read_assignment(path)?;
    for line in &assignment.rubric {
        output::warnings(&line.warnings);
    }
    Ok(assignment)
}
