//! What `verify` and `grade` share under an assignment.

use std::path::Path;

use super::output;
use crate::class::{CourseEvidence, course_error};
use crate::grade::{Company, Grader, LineVerdict};
use crate::report::rubric;
use crate::source::Problem;
use crate::wording::shown;

/// Returns whether the assignment has a model. A model that does not score 1 is an error.
pub fn check_model(grader: &Grader<'_>) -> Result<bool, Problem> {
    let assignment = grader.assignment;
    let Some((folder, node)) = &assignment.model else { return Ok(false) };
    if !folder.is_dir() {
        return Err(assignment
            .source
            .problem(*node, format_args!("there is no folder {}", shown(folder))));
    }
    let result = grader.grade(Ok(folder), Company::Alone);
    if result.all_hold() {
        return Ok(true);
    }
    let evidence = CourseEvidence::new("the model", &result);
    if evidence.error.is_some()
        && let Some(problem) = course_error(&[evidence], false)
    {
        return Err(problem);
    }
    output::note(rubric::text(&result) + "\n");
    if let Some(doubt) = &result.review {
        let message =
            format_args!("the model solution could not be graded, so nobody was: {}", doubt.cause);
        return Err(assignment.source.problem(*node, message));
    }
    let lost = result.lines.iter().filter(|line| line.verdict != LineVerdict::Holds).count();
    let message = format_args!(
        "the model solution loses {lost} of the {} rubric lines, so nobody was graded",
        result.lines.len()
    );
    let pictures = if result.feedback.has_screenshots() {
        ". For screenshots, run `verify --assignment FILE --out DIR` in its folder"
    } else {
        ""
    };
    Err(assignment.source.problem(*node, message).help(format_args!(
        "fix the model, the assignment or the adapter; what went wrong is above{pictures}"
    )))
}

/// Returns whether the working folder is this one.
pub fn is_here(folder: &Path) -> bool {
    folder.canonicalize().ok() == Path::new(".").canonicalize().ok()
}

pub fn changed_meanwhile(path: &Path) -> Problem {
    Problem::new(format!(
        "{} changed while submissions were running, so the run has stopped",
        shown(path)
    ))
    .help("if you did not change it, a submission did: restore it, and grade again")
}
