//! The reasons for which a fixture can be refused.

use std::fmt;

use super::{Player, keywords};

keywords! {
    pub enum SetupError {
        BadBoard = "bad-board",
        EmptyFleet = "empty-fleet",
        DuplicateId = "duplicate-id",
        BadCoordinate = "bad-coordinate",
        OutOfBounds = "out-of-bounds",
        LengthMismatch = "length-mismatch",
        DuplicateCell = "duplicate-cell",
        NotStraight = "not-straight",
        NotConsecutive = "not-consecutive",
        Overlap = "overlap",
        Touching = "touching",
        BadScheme = "bad-scheme",
        FleetDoesNotFit = "fleet-does-not-fit",
    }
}

/// The part of a [`Setup`](super::Setup) that a fault is in, so that a reader can point at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Board,
    /// The player is named only where there are two placed fleets.
    Fleet(Option<Player>),
    /// The fault is in the ship, or the cell of a scheme, at this index of the list.
    Item(Option<Player>, usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SetupFault {
    pub error: SetupError,
    pub part: Part,
    /// This text names the ship and the cell.
    pub detail: String,
}

impl fmt::Display for SetupFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.error)?;
        if let Part::Fleet(Some(owner)) | Part::Item(Some(owner), _) = self.part {
            write!(f, "player {owner}: ")?;
        }
        f.write_str(&self.detail)
    }
}
