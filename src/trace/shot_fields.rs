//! Reads one line of a shot list: it finds the coordinate, the result and the ship, and works out
//! what they mean.

use super::shot_labels::{player_in, without_counting_word};
use crate::game::{Coordinate, Fixture, Keyword, Notation, Player, ResultKind, keywords};
use crate::source::nearest_word;

const RESULTS: &[(&str, ResultKind)] = &[
    ("miss", ResultKind::Miss),
    ("hit", ResultKind::Hit),
    ("sunk", ResultKind::Sunk),
    ("repeat", ResultKind::Repeat),
    ("invalid", ResultKind::Invalid),
    ("ignored", ResultKind::Ignored),
    ("missed", ResultKind::Miss),
    ("sank", ResultKind::Sunk),
];

keywords! {
    enum Column {
        Cell = "cell",
        Row = "row",
        Col = "col",
        Result = "result",
        Ship = "ship",
        Player = "player",
    }
}

const OTHER_HEADINGS: &[(Column, &[&str])] = &[
    (
        Column::Cell,
        &["coordinate", "coordinates", "coord", "square", "target", "position", "guess"],
    ),
    (Column::Col, &["column"]),
    (
        Column::Player,
        &["shooter", "attacker", "who", "by", "name", "player name", "players", "team", "side"],
    ),
    (Column::Result, &["outcome", "answer", "response"]),
];

pub struct Misread {
    pub message: String,
    pub help: String,
}

fn misread<T>(message: impl Into<String>, help: impl Into<String>) -> Result<T, Misread> {
    Err(Misread { message: message.into(), help: help.into() })
}

/// Splits text into words. It drops the separators, quotes and brackets around them, and the dashes
/// of a table's rule.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || ",;|\"“”()[]".contains(it);
    let words = text.split(is_gap).map(|word| word.trim_end_matches(['!', '.', ':']));
    words.filter(|word| word.contains(|it| !"-:>–—→".contains(it)))
}

fn result_of(word: &str) -> Option<ResultKind> {
    RESULTS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map(|&(_, result)| result)
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// `H`, `M` and `S` stand for results, but they also name rows.
fn short_result_of(word: &str) -> Option<ResultKind> {
    let short = RESULTS[..3].iter().find(|(own, _)| own[..1].eq_ignore_ascii_case(word));
    short.map(|&(_, result)| result)
}

fn has_digit(word: &str) -> bool {
    word.contains(|it: char| it.is_ascii_digit())
}

/// A single letter is a result only after a number, and only if no number follows it.
fn place_of_result(words: &[&str]) -> Option<usize> {
    let is_short_result = |&at: &usize| {
        short_result_of(words[at]).is_some()
            && has_digit(words[at - 1])
            && !words.get(at + 1).is_some_and(|next| is_number(next))
    };
    let in_full = words.iter().position(|word| result_of(word).is_some());
    in_full.or_else(|| (1..words.len()).find(is_short_result))
}

/// People also write `B2` as `B-2`.
fn without_dash(word: &str) -> String {
    match word.split_once(['-', '–']) {
        Some((letter, number)) if letter.len() == 1 && !has_digit(letter) => {
            format!("{letter}{number}")
        }
        _ => word.into(),
    }
}

/// Splits a line into the words of its labels and those of its shot. A label ends with a colon, and a
/// whole coordinate must follow it, so `B2: hit` has none.
fn labels_and_shot(line: &str) -> (Vec<&str>, Vec<&str>) {
    for (at, _) in line.rmatch_indices(':').take(8) {
        let shot: Vec<_> = words(&line[at + 1..]).collect();
        let is_whole = match shot[..] {
            [first, ..] if first.starts_with(char::is_alphabetic) && has_digit(first) => {
                shot.len() > 1
            }
            [first, second, _, ..] => (first.len() == 1 || is_number(first)) && is_number(second),
            _ => false,
        };
        let labels: Vec<_> = line[..at].split(':').flat_map(words).collect();
        if is_whole && !labels.iter().any(|word| result_of(word).is_some()) {
            return (labels, shot);
        }
    }
    (Vec::new(), without_counting_word(&words(line).collect::<Vec<_>>()).into())
}

/// Returns true if the line is a shot, or may be a shot with a typo in it. A title is neither.
pub fn looks_like_a_shot(line: &str, fixture: &Fixture) -> bool {
    let (_, mut words) = labels_and_shot(line);
    words.truncate(8);
    let is_cell =
        |word: &str| Notation::A1.read(&without_dash(word).as_str().into(), fixture.size()).is_ok();
    let before_result = place_of_result(&words).map(|at| &words[..at]);
    let starts_with_a_cell = match words[..] {
        [first, ..] if is_cell(first) => true,
        [first, second, ..] => {
            first.len() <= 2
                && (is_number(second) && second.len() <= 2 || is_number(first) && is_cell(second))
        }
        _ => false,
    };
    !line.starts_with("# ")
        && (starts_with_a_cell
            || before_result.is_some_and(|words| {
                words.len() == 1 && words[0].chars().count() <= 4
                    || words.iter().any(|it| has_digit(it))
            }))
}

/// The columns in which, according to a header, each part of a shot is found.
pub struct Columns {
    headings: Vec<Option<Column>>,
    /// This is true if the header was split at spaces, in which case its rows are too.
    is_by_words: bool,
}

fn column_of(heading: &str) -> Option<Column> {
    let heading = words(heading).collect::<Vec<_>>().join(" ").to_lowercase();
    let other = OTHER_HEADINGS.iter().find(|(_, names)| names.contains(&heading.as_str()));
    Column::from_word(&heading).or(other.map(|&(column, _)| column))
}

impl Columns {
    pub fn is_header(line: &str) -> bool {
        let is_place = |word: &str| {
            matches!(column_of(word), Some(Column::Cell | Column::Row | Column::Col))
                || ["x", "y", "shot"].contains(&word.to_lowercase().as_str())
        };
        words(line).any(|word| column_of(word) == Some(Column::Result))
            && words(line).any(is_place)
            && !words(line).any(|word| result_of(word).is_some())
    }

    /// Returns `None` if the header does not name the coordinate and the result. The lines must
    /// then be read as if there were no header.
    pub fn read(fields: &[&str]) -> Result<Option<Self>, Misread> {
        let is_by_words = fields.len() == 1;
        let names: Vec<_> = if is_by_words { words(fields[0]).collect() } else { fields.into() };
        let mut headings: Vec<_> = names.iter().map(|name| column_of(name)).collect();
        let position = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let has = |column| headings.contains(&Some(column));
        let names_a_cell = has(Column::Cell) || has(Column::Row) && has(Column::Col);
        if !has(Column::Result) {
            return Ok(None);
        }
        if !names_a_cell {
            if position("x").is_some() && position("y").is_some() {
                let help = "name those columns `row` and `col`; rows count from the top";
                return misread("`x` and `y` do not say which is the row", help);
            }
            // If another column held the cell, `shot` would be the shot's number.
            let Some(shot) = position("shot") else { return Ok(None) };
            headings[shot] = Some(Column::Cell);
        }
        Ok(Some(Self { headings, is_by_words }))
    }

    pub fn pick(&self, fields: &[&str]) -> Result<Fields, Misread> {
        let whole = fields.join(" ");
        let by_words = self.is_by_words || fields.len() == 1;
        let parts: Vec<_> = if by_words { words(&whole).collect() } else { fields.into() };
        let place = |column| self.headings.iter().position(|&it| it == Some(column));
        let part = |column| place(column).and_then(|at| parts.get(at).copied());
        let result = part(Column::Result).unwrap_or_default();
        // A coordinate of two parts has spilled from its column into the result's.
        if place(Column::Cell).is_some() && is_number(result) {
            return Fields::without_header(fields);
        }
        let halves = [Column::Row, Column::Col].map(part);
        let at =
            part(Column::Cell).map_or(halves.into_iter().flatten().collect(), |cell| vec![cell]);
        let ship = match place(Column::Ship) {
            Some(last) if by_words && last + 1 == self.headings.len() => {
                parts.get(last..).map(|rest| rest.join(" "))
            }
            _ => part(Column::Ship).map(Into::into),
        };
        let (result, named) = result_and_ship(&words(result).collect::<Vec<_>>())?;
        Ok(Fields {
            at: at.into_iter().flat_map(words).map(Into::into).collect(),
            result,
            ship: ship.filter(|ship| !ship.is_empty()).unwrap_or(named),
            player: part(Column::Player).filter(|name| !name.is_empty()).map(Into::into),
            bare_number: None,
        })
    }
}

pub struct Fields {
    /// The words of the coordinate.
    at: Vec<String>,
    result: ResultKind,
    /// The ship's name, which is empty if the line names no ship.
    ship: String,
    pub player: Option<String>,
    /// A label such as `2:` is most likely the number of the shot, but it may be that of the player.
    pub bare_number: Option<String>,
}

/// Reads the result and the ship's name. `words` must start with the result.
fn result_and_ship(words: &[&str]) -> Result<(ResultKind, String), Misread> {
    let is =
        |at: usize, word: &str| words.get(at).is_some_and(|own| own.eq_ignore_ascii_case(word));
    let first = if is(0, "hit") && is(1, "sunk") {
        1
    } else if is(0, "hit") && (is(1, "and") || is(1, "&")) && is(2, "sunk") {
        2
    } else {
        0
    };
    let known = RESULTS[..6].iter().map(|&(word, _)| word);
    match words.get(first).map(|&word| (word, result_of(word).or(short_result_of(word)))) {
        Some((_, Some(result))) => Ok((result, words[first + 1..].join(" "))),
        Some((word, None)) => {
            misread(format!("unknown result `{word}`"), nearest_word(word, known))
        }
        None => misread("this shot has no result", nearest_word("", known)),
    }
}

impl Fields {
    pub fn without_header(fields: &[&str]) -> Result<Self, Misread> {
        let whole = fields.join(" ");
        let (labels, words) = labels_and_shot(&whole);
        let is_of_a_coordinate = |word: &&&str| word.len() == 1 || has_digit(word);
        let count = place_of_result(&words);
        let count = count.unwrap_or_else(|| words.iter().take_while(is_of_a_coordinate).count());
        if count == 0 {
            return misread(
                "this line is not a shot",
                "a shot is a coordinate and then a result, such as `B3 miss`",
            );
        }
        let (result, ship) = result_and_ship(&words[count..])?;
        // A number before a lettered cell can only be the number of the shot.
        let is_numbered = count > 1
            && is_number(words[0])
            && words[1].starts_with(char::is_alphabetic)
            && (count > 2 || words[1].len() > 1);
        let first = if is_numbered { 1 } else { 0 };
        let at = words[first..count].iter().map(|&word| word.into()).collect();
        let bare_number = if let [only] = labels[..]
            && is_number(only)
        {
            Some(only.into())
        } else {
            None
        };
        Ok(Self { at, result, ship, player: player_in(&labels), bare_number })
    }

    pub fn understand(
        &self,
        fixture: &Fixture,
    ) -> Result<(Coordinate, ResultKind, Option<u16>), Misread> {
        Ok((self.coordinate(fixture)?, self.result, self.ship(fixture)?))
    }

    /// A letter and a number mean the same whatever the fixture's notation.
    fn coordinate(&self, fixture: &Fixture) -> Result<Coordinate, Misread> {
        let notation = fixture.notation();
        // In a shot that was called invalid, the dash may be a minus sign.
        let is_invalid = self.result == ResultKind::Invalid;
        let typed = self.at.join(" ");
        let typed = Coordinate::Text(if is_invalid { typed } else { without_dash(&typed) });
        let bounds = notation.bounds(fixture.size());
        match (Notation::A1.numbers(&typed), Notation::RowCol.numbers(&typed), notation) {
            (Ok(numbers), ..) | (_, Ok(numbers), Notation::RowCol) => {
                Ok(notation.write_numbers(numbers))
            }
            _ if is_invalid => Ok(typed),
            (_, Ok(_), Notation::A1) => misread(
                format!(
                    "`{typed}` could count from 0 or from 1, since the fixture's rows are letters"
                ),
                format!("write a cell as `B3`, with {bounds}"),
            ),
            _ if self.at.len() > 2 && self.at.iter().all(|word| is_number(word)) => misread(
                format!("`{typed}` has more numbers than a row and a column"),
                "add a header that names the columns, such as `turn,row,col,result`",
            ),
            _ if self.at.len() > 1 && self.at[0].len() > 1 && !has_digit(&self.at[0]) => misread(
                format!("`{typed}` is not a coordinate"),
                "put a colon after a player's name, as in `Ann: B2 hit`, or add a header with a `player` column",
            ),
            _ => {
                misread(format!("`{typed}` is not a coordinate"), format!("the board has {bounds}"))
            }
        }
    }

    fn ship(&self, fixture: &Fixture) -> Result<Option<u16>, Misread> {
        let fleet = fixture.fleet(Player::Two);
        let plain = |name| words(name).collect::<String>().to_lowercase();
        let name = plain(&self.ship);
        let alike: Vec<_> =
            (0..).zip(fleet.ships()).filter(|(_, ship)| plain(&ship.id) == name).collect();
        match (fleet.index_of(&self.ship), &alike[..]) {
            (Some(index), _) | (None, &[(index, _)]) => Ok(Some(index)),
            _ if ["", "none"].contains(&name.as_str()) => Ok(None),
            _ => misread(
                format!("the fixture has no ship `{}`", self.ship),
                nearest_word(&self.ship, fleet.ships().iter().map(|ship| &*ship.id)),
            ),
        }
    }
}
