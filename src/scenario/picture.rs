//! A picture is a board drawn with one symbol for each cell, as `board` and `revealed` write it.

use std::fmt;

use compact_str::ToCompactString;

use crate::game::{Cell, CellSet, Fleet, Keyword, Mark, Marks, Notation, Size};

/// These are the symbols of the two kinds of picture, `board` and `revealed`.
pub struct Symbols;

impl Symbols {
    /// The symbols are in the order of [`Mark`].
    pub const BOARD: [char; 4] = ['.', 'M', 'H', 'S'];
    /// The symbols stand for water, a ship, a miss and a hit.
    pub const REVEALED: [char; 4] = [Self::WATER, Self::SHIP, Self::MISS, Self::HIT];
    pub const WATER: char = '○';
    pub const SHIP: char = '●';
    const MISS: char = '☼';
    const HIT: char = '☀';
    /// This shows a ship's unhit cell among the marks of a board.
    pub const UNHIT_SHIP: char = '#';
    /// This comes from a target that cannot tell a hit from a sinking.
    pub const HIT_OR_SUNK: char = 'X';

    pub fn of(mark: Mark) -> char {
        Self::BOARD[mark as usize]
    }

    /// Returns true if the symbol shows a shot that found a ship, sunk or not.
    pub fn is_struck(symbol: char) -> bool {
        symbol == Self::HIT_OR_SUNK || matches!(Self::mark(symbol), Some(Mark::Hit | Mark::Sunk))
    }

    /// Gives a hit and a sunk cell the same symbol, because many programs draw them alike.
    pub fn coarse(symbol: char) -> char {
        if Self::is_struck(symbol) { Self::HIT_OR_SUNK } else { symbol }
    }

    pub fn mark(symbol: char) -> Option<Mark> {
        Mark::ALL.iter().copied().find(|&mark| Self::of(mark) == symbol)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    size: Size,
    symbols: Vec<char>,
}

impl Picture {
    pub fn draw(size: Size, mut symbol: impl FnMut(Cell) -> char) -> Self {
        let mut symbols = Vec::with_capacity(size.area());
        // Nested loops are faster here than a loop over `size.cells()`.
        for row in 0..size.rows() {
            for col in 0..size.cols() {
                if let Some(cell) = size.cell(row as i64, col as i64) {
                    symbols.push(symbol(cell));
                }
            }
        }
        Self { size, symbols }
    }

    /// Draws the board as the attacker sees it.
    pub fn board(size: Size, marks: &Marks) -> Self {
        let mut picture = Self::filled(size, Symbols::of(Mark::Unknown));
        picture.paint(&marks.misses, Symbols::of(Mark::Miss));
        picture.paint(&marks.hits, Symbols::of(Mark::Hit));
        picture.paint(&marks.sunk, Symbols::of(Mark::Sunk));
        picture
    }

    /// Draws the board with its ships shown.
    pub fn revealed(size: Size, fleet: &Fleet, shots: &CellSet) -> Self {
        let mut picture = Self::filled(size, Symbols::WATER);
        picture.paint(fleet.occupied(), Symbols::SHIP);
        picture.paint(shots, Symbols::MISS);
        picture.paint(&(*shots & *fleet.occupied()), Symbols::HIT);
        picture
    }

    fn filled(size: Size, symbol: char) -> Self {
        Self { size, symbols: vec![symbol; size.area()] }
    }

    /// The reference machine draws two pictures at every step, so this visits only the given cells.
    fn paint(&mut self, cells: &CellSet, symbol: char) {
        for row in 0..self.size.rows() {
            let mut columns = cells.row(row);
            while (columns.trailing_zeros() as usize) < self.size.cols() {
                self.symbols[row * self.size.cols() + columns.trailing_zeros() as usize] = symbol;
                columns &= columns - 1;
            }
        }
    }

    /// Returns a row's symbols, without spaces or the variation selectors that choose an emoji's
    /// look.
    pub fn symbols_in(row: &str) -> Vec<char> {
        let is_symbol =
            |symbol: &char| !symbol.is_whitespace() && !matches!(symbol, '\u{fe0e}' | '\u{fe0f}');
        row.chars().filter(is_symbol).map(|symbol| symbol.to_ascii_uppercase()).collect()
    }

    /// Takes the top left part of these rows. A cell that they lack is `?`, which matches nothing.
    pub fn from_rows(size: Size, rows: &[Vec<char>]) -> Self {
        Self::draw(size, |cell| {
            rows.get(cell.row()).and_then(|row| row.get(cell.col())).map_or('?', |&symbol| symbol)
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn at(&self, cell: Cell) -> char {
        self.symbols.get(self.size.index(cell)).copied().unwrap_or('?')
    }

    /// Returns a line for each row, with spaces between the symbols.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let spaced = |row: &[char]| row.iter().flat_map(|&symbol| [' ', symbol]).skip(1).collect();
        self.symbols.chunks(self.size.cols()).map(spaced)
    }

    /// Returns a line of column labels, and then each row after its own label. All the lines are
    /// equally wide.
    pub fn labelled(&self, notation: Notation) -> Vec<String> {
        self.labelled_with_ring(notation, None)
    }

    /// Works like [`Self::labelled`], and puts brackets round the `ringed` cell.
    pub fn labelled_with_ring(&self, notation: Notation, ringed: Option<Cell>) -> Vec<String> {
        let rows: Vec<_> = (0..self.size.rows()).map(|row| notation.row_label(row)).collect();
        let cols: Vec<_> = (0..self.size.cols()).map(|col| notation.col_label(col)).collect();
        self.with_labels(&rows, &cols, ringed)
    }

    /// Works like [`Self::labelled_with_ring`], with these labels.
    pub fn with_labels(
        &self,
        rows: &[String],
        cols: &[impl fmt::Display],
        ringed: Option<Cell>,
    ) -> Vec<String> {
        let is_wide = cols.last().is_some_and(|last| last.to_compact_string().len() > 1);
        let cell_width = if is_wide { 3 } else { 2 };
        let width = 2 + cols.len() * cell_width;
        let mut header = String::with_capacity(width);
        header += "  ";
        for label in cols {
            push_right_aligned(&mut header, &label.to_compact_string(), cell_width);
        }
        let mut lines = Vec::with_capacity(self.size.rows() + 1);
        lines.push(header);
        for (row, (symbols, label)) in self.symbols.chunks(self.size.cols()).zip(rows).enumerate() {
            let mut line = String::with_capacity(width);
            push_right_aligned(&mut line, label, 2);
            let ringed = ringed.filter(|cell| cell.row() == row).map(Cell::col);
            for (col, &symbol) in symbols.iter().enumerate() {
                // Each bracket takes the place of a space, so that the columns stay in line.
                let follows_bracket =
                    ringed.is_some_and(|ringed| col == ringed || col == ringed + 1);
                if is_wide {
                    line.push(' ');
                }
                if !follows_bracket {
                    line.push(' ');
                }
                if ringed == Some(col) {
                    line.extend(['[', symbol, ']']);
                } else {
                    line.push(symbol);
                }
            }
            lines.push(line);
        }
        lines
    }
}

/// A report draws many boards, and the padding of `write!` is several times slower than this.
fn push_right_aligned(line: &mut String, label: &str, width: usize) {
    for _ in label.chars().count()..width {
        line.push(' ');
    }
    *line += label;
}
