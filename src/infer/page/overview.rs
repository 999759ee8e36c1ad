//! What a page offers at one moment, and the setup steps that could be taken there.

use serde::Deserialize;

use crate::driver::DriverError;
use crate::driver::StepKind;
use crate::driver::browser::{Said, Survey};
use crate::game::Size;
use crate::infer::cell_forms::fill_parts;
use crate::infer::draft::quoted;
use crate::infer::games::parts;
use crate::infer::vocabulary::Topic;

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
    pub fn topic(&self) -> Option<Topic> {
        Topic::of_choice(&self.label)
            .or_else(|| Topic::of_choice(&self.hints.replace(['-', '_'], " ")))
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

    /// Returns the steps that could be taken here, with the likeliest first. `path` holds the steps so far.
    pub fn steps(&self, path: &[StepKind]) -> Vec<(Priority, StepKind)> {
        let placed_at = path.iter().rposition(|step| matches!(step, StepKind::PlaceShips { .. }));
        let mut steps: Vec<_> =
            self.controls.iter().filter_map(|control| self.step_for(control)).collect();
        if placed_at.is_some() {
            steps.retain(|(priority, _)| *priority != Priority::PlaceAtRandom);
        } else {
            let has_ships = path.iter().any(|step| Topic::Random.is_in(&as_yaml(step)));
            let asks_for_ships =
                !has_ships && (self.has_draggables || Topic::Placing.is_in(&self.text));
            for grid in &self.grids {
                let place = |from: Option<&String>| StepKind::PlaceShips {
                    board: grid.root.clone(),
                    from: from.cloned(),
                };
                steps.push((
                    if asks_for_ships { Priority::PlaceShips } else { Priority::Other },
                    place(None),
                ));
                steps.extend(
                    self.ship_lists.iter().take(2).map(|list| (Priority::Other, place(Some(list)))),
                );
            }
        }
        // A button may be pressed again once the ships are placed.
        let used: Vec<_> = path[placed_at.unwrap_or(0)..].iter().map(as_yaml).collect();
        steps.retain(|(_, step)| !used.contains(&as_yaml(step)));
        steps.sort_by_key(|&(priority, _)| priority);
        steps
    }

    fn step_for(&self, control: &Control) -> Option<(Priority, StepKind)> {
        if !control.is_field {
            let priority = match control.topic() {
                Some(Topic::Quit | Topic::Aside) => return None,
                Some(Topic::Random) => Priority::PlaceAtRandom,
                Some(Topic::Computer) => Priority::PlayTheComputer,
                Some(Topic::Play) => Priority::Start,
                Some(Topic::TwoPlayers) => Priority::Unlikely,
                _ => Priority::Other,
            };
            return Some((priority, control.click()));
        }
        let is_a_name =
            self.grids.is_empty() || Topic::Name.is_in(&control.hints.replace(['-', '_'], " "));
        let text = control
            .options
            .first()
            .map_or(if is_a_name { "Ada" } else { "5" }, String::as_str)
            .into();
        let priority = if is_a_name { Priority::GiveAName } else { Priority::Unlikely };
        control
            .value
            .is_empty()
            .then(|| (priority, StepKind::Fill { field: control.selector.clone(), text }))
    }
}

/// Steps are tried in this order. Those up to `Start` seem to be a part of the setup, even if the page
/// already takes shots.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    GiveAName,
    PlaceAtRandom,
    PlaceShips,
    PlayTheComputer,
    Start,
    Other,
    Unlikely,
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
