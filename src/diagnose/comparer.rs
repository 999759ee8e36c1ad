//! Plays lists of actions on a target beside the rules, to find a failure and to shorten it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::shrink::shrink;
use crate::driver::{Driver, Start};
use crate::game::{Action, ActionKind, Fixture};
use crate::scenario::FixtureFile;
use crate::verify::{Failure, Judged, JudgingPolicy, Lockstep, StepOutcome};

/// Counts how much has been compared, over any number of games.
#[derive(Default)]
pub struct Compared {
    /// The target showed something after this many actions.
    pub actions: u64,
    pub keys: BTreeSet<&'static str>,
    pub unsupported: BTreeSet<ActionKind>,
    /// The target has listed both hit and miss as one answer.
    pub was_evasive: bool,
}

/// Plays games on one legal fixture, and compares all that the target shows.
pub struct Comparer<'a> {
    pub driver: &'a mut dyn Driver,
    pub file: &'a Arc<FixtureFile>,
    pub fixture: &'a Arc<Fixture>,
    pub policy: &'a JudgingPolicy,
}

impl<'a> Comparer<'a> {
    /// Returns `None` if the fixture is illegal.
    pub fn new(
        driver: &'a mut dyn Driver,
        file: &'a Arc<FixtureFile>,
        policy: &'a JudgingPolicy,
    ) -> Option<Self> {
        let Ok(fixture) = &file.validated else { return None };
        Some(Self { driver, file, fixture, policy })
    }

    /// Plays until the target differs or fails, and returns that failure if there is one.
    pub fn play(&mut self, actions: &[Action], compared: &mut Compared) -> Option<Failure> {
        let mut failure = Failure::on(self.file);
        let opening = match self.driver.start(&self.file.setup, None) {
            Ok(Start::Started(opening)) => *opening,
            Ok(Start::Unsupported) => return None,
            refused => {
                return Some(self.with_last_step(Failure { error: refused.err(), ..failure }));
            }
        };
        let mut games = Lockstep::new(self.fixture.clone(), Some(opening), self.policy);
        for (index, action) in actions.iter().enumerate() {
            if !games.should_ask(action) {
                return None;
            }
            failure.earlier_dialogue.extend(self.driver.transcript());
            match games.advance(action, Some(self.driver.act(action, None))) {
                (events, StepOutcome::Performed) => {
                    failure.differences = compared.count(games.judge_all(&events));
                }
                (_, StepOutcome::Failed(error)) => failure.error = Some(error),
                (_, StepOutcome::OutOfSync) => return None,
                (_, StepOutcome::Unsupported) => _ = compared.unsupported.insert(action.kind()),
            }
            if failure.error.is_some() || !failure.differences.is_empty() {
                failure.actions = actions[..=index].to_vec();
                return Some(self.with_last_step(failure));
            }
        }
        None
    }

    fn with_last_step(&mut self, failure: Failure) -> Failure {
        Failure {
            transcript: self.driver.transcript(),
            screenshot: self.driver.screenshot(),
            ..failure
        }
    }

    pub fn play_afresh(&mut self, actions: &[Action]) -> Option<Failure> {
        self.driver.renew();
        self.play(actions, &mut Compared::default())
    }

    /// Drops every action that a wanted failure does not need, in at most this many games.
    pub fn shorten(
        &mut self,
        mut shortest: Failure,
        is_afresh: bool,
        mut games: usize,
        is_wanted: impl Fn(&Failure) -> bool,
    ) -> Failure {
        shrink(shortest.actions.clone(), |actions| {
            games = games.checked_sub(1)?;
            let found = if is_afresh {
                self.play_afresh(actions)
            } else {
                self.play(actions, &mut Compared::default())
            };
            shortest = found.filter(&is_wanted)?;
            Some(shortest.actions.len())
        });
        shortest
    }
}

impl Compared {
    /// Counts the checks of one action, and returns those that differ.
    fn count(&mut self, mut checks: Vec<Judged>) -> Vec<Judged> {
        self.was_evasive |= checks.iter().any(Judged::is_evasive);
        checks.retain(Judged::is_evidence);
        if !checks.is_empty() {
            self.actions += 1;
        }
        self.keys.extend(checks.iter().map(|judged| judged.check.subject.key()));
        checks.retain(Judged::differs);
        checks
    }
}
