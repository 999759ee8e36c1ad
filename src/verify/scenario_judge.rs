//! Judges a game step by step. It never plays: the caller hands it each reply, from a live target or
//! from a recording.

use std::sync::Arc;

use super::{CheckVerdict, Judged, JudgingPolicy, Lockstep, ScenarioRun, StepOutcome, StepRun};
use crate::driver::{DriverError, Start, Transcript};
use crate::game::{Action, Events, Fixture, ResultKind, SetupError};
use crate::scenario::{Check, Observation, Results, Scenario, SharedStep, Step, Subject, Value};

pub struct ScenarioJudge<'a> {
    policy: &'a JudgingPolicy,
    games: Lockstep<'a>,
    run: ScenarioRun,
}

impl<'a> ScenarioJudge<'a> {
    /// Judges the start of the scenario's game. `fixture` is the scenario's.
    pub fn new(
        scenario: &Arc<Scenario>,
        fixture: &Arc<Fixture>,
        policy: &'a JudgingPolicy,
        start: Result<Start, DriverError>,
        transcript: Option<Transcript>,
    ) -> Self {
        let mut run = ScenarioRun::unplayed(scenario);
        run.start_transcripts.extend(transcript);
        let refused = |how| {
            let check =
                Check { subject: Subject::SetupError, expected: Value::None, node: scenario.node };
            Some(Judged::new(check, Some(how)))
        };
        let mut opening = None;
        match start {
            Ok(Start::Started(seen)) => opening = Some(*seen),
            Ok(Start::Refused(errors)) => run.start = refused(refusal(errors)),
            Ok(Start::RefusedWithMessage(words)) => run.start = refused(Value::Text(words.into())),
            Ok(Start::Unsupported) => run.is_unsupported = true,
            Err(error) => run.error = Some(error),
        }
        Self { policy, games: Lockstep::new(fixture.clone(), opening, policy), run }
    }

    /// Returns whether the target is still playing this game, and so should be given the action.
    pub fn should_ask(&self, action: &Action) -> bool {
        self.games.should_ask(action)
    }

    /// Judges the next step, and returns it unless the scenario has no more. `reply` is `None` if
    /// the target was not asked.
    pub fn step(
        &mut self,
        reply: Option<Result<Option<Observation>, DriverError>>,
        transcript: Option<Transcript>,
    ) -> Option<&mut StepRun> {
        let step = SharedStep::at(&self.run.scenario, self.run.steps.len())?;
        let phase = self.games.rules().state().phase();
        let turn = self.games.rules().state().turn();
        let (events, outcome) =
            step.action.as_ref().map(|action| self.games.advance(action, reply)).unzip();
        let is_unsupported = matches!(outcome, Some(StepOutcome::Unsupported));
        let has_error = matches!(outcome, Some(StepOutcome::Failed(_)));
        let has_dialogue = has_error || matches!(outcome, Some(StepOutcome::Performed));
        if let Some(StepOutcome::Failed(error)) = outcome {
            self.run.error = Some(error);
        }
        let struck_ship = events.as_ref().and_then(Events::struck_ship);
        let judged = StepRun {
            number: self.run.steps.len() + 1,
            checks: self.checks(&step, events.as_ref(), is_unsupported),
            step,
            phase,
            turn,
            events,
            struck: struck_ship.and_then(|ship| self.games.rules().state().ship(ship).placement),
            performed: if is_unsupported { None } else { self.games.latest().cloned() },
            is_unsupported,
            has_error,
            screenshot: None,
            transcript: if has_dialogue { transcript.map(Box::new) } else { None },
        };
        Some(self.run.steps.push_mut(judged))
    }

    pub fn finish(self) -> ScenarioRun {
        self.run.conclude()
    }

    fn checks(&self, step: &Step, events: Option<&Events>, is_unsupported: bool) -> Vec<Judged> {
        let mut checks = Vec::with_capacity(step.checks.len());
        for check in &step.checks {
            if !self.policy.keys.includes(&check.subject) {
                continue;
            }
            if is_unsupported {
                checks.push(Judged::new(check.clone(), None));
            } else {
                checks.push(self.games.judge(check.clone()));
            }
        }
        if let Some(events) = events
            && !is_unsupported
        {
            if let Some(seen) = self.games.latest()
                && !step.has_expect()
            {
                checks.extend(implied_check(step, seen, events, self.policy));
            }
            checks.extend(self.games.lost_turn(events, step.node));
        }
        checks
    }
}

pub(super) fn refusal(mut errors: Vec<SetupError>) -> Value {
    errors.sort();
    errors.dedup();
    Value::List(errors.into_iter().map(Value::word).collect())
}

/// Checks a step that has no `expect`. If its action was rejected, the scenario would be
/// testing something else. A target that cannot tell a rejection from a repeat is believed only
/// where the rules give a repeat.
///
/// Under an assignment, leaving an answer out must not be safer than giving it. So an attack's
/// answer is always held to the rules, except that a hit and a sinking may be mixed up.
fn implied_check(
    step: &Step,
    seen: &Observation,
    events: &Events,
    policy: &JudgingPolicy,
) -> Option<Judged> {
    let outcome = events.outcome();
    let judged = |expected| {
        Judged::new(
            Check { subject: Subject::Result, expected, node: step.node },
            seen.value(&Subject::Result),
        )
    };
    if policy.tolerance.is_some() && !policy.keys.includes(&Subject::Result) {
        return None;
    }
    if policy.tolerance.is_some()
        && matches!(step.action, Some(Action::Attack { .. }))
        && !outcome.result.is_rejection()
    {
        let mut judged =
            policy.allow_for(judged(Value::word(outcome.result)), seen, outcome.previous);
        if [Some(outcome.result.into()), seen.result].iter().all(|it| {
            it.is_some_and(|it: Results| it.only().is_some() && it.is_within(Results::HIT_OR_SUNK))
        }) {
            judged.verdict = CheckVerdict::Matched;
        }
        return Some(judged);
    }
    let results = seen.result?;
    let is_unlikely_repeat = |result| {
        result == ResultKind::Repeat && results.only().is_none() && outcome.result != result
    };
    results
        .iter()
        .all(|result| result.is_rejection() || is_unlikely_repeat(result))
        .then(|| judged(Judged::ACCEPTED))
}
