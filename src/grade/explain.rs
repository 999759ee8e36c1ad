//! The fourth stage: it shortens each failure, and looks for a known fault behind it. It may play
//! more games for that, but it never changes a verdict.

use std::sync::OnceLock;

use tracing::info;

use super::assignment::Assignment;
use super::calls::add_calls;
use super::line::GradedLine;
use super::same_game::SameGame;
use super::shorten::{can_repeat, is_a_hang, policy_for_shortening, shorten};
use crate::criteria::{Criterion, FleetSource, Layouts};
use crate::diagnose::faults::catalogue;
use crate::diagnose::{Comparer, Diagnoser, Experiment, experiments_for};
use crate::driver::Driver;
use crate::game::Action;

use crate::verify::{
    Diagnosed, Failure, Judged, JudgingPolicy, OnHiddenFleet, Reproduces, Run, ScenarioRun, StepRun,
};

/// Each hang that is shortened costs one more timeout.
const MOST_HANGS: usize = 4;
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
        let mut hangs = 0;
        let mut repeatable = Vec::new();
        for (place, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.is_broken()) {
            let Some(failure) = &mut line.failure else { continue };
            info!("The line {} is broken.", line.name);
            hangs += usize::from(is_a_hang(failure));
            if is_a_hang(failure) && hangs > MOST_HANGS {
                continue;
            }
            if !is_hidden {
                shorten(failure, driver, &self.assignment.policy_for(line.criterion), is_leaky);
            } else if let Some(faults) = self.explain_on_its_fleet(failure, line.criterion, driver)
            {
                repeatable.push(place);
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
        if !is_hidden && !driver.sleeps() {
            run.diagnosis.faults = self.diagnose(driver, lines, run, is_leaky);
        }
        if self.assignment.driver.is_program() {
            self.write_down_calls(lines, &repeatable, driver, is_leaky);
        }
        if is_hidden { Vec::new() } else { ungraded_differences(run) }
    }

    /// On a hidden fleet, only the lines at the places in `repeatable` can be played again.
    fn write_down_calls(
        &self,
        lines: &mut [GradedLine],
        repeatable: &[usize],
        driver: &mut dyn Driver,
        is_leaky: bool,
    ) {
        let criteria: Vec<_> = lines.iter().filter_map(|line| line.criterion).collect();
        driver.record_calls();
        for (place, line) in lines.iter_mut().enumerate() {
            let Some(failure) = &mut line.failure else { continue };
            let has_no_section = line.blocked_by.is_some_and(|first| criteria.contains(&first));
            if has_no_section || failure.reproduces == Reproduces::Flaky {
                continue;
            }
            info!("Playing the failure of {} again, to write down its calls.", line.name);
            if is_leaky {
                driver.renew();
            }
            match &failure.hidden {
                None => add_calls(failure, driver),
                Some(hidden) if repeatable.contains(&place) => {
                    add_calls(failure, &mut self.same_game(driver, hidden.game));
                }
                Some(_) => {}
            }
        }
    }

    fn same_game<'d>(&self, driver: &'d mut dyn Driver, number: u64) -> SameGame<'d> {
        SameGame { driver, setup: self.assignment.layouts.fixture.setup(), number }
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
            || !can_repeat(failure)
        {
            return None;
        }
        let mut driver = self.same_game(driver, hidden.game);
        let policy = self.assignment.policy_for(criterion);
        if is_a_hang(failure) {
            if !shorten(failure, &mut driver, &policy, false) {
                failure.hidden = Some(hidden);
                return None;
            }
            failure.hidden = Some(OnHiddenFleet { played: failure.actions.clone(), ..hidden });
            return Some(Vec::new());
        }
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
