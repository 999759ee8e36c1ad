//! A set of cells that is cheap to copy and compare.

use std::fmt;

use super::{Cell, Size};

/// The set is stored as one bit mask for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; Size::MAX_SIDE]);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.col() & 1 == 1
    }

    /// Returns whether the cell is new to the set.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.0[cell.row()] |= 1 << cell.col();
        new
    }

    /// Returns a row's cells as bits, with column 0 in the lowest bit.
    pub fn row(&self, row: usize) -> u32 {
        self.0[row]
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// Returns the cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..).zip(self.0).flat_map(|(row, mut mask)| {
            std::iter::from_fn(move || {
                if mask == 0 {
                    return None;
                }
                let col = mask.trailing_zeros() as u8;
                mask &= mask - 1;
                Some(Cell { row, col })
            })
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl std::ops::BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl std::ops::BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl std::ops::Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}
