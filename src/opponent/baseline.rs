//! These are the four well-known baseline strategies. Each searches either at random or on a
//! lattice, and either follows up its hits or does not.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::knowledge::Knowledge;
use super::random::Random;
use crate::game::{Cell, Size};

#[derive(Clone)]
pub struct Baseline {
    /// The cells to search. The first pool is used up before the second, and either may hold cells
    /// that have since been shot.
    pools: [Vec<Cell>; 2],
    is_targeting: bool,
    /// This list and the next are kept between shots only to avoid allocating them again.
    grouped: Vec<Cell>,
    candidates: Vec<Cell>,
}

impl Baseline {
    pub fn anywhere(size: Size) -> Self {
        Self::searching(size, |_| true)
    }

    pub fn on_lattice(size: Size) -> Self {
        Self::searching(size, |cell| (cell.row() + cell.col()) % 2 == 0)
    }

    fn searching(size: Size, comes_first: fn(&Cell) -> bool) -> Self {
        let mut first = Vec::with_capacity(size.area());
        let mut second = Vec::with_capacity(size.area());
        for cell in size.cells() {
            if comes_first(&cell) {
                first.push(cell);
            } else {
                second.push(cell);
            }
        }
        Self {
            pools: [first, second],
            is_targeting: false,
            grouped: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn targeting(self) -> Self {
        Self { is_targeting: true, ..self }
    }

    pub fn aim(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        if self.is_targeting
            && !known.open_hits.is_empty()
            && let Some(cell) = self.target(known, random)
        {
            return Some(cell);
        }
        self.search(known, random)
    }

    fn search(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        for pool in &mut self.pools {
            while !pool.is_empty() {
                let cell = pool.swap_remove(random.random_range(0..pool.len()));
                if known.is_untried(cell) {
                    return Some(cell);
                }
            }
        }
        None
    }

    /// Picks a cell beside the oldest group of hits that still has a candidate.
    fn target(&mut self, known: &Knowledge, random: &mut Random) -> Option<Cell> {
        self.grouped.clear();
        for &oldest in &known.open_hits {
            if !self.grouped.contains(&oldest) {
                let start = self.grouped.len();
                add_group(&mut self.grouped, oldest, &known.open_hits);
                list_candidates(&self.grouped[start..], known, &mut self.candidates);
                if let Some(&cell) = self.candidates.choose(random) {
                    return Some(cell);
                }
            }
        }
        None
    }
}

/// Adds the hits that are joined to this one by their sides.
fn add_group(grouped: &mut Vec<Cell>, first: Cell, hits: &[Cell]) {
    let mut next = grouped.len();
    grouped.push(first);
    while let Some(&member) = grouped.get(next) {
        for &hit in hits {
            if hit.row().abs_diff(member.row()) + hit.col().abs_diff(member.col()) == 1
                && !grouped.contains(&hit)
            {
                grouped.push(hit);
            }
        }
        next += 1;
    }
}

/// The candidates for a straight line of hits are its two ends. For a lone hit or a bent group they
/// are all of its neighbours.
fn list_candidates(group: &[Cell], known: &Knowledge, candidates: &mut Vec<Cell>) {
    let is_line = |axis: fn(Cell) -> usize| {
        group.len() > 1 && group.iter().all(|&cell| axis(cell) == axis(group[0]))
    };
    let steps: &[_] = if is_line(Cell::row) {
        &[(0, -1), (0, 1)]
    } else if is_line(Cell::col) {
        &[(-1, 0), (1, 0)]
    } else {
        &[(-1, 0), (0, -1), (0, 1), (1, 0)]
    };
    candidates.clear();
    for &member in group {
        for &(down, right) in steps {
            if let Some(cell) = known.size.offset(member, down, right)
                && known.is_untried(cell)
                && !candidates.contains(&cell)
            {
                candidates.push(cell);
            }
        }
    }
}
