//! Verifies files on the reference machine without holding them all in memory. One task reads a
//! file, runs its scenarios and renders them, and then drops the steps of those that passed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Run, ScenarioRun, Selection, StepRun, Verdict, run_scenario};
use crate::driver::{Reference, TargetName};
use crate::format::{Course, Expectations, map_scenarios};
use crate::scenario::{Body, Scenario};
use crate::source::{Problem, Source};

pub struct StreamedRun<T> {
    /// A scenario that passed may have no steps here, and no source text. Its name, fixture,
    /// verdict and counts are as they were.
    pub run: Run,
    /// This holds what `render` made of each of the run's scenarios, in the same order.
    pub rendered: Vec<T>,
}

/// `render` sees each selected scenario's run while it is still whole. `warn` gets the warnings
/// about the files, once all of them have been read without an error.
pub fn stream_on_reference<T: Send>(
    course: &Course,
    paths: &[PathBuf],
    selection: &Selection,
    render: impl Fn(&ScenarioRun) -> T + Sync,
    warn: impl FnOnce(&[Problem]),
) -> Result<StreamedRun<T>, Vec<Problem>> {
    let known_tags = Mutex::new(BTreeSet::new());
    let is_first = AtomicBool::new(true);
    let run_and_render = |scenario: Arc<Scenario>| {
        if !selection.tags.is_empty() {
            let mut known_tags = known_tags.lock().unwrap_or_else(PoisonError::into_inner);
            known_tags.extend(scenario.tags.iter().cloned());
        }
        if !selection.includes(&scenario) {
            return None;
        }
        let run = run_scenario(&scenario, &mut Reference::default(), &selection.policy);
        let rendered = render(&run);
        // The first scenario may turn out to be the only one, and then its steps are printed.
        let stays_whole = is_first.swap(false, Relaxed) || needs_attention(&run);
        // The box keeps the lists small that the results pass through.
        Some(Box::new((if stays_whole { run } else { without_steps(run) }, rendered)))
    };
    let loaded = map_scenarios(course, paths, Expectations::Required, "Replaying", run_and_render)?;
    warn(&loaded.warnings);

    let (runs, rendered): (Vec<_>, _) =
        loaded.scenarios.into_iter().flatten().map(|it| *it).unzip();
    let known_tags = known_tags.into_inner().unwrap_or_else(PoisonError::into_inner);
    selection.validate(&known_tags, runs.len())?;
    Ok(StreamedRun { run: Run::new(TargetName::Reference, runs, selection.clone()), rendered })
}

/// Returns whether a summary or a warning may point at one of this run's steps.
fn needs_attention(run: &ScenarioRun) -> bool {
    run.verdict != Verdict::Passed || run.steps.iter().any(StepRun::is_rejected_unasked)
}

fn without_steps(run: ScenarioRun) -> ScenarioRun {
    let whole = &*run.scenario;
    let Body::Steps(fixture, _) = &whole.body else { return run };
    let scenario = Scenario {
        source: Arc::new(Source::new(&whole.source.path, String::new())),
        file: whole.file.clone(),
        name: whole.name.clone(),
        about: None,
        tags: whole.tags.clone(),
        fixture: whole.fixture.clone(),
        body: Body::Steps(fixture.clone(), Vec::new()),
        setup_steps: 0,
        refused_ship: None,
        ..*whole
    };
    ScenarioRun { scenario: Arc::new(scenario), steps: Vec::new(), ..run }
}
