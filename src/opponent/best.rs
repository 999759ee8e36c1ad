//! The strongest hunter. Every ship cell must be shot anyway, so it tries to miss seldom, and to
//! make each miss one that the search for the shortest ship would have needed.

use super::crowding::Crowding;
use super::heat::{Heat, Weight, hottest, placements_over};
use super::knowledge::Knowledge;
use super::random::Random;
use super::{density, explanations};
use crate::game::{Cell, Orientation, ShotResult, Size};

// These were tuned by simulation on the classic fleet. Nearby values do about as well.
const SHORTEST_DOUBLE: Weight = |length, shortest| if length == shortest { 2 } else { 1 };
// While the hunter searches, a cell's cover is multiplied by one of these factors.
const FACTOR_OFF_LATTICE: i32 = 20;
const FACTOR_ON_LATTICE: i32 = 23;
// While the hunter follows up a hit, the chance of finding another ship is worth this much.
const SIDE_GAIN_OFF_LATTICE: f32 = 2.25;
const SIDE_GAIN_ON_LATTICE: f32 = 3.25;

#[derive(Clone)]
pub struct Best {
    heat: Heat,
    lattices: Lattices,
    crowding: Option<Crowding>,
    /// A score for each cell, in reading order. Each way of aiming starts by copying the heat map's
    /// cover into it.
    scores: Vec<i32>,
    /// While the hunter follows up a hit, this says how likely each cell is to belong to a wounded
    /// ship. The values are not yet scaled.
    chances: Vec<f32>,
}

impl Best {
    pub fn new(known: &Knowledge) -> Self {
        let heat = Heat::new(known, SHORTEST_DOUBLE);
        let mut scores = vec![0; known.size.area()];
        heat.copy_to(&mut scores);
        let crowding = Crowding::sample(known, &scores);
        let chances = vec![0.0; scores.len()];
        Self { heat, lattices: Lattices::default(), crowding, scores, chances }
    }

    pub fn learn(&mut self, known: &Knowledge, shot_result: ShotResult) {
        self.heat.learn(known, shot_result, SHORTEST_DOUBLE);
        if let Some(crowding) = &mut self.crowding {
            crowding.learn(known, shot_result);
        }
    }

    pub fn aim(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        self.lattices.set_spacing(known.size, known.afloat.first()?.0);
        if !known.open_hits.is_empty() {
            self.heat.copy_to(&mut self.scores);
            if let Some(cell) = self.target(known, random) {
                return Some(cell);
            }
        }
        self.heat.copy_to(&mut self.scores);
        self.search(known, random)
    }

    fn search(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        let lattice = self.lattices.sparsest(&self.scores)?;
        for (score, &is_on) in self.scores.iter_mut().zip(lattice) {
            // `is_on` is 0 or 1, so this picks a factor without a branch.
            *score *= FACTOR_OFF_LATTICE + (FACTOR_ON_LATTICE - FACTOR_OFF_LATTICE) * is_on;
        }
        if let Some(crowding) = &self.crowding {
            crowding.correct(&mut self.scores);
        }
        hottest(known, &mut self.scores, random)
    }

    /// Scores each cell beside a hit by its chance of being a wounded ship's, and then by how
    /// well it would serve the search for the others.
    fn target(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        let lattice = self.lattices.sparsest(&self.scores)?;
        let heat = &self.heat;
        // For each length of ship, this is the chance of any one placement.
        let mut rarity = [0.0; Size::MAX_SIDE + 1];
        for &(length, _) in &known.afloat {
            rarity[length] = 1.0 / heat.free_placements(length).max(1) as f32;
        }
        // For each length, this is the weight of the explanations in which such a ship is wounded.
        let mut wounded = [0.0; Size::MAX_SIDE + 1];
        let mut total = 0.0;
        self.chances.fill(0.0);
        explanations::with_fewest_ships(known, heat, |ships, ways| {
            let weight =
                ships.iter().fold(ways as f32, |weight, ship| weight * rarity[ship.length()]);
            total += weight;
            for ship in ships {
                wounded[ship.length()] += weight;
                for cell in ship.cells() {
                    self.chances[known.size.index(cell)] += weight;
                }
            }
        });
        if total == 0.0 {
            return density::target(known, heat, &mut self.scores, random);
        }
        self.scores.fill(0);
        for cell in known.open_hits.iter().flat_map(|&hit| known.size.neighbours(hit)) {
            let index = known.size.index(cell);
            if known.is_untried(cell) && self.chances[index] > 0.0 {
                let reaches = [Orientation::Horizontal, Orientation::Vertical]
                    .map(|way| heat.reach(cell, way));
                let unfound = known.afloat.iter().map(|&(length, count)| {
                    let over: usize =
                        reaches.iter().map(|&reach| placements_over(reach, length)).sum();
                    (count as f32 - wounded[length] / total) * over as f32 * rarity[length]
                });
                let side_gain =
                    if lattice[index] == 1 { SIDE_GAIN_ON_LATTICE } else { SIDE_GAIN_OFF_LATTICE };
                let score = self.chances[index] / total + unfound.sum::<f32>() * side_gain;
                self.scores[index] = (score * 1e5) as i32;
            }
        }
        hottest(known, &mut self.scores, random)
    }
}

/// Sets of diagonals, each spaced so that no ship afloat can slip between them.
#[derive(Clone, Default)]
struct Lattices {
    spacing: usize,
    /// Each lattice lists the cells in reading order, with 1 for a cell on it and 0 for a cell off
    /// it.
    members: Vec<Vec<i32>>,
}

impl Lattices {
    fn set_spacing(&mut self, size: Size, spacing: usize) {
        if self.spacing == spacing {
            return;
        }
        self.spacing = spacing;
        self.members = vec![vec![0; size.area()]; 2 * spacing];
        for (index, cell) in size.cells().enumerate() {
            self.members[(cell.row() + cell.col()) % spacing][index] = 1;
            self.members[spacing + (cell.row() + size.cols() - cell.col()) % spacing][index] = 1;
        }
    }

    /// Returns the lattice with the fewest cells that a ship could still be on.
    fn sparsest(&self, cover: &[i32]) -> Option<&[i32]> {
        let live = |members: &&Vec<i32>| {
            members
                .iter()
                .zip(cover)
                .map(|(&is_on, &cover)| is_on & i32::from(cover > 0))
                .sum::<i32>()
        };
        self.members.iter().min_by_key(live).map(Vec::as_slice)
    }
}
