//! The second stage: it plays the rubric's games on a submission, and records them.

use tracing::info;

use super::assignment::{Assignment, RubricLine};
use super::games::{RecordedGame, RecordedGames};
use super::hidden::play_hidden_fleets;
use crate::criteria::{Criterion, FleetSource};
use crate::driver::{Driver, DriverError, ErrorKind};
use crate::game::{Action, Phase};
use crate::verify::{
    Attempt, Failure, Reproduces, RetryPolicy, ScenarioRun, StepRun, retry_failures,
};

/// The seed chooses the shots at hidden fleets.
pub fn play(assignment: &Assignment, driver: &mut dyn Driver, seed: u64) -> RecordedGames {
    if assignment.layouts.source == FleetSource::Hidden {
        return play_hidden_fleets(assignment, driver, seed);
    }
    let (mut attempts, stopped) = play_each_once(assignment, driver);
    if stopped.is_none() {
        retry_failures(&mut attempts, driver, RetryPolicy::FindCause);
    }
    let mut recorded = RecordedGames { stopped, ..RecordedGames::default() };
    for Attempt { run, group: line, reproduces, leaked_failure, .. } in attempts {
        recorded.leaked_failure = recorded.leaked_failure.or(leaked_failure);
        let mut failure = Failure::first_in(&run);
        if let Some(failure) = &mut failure
            && reproduces == Reproduces::Flaky
        {
            failure.reproduces = reproduces;
        }
        // A game that fails by itself says nothing about what one game leaves for the next.
        let is_new_game = assignment.rubric[line].criterion == Some(Criterion::NewGame);
        let setup_steps = if is_new_game { usize::MAX } else { run.scenario.setup_steps };
        recorded.games.push(RecordedGame { line, run, failure, setup_steps, blamed: None });
    }
    recorded
}

/// Also returns the first error, if no game ever started.
fn play_each_once(
    assignment: &Assignment,
    driver: &mut dyn Driver,
) -> (Vec<Attempt>, Option<DriverError>) {
    let mut attempts: Vec<Attempt> = Vec::new();
    let mut has_started = false;
    'rubric: for (place, line) in assignment.rubric.iter().enumerate() {
        info!("Playing the line {}.", line.label());
        let policy = assignment.policy_for(line.criterion);
        for scenario in &line.scenarios {
            let attempt = Attempt::play(scenario, driver, &policy, place);
            if is_optional_reset(assignment, line, &attempt.run) {
                continue;
            }
            has_started |= !attempt.run.never_started();
            let error_kind = attempt.run.error.as_ref().map(|error| error.kind);
            attempts.push(attempt);
            match error_kind {
                None | Some(ErrorKind::Crashed) => {}
                // Each hang costs a timeout, and the line is lost already.
                Some(_) if has_started => break,
                // One failed start may be due to its game, so the next line gets a try.
                Some(ErrorKind::Stopped) if attempts.len() == 1 => break,
                Some(_) => break 'rubric,
            }
        }
    }
    let stopped = match attempts.first() {
        Some(first) if !has_started => first.run.error.clone(),
        _ => None,
    };
    (attempts, stopped)
}

/// A page may offer its reset only once the game is over.
fn is_optional_reset(assignment: &Assignment, line: &RubricLine, run: &ScenarioRun) -> bool {
    let is_skipped_reset = |step: &StepRun| {
        step.is_unsupported
            && step.phase == Phase::Playing
            && step.step.action == Some(Action::Reset)
    };
    assignment.driver.is_page()
        && line.criterion == Some(Criterion::Reset)
        && line.scenarios.len() > 1
        && run.steps.iter().any(is_skipped_reset)
        && !run.verdict.is_failure()
}
