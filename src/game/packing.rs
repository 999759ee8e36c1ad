//! Finds room for a fleet, or shows that there is none.
//!
//! The search takes the free cells in reading order. Each is the top or left end of a ship or it
//! stays water, so no fleet is met twice, and ships of one length need not be told apart. A branch
//! ends when fewer free cells lie ahead than the ships still need. Packing is hard in general, so
//! the work is counted, and the search gives up when it is spent.

use super::{CellSet, Orientation, Placement, Size, Touching};

#[derive(Debug, PartialEq)]
pub enum Packing {
    /// The placements are in the order of the lengths that were asked for.
    Found(Vec<Placement>),
    Impossible,
    Undecided,
}

impl Packing {
    pub fn found(self) -> Option<Vec<Placement>> {
        if let Self::Found(placements) = self { Some(placements) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Packer {
    pub size: Size,
    pub touching: Touching,
    /// No ship may lie on these cells.
    pub blocked: CellSet,
    /// The search may look at about this many cells and placements.
    pub work: usize,
}

impl Packer {
    /// This much work is enough for any fleet with a little room to spare, and takes a few
    /// milliseconds at worst.
    pub const QUICK: usize = 200_000;

    /// `vertical_first` is asked at each cell, so a caller can vary the answer.
    pub fn pack(self, lengths: &[usize], vertical_first: impl FnMut() -> bool) -> Packing {
        // Ships that never touch each take a row and a column more, of a board that has one more.
        let padded: usize = lengths.iter().map(|length| 2 * (length + 1)).sum();
        let is_too_many = self.touching == Touching::Never
            && padded > (self.size.rows() + 1) * (self.size.cols() + 1);
        if is_too_many || lengths.iter().any(|length| !(1..=Size::MAX_SIDE).contains(length)) {
            return Packing::Impossible;
        }
        let mut wanted = [0; Size::MAX_SIDE + 1];
        for &length in lengths {
            wanted[length] += 1;
        }
        let mut search = Search { packer: self, wanted, laid: Vec::new(), vertical_first };
        if !search.lay_from(0, self.blocked, lengths.iter().sum()) {
            return if search.packer.work == 0 { Packing::Undecided } else { Packing::Impossible };
        }
        let mut laid = search.laid;
        let take = |&length: &usize| {
            Some(laid.remove(laid.iter().position(|ship| ship.length() == length)?))
        };
        Packing::Found(lengths.iter().filter_map(take).collect())
    }
}

struct Search<F> {
    packer: Packer,
    /// How many ships of each length are still to be laid.
    wanted: [usize; Size::MAX_SIDE + 1],
    laid: Vec<Placement>,
    vertical_first: F,
}

impl<F: FnMut() -> bool> Search<F> {
    fn lay_from(&mut self, first: usize, blocked: CellSet, needed: usize) -> bool {
        if needed == 0 {
            return true;
        }
        let size = self.packer.size;
        let touching = self.packer.touching;
        let free: Vec<_> =
            size.cells().skip(first).filter(|&cell| !blocked.contains(cell)).collect();
        self.packer.work = self.packer.work.saturating_sub(free.len() / 4);
        for &start in &free[..(free.len() + 1).saturating_sub(needed)] {
            let ways = if (self.vertical_first)() {
                [Orientation::Vertical, Orientation::Horizontal]
            } else {
                [Orientation::Horizontal, Orientation::Vertical]
            };
            for length in (1..=Size::MAX_SIDE).rev() {
                if self.wanted[length] == 0 {
                    continue;
                }
                // A one-cell ship is the same either way round, so it is tried only once.
                for &way in &ways[..length.min(2)] {
                    let Some(work) = self.packer.work.checked_sub(1) else { return false };
                    self.packer.work = work;
                    let is_clear =
                        |ship: &Placement| ship.cells().all(|cell| !blocked.contains(cell));
                    let Some(ship) = Placement::new(size, start, way, length).filter(is_clear)
                    else {
                        continue;
                    };
                    self.wanted[length] -= 1;
                    self.laid.push(ship);
                    if self.lay_from(
                        size.index(start) + 1,
                        blocked | touching.reserved(size, ship),
                        needed - length,
                    ) {
                        return true;
                    }
                    self.laid.pop();
                    self.wanted[length] += 1;
                }
            }
        }
        false
    }
}

/// Returns the cells along a board's four edges.
pub fn border(size: Size) -> CellSet {
    size.cells().filter(|&cell| size.is_on_edge(cell)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::game::Keyword;
    use crate::game::arbitrary::seeded;

    fn fits(size: Size, touching: Touching, lengths: &[usize], laid: &[Placement]) -> bool {
        let Some((&length, rest)) = lengths.split_first() else { return true };
        let mut clear = size
            .placements(length)
            .filter(|&ship| !laid.iter().any(|&other| touching.too_close(ship, other)));
        clear.any(|ship| fits(size, touching, rest, &[laid, &[ship]].concat()))
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_agrees_with_trying_every_placement(
            rows in 1..=4_i64, cols in 1..=5_i64, touching in select(Touching::ALL),
            lengths in prop::collection::vec(1..=4_usize, 1..5),
        ) {
            let size = Size::new(rows, cols).unwrap();
            let packer = Packer { size, touching, blocked: CellSet::default(), work: Packer::QUICK };
            match packer.pack(&lengths, || false) {
                Packing::Found(laid) => {
                    prop_assert!(laid.iter().map(|ship| ship.length()).eq(lengths));
                    for (index, &ship) in laid.iter().enumerate() {
                        prop_assert!(!laid[..index].iter().any(|&other| touching.too_close(ship, other)));
                    }
                }
                other => prop_assert_eq!((other, fits(size, touching, &lengths, &[])), (Packing::Impossible, false)),
            }
        }
    }
}
