//! Tries failures again, since a target may carry state from one game to the next.
//!
//! Starting a process is slow, so we first play every scenario in a single process. A failure there
//! may be the doing of an earlier game, so it is played again in a fresh process.

use std::sync::Arc;

use tracing::info;

use super::{Failure, JudgingPolicy, Reproduces, Run, ScenarioRun, Selection, run_scenario};
use crate::driver::{Driver, TargetName};
use crate::scenario::Scenario;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RetryPolicy {
    /// The verdict in a fresh process stands.
    TrustFreshProcess,
    /// A second try must neither hide a fault nor blame the wrong game. So the failures are played
    /// again in one new process, last first: each then follows none of the games that it followed
    /// before. If all come out the same, they stand. Otherwise the whole round is repeated, and each
    /// failure also gets a process of its own. A failure that vanishes when alone and returns in
    /// company is caused by an earlier game. One that does not return is flaky.
    FindCause,
}

/// A scenario that has been played, with what it takes to play it again.
pub struct Attempt {
    pub run: ScenarioRun,
    /// Attempts in one group share a verdict, which their first failure decides.
    pub group: usize,
    /// Trying again showed this about the first try's failure.
    pub reproduces: Reproduces,
    /// The first try failed like this only because of an earlier game.
    pub leaked_failure: Option<Failure>,
    policy: JudgingPolicy,
    was_fresh: bool,
}

impl Attempt {
    pub fn play(
        scenario: &Arc<Scenario>,
        driver: &mut dyn Driver,
        policy: &JudgingPolicy,
        group: usize,
    ) -> Self {
        let mut was_fresh = !driver.is_used();
        let mut run = run_scenario(scenario, driver, policy);
        if let Some(error) = run.error.take_if(|error| error.needs_second_try) {
            info!(
                "\"{}\" is tried again, since this may be chance: {}",
                scenario.name, error.cause
            );
            driver.renew();
            was_fresh = true;
            run = run_scenario(scenario, driver, policy);
        }
        Self {
            run,
            group,
            reproduces: Reproduces::Always,
            leaked_failure: None,
            policy: policy.clone(),
            was_fresh,
        }
    }

    fn play_again(&self, driver: &mut dyn Driver) -> ScenarioRun {
        Self::play(&self.run.scenario, driver, &self.policy, self.group).run
    }

    fn is_doubtful(&self) -> bool {
        self.run.verdict.is_failure() && !self.was_fresh
    }

    fn fails_like(&self, other: &ScenarioRun) -> bool {
        match (Failure::first_in(&self.run), Failure::first_in(other)) {
            (Some(own), Some(other)) => own.is_same_as(&other),
            _ => false,
        }
    }
}

/// Plays the scenarios one after another, and calls `on_done` after each.
pub fn run_on(
    scenarios: &[Arc<Scenario>],
    selection: &Selection,
    driver: &mut dyn Driver,
    target: TargetName,
    on_done: impl Fn(),
) -> Run {
    let mut runs = Vec::new();
    for scenario in scenarios {
        let mut attempt = Attempt::play(scenario, driver, &selection.policy, runs.len());
        retry_failures(std::slice::from_mut(&mut attempt), driver, RetryPolicy::TrustFreshProcess);
        runs.push(attempt.run);
        on_done();
    }
    Run::new(target, runs, selection.clone())
}

/// The attempts must be in the order in which they were played.
pub fn retry_failures(attempts: &mut [Attempt], driver: &mut dyn Driver, policy: RetryPolicy) {
    if !attempts.iter().any(Attempt::is_doubtful) {
        return;
    }
    let mut repeated_round = Vec::new();
    if policy == RetryPolicy::FindCause {
        if fail_again_in_reverse(attempts, driver) {
            return;
        }
        info!("A failure came out differently, so every game is played again in its first order.");
        driver.renew();
        repeated_round.extend(attempts.iter().map(|attempt| attempt.play_again(driver)));
    }
    for (index, attempt) in attempts.iter_mut().enumerate() {
        if !attempt.is_doubtful() {
            continue;
        }
        let name = attempt.run.scenario.name.clone();
        info!("\"{name}\" failed after other games, so it is tried again in a fresh process.");
        driver.renew();
        let mut alone = attempt.play_again(driver);
        info!("In a fresh process, the verdict on \"{name}\" is {}.", alone.verdict);
        let first_verdict = attempt.run.verdict;
        match policy {
            RetryPolicy::TrustFreshProcess if alone.verdict != first_verdict => {
                alone.verdict_when_reused = Some(first_verdict);
            }
            RetryPolicy::TrustFreshProcess => {}
            RetryPolicy::FindCause if alone.verdict.is_failure() => {}
            RetryPolicy::FindCause if attempt.fails_like(&repeated_round[index]) => {
                info!("\"{name}\" fails only after other games, so the games share some state.");
                attempt.leaked_failure = Failure::first_in(&attempt.run)
                    .map(|failure| Failure { reproduces: Reproduces::AfterEarlierGame, ..failure });
                alone.verdict_when_reused = Some(first_verdict);
            }
            RetryPolicy::FindCause => {
                info!("\"{name}\" did not fail again, so the failure is flaky.");
                attempt.reproduces = Reproduces::Flaky;
                continue;
            }
        }
        attempt.run = alone;
    }
}

/// Only the first failure of each group is confirmed, since the later ones decide nothing.
fn fail_again_in_reverse(attempts: &[Attempt], driver: &mut dyn Driver) -> bool {
    driver.renew();
    for (index, attempt) in attempts.iter().enumerate().rev() {
        let has_earlier_failure = attempts[..index]
            .iter()
            .any(|other| other.group == attempt.group && other.run.verdict.is_failure());
        if !attempt.is_doubtful() || has_earlier_failure {
            continue;
        }
        info!(
            "\"{}\" is tried again in a new process, since an earlier game may have caused its failure.",
            attempt.run.scenario.name
        );
        if !attempt.fails_like(&attempt.play_again(driver)) {
            return false;
        }
    }
    true
}
