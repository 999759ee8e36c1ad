//! Plays a page once we know its way into play, and tells when a game is over.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::json;

use super::overview::{Grid, take};
use crate::driver::browser::{Said, Survey};
use crate::driver::{DriverError, Part, StepKind};
use crate::game::{Cell, Size};
use crate::infer::cell_forms::fill_parts;
use crate::infer::games::{Playable, Reply};
use crate::infer::text::shape;

/// A shot is typed into these fields, each with its template, and the button is clicked.
#[derive(Clone)]
pub struct Form {
    pub fields: Vec<(String, String)>,
    pub button: Option<String>,
}

#[derive(Deserialize, Default)]
pub struct Board {
    pub is_shown: bool,
    pub looks: Vec<u32>,
    features: Vec<String>,
    changed: Vec<String>,
}

/// This is a board, with a way to shoot at it.
#[derive(Clone)]
pub struct Target {
    pub grid: Grid,
    pub size: Size,
    pub cells: Vec<String>,
    pub form: Option<Form>,
}

impl Target {
    pub fn new(grid: &Grid, form: Option<Form>) -> Option<Self> {
        Some(Self { grid: grid.clone(), size: grid.size()?, cells: grid.selectors()?, form })
    }

    pub fn read(&self, survey: &mut Survey, aimed: Option<Cell>) -> Result<Board, DriverError> {
        survey.ask(
            "readBoard",
            json!({"cells": self.cells, "aimed": aimed.map(|cell| self.size.index(cell))}),
        )
    }

    pub fn cell(&self, at: &[Part; 2]) -> Option<Cell> {
        if let [Part::Number(row), Part::Number(col)] = *at {
            self.size.cell(row, col)
        } else {
            None
        }
    }

    /// Returns what the page says.
    pub fn fire(&self, survey: &mut Survey, at: &[Part; 2]) -> Result<Vec<Said>, DriverError> {
        let Some(form) = &self.form else {
            let Some(cell) = self.cell(at) else { return Ok(Vec::new()) };
            return Ok(take(survey, &StepKind::Click(self.cells[self.size.index(cell)].clone()))?
                .unwrap_or_default());
        };
        for (field, template) in &form.fields {
            let step = StepKind::Fill {
                field: field.clone(),
                text: fill_parts(template, self.size, at.clone()),
            };
            if !survey.take(&step, 0)? {
                return Ok(Vec::new());
            }
        }
        match &form.button {
            Some(button) => _ = survey.take(&StepKind::Click(button.clone()), 0)?,
            None => survey.press_enter()?,
        }
        survey.come_to_rest()
    }
}

pub struct Player {
    pub survey: Survey,
    /// The first steps may have been given by the assignment.
    pub start: Vec<StepKind>,
    pub target: Target,
    /// Each line has been heard in these places. A dialog needs none.
    pub places: BTreeMap<String, BTreeSet<String>>,
    /// Cells that had not been shot have had each of these sets of features.
    pub unshot: BTreeSet<Vec<String>>,
    /// The board has been wiped at the end of a game, with no click of ours.
    pub restarts_by_itself: bool,
    first_looks: Vec<u32>,
    looks: Vec<u32>,
    first_features: Vec<Vec<String>>,
}

impl Player {
    pub fn new(survey: Survey, start: Vec<StepKind>, target: Target) -> Self {
        let (places, unshot, first_looks, looks, first_features) = Default::default();
        Self {
            survey,
            start,
            target,
            places,
            unshot,
            restarts_by_itself: false,
            first_looks,
            looks,
            first_features,
        }
    }

    fn hear(&mut self, said: Vec<Said>) -> String {
        for Said { says, place } in &said {
            for line in says.lines() {
                self.places.entry(line.trim().into()).or_default().extend(place.clone());
            }
        }
        Vec::from_iter(said.into_iter().map(|it| it.says)).join("\n")
    }

    /// Returns whether the board is in view, and looks as it did before the first shot.
    pub fn is_blank(&mut self) -> Result<bool, DriverError> {
        let board = self.target.read(&mut self.survey, None)?;
        Ok(board.is_shown && differences(&board.looks, &self.first_looks) == 0)
    }
}

pub fn differences(first: &[u32], second: &[u32]) -> usize {
    first.iter().zip(second).filter(|(a, b)| a != b).count()
}

impl Playable for Player {
    fn start(&mut self, number: u64) -> Result<String, DriverError> {
        let mut said = self.survey.load(number)?;
        for step in &self.start {
            said = take(&mut self.survey, step)?.unwrap_or(said);
        }
        // An exception before play is about no rule.
        _ = self.survey.check_scripts();
        self.looks = self.target.read(&mut self.survey, None)?.looks;
        self.first_looks.clone_from(&self.looks);
        self.first_features = self.survey.ask("allFeatures", json!(self.target.cells))?;
        self.unshot.extend(self.first_features.iter().cloned());
        Ok(self.hear(said))
    }

    fn shoot(&mut self, at: [Part; 2]) -> Result<Reply, DriverError> {
        let cell = self.target.cell(&at);
        let said = self.target.fire(&mut self.survey, &at)?;
        self.survey.check_scripts()?;
        let board = self.target.read(&mut self.survey, cell)?;
        let before = std::mem::replace(&mut self.looks, board.looks);
        let is_wiped = board.is_shown
            && differences(&self.looks, &self.first_looks) == 0
            && differences(&self.looks, &before) > 2;
        self.restarts_by_itself |= is_wiped;
        let mut reply = Reply {
            output: self.hear(said),
            changed: board.changed,
            is_over: is_wiped || !board.is_shown,
            ..Reply::default()
        };
        let Some(place) =
            cell.map(|cell| self.target.size.index(cell)).filter(|_place| !reply.is_over)
        else {
            return Ok(reply);
        };
        if self.looks.get(place) == before.get(place) {
            // Water that the page has marked by itself may well ignore a click.
            reply.was_ignored = before.get(place) == self.first_looks.get(place)
                || differences(&before, &self.first_looks) == before.len();
            return Ok(reply);
        }
        let old = self.first_features.get(place).cloned().unwrap_or_default();
        let new: BTreeSet<_> = board
            .features
            .iter()
            .filter(|it| !old.contains(it))
            .map(|it| if it.starts_with("text:") { shape(it) } else { it.clone() })
            .collect();
        // Two marks may differ only in a picture that the style sheet picks by a hidden class.
        let is_numbered = old
            .iter()
            .any(|it| it.starts_with("text:") && it.contains(|it: char| it.is_ascii_digit()));
        let look = self.looks.get(place).filter(|_look| !is_numbered);
        reply.mark = Some(format!("{new:?} {look:?}"));
        reply.features = board.features;
        Ok(reply)
    }

    fn can_send(&self, _: &[Part; 2]) -> bool {
        self.target.form.is_some()
    }

    fn patience(&self) -> usize {
        3
    }
}
