//! A template writes a cell or a ship in the way that a program wants it.

use crate::game::{Coordinate, Fixture, Keyword, Notation, Size, keywords, whole_number};
use crate::source::yaml::Node;
use crate::source::{Reader, nearest_word};

keywords! {
    pub enum Field {
        Row = "row",
        Col = "col",
        RowUp = "row_up",
        Index = "index",
        Cell = "cell",
        First = "first",
        Last = "last",
        Id = "id",
        Length = "length",
        Direction = "direction",
    }
}

impl Field {
    pub const OF_A_CELL: &[Self] = &[Self::Row, Self::Col, Self::RowUp, Self::Index];
    pub const OF_AN_ATTACK: &[Self] = &[Self::Row, Self::Col, Self::RowUp, Self::Index, Self::Cell];
}

#[derive(Debug, Clone, Default)]
pub struct Template(Vec<Piece>);

#[derive(Debug, Clone)]
enum Piece {
    Text(String),
    Field(Field, Origin),
}

/// This is the name of the first row or column.
#[derive(Debug, Clone, Copy)]
enum Origin {
    Number(i64),
    Letter(u8),
}

/// A part is one half of a coordinate. It is either junk, or a number that counts from 0 and may be
/// off the board.
#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Number(i64),
    Junk(String),
}

/// A template is filled from these values.
#[derive(Clone)]
pub struct Values<'a> {
    pub size: Size,
    pub row: Part,
    pub col: Part,
    /// This holds the text of the fields that are not about this one cell.
    pub others: &'a [(Field, String)],
}

impl Values<'_> {
    pub fn of_cell(size: Size, (row, col): (i64, i64)) -> Self {
        Self { size, row: Part::Number(row), col: Part::Number(col), others: &[] }
    }

    /// Returns `None` if the input does not have two parts, as with an empty line.
    pub fn of_input(size: Size, notation: Notation, at: &Coordinate) -> Option<Self> {
        let part = |text: &str, first: i64| {
            whole_number(text).map_or_else(
                |_| Part::Junk(text.trim().into()),
                |number| Part::Number(number.saturating_sub(first)),
            )
        };
        let (row, col) = match notation {
            Notation::RowCol => at.halves().ok().map(|[row, col]| (part(row, 0), part(col, 0)))?,
            Notation::A1 => {
                let text = at.to_string();
                let is_number = text.starts_with(|first: char| first.is_ascii_digit());
                let (letter, number) = text.trim().split_at_checked(usize::from(!is_number))?;
                if number.is_empty() && !letter.starts_with(char::is_alphabetic) {
                    return None;
                }
                let row = notation.numbers_off_board(&format!("{letter}1").as_str().into());
                (
                    row.map_or_else(|_| Part::Junk(letter.into()), |(row, _)| Part::Number(row)),
                    part(number, 1),
                )
            }
        };
        Some(Self { size, row, col, others: &[] })
    }
}

impl Template {
    pub fn of(field: Field) -> Self {
        Self(vec![Piece::Field(field, Origin::Number(0))])
    }

    pub fn read(reader: &mut Reader, node: &Node, what: &str, allowed: &[Field]) -> Option<Self> {
        match Self::parse(reader.text(node, what)?, allowed) {
            Ok(template) => Some(template),
            Err((message, help)) => reader.fail_with_help(node.id, message, help),
        }
    }

    /// Fills a template of a cell's own fields. The result is `None` if the text is no such template.
    pub fn write_cell(text: &str, size: Size, [row, col]: [Part; 2]) -> Option<String> {
        let template = Self::parse(text, Field::OF_A_CELL).ok()?;
        Some(template.fill(&Values { size, row, col, others: &[] }))
    }

    /// The error is a message and its help.
    fn parse(mut text: &str, allowed: &[Field]) -> Result<Self, (String, String)> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            pieces.push(Piece::Text(before.into()));
            if let Some(rest) = rest.strip_prefix('{') {
                pieces.push(Piece::Text("{".into()));
                text = rest;
                continue;
            }
            let (inside, rest) = rest
                .split_once('}')
                .ok_or(("a `{` is not closed".into(), "write `{{` for the sign itself".into()))?;
            let (name, first) = inside
                .split_once(':')
                .map_or((inside, None), |(name, first)| (name, Some(first.trim())));
            let field = Field::from_word(name).filter(|field| allowed.contains(field));
            let field = field.ok_or_else(|| {
                (
                    format!("unknown field `{{{name}}}` here"),
                    nearest_word(name, allowed.iter().map(|field| field.word())),
                )
            })?;
            let origin = match first.map(|first| (first.parse::<i16>(), first.as_bytes())) {
                None => Origin::Number(0),
                Some(_) if !Field::OF_A_CELL.contains(&field) => {
                    return Err((
                        format!("`{field}` takes nothing after a colon"),
                        format!("write `{{{field}}}`"),
                    ));
                }
                Some((Ok(number), _)) => Origin::Number(number.into()),
                Some((_, &[letter])) if letter.is_ascii_alphabetic() => Origin::Letter(letter),
                Some(_) => {
                    let help = format!(
                        "after the colon, write the name of the first row or column, as in `{{{field}:1}}` or `{{{field}:A}}`"
                    );
                    return Err((format!("`{{{inside}}}` names no first row or column"), help));
                }
            };
            pieces.push(Piece::Field(field, origin));
            text = rest;
        }
        pieces.push(Piece::Text(text.into()));
        Ok(Self(pieces))
    }

    pub fn uses(&self, wanted: &[Field]) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Field(field, _) if wanted.contains(field)))
    }

    /// Returns a template of just the first of these fields that this one uses.
    pub fn first_of(&self, wanted: &[Field]) -> Option<Self> {
        let is_wanted =
            |piece: &&Piece| matches!(piece, Piece::Field(field, _) if wanted.contains(field));
        Some(Self(vec![self.0.iter().find(is_wanted)?.clone()]))
    }

    pub fn fill(&self, values: &Values<'_>) -> String {
        let write = |piece: &Piece| {
            let (field, origin) = match piece {
                Piece::Text(text) => return text.clone(),
                Piece::Field(field, origin) => (*field, *origin),
            };
            let rows = values.size.rows() as i64;
            let cols = values.size.cols() as i64;
            let number = match (field, &values.row, &values.col) {
                (Field::Row | Field::RowUp | Field::Index, Part::Junk(junk), _)
                | (Field::Col | Field::Index, _, Part::Junk(junk)) => return junk.clone(),
                (Field::Row, Part::Number(number), _) | (Field::Col, _, Part::Number(number)) => {
                    *number
                }
                (Field::RowUp, Part::Number(row), _) => (rows - 1).saturating_sub(*row),
                (Field::Index, Part::Number(row), Part::Number(col)) => {
                    row.saturating_mul(cols).saturating_add(*col)
                }
                _ => {
                    return values
                        .others
                        .iter()
                        .find(|(own, _)| *own == field)
                        .map(|(_, text)| text.clone())
                        .unwrap_or_default();
                }
            };
            match origin {
                Origin::Number(first) => number.saturating_add(first).to_string(),
                // Far past the alphabet there is only junk.
                Origin::Letter(first) => u8::try_from(number.saturating_add(first.into()))
                    .ok()
                    .filter(u8::is_ascii_graphic)
                    .map_or('?', char::from)
                    .into(),
            }
        };
        self.0.iter().map(write).collect()
    }
}

/// Returns an attack as these templates write it, with `cell` standing for `{cell}`. The result is
/// `None` if the lines would be mistaken for another, legal cell, or if they contain a key such as
/// Ctrl-C.
pub fn attack_lines(
    templates: &[Template],
    cell: &Template,
    at: &Coordinate,
    fixture: &Fixture,
) -> Option<Vec<String>> {
    let size = fixture.size();
    let fill = |values: Values<'_>| {
        let others = &[(Field::Cell, cell.fill(&values))];
        templates
            .iter()
            .map(|line| line.fill(&Values { others, ..values.clone() }))
            .collect::<Vec<_>>()
    };
    if let Ok(cell) = fixture.cell(at) {
        return Some(fill(Values::of_cell(size, cell.numbers())));
    }
    let lines = Values::of_input(size, fixture.notation(), at)
        .map_or_else(|| vec![at.to_string(); templates.len()], fill);
    let is_legal = size.cells().any(|cell| fill(Values::of_cell(size, cell.numbers())) == lines);
    (!is_legal && lines.iter().all(|line| can_be_typed(line))).then_some(lines)
}

/// A terminal acts on control characters, and cuts a long line short.
pub fn can_be_typed(line: &str) -> bool {
    line.len() < 1000 && !line.contains(char::is_control)
}

/// Returns whether the templates together name both a row and a column.
pub fn name_a_cell(templates: &[&Template]) -> bool {
    let uses = |fields: &[Field]| templates.iter().any(|template| template.uses(fields));
    uses(&[Field::Row, Field::RowUp, Field::Index]) && uses(&[Field::Col, Field::Index])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(template: &str, notation: Notation, input: &str) -> String {
        let values = Values::of_input(Size::new(10, 10).unwrap(), notation, &input.into()).unwrap();
        Template::parse(template, Field::OF_A_CELL).unwrap().fill(&values)
    }

    #[test]
    fn each_field_counts_from_its_first() {
        let all =
            "{row} {col} {row:1} {col:1} {row:A} {col:a} {row_up} {row_up:1} {index} {index:1} {{";
        assert_eq!(fill(all, Notation::RowCol, "1,2"), "1 2 2 3 B c 8 9 12 13 {");
        assert_eq!(fill(all, Notation::A1, "b3"), fill(all, Notation::RowCol, "1,2"));
    }

    #[test]
    fn a_part_off_the_board_goes_through_and_junk_stays_as_it_is() {
        let typed = ["-1,2", "10,-1", "?,2", "1,2.5"]
            .map(|input| fill("{row:A}{col:1}", Notation::RowCol, input));
        assert_eq!(typed, ["@3", "K0", "?3", "B2.5"]);
        assert_eq!(
            ["@3", "K0", "?3", "B?"].map(|input| fill("{row} {col}", Notation::A1, input)),
            ["-1 2", "10 -1", "? 2", "1 ?"]
        );
    }
}
