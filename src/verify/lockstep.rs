//! A target and the rules, played side by side.

use std::sync::Arc;

use super::compare_all;
use crate::format::Via;
use crate::game::{Action, Events, Fixture, Game, ResultKind};
use crate::target::{Breakdown, Observation, Target};

pub struct Lockstep {
    rules: Game,
    /// The target's latest reply; `None` once its game is no longer this one.
    latest: Option<Observation>,
    /// An action that the target skipped can leave it with another announcement than the rules.
    pending_is_adrift: bool,
    feedback_is_adrift: bool,
    /// Whether the target has shown a change in this game, or else has failed to; `None` until then.
    is_alive: Option<bool>,
}

pub enum Reply {
    Performed {
        /// Whether the game is unchanged by the rules.
        is_still: bool,
        /// Whether the target's looks so, if it shows enough to tell.
        unchanged: Option<bool>,
    },
    Unsupported,
    /// The games had parted already, so the target was not asked.
    Parted,
    Broke(Breakdown),
}

impl Lockstep {
    pub fn new(fixture: Arc<Fixture>, opening: Option<Observation>) -> Self {
        Self {
            rules: Game::new(fixture),
            latest: opening,
            pending_is_adrift: false,
            feedback_is_adrift: false,
            is_alive: None,
        }
    }

    pub fn rules(&self) -> &Game {
        &self.rules
    }

    pub fn latest(&self) -> Option<&Observation> {
        self.latest.as_ref()
    }

    /// Returns the action's events by the rules, and what became of it on the target.
    pub fn act(
        &mut self,
        target: &mut dyn Target,
        action: &Action,
        via: Option<Via>,
    ) -> (Events, Reply) {
        let position = self.rules.state().clone();
        let events = self.rules.act(action);
        let Some(mut before) = self.latest.take() else { return (events, Reply::Parted) };
        let now = self.rules.state();
        let is_still = now.same_position(&position);
        let reply = match target.act(action, via) {
            Ok(Some(mut seen)) => {
                self.allow_for_drift(action, &events, &mut seen);
                let unchanged = self.judge_stillness(seen.same_game_as(&before), is_still, &seen);
                self.latest = Some(seen);
                Reply::Performed { is_still, unchanged }
            }
            Ok(None) => {
                self.pending_is_adrift |=
                    now.pending() != position.pending() || *action == Action::Tick;
                self.feedback_is_adrift |= now.feedback() != position.feedback();
                before.forget_outcome();
                before.feedback.take_if(|_| self.feedback_is_adrift);
                self.latest = is_still.then_some(before);
                Reply::Unsupported
            }
            Err(breakdown) => Reply::Broke(breakdown),
        };
        (events, reply)
    }

    fn allow_for_drift(&mut self, action: &Action, events: &Events, seen: &mut Observation) {
        let result = events.outcome().result;
        match action {
            Action::Attack { .. } if result.is_announced() => self.pending_is_adrift = false,
            Action::Tick if std::mem::take(&mut self.pending_is_adrift) => {
                seen.forget_outcome();
                self.feedback_is_adrift = true;
            }
            Action::Tick if result == ResultKind::Announced => self.feedback_is_adrift = false,
            Action::Reset => {
                seen.events.take_if(|_| self.pending_is_adrift);
                (self.pending_is_adrift, self.feedback_is_adrift) = (false, false);
            }
            _ => {}
        }
        seen.feedback.take_if(|_| self.feedback_is_adrift);
    }

    /// Looking the same proves nothing of a target that could not have shown the change, or that
    /// has only ever looked the same when it should not have.
    fn judge_stillness(
        &mut self,
        looks_same: Option<bool>,
        is_still: bool,
        seen: &Observation,
    ) -> Option<bool> {
        match (looks_same?, is_still) {
            (false, _) => self.is_alive = Some(true),
            (true, true) if self.is_alive == Some(false) => return None,
            (true, true) => {}
            (true, false) if self.should_show_change(seen) => {
                _ = self.is_alive.get_or_insert(false)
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
