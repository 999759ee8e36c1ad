use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::heat::Heat;
use super::hunter::{Hunter, Strategy};
use super::knowledge::Knowledge;
use super::{seeded, shuffled};
use crate::game::arbitrary::{self, games};
use crate::game::{Game, Keyword, Move, Phase, Player};

proptest! {
    #![proptest_config(arbitrary::seeded(120))]

    #[test]
    fn a_hunter_finishes_any_game_with_no_repeat_and_knows_just_what_its_view_shows(
        (fixture, _) in games(), strategy in select(Strategy::ALL), seed: u64, joins_after in 0..4_usize,
    ) {
        let mut random = seeded(seed);
        let Some(fixture) = shuffled(&fixture, &mut random) else { return Ok(()) };
        let size = fixture.size();
        let rules = fixture.rules();
        let mut game = Game::new(Arc::new(fixture));
        for cell in size.cells().take(joins_after) {
            game.play(Move::Attack { at: Ok(cell), by: None });
        }
        let enemy_view = game.view(Player::One).enemy;
        let mut hunter = Hunter::new(strategy, size, rules, &enemy_view);
        let mut known = Knowledge::of(size, rules, &enemy_view);
        let mut heat = Heat::new(&known, |_, _| 1);
        while game.state().phase() == Phase::Playing {
            let events = game.play(Move::Attack { at: Ok(hunter.aim(&mut random).unwrap()), by: None });
            let shot_result = game.state().shot_result(Player::One, &events).expect("a new shot");
            hunter.learn(shot_result);
            known.learn(shot_result);
            heat.learn(&known, shot_result, |_, _| 1);
            for marked in (game.view(Player::One).enemy.marks.misses - known.tried).iter().map(crate::game::ShotResult::Miss) {
                known.learn(marked);
                heat.learn(&known, marked, |_, _| 1);
            }
            if game.state().shots(Player::One).len() % 16 != 3 {
                continue;
            }
            let enemy_view = game.view(Player::One).enemy;
            known.open_hits.sort();
            prop_assert_eq!(&known, &Knowledge::of(size, rules, &enemy_view));
            let walls = enemy_view.marks.misses | enemy_view.marks.sunk;
            let mut cover = vec![0; size.area()];
            for ship in enemy_view.ships.iter().filter(|ship| ship.wreck.is_none()) {
                for placement in size.placements(ship.length).filter(|it| it.cells().all(|cell| !walls.contains(cell))) {
                    // A one-cell ship is counted once each way.
                    let times = if ship.length == 1 { 2 } else { 1 };
                    for cell in placement.cells() {
                        cover[size.index(cell)] += times;
                    }
                }
            }
            let mut kept = vec![0; size.area()];
            heat.copy_to(&mut kept);
            prop_assert_eq!(kept, cover);
        }
    }
}
