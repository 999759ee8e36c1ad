//! The search drives a machine through this trait. Invariants see only a [`Snapshot`], so they
//! apply to any target, and tests show that they fail on faulty ones.

use super::space::Probe;
use crate::game::{
    Counters, Fixture, Marks, Outcome, PerPlayer, Phase, Player, ResultKind, State, Winner,
};

/// An observation, in a form that is cheap enough to take millions of times.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    pub phase: Phase,
    pub turn: Player,
    pub winner: Option<Winner>,
    pub counters: PerPlayer<Counters>,
    pub marks: PerPlayer<Marks>,
}

pub trait Machine: Clone + Sync {
    fn play(&mut self, fixture: &Fixture, probe: &Probe) -> Outcome;

    fn snapshot(&self, fixture: &Fixture) -> Snapshot;

    fn feedback(&self) -> Option<ResultKind>;

    fn turn(&self) -> Player;

    /// Returns the real state, which identifies this position and says where the ships lie.
    fn state(&self) -> &State;

    /// Returns true only if the two machines would give the same snapshot. It is a quick check, so
    /// it may return false when they would.
    fn surely_looks_like(&self, other: &Self) -> bool;
}

pub struct Real(pub State);

impl Clone for Real {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.restore(&source.0);
    }
}

impl Machine for Real {
    fn play(&mut self, fixture: &Fixture, probe: &Probe) -> Outcome {
        self.0.play(fixture, probe.request).outcome()
    }

    fn snapshot(&self, fixture: &Fixture) -> Snapshot {
        let state = &self.0;
        let rules = fixture.rules();
        let mut counters = PerPlayer::default();
        let mut marks = PerPlayer::default();
        for &player in rules.players() {
            counters[player] = state.counters(rules, player);
            marks[player] = state.marks(rules, player);
        }
        Snapshot {
            phase: state.phase(),
            turn: state.turn(),
            winner: state.winner(rules),
            counters,
            marks,
        }
    }

    fn feedback(&self) -> Option<ResultKind> {
        self.0.feedback()
    }

    fn turn(&self) -> Player {
        self.0.turn()
    }

    fn state(&self) -> &State {
        &self.0
    }

    fn surely_looks_like(&self, other: &Self) -> bool {
        self.0.same_position(&other.0)
    }
}
