//! A [`State`] is all that a game remembers, and only an event changes it.

use std::sync::Arc;

use super::{
    CellSet, Event, Fixture, Fleet, PerPlayer, Player, ResultKind, Ship, ShipIndex, Size, keywords,
};

keywords! {
    pub enum Phase {
        SetupP1 = "setup-p1",
        SetupP2 = "setup-p2",
        Playing = "playing",
        Finished = "finished",
    }
}

impl Phase {
    pub fn is_setup(self) -> bool {
        matches!(self, Self::SetupP1 | Self::SetupP2)
    }
}

/// Counters, marks and the winner are derived from this, and stored nowhere.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    phase: Phase,
    turn: Player,
    /// A result waiting for the next tick to announce it.
    pending: Option<ResultKind>,
    feedback: Option<ResultKind>,
    fleets: PerPlayer<Arc<Fleet>>,
    shots: PerPlayer<CellSet>,
    /// The number of shots that each player has lost to repeats and bad coordinates.
    wasted: PerPlayer<u32>,
    pub(super) size: Size,
}

impl State {
    pub fn initial(fixture: &Fixture) -> Self {
        Self {
            phase: if fixture.is_placed() { Phase::Playing } else { Phase::SetupP1 },
            turn: Player::One,
            pending: None,
            feedback: None,
            fleets: fixture.fleets.clone(),
            shots: PerPlayer::default(),
            wasted: PerPlayer::default(),
            size: fixture.size(),
        }
    }

    /// This is the only function that changes a state.
    #[inline]
    pub fn apply(&mut self, fixture: &Fixture, event: &Event) {
        match *event {
            Event::ShotMissed { by, cell } => {
                self.shots[by].insert(cell);
                self.pending = Some(ResultKind::Miss);
            }
            Event::ShipHit { by, cell, .. } => {
                self.shots[by].insert(cell);
                self.pending = Some(ResultKind::Hit);
            }
            Event::ShipSunk { .. } => self.pending = Some(ResultKind::Sunk),
            Event::ShotRepeated { .. } => self.pending = Some(ResultKind::Repeat),
            Event::AttackInvalid { .. } => self.pending = Some(ResultKind::Invalid),
            Event::ShotWasted { by } => self.wasted[by] = self.wasted[by].saturating_add(1),
            Event::TurnPassed { to } => self.turn = to,
            Event::ShipPlaced { ship, placement } => {
                Arc::make_mut(&mut self.fleets[ship.owner]).place(ship.index.into(), placement);
            }
            Event::PlayerReady { by } => {
                self.phase = if by == Player::One { Phase::SetupP2 } else { Phase::Playing };
                self.turn = by.other();
            }
            Event::GameFinished { .. } => self.phase = Phase::Finished,
            Event::AnnouncementCancelled { .. } => self.pending = None,
            Event::GameReset => *self = Self::initial(fixture),
            Event::ResultAnnounced { result } => {
                self.pending = None;
                self.feedback = Some(result);
            }
            // Marked water follows from the wrecks, so it is not stored.
            Event::WaterMarked { .. }
            | Event::AttackIgnored
            | Event::ActionRefused { .. }
            | Event::PlacementInvalid { .. }
            | Event::GameEnded
            | Event::TickIdle => {}
        }
    }

    /// Makes this state a copy of another. Unlike a clone, it does not touch fleets that the two
    /// already share, because threads would compete for their reference counts.
    pub fn restore(&mut self, source: &Self) {
        let Self { phase, turn, pending, feedback, fleets, shots, wasted, size } = source;
        self.phase = *phase;
        self.turn = *turn;
        self.pending = *pending;
        self.feedback = *feedback;
        self.shots = *shots;
        self.wasted = *wasted;
        self.size = *size;
        for (own, fleet) in self.fleets.0.iter_mut().zip(&fleets.0) {
            if !Arc::ptr_eq(own, fleet) {
                *own = fleet.clone();
            }
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    pub fn pending(&self) -> Option<ResultKind> {
        self.pending
    }

    pub fn feedback(&self) -> Option<ResultKind> {
        self.feedback
    }

    pub fn fleet(&self, owner: Player) -> &Fleet {
        &self.fleets[owner]
    }

    pub fn ship(&self, ship: ShipIndex) -> &Ship {
        &self.fleets[ship.owner].ships()[usize::from(ship.index)]
    }

    /// Returns the cells of the other player's board that this player has shot.
    pub fn shots(&self, by: Player) -> &CellSet {
        &self.shots[by]
    }

    pub fn wasted(&self, by: Player) -> u32 {
        self.wasted[by]
    }

    /// Counts the cells that this player has shot, plus the shots that they have wasted.
    pub fn shots_spent(&self, by: Player) -> u32 {
        self.wasted[by].saturating_add(self.shots[by].len() as u32)
    }

    /// Returns true if the fleets, shots, phase and turn are the same. The announcement may differ.
    #[inline]
    pub fn same_position(&self, other: &Self) -> bool {
        (self.phase, self.turn) == (other.phase, other.turn)
            && self.wasted == other.wasted
            && self.shots == other.shots
            && self.fleets[Player::One] == other.fleets[Player::One]
            && self.fleets[Player::Two] == other.fleets[Player::Two]
    }
}
