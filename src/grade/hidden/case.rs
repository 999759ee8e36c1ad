//! One recorded game, judged for one criterion on a fleet that explains it.

use std::rc::Rc;

use super::record::{Record, StepKind};
use crate::criteria::{Aim, Criterion};
use crate::game::{Counter, Event, Mark, ResultKind};
use crate::grade::games::RecordedGame;
use crate::scenario::{Subject, Symbols, Value};
use crate::verify::{Failure, JudgingPolicy, OnHiddenFleet, ScenarioRun, StepRun};

pub struct Case {
    pub criterion: Criterion,
    pub aim: Aim,
    pub record: Rc<Record>,
    pub run: ScenarioRun,
    pub blame: Option<Blame>,
    pub setup_steps: usize,
    /// The run's steps are at these places in the record.
    pub steps: Vec<usize>,
}

/// A step that goes wrong whatever the fleet is.
#[derive(Clone)]
pub struct Blame {
    pub criterion: Criterion,
    /// The step is at this place in the record. The start of a game has no place.
    pub step: Option<usize>,
    /// This says why the step's answer cannot be true, if it gave one.
    pub reason: Option<String>,
}

impl Case {
    /// Turns the case into the reason why another criterion could not be tried.
    pub fn blocking(self, criterion: Criterion) -> Self {
        Self { criterion, setup_steps: usize::MAX, ..self }
    }

    /// Returns the place in the record of the first step that goes wrong.
    pub fn first_failure(&self) -> Option<usize> {
        self.steps.get(self.run.steps.iter().position(StepRun::has_failed)?).copied()
    }

    pub fn into_game(self, line: usize) -> RecordedGame {
        RecordedGame {
            line,
            failure: self.failure(),
            run: self.run,
            setup_steps: self.setup_steps,
            blamed: self.blame.map(|blame| blame.criterion),
        }
    }

    /// The run leaves out the steps that other lines pay for, so the whole dialogue comes from the record.
    fn failure(&self) -> Option<Failure> {
        let mut failure = Failure::first_in(&self.run)?;
        let record = &self.record;
        let failed = self.first_failure();
        let own_steps = &record.steps[..failed.map_or(0, |step| step + 1)];
        let played: Vec<_> = record.earlier.iter().chain(own_steps).collect();
        if let Some((_, before)) = played.split_last() {
            let transcripts = before.iter().filter_map(|step| step.transcript.as_ref());
            failure.earlier_dialogue =
                record.start_transcript.iter().chain(transcripts).cloned().collect();
        }
        failure.actions.splice(..0, record.earlier.iter().map(|step| step.action.clone()));
        let blame = self.blame.as_ref().filter(|blame| blame.step == failed);
        failure.hidden = Some(OnHiddenFleet {
            game: record.game,
            played: played.iter().map(|step| step.action.clone()).collect(),
            reason: blame.and_then(|blame| blame.reason.clone()),
        });
        Some(failure)
    }

    /// Returns the tasks that the game performed. A game with no miss or no hit counts for nothing.
    pub fn tasks(&self) -> Vec<usize> {
        // A small budget seldom has room for a hit, and a reset that the program lacks leaves no shots at all.
        let has_budget = self.run.scenario.fixture.setup.rules.shot_budget.is_some();
        if !self.record.has_hit_and_miss()
            && !has_budget
            && !self.run.steps.iter().any(|step| step.is_unsupported)
        {
            return Vec::new();
        }
        let steps = self.steps.iter().zip(&self.run.steps);
        steps.filter_map(|(&place, judged)| self.task_of(place, judged)).collect()
    }

    fn task_of(&self, place: usize, judged: &StepRun) -> Option<usize> {
        let events = judged.events.as_ref()?;
        let outcome = events.outcome();
        let is_reached = match self.aim {
            Aim::AnyShot => true,
            Aim::Sinking => outcome.result == ResultKind::Sunk,
            Aim::End => events.iter().any(|it| matches!(it, Event::GameFinished { .. })),
            Aim::ShotAfterTheEnd => outcome.result == ResultKind::Ignored,
            // Only the fleet can tell whether a repeated hit was at a wreck.
            Aim::Repeat(mark @ (Mark::Hit | Mark::Sunk)) => outcome.previous == Some(mark),
            Aim::Repeat(_) | Aim::Border | Aim::BadInput(_) | Aim::Reset | Aim::SecondGame => {
                return self.record.steps[place].task;
            }
        };
        is_reached.then_some(0)
    }

    /// Returns whether the game first goes wrong at a repeat of another mark than the one that was
    /// aimed at. That can happen if sinking is silent.
    pub fn fails_at_another_repeat(&self) -> bool {
        let failed = self.run.first_failed_step();
        matches!(
            (self.aim, failed.and_then(|step| step.events.as_ref()?.outcome().previous)),
            (Aim::Repeat(Mark::Hit), Some(Mark::Sunk)) | (Aim::Repeat(Mark::Sunk), Some(Mark::Hit))
        )
    }

    /// Returns whether another fleet that gives the same answers might fix the first difference.
    pub fn may_have_the_wrong_fleet(&self, policy: &JudgingPolicy) -> bool {
        let Some(step) = self.run.first_failed_step() else { return false };
        let is_struck = |value: &Value| {
            [Mark::Hit, Mark::Sunk].iter().any(|&it| value.may_mean(&Value::word(it)))
        };
        let previous = step.events.as_ref().and_then(|events| events.outcome().previous);
        let says_by_mark = policy.tolerance.as_ref().is_some_and(|it| !it.repeat_says.is_empty());
        let is_first_shot = self
            .first_failure()
            .is_some_and(|it| matches!(self.record.steps[it].kind, StepKind::Shot(_)));
        // The cell was taken for water that a doubtful sinking had marked.
        if is_first_shot && previous == Some(Mark::Miss) {
            return true;
        }
        !step.has_error
            && step.checks.iter().filter(|it| it.differs()).all(|judged| {
                match (&judged.check.subject, &judged.check.expected, &judged.performed) {
                    (Subject::Result, ..) => {
                        says_by_mark && previous.is_some_and(|it| it != Mark::Miss)
                    }
                    (Subject::Counter(_, counter), ..) => {
                        matches!(counter, Counter::Sunk | Counter::Remaining | Counter::Points)
                    }
                    (_, Value::Picture(expected), Some(Value::Picture(shown))) => {
                        let is_alike = |cell| {
                            Symbols::coarse(expected.at(cell)) == Symbols::coarse(shown.at(cell))
                        };
                        expected.size().cells().all(is_alike)
                    }
                    (_, expected, shown) => {
                        is_struck(expected) && shown.as_ref().is_some_and(is_struck)
                    }
                }
            })
    }
}
