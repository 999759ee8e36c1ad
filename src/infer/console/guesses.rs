//! Lists the answers that a question may want, with the likeliest first.

use super::answer::{Answer, WHOLE_CELL};
use super::cell_guesses::{Context, cells, directions, names_both_halves, ships};
use super::choices::{amounts, menu_choices, yes_or_no};
use super::question::{NAMES, Question};
use crate::infer::vocabulary::Topic;

/// These are tried at a question that we do not understand.
const LAST_RESORTS: [&str; 6] = ["", "1", "y", "5", "10", "2"];

pub fn guesses(question: &Question, context: &Context<'_>) -> Vec<Answer> {
    let cells = cells(question, context);
    if context.is_half_typed() {
        return cells;
    }
    let (asked, near) = (question.asked.as_str(), question.last_lines(3));
    let fixed = |lines: Vec<String>| lines.into_iter().map(Answer::Fixed);
    let directions = |count| directions(question).into_iter().map(Answer::Direction).take(count);
    let has_a_name = context.earlier.contains(&&Answer::Fixed(NAMES[0].into()));
    let name = NAMES[usize::from(has_a_name)];
    let (is_placing, wants_a_cell) = (is_placing(question), is_about_a_cell(asked));

    let mut all = Vec::new();
    let names_a_cell =
        [Topic::Row, Topic::Column, Topic::Shooting].iter().any(|it| it.is_in(asked));
    if Topic::Direction.is_in(asked) && !names_a_cell && !names_both_halves(asked) {
        all.extend(directions(4));
    }
    if Topic::Random.is_in(&near) {
        all.extend(fixed(menu_choices(question)).take(1));
    }
    if Topic::Pause.is_in(asked) && !Topic::Row.is_in(asked) && !names_both_halves(asked) {
        all.push(Answer::Fixed(String::new()));
    }
    all.extend(fixed(yes_or_no(question)));
    if Topic::Confirm.is_in(asked) {
        all.extend(fixed(vec!["yes".into(), "y".into()]));
    }
    if Topic::Name.is_in(asked) {
        all.extend(fixed(vec![name.into(), "Lovelace".into()]));
    }
    if !is_placing && Topic::Amount.is_in(&question.last_lines(if wants_a_cell { 1 } else { 2 })) {
        all.extend(fixed(amounts(question, context.board_side)));
    }
    if !wants_a_cell && !Question::after(asked, question).ranges().iter().any(|it| it.is_letters) {
        all.extend(fixed(menu_choices(question)));
    }
    if is_placing {
        all.extend(ships(question, &cells, context));
    }
    let has_typed_a_cell = context.earlier.iter().any(|answer| answer.parts() != 0);
    if is_placing || has_typed_a_cell || is_about_a_cell(&near) || !question.ranges().is_empty() {
        all.extend(cells.clone());
    }
    all.extend(fixed(menu_choices(question)));
    if context.parts == WHOLE_CELL {
        all.extend(directions(2));
    }
    all.extend(fixed([name].into_iter().chain(LAST_RESORTS).map(String::from).collect()));
    all.extend(cells);
    let mut distinct = Vec::new();
    for answer in all {
        if !distinct.contains(&answer) {
            distinct.push(answer);
        }
    }
    distinct
}

fn is_about_a_cell(text: &str) -> bool {
    [Topic::Row, Topic::Column, Topic::Shooting, Topic::Coordinates, Topic::Letter]
        .iter()
        .any(|it| it.is_in(text))
}

fn is_placing(question: &Question) -> bool {
    let asked = &question.asked;
    // A welcome to "Battleship" names a ship too, but it asks for no cell.
    let names_a_ship = question.ship_length().is_some()
        && (is_about_a_cell(asked) || menu_choices(question).is_empty() && asked.len() > 12);
    Topic::Placing.is_in(asked)
        || !Topic::Shooting.is_in(asked)
            && (names_a_ship || Topic::Placing.is_in(&question.last_lines(3)))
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
