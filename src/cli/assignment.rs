//! What `verify` and `grade` share under an assignment.

use std::path::Path;

use super::output;
use crate::class::{Circumstances, CourseEvidence, Grade, SavedGrade, Weights, course_error};
use crate::grade::{Company, Grader, GradingResult, LineVerdict};
use crate::report::FeedbackPage;
use crate::report::blocks::as_text;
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
    output::note(with_feedback(&result, None, |page| as_text(&page.blocks())) + "\n");
    // The mistake may be in the description, so the teacher sees how an answer was read.
    let first_broken = result.lines.iter().find(|line| line.is_broken());
    if let Some(transcript) =
        first_broken.and_then(|line| line.failure.as_ref()?.transcript.as_ref())
        && assignment.driver.has_transcripts()
    {
        output::note(format_args!(
            "The first step that went wrong was read like this:\n{}\n\n",
            transcript.brief().join("\n")
        ));
    }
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
    let pictures = if !result.feedback.pictures.is_empty() {
        ". For screenshots, run `verify --assignment FILE --out DIR` in its folder"
    } else {
        ""
    };
    Err(assignment.source.problem(*node, message).help(format_args!(
        "fix the model, the assignment or the adapter; what went wrong is above{pictures}"
    )))
}

/// Scores a result that belongs to no class, and lends its feedback to `print`.
pub fn with_feedback<T>(
    result: &GradingResult,
    assignment: Option<&str>,
    print: impl FnOnce(&FeedbackPage<'_>) -> T,
) -> T {
    let (record, weights) = (SavedGrade::new(result), Weights::of_result(result));
    let grade = Grade::new(&record, &weights, Circumstances::default());
    print(&FeedbackPage { grade: &grade, assignment })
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
