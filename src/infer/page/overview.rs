//! What a page offers at one moment, and the setup steps that could be taken there.

use serde::Deserialize;

use crate::driver::DriverError;
use crate::driver::StepKind;
use crate::driver::browser::{Said, Survey};
use crate::game::Size;
use crate::infer::cell_forms::fill_parts;
use crate::infer::draft::quoted;
use crate::infer::games::parts;
use crate::infer::vocabulary::{Topic, appeal};

/// `place_ships` stops at this many while we do not know the fleet.
const MOST_SHIPS: usize = 10;

#[derive(Deserialize, Clone, PartialEq)]
pub struct Overview {
    pub controls: Vec<Control>,
    pub grids: Vec<Grid>,
    has_draggables: bool,
    /// Each selector matches several things to click, which may be ships.
    ship_lists: Vec<String>,
    pub text: String,
}

#[derive(Deserialize, Clone, PartialEq)]
pub struct Control {
    pub selector: String,
    pub label: String,
    is_named_by_label: bool,
    /// These are its id, its classes, its placeholder and the like.
    pub hints: String,
    pub is_field: bool,
    pub value: String,
    options: Vec<String>,
}

#[derive(Deserialize, Clone, PartialEq)]
pub struct Grid {
    pub root: String,
    /// This is a template of one cell's selector, if there can be one.
    pub cell: Option<String>,
    pub rows: i64,
    pub cols: i64,
    /// Cells that look alike have the same number.
    pub looks: Vec<u32>,
}

impl Grid {
    pub fn size(&self) -> Option<Size> {
        Size::new(self.rows, self.cols)
    }

    pub fn selectors(&self) -> Option<Vec<String>> {
        let (size, template) = (self.size()?, self.cell.as_ref()?);
        Some(size.cells().map(|cell| fill_parts(template, size, parts(cell))).collect())
    }

    pub fn is_blank(&self) -> bool {
        self.looks.iter().all(|look| *look == self.looks[0])
    }
}

impl Control {
    /// A label says more than the names in the markup do.
    pub fn appeal(&self) -> i32 {
        let by_label = appeal(&self.label);
        if by_label == 0 { appeal(&self.hints.replace(['-', '_'], " ")) } else { by_label }
    }

    pub fn click(&self) -> StepKind {
        if self.is_named_by_label && self.label.len() < 40 {
            StepKind::Button(self.label.clone())
        } else {
            StepKind::Click(self.selector.clone())
        }
    }

    pub fn is_for_typing(&self) -> bool {
        self.is_field && self.options.is_empty()
    }
}

impl Overview {
    pub fn of(survey: &mut Survey) -> Result<Self, DriverError> {
        survey.ask("overview", ())
    }

    /// Returns the steps with a score each, the likeliest first. A step that scores over 1 seems to be
    /// a part of the setup, even if the page already takes shots.
    pub fn steps(&self, has_placed: bool) -> Vec<(i32, StepKind)> {
        let mut steps = Vec::new();
        for control in &self.controls {
            let is_name = Topic::Name.is_in(&control.hints.replace(['-', '_'], " "));
            if !control.is_field {
                steps.push((2 * control.appeal(), control.click()));
            } else if control.value.is_empty() {
                let own = if is_name || self.grids.is_empty() { "Ada" } else { "5" };
                let text = control.options.first().map_or(own, String::as_str).into();
                steps.push((
                    if is_name || self.grids.is_empty() { 9 } else { 0 },
                    StepKind::Fill { field: control.selector.clone(), text },
                ));
            }
        }
        let asks_for_ships = self.has_draggables || Topic::Placing.is_in(&self.text);
        for grid in self.grids.iter().filter(|_grid| !has_placed) {
            let place = |from: Option<&String>| StepKind::PlaceShips {
                board: grid.root.clone(),
                from: from.cloned(),
            };
            steps.push((if asks_for_ships { 7 } else { 1 }, place(None)));
            steps.extend(self.ship_lists.iter().take(2).map(|list| (1, place(Some(list)))));
        }
        steps.retain(|(score, _)| *score > -4);
        steps.sort_by_key(|(score, _)| -score);
        steps
    }
}

/// Takes a step, and returns what the page then says. The result is `None` if the step cannot be taken.
pub fn take(survey: &mut Survey, step: &StepKind) -> Result<Option<Vec<Said>>, DriverError> {
    let is_taken = survey.take(step, MOST_SHIPS)?;
    let said = survey.come_to_rest()?;
    Ok(is_taken.then_some(said))
}

pub fn as_yaml(step: &StepKind) -> String {
    match step {
        StepKind::Click(selector) => quoted(selector),
        StepKind::Button(text) => format!("{{button: {}}}", quoted(text)),
        StepKind::Fill { field, text } => {
            format!("{{field: {}, text: {}}}", quoted(field), quoted(text))
        }
        StepKind::Drag { from, to } => format!("{{drag: {}, to: {}}}", quoted(from), quoted(to)),
        StepKind::Key(key) => format!("{{key: {}}}", quoted(&key.name())),
        StepKind::PlaceShips { board, from: None } => format!("{{place_ships: {}}}", quoted(board)),
        StepKind::PlaceShips { board, from: Some(from) } => {
            format!("{{place_ships: {}, from: {}}}", quoted(board), quoted(from))
        }
    }
}
