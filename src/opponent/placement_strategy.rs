//! Chooses where to hide a fleet. The choice is made before a game, and the fleet never moves
//! during one.

use std::collections::HashMap;

use rand::seq::IndexedRandom;

use super::random::Random;
use super::random_fleet::{draw_uniform, draw_with};
use crate::game::{Cell, Event, Fixture, Placement, Player, Ship, Size, keywords};

/// The adaptive fleet is the best of only this many, which keeps it hard to predict.
const FLEETS_COMPARED: usize = 200;

keywords! {
    pub enum PlacementStrategy {
        Uniform = "uniform",
        Edge = "edge",
        Adaptive = "adaptive",
    }
}

impl PlacementStrategy {
    /// Returns `None` if no legal fleet was drawn.
    pub fn hide(
        self,
        fixture: &Fixture,
        ships: &[Ship],
        habits: &ShotHabits,
        random: &mut Random,
    ) -> Option<Vec<Placement>> {
        let size = fixture.size();
        match self {
            Self::Edge => {
                let lies_along_an_edge =
                    |ship: &Placement| ship.cells().all(|cell| size.is_on_edge(cell));
                let mut placements = HashMap::new();
                draw_with(fixture.rules(), ships, |length| {
                    let placements = placements.entry(length).or_insert_with(|| {
                        size.placements(length).filter(lies_along_an_edge).collect::<Vec<_>>()
                    });
                    placements.choose(random).copied()
                })
            }
            Self::Adaptive if habits.games > 0 => {
                let fleets =
                    (0..FLEETS_COMPARED).map_while(|_| draw_uniform(fixture, ships, random));
                // A game lasts until its last ship is found, unless the shots run out first.
                let has_budget = fixture.rules().shot_budget.is_some();
                fleets.max_by_key(|fleet| {
                    let times = fleet.iter().filter_map(|&ship| habits.finding_time(ship));
                    if has_budget { Some(times.sum()) } else { times.max() }
                })
            }
            _ => draw_uniform(fixture, ships, random),
        }
    }
}

/// Records how late player 1 has shot at each cell, over the games so far.
#[derive(Clone)]
pub struct ShotHabits {
    size: Size,
    games: u64,
    /// The time at which each cell was shot, summed over the games. The cells are in reading order.
    lateness: Vec<u64>,
    this_game: Vec<Cell>,
}

impl ShotHabits {
    pub fn new(size: Size) -> Self {
        Self { size, games: 0, lateness: vec![0; size.area()], this_game: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn watch(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::ShotMissed { by: Player::One, cell }
                | Event::ShipHit { by: Player::One, cell, .. } => self.this_game.push(cell),
                Event::GameFinished { .. } | Event::GameReset => self.end_game(),
                _ => {}
            }
        }
    }

    /// A cell that was never shot counts as half way through what was left.
    pub fn end_game(&mut self) {
        if self.this_game.is_empty() {
            return;
        }
        let never = (self.this_game.len() + self.size.area()) as u64 / 2;
        for sum in &mut self.lateness {
            *sum += never;
        }
        for (time, cell) in (0..).zip(self.this_game.drain(..)) {
            self.lateness[self.size.index(cell)] -= never - time;
        }
        self.games += 1;
    }

    /// A ship is found at the earliest of its cells.
    fn finding_time(&self, ship: Placement) -> Option<u64> {
        ship.cells().map(|cell| self.lateness[self.size.index(cell)]).min()
    }
}
