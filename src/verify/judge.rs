//! Compares what was performed with what was expected.

use super::CheckVerdict;
use crate::format::{Check, Picture, Symbols, Value};
use crate::game::Mark;

#[derive(Debug, Clone, PartialEq)]
pub struct Judged {
    pub check: Check,
    /// `None` if the target could not show it.
    pub performed: Option<Value>,
    pub verdict: CheckVerdict,
}

impl Judged {
    /// The result expected of a step that has no `expect`.
    pub const ACCEPTED: Value = Value::Word("accepted");

    pub fn new(check: Check, performed: Option<Value>) -> Self {
        let verdict = match (&check.expected, &performed) {
            (_, None) => CheckVerdict::NotChecked,
            (expected, Some(performed)) if expected == performed => CheckVerdict::Matched,
            (expected, Some(Value::AnyOf(possible))) if possible.contains(expected) => {
                CheckVerdict::Loose
            }
            (Value::Picture(expected), Some(Value::Picture(performed)))
                if fits(expected, performed) =>
            {
                CheckVerdict::Loose
            }
            _ => CheckVerdict::Differs,
        };
        Self { check, performed, verdict }
    }

    pub fn differs(&self) -> bool {
        self.verdict == CheckVerdict::Differs
    }

    /// Whether this shows anything about the game.
    pub fn is_evidence(&self) -> bool {
        self.verdict != CheckVerdict::NotChecked && !self.check.subject.is_staging()
    }
}

fn fits(expected: &Picture, performed: &Picture) -> bool {
    expected.size().cells().all(|cell| match (expected.at(cell), performed.at(cell)) {
        (symbol, Symbols::HIT_OR_SUNK) => {
            matches!(Symbols::mark(symbol), Some(Mark::Hit | Mark::Sunk))
        }
        (expected, performed) => expected == performed,
    })
}
