//! A game that went wrong. Grades and fuzzing both report one of these.

use std::sync::Arc;

use super::{Judged, RecordedScenario, ScenarioRun};
use crate::driver::{DriverError, Transcript};
use crate::game::{Action, Game, Outcome};
use crate::scenario::{FixtureFile, Scenario, Subject};

#[derive(Debug, Clone)]
pub struct Failure {
    pub fixture: Arc<FixtureFile>,
    /// The failure was found in this scenario. A game that was fuzzed has none.
    pub scenario: Option<Arc<Scenario>>,
    /// The last of these actions goes wrong. If there are none, the start goes wrong.
    pub actions: Vec<Action>,
    pub differences: Vec<Judged>,
    pub error: Option<DriverError>,
    pub reproduces: Reproduces,
    /// This is all that was typed, clicked and answered before the step that goes wrong.
    pub earlier_dialogue: Vec<Transcript>,
    /// This is the dialogue of the step that goes wrong.
    pub transcript: Option<Transcript>,
    /// A page looked like this PNG after that step.
    pub screenshot: Option<Vec<u8>>,
    pub hidden: Option<OnHiddenFleet>,
}

/// When a program hides its fleet, the failure's fixture holds just some fleet that fits the earlier answers.
#[derive(Debug, Clone)]
pub struct OnHiddenFleet {
    pub game: u64,
    /// These are all the actions of that game. The failure's own actions may leave some out.
    pub played: Vec<Action>,
    /// This says why the answer cannot be true of any fleet.
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reproduces {
    /// The failure happens in a fresh process.
    Always,
    /// The failure happens only after other games in the same process.
    AfterEarlierGame,
    /// The failure happened once, and not when the game was tried again.
    Flaky,
}

impl Failure {
    /// Begins a failure at the start of a game. The caller fills in what it knows.
    pub fn on(fixture: &Arc<FixtureFile>) -> Self {
        Self {
            fixture: fixture.clone(),
            scenario: None,
            actions: Vec::new(),
            differences: Vec::new(),
            error: None,
            reproduces: Reproduces::Always,
            earlier_dialogue: Vec::new(),
            transcript: None,
            screenshot: None,
            hidden: None,
        }
    }

    pub fn first_in(run: &ScenarioRun) -> Option<Self> {
        if !run.verdict.is_failure() {
            return None;
        }
        let differing = |checks: &[Judged]| -> Vec<_> {
            checks.iter().filter(|judged| judged.differs()).cloned().collect()
        };
        let Some(step) = run.first_failed_step() else {
            let failure = Self::at_step(run, 0, differing(run.start.as_slice()));
            return Some(Self { error: run.error.clone(), ..failure });
        };
        let mut failure = Self::at_step(run, step.number, differing(&step.checks));
        if step.has_error {
            failure.error.clone_from(&run.error);
        }
        Some(failure)
    }

    /// Step 0 is the start of the game.
    pub fn at_step(run: &ScenarioRun, number: usize, differences: Vec<Judged>) -> Self {
        let steps = &run.steps[..number];
        let mut failure = Self {
            scenario: Some(run.scenario.clone()),
            actions: steps.iter().filter_map(|step| step.step.action.clone()).collect(),
            differences,
            earlier_dialogue: run.start_transcripts.clone(),
            ..Self::on(&run.scenario.fixture)
        };
        if let Some((last, earlier)) = steps.split_last() {
            let transcripts = earlier.iter().filter_map(|step| step.transcript.as_deref());
            failure.earlier_dialogue.extend(transcripts.cloned());
            failure.transcript = last.transcript.as_deref().cloned();
            failure.screenshot.clone_from(&last.screenshot);
        } else {
            failure.transcript = failure.earlier_dialogue.pop();
            failure.screenshot.clone_from(&run.start_screenshot);
        }
        failure
    }

    /// Returns whether the failure was found in this game, and the game still shows a failure.
    pub fn is_in(&self, run: &ScenarioRun) -> bool {
        run.verdict.is_failure()
            && self.scenario.as_ref().is_some_and(|own| Arc::ptr_eq(own, &run.scenario))
    }

    /// Returns whether two plays of one scenario went wrong at the same step and in the same way.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.actions == other.actions
            && self.differences == other.differences
            && self.error.as_ref().map(|it| &it.cause) == other.error.as_ref().map(|it| &it.cause)
    }

    /// Returns whether two different games go wrong at the same kind of move, and in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |it: &Self| it.last_outcome().map(|outcome| (outcome.result, outcome.previous));
        let key = |judged: &Judged| match &judged.check.subject {
            &Subject::Cell(player, _) => Subject::Board(player).key(),
            subject => subject.key(),
        };
        let has_key = |first: &Judged| self.differences.iter().any(|own| key(own) == key(first));
        kind(self) == kind(other)
            && self.error == other.error
            && other.differences.first().is_none_or(has_key)
    }

    pub fn is_only_in_marks(&self) -> bool {
        let is_a_mark =
            |judged: &Judged| matches!(judged.check.subject, Subject::Cell(..) | Subject::Board(_));
        self.error.is_none()
            && !self.differences.is_empty()
            && self.differences.iter().all(is_a_mark)
    }

    /// Returns the game, by the rules, just before the last action.
    pub fn game_before_last_action(&self) -> Option<Game> {
        let (_, earlier) = self.actions.split_last()?;
        let mut game = Game::new(self.fixture.validated.as_ref().ok()?.clone());
        for action in earlier {
            game.act(action);
        }
        Some(game)
    }

    pub fn last_outcome(&self) -> Option<Outcome> {
        Some(self.game_before_last_action()?.ask(self.actions.last()?).outcome())
    }

    /// Writes a scenario that passes on the reference machine and fails on this target. There is
    /// none if the fixture is illegal.
    pub fn to_yaml(&self, name: &str, about: &str) -> Option<String> {
        let game = Game::new(self.fixture.validated.as_ref().ok()?.clone());
        let facts = (self.differences.iter())
            .map(|judged| (judged.check.subject.clone(), judged.check.expected.clone()));
        Some(RecordedScenario::ending_with(name, about, game, &self.actions, facts))
    }
}
