//! A claim is one answer of a game. It is true if the real machine gives that answer too.

use std::sync::Arc;

use crate::game::{Action, Coordinate, Events, Fixture, Game, Mark, Phase, ResultKind};
use crate::scenario::Results;

#[derive(Debug, Clone)]
pub struct Claim {
    pub at: Coordinate,
    /// The rules must give one of these. For a repeat, the cell's mark will also do.
    pub results: Results,
    /// If the answer named a ship, this is the ship's index in the fleet.
    pub ship: Option<u16>,
    /// This is set only if the answer said whether the game is over after this shot.
    pub ends: Option<bool>,
}

impl Claim {
    pub fn new(at: Coordinate, results: impl Into<Results>) -> Self {
        Self { at, results: results.into(), ship: None, ends: None }
    }

    pub fn action(&self) -> Action {
        Action::attack(self.at.clone())
    }

    pub fn is_hit(&self) -> bool {
        self.results.is_within(Results::HIT_OR_SUNK)
    }

    /// Returns a weaker claim, in which `hit` and `sunk` count as the same answer.
    pub fn without_sinking(&self) -> Self {
        let results = if self.is_hit() { Results::HIT_OR_SUNK } else { self.results };
        Self { results, ..self.clone() }
    }

    /// `events` are this shot's, and `game` is as they left it.
    pub(super) fn is_true(&self, events: &Events, game: &Game) -> bool {
        let outcome = events.outcome();
        let old_answer = match outcome.previous {
            Some(Mark::Miss) => ResultKind::Miss.into(),
            Some(Mark::Hit) => ResultKind::Hit.into(),
            Some(Mark::Sunk) => Results::HIT_OR_SUNK,
            _ => Results::default(),
        };
        (self.results.contains(outcome.result) || self.results.meets(old_answer))
            && self
                .ship
                .is_none_or(|named| events.struck_ship().is_some_and(|it| it.index == named))
            && self.ends.is_none_or(|ends| ends == (game.state().phase() == Phase::Finished))
    }
}

/// Returns the index of the first claim that the machine contradicts when it plays with this fleet.
pub fn first_false(placed: &Arc<Fixture>, claims: &[Claim]) -> Option<usize> {
    let mut game = Game::new(placed.clone());
    claims.iter().position(|claim| !claim.is_true(&game.act(&claim.action()), &game))
}
