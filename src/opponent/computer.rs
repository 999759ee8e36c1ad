//! The computer as player 2.

use super::hunter::{Hunter, Strategy};
use super::placement_strategy::{PlacementStrategy, ShotHabits};
use super::random::Random;
use super::random_fleet::{placing, random_fleet};
use crate::game::{Action, Event, Events, Game, Phase, Player};

pub struct Computer {
    pub strategy: Strategy,
    habits: ShotHabits,
    /// This is `None` until the computer's first shot of a game.
    hunter: Option<Hunter>,
    random: Random,
}

impl Computer {
    pub const SEAT: Player = Player::Two;

    pub fn new(strategy: Strategy, habits: ShotHabits, random: Random) -> Self {
        Self { strategy, habits, hunter: None, random }
    }

    /// Call this after every action, whoever took it.
    pub fn watch(&mut self, game: &Game, events: &Events) {
        self.habits.watch(events);
        if events.contains(&Event::GameReset) {
            self.hunter = None;
        }
        if let Some(hunter) = &mut self.hunter
            && let Some(shot_result) = game.state().shot_result(Self::SEAT, events)
        {
            hunter.learn(shot_result);
        }
    }

    /// Call this when a new game begins without a reset.
    pub fn rematch(&mut self) {
        self.habits.end_game();
        self.hunter = None;
    }

    /// Returns the computer's whole setup or its next shot, or no actions if it is not the
    /// computer's turn.
    pub fn turn(&mut self, game: &Game) -> Vec<Action> {
        let fixture = game.fixture();
        let state = game.state();
        if state.turn() != Self::SEAT || state.phase() == Phase::Finished {
            return Vec::new();
        }
        let view = game.view(Self::SEAT);
        if state.phase().is_setup() {
            let ships = view.fleet.ships();
            let random = &mut self.random;
            let laid = PlacementStrategy::Adaptive
                .hide(fixture, ships, &self.habits, random)
                .or_else(|| random_fleet(fixture, ships, random));
            let Some(laid) = laid else { return Vec::new() };
            let mut actions = placing(game, &laid);
            actions.push(Action::Ready);
            return actions;
        }
        let hunter = self.hunter.get_or_insert_with(|| {
            Hunter::new(self.strategy, fixture.size(), fixture.rules(), &view.enemy)
        });
        let Some(cell) = hunter.aim(&mut self.random) else { return Vec::new() };
        vec![Action::Attack { at: fixture.notation().write(cell), by: Some(Self::SEAT) }]
    }
}
