//! Makes a valid fixture that is as close as possible to a bad one. If a target refuses both, it
//! was not objecting to the bad part.

use super::{
    CellSet, Layout, Packer, PerPlayer, Placement, Player, Position, Setup, ShipSetup, Size,
    Touching, border, whole_number,
};

impl Setup {
    /// Keeps as many of the ships as fit. Where there is room they lie apart and off the border,
    /// because a target may have another bug with ships that do not.
    pub fn with_valid_fleet(&self) -> Self {
        let size = self.size().or(Size::new(10, 10)).unwrap_or(Size::LARGEST);
        let named = |ship: &ShipSetup<_>| (ship.id.clone(), ship.length.clone());
        let wanted: Vec<_> = match &self.layout {
            Layout::Scheme(_) => Vec::new(),
            Layout::Ships(ships) => ships.iter().map(named).collect(),
            Layout::Fleets(fleets) => fleets[Player::One].iter().map(named).collect(),
            Layout::Roster(ships) => {
                ships.iter().map(|ship| (ship.id.clone(), ship.length.clone())).collect()
            }
        };
        let mut ids = Vec::new();
        let mut laid = Vec::new();
        let stand_in = ("S1".into(), size.cols().min(2).to_string());
        for (number, (id, length)) in
            wanted.iter().take(Size::MAX_SIDE).chain([&stand_in]).enumerate()
        {
            let is_wanted =
                !ids.contains(id) && (number < wanted.len().min(Size::MAX_SIDE) || ids.is_empty());
            let length =
                whole_number(length).ok().and_then(|length| length.clamp(0, 99).try_into().ok());
            let lengths: Vec<_> =
                laid.iter().copied().map(Placement::length).chain(length).collect();
            if is_wanted
                && length.is_some()
                && let Some(all) = self.lay(size, &lengths)
            {
                ids.push(id.clone());
                laid = all;
            }
        }
        let placed = ids.into_iter().zip(laid).map(|(id, ship)| ShipSetup {
            id,
            length: ship.length().to_string(),
            position: Position::From(self.notation.write(ship.start()), ship.orientation()),
        });
        let unplaced = |ShipSetup { id, length, .. }| ShipSetup { id, length, position: () };
        Self {
            name: format!("{} (made valid)", self.name),
            rows: size.rows().to_string(),
            cols: size.cols().to_string(),
            layout: match self.layout {
                Layout::Roster(_) => Layout::Roster(placed.map(unplaced).collect()),
                Layout::Fleets(_) => {
                    Layout::Fleets(PerPlayer::from_fn(|_| placed.clone().collect()))
                }
                _ => Layout::Ships(placed.collect()),
            },
            ..*self
        }
    }

    fn lay(&self, size: Size, lengths: &[usize]) -> Option<Vec<Placement>> {
        let own = self.rules.touching;
        let choices =
            [(border(size), Touching::Never), (border(size), own), (CellSet::default(), own)];
        choices.into_iter().find_map(|(blocked, touching)| {
            Packer { size, touching, blocked, work: Packer::QUICK }.pack(lengths, || false).found()
        })
    }
}
