//! Tells whether the lines typed so far have led into play, and which of them were shots.
//!
//! A round is the lines of one shot or one ship. Ships of one cell are typed just as shots are, so a few
//! rounds prove nothing, unless the replies have words such as "miss". Otherwise we go on until there
//! are more rounds than a fleet has ships.

use super::answer::{Answer, WHOLE_CELL};
use super::question::{Question, key_of};
use crate::infer::text::{Text, has_words, is_number};
use crate::infer::vocabulary::Topic;

const ROUNDS_WITH_WORDS: usize = 2;
const ROUNDS_WITHOUT_WORDS: usize = 14;

#[derive(Clone)]
pub struct Turn {
    pub question: Question,
    pub answer: Answer,
    pub typed: String,
    pub reply: String,
    /// Rounds count from 1. The turns before the first have 0.
    pub round: usize,
    /// This is the place of the round's cell among the cells that we try.
    pub cell_place: usize,
    pub length: usize,
}

/// These turns lead into play, and these are the first shots.
pub struct WayIn {
    pub setup: Vec<Turn>,
    pub shots: Vec<Turn>,
    /// These are the templates of a shot's lines.
    pub attack: Vec<String>,
}

pub fn rounds(turns: &[Turn]) -> Vec<&[Turn]> {
    turns.chunk_by(|a, b| a.round == b.round).filter(|round| round[0].round > 0).collect()
}

/// Returns the templates of the round's lines, if it is one cell and nothing more.
pub fn shot_form(round: &[Turn]) -> Option<Vec<String>> {
    let parts = round.iter().fold(0, |all, turn| all | turn.answer.parts());
    (parts == WHOLE_CELL).then(|| {
        round.iter().filter_map(|turn| turn.answer.cell_template()).map(String::from).collect()
    })
}

pub fn drawn_lines(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.trim().len() > 3 && !has_words(line)).collect()
}

/// With `is_last_resort`, fewer rounds will do, since nothing leads on from here. The game may be a short one.
pub fn way_in(turns: &[Turn], is_last_resort: bool) -> Option<WayIn> {
    let rounds = rounds(turns);
    let last = *rounds.last()?;
    let attack = shot_form(last)?;
    let same: Vec<_> = rounds
        .iter()
        .rev()
        .take_while(|round| shot_form(round).as_ref() == Some(&attack) && !is_a_ship(round))
        .collect();
    // A game with no prompt ends its output in the answer, so its "questions" differ from shot to shot.
    let is_asked_alike = |round: &[Turn]| {
        let question = &round[0].question;
        let mut replies =
            same.iter().take(6).flat_map(|it| it.iter()).flat_map(|turn| turn.reply.lines());
        question.key == last[0].question.key
            || Topic::result_in(&question.asked).is_some()
            || replies.any(|line| key_of(line.trim()) == question.key)
    };
    let mut count = same.iter().take_while(|round| is_asked_alike(round)).count();
    count += usize::from(count + 1 == same.len() && count > 0);
    let mut shots = &rounds[rounds.len() - count..];
    let standing = shots.first()?[0].question.text.clone();
    let silent = shots.iter().take_while(|round| !has_a_result(round, &standing)).count();
    if (3..shots.len()).contains(&silent) {
        shots = &shots[silent..];
    }
    let with_words = shots.iter().filter(|round| has_a_result(round, &standing)).count();
    let needed = if is_last_resort { 3 } else { ROUNDS_WITHOUT_WORDS };
    if with_words < ROUNDS_WITH_WORDS && (shots.len() < needed || !shows_life(shots)) {
        return None;
    }
    let first = turns.iter().position(|turn| turn.round == shots[0][0].round)?;
    // A shot that is taken for a part of the setup would spoil every game.
    let is_a_shot = |round: &&[Turn]| {
        let question = &round[0].question;
        question.key == shots[0][0].question.key
            && shot_form(round).is_some()
            && !Topic::Placing.is_in(&question.last_lines(3))
    };
    if rounds[..rounds.len() - shots.len()].iter().any(is_a_shot) {
        return None;
    }
    Some(WayIn { setup: turns[..first].into(), shots: turns[first..].into(), attack })
}

fn is_a_ship(round: &[Turn]) -> bool {
    let asked = &round[0].question.asked;
    // "The row of the ship" may be a guess, but "ship 2" is the player's own.
    let words: Vec<_> = asked.split_whitespace().collect();
    let is_numbered = words
        .windows(2)
        .any(|pair| Topic::Ship.is_in(pair[0]) && is_number(pair[1].trim_start_matches('#')));
    (Topic::Placing.is_in(asked) || is_numbered) && !Topic::Shooting.is_in(asked)
}

fn has_a_result(round: &[Turn], standing: &Text) -> bool {
    let reply = Text::new(&Vec::from_iter(round.iter().map(|turn| turn.reply.as_str())).join("\n"));
    reply.new_since(standing).take(4).any(|line| Topic::result_in(line).is_some())
}

/// A form that the program does not understand gets the same complaint every time.
fn shows_life(rounds: &[&[Turn]]) -> bool {
    let replies: Vec<String> =
        rounds.iter().map(|round| round.iter().map(|turn| turn.reply.as_str()).collect()).collect();
    replies.windows(2).any(|pair| {
        Text::new(&pair[0]).shapes != Text::new(&pair[1]).shapes
            || drawn_lines(&pair[0]) != drawn_lines(&pair[1])
    })
}
