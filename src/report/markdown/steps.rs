//! Writes a scenario's table. Each step has a row with what was expected and what was performed.

use crate::game::{Counter, Fixture, Keyword, Notation, Phase, Player, ResultKind, Ship};
use crate::scenario::{Observation, Subject, Symbols, Value};
use crate::verify::Difference;
use crate::verify::{CheckVerdict, Judged, ScenarioRun, StepRun};
use crate::wording::{self, OutcomeText, markdown, push_markdown};

pub fn table(out: &mut String, run: &ScenarioRun, fixture: &Fixture) {
    header(out, fixture);
    let first_difference = run.differences().next().and_then(|(step, _)| step);
    let mut was_finished = false;
    for step in &run.steps {
        Row { out, step, fixture }.write(was_finished, first_difference == Some(step.number));
        if let Some(seen) = &step.performed {
            was_finished = seen.phase == Some(Phase::Finished);
        }
    }
}

fn header(out: &mut String, fixture: &Fixture) {
    let counters = Counter::of(fixture.rules());
    let (turn, turn_rule, both) =
        if fixture.rules().two_players() { (" Turn |", "---|", " P1/P2") } else { ("", "", "") };
    put!(out, "\n| Step |{turn} Action | Expected | Performed | Ship's hits |");
    for counter in counters.clone() {
        out.extend([" ", wording::counter(counter), both, " |"]);
    }
    put!(out, " Verdict |\n|--:|{turn_rule}---|---|---|---|");
    for _ in counters {
        *out += "--:|";
    }
    *out += "---|\n";
}

struct Row<'a> {
    out: &'a mut String,
    step: &'a StepRun,
    fixture: &'a Fixture,
}

impl<'a> Row<'a> {
    fn write(&mut self, was_finished: bool, is_first_difference: bool) {
        *self.out += "| ";
        push_number(self.out, self.step.number);
        *self.out += " | ";
        if self.fixture.rules().two_players() {
            put!(self.out, "P{} | ", self.step.turn);
        }
        self.action();
        *self.out += " | ";
        self.expected();
        *self.out += " | ";
        match &self.step.performed {
            Some(seen) => self.performed(seen, was_finished),
            None => *self.out += "Not performed",
        }
        *self.out += " | ";
        self.ship_hits();
        *self.out += " | ";
        self.counters();
        self.verdict(is_first_difference);
        *self.out += " |\n";
    }

    fn action(&mut self) {
        match &self.step.step.action {
            Some(action) => put!(self.out, "{}", markdown(wording::action(action, self.fixture))),
            None => *self.out += "Look",
        }
        if let Some(note) = &self.step.step.note
            && !note.is_empty()
        {
            put!(self.out, ": *{}*", markdown(note));
        }
    }

    fn expected(&mut self) {
        let mut previous = None;
        for Judged { check, .. } in &self.step.checks {
            let label = check.expected.label(self.fixture.notation());
            let follows_result =
                previous == Some(&Subject::Result) && check.expected != Value::None;
            match check.subject {
                Subject::Ship if follows_result => put!(self.out, " {}", markdown(label)),
                Subject::Reason if follows_result => put!(self.out, ": {label}"),
                Subject::Previous if follows_result => put!(self.out, " of a {label} cell"),
                _ => {
                    if previous.is_some() {
                        *self.out += ", ";
                    }
                    fact(self.out, &check.subject, &check.expected, self.fixture.notation());
                }
            }
            previous = Some(&check.subject);
        }
    }

    /// Writes the outcome, and then each checked value that neither the outcome nor a column shows.
    fn performed(&mut self, seen: &Observation, was_finished: bool) {
        let start = self.out.len();
        let acts = self.step.step.action.is_some();
        if acts {
            self.outcome(seen);
            if seen.phase == Some(Phase::Finished) && !was_finished {
                put!(self.out, ". {}", wording::ending(self.fixture.rules(), seen.winner.get()));
            }
            if let Some(remark) = &seen.remark {
                put!(self.out, " ({})", markdown(remark));
            }
        }
        let mut separator = if acts { "; " } else { "" };
        for Judged { check, performed, verdict, .. } in &self.step.checks {
            let Some(value) = performed else { continue };
            match check.subject {
                Subject::Counter(..) => continue,
                Subject::Result | Subject::Reason | Subject::Ship | Subject::Previous if acts => {
                    continue;
                }
                Subject::Board(_) | Subject::Revealed(_) if *verdict == CheckVerdict::Differs => {
                    continue;
                }
                _ => {}
            }
            *self.out += separator;
            separator = ", ";
            fact(self.out, &check.subject, value, self.fixture.notation());
        }
        if self.out.len() == start {
            *self.out += "Looked";
        }
    }

    fn outcome(&mut self, seen: &Observation) {
        let Some(results) = seen.result else {
            *self.out += "Done, no result shown";
            return;
        };
        if results.iter().next().is_none() {
            *self.out += "Nothing happened";
            return;
        }
        let Some(result) = results.only() else {
            let words: Vec<_> = results.iter().map(Keyword::word).collect();
            put!(self.out, "One of {}", words.join(", "));
            return;
        };
        // A repeat's outcome names no ship, but a reader wants to know which one it was.
        let is_repeat = result == ResultKind::Repeat && seen.previous.get().is_some();
        let repeated = if is_repeat { self.struck_ship() } else { None };
        let ship = seen.ship.as_ref().get().map(|id| &**id).or(repeated.map(|ship| &*ship.id));
        put!(
            self.out,
            "{}",
            markdown(OutcomeText {
                result,
                reason: seen.reason.get(),
                ship,
                previous: seen.previous.get()
            })
        );
    }

    fn struck_ship(&self) -> Option<&'a Ship> {
        Some(self.fixture.ship(self.step.events.as_ref()?.struck_ship()?))
    }

    /// Writes how many hits the target shows on the ship that this step attacked, and where they
    /// are.
    fn ship_hits(&mut self) {
        let Some(ship) = self.struck_ship() else { return };
        let Some(seen) = &self.step.performed else { return };
        let side = &seen.sides[self.step.turn];
        let cells: Option<Vec<_>> =
            side.board.as_ref().zip(self.step.struck).map(|(board, ship)| {
                ship.cells().filter(|&cell| Symbols::is_struck(board.at(cell))).collect()
            });
        let counted = cells.as_ref().map(|cells| cells.len() as i32);
        let Some(hits) = side.ship(&ship.id).and_then(|ship| ship.hits).or(counted) else { return };
        let cells = cells.unwrap_or_default();
        push_markdown(self.out, &ship.id);
        *self.out += " ";
        push_number(self.out, hits);
        *self.out += "/";
        push_number(self.out, ship.length);
        if !cells.is_empty() {
            *self.out += ":";
        }
        for cell in cells {
            put!(self.out, " {}", self.fixture.notation().label(cell));
        }
    }

    fn counters(&mut self) {
        let rules = self.fixture.rules();
        for counter in Counter::of(rules) {
            for (index, &player) in rules.players().iter().enumerate() {
                if index > 0 {
                    *self.out += "/";
                }
                let seen = self.step.performed.as_ref();
                match seen.and_then(|seen| seen.sides[player].counters[counter]) {
                    Some(value) => push_number(self.out, value),
                    None => *self.out += "?",
                }
            }
            *self.out += " | ";
        }
    }

    fn verdict(&mut self, is_first_difference: bool) {
        let notation = self.fixture.notation();
        let checks = &self.step.checks;
        if checks.is_empty() {
            *self.out += "no check";
            return;
        }
        let mut separator = "";
        for verdict in [
            CheckVerdict::Differs,
            CheckVerdict::Matched,
            CheckVerdict::Loose,
            CheckVerdict::NotChecked,
        ] {
            let mut with_verdict =
                checks.iter().filter(|judged| judged.verdict == verdict).peekable();
            if with_verdict.peek().is_none()
                || verdict == CheckVerdict::Matched && !separator.is_empty()
            {
                continue;
            }
            *self.out += separator;
            separator = "; ";
            match verdict {
                CheckVerdict::Matched => *self.out += verdict.word(),
                CheckVerdict::Differs => {
                    let contrasts: Vec<_> = with_verdict
                        .map(|judged| Difference { step: None, judged, notation }.contrast())
                        .collect();
                    let first = if is_first_difference { " (first difference)" } else { "" };
                    put!(self.out, "**differs{first}**: {}", markdown(contrasts.join("; ")));
                }
                CheckVerdict::Loose | CheckVerdict::NotChecked => {
                    let subjects: Vec<_> = with_verdict
                        .map(|judged| judged.check.subject.label(notation).to_string())
                        .collect();
                    put!(self.out, "{verdict}: {}", markdown(subjects.join(", ")));
                }
            }
        }
    }
}

/// A table is mostly small numbers, and `put!` takes several times as long to write one.
fn push_number(out: &mut String, number: impl itoa::Integer) {
    *out += itoa::Buffer::new().format(number);
}

/// Writes a subject with its value, in the shortest form that is still clear. The first two cases
/// are only quicker ways to write the most common facts.
fn fact(out: &mut String, subject: &Subject, value: &Value, notation: Notation) {
    match (subject, value) {
        (Subject::Result, Value::Word(word)) => *out += word,
        (Subject::Counter(Player::One, counter), &Value::Number(number)) => {
            push_markdown(out, counter.word());
            *out += " ";
            push_number(out, number);
        }
        (Subject::Result, _) => put!(out, "{}", value.label(notation)),
        (Subject::Unchanged, Value::Flag(unchanged)) => {
            *out += if *unchanged { "unchanged" } else { "changed" }
        }
        (_, Value::Picture(_)) => put!(out, "{} as drawn below", subject.label(notation)),
        _ => put!(out, "{} {}", markdown(subject.label(notation)), markdown(value.label(notation))),
    }
}
