//! Plays a scenario on a target, and hands each reply to the judge.

use std::sync::Arc;

use rayon::prelude::*;

use super::scenario_judge::refusal;
use super::{Judged, JudgingPolicy, Run, ScenarioJudge, ScenarioRun, Selection};
use crate::driver::{Driver, Reference, Start, TargetName};
use crate::game::{Fixture, Setup, SetupError};
use crate::progress::Progress;
use crate::scenario::{Body, Check, Scenario, Value};

pub fn run_on_reference(scenarios: &[Arc<Scenario>], selection: &Selection) -> Run {
    let progress = Progress::new("Replaying", scenarios.len());
    let run = |driver: &mut Reference, scenario| {
        progress.advance(1);
        run_scenario(scenario, driver, &selection.policy)
    };
    let runs = scenarios.par_iter().map_init(Reference::default, run).collect();
    Run::new(TargetName::Reference, runs, selection.clone())
}

pub fn run_scenario(
    scenario: &Arc<Scenario>,
    driver: &mut dyn Driver,
    policy: &JudgingPolicy,
) -> ScenarioRun {
    let mut run = match &scenario.body {
        Body::Steps(fixture, _) => play_steps(scenario, fixture, driver, policy),
        Body::SetupError(check) if policy.keys.includes(&check.subject) => {
            expect_refusal(scenario, check, driver)
        }
        Body::SetupError(_) | Body::Manual(_) => ScenarioRun::unplayed(scenario).conclude(),
    };
    if run.verdict.is_failure() && run.first_failed_step().is_none() {
        run.start_screenshot = driver.screenshot();
    }
    run
}

fn play_steps(
    scenario: &Arc<Scenario>,
    fixture: &Arc<Fixture>,
    driver: &mut dyn Driver,
    policy: &JudgingPolicy,
) -> ScenarioRun {
    if let Some(ship) = &scenario.refused_ship {
        driver.try_ship_first(ship);
    }
    let start = driver.start(&scenario.fixture.setup, scenario.viewport);
    let mut judge = ScenarioJudge::new(scenario, fixture, policy, start, driver.transcript());
    for step in scenario.steps() {
        let judged = match &step.action {
            Some(action) if judge.should_ask(action) => {
                let reply = driver.act(action, step.via);
                judge.step(Some(reply), driver.transcript())
            }
            _ => judge.step(None, None),
        };
        if let Some(judged) = judged
            && judged.has_failed()
        {
            judged.screenshot = driver.screenshot();
        }
    }
    judge.finish()
}

/// A refusal in the target's own words may have nothing to do with the fleet, so it counts only if
/// the target then accepts a legal fleet.
fn expect_refusal(scenario: &Arc<Scenario>, check: &Check, driver: &mut dyn Driver) -> ScenarioRun {
    let mut run = ScenarioRun::unplayed(scenario);
    let setup = &scenario.fixture.setup;
    let is_expected = |&error: &SetupError| Value::word(error) == check.expected;
    let has_expected_fault = (scenario.fixture.validated.as_ref())
        .is_err_and(|faults| faults.iter().any(|fault| is_expected(&fault.error)));
    let performed = match start(&mut run, setup, driver) {
        Start::Started(_) => Some(Value::None),
        Start::Refused(errors) if errors.iter().any(is_expected) => Some(check.expected.clone()),
        Start::Refused(errors) => Some(refusal(errors)),
        Start::RefusedWithMessage(_) if !has_expected_fault => {
            Some(Value::Word("a refusal, though the fixture has no such fault"))
        }
        Start::RefusedWithMessage(_) => match start(&mut run, &setup.with_valid_fleet(), driver) {
            Start::Started(_) => Some(check.expected.clone()),
            Start::Unsupported => None,
            _ => Some(Value::Word("a refusal of a legal fleet too")),
        },
        Start::Unsupported => None,
    };
    run.start = Some(Judged::new(check.clone(), performed));
    run.conclude()
}

/// An error is kept in the run and returned as `Unsupported`, since both leave nothing to check.
fn start(run: &mut ScenarioRun, setup: &Setup, driver: &mut dyn Driver) -> Start {
    let started = driver.start(setup, run.scenario.viewport);
    run.start_transcripts.extend(driver.transcript());
    run.is_unsupported = matches!(started, Ok(Start::Unsupported));
    match started {
        Ok(start) => start,
        Err(error) => {
            run.error = Some(error);
            Start::Unsupported
        }
    }
}
