//! Lists the places where each ship could lie, taking one ship at a time.

use super::Claim;
use crate::game::{Cell, Fixture, Placement, Player, ResultKind};
use crate::scenario::Results;

/// The ships of a group are interchangeable: they have the same length, and no answer names them.
pub struct Group {
    pub length: usize,
    /// Each ship is given by its index in the fleet.
    pub ships: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub place: Placement,
    pub group: u16,
    /// This many of the placement's cells have not been shot.
    pub unhit: u8,
}

pub struct Candidates {
    pub groups: Vec<Group>,
    /// The candidates are sorted by group.
    pub all: Vec<Candidate>,
    /// Some ship must cover each of these cells. They are in the order in which they were shot.
    pub hits: Vec<Cell>,
    /// Some hit may or may not have been a sinking.
    pub has_doubtful_sinking: bool,
}

#[derive(Clone, Copy)]
enum Known {
    Nothing,
    Water,
    Hit(Hit),
}

#[derive(Clone, Copy)]
struct Hit {
    /// This is the index of the claim that first shot the cell.
    time: usize,
    results: Results,
    ship: Option<u16>,
    /// This is the index of the first repeat that said that the ship here had sunk.
    sunk_by: Option<usize>,
}

impl Candidates {
    pub fn new(fixture: &Fixture, claims: &[Claim]) -> Self {
        let size = fixture.size();
        let (known, hits) = known_cells(fixture, claims);
        let is_named = |ship| claims.iter().any(|claim| claim.ship == Some(ship));
        let mut groups: Vec<Group> = Vec::new();
        for (index, ship) in (0..).zip(fixture.fleet(Player::Two).ships()) {
            let is_alike = |group: &&mut Group| {
                group.length == ship.length && !is_named(index) && !is_named(group.ships[0])
            };
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.ships.push(index),
                None => groups.push(Group { length: ship.length, ships: vec![index] }),
            }
        }
        let mut all = Vec::new();
        for (index, group) in (0..).zip(&groups) {
            let can_sink = fixture.rules().can_sink(group.length);
            all.extend(size.placements(group.length).filter_map(|place| {
                let cells = place.cells().map(|cell| known[size.index(cell)]);
                let unhit = unhit_cells(cells, group.ships[0], can_sink)?;
                Some(Candidate { place, group: index, unhit })
            }));
        }
        let has_doubtful_sinking = known
            .iter()
            .any(|cell| matches!(cell, Known::Hit(hit) if hit.results == Results::HIT_OR_SUNK));
        Self { groups, all, hits, has_doubtful_sinking }
    }
}

/// Returns what is known of each cell, and the cells that were hit. The first shot at a cell
/// decides. If a later shot contradicts it, the replay finds that.
fn known_cells(fixture: &Fixture, claims: &[Claim]) -> (Vec<Known>, Vec<Cell>) {
    let mut known = vec![Known::Nothing; fixture.size().area()];
    let mut hits = Vec::new();
    for (time, claim @ &Claim { results, ship, .. }) in claims.iter().enumerate() {
        let Ok(cell) = fixture.cell(&claim.at) else { continue };
        match &mut known[fixture.size().index(cell)] {
            new @ Known::Nothing if claim.is_hit() => {
                *new = Known::Hit(Hit { time, results, ship, sunk_by: None });
                hits.push(cell);
            }
            // Only marked water can be repeated without having been shot.
            new @ Known::Nothing if results != ResultKind::Ignored.into() => *new = Known::Water,
            Known::Hit(hit) => {
                hit.ship = hit.ship.or(ship);
                if hit.sunk_by.is_none() && results == ResultKind::Sunk.into() {
                    hit.sunk_by = Some(time);
                }
            }
            _ => {}
        }
    }
    (known, hits)
}

/// Counts the cells that have not been shot. Returns `None` if the ship, lying on these cells,
/// would have given other answers.
fn unhit_cells(
    cells: impl Iterator<Item = Known> + Clone,
    ship: u16,
    can_sink: bool,
) -> Option<u8> {
    let mut unhit = 0;
    let mut last_hit = None;
    for cell in cells.clone() {
        match cell {
            Known::Water => return None,
            Known::Nothing => unhit += 1,
            Known::Hit(hit) => last_hit = last_hit.max(Some(hit.time)),
        }
    }
    let sinking = if unhit == 0 && can_sink { last_hit } else { None };
    let agrees = |hit: Hit| {
        let result = if Some(hit.time) == sinking { ResultKind::Sunk } else { ResultKind::Hit };
        hit.results.contains(result)
            && hit.ship.is_none_or(|named| named == ship)
            && hit.sunk_by.is_none_or(|said| sinking.is_some_and(|time| time < said))
    };
    for cell in cells {
        if let Known::Hit(hit) = cell
            && !agrees(hit)
        {
            return None;
        }
    }
    Some(unhit)
}
