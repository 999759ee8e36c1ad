//! An observation is what a target shows after a step. Every value is optional, and a value that is
//! absent never counts as a match.

use super::{Focus, Picture, Results, Shown, Subject, Symbols, Value, Via};
use crate::game::{
    Cell, Counters, Mark, PerPlayer, Phase, Player, Reason, ResultKind, ShipId, Winner,
};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Observation {
    pub result: Option<Results>,
    /// The target rejected the action without saying why, so `result` holds every result that the
    /// rejection could stand for.
    pub is_refusal: bool,
    pub reason: Shown<Reason>,
    pub ship: Shown<ShipId>,
    pub previous: Shown<Mark>,
    pub events: Option<Vec<Value>>,
    pub phase: Option<Phase>,
    pub turn: Option<Player>,
    pub winner: Shown<Winner>,
    pub feedback: Shown<ResultKind>,
    pub sides: PerPlayer<Side>,
    pub focus: Shown<Focus>,
    pub overflow: Option<bool>,
    pub via: Shown<Via>,
    pub viewport: Option<i32>,
    pub state: Option<OpaqueState>,
    pub remark: Option<Remark>,
    /// The target says that the player has lost.
    pub is_lost: bool,
    /// A computer that shoots back has taken a turn.
    pub computer_replied: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Remark {
    Threw(String),
    Note(String),
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Threw(error) => write!(f, "threw {error}"),
            Self::Note(note) => f.write_str(note),
        }
    }
}

/// This is a copy of a program's own state. Only `unchanged` looks at it.
#[derive(Debug, Clone, PartialEq)]
pub struct OpaqueState {
    pub value: serde_json::Value,
    /// A state that has never changed in this game may be a constant, and so proves nothing.
    pub has_changed: bool,
}

/// A side describes one player's attack on the other fleet.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Side {
    pub counters: Counters,
    pub ships: Vec<ShipSeen>,
    /// The target showed these marks one by one, as well as the board or instead of it.
    pub cells: Vec<(Cell, Mark)>,
    pub board: Option<Picture>,
    pub revealed: Option<Picture>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ShipSeen {
    pub id: ShipId,
    pub hits: Option<i32>,
    pub sunk: Option<bool>,
}

impl Observation {
    /// Returns the result, if the target was sure of it.
    pub fn sure_result(&self) -> Option<ResultKind> {
        self.result?.only()
    }

    pub fn value(&self, subject: &Subject) -> Option<Value> {
        Some(match subject {
            Subject::Result => match self.result? {
                results if results == Results::default() => Value::None,
                results => match results.only() {
                    Some(result) => Value::word(result),
                    None => Value::AnyOf(results.iter().map(Value::word).collect()),
                },
            },
            Subject::Reason => self.reason.into_value(Value::word)?,
            Subject::Ship => self.ship.clone().into_value(Value::Text)?,
            Subject::Previous => self.previous.into_value(Value::word)?,
            Subject::Counter(player, counter) => {
                Value::Number(self.sides[*player].counters[*counter]?)
            }
            Subject::ShipHits(player, id) => Value::Number(self.sides[*player].ship(id)?.hits?),
            Subject::ShipSunk(player, id) => Value::Flag(self.sides[*player].ship(id)?.sunk?),
            Subject::Cell(player, cell) => self.sides[*player].cell(*cell)?,
            Subject::Board(player) => Value::Picture(self.sides[*player].board.clone()?),
            Subject::Revealed(player) => Value::Picture(self.sides[*player].revealed.clone()?),
            Subject::Phase => Value::word(self.phase?),
            Subject::Turn => Value::word(self.turn?),
            Subject::Winner => self.winner.into_value(Value::word)?,
            Subject::Feedback => self.feedback.into_value(Value::word)?,
            Subject::Events => Value::List(self.events.clone()?),
            Subject::Focus => self.focus.into_value(Value::from)?,
            Subject::Overflow => Value::Flag(self.overflow?),
            Subject::Via => self.via.into_value(Value::word)?,
            Subject::Viewport => Value::Number(self.viewport?),
            Subject::Unchanged | Subject::SetupError => return None,
        })
    }

    /// Lists two subjects, the hits and the sinking, for each ship that the target shows under this
    /// player's attack.
    pub fn ship_subjects(&self, player: Player) -> impl Iterator<Item = Subject> {
        self.sides[player].ships.iter().flat_map(move |ship| {
            [Subject::ShipHits(player, ship.id.clone()), Subject::ShipSunk(player, ship.id.clone())]
        })
    }

    /// Drops what the target said about the latest action, and keeps what it shows of the game.
    pub fn forget_outcome(&mut self) {
        self.result = None;
        self.reason = Shown::Absent;
        self.ship = Shown::Absent;
        self.previous = Shown::Absent;
        self.events = None;
        self.is_refusal = false;
    }

    /// Says whether the game is unchanged. Returns `None` if the two observations have no part of
    /// the game in common to compare.
    pub fn same_game_as(&self, before: &Self) -> Option<bool> {
        fn same<T: PartialEq>(now: &Option<T>, before: &Option<T>) -> Option<bool> {
            Some(now.as_ref()? == before.as_ref()?)
        }
        let mut verdict = None;
        // A single difference decides the verdict, however many other parts are the same.
        let mut compare = |same: Option<bool>| {
            if same.is_some() && verdict != Some(false) {
                verdict = same;
            }
        };
        if let (Some(now), Some(before)) = (&self.state, &before.state)
            && now.has_changed
        {
            compare(Some(now.value == before.value));
        }
        compare(same(&self.phase, &before.phase));
        // The turn and the winner can prove a change. They cannot prove that there was none,
        // because most changes leave them as they were.
        let same_turn = same(&self.turn, &before.turn);
        let same_winner = same(&self.value(&Subject::Winner), &before.value(&Subject::Winner));
        if same_turn == Some(false) || same_winner == Some(false) {
            return Some(false);
        }
        for (now, before) in self.sides.0.iter().zip(&before.sides.0) {
            for (counter, value) in now.counters.iter() {
                compare(same(&Some(value), &before.counters[counter]));
            }
            for ship in &now.ships {
                let Some(earlier) = before.ship(&ship.id) else { continue };
                compare(same(&ship.hits, &earlier.hits));
                compare(same(&ship.sunk, &earlier.sunk));
            }
            for &(cell, mark) in &now.cells {
                compare(same(&Some(mark), &before.listed_mark(cell)));
            }
            compare(same(&now.board, &before.board));
            compare(same(&now.revealed, &before.revealed));
        }
        verdict
    }
}

impl Side {
    pub fn ship(&self, id: &str) -> Option<&ShipSeen> {
        self.ships.iter().find(|ship| &*ship.id == id)
    }

    fn listed_mark(&self, cell: Cell) -> Option<Mark> {
        self.cells.iter().find(|(listed, _)| *listed == cell).map(|&(_, mark)| mark)
    }

    fn cell(&self, cell: Cell) -> Option<Value> {
        if let Some(mark) = self.listed_mark(cell) {
            return Some(Value::word(mark));
        }
        let symbol = self.board.as_ref()?.at(cell);
        Some(match Symbols::mark(symbol) {
            Some(mark) => Value::word(mark),
            None if symbol == Symbols::HIT_OR_SUNK => {
                Value::AnyOf(vec![Value::word(Mark::Hit), Value::word(Mark::Sunk)])
            }
            None => Value::Text(symbol.to_string().into()),
        })
    }
}
