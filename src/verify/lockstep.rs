//! A target and the rules, played side by side.
//!
//! A target may skip an action that it lacks. The rules then say what the skip cost. If the action
//! would have changed the game, the two are out of sync and nothing later is checked. If it would
//! only have changed the announcement, that alone is left unchecked until an attack or a reset
//! brings the two together again. The rules also say when a target should have looked different, so
//! one that never changes cannot pass a check of `unchanged`.

use std::sync::Arc;

use super::{CheckVerdict, Judged, JudgingPolicy, compare_all};
use crate::driver::DriverError;
use crate::game::{
    Action, Cost, Counters, Events, Fixture, Game, Mark, PerPlayer, Phase, Player, ResultKind,
};
use crate::scenario::{Check, Observation, Shown, Subject, Value};
use crate::source::NodeId;

pub struct Lockstep<'a> {
    rules: Game,
    policy: &'a JudgingPolicy,
    /// This is the target's latest reply. It is `None` once the two games are out of sync.
    latest: Option<Arc<Observation>>,
    last_action: Option<LastAction>,
    /// An action that the target skipped can leave it with another announcement than the rules.
    pending_may_differ: bool,
    feedback_may_differ: bool,
    /// This is `None` until the target has shown a change in this game, or has failed to show one.
    shows_changes: Option<bool>,
}

/// Judging needs to know this much about the latest action that the target performed.
struct LastAction {
    before: Arc<Observation>,
    /// The rules give the counters before the action, the mark that it repeated, and `is_unchanged`.
    counters: Option<PerPlayer<Counters>>,
    previous: Option<Mark>,
    is_unchanged: bool,
    /// This is `None` if the target shows too little to tell.
    looks_unchanged: Option<bool>,
}

pub enum StepOutcome {
    Performed,
    Unsupported,
    /// The games were out of sync already, so the target was not asked.
    OutOfSync,
    Failed(DriverError),
}

impl<'a> Lockstep<'a> {
    pub fn new(
        fixture: Arc<Fixture>,
        opening: Option<Observation>,
        policy: &'a JudgingPolicy,
    ) -> Self {
        Self {
            rules: Game::new(fixture),
            policy,
            latest: opening.map(Arc::new),
            last_action: None,
            pending_may_differ: false,
            feedback_may_differ: false,
            shows_changes: None,
        }
    }

    pub fn rules(&self) -> &Game {
        &self.rules
    }

    pub fn latest(&self) -> Option<&Arc<Observation>> {
        self.latest.as_ref()
    }

    /// Returns whether the target is still playing this game, and so should be given the action.
    pub fn should_ask(&self, action: &Action) -> bool {
        let Some(latest) = &self.latest else { return false };
        if !latest.is_lost {
            return true;
        }
        let mut next = self.rules.clone();
        next.act(action);
        !is_cut_short(&next, latest)
    }

    /// Plays the action on the rules, and takes in the target's reply, which is `None` if the target
    /// was not asked. It returns the events that the rules give.
    pub fn advance(
        &mut self,
        action: &Action,
        reply: Option<Result<Option<Observation>, DriverError>>,
    ) -> (Events, StepOutcome) {
        let by_change = self.policy.tolerance.as_ref().is_some_and(|it| it.counters_by_change);
        let counters = by_change.then(|| PerPlayer::from_fn(|player| self.rules.counters(player)));
        let position = self.rules.state().clone();
        let events = self.rules.act(action);
        self.last_action = None;
        let (Some(before), Some(reply)) = (self.latest.take(), reply) else {
            return (events, StepOutcome::OutOfSync);
        };
        let now = self.rules.state();
        let is_unchanged = now.same_position(&position);
        let outcome = match reply {
            Ok(Some(mut seen)) => {
                self.allow_for_skipped_actions(action, &events, &mut seen);
                if is_cut_short(&self.rules, &seen) {
                    seen.phase = None;
                }
                let part = self.policy.compared_part(&seen);
                let compared = part.as_ref().unwrap_or(&seen);
                let looks_unchanged =
                    self.judge_unchanged(compared.same_game_as(&before), is_unchanged, compared);
                let previous = events.outcome().previous;
                self.last_action =
                    Some(LastAction { before, counters, previous, is_unchanged, looks_unchanged });
                self.latest = Some(Arc::new(seen));
                StepOutcome::Performed
            }
            Ok(None) => {
                self.pending_may_differ |=
                    now.pending() != position.pending() || *action == Action::Tick;
                self.feedback_may_differ |= now.feedback() != position.feedback();
                let mut before = Arc::unwrap_or_clone(before);
                before.forget_outcome();
                self.hide_doubtful_feedback(&mut before);
                self.latest = is_unchanged.then(|| Arc::new(before));
                StepOutcome::Unsupported
            }
            Err(error) => StepOutcome::Failed(error),
        };
        (events, outcome)
    }

    /// Holds the target's latest reply to one check.
    pub fn judge(&self, check: Check) -> Judged {
        let Some(seen) = &self.latest else { return Judged::new(check, None) };
        let last = self.last_action.as_ref();
        let performed = match check.subject {
            Subject::Unchanged => last.and_then(|last| last.looks_unchanged).map(Value::Flag),
            _ => seen.value(&check.subject),
        };
        let mut judged = self.policy.allow_for(
            Judged::new(check, performed),
            seen,
            last.and_then(|last| last.previous),
        );
        match (&judged.check.subject, last) {
            (Subject::Unchanged, Some(last))
                if judged.differs() && last.looks_unchanged == Some(false) =>
            {
                judged.change = Some(self.change(&last.before, seen).into());
            }
            (
                &Subject::Counter(player, counter),
                Some(LastAction { before, counters: Some(counters), .. }),
            ) => {
                let moved = |now: Option<i32>, before: Option<i32>| now?.checked_sub(before?);
                let shown = moved(
                    seen.sides[player].counters[counter],
                    before.sides[player].counters[counter],
                );
                if shown.is_some()
                    && shown
                        == moved(self.rules.counters(player)[counter], counters[player][counter])
                {
                    judged.verdict = CheckVerdict::Matched;
                }
            }
            _ => {}
        }
        judged
    }

    /// Holds the target's latest reply to all that the rules give. `events` are the latest action's.
    pub fn judge_all(&self, events: &Events) -> Vec<Judged> {
        let (Some(seen), Some(last)) = (&self.latest, &self.last_action) else { return Vec::new() };
        let unchanged = Check {
            subject: Subject::Unchanged,
            expected: Value::Flag(last.is_unchanged),
            node: NodeId::default(),
        };
        let rules = Observation::of(&self.rules, Some(events));
        let checks = compare_all(&rules, seen, self.rules.fixture())
            .map(|judged| judged.check)
            .chain([unchanged]);
        checks
            .filter(|check| self.policy.keys.includes(&check.subject))
            .map(|check| self.judge(check))
            .chain(self.lost_turn(events, NodeId::default()))
            .collect()
    }

    /// Returns a difference if a computer took its turn after an attack that should cost nothing.
    pub fn lost_turn(&self, events: &Events, node: NodeId) -> Option<Judged> {
        let rules = self.rules.fixture().rules();
        let cost = match events.outcome().result {
            ResultKind::Repeat => rules.repeat_costs,
            ResultKind::Invalid => rules.invalid_costs,
            _ => return None,
        };
        let check = Check { subject: Subject::Turn, expected: Value::word(Player::One), node };
        (self.latest.as_ref()?.computer_replied && cost == Cost::Nothing && !rules.two_players())
            .then(|| Judged {
                change: Some("it should cost nothing, but the computer then took a shot".into()),
                ..Judged::new(check, Some(Value::word(Player::Two)))
            })
    }

    /// Describes a change, as in "shots went from 1 to 2".
    fn change(&self, before: &Observation, seen: &Observation) -> String {
        let part = self.policy.compared_part(seen);
        let notation = self.rules.fixture().notation();
        let seen = part.as_ref().unwrap_or(seen);
        let is_of_the_game = |judged: &Judged| {
            judged.check.subject.player().is_some()
                || matches!(judged.check.subject, Subject::Phase | Subject::Turn | Subject::Winner)
        };
        let changed = compare_all(before, seen, self.rules.fixture())
            .find(|judged| judged.differs() && is_of_the_game(judged));
        let described = changed.and_then(|judged| {
            let subject = match (&judged.check.subject, judged.wrong_cells().first()) {
                (&Subject::Board(player), Some(&cell)) => Subject::Cell(player, cell),
                (Subject::Revealed(_), Some(&cell)) => {
                    return Some(format!("`revealed` changed at {}", notation.label(cell)));
                }
                (subject, _) => subject.clone(),
            };
            let (old, new) = (before.value(&subject)?, seen.value(&subject)?);
            Some(format!(
                "{} went from {} to {}",
                subject.label(notation),
                old.label(notation),
                new.label(notation)
            ))
        });
        described.unwrap_or_else(|| "its `state` changed".into())
    }

    fn allow_for_skipped_actions(
        &mut self,
        action: &Action,
        events: &Events,
        seen: &mut Observation,
    ) {
        let result = events.outcome().result;
        match action {
            Action::Attack { .. } if result.is_announced() => self.pending_may_differ = false,
            Action::Tick if std::mem::take(&mut self.pending_may_differ) => {
                seen.forget_outcome();
                self.feedback_may_differ = true;
            }
            Action::Tick if result == ResultKind::Announced => self.feedback_may_differ = false,
            Action::Reset => {
                if self.pending_may_differ {
                    seen.events = None;
                }
                self.pending_may_differ = false;
                self.feedback_may_differ = false;
            }
            _ => {}
        }
        self.hide_doubtful_feedback(seen);
    }

    fn hide_doubtful_feedback(&self, seen: &mut Observation) {
        if self.feedback_may_differ {
            seen.feedback = Shown::Absent;
        }
    }

    /// Looking the same proves nothing of a target that could not have shown the change, or that
    /// has only ever looked the same when it should not have.
    fn judge_unchanged(
        &mut self,
        looks_same: Option<bool>,
        is_unchanged: bool,
        seen: &Observation,
    ) -> Option<bool> {
        match (looks_same?, is_unchanged) {
            (false, _) => self.shows_changes = Some(true),
            (true, true) if self.shows_changes == Some(false) => return None,
            (true, true) => {}
            (true, false) if self.should_show_change(seen) => {
                _ = self.shows_changes.get_or_insert(false)
            }
            (true, false) => return None,
        }
        looks_same
    }

    fn should_show_change(&self, seen: &Observation) -> bool {
        let mut game = Observation::of(&self.rules, None);
        game.forget_outcome();
        seen.state.as_ref().is_some_and(|state| state.has_changed)
            || compare_all(&game, seen, self.rules.fixture()).any(|judged| judged.differs())
    }
}

/// Returns whether a computer that shoots back has won a game that the rules say is still going on.
fn is_cut_short(rules: &Game, seen: &Observation) -> bool {
    seen.is_lost
        && rules.fixture().rules().shot_budget.is_none()
        && rules.state().phase() != Phase::Finished
}
