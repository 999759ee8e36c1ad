//! Finds the steps that take a page into play, and the board that takes shots.
//!
//! It is a depth-first search. We prefer a button that places the ships at random, then placing them
//! ourselves, and then a button that starts the game. A step that changes nothing is dropped. To go back,
//! the page is loaded again. The enemy's board is known by what it does: each click changes just the
//! cell that was clicked, for more clicks than a fleet has ships.

use std::collections::HashSet;
use std::time::Instant;

use tracing::info;

use super::overview::{Grid, Overview, Priority, as_yaml, take};
use super::player::{Form, Target, differences};
use crate::driver::browser::Survey;
use crate::driver::{DriverError, Part, StepKind};
use crate::infer::cell_forms::{Axes, Observed, SAFE_CELLS, WITH_A_LETTER, WITH_NUMBERS};
use crate::infer::games::parts;
use crate::infer::vocabulary::Topic;

const SEED: u64 = 4000;
const MOST_STEPS: usize = 9;
const MOST_STEPS_TRIED: usize = 8;
const TEST_SHOTS: usize = 8;

pub struct Walker<'a> {
    survey: &'a mut Survey,
    pub path: Vec<StepKind>,
    /// The assignment has given this template for a cell.
    given_cell: Option<&'a str>,
    deadline: Instant,
    is_in_step: bool,
    seen: HashSet<String>,
    /// This is the longest path so far, with what the page showed at its end.
    pub furthest: (Vec<StepKind>, String),
    pub has_seen_a_grid: bool,
}

impl<'a> Walker<'a> {
    pub fn new(
        survey: &'a mut Survey,
        path: Vec<StepKind>,
        given_cell: Option<&'a str>,
        deadline: Instant,
    ) -> Self {
        Self {
            survey,
            path,
            given_cell,
            deadline,
            is_in_step: false,
            seen: HashSet::new(),
            furthest: Default::default(),
            has_seen_a_grid: false,
        }
    }

    fn get_in_step(&mut self) -> Result<(), DriverError> {
        if !std::mem::replace(&mut self.is_in_step, true) {
            self.survey.load(SEED)?;
            for step in &self.path {
                take(self.survey, step)?;
            }
        }
        Ok(())
    }

    pub fn search(&mut self) -> Result<Option<Target>, DriverError> {
        self.get_in_step()?;
        let here = Overview::of(self.survey)?;
        let is_placing = |step: &StepKind| matches!(step, StepKind::PlaceShips { .. });
        let has_placed = self.path.iter().any(is_placing);
        let controls: Vec<_> = here.controls.iter().map(|it| (&it.selector, &it.value)).collect();
        let grids: Vec<_> = here.grids.iter().map(|grid| (&grid.root, grid.is_blank())).collect();
        let last_click = self.path.last().filter(|_step| here.grids.len() > 1).map(as_yaml);
        if !self
            .seen
            .insert(format!("{controls:?} {grids:?} {} {has_placed} {last_click:?}", here.text))
        {
            return Ok(None);
        }
        self.has_seen_a_grid |= !here.grids.is_empty();
        if self.path.len() >= self.furthest.0.len() {
            self.furthest = (self.path.clone(), here.text.clone());
        }
        let mut steps = here.steps(&self.path);
        steps.truncate(if self.path.len() < MOST_STEPS { MOST_STEPS_TRIED } else { 0 });
        let (urgent, others): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|(priority, _)| *priority <= Priority::Start);
        for (_, step) in urgent {
            if let Some(target) = self.follow(step, &here)? {
                return Ok(Some(target));
            }
        }
        if let Some(target) = self.find_target(&here)? {
            return Ok(Some(target));
        }
        for (_, step) in others {
            if let Some(target) = self.follow(step, &here)? {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    fn follow(&mut self, step: StepKind, here: &Overview) -> Result<Option<Target>, DriverError> {
        if Instant::now() > self.deadline {
            return Ok(None);
        }
        self.get_in_step()?;
        let is_taken = take(self.survey, &step)?.is_some();
        let has_changed = Overview::of(self.survey)? != *here;
        info!(
            "The step {} {}.",
            as_yaml(&step),
            if is_taken && has_changed { "changes the page" } else { "does nothing" }
        );
        self.is_in_step = !has_changed;
        if !is_taken || !has_changed {
            return Ok(None);
        }
        self.path.push(step);
        self.is_in_step = true;
        let found = self.search()?;
        if found.is_none() {
            self.path.pop();
            self.is_in_step = false;
        }
        Ok(found)
    }

    fn find_target(&mut self, here: &Overview) -> Result<Option<Target>, DriverError> {
        // The enemy's board shows no ships, and is mostly drawn second.
        let mut grids: Vec<_> = here.grids.iter().rev().cloned().collect();
        grids.sort_by_key(|grid| !grid.is_blank());
        for grid in &mut grids {
            grid.cell = self.given_cell.map(String::from).or(grid.cell.take());
        }
        for target in grids.iter().filter_map(|grid| Target::new(grid, None)) {
            if Instant::now() < self.deadline && self.takes_clicks(&target)? {
                return Ok(Some(target));
            }
        }
        for grid in &grids {
            if let Some(target) = self.find_form(grid, here)? {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    fn takes_clicks(&mut self, target: &Target) -> Result<bool, DriverError> {
        self.get_in_step()?;
        let mut before = target.read(self.survey, None)?.looks;
        let mut cells: Vec<_> = target.size.cells().collect();
        cells.sort_by_key(|cell| (cell.row() % 2 + cell.col() % 2, cell.row() != cell.col()));
        let (mut marked, mut alone, mut with_words) = (0, 0, 0);
        for (count, cell) in cells.into_iter().take(TEST_SHOTS).enumerate() {
            let said = target.fire(self.survey, &parts(cell))?;
            let board = target.read(self.survey, None)?;
            let (place, changes) = (target.size.index(cell), differences(&board.looks, &before));
            self.is_in_step &= changes == 0 && said.is_empty();
            marked += usize::from(board.is_shown && board.looks.get(place) != before.get(place));
            alone += usize::from(changes == 1);
            with_words += usize::from(
                changes == 1 && said.iter().any(|it| Topic::result_in(&it.says).is_some()),
            );
            before = board.looks;
            if count > marked + 1 || count == 1 && marked == 0 {
                break;
            }
        }
        info!("Clicks on {} marked {marked} cells, {alone} of them alone.", target.grid.root);
        Ok(marked + 2 >= TEST_SHOTS && alone + 2 >= TEST_SHOTS || with_words >= 3)
    }

    /// A shot may be typed into one field or two. We try each form until the marks land where they should.
    fn find_form(&mut self, grid: &Grid, here: &Overview) -> Result<Option<Target>, DriverError> {
        let fields: Vec<_> = here
            .controls
            .iter()
            .filter(|it| it.is_for_typing() && !Topic::Name.is_in(&it.hints))
            .map(|it| it.selector.clone())
            .collect();
        let forms: Vec<Vec<&str>> = match fields.len() {
            1 => [WITH_A_LETTER, WITH_NUMBERS].concat().into_iter().map(|it| vec![it]).collect(),
            2 => vec![
                vec!["{row:1}", "{col:1}"],
                vec!["{row:A}", "{col:1}"],
                vec!["{row:1}", "{col:A}"],
            ],
            _ => Vec::new(),
        };
        let after_the_field = here.controls.iter().skip_while(|it| !fields.contains(&it.selector));
        let button = after_the_field
            .filter(|it| !it.is_field)
            .find(|it| matches!(it.topic(), None | Some(Topic::Play | Topic::Shooting)))
            .map(|it| it.selector.clone());
        for templates in
            forms.into_iter().take_while(|_form| Instant::now() < self.deadline).collect::<Vec<_>>()
        {
            let lines: Vec<_> = templates.into_iter().map(String::from).collect();
            let form = |lines: Vec<String>| {
                Some(Form {
                    fields: fields.iter().cloned().zip(lines).collect(),
                    button: button.clone(),
                })
            };
            let Some(target) = Target::new(grid, form(lines.clone())) else { return Ok(None) };
            self.get_in_step()?;
            let mut before = target.read(self.survey, None)?.looks;
            let mut seen = Vec::new();
            for typed in SAFE_CELLS {
                target.fire(self.survey, &<[i64; 2]>::from(typed).map(Part::Number))?;
                let now = target.read(self.survey, None)?.looks;
                let changed: Vec<_> = target
                    .size
                    .cells()
                    .filter(|&it| {
                        now.get(target.size.index(it)) != before.get(target.size.index(it))
                    })
                    .map(|it| it.numbers())
                    .collect();
                if changed.is_empty() {
                    break;
                }
                self.is_in_step = false;
                seen.push(Observed { typed, changed });
                before = now;
            }
            if let Some(axes) = Axes::fitting(&lines, target.size.rows(), &seen) {
                return Ok(Target::new(
                    grid,
                    form(lines.iter().map(|line| axes.apply(line)).collect()),
                ));
            }
        }
        Ok(None)
    }
}
