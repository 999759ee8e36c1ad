//! Writes an audit for the terminal. Rows are laid out one at a time, so a long trace needs no more
//! memory than a short one.

use std::collections::VecDeque;
use std::fmt::Write;

use super::diagnostic;
use crate::game::{Action, Counter, Game, Player};
use crate::trace::{Comparison, Disagreement};
use crate::wording::{self, count, one_line};

const MOST_VALUES_SHOWN: usize = 20;
const MOST_ANSWERS_SHOWN: usize = 100;
const MOST_ROWS: usize = 2000;
const LAST_ROWS: usize = 100;

pub fn heading(number: u64, name: &str, game: &Game) -> String {
    let fixture = game.fixture();
    let rules = fixture.rules();
    let mut text =
        format!("\nRun {number}: {} ({}, {rules})\n", one_line(name), one_line(fixture.name()));
    _ = write!(text, "{:>5}  {:<40}{:<48}", "Step", "Action", "Result");
    for counter in Counter::of(rules) {
        _ = write!(text, "{:>1$}", wording::counter(counter), width(counter));
    }
    text + if rules.two_players() { "  (P1/P2)\n" } else { "\n" }
}

pub fn row(seq: u64, turn: Player, action: &Action, result: &str, game: &Game) -> String {
    let fixture = game.fixture();
    let rules = fixture.rules();
    let by = action.actor(turn);
    let who = if rules.two_players() { format!("P{by} ") } else { String::new() };
    let action = format!("{who}{}", wording::action(action, fixture));
    let mut text = format!("{seq:>5}  {:<39} {:<48}", one_line(&action), one_line(result));
    let counters: Vec<_> = rules.players().iter().map(|&player| game.counters(player)).collect();
    for counter in Counter::of(rules) {
        let values: Vec<_> = counters
            .iter()
            .filter_map(|counters| counters[counter])
            .map(|value| value.to_string())
            .collect();
        _ = write!(text, "{:>1$}", values.join("/"), width(counter));
    }
    text + "\n"
}

fn width(counter: Counter) -> usize {
    wording::counter(counter).len().max(5) + 2
}

/// A table of every run. Nobody reads a very long one, so that keeps only its last rows.
#[derive(Default)]
pub struct ShotTable {
    lines: VecDeque<String>,
    last_heading: Option<String>,
    is_cut: bool,
}

impl ShotTable {
    pub fn begin(&mut self, heading: String) {
        if self.is_cut {
            self.lines.clear();
        }
        self.lines.push_back(heading.clone());
        self.last_heading = Some(heading);
    }

    pub fn add(&mut self, row: String) {
        self.lines.push_back(row);
        self.is_cut |= self.lines.len() > MOST_ROWS;
        while self.is_cut && self.lines.len() > LAST_ROWS {
            self.lines.pop_front();
        }
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() + 1 >= MOST_ROWS
    }

    pub fn take(&mut self) -> String {
        self.lines.drain(..).collect()
    }

    pub fn finish(mut self, agrees: bool) -> String {
        if !self.is_cut {
            return self.take();
        }
        let note = "The table is too long to print. --run N prints one run whole.\n";
        let heading = self.last_heading.take().unwrap_or_default();
        if agrees {
            return note.into();
        }
        let first_row = self.lines.iter().rposition(|line| *line == heading).map_or(0, |at| at + 1);
        format!("{note}{heading}{}", self.lines.drain(first_row..).collect::<String>())
    }
}

/// `sides` names the two things compared.
pub fn values(disagreement: &Disagreement, sides: [&str; 2]) -> Vec<String> {
    let mut lines = Vec::new();
    for [path, left, right] in disagreement.values.iter().take(MOST_VALUES_SHOWN) {
        let path = if path.is_empty() { "the line" } else { path };
        lines.push(diagnostic::clipped(&format!(
            "{path}: {} {left}, {} {right}",
            sides[0], sides[1]
        )));
    }
    lines
}

pub fn disagreement(disagreement: &Disagreement, sides: [&str; 2]) -> String {
    let mut text = format!("\n{}", diagnostic::render("differs", &disagreement.problem, None));
    for line in values(disagreement, sides) {
        _ = writeln!(text, "  {line}");
    }
    text
}

pub fn comparison(comparison: &Comparison) -> String {
    let sides = ["first", "second"];
    let Comparison { fixtures, answers, parting } = comparison;
    let mut text = String::new();
    if let [first, others @ ..] = &fixtures[..] {
        text += &disagreement(first, sides);
        if !others.is_empty() {
            _ = writeln!(text, "The fixtures differ in {} too.", count(others.len(), "later run"));
        }
        _ = writeln!(
            text,
            "\n{} changed{}",
            count(answers.len(), "answer"),
            if answers.is_empty() { "." } else { ":" }
        );
    }
    for (place, [left, right]) in answers.iter().take(MOST_ANSWERS_SHOWN) {
        _ = writeln!(text, "  {}", one_line(&format!("{place}: first {left}, second {right}")));
    }
    if let Some(more @ 1..) = answers.len().checked_sub(MOST_ANSWERS_SHOWN) {
        _ = writeln!(text, "  and {more} more");
    }
    text.extend(parting.as_ref().map(|parting| disagreement(parting, sides)));
    text
}
