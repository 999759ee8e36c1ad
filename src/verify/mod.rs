//! Runs scenarios on a target and judges each step; audits a trace.

mod audit;
mod bless;
mod judge;
mod lockstep;
mod parting;
mod performed;
mod record;
mod recording;
mod runner;
mod score;
mod selection;
mod series;
mod verdict;

pub use audit::{Audit, Finding, Progress, Stop};
pub use bless::bless;
pub use judge::{Judged, compare_all};
pub use lockstep::{Lockstep, Reply};
pub use parting::first_parting;
pub use performed::{Drawing, Performed};
pub use record::{Diagnosed, Diagnosis, Run, ScenarioRun, StepRun};
pub use recording::RecordedScenario;
pub use runner::{run_on_reference, run_scenario};
pub use selection::{Keys, Selection};
pub use series::Series;
pub use verdict::{CheckVerdict, Tally, Verdict};
