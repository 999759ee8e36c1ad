//! Shoots the cell that most placements of the ships afloat would cover.

use super::explanations::over_hit;
use super::heat::{Heat, Weight, hottest};
use super::knowledge::Knowledge;
use super::random::Random;
use crate::game::{Cell, ShotResult};

const EVEN: Weight = |_, _| 1;

#[derive(Clone)]
pub struct Density {
    heat: Heat,
    scores: Vec<i32>,
}

impl Density {
    pub fn new(known: &Knowledge) -> Self {
        Self { heat: Heat::new(known, EVEN), scores: vec![0; known.size.area()] }
    }

    pub fn learn(&mut self, known: &Knowledge, shot_result: ShotResult) {
        self.heat.learn(known, shot_result, EVEN);
    }

    pub fn aim(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        if !known.open_hits.is_empty()
            && let Some(cell) = target(known, &self.heat, &mut self.scores, random)
        {
            return Some(cell);
        }
        self.heat.copy_to(&mut self.scores);
        hottest(known, &mut self.scores, random)
    }
}

/// Only placements over an open hit count, and each further hit on one makes it count far more.
pub fn target(
    known: &Knowledge,
    heat: &Heat,
    scores: &mut [i32],
    random: &mut Random,
) -> Option<Cell> {
    scores.fill(0);
    for &hit in &known.open_hits {
        for &(length, count) in &known.afloat {
            over_hit(known, heat, hit, length, |ship, hits| {
                let weight = count as i32 * 8_i32.pow(hits.min(5) as u32 - 1);
                for cell in ship.cells() {
                    scores[known.size.index(cell)] += weight;
                }
            });
        }
    }
    hottest(known, scores, random)
}
