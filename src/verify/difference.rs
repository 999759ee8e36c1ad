//! A differing check, in words.

use std::collections::BTreeSet;

use similar::TextDiff;

use super::{CheckVerdict, Judged, ScenarioRun, StepRun};
use crate::game::{Action, Notation};
use crate::scenario::{Picture, Subject, Value};
use crate::wording::advice;

pub struct Difference<'a> {
    pub step: Option<usize>,
    pub judged: &'a Judged,
    pub notation: Notation,
}

impl<'a> Difference<'a> {
    pub fn all(run: &'a ScenarioRun) -> impl Iterator<Item = Self> {
        let notation = run.scenario.fixture.setup.notation;
        run.differences().map(move |(step, judged)| Self { step, judged, notation })
    }

    pub fn subject(&self) -> String {
        self.judged.check.subject.label(self.notation).to_string()
    }

    pub fn expected(&self) -> String {
        self.judged.check.expected.label(self.notation).to_string()
    }

    pub fn performed(&self) -> String {
        self.judged.performed.as_ref().unwrap_or(&Value::None).label(self.notation).to_string()
    }

    /// Sets the two values against each other, as in "shots: expected 2, performed 1".
    pub fn contrast(&self) -> String {
        self.contrast_with("performed")
    }

    /// `verb` stands before the value that the target showed.
    pub fn contrast_with(&self, verb: &str) -> String {
        let subject = self.subject();
        let check = &self.judged.check;
        match (&check.expected, &self.judged.performed) {
            (Value::Picture(_), Some(Value::Picture(_))) => {
                let cells: Vec<_> = self
                    .judged
                    .wrong_cells()
                    .into_iter()
                    .map(|cell| self.notation.label(cell).to_string())
                    .collect();
                let more = if cells.len() > 6 { " and more" } else { "" };
                format!("{subject}: differs at {}{more}", cells[..cells.len().min(6)].join(" "))
            }
            _ if let Some(change) = &self.judged.change => format!("{subject}: {change}"),
            _ if check.subject == Subject::Result && check.expected == Judged::ACCEPTED => {
                format!(
                    "the action came back {}, and the step has no expect that says so",
                    self.performed()
                )
            }
            _ => format!("{subject}: expected {}, {verb} {}", self.expected(), self.performed()),
        }
    }

    /// Returns the contrast, with the number of its step in front.
    pub fn sentence(&self) -> String {
        self.step.map(|step| format!("step {step}, ")).unwrap_or_default() + &self.contrast()
    }

    /// Returns the sentence, with a board's diff below it.
    pub fn in_full(&self) -> String {
        self.sentence() + &self.board_diff().map(|diff| format!("\n{diff}")).unwrap_or_default()
    }

    /// Draws a board with the expected rows marked `-` and the performed rows marked `+`.
    pub fn board_diff(&self) -> Option<String> {
        let (Value::Picture(expected), Some(Value::Picture(performed))) =
            (&self.judged.check.expected, &self.judged.performed)
        else {
            return None;
        };
        // A cell that is only loose is drawn as expected, so that just the wrong rows stand out.
        let wrong = self.judged.wrong_cells();
        let performed = Picture::draw(expected.size(), |cell| {
            if wrong.contains(&cell) { performed.at(cell) } else { expected.at(cell) }
        });
        let [expected, performed] =
            [expected, &performed].map(|picture| picture.labelled(self.notation).join("\n") + "\n");
        let diff = TextDiff::from_lines(&expected, &performed);
        let rows: String = diff
            .iter_all_changes()
            .map(|change| format!("{}{}", change.tag(), change.value()))
            .collect();
        Some(format!("--- expected\n+++ performed\n{rows}"))
    }
}

/// Says why a partial or not-performed scenario does not pass, as in "not-checked: focus, via".
pub fn open_checks(run: &ScenarioRun) -> String {
    if run.is_unsupported {
        return "the target does not play this fixture".into();
    }
    let keys = |verdict| {
        let open = run.checks().filter(|(_, judged)| judged.verdict == verdict);
        let keys: BTreeSet<_> = open.map(|(_, judged)| judged.check.subject.key()).collect();
        (!keys.is_empty()).then(|| format!("{verdict}: {}", Vec::from_iter(keys).join(", ")))
    };
    let open: Vec<_> =
        [CheckVerdict::Loose, CheckVerdict::NotChecked].into_iter().filter_map(keys).collect();
    if open.is_empty() { "no check shows what it is about".into() } else { open.join("; ") }
}

/// Says why the rules reject this step's action, if a check on its result did not expect that.
pub fn why_rejected(run: &ScenarioRun, step: &StepRun) -> Option<String> {
    let fixture = run.scenario.fixture.validated.as_ref().ok()?;
    let outcome = step.events.as_ref()?.outcome();
    let is_surprised = |judged: &Judged| {
        judged.differs()
            && judged.check.subject == Subject::Result
            && judged.check.expected != Value::word(outcome.result)
    };
    if !step.checks.iter().any(is_surprised) {
        return None;
    }
    let advice = advice(outcome.reason?, fixture);
    let Some(Action::Attack { at, .. } | Action::Place { at, .. }) = &step.step.action else {
        return Some(advice);
    };
    if fixture.cell(at).is_ok() {
        return Some(advice);
    }
    let odd = at.to_string().chars().find(|character| !character.is_ascii());
    let odd = odd.map(|character| {
        format!(
            " This one holds U+{:04X}, which may be a curly quote or be invisible.",
            u32::from(character)
        )
    });
    Some(format!(
        "{advice} The fixture {} reads the {} notation.{}",
        fixture.name(),
        fixture.notation(),
        odd.unwrap_or_default()
    ))
}
