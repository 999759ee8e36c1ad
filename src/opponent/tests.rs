use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::heat::Heat;
use super::hunter::{Hunter, Strategy};
use super::knowledge::Knowledge;
use super::simulation::Simulation;
use super::{Defence, Statistics, seeded, shuffled};
use crate::format::find_fixture;
use crate::game::arbitrary::{self, games};
use crate::game::{Game, Keyword, Move, Phase, Player};
use crate::progress::Progress;

fn simulate(strategy: Strategy, defence: Defence, games: u64) -> Statistics {
    let fixture = find_fixture("fleet-10x10").unwrap();
    Simulation { fixture: &fixture, strategy, defence, seed: 5, games }
        .run(&Progress::new("", 0), None)
        .unwrap()
}

#[test]
fn each_strategy_has_its_known_mean() {
    for (&strategy, known) in Strategy::ALL.iter().zip([95.39, 95.59, 60.3, 51.9, 44.8, 44.0]) {
        let games = simulate(strategy, Defence::Uniform, 4000);
        assert!(
            (games.mean() - known).abs() < 3.5 * games.standard_error(),
            "{strategy}: {}",
            games.mean()
        );
    }
}

#[test]
fn adaptive_placement_outlasts_the_edges_which_outlast_chance() {
    let [uniform, edge, adaptive] = [Defence::Uniform, Defence::Edge, Defence::Adaptive]
        .map(|defence| simulate(Strategy::Density, defence, 1000).mean());
    assert!(uniform + 3.0 < edge && edge + 0.5 < adaptive, "{uniform} {edge} {adaptive}");
}

#[test]
fn with_six_shots_best_scores_most_and_adaptive_placement_concedes_less() {
    let fixture = find_fixture("patrol-5x5").unwrap();
    let points = |strategy, defence, games| {
        Simulation { fixture: &fixture, strategy, defence, seed: 5, games }
            .run(&Progress::new("", 0), None)
            .unwrap()
            .mean_points()
    };
    let best = points(Strategy::Best, Defence::Uniform, 200);
    assert!(best > points(Strategy::Target, Defence::Uniform, 200), "{best}");
    assert!(best / 2.0 > points(Strategy::Best, Defence::Adaptive, 10), "{best}");
}

proptest! {
    #![proptest_config(arbitrary::seeded(120))]

    #[test]
    fn a_hunter_finishes_any_game_with_no_repeat_and_knows_just_what_its_view_shows(
        (fixture, _) in games(), strategy in select(Strategy::ALL), seed: u64, joins_after in 0..4_usize,
    ) {
        let mut random = seeded(seed);
        let Some(fixture) = shuffled(&fixture, &mut random) else { return Ok(()) };
        let (size, rules, mut game) = (fixture.size(), fixture.rules(), Game::new(Arc::new(fixture)));
        size.cells().take(joins_after).for_each(|cell| _ = game.play(Move::Attack { at: Ok(cell), by: None }));
        let chart = game.view(Player::One).enemy;
        let (mut hunter, mut known) = (Hunter::new(strategy, size, rules, &chart), Knowledge::of(size, rules, &chart));
        let mut heat = Heat::new(&known, |_, _| 1);
        while game.state().phase() == Phase::Playing {
            let events = game.play(Move::Attack { at: Ok(hunter.aim(&mut random).unwrap()), by: None });
            let news = game.state().news(Player::One, &events).expect("a new shot");
            hunter.learn(news);
            known.learn(news);
            heat.learn(&known, news, |_, _| 1);
            if game.state().shots(Player::One).len() % 16 != 3 {
                continue;
            }
            let chart = game.view(Player::One).enemy;
            known.open_hits.sort();
            prop_assert_eq!(&known, &Knowledge::of(size, rules, &chart));
            let (walls, mut cover) = (chart.marks.misses | chart.marks.sunk, vec![0; size.area()]);
            for ship in chart.ships.iter().filter(|ship| ship.wreck.is_none()) {
                for placement in size.placements(ship.length).filter(|it| it.cells().all(|cell| !walls.contains(cell))) {
                    // A one-cell ship is counted once each way.
                    placement.cells().for_each(|cell| cover[size.index(cell)] += 1 + i32::from(ship.length == 1));
                }
            }
            let mut kept = vec![0; size.area()];
            heat.copy_to(&mut kept);
            prop_assert_eq!(kept, cover);
        }
    }
}
