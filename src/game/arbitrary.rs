//! Seeded generators of fixtures and games, for property tests.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// Makes a property test quick and repeatable, unless proptest's environment variables ask for a
/// longer or a different run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let default = ProptestConfig::default();
    let is_set = |name| std::env::var_os(name).is_some();
    ProptestConfig {
        cases: if is_set("PROPTEST_CASES") { default.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { default.rng_seed } else { RngSeed::Fixed(1) },
        failure_persistence: None,
        ..default
    }
}

/// Generates a fixture of any rule set, notation and size, with actions that reach every phase.
pub fn games() -> impl Strategy<Value = (Arc<Fixture>, Vec<Action>)> {
    let intents = prop::collection::vec((0..100_u8, any::<Index>(), any::<Index>()), 1..90);
    (fixtures(), intents).prop_map(|(fixture, intents)| {
        let mut game = Game::new(fixture.clone());
        let play = |intent| {
            let action = action(&game, intent);
            game.act(&action);
            action
        };
        let actions = intents.into_iter().map(play).collect();
        (fixture, actions)
    })
}

/// Generates a preset. Half of the time it also has house rules that make sense for it.
pub fn rules() -> impl Strategy<Value = Rules> {
    let costs = (select(Cost::ALL), select(Cost::ALL));
    let house = (
        select(Touching::ALL),
        costs,
        select(AfterHit::ALL),
        prop::option::of(1..40_u32),
        any::<bool>(),
    );
    (select(RuleSet::ALL), prop::option::of(house)).prop_map(|(preset, house)| {
        let rules = preset.rules();
        let Some((touching, (repeat_costs, invalid_costs), after_hit, budget, marks)) = house
        else {
            return rules;
        };
        let marks_water = marks && touching == Touching::Never;
        Rules {
            touching,
            repeat_costs,
            invalid_costs,
            after_hit: if rules.two_players() { after_hit } else { rules.after_hit },
            shot_budget: if rules.two_players() {
                rules.shot_budget
            } else {
                budget.or(rules.shot_budget)
            },
            around_wreck: if marks_water { AroundWreck::Miss } else { AroundWreck::Unknown },
            ..rules
        }
    })
}

pub fn fixtures() -> impl Strategy<Value = Arc<Fixture>> {
    let side = || prop_oneof![1..=4_i64, 1..=26_i64, Just(26)];
    let wishes =
        || prop::collection::vec((any::<Index>(), select(Orientation::ALL), 1..=5_usize), 1..6);
    let settings = (rules(), select(Notation::ALL), any::<bool>());
    (settings, side(), side(), wishes(), wishes()).prop_map(
        |(settings, rows, cols, first, second)| {
            let (rules, notation, placed) = settings;
            let setup = |rules, layout| {
                let (rows, cols) = (rows.to_string(), cols.to_string());
                Setup { name: "random".into(), rules, notation, rows, cols, layout }
            };
            let cells: Vec<_> = Size::new(rows, cols).unwrap().cells().collect();
            // Each wished-for ship is shortened until it is legal, or dropped.
            let [first, second] = [first, second].map(|wishes| {
                let mut ships = Vec::new();
                for (number, (start, orientation, longest)) in wishes.into_iter().enumerate() {
                    for length in (1..=longest).rev() {
                        let position =
                            Position::From(notation.write(*start.get(&cells)), orientation);
                        ships.push(ShipSetup {
                            id: format!("S{number}"),
                            length: length.to_string(),
                            position,
                        });
                        if setup(rules, Layout::Ships(ships.clone())).validate().is_ok() {
                            break;
                        }
                        ships.pop();
                    }
                }
                ships
            });
            let unplace =
                |ship: ShipSetup<_>| ShipSetup { id: ship.id, length: ship.length, position: () };
            let layout = if !rules.two_players() {
                Layout::Ships(first)
            } else if placed {
                Layout::Fleets(PerPlayer([first, second]))
            } else {
                Layout::Roster(first.into_iter().map(unplace).collect())
            };
            Arc::new(setup(rules, layout).validate().unwrap())
        },
    )
}

const JUNK: &[&str] =
    &["", "x,1", "1.5,0", "-1,0", "0,26", "1,2,3", "Z99", "AA1", "a: [b", "\"#|\\", "null"];

fn action(game: &Game, (roll, first, second): (u8, Index, Index)) -> Action {
    let fixture = game.fixture();
    let state = game.state();
    let cells: Vec<_> = fixture.size().cells().collect();
    let anywhere = fixture.notation().write(*first.get(&cells));
    let own = state.fleet(state.turn()).ships();
    let place = |ship: &str, at| Action::Place {
        ship: ship.into(),
        at,
        orientation: *second.get(Orientation::ALL),
    };
    let enemy: Vec<_> =
        state.fleet(state.turn().other()).ships().iter().flat_map(Ship::cells).collect();
    match roll {
        0 => Action::Reset,
        1 => Action::End,
        2 => Action::Ready,
        3 => place(&second.get(fixture.fleet(Player::Two).ships()).id, anywhere),
        4 => place("S0", (*first.get(JUNK)).into()),
        5..12 => Action::Tick,
        12..18 => Action::attack(*first.get(JUNK)),
        18..24 => Action::Attack { at: anywhere, by: Some(*second.get(Player::ALL)) },
        _ if state.phase().is_setup() => match own.iter().find(|ship| ship.placement.is_none()) {
            Some(ship) => place(&ship.id, anywhere),
            None => Action::Ready,
        },
        24..40 => Action::attack(anywhere),
        _ => Action::attack(fixture.notation().write(*first.get(&enemy))),
    }
}
