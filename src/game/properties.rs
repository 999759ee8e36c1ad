//! Laws that hold for every rule set, on boards from 1×1 to 26×26.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::arbitrary::{games, seeded};
use super::naive_model::NaiveModel;
use super::*;

/// Returns, for each action, the state before it, its events and the state after it.
fn transitions(
    (fixture, actions): &(std::sync::Arc<Fixture>, Vec<Action>),
) -> Vec<(State, Events, State)> {
    let mut game = Game::new(fixture.clone());
    actions
        .iter()
        .map(|action| (game.state().clone(), game.act(action), game.state().clone()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rejected_action_that_costs_nothing_changes_nothing(game in games()) {
        for (before, events, after) in transitions(&game) {
            let rules = game.0.rules();
            let is_free = match events[0] {
                Event::ShotRepeated { .. } => rules.repeat_costs == Cost::Nothing,
                Event::AttackInvalid { .. } => rules.invalid_costs == Cost::Nothing,
                _ => events.outcome().result.is_rejection(),
            };
            if is_free {
                prop_assert!(before.same_position(&after), "{events:?}");
            }
        }
    }

    #[test]
    fn applying_the_logged_events_rebuilds_the_state(game in games()) {
        let mut rebuilt = State::initial(&game.0);
        for (_, events, after) in transitions(&game) {
            for &event in events.iter() {
                rebuilt.apply(&game.0, &event);
                if let Event::GameFinished { winner } = event {
                    prop_assert_eq!(winner, after.winner(game.0.rules()));
                }
            }
            prop_assert_eq!(&rebuilt, &after);
        }
    }

    #[test]
    fn a_ship_sinks_once_and_on_its_last_cell(game in games()) {
        let mut struck = HashSet::new();
        let mut sunk = HashSet::new();
        for (_, events, after) in transitions(&game) {
            match events[..] {
                [.., Event::GameReset] => {
                    struck.clear();
                    sunk.clear();
                }
                [Event::ShipHit { ship, cell, .. }, ..] => {
                    prop_assert!(struck.insert((ship, cell)));
                    let length = after.ship(ship).length;
                    let last = struck.iter().filter(|(hit, _)| *hit == ship).count() == length;
                    let sinks = last && (length > 1 || game.0.rules().preset != RuleSet::Scored);
                    prop_assert_eq!(events.outcome().result == ResultKind::Sunk, sinks);
                    prop_assert!(!sinks || sunk.insert(ship));
                }
                _ => prop_assert_ne!(events.outcome().result, ResultKind::Sunk),
            }
        }
    }

    #[test]
    fn a_view_holds_no_unhit_enemy_cell(game in games()) {
        for (_, _, state) in transitions(&game) {
            for &player in Player::ALL {
                let EnemyView { marks, ships } = state.view(game.0.rules(), player).enemy;
                let wrecks = ships.iter().filter_map(|ship| ship.wreck).flat_map(Placement::cells);
                prop_assert_eq!(wrecks.collect::<CellSet>(), marks.sunk);
                let shown = marks.misses.iter().chain(marks.hits.iter()).chain(marks.sunk.iter());
                let unshot = shown.collect::<CellSet>() - *state.shots(player);
                let enemy = state.fleet(player.other());
                prop_assert_eq!(*state.shots(player) - (marks.misses | marks.hits | marks.sunk), CellSet::default());
                prop_assert_eq!(if game.0.rules().marks_water() { unshot & *enemy.occupied() } else { unshot }, CellSet::default());
            }
        }
    }

    #[test]
    fn the_machine_agrees_with_a_naive_model((fixture, actions) in games()) {
        let mut game = Game::new(fixture.clone());
        let mut model = NaiveModel::new(&fixture);
        for action in &actions {
            let asked = game.ask(action).outcome();
            let outcome = game.act(action).outcome();
            let expected = model.act(action);
            prop_assert_eq!([(asked.result, asked.reason), (outcome.result, outcome.reason)], [expected; 2]);
            let state = game.state();
            prop_assert_eq!((state.phase(), state.turn() as usize, game.winner()), (model.phase, model.turn, model.winner));
        }
        for &by in fixture.rules().players() {
            prop_assert_eq!(game.counters(by)[Counter::Shots], Some(model.shots(by as usize) as i32));
            let marks = game.view(by).enemy.marks;
            prop_assert!(fixture.size().cells().all(|cell| marks.at(cell) == model.mark(by as usize, cell)));
        }
    }
}

/// Without this, the laws above could hold because nothing interesting ever happened.
#[test]
fn the_generated_games_reach_every_event_and_finish_under_every_rule_set() {
    let mut runner = TestRunner::new(seeded(1));
    let mut names = HashSet::new();
    let mut finished = HashSet::new();
    let mut most_events = 0;
    for _ in 0..300 {
        let game = games().new_tree(&mut runner).unwrap().current();
        for (_, events, after) in transitions(&game) {
            most_events = most_events.max(events.len());
            names.extend(events.iter().map(|event| event.name()));
            if after.phase() == Phase::Finished {
                finished.insert(game.0.rules().preset);
            }
        }
    }
    assert_eq!(most_events, 4, "a hit, a sinking, marked water, and the turn or the end");
    assert_eq!((names.len(), finished.len()), (EventName::ALL.len(), RuleSet::ALL.len()));
}
