//! This module reads a printed board.

use regex::Regex;

use super::colours::ColouredText;
use crate::driver::marks::{Look, Marks};
use crate::game::Size;
use crate::scenario::Picture;

const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

#[derive(Debug, Clone)]
pub struct BoardPattern {
    /// The pattern's first group matches one row's cells. If there is no group, the whole match is
    /// used.
    pub row: Regex,
    pub marks: Marks,
}

impl BoardPattern {
    /// Returns the last whole board in the text.
    pub fn read(&self, text: &ColouredText, size: Size) -> Option<Picture> {
        let rows = self.rows(text, usize::from(self.row.captures_len() > 1), size);
        Some(self.picture(text, &rows[rows.len().checked_sub(size.rows())?..], size))
    }

    /// Returns every board in the text. If boards stand side by side, the pattern has a group for each.
    pub fn read_all(&self, text: &ColouredText, size: Size) -> Vec<Picture> {
        let groups = self.row.captures_len();
        let mut boards = Vec::new();
        for group in usize::from(groups > 1)..groups {
            let rows = self.rows(text, group, size);
            boards
                .extend(rows.rchunks_exact(size.rows()).map(|rows| self.picture(text, rows, size)));
        }
        boards
    }

    fn rows<'a>(&self, text: &'a ColouredText, group: usize, size: Size) -> Vec<Vec<&'a str>> {
        let found = self.row.captures_iter(&text.text).filter_map(|it| it.get(group).or(it.get(0)));
        found.filter_map(|row| cells(row.as_str(), size.cols())).collect()
    }

    fn picture(&self, text: &ColouredText, rows: &[Vec<&str>], size: Size) -> Picture {
        Picture::draw(size, |cell| {
            let whole = rows[cell.row()][cell.col()];
            let shown = [whole.trim(), whole.trim().trim_matches(BRACKETS).trim()];
            let fits = |look: &Look| {
                look.text.as_deref().is_none_or(|mark| shown.contains(&mark))
                    && look.colour.as_ref().is_none_or(|name| text.has_colour(whole, name))
            };
            self.marks.symbol(self.marks.looks().position(fits))
        })
    }
}

/// Splits a row into cells such as `[ ]`, or else at each `|`, or else at spaces, or else into
/// characters. The result is `None` if there are too few cells.
pub fn cells(row: &str, count: usize) -> Option<Vec<&str>> {
    for [open, close] in [['[', ']'], ['(', ')']] {
        let closed = row.split_inclusive(close).filter(|piece| piece.ends_with(close));
        let cells: Vec<_> = closed.filter_map(|piece| Some(&piece[piece.rfind(open)?..])).collect();
        if cells.len() >= count {
            return Some(cells);
        }
    }
    // Bars only at the ends are the board's frame.
    let framed = row.trim().strip_prefix('|').map(|inner| inner.strip_suffix('|').unwrap_or(inner));
    let row = framed.filter(|inner| !inner.contains('|')).unwrap_or(row);
    if row.contains('|') {
        let cells: Vec<_> = row.split('|').collect();
        // A bar may also stand before the first cell.
        let first = usize::from(
            cells.len() > count && cells[0].is_empty()
                || cells.len() > count + 1 && cells[0].trim().is_empty(),
        );
        return Some(cells.get(first..first + count)?.into());
    }
    let characters: Vec<_> = row.split_inclusive(|_| true).collect();
    let words: Vec<_> = row.split_whitespace().collect();
    // Blank cells with a space between them leave too few words.
    let spaced =
        characters.iter().copied().step_by(2).chain(std::iter::repeat(" ")).take(count).collect();
    match characters.len() {
        _ if words.len() >= count => Some(words),
        length if length == count || words.len() == 1 && length > count && !row.contains(' ') => {
            Some(characters)
        }
        length => (length + 1 >= 2 * count).then_some(spaced),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_split_at_bars_or_spaces_or_by_character() {
        for row in [
            "| |X|O|",
            " |X|O",
            "  | X | O |",
            ". X O",
            ".XO",
            " XO",
            "  X O",
            "[ ][X][O]",
            "| [ ] [X] [O] |",
            "|. X O |",
        ] {
            let found: Vec<_> = cells(row, 3)
                .unwrap()
                .iter()
                .map(|cell| cell.trim_matches([' ', '.', '[', ']']))
                .collect();
            assert_eq!(found, ["", "X", "O"], "{row:?}");
        }
        assert_eq!((cells("X|O", 3), cells("XO", 3)), (None, None));
    }
}
