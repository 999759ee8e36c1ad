//! Runs scenarios on a target and judges each step; audits a trace.

mod audit;
mod bless;
mod judge;
mod parting;
mod record;
mod recording;
mod runner;
mod selection;
mod verdict;

pub use audit::{Audit, Finding, Progress, Stop};
pub use bless::bless;
pub use judge::{Judged, compare_all};
pub use parting::first_parting;
pub use record::{Drawing, Performed, Run, ScenarioRun, StepRun};
pub use recording::RecordedScenario;
pub use runner::{run_on_reference, run_scenario};
pub use selection::{Keys, Selection};
pub use verdict::{CheckVerdict, Tally, Verdict};
