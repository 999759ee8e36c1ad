//! Chooses shots at a fleet of which nothing is known, not even its ships' lengths.

use rand::seq::SliceRandom;

use crate::game::{Cell, CellSet, Size};
use crate::opponent::Random;

pub struct Aim {
    size: Size,
    /// All the cells are here in a random order, with every other cell first.
    order: Vec<Cell>,
    shot: CellSet,
    hits: CellSet,
    /// These cells are shot before any other.
    pub first: Vec<Cell>,
    /// These cells are left until there is nothing else to shoot.
    pub spared: CellSet,
    /// In order to lose, we leave the cells beside each hit until last.
    pub plays_to_lose: bool,
}

impl Aim {
    pub fn new(size: Size, random: &mut Random) -> Self {
        let mut order: Vec<_> = size.cells().collect();
        order.shuffle(random);
        let parity = order.first().map_or(0, |cell| cell.row() + cell.col());
        order.sort_by_key(|cell| (cell.row() + cell.col() + parity) % 2);
        let (shot, hits, spared) = Default::default();
        Self { size, order, shot, hits, first: Vec::new(), spared, plays_to_lose: false }
    }

    /// Returns the next cell, and whether it was chosen with no knowledge of the ships.
    pub fn next(&mut self) -> Option<(Cell, bool)> {
        let left = self.order.iter().copied().filter(|&cell| !self.shot.contains(cell));
        let rank = |&cell: &Cell| {
            let promise = if self.plays_to_lose { -self.promise(cell) } else { self.promise(cell) };
            (!self.first.contains(&cell), self.spared.contains(cell), -promise)
        };
        let cell = left.min_by_key(rank)?;
        self.shot.insert(cell);
        Some((cell, self.promise(cell) == 0 && self.first.is_empty() && self.spared.len() == 0))
    }

    pub fn note_hit(&mut self, cell: Cell) {
        self.hits.insert(cell);
    }

    /// A cell that would lengthen a line of hits is the most promising, and then one beside a lone hit.
    fn promise(&self, cell: Cell) -> i32 {
        let is_hit = |down, right| {
            self.size.offset(cell, down, right).is_some_and(|it| self.hits.contains(it))
        };
        let mut promise = 0;
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let is_beside_a_line =
                is_hit(down + right, right + down) || is_hit(down - right, right - down);
            if is_hit(down, right) && is_hit(2 * down, 2 * right) {
                promise = 2;
            } else if is_hit(down, right) && (self.plays_to_lose || !is_beside_a_line) {
                promise = promise.max(1);
            }
        }
        promise
    }
}
