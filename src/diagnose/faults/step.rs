//! A step is one action on a faulty machine, as a fault sees and alters it.

use super::overrides::Overrides;
use crate::driver::{Driver, DriverError};
use crate::game::{
    Action, Cell, Coordinate, Counter, Fixture, Game, Mark, Placement, Player, Reason, ResultKind,
    Setup, Ship,
};
use crate::scenario::{Observation, Shown};

pub struct Step<'a> {
    pub inner: &'a mut dyn Driver,
    pub action: &'a Action,
    /// This is the setup as it was given, even if it is not valid.
    pub setup: &'a Setup,
    /// This game has had no attacks, so it only says where the ships lie.
    pub layout: &'a Game,
    /// This is what the faulty machine showed before the action.
    pub before: &'a Observation,
    /// This is the inner machine's latest reply, which a fault edits.
    pub reply: &'a mut Observation,
    pub overrides: &'a mut Overrides,
    /// If the inner machine gave no reply, this is what it returned instead.
    pub no_reply: Option<Result<Option<Observation>, DriverError>>,
}

impl Step<'_> {
    pub fn fixture(&self) -> &Fixture {
        self.layout.fixture()
    }

    pub fn forward(&mut self, action: &Action) {
        match self.inner.act(action, None) {
            Ok(Some(reply)) => *self.reply = reply,
            other => self.no_reply = Some(other),
        }
        if self.is(ResultKind::Reset) {
            *self.overrides = Overrides::default();
        }
    }

    /// Attacks there instead, and returns whether the action was an attack to be moved.
    pub fn redirect(&mut self, at: Coordinate) -> bool {
        let &Action::Attack { by, .. } = self.action else { return false };
        self.forward(&Action::Attack { at, by });
        true
    }

    /// Replaces the outcome, and drops the details and events that went with the old one.
    pub fn answer(&mut self, result: ResultKind) {
        let reply = &mut *self.reply;
        reply.result = Some(result.into());
        reply.events = None;
        reply.reason = Shown::None;
        reply.ship = Shown::None;
        reply.previous = Shown::None;
    }

    pub fn reject(&mut self, result: ResultKind, reason: Reason) {
        self.answer(result);
        self.reply.reason = Shown::Is(reason);
    }

    pub fn count(&mut self, counter: Counter, amount: i32) {
        self.overrides.add(self.shooter(), counter, amount);
    }

    pub fn count_as_miss(&mut self) {
        self.answer(ResultKind::Miss);
        self.count(Counter::Shots, 1);
    }

    /// Shows this mark on the attacked cell from now on.
    pub fn mark(&mut self, mark: Mark) {
        let shooter = self.shooter();
        if let Some(cell) = self.cell() {
            self.overrides.marks[shooter].insert(cell, mark);
        }
    }

    pub fn is(&self, result: ResultKind) -> bool {
        self.reply.sure_result() == Some(result)
    }

    pub fn is_for(&self, reason: Reason) -> bool {
        self.reply.reason == Shown::Is(reason)
    }

    pub fn repeats(&self, mark: Mark) -> bool {
        self.reply.previous == Shown::Is(mark)
    }

    pub fn shooter(&self) -> Player {
        self.before.turn.unwrap_or(Player::One)
    }

    /// Returns the coordinate, if the action is an attack.
    pub fn at(&self) -> Option<&Coordinate> {
        if let Action::Attack { at, .. } = self.action { Some(at) } else { None }
    }

    pub fn numbers(&self) -> Option<(i64, i64)> {
        self.fixture().notation().numbers(self.at()?).ok()
    }

    pub fn cell(&self) -> Option<Cell> {
        self.fixture().cell(self.at()?).ok()
    }

    /// Returns the ship that lies on the attacked cell.
    pub fn ship(&self) -> Option<Ship> {
        self.layout.state().fleet(self.shooter().other()).ship_at(self.cell()?).cloned()
    }

    /// Returns where a `place` during setup would put its ship, if no other ship were in the way.
    pub fn placement(&self) -> Option<Placement> {
        let Action::Place { ship, at, orientation } = self.action else { return None };
        if !self.layout.state().phase().is_setup() {
            return None;
        }
        let fixture = self.fixture();
        Placement::new(
            fixture.size(),
            fixture.cell(at).ok()?,
            *orientation,
            fixture.fleet(Player::Two).ship(ship)?.length,
        )
    }
}
