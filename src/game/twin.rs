//! A sound fixture that is as like a given one as it can be. A target that refuses both was not
//! objecting to the fault.

use super::{Layout, Notation, Orientation, PerPlayer, Player, Position, Setup, ShipSetup, Size};

const SCHEME: [&str; 9] = ["A1", "C1", "B2", "B3", "D2", "E2", "E4", "E5", "A5"];

impl Setup {
    pub fn sound_twin(&self) -> Self {
        let on_board = |rows: usize, cols: usize, notation, layout| Self {
            name: format!("{} (made sound)", self.name),
            rules: self.rules,
            notation,
            rows: rows.to_string(),
            cols: cols.to_string(),
            layout,
        };
        let (rows, cols) = self.size().map_or((10, 10), |size| (size.rows(), size.cols()));
        let named = |ship: &ShipSetup<_>| (ship.id.clone(), ship.length.clone());
        let wanted: Vec<_> = match &self.layout {
            Layout::Scheme(_) => {
                return on_board(5, 5, Notation::A1, Layout::Scheme(SCHEME.map(Into::into).into()));
            }
            Layout::Ships(ships) => ships.iter().map(named).collect(),
            Layout::Fleets(fleets) => fleets[Player::One].iter().map(named).collect(),
            Layout::Roster(ships) => {
                ships.iter().map(|ship| (ship.id.clone(), ship.length.clone())).collect()
            }
        };
        let twin =
            |ships: &[(String, String)]| on_board(rows, cols, self.notation, self.layout_of(ships));
        let mut kept = Vec::new();
        for ship in wanted.into_iter().take(Size::MAX_SIDE) {
            kept.push(ship);
            if twin(&kept).validate().is_err() {
                kept.pop();
            }
        }
        if kept.is_empty() {
            kept.push(("S1".into(), cols.min(2).to_string()));
        }
        twin(&kept)
    }

    /// A layout of this one's kind, with a ship at the left of every other row.
    fn layout_of(&self, ships: &[(String, String)]) -> Layout {
        let starts = Size::LARGEST.cells().step_by(2 * Size::MAX_SIDE).cycle();
        let placed = ships.iter().cloned().zip(starts).map(|((id, length), start)| ShipSetup {
            id,
            length,
            position: Position::From(self.notation.write(start), Orientation::Horizontal),
        });
        match self.layout {
            Layout::Roster(_) => Layout::Roster(
                placed
                    .map(|ShipSetup { id, length, .. }| ShipSetup { id, length, position: () })
                    .collect(),
            ),
            Layout::Fleets(_) => Layout::Fleets(PerPlayer::from_fn(|_| placed.clone().collect())),
            _ => Layout::Ships(placed.collect()),
        }
    }
}
