//! The ways in which a game may want a cell typed, and how the typed halves map to its board.
//!
//! While we look for the form, its first half is always `{row…}` and numbers count from 1. The true
//! [`Axes`] are found afterwards.

use crate::driver::{Part, Template};
use crate::game::Size;

pub const WITH_A_LETTER: &[&str] = &[
    "{row:A}{col:1}",
    "{row:a}{col:1}",
    "{row:A} {col:1}",
    "{row:A},{col:1}",
    "{row:1}{col:A}",
    "{row:1} {col:A}",
    "{row:a} {col:1}",
    "{row:1},{col:A}",
    "{row:1}{col:a}",
    "{row:A}-{col:1}",
];
pub const WITH_NUMBERS: &[&str] = &[
    "{row:1} {col:1}",
    "{row:1},{col:1}",
    "{row:1}, {col:1}",
    "{row:1}{col:1}",
    "({row:1},{col:1})",
    "{row:1};{col:1}",
    "{row:1}-{col:1}",
];
/// These cells are on even the smallest board, whether it counts from 0 or from 1.
pub const SAFE_CELLS: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 1), (0, 0)];

pub fn fill(template: &str, (row, col): (i64, i64)) -> String {
    fill_parts(template, Size::LARGEST, [Part::Number(row), Part::Number(col)])
}

pub fn fill_parts(template: &str, size: Size, parts: [Part; 2]) -> String {
    Template::write_cell(template, size, parts).unwrap_or_else(|| template.into())
}

/// Returns whether the first and the second half of the form are numbers.
pub fn numeric_halves(lines: &[String]) -> [bool; 2] {
    ["{row:1}", "{col:1}"].map(|field| lines.iter().any(|line| line.contains(field)))
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Axes {
    /// The first half names the column.
    pub is_swapped: bool,
    pub counts_rows_upwards: bool,
    /// This says of each half whether it is a number that counts from 0.
    pub is_from_zero: [bool; 2],
}

impl Axes {
    /// Finds the only axes under which the typed cells are among those that changed on the board.
    pub fn fitting(lines: &[String], rows: usize, seen: &[Observed]) -> Option<Self> {
        let is_numeric = numeric_halves(lines);
        let mut fits = Vec::new();
        for bits in 0..16 {
            let [is_swapped, counts_rows_upwards, first, second] =
                [1, 2, 4, 8].map(|it| bits & it != 0);
            let axes = Self { is_swapped, counts_rows_upwards, is_from_zero: [first, second] };
            let is_right = |it: &&Observed| it.changed.contains(&axes.on_board(it.typed, rows));
            let right = seen.iter().filter(is_right).count();
            if (is_numeric[0] || !first) && (is_numeric[1] || !second) && right >= 2 {
                fits.push((right, axes));
            }
        }
        let most = fits.iter().map(|&(right, _)| right).max()?;
        fits.retain(|&(right, _)| right == most && right + 1 >= seen.len());
        if let [(_, only)] = fits[..] { Some(only) } else { None }
    }

    fn on_board(self, (first, second): (i64, i64), rows: usize) -> (i64, i64) {
        let [first, second] =
            [first + i64::from(self.is_from_zero[0]), second + i64::from(self.is_from_zero[1])];
        let (row, col) = if self.is_swapped { (second, first) } else { (first, second) };
        (if self.counts_rows_upwards { rows as i64 - 1 - row } else { row }, col)
    }

    /// Rewrites a line of the form, so that its `{row}` and `{col}` are those of the board.
    pub fn apply(self, line: &str) -> String {
        let row = if self.counts_rows_upwards { "{row_up" } else { "{row" };
        let names = if self.is_swapped { ["{col", row] } else { [row, "{col"] };
        let mut line = line.replace("{row:", "{first:").replace("{col:", "{second:");
        for (half, old) in ["{first", "{second"].into_iter().enumerate() {
            if self.is_from_zero[half] {
                line = line.replace(&format!("{old}:1"), old);
            }
            line = line.replace(old, names[half]);
        }
        line
    }
}

/// These cells of a board changed when this cell was typed.
pub struct Observed {
    pub typed: (i64, i64),
    pub changed: Vec<(i64, i64)>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_follow_from_where_the_marks_land() {
        let form = [String::from("{row:1} {col:1}")];
        // The game wants x and then y, both from 0, and its y counts from the bottom of 5 rows.
        let seen =
            SAFE_CELLS.map(|(x, y)| Observed { typed: (x, y), changed: vec![(3 - y, x + 1)] });
        assert_eq!(Axes::fitting(&form, 5, &seen).unwrap().apply(&form[0]), "{col} {row_up}");
        let still = SAFE_CELLS.map(|typed| Observed { typed, changed: vec![(0, 0)] });
        assert!(Axes::fitting(&form, 5, &still).is_none());
    }
}
