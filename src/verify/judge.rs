//! Compares what was performed with what was expected.

use super::CheckVerdict;
use crate::game::{Cell, Counter, Fixture, ResultKind};
use crate::scenario::{Check, Observation, Picture, Results, Subject, Symbols, Value};
use crate::source::NodeId;

#[derive(Debug, Clone, PartialEq)]
pub struct Judged {
    pub check: Check,
    /// This is `None` if the target could not show the value.
    pub performed: Option<Value>,
    pub verdict: CheckVerdict,
    /// This says in words what happened, where the two values would not, as with `unchanged`.
    pub change: Option<Box<str>>,
}

impl Judged {
    /// A step that has no `expect` is expected to give this result.
    pub const ACCEPTED: Value = Value::Word("accepted");

    pub fn new(check: Check, performed: Option<Value>) -> Self {
        let verdict = match (&check.expected, &performed) {
            (_, None) => CheckVerdict::NotChecked,
            (_, Some(answer))
                if [ResultKind::Hit, ResultKind::Miss]
                    .iter()
                    .all(|&it| answer.may_mean(&Value::word(it))) =>
            {
                CheckVerdict::NotChecked
            }
            (expected, Some(performed)) if expected == performed => CheckVerdict::Matched,
            (expected, Some(performed)) if performed.may_mean(expected) => CheckVerdict::Loose,
            (Value::Picture(expected), Some(Value::Picture(performed)))
                if differing_cells(expected, performed).next().is_none() =>
            {
                CheckVerdict::Loose
            }
            _ => CheckVerdict::Differs,
        };
        Self { check, performed, verdict, change: None }
    }

    pub fn differs(&self) -> bool {
        self.verdict == CheckVerdict::Differs
    }

    /// Returns true if the target rejected the action and did not say why.
    pub fn is_refusal(&self) -> bool {
        let is_rejection =
            |value: &Value| Results::REJECTIONS.iter().any(|result| *value == Value::word(result));
        matches!(&self.performed, Some(Value::AnyOf(answers)) if answers.iter().all(is_rejection))
    }

    /// Returns true if the target's answer would fit both a hit and a miss.
    pub fn is_evasive(&self) -> bool {
        self.verdict == CheckVerdict::NotChecked && self.performed.is_some()
    }

    /// Returns the cells in which a board is wrong. A cell that matches only loosely is not among
    /// them.
    pub fn wrong_cells(&self) -> Vec<Cell> {
        match (&self.check.subject, &self.check.expected, &self.performed) {
            (_, Value::Picture(expected), Some(Value::Picture(performed))) => {
                differing_cells(expected, performed).collect()
            }
            (&Subject::Cell(_, cell), ..) if self.differs() => vec![cell],
            _ => Vec::new(),
        }
    }

    /// Returns true if the check shows anything about the game.
    pub fn is_evidence(&self) -> bool {
        self.verdict != CheckVerdict::NotChecked && !self.check.subject.is_staging()
    }
}

fn differing_cells(expected: &Picture, performed: &Picture) -> impl Iterator<Item = Cell> {
    expected.size().cells().filter(|&cell| match (expected.at(cell), performed.at(cell)) {
        (symbol, Symbols::HIT_OR_SUNK) => !Symbols::is_struck(symbol),
        (expected, performed) => expected != performed,
    })
}

/// Judges all that a target shows against all that the rules give. Event names are left out,
/// because they are this machine's own.
pub fn compare_all(
    rules: &Observation,
    target: &Observation,
    fixture: &Fixture,
) -> impl Iterator<Item = Judged> {
    let mut subjects = vec![Subject::Result, Subject::Reason, Subject::Ship, Subject::Previous];
    subjects.extend([Subject::Phase, Subject::Turn, Subject::Winner, Subject::Feedback]);
    for &player in fixture.rules().players() {
        subjects
            .extend(Counter::of(fixture.rules()).map(|counter| Subject::Counter(player, counter)));
        subjects.extend(rules.ship_subjects(player));
        subjects.extend(
            target.sides[player].cells.iter().map(|&(cell, _)| Subject::Cell(player, cell)),
        );
        subjects.extend([Subject::Board(player), Subject::Revealed(player)]);
    }
    // With one player the turn is a constant, and a target that gets it right has shown nothing.
    if !fixture.rules().two_players() && target.turn == rules.turn {
        subjects.retain(|subject| *subject != Subject::Turn);
    }
    // The rules do not say whether a repeat names the ship that lies there.
    if rules.sure_result() == Some(ResultKind::Repeat) {
        subjects.retain(|subject| *subject != Subject::Ship);
    }
    subjects.into_iter().filter_map(|subject| {
        let expected = rules.value(&subject)?;
        let performed = target.value(&subject);
        Some(Judged::new(Check { subject, expected, node: NodeId::default() }, performed))
    })
}
