//! Ships, and where they lie.

use std::sync::Arc;

use super::{Cell, CellSet, Keyword, Player, Size, keywords};

pub type ShipId = Arc<str>;

keywords! {
    pub enum Orientation {
        Horizontal = "horizontal",
        Vertical = "vertical",
    }
}

impl Orientation {
    /// Returns how many rows down and columns right it is from one of a ship's cells to the next.
    pub fn step(self) -> (u8, u8) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
        }
    }
}

/// A straight run of cells that lies wholly on its board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    start: Cell,
    end: Cell,
}

impl Placement {
    /// The placement runs right or down from `start`. Returns `None` if it would leave the board.
    pub fn new(size: Size, start: Cell, orientation: Orientation, length: usize) -> Option<Self> {
        let reach = i64::from(u8::try_from(length.checked_sub(1)?).ok()?);
        let (down, right) = orientation.step();
        let end = size.offset(start, i64::from(down) * reach, i64::from(right) * reach)?;
        Some(Self { start, end })
    }

    pub fn start(self) -> Cell {
        self.start
    }

    pub fn end(self) -> Cell {
        self.end
    }

    pub fn orientation(self) -> Orientation {
        if self.start.row == self.end.row { Orientation::Horizontal } else { Orientation::Vertical }
    }

    pub fn length(self) -> usize {
        usize::from(self.end.row - self.start.row + self.end.col - self.start.col) + 1
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (down, right) = self.orientation().step();
        let Cell { row, col } = self.start;
        (0..self.length() as u8).map(move |n| Cell { row: row + n * down, col: col + n * right })
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.overlaps(cell.into())
    }

    /// Returns how many rows and how many columns apart the nearest cells of two placements are.
    pub fn distance(self, other: Self) -> (usize, usize) {
        let along = |axis: fn(Cell) -> usize| {
            axis(self.start).saturating_sub(axis(other.end))
                + axis(other.start).saturating_sub(axis(self.end))
        };
        (along(Cell::row), along(Cell::col))
    }

    /// Returns the cells around the placement, corners included.
    pub fn surroundings(self, size: Size) -> CellSet {
        let widened =
            |axis: fn(Cell) -> usize| axis(self.start) as i64 - 1..=axis(self.end) as i64 + 1;
        let cells = widened(Cell::row)
            .flat_map(|row| widened(Cell::col).filter_map(move |col| size.cell(row, col)));
        cells.filter(|&cell| !self.contains(cell)).collect()
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.start.row <= other.end.row)
            & (other.start.row <= self.end.row)
            & (self.start.col <= other.end.col)
            & (other.start.col <= self.end.col)
    }
}

impl From<Cell> for Placement {
    fn from(cell: Cell) -> Self {
        Self { start: cell, end: cell }
    }
}

impl Size {
    /// Returns every way to place a ship of this length on an empty board.
    pub fn placements(self, length: usize) -> impl Iterator<Item = Placement> + Clone {
        let orientations = &Orientation::ALL[..if length == 1 { 1 } else { 2 }];
        orientations.iter().flat_map(move |&way| {
            self.cells().filter_map(move |start| Placement::new(self, start, way, length))
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ship {
    pub id: ShipId,
    pub length: usize,
    pub placement: Option<Placement>,
}

impl Ship {
    /// A ship has no cells until it is placed.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.placement.into_iter().flat_map(Placement::cells)
    }

    pub fn hits(&self, shots: &CellSet) -> usize {
        let Some(Placement { start, end }) = self.placement else { return 0 };
        let columns = (2 << end.col) - (1 << start.col);
        if start.row == end.row {
            return (shots.row(start.row()) & columns).count_ones() as usize;
        }
        (start.row()..end.row() + 1).filter(|&row| shots.row(row) & columns != 0).count()
    }
}

/// Names a ship by its owner and its place in that owner's fleet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShipIndex {
    pub owner: Player,
    pub index: u16,
}

/// One player's ships. Those that are placed never overlap.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Fleet {
    ships: Vec<Ship>,
    /// The cells under the ships. They are stored because most shots only need to know that they
    /// found water.
    occupied: CellSet,
}

impl FromIterator<Ship> for Fleet {
    fn from_iter<I: IntoIterator<Item = Ship>>(ships: I) -> Self {
        let mut fleet = Self::default();
        for ship in ships {
            fleet.push(ship);
        }
        fleet
    }
}

impl Fleet {
    pub(super) fn push(&mut self, ship: Ship) {
        if let Some(placement) = ship.placement {
            for cell in placement.cells() {
                self.occupied.insert(cell);
            }
        }
        self.ships.push(ship);
    }

    pub(super) fn place(&mut self, index: usize, placement: Placement) {
        self.ships[index].placement = Some(placement);
        *self = self.ships.drain(..).collect();
    }

    pub fn occupied(&self) -> &CellSet {
        &self.occupied
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Returns copies of the ships, taken off the board.
    pub fn unplaced(&self) -> Vec<Ship> {
        self.ships.iter().map(|ship| Ship { placement: None, ..ship.clone() }).collect()
    }

    pub fn index_of(&self, id: &str) -> Option<u16> {
        self.position(|ship| &*ship.id == id)
    }

    pub fn ship(&self, id: &str) -> Option<&Ship> {
        self.ships.iter().find(|ship| &*ship.id == id)
    }

    #[inline]
    pub fn index_at(&self, cell: Cell) -> Option<u16> {
        if !self.occupied.contains(cell) {
            return None;
        }
        self.position(|ship| ship.placement.is_some_and(|placement| placement.contains(cell)))
    }

    pub fn ship_at(&self, cell: Cell) -> Option<&Ship> {
        self.ships.get(usize::from(self.index_at(cell)?))
    }

    pub fn is_placed(&self) -> bool {
        self.ships.iter().all(|ship| ship.placement.is_some())
    }

    fn position(&self, wanted: impl Fn(&Ship) -> bool) -> Option<u16> {
        // A fleet has no more ships than the board has cells, so an index fits in a `u16`.
        self.ships.iter().position(wanted).map(|index| index as u16)
    }
}
