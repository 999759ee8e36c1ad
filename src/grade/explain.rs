//! The fourth stage: it shortens each failure, and looks for a known fault behind it. It may play
//! more games for that, but it never changes a verdict.

use std::sync::OnceLock;

use tracing::info;

use super::assignment::Assignment;
use super::line::GradedLine;
use super::same_game::SameGame;
use crate::criteria::{Criterion, FleetSource, Layouts};
use crate::diagnose::faults::catalogue;
use crate::diagnose::{Comparer, Diagnoser, Experiment, experiments_for};
use crate::driver::{Driver, ErrorKind};
use crate::game::{Action, Keyword};
use crate::scenario::{Key, Subject};
use crate::verify::{
    Diagnosed, Failure, Judged, JudgingPolicy, Keys, OnHiddenFleet, Reproduces, Run, ScenarioRun,
    StepRun,
};

/// Shortening one failure may take this many games, if a game starts quickly.
const MOST_QUICK_GAMES: usize = 300;
const MOST_SLOW_GAMES: usize = 12;
/// Every try takes seconds if the program sleeps, so only a short failure is made shorter.
const MOST_SLEEPY_ACTIONS: usize = 4;
const MOST_NOTES: usize = 3;

pub struct Explainer<'a> {
    assignment: &'a Assignment,
    /// Each fault in the catalogue has one experiment, which the whole class shares.
    experiments: Vec<OnceLock<Option<Experiment>>>,
}

impl<'a> Explainer<'a> {
    pub fn new(assignment: &'a Assignment) -> Self {
        Self { assignment, experiments: catalogue().map(|_| OnceLock::new()).collect() }
    }

    /// Shortens the lines' failures, and adds a diagnosis to the run. It returns the differences in
    /// keys that earn no points. `is_leaky` says that the program keeps state between games.
    pub fn explain(
        &self,
        lines: &mut [GradedLine],
        run: &mut Run,
        driver: &mut dyn Driver,
        is_leaky: bool,
    ) -> Vec<Failure> {
        let is_hidden = self.assignment.layouts.source == FleetSource::Hidden;
        for line in lines.iter_mut().filter(|line| line.is_broken()) {
            let Some(failure) = &mut line.failure else { continue };
            info!("The line {} is broken: {}.", line.name, failure.summary());
            if !is_hidden {
                shorten(failure, driver, &self.assignment.policy_for(line.criterion), is_leaky);
            } else if let Some(faults) = self.explain_on_its_fleet(failure, line.criterion, driver)
            {
                for fault in faults {
                    if run.diagnosis.faults.iter().all(|known| known.name != fault.name) {
                        run.diagnosis.faults.push(fault);
                    }
                }
            } else if self.assignment.driver.is_page() {
                take_screenshot(failure, driver);
            }
            for transcript in failure.earlier_dialogue.iter().chain(&failure.transcript) {
                info!("{}", transcript.brief().join("\n"));
            }
        }
        if is_hidden {
            return Vec::new();
        }
        if !driver.sleeps() {
            run.diagnosis.faults = self.diagnose(driver, lines, run, is_leaky);
        }
        ungraded_differences(run)
    }

    /// Shortens a failure on a hidden fleet and diagnoses it, if its game can be played again. An
    /// answer that no fleet explains needs the whole game to show it, so that is left as it is.
    fn explain_on_its_fleet(
        &self,
        failure: &mut Failure,
        criterion: Option<Criterion>,
        driver: &mut dyn Driver,
    ) -> Option<Vec<Diagnosed>> {
        let hidden = failure.hidden.clone().filter(|hidden| hidden.reason.is_none())?;
        let fixture = failure.fixture.validated.clone().ok()?;
        // Only our guess at the fleet says what a first shot should do, and a reset may bring a new fleet.
        let is_first_shot = failure.last_outcome()?.result.is_shot();
        if is_first_shot && failure.error.is_none()
            || driver.sleeps()
            || failure.actions.contains(&Action::Reset)
            || !is_quick_to_repeat(failure)
        {
            return None;
        }
        let mut driver = SameGame {
            driver,
            setup: self.assignment.layouts.fixture.setup(),
            number: hidden.game,
        };
        let policy = self.assignment.policy_for(criterion);
        let narrowed = policy_for_shortening(failure, &policy);
        let again = Comparer::new(&mut driver, &failure.fixture, &narrowed)?
            .play_afresh(&failure.actions)?;
        if !again.is_like(failure) || again.actions != failure.actions {
            return None;
        }
        failure.screenshot = again.screenshot;
        shorten(failure, &mut driver, &policy, false);
        failure.hidden = Some(OnHiddenFleet { played: failure.actions.clone(), ..hidden });

        let layouts = Layouts::new(fixture, FleetSource::Fixed);
        let suspected =
            catalogue().filter(|fault| fault.criterion == criterion && failure.error.is_none());
        let experiments: Vec<_> =
            suspected.filter_map(|fault| Experiment::design(fault, &[&layouts])).collect();
        let mut diagnoser =
            Diagnoser { driver: &mut driver, policy: &self.assignment.policy, is_leaky: false };
        Some(diagnoser.diagnose(&experiments).into_iter().map(|(_, diagnosed)| diagnosed).collect())
    }

    /// Only the faults that could have cost a line are tried.
    fn diagnose(
        &self,
        driver: &mut dyn Driver,
        lines: &[GradedLine],
        run: &Run,
        is_leaky: bool,
    ) -> Vec<Diagnosed> {
        let mut suspected: Vec<Criterion> = Vec::new();
        let mut own_runs: Vec<&ScenarioRun> = Vec::new();
        for line in lines {
            let Some(failure) = &line.failure else { continue };
            if failure.reproduces != Reproduces::Always || failure.error.is_some() {
                continue;
            }
            if let Some(criterion) = line.blocked_by.or(line.criterion) {
                suspected.push(criterion);
                suspected.extend(criterion.definition().also_suspects);
            }
            if line.criterion.is_none() {
                own_runs.extend(&run.scenarios[line.runs.clone()]);
            }
        }
        let mut experiments = Vec::new();
        for (fault, cached) in catalogue().zip(&self.experiments) {
            if fault.criterion.is_some_and(|own| suspected.contains(&own)) {
                let design = || Experiment::design(fault, &[&self.assignment.layouts]);
                experiments.extend(cached.get_or_init(design));
            }
        }
        let own_experiments = experiments_for(&own_runs);
        experiments.extend(&own_experiments);
        if !experiments.is_empty() {
            info!("Playing short games to look for a known fault.");
        }
        let mut diagnoser = Diagnoser { driver, policy: &self.assignment.policy, is_leaky };
        diagnoser.diagnose(experiments).into_iter().map(|(_, diagnosed)| diagnosed).collect()
    }
}

/// On a hidden fleet we learn which answer was false only after the game, and a picture of every
/// step would take too long. A page is seeded, so we play the game up to that answer once more.
fn take_screenshot(failure: &mut Failure, driver: &mut dyn Driver) {
    let Some(hidden) = &failure.hidden else { return };
    driver.number_game(hidden.game);
    if driver.start(&failure.fixture.setup, None).is_ok() {
        for action in &hidden.played {
            if driver.act(action, None).is_err() {
                break;
            }
        }
    }
    failure.screenshot = driver.screenshot();
}

/// A program that hangs or exits is not made to do so again and again.
fn is_quick_to_repeat(failure: &Failure) -> bool {
    failure.reproduces == Reproduces::Always
        && failure.error.as_ref().is_none_or(|error| error.kind == ErrorKind::Crashed)
}

/// Another fault must not end the search early, so only the key that went wrong is compared.
fn policy_for_shortening(failure: &Failure, policy: &JudgingPolicy) -> JudgingPolicy {
    let keys = match failure.differences.first().map(|judged| &judged.check.subject) {
        None => Keys::only([Key::Result.word()]),
        Some(Subject::Cell(..)) => Keys::only([Key::Cells.word(), Key::Board.word()]),
        Some(Subject::Unchanged) => policy.keys.clone(),
        Some(subject) => Keys::only([subject.key()]),
    };
    JudgingPolicy { keys, ..policy.clone() }
}

fn shorten(failure: &mut Failure, driver: &mut dyn Driver, policy: &JudgingPolicy, is_leaky: bool) {
    let has_refused_ship = failure.scenario.as_ref().is_some_and(|it| it.refused_ship.is_some());
    let is_too_slow = driver.sleeps() && failure.actions.len() > MOST_SLEEPY_ACTIONS;
    if !is_quick_to_repeat(failure) || has_refused_ship || is_too_slow {
        return;
    }
    let policy = policy_for_shortening(failure, policy);
    let is_slow = is_leaky || !driver.starts_quickly();
    let games = if is_slow { MOST_SLOW_GAMES } else { MOST_QUICK_GAMES };
    let found = failure.clone();
    let Some(mut comparer) = Comparer::new(driver, &found.fixture, &policy) else { return };
    info!("Looking for a shorter game that fails in the same way.");
    let shortest =
        comparer.shorten(found.clone(), is_leaky, games, |shorter| shorter.is_like(&found));
    *failure = Failure { scenario: found.scenario.clone(), ..shortest };
}

/// A submission may show keys that the assignment does not ask for. This returns the first
/// difference in each such key, from the games that otherwise pass.
fn ungraded_differences(run: &Run) -> Vec<Failure> {
    let mut notes: Vec<Failure> = Vec::new();
    let mut noted_keys = Vec::new();
    for game in run.scenarios.iter().filter(|game| !game.verdict.is_failure()) {
        for step in &game.steps {
            for judged in judge_ungraded_keys(step, &run.selection.policy) {
                let key = judged.check.subject.key();
                if judged.differs() && !noted_keys.contains(&key) && notes.len() < MOST_NOTES {
                    noted_keys.push(key);
                    notes.push(Failure::at_step(game, step.number, vec![judged]));
                }
            }
        }
    }
    notes
}

fn judge_ungraded_keys(step: &StepRun, policy: &JudgingPolicy) -> Vec<Judged> {
    let Some(seen) = &step.performed else { return Vec::new() };
    let previous = step.events.as_ref().and_then(|events| events.outcome().previous);
    let mut judged = Vec::new();
    for check in step.step.checks.iter().filter(|check| !policy.keys.includes(&check.subject)) {
        if let Some(shown) = seen.value(&check.subject) {
            judged.push(policy.allow_for(Judged::new(check.clone(), Some(shown)), seen, previous));
        }
    }
    judged
}
