//! Where ships may not touch, they push each other to the edges. Counting placements ship by ship
//! misses that, so whole fleets are sampled to correct it.

use super::knowledge::Knowledge;
use super::random::seeded;
use super::random_fleet::{draw_placement, draw_with};
use crate::game::{Ship, ShotResult, Touching};

const FLEETS_SAMPLED: usize = 500;

/// Holds a factor for each cell, in reading order, by which its count of placements is multiplied.
#[derive(Clone)]
pub struct Crowding(Vec<f32>);

impl Crowding {
    /// Returns `None` if the ships may touch, or if no fleet could be drawn. `cover` holds the
    /// counts to correct.
    pub fn sample(known: &Knowledge, cover: &[i32]) -> Option<Self> {
        if known.rules.touching == Touching::Allowed {
            return None;
        }
        let of_length = |&(length, count): &(usize, u32)| {
            (0..count).map(move |_| Ship { id: "".into(), length, placement: None })
        };
        let ships: Vec<_> = known.afloat.iter().flat_map(of_length).collect();
        let mut random = seeded(0);
        let mut occupied = vec![1.0; known.size.area()];
        for _ in 0..FLEETS_SAMPLED {
            for ship in draw_with(known.rules, &ships, |length| {
                draw_placement(known.size, length, &mut random)
            })? {
                // A ship that can sink is worth following up, and so worth more to find.
                let worth = if known.rules.can_sink(ship.length()) { 3.0 } else { 1.0 };
                for cell in ship.cells() {
                    occupied[known.size.index(cell)] += worth;
                }
            }
        }
        Some(Self(
            occupied
                .iter()
                .zip(cover)
                .map(|(occupied, &cover)| occupied / cover.max(1) as f32)
                .collect(),
        ))
    }

    pub fn learn(&mut self, known: &Knowledge, shot_result: ShotResult) {
        if let ShotResult::Sunk(wreck) = shot_result {
            let reserved = known.rules.touching.reserved(known.size, wreck);
            for cell in reserved.iter() {
                self.0[known.size.index(cell)] = 0.0;
            }
        }
    }

    pub fn correct(&self, scores: &mut [i32]) {
        for (score, factor) in scores.iter_mut().zip(&self.0) {
            *score = (*score as f32 * factor) as i32;
        }
    }
}
