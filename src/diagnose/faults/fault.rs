//! These types define a fault in the catalogue.

use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Layouts, Script};
use crate::game::{Action, Cell, Fixture, Line, Reason, Rules, Setup, SetupError, Size};

pub struct Fault {
    pub name: &'static str,
    /// This tells a learner what is wrong and how to fix it.
    pub advice: &'static str,
    /// This is the criterion that tests for the fault, if there is one.
    pub criterion: Option<Criterion>,
    /// This says whether a game with the fixture's rules and notation can have the fault.
    pub(super) is_possible: fn(&Fixture) -> bool,
    pub(super) mutations: &'static [Mutation],
    pub(super) experiment: Experiment,
}

#[derive(Clone, Copy)]
pub(super) enum Mutation {
    /// The game plays by other rules.
    Rules(fn(&mut Rules)),
    /// The game puts each ship somewhere other than where it was asked to.
    MovesShips(fn(Size, &mut Line)),
    /// The game refuses a ship that lies on such a cell, whether it comes from a fixture or from a
    /// player.
    RefusesShipsOn(fn(Size, Cell) -> bool),
    /// The game starts a fleet that has this setup error, and lets a player place a ship despite
    /// this reason.
    Accepts(SetupError, Option<Reason>),
    /// The function may perform the action in its own way, and returns whether it has done so.
    Intercepts(fn(&mut Step<'_>) -> bool),
    /// The function alters what an action did.
    Reacts(fn(&mut Step<'_>)),
}

/// An experiment shows a fault. It also holds steps that the fault does not affect, which serve as
/// its control.
#[derive(Clone, Copy)]
pub(super) enum Experiment {
    /// The experiment is one game, on any layout that has room for it.
    Game(fn(&mut Script) -> Result<(), DoesNotFit>),
    /// The experiment is several games, on fleets that it chooses itself.
    Fleets(fn(&Layouts) -> Result<Vec<ExperimentGame>, DoesNotFit>),
}

/// A trial is one game of an experiment.
#[derive(Clone)]
pub struct ExperimentGame {
    pub setup: Setup,
    pub actions: Vec<Action>,
}

impl From<Script> for ExperimentGame {
    fn from(script: Script) -> Self {
        Self { actions: script.actions(), setup: script.setup }
    }
}

impl std::fmt::Debug for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

impl Fault {
    pub fn is_possible_in(&self, fixture: &Fixture) -> bool {
        (self.is_possible)(fixture)
    }

    /// Returns whether the experiment needs to give the program fleets other than the fixture's.
    pub fn is_about_fleets(&self) -> bool {
        matches!(self.experiment, Experiment::Fleets(_))
    }

    /// Returns the fault's experiment on each layout that has room for it. Some of them may not
    /// show the fault.
    pub fn experiments(&self, layouts: &Layouts) -> impl Iterator<Item = Vec<ExperimentGame>> {
        let count = if !self.is_possible_in(&layouts.fixture) {
            0
        } else if self.is_about_fleets() {
            1
        } else {
            Layouts::COUNT
        };
        (0..count).filter_map(move |number| match self.experiment {
            Experiment::Fleets(design) => design(layouts).ok(),
            Experiment::Game(write) => {
                let mut script = layouts.script(number).ok()?;
                write(&mut script).ok()?;
                Some(vec![script.into()])
            }
        })
    }
}

pub(super) const ALWAYS: fn(&Fixture) -> bool = |_| true;
pub(super) const TWO_PLAYERS: fn(&Fixture) -> bool = |fixture| fixture.rules().two_players();
