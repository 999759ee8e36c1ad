//! Writes a recorded game as one criterion's scenario, and hands its answers to the judge.

use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::case::{Blame, Case};
use super::record::{Record, Step, StepKind};
use crate::criteria::{
    Aim, CLEARED, Criterion, Draft, ENDING, HiddenPlan, IGNORED, REJECTION_KEYS, Script,
};
use crate::driver::Start;
use crate::game::{Fixture, Keyword, PerPlayer, Phase, Player, ResultKind};
use crate::grade::assignment::Assignment;
use crate::scenario::Key;
use crate::solver::{Found, IgnoredEvidence, Search};
use crate::verify::{JudgingPolicy, ScenarioJudge};

/// This many fleets that fit are tried, if the marks or the counters depend on which fleet it is.
const MOST_FLEETS: usize = 200;

/// This holds all that a case is made from, except the fleet.
pub struct CaseWriter<'a> {
    assignment: &'a Assignment,
    criterion: Criterion,
    plan: HiddenPlan,
    record: &'a Rc<Record>,
    ignored: IgnoredEvidence,
    blame: Option<Blame>,
    policy: JudgingPolicy,
}

impl<'a> CaseWriter<'a> {
    /// Returns `None` if the criterion cannot be played on a hidden fleet.
    pub fn new(
        assignment: &'a Assignment,
        criterion: Criterion,
        mut policy: JudgingPolicy,
        record: &'a Rc<Record>,
        ignored: IgnoredEvidence,
        blame: Option<Blame>,
    ) -> Option<Self> {
        let plan = criterion.definition().on_hidden_fleet?;
        if let Some(tolerance) = &mut policy.tolerance {
            tolerance.overlooks_sinking =
                ignored.sinking || tolerance.overlooks_sinking && blame.is_none();
        }
        Some(Self { assignment, criterion, plan, record, ignored, blame, policy })
    }

    /// Judges the game on this fleet, or on another that fits if the program's marks or counters need
    /// that. Returns `None` if there were too many fleets to try, or if there is nothing to judge.
    pub fn on_the_best_fleet(&self, placed: &Fixture) -> Option<Case> {
        let mut best = self.on(placed)?;
        if self.blame.is_some() || !best.may_have_the_wrong_fleet(&self.policy) {
            return Some(best);
        }
        let (fixture, claims) =
            self.ignored.apply(&self.assignment.layouts.fixture, &self.record.claims());
        let progress = |case: &Case| case.first_failure().unwrap_or(usize::MAX);
        let mut tried = 0;
        let search = Search { fixture: &fixture, claims: &claims, work: Search::FULL_WORK };
        let found = search.each(|placed| {
            tried += 1;
            if let Some(other) = self.on(placed)
                && progress(&other) > progress(&best)
            {
                best = other;
            }
            if !best.may_have_the_wrong_fleet(&self.policy) {
                Break(Found::Fleet(placed.clone()))
            } else if tried == MOST_FLEETS {
                Break(Found::Undecided)
            } else {
                Continue(())
            }
        });
        if matches!(found, Found::Undecided) { None } else { Some(best) }
    }

    fn on(&self, placed: &Fixture) -> Option<Case> {
        let record = self.record;
        let fleet: Vec<_> =
            placed.fleet(Player::Two).ships().iter().filter_map(|it| it.placement).collect();
        let unplaced = &self.assignment.layouts.fixture;
        let setup = unplaced.with_placements(&fleet)?.named(Fixture::ONE_THAT_FITS).setup();
        let Ok(mut script) = Script::new(setup, PerPlayer([Vec::new(), fleet])) else {
            return None;
        };
        script.may_finish = true;
        let steps = self.write_steps(&mut script);
        if steps.is_empty() {
            // A scenario needs a step, even if the program never started.
            let has_started = matches!(record.opening, Ok(Start::Started(_)));
            if has_started || script.shoot(unplaced.size().cells().next()?, &[Key::Result]).is_err()
            {
                return None;
            }
        }
        let name = match record.resets() {
            0 => format!("Game {}", record.game),
            resets => format!("Game {}, after reset {resets}", record.game),
        };
        let criterion = self.criterion;
        let fixture = script.fixture().clone();
        let scenario = Draft::Steps(name, Box::new(script)).into_scenario(
            &format!("{criterion} (played)"),
            criterion.word(),
            criterion.definition().rule,
        );

        let (opening, transcript) = (record.opening.clone(), record.start_transcript.clone());
        let mut judge = ScenarioJudge::new(&scenario, &fixture, &self.policy, opening, transcript);
        for number in 0..scenario.steps().len() {
            match steps.get(number).map(|&place| &record.steps[place]) {
                Some(step) if judge.should_ask(&step.action) => {
                    judge.step(Some(step.reply.clone()), step.transcript.clone())
                }
                _ => judge.step(None, None),
            };
        }
        let mut run = judge.finish();
        run.start_screenshot.clone_from(&record.start_screenshot);
        Some(Case {
            criterion,
            aim: self.plan.aim,
            record: record.clone(),
            run,
            blame: self.blame.clone(),
            setup_steps: scenario.setup_steps,
            steps,
        })
    }

    /// Returns the places in the record of the steps that were written.
    fn write_steps(&self, script: &mut Script) -> Vec<usize> {
        let aim = self.plan.aim;
        let blamed = self.blame.as_ref().map(|blame| blame.step);
        let count = blamed.map_or(self.record.steps.len(), |step| step.map_or(0, |step| step + 1));
        let mut written = Vec::new();
        let mut has_sunk = false;
        for (index, step) in self.record.steps[..count].iter().enumerate() {
            let is_blamed = blamed == Some(Some(index));
            let was_over = script.is_over();
            let is_another_lines = match step.kind {
                _ if was_over => !matches!(aim, Aim::ShotAfterTheEnd),
                StepKind::Rejected | StepKind::AfterTheEnd => true,
                StepKind::Unanswered => step.reply.is_err(),
                _ => false,
            };
            if is_another_lines && !is_blamed {
                continue;
            }
            if aim.is_clean() || step.task.is_some() {
                script.end_setup();
            }
            let mut next = script.game().clone();
            let result = next.act(&step.action).outcome().result;
            if self.may_hide_a_sinking(step, result) && !is_blamed {
                break;
            }
            // A board may well be cleared or uncovered once the game is over.
            let is_last = next.state().phase() == Phase::Finished;
            script.checks_sinking = !is_last;
            has_sunk |= result == ResultKind::Sunk;
            let is_board_due = if matches!(aim, Aim::Sinking) {
                result == ResultKind::Sunk
            } else {
                let following = self.record.steps.get(index + 1);
                !has_sunk
                    && following
                        .is_none_or(|it| next.ask(&it.action).outcome().result == ResultKind::Sunk)
            };
            let keys = self.keys(step, was_over, is_board_due && !is_last);
            if script.act(step.action.clone(), &keys).is_ok() {
                written.push(index);
            }
            if was_over {
                break;
            }
        }
        written
    }

    /// A hit that comes with a loss, or with a win that we ignore, may not tell of a sinking.
    fn may_hide_a_sinking(&self, step: &Step, result: ResultKind) -> bool {
        let Some(hit) = step.claim().filter(|claim| claim.is_hit()) else { return false };
        is_lost(step) || self.ignored.end && hit.ends == Some(true) && !hit.results.contains(result)
    }

    fn keys(&self, step: &Step, is_after_the_end: bool, is_board_due: bool) -> Vec<Key> {
        let mut keys = match step.kind {
            _ if is_after_the_end => IGNORED.to_vec(),
            StepKind::Trial(_) => REJECTION_KEYS.to_vec(),
            StepKind::Reset => return CLEARED.into(),
            _ if self.blame.is_some() => vec![Key::Ship, Key::Sunk, Key::Remaining],
            _ => self.plan.keys.iter().copied().filter(|&key| key != Key::Board).collect(),
        };
        if self.ignored.sinking {
            keys.retain(|key| !matches!(key, Key::Sunk | Key::Remaining | Key::Points));
        }
        keys.push(Key::Result);
        if is_lost(step) {
            return keys;
        }
        let may_be_blamed_for_the_end =
            self.blame.is_some() && step.claim().is_some_and(|claim| claim.ends.is_some());
        if !self.ignored.end && (matches!(self.plan.aim, Aim::End) || may_be_blamed_for_the_end) {
            keys.extend(ENDING);
        }
        if is_board_due && self.blame.is_none() && self.plan.keys.contains(&Key::Board) {
            keys.push(Key::Board);
        }
        keys
    }
}

/// Returns whether a computer that shoots back has won at this step.
fn is_lost(step: &Step) -> bool {
    step.seen().is_some_and(|seen| seen.is_lost) && step.claim().is_some_and(|it| it.ends.is_none())
}
