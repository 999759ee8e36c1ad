//! The verdict on one rubric line, with its evidence.

use std::ops::Range;

use crate::criteria::Criterion;
use crate::game::keywords;
use crate::verify::Failure;

keywords! {
    pub enum LineVerdict {
        Holds = "holds",
        Broken = "broken",
        /// Something else went wrong before the rule could be tried.
        Blocked = "blocked",
        NotShown = "not-shown",
        /// We could not tell whose fault it was, so a person must look.
        NeedsReview = "needs-review",
    }
}

pub struct GradedLine {
    pub name: String,
    /// A line of the maintainer's own scenarios has no criterion.
    pub criterion: Option<Criterion>,
    pub max_points: f64,
    pub verdict: LineVerdict,
    /// The line's games are at these places in the run.
    pub runs: Range<usize>,
    /// This failure broke or blocked the line.
    pub failure: Option<Failure>,
    /// If the line is blocked and the program does start, the learner should fix this rule first.
    pub blocked_by: Option<Criterion>,
    /// This says why the line is not shown, where its games do not say so themselves.
    pub why_not_shown: Option<&'static str>,
    /// This says why a description that was worked out cannot decide the line.
    pub why_unsure: Option<String>,
}

impl GradedLine {
    pub fn leave_for_review(&mut self) {
        (self.verdict, self.failure, self.blocked_by) = (LineVerdict::NeedsReview, None, None);
    }

    pub fn is_broken(&self) -> bool {
        self.verdict == LineVerdict::Broken
    }
}
