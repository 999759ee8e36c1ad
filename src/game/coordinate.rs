//! A player's raw input, and how each notation reads it.

use std::fmt;

use super::{Cell, Reason, Size, keywords};

keywords! {
    pub enum Notation {
        RowCol = "row-col",
        A1 = "a1",
    }
}

/// A coordinate as it was typed. It may be nonsense: that is a result, not an error.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub enum Coordinate {
    /// The player typed one line, such as `1,2` or `B3`.
    Text(String),
    /// The input came in separate fields, such as `[1, 2]`.
    Parts(Vec<String>),
}

impl From<&str> for Coordinate {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Parts(parts) => f.write_str(&parts.join(",")),
        }
    }
}

impl Coordinate {
    /// Returns true if the input has only capitals, commas and numbers without a leading zero.
    pub fn is_plain(&self) -> bool {
        let is_plain = |part: &str| {
            part.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
                && (part == "0" || !part.starts_with('0'))
        };
        match self {
            Self::Text(text) => text.split(',').all(is_plain),
            Self::Parts(parts) => parts.iter().all(|part| is_plain(part)),
        }
    }

    /// Splits a `row-col` coordinate into its row and its column, without checking either.
    pub fn halves(&self) -> Result<[&str; 2], Reason> {
        match self {
            Self::Parts(parts) => exactly_two(parts.iter().map(String::as_str)),
            Self::Text(text) => {
                let text = unbracketed(text.trim());
                if text.contains([',', ';']) {
                    exactly_two(text.split([',', ';']))
                } else {
                    exactly_two(text.split_whitespace())
                }
            }
        }
    }
}

impl Notation {
    /// Returns the coordinate in the form that a file gives it, where a plain `1,2` is `[1, 2]`.
    pub fn as_in_a_file(self, at: &Coordinate) -> Coordinate {
        match at.halves() {
            Ok(halves) if self == Self::RowCol && at.is_plain() => {
                Coordinate::Parts(halves.map(String::from).into())
            }
            _ => at.clone(),
        }
    }

    /// Splits an input into what a form's row field and column field would hold. Returns `None` if
    /// the two fields cannot hold it.
    pub fn fields(self, at: &Coordinate) -> Option<[&str; 2]> {
        match (self, at) {
            (_, Coordinate::Text(text)) if text.trim().is_empty() => Some(["", ""]),
            (Self::A1, Coordinate::Text(text)) => {
                Some(text.trim().split_at(text.trim().ceil_char_boundary(1)).into())
            }
            (Self::A1, Coordinate::Parts(_)) => None,
            (Self::RowCol, _) => at.halves().ok(),
        }
    }

    /// Checks a coordinate against a board. The row is checked before the column.
    pub fn read(self, coordinate: &Coordinate, size: Size) -> Result<Cell, Reason> {
        let (row, col) = match self {
            Self::A1 => letter_and_number(coordinate)?,
            Self::RowCol => {
                let [row, col] = coordinate.halves()?;
                let row = whole_number(row)?;
                size.cell(row, 0).ok_or(Reason::OutOfRange)?;
                (row, whole_number(col)?)
            }
        };
        size.cell(row, col).ok_or(Reason::OutOfRange)
    }

    /// Returns the row and the column, counted from zero, without checking them against a board.
    pub fn numbers(self, coordinate: &Coordinate) -> Result<(i64, i64), Reason> {
        match self {
            Self::A1 => letter_and_number(coordinate),
            Self::RowCol => {
                let [row, col] = coordinate.halves()?;
                Ok((whole_number(row)?, whole_number(col)?))
            }
        }
    }

    /// Returns what a player would type to name this cell.
    pub fn write(self, cell: Cell) -> Coordinate {
        self.write_numbers(cell.numbers())
    }

    /// Returns what a player would type for a row and a column that may lie off the board. The row
    /// before `A` is written `@` and the row after `Z` is written `[`, as in ASCII.
    pub fn write_numbers(self, (row, col): (i64, i64)) -> Coordinate {
        Coordinate::Text(match self {
            Self::A1 => format!("{}{}", char::from((row.clamp(-1, 26) + 65) as u8), col + 1),
            Self::RowCol => format!("{row},{col}"),
        })
    }

    /// Reads back whatever [`write_numbers`](Self::write_numbers) writes.
    pub fn numbers_off_board(self, coordinate: &Coordinate) -> Result<(i64, i64), Reason> {
        let text = coordinate.to_string();
        let beyond = [('@', -1), ('[', 26)]
            .into_iter()
            .find_map(|(sign, row)| Some((row, text.strip_prefix(sign)?)));
        match beyond {
            Some((row, rest)) if self == Self::A1 => {
                Ok((row, self.numbers(&format!("A{rest}").as_str().into())?.1))
            }
            _ => self.numbers(coordinate),
        }
    }

    /// Shows the cell as people read it, such as `(1,2)` or `B3`.
    pub fn label(self, cell: Cell) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::A1 => write!(f, "{}{}", self.row_label(cell.row()), self.col_label(cell.col())),
            // Reports are full of cells, and `write!` takes twice as long as this.
            Self::RowCol => {
                let (mut row, mut col) = (itoa::Buffer::new(), itoa::Buffer::new());
                for part in ["(", row.format(cell.row()), ",", col.format(cell.col()), ")"] {
                    f.write_str(part)?;
                }
                Ok(())
            }
        })
    }

    pub fn row_label(self, row: usize) -> String {
        match self {
            Self::A1 => ('A'..='Z').nth(row).unwrap_or('?').to_string(),
            Self::RowCol => itoa::Buffer::new().format(row).into(),
        }
    }

    pub fn col_label(self, col: usize) -> usize {
        match self {
            Self::A1 => col + 1,
            Self::RowCol => col,
        }
    }

    /// Describes the board's bounds, such as "rows A to E, columns 1 to 5".
    pub fn bounds(self, size: Size) -> String {
        let (top, bottom) = (self.row_label(0), self.row_label(size.rows() - 1));
        let (left, right) = (self.col_label(0), self.col_label(size.cols() - 1));
        format!("rows {top} to {bottom}, columns {left} to {right}")
    }
}

/// Reads plain decimal digits. A number too long for `i64` saturates, which is off any board.
pub fn whole_number(text: &str) -> Result<i64, Reason> {
    if let Ok(number) = text.parse::<u32>() {
        return Ok(number.into());
    }
    let text = text.trim();
    if text.is_empty() {
        return Err(Reason::Empty);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if !(all_digits(whole) && all_digits(fraction)) || whole.len() + fraction.len() == 0 {
        return Err(Reason::NotANumber);
    }
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err(Reason::Fractional);
    }
    let magnitude = whole
        .bytes()
        .fold(0_i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    Ok(if text.starts_with('-') { -magnitude } else { magnitude })
}

fn letter_and_number(coordinate: &Coordinate) -> Result<(i64, i64), Reason> {
    let text = match coordinate {
        Coordinate::Text(text) => text.trim(),
        Coordinate::Parts(parts) if parts.iter().all(|part| part.trim().is_empty()) => "",
        Coordinate::Parts(_) => return Err(Reason::Malformed),
    };
    let mut characters = text.chars();
    let letter = characters.next().ok_or(Reason::Empty)?.to_ascii_uppercase();
    let digits = characters.as_str().trim_start();
    if !letter.is_ascii_uppercase() || digits.is_empty() || !all_digits(digits) {
        return Err(Reason::Malformed);
    }
    Ok((letter as i64 - 'A' as i64, whole_number(digits)? - 1))
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unbracketed(text: &str) -> &str {
    [('(', ')'), ('[', ']')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(text)
}

fn exactly_two<'a>(mut parts: impl Iterator<Item = &'a str>) -> Result<[&'a str; 2], Reason> {
    match (parts.next(), parts.next(), parts.next()) {
        (None, ..) => Err(Reason::Empty),
        (Some(row), Some(col), None) => Ok([row, col]),
        _ => Err(Reason::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(notation: Notation, text: &str) -> Result<(usize, usize), Reason> {
        let cell = notation.read(&text.into(), Size::new(6, 10).unwrap())?;
        Ok((cell.row(), cell.col()))
    }

    #[test]
    fn every_spelling_names_the_same_cell() {
        for text in ["1,2", "(1, 2)", "[1, 2]", "1 2", "1;2", " 01 , +2 ", "1.0,2.00"] {
            assert_eq!(read(Notation::RowCol, text), Ok((1, 2)), "{text}");
        }
        for text in ["B3", "b3", "B 3", " b03 "] {
            assert_eq!(read(Notation::A1, text), Ok((1, 2)), "{text}");
        }
    }

    #[test]
    fn bad_row_col_input_has_its_reason() {
        let cases: [(Reason, &[&str]); 5] = [
            (Reason::Empty, &["", "  ", ",", "1,", ",1", "()"]),
            (Reason::Malformed, &["3", "B2", "1,2,3", "1 2 3"]),
            (
                Reason::NotANumber,
                &["x,1", "1,NaN", "0x1,1", "1e0,1", "true,1", "-,1", ".,1", "١,1"],
            ),
            (Reason::Fractional, &["1.5,1", "1,.5", "-1.5,1"]),
            (Reason::OutOfRange, &["-1,0", "6,0", "0,10", "0,99999999999999999999999999999"]),
        ];
        for (reason, texts) in cases {
            for text in texts {
                assert_eq!(read(Notation::RowCol, text), Err(reason), "{text:?}");
            }
        }
    }

    #[test]
    fn the_row_is_judged_before_the_column() {
        assert_eq!(read(Notation::RowCol, "9,x"), Err(Reason::OutOfRange));
        assert_eq!(read(Notation::RowCol, "x,"), Err(Reason::NotANumber));
    }

    #[test]
    fn bad_a1_input_has_its_reason() {
        assert_eq!(read(Notation::A1, " "), Err(Reason::Empty));
        for text in ["A0", "A11", "G1", "A99999999999999999999999"] {
            assert_eq!(read(Notation::A1, text), Err(Reason::OutOfRange), "{text}");
        }
        for text in ["3B", "AA1", "1,2", "A1.5", "A", "A-1", "É1", "A 1 0"] {
            assert_eq!(read(Notation::A1, text), Err(Reason::Malformed), "{text}");
        }
    }
}
