//! Draws the boards in a report.

use crate::game::{Event, Fixture, Notation};
use crate::scenario::{Picture, Subject};
use crate::verify::{ScenarioRun, StepRun};
use crate::wording::printable;

/// A code block scrolls if it is wider than this.
const WIDTH: usize = 100;
const GAP: usize = 4;

/// Draws the board after each sinking, after each step that checks a board, and at the end.
pub fn of_scenario(out: &mut String, run: &ScenarioRun, fixture: &Fixture) {
    let boards =
        run.steps.iter().flat_map(|step| of_step(step, fixture, step.number == run.steps.len()));
    side_by_side(out, fixture.notation(), boards);
}

fn of_step<'a>(step: &'a StepRun, fixture: &Fixture, is_last: bool) -> Vec<(String, &'a Picture)> {
    let mut boards = Vec::new();
    let rules = fixture.rules();
    let Some(seen) = &step.performed else { return boards };
    let checks = |subject| step.step.checks.iter().any(|check| check.subject == subject);
    let when = || if is_last { "End".into() } else { format!("Step {}", step.number) };
    for &attacker in rules.players() {
        let is_sinking =
            |event: &Event| matches!(event, Event::ShipSunk { by, .. } if *by == attacker);
        let sinks = step.events.as_ref().is_some_and(|events| events.iter().any(is_sinking));
        let side = &seen.sides[attacker];
        if let Some(board) = &side.board
            && (is_last || sinks || checks(Subject::Board(attacker)))
        {
            let whose =
                if rules.two_players() { format!(", P{attacker}'s shots") } else { String::new() };
            boards.push((when() + &whose + if sinks { ": a sinking" } else { "" }, board));
        }
        // Where the players place the ships, the fixture cannot show where they are.
        if let Some(board) = &side.revealed
            && (is_last && !fixture.is_placed() || checks(Subject::Revealed(attacker)))
        {
            let whose = if rules.two_players() {
                format!(", P{}'s fleet", attacker.other())
            } else {
                ", ships shown".into()
            };
            boards.push((when() + &whose, board));
        }
    }
    boards
}

/// Captions go into a code block as they are, so they hold no text of a user's.
pub fn side_by_side<'a>(
    out: &mut String,
    notation: Notation,
    pictures: impl Iterator<Item = (String, &'a Picture)>,
) {
    let mut lines = Vec::<String>::new();
    let mut used = 0;
    for (caption, picture) in pictures {
        let mut rows = picture.labelled(notation);
        let board_width = rows[0].len();
        let caption_width = caption.len();
        let width = board_width.max(caption_width) + GAP;
        if used > 0 && used + width > WIDTH + GAP {
            flush(out, &mut lines);
            used = 0;
        }
        rows.insert(0, caption);
        lines.resize_with(rows.len(), || String::with_capacity(WIDTH + GAP));
        for (index, (line, row)) in lines.iter_mut().zip(rows).enumerate() {
            *line += &row;
            let row_width = if index == 0 { caption_width } else { board_width };
            line.extend(std::iter::repeat_n(' ', width - row_width));
        }
        used += width;
    }
    flush(out, &mut lines);
}

fn flush(out: &mut String, lines: &mut Vec<String>) {
    if !lines.is_empty() {
        *out += "\n```text\n";
        for line in lines.drain(..) {
            *out += &printable(line.trim_end());
            *out += "\n";
        }
        *out += "```\n";
    }
}
