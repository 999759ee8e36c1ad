//! A fixture as it was written, before anyone has checked it.

use super::{
    Coordinate, Keyword, Notation, Orientation, PerPlayer, Placement, Rules, whole_number,
};

/// Numbers stay text here, so that a bad one is a setup error like any other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub name: String,
    pub rules: Rules,
    pub notation: Notation,
    pub rows: String,
    pub cols: String,
    pub layout: Layout,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Layout {
    /// The placed fleet that a lone player shoots at.
    Ships(Vec<ShipSetup<Position>>),
    /// The fleet that a lone player shoots at, given as cells. Cells that share a side are one
    /// ship.
    Scheme(Vec<Coordinate>),
    /// The ships are not placed yet. In a two-player game each player places them, and in a
    /// one-player game whoever lays the fleet does.
    Roster(Vec<ShipSetup<()>>),
    /// Each of two players has a placed fleet.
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

/// A straight line of cells that may leave the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub start: (i64, i64),
    pub orientation: Orientation,
    pub length: i64,
}

impl Line {
    /// The cells of a ship that claims to be longer than this are not worked out.
    const LONGEST: i64 = 1000;

    pub fn cell(self, step: i64) -> (i64, i64) {
        let (row, col) = self.start;
        let (down, right) = self.orientation.step();
        (row.saturating_add(step * i64::from(down)), col.saturating_add(step * i64::from(right)))
    }

    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        (0..self.length).map(move |step| self.cell(step))
    }

    pub fn ship(self, id: &str, notation: Notation) -> ShipSetup<Position> {
        let position = Position::From(notation.write_numbers(self.start), self.orientation);
        ShipSetup { id: id.into(), length: self.length.to_string(), position }
    }
}

impl From<Placement> for Line {
    fn from(ship: Placement) -> Self {
        Self {
            start: ship.start().numbers(),
            orientation: ship.orientation(),
            length: ship.length() as i64,
        }
    }
}

impl ShipSetup<Position> {
    /// Returns `None` if the ship is bent, has a gap or cannot be read.
    pub fn line(&self, notation: Notation) -> Option<Line> {
        let length = whole_number(&self.length).ok().filter(|&length| length <= Line::LONGEST)?;
        match &self.position {
            Position::From(at, orientation) => Some(Line {
                start: notation.numbers_off_board(at).ok()?,
                orientation: *orientation,
                length,
            }),
            Position::Cells(cells) => {
                let mut cells: Vec<_> =
                    cells.iter().map(|at| notation.numbers(at).ok()).collect::<Option<_>>()?;
                cells.sort_unstable();
                let start = *cells.first()?;
                let mut lines =
                    Orientation::ALL.iter().map(|&orientation| Line { start, orientation, length });
                lines.find(|line| line.cells().eq(cells.iter().copied()))
            }
        }
    }
}

impl Layout {
    /// Returns each fleet that is placed ship by ship, with player 1's first.
    pub fn fleets(&self) -> &[Vec<ShipSetup<Position>>] {
        match self {
            Self::Ships(ships) => std::slice::from_ref(ships),
            Self::Fleets(fleets) => &fleets.0,
            Self::Scheme(_) | Self::Roster(_) => &[],
        }
    }

    pub fn fleets_mut(&mut self) -> &mut [Vec<ShipSetup<Position>>] {
        match self {
            Self::Ships(ships) => std::slice::from_mut(ships),
            Self::Fleets(fleets) => &mut fleets.0,
            Self::Scheme(_) | Self::Roster(_) => &mut [],
        }
    }
}
