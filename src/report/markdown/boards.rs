//! Boards in a report.

use crate::format::Picture;
use crate::game::{Event, Fixture, Notation};
use crate::verify::{Drawing, ScenarioRun, StepRun};
use crate::wording::printable;

/// Wider than this, a code block scrolls.
const WIDTH: usize = 100;
const GAP: usize = 4;

/// The boards that a scenario's steps left: at each sinking, where one is checked, and at the end.
pub fn of_scenario(out: &mut String, run: &ScenarioRun<'_>, fixture: &Fixture) {
    let drawings = run.steps.iter().flat_map(|step| {
        let drawings = step.performed.iter().flat_map(|performed| &performed.drawings);
        drawings.map(move |drawing| {
            (caption(step, drawing, fixture, step.number == run.steps.len()), &drawing.picture)
        })
    });
    side_by_side(out, fixture.notation(), drawings);
}

fn caption(step: &StepRun<'_>, drawing: &Drawing, fixture: &Fixture, is_last: bool) -> String {
    let mut caption = if is_last { "End".into() } else { format!("Step {}", step.number) };
    match (fixture.rules().two_players(), drawing.is_revealed) {
        (true, true) => put!(caption, ", P{}'s fleet", drawing.attacker.other()),
        (true, false) => put!(caption, ", P{}'s shots", drawing.attacker),
        (false, true) => caption += ", ships shown",
        (false, false) => {}
    }
    let sinks =
        |event: &Event| matches!(event, Event::ShipSunk { by, .. } if *by == drawing.attacker);
    if !drawing.is_revealed && step.events.as_ref().is_some_and(|events| events.iter().any(sinks)) {
        caption += ": a sinking";
    }
    caption
}

/// Captions go into a code block as they are, so they hold no text of a user's.
pub fn side_by_side<'a>(
    out: &mut String,
    notation: Notation,
    pictures: impl Iterator<Item = (String, &'a Picture)>,
) {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for (caption, picture) in pictures {
        let mut rows = picture.labelled(notation);
        let (board_width, caption_width) = (rows[0].len(), caption.len());
        let width = board_width.max(caption_width) + GAP;
        if used > 0 && used + width > WIDTH + GAP {
            flush(out, &mut lines);
            used = 0;
        }
        rows.insert(0, caption);
        lines.resize(rows.len(), String::new());
        for (index, (line, row)) in lines.iter_mut().zip(rows).enumerate() {
            *line += &row;
            line.extend(std::iter::repeat_n(
                ' ',
                width - if index == 0 { caption_width } else { board_width },
            ));
        }
        used += width;
    }
    flush(out, &mut lines);
}

fn flush(out: &mut String, lines: &mut Vec<String>) {
    if !lines.is_empty() {
        *out += "\n```text\n";
        lines.drain(..).for_each(|line| put!(out, "{}\n", printable(line.trim_end())));
        *out += "```\n";
    }
}
