//! Runs scenarios on an outside target, and diagnoses its failures.

use std::collections::HashSet;
use std::sync::Arc;

use super::diagnoser::Diagnoser;
use super::experiment::Experiment;
use super::faults::{ExperimentGame, Fault, catalogue, machine_with};
use super::symptoms::subjects;
use crate::driver::{Driver, Reference, TargetName};
use crate::format::INLINE_NAME;
use crate::game::Fixture;
use crate::scenario::Scenario;
use crate::verify::{Diagnosis, Run, ScenarioRun, Selection, run_on, run_scenario};

pub fn run_and_diagnose(
    scenarios: &[Arc<Scenario>],
    selection: &Selection,
    driver: &mut dyn Driver,
    target: TargetName,
    on_done: impl Fn(),
) -> Run {
    let run = run_on(scenarios, selection, driver, target, on_done);
    let runs = &run.scenarios;
    let policy = &selection.policy;
    let failed: Vec<_> = runs.iter().filter(|run| run.differences().next().is_some()).collect();
    let is_leaky = runs.iter().any(|run| run.verdict_when_reused.is_some());
    let named = Diagnoser { driver, policy, is_leaky }.diagnose(&experiments_for(&failed));

    let mut model = machine_with(named.iter().map(|&(fault, _)| fault));
    let unexplained = failed
        .iter()
        .filter(|run| !fails_alike(run, &run_scenario(&run.scenario, &mut *model, policy)));
    let unexplained = unexplained
        .map(|run| format!("{} ({})", run.scenario.name, run.scenario.fixture.setup.name))
        .collect();
    let diagnosis = Diagnosis {
        faults: named.into_iter().map(|(_, diagnosed)| diagnosed).collect(),
        unexplained,
    };
    Run { diagnosis, ..run }
}

/// Returns two experiments for each fault that could explain one of these failures. One is on the
/// simplest fixture, and one on a board of another size, since a program with a fixed board may skip steps.
pub fn experiments_for(failed: &[&ScenarioRun]) -> Vec<Experiment> {
    let case = |run: &&ScenarioRun| {
        let acted = run.steps.iter().filter(|step| step.step.action.is_some());
        let trial = ExperimentGame {
            setup: run.scenario.fixture.setup.clone(),
            actions: acted.clone().filter_map(|step| step.step.action.clone()).collect(),
        };
        let moment =
            |step: Option<usize>| acted.clone().filter(|acted| Some(acted.number) <= step).count();
        Some((
            playable(&run.scenario)?,
            trial,
            run.differences().map(|(step, _)| moment(step)).collect::<Vec<_>>(),
        ))
    };
    let mut cases: Vec<_> = failed.iter().filter_map(case).collect();
    cases.sort_by_key(|(fixture, trial, _)| (simplicity(fixture), trial.actions.len()));
    let experiment = |fault: &'static Fault| {
        let explained = cases.iter().filter(|(fixture, trial, moments)| {
            fault.is_possible_in(fixture) && could_explain(fault, trial, moments)
        });
        let mut sizes = HashSet::new();
        let is_new = |fixture: &&Arc<Fixture>| sizes.insert(fixture.size());
        explained
            .map(|(fixture, ..)| fixture)
            .filter(is_new)
            .filter_map(|fixture| Experiment::on(fault, fixture))
            .take(2)
            .collect::<Vec<_>>()
    };
    catalogue().flat_map(experiment).collect()
}

/// Returns the scenario's fixture, or a legal one like it if the fixture is illegal on purpose.
pub fn playable(scenario: &Scenario) -> Option<Arc<Fixture>> {
    let file = &scenario.fixture;
    file.validated
        .clone()
        .ok()
        .or_else(|| file.setup.with_valid_fleet().validate().ok().map(Arc::new))
}

/// Sorts the plainest rules, named fixtures and small boards first.
pub fn simplicity(fixture: &Fixture) -> impl Ord + use<> {
    (
        fixture.rules().preset,
        fixture.rules().has_house_rules(),
        fixture.name() == INLINE_NAME,
        fixture.size().area(),
    )
}

/// Returns whether a machine with this fault shows something wrong after one of these numbers of actions.
pub fn could_explain(fault: &Fault, trial: &ExperimentGame, moments: &[usize]) -> bool {
    let faulty = trial.play(&mut *machine_with([fault]));
    let rules = trial.play(&mut Reference::default());
    moments.iter().any(|&moment| match (faulty.after(moment), rules.after(moment)) {
        (Some(faulty_step), Some(step)) => subjects(&rules, moment)
            .iter()
            .any(|subject| faulty_step.value(subject) != step.value(subject)),
        (faulty_step, step) => moment == 0 && faulty_step.is_some() != step.is_some(),
    })
}

/// Returns whether the model fails every step that the target does.
fn fails_alike(target: &ScenarioRun, model: &ScenarioRun) -> bool {
    target.differences().all(|(step, _)| model.differences().any(|(own, _)| own == step))
}
