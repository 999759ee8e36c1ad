//! One trait for whatever can be played.

#[cfg(feature = "browser")]
pub mod browser;
mod child;
mod observation;
mod process;
mod reference;
#[cfg(unix)]
mod undertaker;

pub use observation::{Observation, OpaqueState, Remark, Results, ShipSeen, Side};
pub use process::Program;
pub use reference::Reference;

use crate::format::Via;
use crate::game::{Action, Setup, SetupError};

/// Takes an unchecked fixture and raw input, and shows what it can of the game.
pub trait Target {
    /// Begins a new game. Only a page has a use for the `viewport`.
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, Breakdown>;

    /// `None` means that the target has no such action, or cannot express this input.
    fn act(&mut self, action: &Action, via: Option<Via>) -> Result<Option<Observation>, Breakdown>;

    /// Drops whatever earlier games may have left behind. Returns whether they can leave anything.
    fn renew(&mut self) -> bool {
        false
    }

    /// A PNG of what it shows now.
    fn screenshot(&mut self) -> Option<Vec<u8>> {
        None
    }
}

/// Which target a run was against, as reports name it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TargetName {
    Reference,
    Program(String),
    #[cfg_attr(not(feature = "browser"), expect(dead_code, reason = "only a browser plays a page"))]
    Page(String),
}

impl std::fmt::Display for TargetName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Reference => f.write_str("the reference machine"),
            Self::Program(command) => write!(f, "the program \"{command}\""),
            Self::Page(page) => write!(f, "the page {page}, in Chromium"),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Start {
    Started(Box<Observation>),
    Refused(Vec<SetupError>),
    /// Refused in its own words, which may have nothing to do with the fleet.
    Objected(String),
    /// It does not play this rule set or this fixture.
    Unsupported,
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
