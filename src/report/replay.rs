//! Writes an audit for the terminal. Rows are laid out one at a time, so a long trace needs no more
//! memory than a short one.

use std::fmt::Write;

use super::diagnostic;
use crate::game::{Action, Counter, Events, Game, Player};
use crate::trace::Disagreement;
use crate::wording::{self, one_line};

const MOST_VALUES_SHOWN: usize = 20;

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

/// `by` is whose turn it was.
pub fn row(seq: u64, by: Player, action: &Action, events: &Events, game: &Game) -> String {
    let fixture = game.fixture();
    let rules = fixture.rules();
    let who = if rules.two_players() { format!("P{by} ") } else { String::new() };
    let action = format!("{who}{}", wording::action(action, fixture));
    let result = wording::sentence(events, fixture);
    let mut text = format!("{seq:>5}  {:<39} {:<48}", one_line(&action), one_line(&result));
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

/// `sides` names the two things compared.
pub fn disagreement(disagreement: &Disagreement, sides: [&str; 2]) -> String {
    let mut text = format!("\n{}", diagnostic::render("differs", &disagreement.problem, None));
    for [path, left, right] in disagreement.values.iter().take(MOST_VALUES_SHOWN) {
        let path = if path.is_empty() { "the line" } else { path };
        _ = writeln!(
            text,
            "  {}",
            diagnostic::clipped(&format!("{path}: {} {left}, {} {right}", sides[0], sides[1]))
        );
    }
    text
}
