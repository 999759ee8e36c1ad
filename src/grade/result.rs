//! All that grading one submission gives.

use super::feedback::Feedback;
use super::games::HiddenPlay;
use super::line::{GradedLine, LineVerdict};
use crate::driver::{ConfinedLine, Doubt, DriverError};
use crate::verify::Run;

pub struct GradingResult {
    pub graded_by: GradedBy,
    pub confinement: ConfinedLine,
    /// The run holds every game that was judged.
    pub run: Run,
    pub lines: Vec<GradedLine>,
    /// This error kept the submission from playing any game at all.
    pub stopped: Option<DriverError>,
    /// This says why some lines need review, if any do.
    pub review: Option<Doubt>,
    pub hidden: Option<HiddenPlay>,
    pub feedback: Feedback,
    /// This exception came from no line of the learner's, so it may be the adapter's fault.
    pub doubtful_exception: Option<String>,
    /// The log tells each command that was run, how it ended, and why a failure was tried again.
    pub log: String,
    /// Under `auto`, this is the description that the submission was played by.
    pub worked_out: Option<WorkedOut>,
}

pub struct WorkedOut {
    /// This is YAML in the form of an override, with the evidence in its comments.
    pub text: String,
    /// If this is false, the text has only what was found before fleetcheck got stuck.
    pub is_complete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GradedBy {
    /// The lines are those of an assignment's rubric.
    Rubric,
    /// There is no assignment, so each scenario is a line of its own.
    Scenario,
}

impl GradingResult {
    pub fn all_hold(&self) -> bool {
        self.lines.iter().all(|line| line.verdict == LineVerdict::Holds)
    }
}
