//! A game in progress: a fixture and its current state.

use std::sync::Arc;

use super::decide::decide;
use super::{Action, Counters, Events, Fixture, Move, Player, State, View, Winner};

#[derive(Debug, Clone)]
pub struct Game {
    fixture: Arc<Fixture>,
    state: State,
}

impl Game {
    pub fn new(fixture: Arc<Fixture>) -> Self {
        Self { state: State::initial(&fixture), fixture }
    }

    pub fn fixture(&self) -> &Arc<Fixture> {
        &self.fixture
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn act(&mut self, action: &Action) -> Events {
        self.play(self.read(action))
    }

    pub fn play(&mut self, request: Move) -> Events {
        self.state.play(&self.fixture, request)
    }

    /// Returns the events that the action would cause, without performing it.
    pub fn ask(&self, action: &Action) -> Events {
        decide(&self.fixture, &self.state, self.read(action))
    }

    pub fn read(&self, action: &Action) -> Move {
        match action {
            Action::Attack { at, by } => Move::Attack { at: self.fixture.cell(at), by: *by },
            Action::Place { ship, at, orientation } => Move::Place {
                ship: self.state.fleet(self.state.turn()).index_of(ship),
                at: self.fixture.cell(at),
                orientation: *orientation,
            },
            Action::Ready => Move::Ready,
            Action::End => Move::End,
            Action::Reset => Move::Reset,
            Action::Tick => Move::Tick,
        }
    }

    pub fn counters(&self, by: Player) -> Counters {
        self.state.counters(self.fixture.rules(), by)
    }

    pub fn winner(&self) -> Option<Winner> {
        self.state.winner(self.fixture.rules())
    }

    pub fn view(&self, player: Player) -> View {
        self.state.view(self.fixture.rules(), player)
    }
}

impl State {
    /// Decides which events the move causes, and then applies them.
    #[inline]
    pub fn play(&mut self, fixture: &Fixture, request: Move) -> Events {
        let events = decide(fixture, self, request);
        for event in events.iter() {
            self.apply(fixture, event);
        }
        events
    }
}
