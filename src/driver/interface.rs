//! This module holds the trait that every driver implements, and the types that a driver returns.

use super::{Doubt, DriverError, Transcript};
use crate::game::{Action, Setup, SetupError};
use crate::scenario::{Observation, RefusedShip, Via};

/// A driver takes an unchecked fixture and raw input, and shows what it can of the game.
pub trait Driver {
    /// Begins a new game. Only a page has a use for the `viewport`.
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError>;

    /// `None` means that the target has no such action, or cannot express this input.
    fn act(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<Option<Observation>, DriverError>;

    /// Says which game comes next. A target that can be seeded then plays it the same on every run.
    fn number_game(&mut self, _number: u64) {}

    /// Makes the next game try this bad ship, just before the legal one takes its place.
    fn try_ship_first(&mut self, _ship: &RefusedShip) {}

    /// Asks for the calls that an adapter makes, as the transcripts of all later games. That slows a
    /// program down and may disturb it, so no verdict may rest on those games.
    fn record_calls(&mut self) {}

    /// Returns whether the target has been seen to sleep for effect.
    fn sleeps(&self) -> bool {
        false
    }

    /// Returns a way to open more drivers for the same target, which may all play at once.
    fn spares(&self) -> Option<Spares> {
        None
    }

    /// Returns whether an earlier game may have left something behind for the next game.
    fn is_used(&self) -> bool {
        false
    }

    /// Drops whatever earlier games have left behind.
    fn renew(&mut self) {}

    /// Returns whether starting a game is so cheap that hundreds of games may be played to shrink a
    /// failure.
    fn starts_quickly(&self) -> bool {
        true
    }

    /// Returns the latest exception that did not come from a line of the learner's code. It may be
    /// the adapter's fault, or a sign that the game does not fit the adapter.
    fn doubtful_exception(&self) -> Option<&str> {
        None
    }

    /// Returns whatever outside the target may have spoiled its games so far.
    fn doubt(&self) -> Option<Doubt> {
        None
    }

    /// Returns what was typed and what came back during the latest start or action.
    fn transcript(&self) -> Option<Transcript> {
        None
    }

    /// Returns a PNG of what the target shows now.
    fn screenshot(&mut self) -> Option<Vec<u8>> {
        None
    }
}

pub type Spares = std::sync::Arc<dyn Fn() -> Option<Box<dyn Driver>> + Send + Sync>;

/// Reports use this name to say which target was tested.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TargetName {
    Reference,
    Program(String),
    Console(String),
    Page(String),
    Undescribed,
}

impl std::fmt::Display for TargetName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Reference => f.write_str("the reference machine"),
            Self::Program(command) => write!(f, "the program \"{command}\""),
            Self::Console(command) => write!(f, "the console program \"{command}\""),
            Self::Page(page) => write!(f, "the page {page}, in Chromium"),
            Self::Undescribed => f.write_str("the game that fleetcheck finds in the submission"),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Start {
    Started(Box<Observation>),
    Refused(Vec<SetupError>),
    /// The target refused in its own words, which may have nothing to do with the fleet.
    RefusedWithMessage(String),
    /// The target does not play this rule set or this fixture.
    Unsupported,
}
