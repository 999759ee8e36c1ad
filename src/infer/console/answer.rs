//! One way to answer a console program's question.

use crate::infer::cell_forms::fill;

/// The templates are those of `cell_forms`.
#[derive(Clone, PartialEq, Debug)]
pub enum Answer {
    /// This is a name, a choice from a menu, or just Enter.
    Fixed(String),
    /// These are the words for across and for down. We always type the first.
    Direction([String; 2]),
    /// This is a whole cell, or one half of it.
    Cell(String),
    /// This is the last cell of a ship, or one half of it.
    LastCell(String),
    /// This is a ship's first cell, a separator and then more about the ship.
    Ship(String, &'static str, Rest),
}

#[derive(Clone, PartialEq, Debug)]
pub enum Rest {
    Direction([String; 2]),
    LastCell,
    OtherCells,
}

impl Answer {
    pub fn typed(&self, (row, col): (i64, i64), length: usize) -> String {
        let last = (row, col + length as i64 - 1);
        match self {
            Self::Fixed(line) | Self::Direction([line, _]) => line.clone(),
            Self::Cell(cell) => fill(cell, (row, col)),
            Self::LastCell(cell) => fill(cell, last),
            Self::Ship(cell, gap, Rest::Direction([word, _])) => {
                format!("{}{gap}{word}", fill(cell, (row, col)))
            }
            Self::Ship(cell, gap, Rest::LastCell) => {
                [(row, col), last].map(|it| fill(cell, it)).join(gap)
            }
            Self::Ship(cell, gap, Rest::OtherCells) => {
                Vec::from_iter((col..=last.1).map(|col| fill(cell, (row, col)))).join(gap)
            }
        }
    }

    /// A shot or a ship has each of five parts at most once: a row and a column for its first cell and
    /// for its last, and a direction. This returns a bit for each that the answer gives.
    pub fn parts(&self) -> u8 {
        let halves = |cell: &str| {
            let fields = [("{row", ROW), ("{col", COLUMN), ("{index", WHOLE_CELL)].into_iter();
            fields.filter(|(field, _)| cell.contains(field)).fold(0, |all, (_, bits)| all | bits)
        };
        match self {
            Self::Fixed(_) => 0,
            Self::Direction(_) => DIRECTION,
            Self::Cell(cell) => halves(cell),
            Self::LastCell(cell) => halves(cell) << 2,
            Self::Ship(..) => WHOLE_CELL | WHOLE_CELL << 2 | DIRECTION,
        }
    }

    pub fn needs_a_length(&self) -> bool {
        matches!(self, Self::LastCell(_) | Self::Ship(_, _, Rest::LastCell | Rest::OtherCells))
    }

    pub fn cell_template(&self) -> Option<&str> {
        match self {
            Self::Cell(cell) | Self::LastCell(cell) | Self::Ship(cell, ..) => Some(cell),
            Self::Fixed(_) | Self::Direction(_) => None,
        }
    }
}

pub const ROW: u8 = 1;
pub const COLUMN: u8 = 2;
pub const WHOLE_CELL: u8 = ROW | COLUMN;
const DIRECTION: u8 = 16;
