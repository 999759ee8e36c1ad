//! Plays seeded games through the real machine.

use std::sync::Arc;

use rayon::prelude::*;

use super::Statistics;
use crate::game::{Action, Counter, Fixture, Game, Move, Phase, Player};
use crate::opponent::{Hunter, PlacementStrategy, Random, ShotHabits, Strategy, seeded_game};
use crate::progress::Progress;
use crate::source::Problem;
use crate::trace::trace_of;

/// Games are played in series of this many. Each series runs on one thread, and has its own record
/// of the shooter's habits.
const SERIES: u64 = 100;
/// Adaptive placement watches this many games before a series. These games are not counted.
const WARM_UP: u64 = 20;
/// This many series are played before their traces are handed on, which limits the memory used.
const SERIES_AT_ONCE: u64 = 32;

pub struct Simulation<'a> {
    pub fixture: &'a Fixture,
    pub strategy: Strategy,
    pub placement: PlacementStrategy,
    pub seed: u64,
    pub games: u64,
}

/// Takes the games' traces, in order.
pub type TraceSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Problem>;

impl Simulation<'_> {
    pub fn run(
        &self,
        progress: &Progress,
        mut sink: Option<TraceSink<'_>>,
    ) -> Result<Statistics, Problem> {
        let mut all = Statistics::default();
        let count = self.games.div_ceil(SERIES);
        let is_recorded = sink.is_some();
        for first in (0..count).step_by(SERIES_AT_ONCE as usize) {
            let batch = (first..count.min(first + SERIES_AT_ONCE))
                .into_par_iter()
                .map(|series| self.series(series, is_recorded));
            for (statistics, traces) in
                batch.collect::<Option<Vec<_>>>().ok_or_else(|| self.does_not_fit())?
            {
                all.merge(&statistics);
                progress.advance(statistics.games() as usize);
                if let Some(sink) = &mut sink {
                    sink(&traces)?;
                }
            }
        }
        Ok(all)
    }

    fn does_not_fit(&self) -> Problem {
        let place = if self.placement == PlacementStrategy::Edge {
            "along the edges"
        } else {
            "on the board"
        };
        let message = format!(
            "the fleet of `{}` does not fit {place}, or so seldom that random draws do not find a way",
            self.fixture.name()
        );
        Problem::new(message).help("use a larger board, or fewer or shorter ships")
    }

    fn series(&self, series: u64, is_recorded: bool) -> Option<(Statistics, Vec<u8>)> {
        let ships = self.fixture.fleet(Player::Two).unplaced();
        let mut statistics = Statistics::default();
        let mut traces = Vec::new();
        let mut habits = ShotHabits::new(self.fixture.size());
        let warm_up_games = if self.placement == PlacementStrategy::Adaptive { WARM_UP } else { 0 };
        // Warm-up games are numbered down from `u64::MAX`, so that no counted game has their seed.
        let warm_up = (0..warm_up_games).map(|game| !(series * WARM_UP + game));
        let mut fresh = None;
        for number in warm_up.chain(series * SERIES..self.games.min((series + 1) * SERIES)) {
            let mut random = seeded_game(self.seed, number);
            let placements = self.placement.hide(self.fixture, &ships, &habits, &mut random)?;
            let mut game = Game::new(Arc::new(self.fixture.with_placements(&placements)?));
            let size = game.fixture().size();
            let rules = game.fixture().rules();
            let hunter = fresh
                .get_or_insert_with(|| {
                    Hunter::new(self.strategy, size, rules, &game.view(Player::One).enemy)
                })
                .clone();
            let is_counted = number < self.games;
            let trace = (is_recorded && is_counted).then_some(&mut traces);
            self.play(number, &mut game, hunter, &mut habits, &mut random, trace);
            if is_counted {
                let counters = game.counters(Player::One);
                let counter = |counter| counters[counter].unwrap_or(0);
                statistics.cleared += u64::from(counter(Counter::Remaining) == 0);
                statistics.add(
                    counter(Counter::Shots) as usize,
                    1,
                    counter(Counter::Points) as u64,
                );
            }
        }
        Some((statistics, traces))
    }

    fn play(
        &self,
        number: u64,
        game: &mut Game,
        mut hunter: Hunter,
        habits: &mut ShotHabits,
        random: &mut Random,
        trace: Option<&mut Vec<u8>>,
    ) {
        let mut actions = Vec::new();
        while game.state().phase() == Phase::Playing
            && let Some(cell) = hunter.aim(random)
        {
            let events = game.play(Move::Attack { at: Ok(cell), by: None });
            if let Some(shot_result) = game.state().shot_result(Player::One, &events) {
                hunter.learn(shot_result);
            }
            if self.placement == PlacementStrategy::Adaptive {
                habits.watch(&events);
            }
            if trace.is_some() {
                actions.push(Action::attack(game.fixture().notation().write(cell)));
            }
        }
        if let Some(out) = trace {
            let name = format!("{} against {}, game {}", self.strategy, self.placement, number + 1);
            out.extend(trace_of(&name, game.fixture(), &actions));
        }
    }
}
