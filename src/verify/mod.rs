//! Runs scenarios through a driver and judges each step. The result is a [`Run`], from which every
//! report and grade is drawn. Coverage and `--bless` build on the same runs.

mod bless;
pub mod coverage;
mod difference;
mod failure;
mod judge;
mod keys;
mod lockstep;
mod policy;
mod record;
mod recording;
mod retry;
mod runner;
mod scenario_judge;
mod selection;
mod streaming;
mod verdict;

pub use bless::{Blessing, bless};
pub use difference::{Difference, open_checks, why_rejected};
pub use failure::{Failure, OnHiddenFleet, Reproduces};
pub use judge::{Judged, compare_all};
pub use keys::Keys;
pub use lockstep::{Lockstep, StepOutcome};
pub use policy::{JudgingPolicy, Tolerance};
pub use record::{Diagnosed, Diagnosis, Run, ScenarioRun, StepRun};
pub use recording::RecordedScenario;
pub use retry::{Attempt, RetryPolicy, retry_failures, run_on};
pub use runner::{run_on_reference, run_scenario};
pub use scenario_judge::ScenarioJudge;
pub use selection::Selection;
pub use streaming::{StreamedRun, stream_on_reference};
pub use verdict::{CheckVerdict, Tally, Verdict};
