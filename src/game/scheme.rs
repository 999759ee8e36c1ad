//! A scheme is a list of nine cells that must form three patrols and three cruisers.

use std::collections::{BTreeMap, BTreeSet};

use super::validator::{RawCell, Validator, sides};
use super::{Coordinate, Fleet, Part, SetupError};

const CELLS: usize = 9;
const SHIPS_OF_EACH_CLASS: usize = 3;
const CLASSES: [(&str, usize); 2] = [("patrol", 1), ("cruiser", 2)];

impl Validator<'_> {
    pub(super) fn scheme(&mut self, cells: &[Coordinate]) -> Fleet {
        let whole = Part::Fleet(None);
        if cells.is_empty() {
            self.fault(SetupError::EmptyFleet, whole, "the scheme has no cells".into());
        }
        let mut raw_cells = BTreeSet::new();
        for (index, at) in cells.iter().enumerate() {
            let part = Part::Item(None, index);
            if let Some(raw_cell) = self.raw_cell(part, "the scheme", at) {
                self.add_once(part, "the scheme", &mut raw_cells, raw_cell);
            }
        }
        if cells.len() != CELLS {
            let detail =
                format!("a scheme lists {CELLS} cells, and this one lists {}", cells.len());
            self.fault(SetupError::BadScheme, whole, detail);
        }
        let groups = groups(raw_cells);
        for group in groups.iter().filter(|group| group.len() > 2) {
            let detail =
                format!("{} join into one ship of {} cells", self.list([group]), group.len());
            self.fault(SetupError::BadScheme, whole, detail);
        }
        let mut fleet = Fleet::default();
        for (class, length) in CLASSES {
            let members: Vec<_> = groups.iter().filter(|group| group.len() == length).collect();
            if members.len() != SHIPS_OF_EACH_CLASS {
                let count = members.len();
                let cells = self.list(members.iter().copied());
                let detail =
                    format!("{SHIPS_OF_EACH_CLASS} {class}s are needed, not {count}: {cells}");
                self.fault(SetupError::BadScheme, whole, detail);
            }
            for (number, group) in (1..).zip(members) {
                fleet.push(self.ship(&format!("{class}-{number}"), group));
            }
        }
        let mut taken = BTreeMap::new();
        for ship in fleet.ships() {
            let own = ship.cells().map(|cell| (cell.row() as i64, cell.col() as i64)).collect();
            self.check_clearance(whole, &ship.id, &own, &taken);
            taken.extend(own.into_iter().map(|cell| (cell, &*ship.id)));
        }
        fleet
    }

    fn list<'a>(&self, groups: impl IntoIterator<Item = &'a BTreeSet<RawCell>>) -> String {
        let ship = |group: &BTreeSet<RawCell>| {
            group.iter().map(|&raw_cell| self.label(raw_cell)).collect::<Vec<_>>()
        };
        let ships: Vec<_> = groups.into_iter().map(|group| ship(group).join(" ")).collect();
        if ships.is_empty() { "none".into() } else { ships.join(", ") }
    }
}

/// Groups the cells that are joined by their sides. The groups are in the reading order of their
/// first cells.
fn groups(mut raw_cells: BTreeSet<RawCell>) -> Vec<BTreeSet<RawCell>> {
    let mut groups = Vec::new();
    while let Some(first) = raw_cells.pop_first() {
        let mut group = BTreeSet::new();
        let mut open = vec![first];
        while let Some(raw_cell) = open.pop() {
            group.insert(raw_cell);
            open.extend(sides(raw_cell).filter(|beside| raw_cells.remove(beside)));
        }
        groups.push(group);
    }
    groups
}
