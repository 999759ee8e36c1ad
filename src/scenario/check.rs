//! A check is one expectation: a subject, and the value that the subject should have.

use std::fmt;

use super::Picture;
use crate::game::{Cell, Counter, Keyword, Notation, Player, Rules, ShipId, keywords};
use crate::source::NodeId;

keywords! {
    /// A step's `expect` may have these keys.
    pub enum Key {
        Result = "result",
        Reason = "reason",
        Ship = "ship",
        Previous = "previous",
        Shots = "shots",
        Hits = "hits",
        Sunk = "sunk",
        Remaining = "remaining",
        Points = "points",
        ShotsLeft = "shots_left",
        Ships = "ships",
        Cells = "cells",
        Board = "board",
        Revealed = "revealed",
        P1 = "p1",
        P2 = "p2",
        Phase = "phase",
        Turn = "turn",
        Winner = "winner",
        Feedback = "feedback",
        Unchanged = "unchanged",
        Events = "events",
        Focus = "focus",
        Overflow = "overflow",
    }
}

impl Key {
    pub fn counter(self) -> Option<Counter> {
        match self {
            Self::Shots => Some(Counter::Shots),
            Self::Hits => Some(Counter::Hits),
            Self::Sunk => Some(Counter::Sunk),
            Self::Remaining => Some(Counter::Remaining),
            Self::Points => Some(Counter::Points),
            Self::ShotsLeft => Some(Counter::ShotsLeft),
            _ => None,
        }
    }

    /// A key that describes one player's attack may be written under `p1` or `p2`.
    pub fn is_per_player(self) -> bool {
        self.counter().is_some()
            || matches!(self, Self::Ships | Self::Cells | Self::Board | Self::Revealed)
    }

    pub fn exists_in(self, rules: Rules) -> bool {
        match self.counter() {
            Some(counter) => counter.exists_in(rules),
            None => self != Self::P2 || rules.two_players(),
        }
    }
}

keywords! {
    /// A step can operate a page in any of these ways.
    pub enum Via {
        Click = "click",
        Keyboard = "keyboard",
        Touch = "touch",
        Form = "form",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Cell(Cell),
    Reset,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Result,
    Reason,
    Ship,
    Previous,
    Counter(Player, Counter),
    ShipHits(Player, ShipId),
    ShipSunk(Player, ShipId),
    Cell(Player, Cell),
    Board(Player),
    Revealed(Player),
    Phase,
    Turn,
    Winner,
    Feedback,
    Unchanged,
    Events,
    Focus,
    Overflow,
    Via,
    Viewport,
    SetupError,
}

impl Subject {
    /// Returns the subject that a key names by itself. `ships` and `cells` need more to name one.
    pub fn of(key: Key, player: Player) -> Option<Self> {
        Some(match key {
            Key::Result => Self::Result,
            Key::Reason => Self::Reason,
            Key::Ship => Self::Ship,
            Key::Previous => Self::Previous,
            Key::Board => Self::Board(player),
            Key::Revealed => Self::Revealed(player),
            Key::Phase => Self::Phase,
            Key::Turn => Self::Turn,
            Key::Winner => Self::Winner,
            Key::Feedback => Self::Feedback,
            _ => Self::Counter(player, key.counter()?),
        })
    }

    /// Returns the key that the subject is written under, which is also how `--keys` selects it.
    pub fn key(&self) -> &'static str {
        let key = match self {
            Self::Result => Key::Result,
            Self::Reason => Key::Reason,
            Self::Ship => Key::Ship,
            Self::Previous => Key::Previous,
            Self::Counter(_, counter) => return counter.word(),
            Self::ShipHits(..) | Self::ShipSunk(..) => Key::Ships,
            Self::Cell(..) => Key::Cells,
            Self::Board(_) => Key::Board,
            Self::Revealed(_) => Key::Revealed,
            Self::Phase => Key::Phase,
            Self::Turn => Key::Turn,
            Self::Winner => Key::Winner,
            Self::Feedback => Key::Feedback,
            Self::Unchanged => Key::Unchanged,
            Self::Events => Key::Events,
            Self::Focus => Key::Focus,
            Self::Overflow => Key::Overflow,
            Self::Via => return "via",
            Self::Viewport => return "viewport",
            Self::SetupError => return "setup_error",
        };
        key.word()
    }

    /// Returns the player whose attack the subject describes.
    pub fn player(&self) -> Option<Player> {
        match *self {
            Self::Counter(player, _)
            | Self::ShipHits(player, _)
            | Self::ShipSunk(player, _)
            | Self::Cell(player, _)
            | Self::Board(player)
            | Self::Revealed(player) => Some(player),
            _ => None,
        }
    }

    pub fn is_page_only(&self) -> bool {
        matches!(self, Self::Focus | Self::Overflow) || self.is_staging()
    }

    /// Such a subject says how a step is performed, not what the step does, so it proves nothing by
    /// itself.
    pub fn is_staging(&self) -> bool {
        matches!(self, Self::Via | Self::Viewport)
    }

    /// Returns a short name, such as `shots`, `S1 hits` or `p2 cell (1,1)`.
    pub fn label(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.player() == Some(Player::Two) {
                f.write_str("p2 ")?;
            }
            match self {
                Self::ShipHits(_, id) => write!(f, "{id} hits"),
                Self::ShipSunk(_, id) => write!(f, "{id} sunk"),
                Self::Cell(_, cell) => write!(f, "cell {}", notation.label(*cell)),
                _ => f.write_str(self.key()),
            }
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    None,
    Word(&'static str),
    Text(ShipId),
    Number(i32),
    Flag(bool),
    Cell(Cell),
    Picture(Picture),
    List(Vec<Value>),
    /// The target cannot tell these values apart.
    AnyOf(Vec<Value>),
}

impl Value {
    pub const NONE: &str = "none";

    pub fn word(keyword: impl Keyword) -> Self {
        Self::Word(keyword.word())
    }

    /// Returns true if a target that shows this value may mean `meant`.
    pub fn may_mean(&self, meant: &Self) -> bool {
        self == meant || matches!(self, Self::AnyOf(possible) if possible.contains(meant))
    }

    /// Writes the value on one line, with slashes between a picture's rows.
    pub fn label(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let join = |values: &[Self], separator| {
                values
                    .iter()
                    .map(|value| value.label(notation).to_string())
                    .collect::<Vec<_>>()
                    .join(separator)
            };
            match self {
                Self::None => f.write_str(Self::NONE),
                Self::Word(word) => f.write_str(word),
                Self::Text(text) => f.write_str(text),
                Self::Number(number) => write!(f, "{number}"),
                Self::Flag(flag) => write!(f, "{flag}"),
                Self::Cell(cell) => write!(f, "{}", notation.label(*cell)),
                Self::Picture(picture) => {
                    f.write_str(&picture.rows().collect::<Vec<_>>().join(" / "))
                }
                Self::List(values) if values.is_empty() => f.write_str(Self::NONE),
                Self::List(values) => f.write_str(&join(values, " + ")),
                Self::AnyOf(values) => f.write_str(&join(values, " or ")),
            }
        })
    }
}

impl From<Focus> for Value {
    fn from(focus: Focus) -> Self {
        match focus {
            Focus::Cell(cell) => Self::Cell(cell),
            Focus::Reset => Self::Word("reset"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Check {
    pub subject: Subject,
    pub expected: Value,
    /// The expected value is written at this node of the scenario's file.
    pub node: NodeId,
}
