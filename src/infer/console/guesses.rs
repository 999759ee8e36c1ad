//! Lists the answers that a question may want, with the likeliest first.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use super::answer::{Answer, COLUMN, ROW, Rest, WHOLE_CELL};
use super::question::{NAMES, Question};
use crate::infer::cell_forms::{WITH_A_LETTER, WITH_NUMBERS};
use crate::infer::text::tokens;
use crate::infer::vocabulary::{Topic, appeal};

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
const YES_AND_NO: [[&str; 2]; 10] = [
    ["y", "n"],
    ["yes", "no"],
    ["s", "n"],
    ["o", "n"],
    ["j", "n"],
    ["sim", "não"],
    ["si", "no"],
    ["oui", "non"],
    ["ja", "nein"],
    ["да", "нет"],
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

pub fn guesses(question: &Question, context: &Context<'_>) -> Vec<Answer> {
    let (asked, near) = (question.asked.as_str(), question.last_lines(3));
    let fixed = |lines: Vec<String>| lines.into_iter().map(Answer::Fixed).collect::<Vec<_>>();
    let has_name = context.earlier.contains(&&Answer::Fixed(NAMES[0].into()));
    let names = fixed(vec![NAMES[usize::from(has_name)].into(), "Lovelace".into()]);
    let (yes_or_no, menu) = (fixed(yes_or_no(question)), fixed(menu_choices(question)));
    let cells = cells(question, context);
    let is_about_a_cell = |text: &str| {
        [Topic::Row, Topic::Column, Topic::Shooting, Topic::Coordinates]
            .iter()
            .any(|it| it.is_in(text))
    };
    let is_half_typed = matches!(context.parts & WHOLE_CELL, ROW | COLUMN);
    let is_placing = Topic::Placing.is_in(asked)
        || !Topic::Shooting.is_in(asked) && Topic::Placing.is_in(&near)
        || question.ship_length().is_some()
            && !Topic::Shooting.is_in(asked)
            && !Topic::Play.is_in(&asked.replace("nter", ""));

    let mut all = Vec::new();
    if Topic::Direction.is_in(asked)
        && !names_both_halves(asked)
        && !Topic::Row.is_in(asked)
        && !Topic::Column.is_in(asked)
        && !is_half_typed
        && !Topic::Shooting.is_in(asked)
    {
        all.extend(directions(question).into_iter().map(Answer::Direction).take(4));
    }
    if Topic::Pause.is_in(asked) && !is_about_a_cell(asked) {
        all.extend(
            menu.iter()
                .filter(|it| matches!(it, Answer::Fixed(key) if appeal_of(key, asked) > 3))
                .cloned(),
        );
        all.push(Answer::Fixed(String::new()));
    }
    all.extend(yes_or_no);
    if Topic::Name.is_in(asked) {
        all.extend(names.clone());
    }
    if (Topic::Amount.is_in(asked)
        || Topic::Amount.is_in(&question.last_lines(2)) && !is_about_a_cell(asked))
        && !is_placing
        && !is_half_typed
    {
        all.extend(fixed(amounts(question, context)));
    }
    if !is_about_a_cell(asked) && !is_half_typed || Topic::Random.is_in(&near) && !is_half_typed {
        all.extend(menu.clone());
    }
    if is_placing && !is_half_typed {
        all.extend(ships(question, &cells, context));
    }
    if is_about_a_cell(&near)
        || is_placing
        || is_half_typed
        || !question.ranges().is_empty()
        || context.earlier.iter().any(|it| it.parts() != 0)
    {
        all.extend(cells.clone());
    }
    if !is_half_typed {
        all.extend(menu);
        if context.parts == WHOLE_CELL {
            all.extend(directions(question).into_iter().map(Answer::Direction).take(2));
        }
        all.extend(names.into_iter().take(1));
        all.extend(fixed(["", "1", "y", "5", "10", "2"].map(String::from).into()));
    }
    all.extend(cells);
    let mut distinct = Vec::new();
    for answer in all {
        if !distinct.contains(&answer) {
            distinct.push(answer);
        }
    }
    distinct
}

fn names_both_halves(asked: &str) -> bool {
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

fn cells(question: &Question, context: &Context<'_>) -> Vec<Answer> {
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
    let given = context.given.get(usize::from(matches!(context.parts & WHOLE_CELL, ROW | COLUMN)));
    forms.splice(..0, given.cloned());
    let is_last = context.parts & WHOLE_CELL == WHOLE_CELL
        && (Topic::LastCell.is_in(asked) || half == "col")
        && context.parts >> 2 & WHOLE_CELL != WHOLE_CELL;
    let last = forms.iter().take(if is_last { 3 } else { 0 }).cloned().map(Answer::LastCell);
    last.chain(forms.iter().cloned().map(Answer::Cell)).collect()
}

/// A whole ship may go on one line. If the question does not hint at that, its first cell is tried alone first.
fn ships(question: &Question, cells: &[Answer], context: &Context<'_>) -> Vec<Answer> {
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

fn directions(question: &Question) -> Vec<[String; 2]> {
    let near = question.last_lines(4);
    let (own, around) = (tokens(&question.asked), tokens(&near));
    let mut pairs = DIRECTIONS.to_vec();
    pairs.sort_by_key(|pair| {
        [&own, &around].map(|words| !pair.iter().all(|word| words.contains(word)))
    });
    pairs.into_iter().map(|pair| pair.map(String::from)).collect()
}

pub fn yes_or_no(question: &Question) -> Vec<String> {
    let words = tokens(&question.asked);
    let as_written =
        |word: &str| words.iter().find(|it| it.to_lowercase() == word).map(|it| it.to_string());
    let pair = YES_AND_NO.iter().find_map(|pair| as_written(pair[0]).zip(as_written(pair[1])));
    let Some((yes, no)) = pair else { return Vec::new() };
    let near = question.last_lines(if question.asked.len() < 25 { 2 } else { 1 });
    let is_unwanted =
        appeal(&near) < 0 || Topic::Placing.is_in(&near) && !Topic::Random.is_in(&near);
    let answers = if is_unwanted { [no, yes] } else { [yes, no] };
    answers.into_iter().flat_map(|it| [it.to_lowercase(), it]).collect()
}

fn amounts(question: &Question, context: &Context<'_>) -> Vec<String> {
    let near = question.last_lines(2);
    let mut offered: Vec<usize> = tokens(&near).iter().filter_map(|it| it.parse().ok()).collect();
    // A large board is slow, many ships crowd it, and few shots never win.
    let is_budget = ["turn", "shot", "guess", "tries", "attempt"]
        .iter()
        .any(|it| near.to_lowercase().contains(it));
    let is_players = near.to_lowercase().contains("player");
    let best = if is_players {
        1
    } else if is_budget {
        80
    } else if near.to_lowercase().contains("ships") {
        3
    } else {
        context.board_side.unwrap_or(6)
    };
    offered.sort_by_key(|number| number.abs_diff(best));
    let is_in_range = offered.iter().any(|&it| it < best)
        && offered.iter().any(|&it| it > best)
        && offered.len() == 2;
    offered.splice(..0, is_in_range.then_some(best));
    offered.into_iter().take(3).chain([best, 10, 5]).map(|number| number.to_string()).collect()
}

fn appeal_of(key: &str, text: &str) -> i32 {
    options_in(text).into_iter().find(|(own, _)| own == key).map_or(0, |(_, label)| appeal(&label))
}

/// Returns each key with its label, from lines such as `1) Play` or `Enter p to play, or q to quit`.
fn options_in(line: &str) -> Vec<(String, String)> {
    static OPTION: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r#"(?i)^\W*(\w)\s*[).:\]=>-]+|[(\[](\w)[)\]]|['"“](\w{1,10})['"”]|\b(\w) (?:to|for|para|pour|für|per|-|=) |(?:^|\s)(\d)[).:]\s*\p{L}"#,
        )
    });
    let found: Vec<_> = OPTION
        .iter()
        .flat_map(|pattern| pattern.captures_iter(line))
        .filter_map(|it| it.iter().skip(1).flatten().next())
        .collect();
    let mut options = Vec::new();
    for (place, key) in found.iter().enumerate() {
        let after = &line[key.end()..found.get(place + 1).map_or(line.len(), |next| next.start())];
        let before = &line[place.checked_sub(1).map_or(0, |it| found[it].end())..key.start()];
        let label = if after.contains(char::is_alphabetic) && appeal(after) != 0
            || found.len() > 1 && after.len() > 4
        {
            after
        } else {
            before
        };
        // The key may be the first letter of its label, as in "(P)lay".
        options.push((
            key.as_str().to_owned(),
            format!("{label} {}{}", key.as_str(), after.trim_start_matches([')', ']'])),
        ));
    }
    options
}

pub fn menu_choices(question: &Question) -> Vec<String> {
    let last = &question.text.lines[question.text.lines.len().saturating_sub(10)..];
    let mut options: Vec<_> = last
        .iter()
        .flat_map(|line| options_in(line))
        .map(|(key, label)| (appeal(&label), key))
        .collect();
    options.retain(|(score, _)| *score > -9);
    options.sort_by_key(|(score, _)| Reverse(*score));
    options.into_iter().map(|(_, key)| key).take(5).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(output: &str) -> String {
        let context = Context {
            parts: 0,
            earlier: Vec::new(),
            has_seen_letters: false,
            given: &[],
            board_side: None,
        };
        guesses(&Question::after(output, &Question::default()), &context)[0].typed((1, 2), 3)
    }

    #[test]
    fn the_first_guess_follows_the_questions_own_hints() {
        assert_eq!(
            first("1) Rules\n2) Two players\n3) Against the computer\n4) Quit\nYour choice:"),
            "3"
        );
        assert_eq!(first("Enter q to quit. Enter p to play."), "p");
        assert_eq!(first("Do you want to read the rules? (y/n)"), "n");
        assert_eq!(first("Your shot (such as c,4):"), "b,3");
        assert_eq!(first("Column (A-H):"), "B");
        assert_eq!(first("Press Enter to go on"), "");
    }
}
