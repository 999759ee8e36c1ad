//! This module operates a page that has our attributes. It finds the controls, and reaches them by
//! pointer or keyboard.

use std::time::Duration;

use serde_json::Value;

use super::input::Key;
use super::reading::cell_at;
use super::tab::{Aim, Tab};
use crate::driver::DriverError;
use crate::game::{Cell, Coordinate, Notation, Size};
use crate::scenario::Via;

/// This is enough to cross the largest board and a host's own links.
const MOST_KEY_PRESSES: usize = 900;
const FORM: [&str; 3] =
    [r#"[data-control="row"]"#, r#"[data-control="col"]"#, r#"[data-control="attack"]"#];

#[derive(PartialEq)]
pub enum Operated {
    Done,
    /// The control is there, but the keyboard cannot reach it.
    Unreachable,
    /// A pointer cannot reach this control.
    Covered(String),
    /// The page has no way to take this input.
    Impossible,
}

pub struct Controls<'a> {
    pub tab: &'a mut Tab,
    pub notation: Notation,
    pub size: Size,
}

pub fn cell_selector(cell: Cell) -> String {
    format!(r#"[data-cell="{}"]"#, Notation::RowCol.write(cell))
}

impl Controls<'_> {
    pub fn has(&mut self, selector: &str) -> Result<bool, DriverError> {
        self.tab.probe("has", selector)
    }

    /// Unless `via` says otherwise, this clicks the cell, or types the input if no click could
    /// express it.
    pub fn attack(&mut self, at: &Coordinate, via: Option<Via>) -> Result<Operated, DriverError> {
        let cell = self.notation.read(at, self.size).ok();
        if via == Some(Via::Form) || via.is_none() && !(cell.is_some() && at.is_plain()) {
            let typed = self.submit(at)?;
            if typed != Operated::Impossible || via.is_some() {
                return Ok(typed);
            }
        }
        let Some(cell) = cell else { return Ok(Operated::Impossible) };
        let selector = cell_selector(cell);
        if !self.has(&selector)? {
            return Err(DriverError::new(format_args!("the page shows no {selector}")));
        }
        self.operate(&selector, Some(cell), via.unwrap_or(Via::Click))
    }

    fn submit(&mut self, at: &Coordinate) -> Result<Operated, DriverError> {
        let fields = self.notation.fields(at);
        let mut has_form = true;
        for control in FORM {
            has_form &= self.has(control)?;
        }
        if !has_form {
            return Ok(Operated::Impossible);
        }
        let Some(fields) = fields else { return Ok(Operated::Impossible) };
        for (field, text) in FORM.into_iter().zip(fields) {
            if let covered @ Operated::Covered(_) = self.operate(field, None, Via::Click)? {
                return Ok(covered);
            }
            self.tab.chromium.retype(text)?;
            // A number field will not hold letters.
            if self.tab.probe::<Option<String>>("value", ())?.as_deref().map(str::trim)
                != Some(text.trim())
            {
                return Ok(Operated::Impossible);
            }
        }
        self.operate(FORM[2], None, Via::Click)
    }

    pub fn operate(
        &mut self,
        selector: &str,
        cell: Option<Cell>,
        via: Via,
    ) -> Result<Operated, DriverError> {
        if via == Via::Keyboard {
            return self.reach(selector, cell);
        }
        let Aim::At(point) = self.tab.probe("aim", selector)? else {
            return Ok(Operated::Covered(selector.into()));
        };
        if via == Via::Touch {
            self.tab.chromium.touch(&[point])?;
            // A tap becomes a click a moment later, unless the page has taken the touch itself.
            self.tab.chromium.wait_for("fleetcheckProbe.wasClicked()", Duration::from_secs(1))?;
        } else {
            self.tab.chromium.click(point)?;
        }
        Ok(Operated::Done)
    }

    /// Moves the focus there with arrow keys where they work and Tab where not, then presses Enter.
    fn reach(&mut self, selector: &str, goal: Option<Cell>) -> Result<Operated, DriverError> {
        let mut arrows_work = true;
        let mut arrowed_from = None;
        let mut stuck = 0;
        let mut previous = Value::Null;
        for _ in 0..MOST_KEY_PRESSES {
            let focus_position: Value = self.tab.probe("focusPosition", selector)?;
            if focus_position["isThere"] == true {
                return self.tab.chromium.press(Key::ENTER).map(|()| Operated::Done);
            }
            stuck = if focus_position == previous { stuck + 1 } else { 0 };
            if stuck > MOST_KEY_PRESSES / 6 {
                break;
            }
            let here = focus_position["focus"].as_str().and_then(|at| cell_at(at, self.size));
            arrows_work &= arrowed_from.is_none() || arrowed_from != here;
            arrowed_from = if arrows_work && goal.is_some() { here } else { None };
            self.tab.chromium.press(match arrowed_from.zip(goal) {
                Some((here, goal)) => arrow_towards(here, goal),
                None if focus_position["isAhead"] == true => Key::TAB,
                None => Key::SHIFT_TAB,
            })?;
            previous = focus_position;
        }
        Ok(Operated::Unreachable)
    }
}

fn arrow_towards(here: Cell, goal: Cell) -> Key {
    use std::cmp::Ordering::{Greater, Less};
    match (goal.row().cmp(&here.row()), goal.col().cmp(&here.col())) {
        (Less, _) => Key::UP,
        (Greater, _) => Key::DOWN,
        (_, Less) => Key::LEFT,
        _ => Key::RIGHT,
    }
}
