//! A scenario: a fixture, and what should happen on it.

use std::ops::Deref;
use std::sync::Arc;

use super::{Check, FixtureFile, Via};
use crate::game::{Action, Fixture, Line};
use crate::source::{NodeId, Source};

#[derive(Debug)]
pub struct Scenario {
    /// A generated scenario has a source with no text.
    pub source: Arc<Source>,
    /// This is the file's path from the course folder, with `/` on every system.
    pub file: Arc<str>,
    pub node: NodeId,
    pub name: String,
    pub about: Option<String>,
    pub tags: Vec<String>,
    pub weight: f64,
    /// The machine wrote the expectations, so they pin behaviour and do not justify it.
    pub recorded: bool,
    pub viewport: Option<i32>,
    pub fixture: Arc<FixtureFile>,
    pub body: Body,
    /// This many steps at the start only set up the situation that the scenario tests.
    pub setup_steps: usize,
    /// The scenario tests its rule in an unusual place, where another rule's fault may get in the way.
    pub is_extra: bool,
    /// Only a generated scenario for a program that asks for its ships one by one has this.
    pub refused_ship: Option<RefusedShip>,
}

/// A bad ship that is tried first, and that the fixture's legal ship then replaces.
#[derive(Debug, Clone)]
pub struct RefusedShip {
    /// The ship has this place among all the ships, with player 1's first.
    pub place: usize,
    pub id: String,
    pub line: Line,
}

impl Scenario {
    /// A `setup_error` or `manual` scenario has no steps.
    pub fn steps(&self) -> &[Step] {
        if let Body::Steps(_, steps) = &self.body { steps } else { &[] }
    }
}

/// One step of a scenario. It keeps the scenario alive, so a result can own it without a copy.
#[derive(Debug, Clone)]
pub struct SharedStep {
    scenario: Arc<Scenario>,
    index: usize,
}

impl SharedStep {
    pub fn at(scenario: &Arc<Scenario>, index: usize) -> Option<Self> {
        (index < scenario.steps().len()).then(|| Self { scenario: scenario.clone(), index })
    }
}

impl Deref for SharedStep {
    type Target = Step;

    fn deref(&self) -> &Step {
        &self.scenario.steps()[self.index]
    }
}

#[derive(Debug)]
pub enum Body {
    Steps(Arc<Fixture>, Vec<Step>),
    SetupError(Check),
    Manual(String),
}

#[derive(Debug, Clone, Default)]
pub struct Step {
    pub node: NodeId,
    pub action: Option<Action>,
    pub via: Option<Via>,
    pub note: Option<String>,
    pub checks: Vec<Check>,
}

impl Step {
    pub fn has_expect(&self) -> bool {
        self.checks.iter().any(|check| !check.subject.is_staging())
    }
}
