//! A hunter's knowledge comes only from its player's view, so no hunter can peek.

use crate::game::{Cell, CellSet, EnemyView, Rules, ShotResult, Size};

#[derive(Debug, Clone, PartialEq)]
pub struct Knowledge {
    pub size: Size,
    pub rules: Rules,
    pub tried: CellSet,
    /// Hits that belong to no wreck, oldest first.
    pub open_hits: Vec<Cell>,
    /// Each length of ship not yet sunk, shortest first, with how many there are of it.
    pub afloat: Vec<(usize, u32)>,
}

impl Knowledge {
    /// A view does not say which hit came first, so the hits are taken in reading order.
    pub fn of(size: Size, rules: Rules, enemy_view: &EnemyView) -> Self {
        let mut lengths: Vec<_> = enemy_view
            .ships
            .iter()
            .filter(|ship| ship.wreck.is_none())
            .map(|ship| ship.length)
            .collect();
        lengths.sort_unstable();
        let afloat =
            lengths.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect();
        let marks = &enemy_view.marks;
        Self {
            size,
            rules,
            tried: marks.misses | marks.hits | marks.sunk,
            open_hits: marks.hits.iter().collect(),
            afloat,
        }
    }

    pub fn learn(&mut self, shot_result: ShotResult) {
        match shot_result {
            ShotResult::Miss(cell) => _ = self.tried.insert(cell),
            ShotResult::Hit(cell) => {
                self.tried.insert(cell);
                self.open_hits.push(cell);
            }
            ShotResult::Sunk(wreck) => {
                for cell in wreck.cells() {
                    self.tried.insert(cell);
                }
                self.open_hits.retain(|&hit| !wreck.contains(hit));
                self.afloat.retain_mut(|(length, count)| {
                    if *length == wreck.length() {
                        *count -= 1;
                    }
                    *count > 0
                });
            }
        }
    }

    pub fn is_untried(&self, cell: Cell) -> bool {
        !self.tried.contains(cell)
    }
}
