//! Runs scenarios on a target and judges each step.

mod judge;
mod record;
mod runner;
mod selection;
mod verdict;

pub use judge::Judged;
pub use record::{Drawing, Performed, Run, ScenarioRun, StepRun};
pub use runner::run_on_reference;
pub use selection::{Keys, Selection};
pub use verdict::{CheckVerdict, Tally, Verdict};
