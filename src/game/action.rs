//! A player's request has two forms: an [`Action`] as it was typed, and a [`Move`] once it has been
//! read against a game.

use super::{Cell, Coordinate, Orientation, Player, Reason, keywords};

/// An action with the player's input as typed. Scenarios and traces hold these.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Attack { at: Coordinate, by: Option<Player> },
    Place { ship: String, at: Coordinate, orientation: Orientation },
    Ready,
    End,
    Reset,
    Tick,
}

keywords! {
    pub enum ActionKind {
        Attack = "attack",
        Place = "place",
        Ready = "ready",
        End = "end",
        Reset = "reset",
        Tick = "tick",
    }
}

impl Action {
    /// Returns who takes the action when it is this player's turn. A shot may be out of turn.
    pub fn actor(&self, turn: Player) -> Player {
        if let Self::Attack { by: Some(by), .. } = self { *by } else { turn }
    }

    pub fn attack(at: impl Into<Coordinate>) -> Self {
        Self::Attack { at: at.into(), by: None }
    }

    pub fn kind(&self) -> ActionKind {
        match self {
            Self::Attack { .. } => ActionKind::Attack,
            Self::Place { .. } => ActionKind::Place,
            Self::Ready => ActionKind::Ready,
            Self::End => ActionKind::End,
            Self::Reset => ActionKind::Reset,
            Self::Tick => ActionKind::Tick,
        }
    }

    /// Returns the action of this kind, or `None` if that kind needs some input.
    pub fn bare(kind: ActionKind) -> Option<Self> {
        [Self::Ready, Self::End, Self::Reset, Self::Tick]
            .into_iter()
            .find(|bare| bare.kind() == kind)
    }
}

/// An [`Action`] whose text has been read. Bad input is kept and not refused yet, because an
/// earlier rule, such as whose turn it is, may decide the result first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Attack { at: Result<Cell, Reason>, by: Option<Player> },
    Place { ship: Option<u16>, at: Result<Cell, Reason>, orientation: Orientation },
    Ready,
    End,
    Reset,
    Tick,
}
