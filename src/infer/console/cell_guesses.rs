//! Lists the ways in which a question may want a cell or a ship, with the likeliest first.

use std::sync::LazyLock;

use regex::Regex;

use super::answer::{Answer, COLUMN, ROW, Rest, WHOLE_CELL};
use super::question::Question;
use crate::infer::cell_forms::{WITH_A_LETTER, WITH_NUMBERS};
use crate::infer::text::tokens;
use crate::infer::vocabulary::Topic;

/// Each pair has a word for across, and one for down.
const DIRECTIONS: [[&str; 2]; 16] = [
    ["H", "V"],
    ["h", "v"],
    ["horizontal", "vertical"],
    ["Horizontal", "Vertical"],
    ["R", "D"],
    ["r", "d"],
    ["right", "down"],
    ["E", "S"],
    ["e", "s"],
    ["east", "south"],
    ["1", "2"],
    ["0", "1"],
    ["y", "n"],
    ["Y", "N"],
    ["yes", "no"],
    ["true", "false"],
];

/// This is what has been typed so far.
pub struct Context<'a> {
    /// These bits of [`Answer::parts`] are given already for the shot or the ship in hand.
    pub parts: u8,
    /// These answers have been taken, with the latest first.
    pub earlier: Vec<&'a Answer>,
    /// A board with letters on it has been drawn.
    pub has_seen_letters: bool,
    /// The assignment has given these lines for a shot.
    pub given: &'a [String],
    pub board_side: Option<usize>,
}

impl Context<'_> {
    pub fn is_half_typed(&self) -> bool {
        matches!(self.parts & WHOLE_CELL, ROW | COLUMN)
    }
}

pub fn names_both_halves(asked: &str) -> bool {
    Topic::Row.is_in(asked) && Topic::Column.is_in(asked) || example_in(asked).is_some()
}

/// Returns the form of an example such as `B4` or `3,5`.
fn example_in(text: &str) -> Option<String> {
    static EXAMPLE: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r"\b(?:([A-Ja-j])([ ,]?)\d\d?[HVhv]?|\d( |,|, )\d|\d([ ,]?)([A-J])|(?i:row|x)( |,|, )(?i:col|column|y))\b",
        )
    });
    let found = EXAMPLE.as_ref().ok()?.captures(text)?;
    let part = |group| found.get(group).map(|it| it.as_str());
    let letter = |group| {
        if part(group).is_some_and(|it| it.starts_with(char::is_lowercase)) { "a" } else { "A" }
    };
    Some(match (part(2), part(3).or(part(6)), part(4)) {
        (Some(gap), ..) => format!("{{row:{}}}{gap}{{col:1}}", letter(1)),
        (_, Some(gap), _) => format!("{{row:1}}{gap}{{col:1}}"),
        (_, _, gap) => format!("{{row:1}}{}{{col:A}}", gap?),
    })
}

pub fn cells(question: &Question, context: &Context<'_>) -> Vec<Answer> {
    let asked = question.asked.as_str();
    let own_ranges = Question::after(asked, question).ranges();
    let wants_a_letter = own_ranges.iter().any(|it| it.is_letters) || Topic::Letter.is_in(asked);
    let half = if context.parts & WHOLE_CELL == ROW || context.parts >> 2 & WHOLE_CELL == ROW {
        "col"
    } else {
        "row"
    };
    let firsts = if wants_a_letter { ["A", "a", "1"] } else { ["1", "A", "a"] };
    let halves = firsts.map(|first| format!("{{{half}:{first}}}"));
    let mut wholes: Vec<String> = Vec::new();
    if half == "row" {
        let earlier = context.earlier.iter().filter(|it| it.parts() & WHOLE_CELL == WHOLE_CELL);
        wholes.extend(earlier.filter_map(|it| it.cell_template()).map(String::from).take(1));
        wholes.extend(question.text.lines.iter().rev().take(12).find_map(|line| example_in(line)));
        let has_letters = wants_a_letter
            || context.has_seen_letters
            || question.ranges().iter().any(|it| it.is_letters);
        let forms =
            if has_letters { [WITH_A_LETTER, WITH_NUMBERS] } else { [WITH_NUMBERS, WITH_A_LETTER] };
        wholes.extend(forms.concat().into_iter().map(String::from));
    }
    let names_one_half = Topic::Row.is_in(asked) != Topic::Column.is_in(asked)
        || own_ranges.len() == 1 && !names_both_halves(asked) && !asked.contains("coordinates");
    // Half a cell is soon refused where a whole one is due, but the reverse may go unnoticed for a line or two.
    let has_no_hint = !names_both_halves(asked)
        && !Topic::Coordinates.is_in(asked)
        && !Topic::Shooting.is_in(asked)
        && !context.earlier.iter().any(|it| it.parts() & WHOLE_CELL == WHOLE_CELL);
    let mut forms = if (names_one_half || has_no_hint && question.ship_length().is_none())
        && example_in(asked).is_none()
    {
        [&halves[..], &wholes].concat()
    } else {
        [&wholes[..], &halves].concat()
    };
    let given = context.given.get(usize::from(context.is_half_typed()));
    forms.splice(..0, given.cloned());
    let is_last = context.parts & WHOLE_CELL == WHOLE_CELL
        && (Topic::LastCell.is_in(asked) || half == "col")
        && context.parts >> 2 & WHOLE_CELL != WHOLE_CELL;
    let last = forms.iter().take(if is_last { 3 } else { 0 }).cloned().map(Answer::LastCell);
    last.chain(forms.iter().cloned().map(Answer::Cell)).collect()
}

/// A whole ship may go on one line. If the question does not hint at that, its first cell is tried alone first.
pub fn ships(question: &Question, cells: &[Answer], context: &Context<'_>) -> Vec<Answer> {
    let asked = question.asked.as_str();
    let mut ships: Vec<_> = context
        .earlier
        .iter()
        .find(|it| matches!(it, Answer::Ship(..)))
        .map(|it| (*it).clone())
        .into_iter()
        .collect();
    let is_whole = |it: &&Answer| it.parts() == WHOLE_CELL;
    if cells.first().is_some_and(|first| !is_whole(&first)) {
        return ships;
    }
    let mut with_direction = Vec::new();
    let mut with_cells = Vec::new();
    let likeliest = cells.iter().filter(is_whole).find_map(Answer::cell_template);
    for cell in likeliest.into_iter().chain([WITH_A_LETTER[0], WITH_NUMBERS[0]]) {
        let usual = DIRECTIONS[0].map(String::from);
        for words in directions(question).into_iter().take(1).chain([usual]) {
            with_direction.extend(
                [" ", "", ","]
                    .map(|gap| Answer::Ship(cell.into(), gap, Rest::Direction(words.clone()))),
            );
        }
        for (gap, rest) in [
            (" ", Rest::LastCell),
            (" ", Rest::OtherCells),
            (",", Rest::OtherCells),
            ("-", Rest::LastCell),
        ] {
            with_cells.push(Answer::Ship(cell.into(), gap, rest));
        }
    }
    let first_cells = cells.iter().take(2).cloned().collect();
    ships.extend(if Topic::Direction.is_in(&question.last_lines(12)) {
        [with_direction, first_cells, with_cells].concat()
    } else if ["squares", "coordinates", "cells", "spaces"].iter().any(|it| asked.contains(it)) {
        [with_cells, first_cells, with_direction].concat()
    } else {
        [first_cells, with_cells, with_direction].concat()
    });
    ships
}

pub fn directions(question: &Question) -> Vec<[String; 2]> {
    let near = question.last_lines(4);
    let (own, around) = (tokens(&question.asked), tokens(&near));
    let mut pairs = DIRECTIONS.to_vec();
    pairs.sort_by_key(|pair| {
        [&own, &around].map(|words| !pair.iter().all(|word| words.contains(word)))
    });
    pairs.into_iter().map(|pair| pair.map(String::from)).collect()
}
