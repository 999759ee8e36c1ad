//! Works out where the wounded ships may lie. Each way to cover the open hits is an explanation.

use super::heat::Heat;
use super::knowledge::Knowledge;
use crate::game::{Cell, Keyword, Orientation, Placement};

/// A crowded board can have millions of explanations, but a few thousand give as good an estimate.
const MOST_STEPS: usize = 20_000;

/// Visits each placement of a ship of this length over a hit, with the number of open hits on it.
/// It leaves out one that is all hits, since that ship would have sunk.
pub fn over_hit(
    known: &Knowledge,
    heat: &Heat,
    hit: Cell,
    length: usize,
    mut visit: impl FnMut(Placement, usize),
) {
    for &way in &Orientation::ALL[..length.min(2)] {
        let (before, after) = heat.reach(hit, way);
        let (down, right) = way.step();
        for back in (length - 1).saturating_sub(after)..=before.min(length - 1) {
            let start = known.size.offset(
                hit,
                -(back as i64) * i64::from(down),
                -(back as i64) * i64::from(right),
            );
            let Some(placement) =
                start.and_then(|start| Placement::new(known.size, start, way, length))
            else {
                continue;
            };
            let hits = known.open_hits.iter().filter(|&&hit| placement.contains(hit)).count();
            if hits < length || !known.rules.can_sink(length) {
                visit(placement, hits);
            }
        }
    }
}

/// Visits each way to cover all the open hits with as few of the ships afloat as can do it. With
/// the placements comes the number of ways to choose ships of those lengths.
pub fn with_fewest_ships(known: &Knowledge, heat: &Heat, visit: impl FnMut(&[Placement], u32)) {
    let mut search = Search { known, heat, visit, laid: Vec::new(), steps: 0, has_found: false };
    for ships in 1..=known.open_hits.len() {
        search.extend(ships, known.open_hits.len(), 1);
        if search.has_found || search.steps > MOST_STEPS {
            break;
        }
    }
}

struct Search<'a, V> {
    known: &'a Knowledge,
    heat: &'a Heat,
    visit: V,
    laid: Vec<Placement>,
    steps: usize,
    has_found: bool,
}

impl<V: FnMut(&[Placement], u32)> Search<'_, V> {
    fn extend(&mut self, ships_left: usize, hits_left: usize, ways: u32) {
        let known = self.known;
        let Some(&hit) =
            known.open_hits.iter().find(|&&hit| !self.laid.iter().any(|ship| ship.contains(hit)))
        else {
            return;
        };
        for &(length, count) in &known.afloat {
            let spare =
                count - self.laid.iter().filter(|ship| ship.length() == length).count() as u32;
            if spare == 0 || self.steps > MOST_STEPS {
                continue;
            }
            over_hit(known, self.heat, hit, length, |ship, hits| {
                self.steps += 1;
                if (hits < hits_left && ships_left == 1)
                    || self.laid.iter().any(|&other| known.rules.touching.too_close(ship, other))
                {
                    return;
                }
                self.laid.push(ship);
                if hits == hits_left {
                    self.has_found = true;
                    (self.visit)(&self.laid, ways.saturating_mul(spare));
                } else {
                    self.extend(ships_left - 1, hits_left - hits, ways.saturating_mul(spare));
                }
                self.laid.pop();
            });
        }
    }
}
