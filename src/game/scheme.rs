//! A scheme: nine cells that come to three patrols and three cruisers.

use std::collections::BTreeSet;

use super::validate::{Spot, Survey, sides};
use super::{Coordinate, Fleet, Part, SetupError};

const CELLS: usize = 9;
const SHIPS_OF_EACH_CLASS: usize = 3;
const CLASSES: [(&str, usize); 2] = [("patrol", 1), ("cruiser", 2)];

impl Survey<'_> {
    pub(super) fn scheme(&mut self, cells: &[Coordinate]) -> Fleet {
        let whole = Part::Fleet(None);
        if cells.is_empty() {
            self.fault(SetupError::EmptyFleet, whole, "the scheme has no cells".into());
        }
        let mut spots = BTreeSet::new();
        for (index, at) in cells.iter().enumerate() {
            let part = Part::Item(None, index);
            if let Some(spot) = self.spot(part, "the scheme", at) {
                self.add_once(part, "the scheme", &mut spots, spot);
            }
        }
        if cells.len() != CELLS {
            let detail =
                format!("a scheme lists {CELLS} cells, and this one lists {}", cells.len());
            self.fault(SetupError::BadScheme, whole, detail);
        }
        let groups = groups(spots);
        for group in groups.iter().filter(|group| group.len() > 2) {
            let detail =
                format!("{} join into one ship of {} cells", self.list([group]), group.len());
            self.fault(SetupError::BadScheme, whole, detail);
        }
        let mut fleet = Fleet::default();
        for (class, length) in CLASSES {
            let members: Vec<_> = groups.iter().filter(|group| group.len() == length).collect();
            if members.len() != SHIPS_OF_EACH_CLASS {
                let (count, cells) = (members.len(), self.list(members.iter().copied()));
                let detail =
                    format!("{SHIPS_OF_EACH_CLASS} {class}s are needed, not {count}: {cells}");
                self.fault(SetupError::BadScheme, whole, detail);
            }
            for (number, group) in (1..).zip(members) {
                fleet.push(self.ship(&format!("{class}-{number}"), group));
            }
        }
        fleet
    }

    fn list<'a>(&self, groups: impl IntoIterator<Item = &'a BTreeSet<Spot>>) -> String {
        let ship =
            |group: &BTreeSet<Spot>| group.iter().map(|&spot| self.label(spot)).collect::<Vec<_>>();
        let ships: Vec<_> = groups.into_iter().map(|group| ship(group).join(" ")).collect();
        if ships.is_empty() { "none".into() } else { ships.join(", ") }
    }
}

/// The spots joined by their sides, in reading order of each group's first.
fn groups(mut spots: BTreeSet<Spot>) -> Vec<BTreeSet<Spot>> {
    let mut groups = Vec::new();
    while let Some(first) = spots.pop_first() {
        let (mut group, mut open) = (BTreeSet::new(), vec![first]);
        while let Some(spot) = open.pop() {
            group.insert(spot);
            open.extend(sides(spot).into_iter().filter(|beside| spots.remove(beside)));
        }
        groups.push(group);
    }
    groups
}
