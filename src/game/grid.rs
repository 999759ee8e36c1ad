//! A board's size and its cells.

use std::fmt;

/// The dimensions of a board, each from 1 to [`Size::MAX_SIDE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Size {
    rows: u8,
    cols: u8,
}

/// A cell, counted from zero. Only a [`Size`] hands one out, so it lies on that board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(super) row: u8,
    pub(super) col: u8,
}

impl Size {
    /// A board can have one row for each letter of the alphabet.
    pub const MAX_SIDE: usize = 26;
    pub const LARGEST: Self = Self { rows: Self::MAX_SIDE as u8, cols: Self::MAX_SIDE as u8 };

    pub fn new(rows: i64, cols: i64) -> Option<Self> {
        let side = |n| (1..=Self::MAX_SIDE as i64).contains(&n).then_some(n as u8);
        Some(Self { rows: side(rows)?, cols: side(cols)? })
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn cols(self) -> usize {
        self.cols.into()
    }

    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    pub fn cell(self, row: i64, col: i64) -> Option<Cell> {
        let on_board = (0..self.rows.into()).contains(&row) && (0..self.cols.into()).contains(&col);
        on_board.then_some(Cell { row: row as u8, col: col as u8 })
    }

    /// Returns every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }

    /// Returns the cell's place in reading order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.cols() + cell.col()
    }

    /// Returns the cell at this place in reading order.
    pub fn cell_at(self, index: usize) -> Option<Cell> {
        self.cell((index / self.cols()) as i64, (index % self.cols()) as i64)
    }

    /// Returns the cell that is `down` rows below and `right` columns right of this one, if the
    /// board has it.
    pub fn offset(self, cell: Cell, down: i64, right: i64) -> Option<Cell> {
        self.cell(i64::from(cell.row) + down, i64::from(cell.col) + right)
    }

    pub fn is_on_edge(self, cell: Cell) -> bool {
        self.neighbours(cell).count() < 4
    }

    /// Returns the cells that share a side with this one.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.offset(cell, down, right))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

impl Cell {
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn col(self) -> usize {
        self.col.into()
    }

    pub fn numbers(self) -> (i64, i64) {
        (self.row.into(), self.col.into())
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}
