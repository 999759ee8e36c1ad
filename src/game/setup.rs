//! A fixture as it was written, before anyone has checked it.

use super::{Coordinate, Notation, Orientation, PerPlayer, RuleSet};

/// Numbers stay text here, so that a bad one is a setup error like any other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub name: String,
    pub rules: RuleSet,
    pub notation: Notation,
    pub rows: String,
    pub cols: String,
    pub layout: Layout,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Layout {
    /// The placed fleet that a lone player shoots at.
    Ships(Vec<ShipSetup<Position>>),
    /// The same, as cells: those that share a side are one ship.
    Scheme(Vec<Coordinate>),
    /// The ships that each of two players has yet to place.
    Roster(Vec<ShipSetup<()>>),
    /// Two placed fleets.
    Fleets(PerPlayer<Vec<ShipSetup<Position>>>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShipSetup<P> {
    pub id: String,
    pub length: String,
    pub position: P,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Position {
    Cells(Vec<Coordinate>),
    From(Coordinate, Orientation),
}
