//! Tells from a console program's reply whether it has taken a line.

use super::answer::{Answer, WHOLE_CELL};
use super::question::Question;
use super::rounds::{Turn, drawn_lines};
use crate::infer::text::Text;
use crate::infer::vocabulary::Topic;

pub enum Reaction {
    Taken,
    Refused,
    /// The program asks the question of the turn at this place again, with no word that we know and no new mark.
    BackAt(usize),
}

/// `path` holds the turns before this one.
pub fn reaction(path: &[Turn], turn: &Turn) -> Reaction {
    let (question, next) = (&turn.question, Question::after(&turn.reply, &turn.question));
    let all: Vec<_> = path.iter().chain([turn]).collect();
    let is_in_the_round =
        |&place: &usize| all[place].round == turn.round && all[place].answer.parts() != 0;
    let round: Vec<_> = (0..all.len()).filter(is_in_the_round).collect();
    let opener = round.first().map_or(turn, |&place| all[place]);
    let first_asked =
        all.iter().find(|it| it.question.key == opener.question.key).unwrap_or(&opener);
    let standing = Text::new(&format!("{}\n{}", first_asked.question.output, question.asked));
    let fresh: Vec<_> = next.text.new_since(&standing).collect();
    let has_a_result = fresh.iter().any(|line| Topic::result_in(line).is_some());
    let complains = fresh
        .first()
        .is_some_and(|line| Topic::Error.is_in(line) && Topic::result_in(line).is_none());

    // A fixed answer or half a cell that leads back to one of these questions has got us nowhere.
    let fixed = path.iter().rev().take_while(|it| it.answer.parts() == 0);
    let is_a_circle = fixed.clone().chain([turn]).any(|it| it.question.key == next.key);
    let parts = round.iter().fold(0, |parts, &place| parts | all[place].answer.parts());
    let is_refused = match &turn.answer {
        Answer::Fixed(line) => {
            let may_ask_again = line.is_empty() && Topic::Pause.is_in(&question.asked)
                || Topic::Name.is_in(&next.asked);
            let is_same =
                fixed.chain([turn]).any(|it| it.question.output.trim() == turn.reply.trim());
            is_same
                || is_a_circle && !may_ask_again
                || complains && fresh.len() == 1 && Topic::Error.is_in(&next.asked)
        }
        _ if parts & WHOLE_CELL != WHOLE_CELL => {
            complains || is_a_circle && !next.text.lines.is_empty()
        }
        _ => {
            complains
                || turn.reply.trim().is_empty()
                || round.len() > 1 && next.key == question.key && next.key != opener.question.key
        }
    };
    // A program that asks for the other half has taken only the start of our cell.
    let asks_for_more = matches!(turn.answer, Answer::Cell(_))
        && turn.answer.parts() == WHOLE_CELL
        && turn.reply.trim() == next.asked
        && next.key != question.key
        && next.is_like(question)
        && !has_a_result
        && question.ship_length().is_none()
        && !Topic::Placing.is_in(&question.asked);
    if is_refused || asks_for_more {
        return Reaction::Refused;
    }
    let outputs = all.iter().rev().map(|it| drawn_lines(&it.question.output));
    let drawn = outputs.into_iter().find(|lines| !lines.is_empty());
    let has_a_new_mark = drawn
        .is_some_and(|drawn| drawn_lines(&turn.reply).iter().any(|line| !drawn.contains(line)));
    // The round may have begun at a question that got a fixed answer by mistake.
    let earliest =
        round.first().map_or(0, |&first| first.saturating_sub(usize::from(turn.round == 1)));
    match (earliest..all.len()).find(|&place| all[place].question.key == next.key) {
        Some(place)
            if turn.answer.parts() != 0
                && parts & WHOLE_CELL == WHOLE_CELL
                && !has_a_new_mark
                && !has_a_result =>
        {
            Reaction::BackAt(place)
        }
        _ => Reaction::Taken,
    }
}
