//! This module reads a program's reply. Every field is optional, but a field that is present must
//! have the right type.

use serde_json::{Map, Value};

use crate::driver::{DriverError, ErrorKind, Exchange, Input, Symptom};
use crate::game::{Cell, EventName, Keyword, Mark, Notation, Player, ResultKind, Size};
use crate::scenario::{self, Key, Observation, Picture, Remark, Results, ShipSeen, Shown, Side};

const LONGEST_TEXT: usize = 200;
const MOST_CALLS: usize = 100;

type Fields = Map<String, Value>;
/// The error says what the value should have been.
type Typed<T> = Result<T, String>;

/// The cells and pictures in a reply are read against this board.
#[derive(Clone, Copy)]
pub struct Board {
    pub notation: Notation,
    pub size: Size,
    /// This is the size of the program's own board, if that size is fixed.
    pub own_size: Option<Size>,
}

pub struct Reply {
    pub seen: Observation,
    pub state: Option<Value>,
    pub error: Option<String>,
    /// This holds the error if the host says that it was a crash, not a refusal.
    pub crash: Option<DriverError>,
    /// The error came from no line of the learner's, and is not plainly the adapter's fault.
    pub is_doubtful: bool,
    pub is_unsupported: bool,
    pub size: Option<Size>,
}

pub fn read(fields: &Fields, board: Board) -> Result<Reply, DriverError> {
    reply(fields, board).map_err(|complaint| {
        let result = fields.get("result").filter(|it| !it.is_null() && results(it).is_err());
        let symptom = result.map(|it| Symptom::UnknownResult(clipped(&it.to_string())));
        let context = "the program broke the protocol";
        DriverError { symptom, ..DriverError::with_detail(ErrorKind::Stopped, context, complaint) }
    })
}

fn reply(fields: &Fields, mut board: Board) -> Result<Reply, String> {
    let error = field(fields, "error", text)?;
    let size = field(fields, "size", size)?;
    board.own_size = board.own_size.or(size);
    let mut seen = Observation {
        result: field(fields, "result", results)?.or(error.as_ref().map(|_| Results::REJECTIONS)),
        reason: field_or_none(fields, "reason", keyword)?,
        ship: field_or_none(fields, "ship", |id| id.as_str().map(Into::into).ok_or("text".into()))?,
        previous: field_or_none(fields, "previous", keyword)?,
        events: field(fields, "events", |events| list(events, event))?,
        phase: field(fields, "phase", keyword)?,
        turn: field(fields, "turn", keyword)?,
        winner: field_or_none(fields, "winner", keyword)?,
        feedback: field_or_none(fields, "feedback", keyword)?,
        remark: error.clone().map(Remark::Threw).or(field(fields, "note", text)?.map(Remark::Note)),
        ..Observation::default()
    };
    side(&mut seen.sides[Player::One], fields, board)?;
    for (player, key) in [(Player::One, "p1"), (Player::Two, "p2")] {
        if let Some(own) = field(fields, key, mapping)? {
            side(&mut seen.sides[player], own, board)?;
        }
    }
    seen.is_refusal = error.is_some() && field(fields, "result", results)?.is_none();

    let mut crash = None;
    let mut is_doubtful = false;
    // These keys count only beside an error, so a released program may use them for anything else.
    if let Some(error) = &error {
        let place = field(fields, "at", text)?;
        let is_adapters = is_set(fields, "adapter")?;
        let is_loading = is_set(fields, "loading")?;
        if is_set(fields, "crash")? || !is_adapters && is_unwritten(error) {
            let (kind, what) = if is_adapters {
                (ErrorKind::InAdapter, "the adapter crashed")
            } else if is_loading {
                (ErrorKind::DidNotLoad, "the program does not load")
            } else {
                (ErrorKind::Crashed, "the program crashed")
            };
            is_doubtful = kind == ErrorKind::Crashed && place.is_none();
            crash = Some(DriverError::crash(kind, what, place.as_deref(), error));
        } else {
            is_doubtful = is_adapters;
        }
    }
    let state = fields.get("state").cloned();
    let is_unsupported = is_set(fields, "unsupported")?;
    Ok(Reply { seen, state, error, crash, is_doubtful, is_unsupported, size })
}

/// Reads `calls` and `observing_calls`, in which each item is a call and then what came of it. They
/// only help to explain a failure, so an item of another shape is skipped.
pub fn calls(fields: &Fields) -> Vec<Exchange> {
    let mut exchanges = Vec::new();
    for key in ["calls", "observing_calls"] {
        let listed = fields.get(key).and_then(Value::as_array).into_iter().flatten();
        for pair in listed.take(MOST_CALLS) {
            let Ok(call) = text(&pair[0]) else { continue };
            let input = if key == "calls" { Input::Called(call) } else { Input::Observed(call) };
            exchanges
                .push(Exchange { input: Some(input), output: text(&pair[1]).unwrap_or_default() });
        }
    }
    exchanges
}

/// Code that throws because it has not been written yet has not refused anything.
fn is_unwritten(error: &str) -> bool {
    let words: String =
        error.to_lowercase().chars().filter(|it| it.is_alphabetic() || *it == ':').collect();
    ["notimplemented", "notyetimplemented", "unimplemented", "unsupportedoperation", "implementme"]
        .iter()
        .any(|sign| words.contains(sign))
        || error.contains("TODO")
}

fn is_set(fields: &Fields, key: &str) -> Result<bool, String> {
    Ok(field(fields, key, flag)? == Some(true))
}

fn side(side: &mut Side, fields: &Fields, board: Board) -> Result<(), String> {
    for (key, counter) in Key::ALL.iter().filter_map(|key| Some((key.word(), key.counter()?))) {
        side.counters[counter] = field(fields, key, whole)?.or(side.counters[counter]);
    }
    for (id, ship) in field(fields, "ships", mapping)?.into_iter().flatten() {
        let ship = mapping(ship).map_err(|wanted| {
            complaint("ships", &format!("a mapping from each id to {wanted}"), ship)
        })?;
        side.ships.push(ShipSeen {
            id: id.as_str().into(),
            hits: field(ship, "hits", whole)?,
            sunk: field(ship, "sunk", flag)?,
        });
    }
    side.cells.extend(field(fields, "cells", |cells| marks(cells, board))?.into_iter().flatten());
    side.board = field(fields, "board", |rows| picture(rows, board))?.or(side.board.take());
    side.revealed =
        field(fields, "revealed", |rows| picture(rows, board))?.or(side.revealed.take());
    Ok(())
}

/// A field that is `null` counts as absent.
fn field<'a, T>(
    fields: &'a Fields,
    key: &str,
    read: impl FnOnce(&'a Value) -> Typed<T>,
) -> Result<Option<T>, String> {
    let value = fields.get(key).filter(|value| !value.is_null());
    value.map(|value| read(value).map_err(|wanted| complaint(key, &wanted, value))).transpose()
}

/// Reads a key whose value may be `none`. Here `null` also means `none`.
fn field_or_none<T>(
    fields: &Fields,
    key: &str,
    read: impl FnOnce(&Value) -> Typed<T>,
) -> Result<Shown<T>, String> {
    match fields.get(key) {
        None => Ok(Shown::Absent),
        Some(value) if value == scenario::Value::NONE => Ok(Shown::None),
        Some(_) => field(fields, key, read).map(Shown::from),
    }
}

fn complaint(key: &str, wanted: &str, value: &Value) -> String {
    format!("`{key}` must be {wanted}, but it is {}", clipped(&value.to_string()))
}

fn clipped(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

fn text(value: &Value) -> Typed<String> {
    value.as_str().map(clipped).ok_or("text".into())
}

fn flag(value: &Value) -> Typed<bool> {
    value.as_bool().ok_or("true or false".into())
}

fn whole(value: &Value) -> Typed<i32> {
    let number = value.as_f64().filter(|&number| f64::from(number as i32) == number);
    number.map(|number| number as i32).ok_or("a whole number".into())
}

fn mapping(value: &Value) -> Typed<&Fields> {
    value.as_object().ok_or("a mapping".into())
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> Typed<T>) -> Typed<Vec<T>> {
    value
        .as_array()
        .ok_or("a list")?
        .iter()
        .map(read)
        .collect::<Typed<_>>()
        .map_err(|wanted| format!("a list, with each item {wanted}"))
}

/// A player is a number in JSON, and a word here.
fn keyword<K: Keyword>(value: &Value) -> Typed<K> {
    let found =
        value.as_str().map_or_else(|| K::from_word(&whole(value).ok()?.to_string()), K::from_word);
    found.ok_or_else(|| format!("one of {}", K::words().collect::<Vec<_>>().join(", ")))
}

fn results(value: &Value) -> Typed<Results> {
    match value.as_array() {
        Some(results) if !results.is_empty() => {
            Ok(list(value, keyword::<ResultKind>)?.into_iter().collect())
        }
        _ => keyword::<ResultKind>(value).map(Results::from),
    }
}

fn event(value: &Value) -> Typed<scenario::Value> {
    let name = text(value)?;
    Ok(EventName::from_word(&name)
        .map_or_else(|| scenario::Value::Text(name.into()), scenario::Value::word))
}

fn size(value: &Value) -> Typed<Size> {
    let side = |key| whole(&value[key]).ok().map(i64::from);
    side("rows")
        .zip(side("cols"))
        .and_then(|(rows, cols)| Size::new(rows, cols))
        .ok_or("`rows` and `cols`, each from 1 to 26".into())
}

/// Cells past the fixture's board are left out, as they are from a picture.
fn marks(value: &Value, board: Board) -> Typed<Vec<(Cell, Mark)>> {
    let mut marks = Vec::new();
    for (at, mark) in mapping(value)? {
        let at = at.as_str().into();
        let (row, col) = board
            .notation
            .numbers(&at)
            .or_else(|_| Notation::RowCol.numbers(&at))
            .map_err(|_| "a mapping whose keys are coordinates")?;
        let mark = keyword(mark).map_err(|wanted| format!("a mapping to {wanted}"))?;
        marks.extend(board.size.cell(row, col).map(|cell| (cell, mark)));
    }
    Ok(marks)
}

/// Where the board has grown past its size, the cell at that edge matches nothing.
fn picture(value: &Value, board: Board) -> Typed<Picture> {
    let rows =
        list(value, |row| row.as_str().map(Picture::symbols_in).ok_or("a row as text".into()))?;
    let size = board.size;
    let own_size = board.own_size.unwrap_or(board.size);
    let shown = Picture::from_rows(size, &rows);
    Ok(Picture::draw(size, |cell| {
        let is_too_wide = cell.col() + 1 == size.cols()
            && rows.get(cell.row()).is_some_and(|row| row.len() > own_size.cols());
        let is_too_tall = cell.row() + 1 == size.rows() && rows.len() > own_size.rows();
        if is_too_wide || is_too_tall { '?' } else { shown.at(cell) }
    }))
}

#[cfg(test)]
mod tests;
