//! One trait for whatever can be played.

mod observation;
mod reference;

pub use observation::{Observation, Results, ShipSeen, Side};
pub use reference::Reference;

use crate::format::Via;
use crate::game::{Action, Setup, SetupError};

/// Takes an unchecked fixture and raw input, and shows what it can of the game.
pub trait Target {
    /// Begins a new game. Only a page has a use for the `viewport`.
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, Breakdown>;

    /// `None` means that the target has no such action, or cannot express this input.
    fn act(&mut self, action: &Action, via: Option<Via>) -> Result<Option<Observation>, Breakdown>;
}

#[derive(Debug, Clone)]
pub enum Start {
    Started(Box<Observation>),
    Refused(Vec<SetupError>),
}

/// The target crashed, hung or broke the protocol.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Breakdown {
    pub cause: String,
    /// Its last lines of output.
    pub output: Vec<String>,
}

impl Breakdown {
    pub fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), output: Vec::new() }
    }
}
