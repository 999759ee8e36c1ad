//! The library's public face.

#[cfg(test)]
mod reader_fuzzing;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::driver::{Battleship, InProcess, TargetName};
use crate::format::{Course, Expectations, load_scenarios};
use crate::report::diagnostic;
use crate::scenario::Scenario;
use crate::source::Problem;
use crate::trace::{self, TraceReader};
use crate::verify::{Difference, Run, Selection, Verdict, run_on, stream_on_reference};

/// What [`verify`] or [`verify_game`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verification {
    /// No scenario failed and at least one checked something, so `fleetcheck verify` would exit 0.
    pub passed: bool,
    /// The scenarios are in the order of their files' paths.
    pub scenarios: Vec<ScenarioResult>,
}

/// What became of one scenario.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScenarioResult {
    /// The scenario's name.
    pub name: String,
    /// The file that holds it.
    pub path: PathBuf,
    /// Its verdict.
    pub verdict: Verdict,
    /// A sentence for each check that differs, and for a panic. The wording is for people and may change.
    pub differences: Vec<String>,
}

/// Input that cannot be read. It displays every cause, with file, line and column.
#[derive(Debug, Clone)]
pub struct InputError(Vec<Problem>);

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for problem in &self.0 {
            write!(f, "{}", anstream::adapter::strip_str(&diagnostic::problem(problem)))?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

/// Replays the scenarios in a file or folder against the reference machine. It writes no report.
pub fn verify(path: impl AsRef<Path>) -> Result<Verification, InputError> {
    let course = Course::nearest().map_err(|problem| InputError(problem.into()))?;
    let paths = [path.as_ref().to_owned()];
    let streamed = stream_on_reference(&course, &paths, &Selection::default(), |_| (), |_| ());
    Ok(summary(&streamed.map_err(InputError)?.run))
}

/// Replays the scenarios in a file or folder against your own game. It writes no report.
pub fn verify_game(
    game: &mut impl Battleship,
    path: impl AsRef<Path>,
) -> Result<Verification, InputError> {
    let (scenarios, name) = (load(path.as_ref())?, TargetName::Program("in-process".into()));
    Ok(summary(&run_on(&scenarios, &Selection::default(), &mut InProcess::new(game), name, || {})))
}

fn load(path: &Path) -> Result<Vec<Arc<Scenario>>, InputError> {
    let load = || load_scenarios(&Course::nearest()?, &[path.to_owned()], Expectations::Required);
    load().map(|loaded| loaded.scenarios).map_err(InputError)
}

fn summary(run: &Run) -> Verification {
    let results = run.scenarios.iter().map(|run| ScenarioResult {
        name: run.scenario.name.clone(),
        path: run.scenario.source.path.clone(),
        verdict: run.verdict,
        differences: Difference::all(run)
            .map(|difference| difference.sentence())
            .chain(run.error.iter().map(|error| error.cause.clone()))
            .collect(),
    });
    Verification { passed: run.why_not_green(false).is_none(), scenarios: results.collect() }
}

/// Whether a trace has an action, is whole, and agrees with the rules, so `fleetcheck replay` would exit 0.
pub fn audit(trace: impl AsRef<Path>) -> Result<bool, InputError> {
    let found =
        TraceReader::open(trace.as_ref()).and_then(|reader| trace::audit(reader, |_| Ok(())));
    found
        .map(|found| found.failure.is_none() && found.actions > 0)
        .map_err(|problem| InputError(problem.into()))
}
