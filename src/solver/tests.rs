//! These tests compare the search with brute force.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::claim::first_false;
use super::{Claim, Fit, Found, Search, fit};
use crate::game::arbitrary::{rules, seeded};
use crate::game::{
    Fixture, Game, Keyword, Layout, Notation, Phase, Placement, Player, ResultKind, RuleSet, Rules,
    Setup, ShipSetup,
};

fn unplaced(rules: Rules, rows: i64, cols: i64, lengths: &[usize]) -> Option<Fixture> {
    let ship = |(number, length): (usize, &usize)| ShipSetup {
        id: format!("S{number}"),
        length: length.to_string(),
        position: (),
    };
    let layout = Layout::Roster(lengths.iter().enumerate().map(ship).collect());
    let rows = rows.to_string();
    let cols = cols.to_string();
    Setup { name: "small".into(), rules, notation: Notation::RowCol, rows, cols, layout }
        .validate()
        .ok()
}

fn every_fleet(fixture: &Fixture) -> Vec<Arc<Fixture>> {
    let mut fleets: Vec<Vec<Placement>> = vec![Vec::new()];
    for ship in fixture.fleet(Player::Two).ships() {
        let places = fixture.size().placements(ship.length);
        fleets = fleets
            .iter()
            .flat_map(|fleet| places.clone().map(|it| [fleet, &[it][..]].concat()))
            .collect();
    }
    fleets.iter().filter_map(|fleet| fixture.with_placements(fleet)).map(Arc::new).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_finds_the_same_first_false_answer_as_trying_every_fleet(
        rules in rules().prop_filter("one player", |rules| !rules.two_players()),
        (rows, cols, lengths) in (1..=4_i64, 2..=4_i64, prop::collection::vec(1..=3_usize, 1..=3)),
        (truth, is_silent, says_the_end) in (any::<Index>(), any::<bool>(), any::<bool>()),
        shots in prop::collection::vec((any::<Index>(), 0..40_u8, select(&ResultKind::ALL[..4])), 1..18),
    ) {
        let Some(fixture) = unplaced(rules, rows, cols, &lengths) else { return Ok(()) };
        let fleets = every_fleet(&fixture);
        let cells = Vec::from_iter(fixture.size().cells());
        let mut game = Game::new(truth.get(&fleets).clone());
        let mut claims = Vec::new();
        for (cell, roll, lie) in shots {
            let at = Notation::RowCol.write(*cell.get(&cells));
            let events = game.act(&Claim::new(at.clone(), lie).action());
            let mut claim = Claim::new(at, if roll < 2 { lie } else { events.outcome().result });
            claim.ends = says_the_end.then_some(game.state().phase() == Phase::Finished);
            claim.ship = match roll {
                2 => Some(0),
                3..12 => events.struck_ship().map(|ship| ship.index),
                _ => None,
            };
            claims.push(if is_silent { claim.without_sinking() } else { claim });
        }
        let longest = fleets.iter().map(|fleet| first_false(fleet, &claims).unwrap_or(claims.len())).max();
        let (explained, fleet) = match fit(&fixture, &claims) {
            Fit::Fleet(fleet) => (claims.len(), fleet),
            Fit::Contradiction(found) => (found.at, found.before),
            Fit::Undecided => return Err(TestCaseError::fail("undecided")),
        };
        prop_assert_eq!(Some(explained), longest);
        prop_assert!(fleets.contains(&fleet) && first_false(&fleet, &claims[..explained]).is_none());
    }
}

#[test]
fn it_says_so_when_its_work_is_spent() {
    let fixture = unplaced(RuleSet::Hunt.rules(), 10, 10, &[5, 4, 3]).unwrap();
    let claims = [Claim::new("4,4".into(), ResultKind::Hit)];
    let found =
        [100, 100_000].map(|work| Search { fixture: &fixture, claims: &claims, work }.run());
    assert!(matches!(found, [Found::Undecided, Found::Fleet(_)]), "{found:?}");
}
