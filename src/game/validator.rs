//! The checks on a fleet as it was written: ids, lengths, shapes, and room between the ships.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{
    CellSet, Coordinate, Fleet, Notation, Orientation, Packer, Packing, Part, Placement, Player,
    Position, Setup, SetupError, SetupFault, Ship, ShipSetup, Size, Touching, whole_number,
};

/// A row and column that may lie off the board.
pub(super) type RawCell = (i64, i64);

/// Collects faults. The fleets that it returns mean something only if it found none.
pub(super) struct Validator<'a> {
    pub setup: &'a Setup,
    pub size: Size,
    pub faults: Vec<SetupFault>,
}

impl Validator<'_> {
    pub fn fault(&mut self, error: SetupError, part: Part, detail: String) {
        self.faults.push(SetupFault { error, part, detail });
    }

    pub fn roster(&mut self, ships: &[ShipSetup<()>]) -> Fleet {
        self.check_ids(None, ships);
        let size = self.size;
        let mut fleet = Fleet::default();
        for (index, ship) in ships.iter().enumerate() {
            let part = Part::Item(None, index);
            let Some(length) = self.length(part, ship) else { continue };
            if length > size.rows().max(size.cols()) {
                let detail = format!(
                    "{}, of length {}, is longer than the {size} board",
                    ship.id, ship.length
                );
                self.fault(SetupError::FleetDoesNotFit, part, detail);
            } else {
                fleet.push(Ship { id: ship.id.as_str().into(), length, placement: None });
            }
        }
        let cells: usize = fleet.ships().iter().map(|ship| ship.length).sum();
        if cells > size.area() {
            let detail =
                format!("the ships have {cells} cells and the {size} board has {}", size.area());
            self.fault(SetupError::FleetDoesNotFit, Part::Fleet(None), detail);
        }
        let touching = self.setup.rules.touching;
        let blocked = CellSet::default();
        let lengths: Vec<_> = fleet.ships().iter().map(|ship| ship.length).collect();
        let packer = Packer { size, touching, blocked, work: Packer::QUICK };
        if cells <= size.area() && packer.pack(&lengths, || false) == Packing::Impossible {
            let apart =
                if touching == Touching::Allowed { "" } else { " as far apart as the rules ask" };
            let detail = format!("there is no way to lay the ships on the {size} board{apart}");
            self.fault(SetupError::FleetDoesNotFit, Part::Fleet(None), detail);
        }
        fleet
    }

    pub fn placed_fleet(&mut self, owner: Option<Player>, ships: &[ShipSetup<Position>]) -> Fleet {
        self.check_ids(owner, ships);
        let mut taken = BTreeMap::new();
        let mut fleet = Fleet::default();
        for (index, ship) in ships.iter().enumerate() {
            let part = Part::Item(owner, index);
            let raw_cells = self.ship_cells(part, ship);
            self.check_clearance(part, &ship.id, &raw_cells, &taken);
            taken.extend(raw_cells.iter().map(|&raw_cell| (raw_cell, ship.id.as_str())));
            fleet.push(self.ship(&ship.id, &raw_cells));
        }
        fleet
    }

    fn check_ids<P>(&mut self, owner: Option<Player>, ships: &[ShipSetup<P>]) {
        if ships.is_empty() {
            self.fault(SetupError::EmptyFleet, Part::Fleet(owner), "there are no ships".into());
        }
        let mut seen = HashSet::new();
        for (index, ship) in ships.iter().enumerate() {
            if !seen.insert(&ship.id) {
                let detail = format!("two ships are called {}", ship.id);
                self.fault(SetupError::DuplicateId, Part::Item(owner, index), detail);
            }
        }
    }

    fn length<P>(&mut self, part: Part, ship: &ShipSetup<P>) -> Option<usize> {
        let length = whole_number(&ship.length).ok().filter(|&length| length >= 1);
        if length.is_none() {
            let detail =
                format!("{} has length {}; it must be a whole number from 1", ship.id, ship.length);
            self.fault(SetupError::LengthMismatch, part, detail);
        }
        length.map(|length| usize::try_from(length).unwrap_or(usize::MAX))
    }

    fn ship_cells(&mut self, part: Part, ship: &ShipSetup<Position>) -> BTreeSet<RawCell> {
        let length = self.length(part, ship);
        match &ship.position {
            Position::From(at, orientation) => {
                self.run_from(part, &ship.id, at, *orientation, length)
            }
            Position::Cells(cells) => {
                if length.is_some_and(|length| length != cells.len()) {
                    let detail =
                        format!("{} has length {} but lists {}", ship.id, ship.length, cells.len());
                    self.fault(SetupError::LengthMismatch, part, detail);
                }
                let listed: Vec<_> =
                    cells.iter().filter_map(|at| self.raw_cell(part, &ship.id, at)).collect();
                let mut raw_cells = BTreeSet::new();
                for &raw_cell in &listed {
                    self.add_once(part, &ship.id, &mut raw_cells, raw_cell);
                }
                // An unreadable cell would look like a gap.
                if listed.len() == cells.len() {
                    self.check_shape(part, &ship.id, &raw_cells);
                }
                raw_cells
            }
        }
    }

    fn run_from(
        &mut self,
        part: Part,
        id: &str,
        at: &Coordinate,
        orientation: Orientation,
        length: Option<usize>,
    ) -> BTreeSet<RawCell> {
        let start = self.raw_cell(part, id, at).and_then(|(row, col)| self.size.cell(row, col));
        let mut raw_cells = BTreeSet::new();
        let Some(start) = start else { return raw_cells };
        let (down, right) = orientation.step();
        for n in (0..).take(length.unwrap_or(1)) {
            let raw_cell = (
                start.row() as i64 + n * i64::from(down),
                start.col() as i64 + n * i64::from(right),
            );
            if !self.check_on_board(part, id, raw_cell) {
                break;
            }
            raw_cells.insert(raw_cell);
        }
        raw_cells
    }

    /// Reads one of `owner`'s cells, and reports it if it is unreadable or off the board.
    pub fn raw_cell(&mut self, part: Part, owner: &str, at: &Coordinate) -> Option<RawCell> {
        let notation = self.setup.notation;
        match notation.numbers(at) {
            Ok(raw_cell) => {
                self.check_on_board(part, owner, raw_cell);
                Some(raw_cell)
            }
            Err(reason) => {
                let detail = format!(
                    "{owner} has the cell \"{at}\", which is {reason} in {notation} notation"
                );
                self.fault(SetupError::BadCoordinate, part, detail);
                None
            }
        }
    }

    pub fn add_once(
        &mut self,
        part: Part,
        owner: &str,
        raw_cells: &mut BTreeSet<RawCell>,
        raw_cell: RawCell,
    ) {
        if !raw_cells.insert(raw_cell) {
            let detail = format!("{owner} lists {} twice", self.label(raw_cell));
            self.fault(SetupError::DuplicateCell, part, detail);
        }
    }

    fn check_on_board(&mut self, part: Part, owner: &str, raw_cell: RawCell) -> bool {
        let on_board = self.size.cell(raw_cell.0, raw_cell.1).is_some();
        if !on_board {
            let detail = format!(
                "{owner} has {}, which is off the {} board",
                self.label(raw_cell),
                self.size
            );
            self.fault(SetupError::OutOfBounds, part, detail);
        }
        on_board
    }

    fn check_shape(&mut self, part: Part, id: &str, raw_cells: &BTreeSet<RawCell>) {
        let Some(&first) = raw_cells.first() else { return };
        let off_row = raw_cells.iter().find(|raw_cell| raw_cell.0 != first.0);
        let off_col = raw_cells.iter().find(|raw_cell| raw_cell.1 != first.1);
        if let (Some(&off_row), Some(&off_col)) = (off_row, off_col) {
            let bend = self.label(off_row.max(off_col));
            let first = self.label(first);
            let detail = format!("{id} starts at {first} and leaves its line at {bend}");
            return self.fault(SetupError::NotStraight, part, detail);
        }
        for (&from, &to) in raw_cells.iter().zip(raw_cells.iter().skip(1)) {
            if from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > 1 {
                let detail =
                    format!("{id} has a gap between {} and {}", self.label(from), self.label(to));
                self.fault(SetupError::NotConsecutive, part, detail);
            }
        }
    }

    pub fn check_clearance(
        &mut self,
        part: Part,
        id: &str,
        raw_cells: &BTreeSet<RawCell>,
        taken: &BTreeMap<RawCell, &str>,
    ) {
        let mut met = HashSet::new();
        for &raw_cell in raw_cells {
            if let Some(&other) = taken.get(&raw_cell) {
                met.insert(other);
                let detail = format!("{id} and {other} share {}", self.label(raw_cell));
                self.fault(SetupError::Overlap, part, detail);
            }
        }
        let steps = match self.setup.rules.touching {
            Touching::Allowed => return,
            Touching::Corners => &NEIGHBOURS[..4],
            Touching::Never => &NEIGHBOURS,
        };
        // Sides are checked first, so that two ships that share a side are not said to meet at a
        // corner.
        let pairs = steps.chunks(4).flat_map(|steps| {
            raw_cells
                .iter()
                .flat_map(move |&own| steps.iter().map(move |&step| (own, moved(own, step))))
        });
        for (raw_cell, beside) in pairs {
            if let Some(&other) = taken.get(&beside)
                && met.insert(other)
            {
                let raw_cell = self.label(raw_cell);
                let beside = self.label(beside);
                self.fault(
                    SetupError::Touching,
                    part,
                    format!("{id} at {raw_cell} touches {other} at {beside}"),
                );
            }
        }
    }

    pub fn ship(&self, id: &str, raw_cells: &BTreeSet<RawCell>) -> Ship {
        let placement = raw_cells.first().zip(raw_cells.last()).and_then(|(first, last)| {
            let orientation =
                if first.0 == last.0 { Orientation::Horizontal } else { Orientation::Vertical };
            Placement::new(
                self.size,
                self.size.cell(first.0, first.1)?,
                orientation,
                raw_cells.len(),
            )
        });
        Ship { id: id.into(), length: raw_cells.len(), placement }
    }

    pub fn label(&self, (row, col): RawCell) -> String {
        match self.setup.notation {
            Notation::RowCol => format!("({row},{col})"),
            Notation::A1 => {
                format!("{}{}", Notation::A1.row_label(row as usize), col.saturating_add(1))
            }
        }
    }
}

/// The steps to the cells that share a side, and then to those that share a corner.
const NEIGHBOURS: [RawCell; 8] =
    [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

fn moved((row, col): RawCell, (down, right): RawCell) -> RawCell {
    (row.saturating_add(down), col.saturating_add(right))
}

/// Returns the four cells that share a side with this one.
pub(super) fn sides(cell: RawCell) -> impl Iterator<Item = RawCell> {
    NEIGHBOURS[..4].iter().map(move |&step| moved(cell, step))
}
