//! Turns what a console or a page has said and shown after a shot into an observation.

use super::patterns::{SaidIn, Says, Word};
use crate::game::{Cell, CellSet, Fixture, Keyword, Phase, Player, ResultKind};
use crate::scenario::{Observation, Results, Symbols};

/// This holds what a driver knows about one attack.
#[derive(Default)]
pub struct Answer<'a> {
    /// There is no cell if the input named none.
    pub cell: Option<Cell>,
    pub text: &'a str,
    pub said_in: &'a [SaidIn],
    /// This is the attacked cell's symbol, if the symbol has changed.
    pub new_mark: Option<char>,
    /// This is what `ships_left` finds now, if it finds anything.
    pub ships_left: Option<String>,
    /// The target has refused by what it did, such as asking again, so its words do not matter.
    pub needs_no_word: bool,
}

/// Reads the answers of one game. Some mean something only beside the earlier ones.
pub struct GameReading {
    pub is_finished: bool,
    hits: CellSet,
    cells_to_hit: usize,
    has_one_cell_ship: bool,
    ships_left: ShipsLeft,
}

pub enum ShipsLeft {
    NotDescribed,
    /// The game may show it from its first shot on, or only once a ship has sunk.
    NotYetSeen {
        has_shot: bool,
    },
    Seen(String),
}

impl ShipsLeft {
    pub fn at_start(is_described: bool, seen: Option<String>) -> Self {
        match seen {
            _ if !is_described => Self::NotDescribed,
            Some(seen) => Self::Seen(seen),
            None => Self::NotYetSeen { has_shot: false },
        }
    }
}

impl GameReading {
    pub fn new(fixture: &Fixture, ships_left: ShipsLeft) -> Self {
        Self {
            is_finished: false,
            hits: CellSet::default(),
            cells_to_hit: fixture.cells_to_hit(),
            has_one_cell_ship: fixture.fleet(Player::Two).ships().iter().any(|it| it.length == 1),
            ships_left,
        }
    }

    pub fn is_wholly_hit(&self) -> bool {
        self.hits.len() >= self.cells_to_hit
    }

    /// Returns the result and the phase, together with a text that explains how they were read.
    pub fn observe(&mut self, says: &Says, answer: Answer<'_>) -> (Observation, String) {
        let own_turn = says.own_turn(answer.text);
        let (mut result, mut reading) = result_in(says, own_turn, &answer);
        let is_hit = result.is_some_and(|result| result.is_within(Results::HIT_OR_SUNK));
        if let Some(by_count) = self.note_ships_left(answer.ships_left)
            && is_hit
            && result != Some(ResultKind::Sunk.into())
        {
            result = Some(by_count);
            if by_count == ResultKind::Sunk.into() {
                reading += "; sunk, since `ships_left` has changed";
            }
        }
        let find =
            |words: &[Word]| says.find_in(|it| words.contains(&it), answer.text, answer.said_in);
        let ending = find(&[Word::Won, Word::Lost]);
        // The last shot may get no word but the ending.
        if let Some(cell) = answer.cell
            && (is_hit || result.is_none() && ending.is_some())
        {
            self.hits.insert(cell);
        }
        let mut is_won = find(&[Word::Won]).is_some();
        if let Some((word, sign)) = ending {
            if says.has_one_ending() {
                is_won = self.is_wholly_hit();
                let word = if is_won { Word::Won } else { Word::Lost };
                reading += &format!("; over, by {sign}, and {word}, by the number of hits");
            } else {
                reading += &format!("; {word}, by {sign}");
            }
        }
        if is_won && !self.is_finished && (is_hit || result.is_none()) {
            result = Some(ResultKind::Sunk.into());
        }
        // If the course has a pattern for a rejection, doing nothing at all is not enough. After the
        // game has ended, any rejection is accepted.
        let is_unworded = |result: &ResultKind| {
            answer.needs_no_word
                || !Word::from_word(result.word()).is_some_and(|word| says.has(word))
        };
        let refusal = match result {
            None => Some(Results::REJECTIONS.iter().filter(is_unworded).collect()),
            Some(said) if self.is_finished && said.is_within(Results::REJECTIONS) => {
                Some(said.iter().chain([ResultKind::Ignored]).collect())
            }
            Some(_) => None,
        };
        self.is_finished |= ending.is_some();
        let seen = Observation {
            result: refusal.or(result),
            is_refusal: refusal.is_some(),
            phase: Some(if self.is_finished { Phase::Finished } else { Phase::Playing }),
            is_lost: ending.is_some() && !is_won,
            computer_replied: own_turn.len() < answer.text.len(),
            ..Observation::default()
        };
        (seen, reading)
    }

    /// Returns what the count says of this shot, if the shot is a hit.
    fn note_ships_left(&mut self, now: Option<String>) -> Option<Results> {
        let result = match (&self.ships_left, &now) {
            (ShipsLeft::NotDescribed, _) => return None,
            (ShipsLeft::Seen(before), Some(now)) if before != now => ResultKind::Sunk.into(),
            (ShipsLeft::NotYetSeen { has_shot: true }, Some(_)) => ResultKind::Sunk.into(),
            (ShipsLeft::NotYetSeen { .. }, Some(_)) if self.has_one_cell_ship => {
                Results::HIT_OR_SUNK
            }
            _ => ResultKind::Hit.into(),
        };
        match (now, &mut self.ships_left) {
            (Some(now), known) => *known = ShipsLeft::Seen(now),
            (None, ShipsLeft::NotYetSeen { has_shot }) => *has_shot = true,
            (None, _) => {}
        }
        Some(result)
    }
}

fn result_in(says: &Says, own_turn: &str, answer: &Answer<'_>) -> (Option<Results>, String) {
    let marked = answer.new_mark.and_then(|symbol| Some((symbol, result_of_mark(says, symbol)?)));
    match (says.find_in(|word| word < Word::Won, own_turn, answer.said_in), marked) {
        (Some((word, sign)), _) => {
            let mut reading = format!("{word}, by {sign}");
            if let Some((symbol, marked)) = marked
                && (*word == Word::Miss) != marked.contains(ResultKind::Miss)
            {
                reading +=
                    &format!("; but the cell's new mark, {symbol}, disagrees with those words");
            }
            (ResultKind::from_word(word.word()).map(Results::from), reading)
        }
        (None, Some((symbol, marked))) => {
            (Some(marked), format!("by the cell's new mark, {symbol}"))
        }
        (None, None) => (None, "no pattern was found, and no new mark".into()),
    }
}

fn result_of_mark(says: &Says, symbol: char) -> Option<Results> {
    match symbol {
        // The program would have said so if the ship had sunk.
        Symbols::HIT_OR_SUNK if says.has_sunk() => Some(ResultKind::Hit.into()),
        Symbols::HIT_OR_SUNK => Some(Results::HIT_OR_SUNK),
        _ => ResultKind::from_word(Symbols::mark(symbol)?.word()).map(Results::from),
    }
}
