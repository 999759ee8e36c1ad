//! The second stage: it plays the rubric's games on a submission, and records them.

use std::collections::VecDeque;
use std::sync::Arc;

use tracing::info;

use super::assignment::{Assignment, RubricLine};
use super::blame::owner_of_failure;
use super::games::{RecordedGame, RecordedGames};
use super::hidden::play_hidden_fleets;
use crate::criteria::{Criterion, FleetSource};
use crate::driver::{Driver, DriverError, ErrorKind, play_side_by_side};
use crate::game::{Action, Phase};
use crate::scenario::{Scenario, Subject};
use crate::verify::{
    Attempt, Failure, Reproduces, RetryPolicy, ScenarioRun, StepRun, Verdict, retry_failures,
};

/// The seed chooses the shots at hidden fleets.
pub fn play(assignment: &Assignment, driver: &mut dyn Driver, seed: u64) -> RecordedGames {
    if assignment.layouts.source == FleetSource::Hidden {
        return play_hidden_fleets(assignment, driver, seed);
    }
    let (mut attempts, stopped) = play_each_once(assignment, driver);
    if stopped.is_none() {
        retry_failures(&mut attempts, driver, RetryPolicy::FindCause);
        charge_marks_once(assignment, &mut attempts, driver);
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

/// Also returns the first error, if no game can be started.
fn play_each_once(
    assignment: &Assignment,
    driver: &mut dyn Driver,
) -> (Vec<Attempt>, Option<DriverError>) {
    let mut left = VecDeque::new();
    for (place, line) in assignment.rubric.iter().enumerate() {
        left.extend(line.scenarios.iter().map(|scenario| (place, scenario)));
    }
    let mut attempts: Vec<Attempt> = Vec::new();
    let mut played_ahead: Option<VecDeque<Option<Attempt>>> = None;
    let mut is_known_to_start = false;
    let mut lost_line = None;
    while let Some((place, scenario)) = left.pop_front() {
        let ready = played_ahead.as_mut().and_then(VecDeque::pop_front).flatten();
        if lost_line == Some(place) {
            continue;
        }
        let line = &assignment.rubric[place];
        if attempts.last().is_none_or(|last| last.group != place) {
            info!("Playing the line {}.", line.label());
        }
        let attempt = ready.unwrap_or_else(|| {
            Attempt::play(scenario, driver, &assignment.policy_for(line.criterion), place)
        });
        if is_optional_reset(assignment, line, &attempt.run) {
            continue;
        }
        let run = &attempts.push_mut(attempt).run;
        if let Some(error) = run.error.as_ref().filter(|error| error.kind != ErrorKind::Crashed) {
            if run.never_started() && !is_known_to_start {
                if !starts_an_ordinary_game(assignment, driver) {
                    let error = error.clone();
                    return (attempts, Some(error));
                }
                is_known_to_start = true;
            }
            // Each hang costs a timeout, and the line is lost already.
            if !scenario.is_extra {
                lost_line = Some(place);
            }
        }
        if played_ahead.is_none()
            && driver.sleeps()
            && let Some(spares) = driver.spares()
        {
            let play = |&(place, scenario): &(usize, &Arc<Scenario>)| {
                let criterion = assignment.rubric[place].criterion;
                // Those games must follow each other in one process.
                if criterion == Some(Criterion::NewGame) {
                    return None;
                }
                let spare = &mut *spares()?;
                let attempt =
                    Attempt::play(scenario, spare, &assignment.policy_for(criterion), place);
                // An error may come from the crowd, so that game is played again by itself.
                attempt.run.error.is_none().then_some(attempt)
            };
            played_ahead = Some(play_side_by_side(left.make_contiguous(), play).into());
        }
    }
    let stopped = match attempts.first() {
        Some(first) if attempts.iter().all(|it| it.run.never_started()) => first.run.error.clone(),
        _ => None,
    };
    (attempts, stopped)
}

/// A start may fail because of its fleet. We always try the same two fleets, which have each ship
/// lying both ways, so that the rubric's order cannot matter.
fn starts_an_ordinary_game(assignment: &Assignment, driver: &mut dyn Driver) -> bool {
    let mut scripts = (0..2).filter_map(|layout| assignment.layouts.script(layout).ok());
    let starts = scripts.any(|script| driver.start(&script.setup, None).is_ok());
    driver.renew();
    starts
}

/// If the words are right and the marks are wrong even at plain shots, every game fails. One line
/// pays for that, and the others are played again and judged without the marks.
fn charge_marks_once(assignment: &Assignment, attempts: &mut [Attempt], driver: &mut dyn Driver) {
    let criterion_of = |attempt: &Attempt| assignment.rubric[attempt.group].criterion;
    let with_wrong_marks = attempts.iter().filter(|attempt| {
        Failure::first_in(&attempt.run).is_some_and(|failure| failure.is_only_in_marks())
            && matches!(
                owner_of_failure(&attempt.run),
                Some(Criterion::HitAndMiss | Criterion::Edges)
            )
    });
    let Some(paying) = with_wrong_marks.filter_map(criterion_of).min() else { return };
    if !assignment.policy.keys.includes(&Subject::Result) {
        return;
    }
    info!(
        "The marks are wrong, and {paying} pays for that. The other lines are judged without them."
    );
    for attempt in attempts {
        let criterion = criterion_of(attempt);
        if criterion.is_some_and(|own| own != paying) && attempt.run.verdict == Verdict::Failed {
            let mut policy = assignment.policy_for(criterion);
            policy.keys = policy.keys.without_marks();
            driver.renew();
            *attempt = Attempt::play(&attempt.run.scenario, driver, &policy, attempt.group);
        }
    }
}

/// A page or a console may offer its reset only once the game is over.
fn is_optional_reset(assignment: &Assignment, line: &RubricLine, run: &ScenarioRun) -> bool {
    let is_skipped_reset = |step: &StepRun| {
        step.is_unsupported
            && step.phase == Phase::Playing
            && step.step.action == Some(Action::Reset)
    };
    !assignment.driver.is_program()
        && line.criterion == Some(Criterion::Reset)
        && line.scenarios.len() > 1
        && run.steps.iter().any(is_skipped_reset)
        && !run.verdict.is_failure()
}
