//! A symptom is what one step did, as far as a target shows. Counters and marks are taken as
//! changes, so that an earlier mistake does not make every later step look wrong.

use super::played_game::PlayedGame;
use crate::driver::Start;
use crate::game::{Counter, Keyword, Player};
use crate::scenario::{Observation, Picture, Subject, Symbols, Value};

/// Lists the subjects that a step of this game shows. Moment 0 is the start, which has no result.
pub fn subjects(game: &PlayedGame, moment: usize) -> Vec<Subject> {
    let seen = match game.after(moment) {
        Some(seen) if moment > 0 => seen,
        _ => return vec![Subject::SetupError],
    };
    let mut subjects =
        vec![Subject::Result, Subject::Phase, Subject::Turn, Subject::Winner, Subject::Feedback];
    for &player in Player::ALL {
        subjects.extend(Counter::ALL.iter().map(|&counter| Subject::Counter(player, counter)));
        subjects.extend(seen.ship_subjects(player));
        subjects.push(Subject::Board(player));
    }
    subjects
}

pub fn symptom(game: &PlayedGame, moment: usize, subject: &Subject) -> Option<Value> {
    if *subject == Subject::SetupError {
        if matches!(game.start, Start::Unsupported) {
            return None;
        }
        return Some(Value::Flag(game.after(0).is_none()));
    }
    let value = |seen: Option<&Observation>| seen?.value(subject);
    let before = || value(game.after(moment.checked_sub(1)?));
    Some(match value(game.after(moment))? {
        Value::Number(now) => {
            let Value::Number(before) = before()? else { return None };
            Value::Number(now.saturating_sub(before))
        }
        Value::Picture(now) => {
            let Value::Picture(before) = before()? else { return None };
            Value::Picture(Picture::draw(now.size(), |cell| {
                let symbol = Symbols::coarse(now.at(cell));
                if symbol == Symbols::coarse(before.at(cell)) { ' ' } else { symbol }
            }))
        }
        now @ Value::Flag(_) => Value::Flag(now != before()?),
        now => now,
    })
}
