//! A heat map counts how many placements of the ships afloat cover each cell. It is kept up to date
//! shot by shot.
//!
//! Misses and wrecks cut each row and column into runs of open cells. What a run adds to a cell
//! depends only on its length and the cell's place in it, so a miss changes two lines.

use rand::RngExt;

use super::knowledge::Knowledge;
use super::random::Random;
use crate::game::{Cell, Keyword, Orientation, ShotResult, Size};

const SIDE: usize = Size::MAX_SIDE;

#[derive(Clone)]
pub struct Heat {
    size: Size,
    /// Each row and each column has a mask, with a bit set for every cell that no ship can be on.
    /// The orientation is the first index.
    walls: [[u32; SIDE]; 2],
    /// The number of runs of each length.
    runs: [u32; SIDE + 1],
    /// The amount that a run adds to each of its cells. The amounts for a run of length `n` start
    /// at index `n * (n - 1) / 2`.
    profiles: Vec<i32>,
    /// The placements that cover each cell, indexed by orientation and then in reading order.
    cover: [Vec<i32>; 2],
}

/// Says how much one placement of a ship counts, given the ship's length and the shortest length
/// afloat.
pub type Weight = fn(usize, usize) -> i32;

/// Returns the row or column that a cell is on, and the cell's place along it.
fn line_and_place(cell: Cell, way: Orientation) -> (usize, usize) {
    match way {
        Orientation::Horizontal => (cell.row(), cell.col()),
        Orientation::Vertical => (cell.col(), cell.row()),
    }
}

/// Counts the placements of a ship that cover a cell, given the open cells before and after it.
pub fn placements_over((before, after): (usize, usize), length: usize) -> usize {
    (before.min(length - 1) + after.min(length - 1) + 2).saturating_sub(length)
}

impl Heat {
    pub fn new(known: &Knowledge, weight: Weight) -> Self {
        let size = known.size;
        let mut runs = [0; SIDE + 1];
        runs[size.cols()] += size.rows() as u32;
        runs[size.rows()] += size.cols() as u32;
        let walls = [size.cols(), size.rows()].map(|length| [u32::MAX << length; SIDE]);
        let mut heat = Self {
            size,
            walls,
            runs,
            profiles: Vec::new(),
            cover: [vec![0; size.area()], vec![0; size.area()]],
        };
        for cell in known.tried.iter() {
            if !known.open_hits.contains(&cell) {
                heat.add_wall(cell);
            }
        }
        heat.recount(known, weight);
        heat
    }

    pub fn learn(&mut self, known: &Knowledge, shot_result: ShotResult, weight: Weight) {
        match shot_result {
            ShotResult::Hit(_) => {}
            ShotResult::Miss(cell) => {
                self.add_wall(cell);
                for &way in Orientation::ALL {
                    let (line, _) = line_and_place(cell, way);
                    self.count_line(way, line);
                }
            }
            ShotResult::Sunk(wreck) => {
                for cell in wreck.cells() {
                    self.add_wall(cell);
                }
                self.recount(known, weight);
            }
        }
    }

    /// Counts the open cells before and after an open cell, within its run.
    pub fn reach(&self, cell: Cell, way: Orientation) -> (usize, usize) {
        let (line, place) = line_and_place(cell, way);
        let walls = self.walls[way as usize][line];
        let before = place + (walls & ((1 << place) - 1)).leading_zeros() as usize - 32;
        (before, (walls >> (place + 1)).trailing_zeros() as usize)
    }

    /// Counts the placements of a ship of this length that cross no miss or wreck.
    pub fn free_placements(&self, length: usize) -> u32 {
        self.runs.iter().skip(length).zip(1..).map(|(runs, each)| runs * each).sum()
    }

    /// Writes each cell's cover into `scores`, in reading order.
    pub fn copy_to(&self, scores: &mut [i32]) {
        let totals = self.cover[0].iter().zip(&self.cover[1]).map(|(across, down)| across + down);
        for (score, total) in scores.iter_mut().zip(totals) {
            *score = total;
        }
    }

    fn add_wall(&mut self, cell: Cell) {
        for &way in Orientation::ALL {
            let (before, after) = self.reach(cell, way);
            let (line, place) = line_and_place(cell, way);
            self.runs[before + 1 + after] -= 1;
            self.runs[before] += 1;
            self.runs[after] += 1;
            self.walls[way as usize][line] |= 1 << place;
        }
    }

    fn recount(&mut self, known: &Knowledge, weight: Weight) {
        let longest = self.size.rows().max(self.size.cols());
        let shortest = known.afloat.first().map_or(0, |&(length, _)| length);
        self.profiles.clear();
        self.profiles.resize(longest * (longest + 1) / 2, 0);
        for &(length, count) in &known.afloat {
            let each = weight(length, shortest) * count as i32;
            for run in length..=longest {
                for (place, cover) in
                    self.profiles[run * (run - 1) / 2..][..run].iter_mut().enumerate()
                {
                    *cover += each * placements_over((place, run - 1 - place), length) as i32;
                }
            }
        }
        for row in 0..self.size.rows() {
            self.count_line(Orientation::Horizontal, row);
        }
        for col in 0..self.size.cols() {
            self.count_line(Orientation::Vertical, col);
        }
    }

    fn count_line(&mut self, way: Orientation, line: usize) {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (first, stride, length) = if way == Orientation::Horizontal {
            (line * cols, 1, cols)
        } else {
            (line, cols, rows)
        };
        let walls = self.walls[way as usize][line];
        let cover = &mut self.cover[way as usize];
        let mut place = 0;
        while place < length {
            let run = (walls >> place).trailing_zeros() as usize;
            if run == 0 {
                cover[first + place * stride] = 0;
                place += 1;
            }
            for &count in &self.profiles[run * run.saturating_sub(1) / 2..][..run] {
                cover[first + place * stride] = count;
                place += 1;
            }
        }
    }
}

/// Picks one of the untried cells with the highest score, or returns `None` if no score is above
/// zero. `scores` is in reading order.
pub fn hottest(known: &Knowledge, scores: &mut [i32], random: &mut Random) -> Option<Cell> {
    for &hit in &known.open_hits {
        scores[known.size.index(hit)] = 0;
    }
    let highest = scores.iter().copied().max().filter(|&highest| highest > 0)?;
    let ties: u32 = scores.iter().map(|&score| u32::from(score == highest)).sum();
    let pick = random.random_range(0..ties) as usize;
    known.size.cell_at((0..scores.len()).filter(|&index| scores[index] == highest).nth(pick)?)
}
