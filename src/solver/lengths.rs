//! Works out which ships a program lays, from games in which every ship was sunk.
//!
//! The hits of such a game fall into groups of cells that share a side. If each group is straight, their
//! lengths are a guess at the fleet. Ships that touch spoil some games, and so does a fault in the layout.
//! So a guess counts only if a fair share of the games show it, and of those we take the one that explains
//! the most games. A rare fault is then never learned as the fleet.

use std::collections::BTreeMap;

use super::claim::Claim;
use super::search::Search;
use crate::game::{CellSet, Fixture, Layout, Placement, ResultKind, Setup, ShipSetup};

/// A guess must be seen in at least one whole game of this many.
const RAREST: usize = 6;

/// Returns the lengths with the longest first. Only the board and the rules of `fixture` are used.
pub fn likeliest_lengths(fixture: &Fixture, whole_games: &[Vec<Claim>]) -> Option<Vec<usize>> {
    let mut seen = BTreeMap::<_, usize>::new();
    for lengths in whole_games.iter().filter_map(|claims| lengths_in(fixture, claims)) {
        *seen.entry(lengths).or_default() += 1;
    }
    let common = seen.into_iter().filter(|&(_, times)| times * RAREST >= whole_games.len());
    let scored = common.filter_map(|(lengths, times)| {
        let guess = with_lengths(fixture, &lengths)?;
        Some((whole_games.iter().filter(|claims| explains(&guess, claims)).count(), times, lengths))
    });
    let (explained, _, lengths) = scored.max()?;
    (2 * explained > whole_games.len()).then_some(lengths)
}

pub fn explains(fixture: &Fixture, claims: &[Claim]) -> bool {
    Search { fixture, claims, work: Search::FULL_WORK / 8 }.run().fleet().is_some()
}

/// Returns the fixture with unplaced ships of these lengths, if they fit on its board.
pub fn with_lengths(fixture: &Fixture, lengths: &[usize]) -> Option<Fixture> {
    let ships = (1..).zip(lengths).map(|(number, &length)| ShipSetup {
        id: format!("S{number}"),
        length: length.to_string(),
        position: (),
    });
    Setup { layout: Layout::Roster(ships.collect()), ..fixture.setup() }.validate().ok()
}

fn lengths_in(fixture: &Fixture, claims: &[Claim]) -> Option<Vec<usize>> {
    let size = fixture.size();
    let hits = claims.iter().filter(|claim| claim.is_hit());
    let mut left: CellSet = hits.clone().filter_map(|claim| fixture.cell(&claim.at).ok()).collect();
    let sinkings = hits.clone().filter(|claim| claim.results == ResultKind::Sunk.into()).count();
    if sinkings == left.len() {
        return (sinkings > 0).then(|| vec![1; sinkings]);
    }
    let mut lengths = Vec::new();
    // The first cell in reading order is the start of its ship.
    while let Some(start) = left.iter().next() {
        let is_hit = |ship: &Placement| {
            ship.start() == start && ship.cells().all(|cell| left.contains(cell))
        };
        let ships = (1..=left.len()).map_while(|length| size.placements(length).find(is_hit));
        let ship = ships.last()?;
        left = left - ship.cells().collect();
        lengths.push(ship.length());
    }
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    Some(lengths)
}
