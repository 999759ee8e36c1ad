//! The results that an action can have, and the reasons for them.

use super::{ShipIndex, keywords};

keywords! {
    pub enum ResultKind {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
        Repeat = "repeat",
        Invalid = "invalid",
        Ignored = "ignored",
        Refused = "refused",
        Placed = "placed",
        Ready = "ready",
        Ended = "ended",
        Reset = "reset",
        Announced = "announced",
        Idle = "idle",
    }
}

impl ResultKind {
    /// Returns true for a shot at a new cell. Only these results change a board or a counter.
    pub fn is_shot(self) -> bool {
        matches!(self, Self::Miss | Self::Hit | Self::Sunk)
    }

    /// Returns true if an attack with this result leaves it pending, for the next tick to announce.
    pub fn is_announced(self) -> bool {
        self.is_shot() || matches!(self, Self::Repeat | Self::Invalid)
    }

    /// Returns true if the action was rejected, which in a scenario usually means a typo.
    pub fn is_rejection(self) -> bool {
        matches!(self, Self::Invalid | Self::Refused | Self::Ignored)
    }
}

keywords! {
    /// The first five reasons say why an action was `invalid`, and the rest say why it was
    /// `refused`.
    pub enum Reason {
        Empty = "empty",
        Malformed = "malformed",
        NotANumber = "not-a-number",
        Fractional = "fractional",
        OutOfRange = "out-of-range",
        WrongPhase = "wrong-phase",
        WrongTurn = "wrong-turn",
        UnknownShip = "unknown-ship",
        OutOfBounds = "out-of-bounds",
        Overlap = "overlap",
        Touching = "touching",
        FleetIncomplete = "fleet-incomplete",
        NotInRules = "not-in-rules",
    }
}

keywords! {
    /// What an attacker knows of a cell.
    pub enum Mark {
        Unknown = "unknown",
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
    }
}

/// A summary of one action's events.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub result: ResultKind,
    pub reason: Option<Reason>,
    pub ship: Option<ShipIndex>,
    pub previous: Option<Mark>,
}

impl From<ResultKind> for Outcome {
    fn from(result: ResultKind) -> Self {
        Self { result, reason: None, ship: None, previous: None }
    }
}
