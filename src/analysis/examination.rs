//! Runs scenarios on an outside target, and diagnoses its failures.

use super::diagnosis::{Case, Clinic};
use super::episode::Taped;
use crate::faults::machine_with;
use crate::format::Scenario;
use crate::progress::Progress;
use crate::target::{Target, TargetName};
use crate::verify::{Diagnosis, Run, ScenarioRun, Selection, Series, Verdict, run_scenario};

pub fn examine<'a>(
    scenarios: &'a [Scenario],
    selection: &Selection,
    target: &mut dyn Target,
    name: TargetName,
    progress: &Progress,
) -> Run<'a> {
    let (mut taped, mut series) = (Taped { target, episodes: Vec::new() }, Series::default());
    let (mut runs, mut cases) = (Vec::new(), Vec::new());
    for scenario in scenarios {
        let run = series.run(scenario, &mut taped, &selection.keys);
        let episode =
            taped.episodes.drain(..).rfind(|episode| episode.setup == scenario.fixture.setup);
        let has_failed = run.differences().next().is_some();
        cases.extend(episode.map(|episode| Case { episode, has_failed }));
        runs.push(run);
        progress.advance(1);
    }
    let (faults, diagnosed) = Clinic { target, keys: &selection.keys, cases }.diagnose();
    let mut model = machine_with(faults);
    let failed = runs.iter().filter(|run| run.verdict == Verdict::Failed);
    let unexplained = failed
        .filter(|run| !fails_alike(run, &run_scenario(run.scenario, &mut *model, &selection.keys)));
    let unexplained = unexplained
        .map(|run| format!("{} ({})", run.scenario.name, run.scenario.fixture.setup.name))
        .collect();
    Run {
        target: name,
        scenarios: runs,
        selection: selection.clone(),
        diagnosis: Diagnosis { faults: diagnosed, unexplained },
    }
}

/// Whether the model fails every step that the target does.
fn fails_alike(target: &ScenarioRun<'_>, model: &ScenarioRun<'_>) -> bool {
    target.differences().all(|(step, _)| model.differences().any(|(own, _)| own == step))
}
