//! Tells whether some grades rest on a mistake of the maintainer's, such as a faulty adapter.

use crate::driver::{DriverError, ErrorKind};
use crate::grade::{GradingResult, LineVerdict};
use crate::source::Problem;

/// This is what one submission's grade says about the course itself.
pub struct CourseEvidence {
    pub name: String,
    holds_every_line: bool,
    holds_no_line: bool,
    /// This error is surely the maintainer's, unless something vouches for the course.
    pub error: Option<DriverError>,
    pub doubtful_exception: Option<String>,
}

impl CourseEvidence {
    pub fn new(name: &str, result: &GradingResult) -> Self {
        let mut errors =
            result.run.scenarios.iter().filter_map(|run| run.error.as_ref()).chain(&result.stopped);
        Self {
            name: name.into(),
            holds_every_line: result.all_hold(),
            holds_no_line: result.review.is_none()
                && result.lines.iter().all(|line| line.verdict != LineVerdict::Holds),
            error: errors
                .find(|error| matches!(error.kind, ErrorKind::InAdapter | ErrorKind::Misconfigured))
                .cloned(),
            doubtful_exception: result.doubtful_exception.clone(),
        }
    }

    /// Returns whether the grade may yet turn out to rest on a mistake of the maintainer's.
    pub fn may_be_unfair(&self) -> bool {
        self.error.is_some() || self.holds_no_line && self.doubtful_exception.is_some()
    }
}

/// A model, or a submission that scores 1, vouches for the adapter. If the adapter then fails, it
/// was given something that it should not have been.
pub fn course_error(class: &[CourseEvidence], has_model: bool) -> Option<Problem> {
    let is_vouched_for = has_model || class.iter().any(|one| one.holds_every_line);
    for one in class {
        if let Some(error) = &one.error
            && (error.kind == ErrorKind::Misconfigured || !is_vouched_for)
        {
            let problem = Problem::new(format!("{}, on {}", error.cause, one.name));
            return Some(problem.help(
                "this is not the learner's fault, so no grade that depends on it was written",
            ));
        }
    }
    let exception = class.first()?.doubtful_exception.as_ref()?;
    let is_universal = class
        .iter()
        .all(|one| one.holds_no_line && one.doubtful_exception.as_ref() == Some(exception));
    if is_vouched_for || !is_universal {
        return None;
    }
    let problem =
        Problem::new(format!("every submission fails outside its own code, with {exception}"));
    Some(
        problem.help(
            "the adapter may not fit the assignment. If you are sure that it does, name your own solution as the `model`",
        ),
    )
}
