//! Turns a [`Setup`] into a [`Fixture`], or lists every fault in it.

use std::sync::Arc;

use super::validator::Validator;
use super::{
    Fixture, Fleet, Layout, Part, PerPlayer, Setup, SetupError, SetupFault, Size, whole_number,
};

impl Setup {
    pub fn validate(&self) -> Result<Fixture, Vec<SetupFault>> {
        let size = self.size();
        // With a bad board the ships are still checked, so that one run reports everything.
        let mut validator =
            Validator { setup: self, size: size.unwrap_or(Size::LARGEST), faults: Vec::new() };
        if size.is_none() {
            let rows = &self.rows;
            let cols = &self.cols;
            let most = Size::MAX_SIDE;
            let detail = format!("{rows} rows by {cols} columns; each must be from 1 to {most}");
            validator.fault(SetupError::BadBoard, Part::Board, detail);
        }
        let fleets = match &self.layout {
            Layout::Ships(ships) => [Fleet::default(), validator.placed_fleet(None, ships)],
            Layout::Scheme(cells) => [Fleet::default(), validator.scheme(cells)],
            Layout::Roster(ships) => {
                let fleet = validator.roster(ships);
                [if self.rules.two_players() { fleet.clone() } else { Fleet::default() }, fleet]
            }
            Layout::Fleets(fleets) => {
                PerPlayer::from_fn(|owner| validator.placed_fleet(Some(owner), &fleets[owner])).0
            }
        };
        if !validator.faults.is_empty() {
            return Err(validator.faults);
        }
        Ok(Fixture {
            name: self.name.as_str().into(),
            rules: self.rules,
            notation: self.notation,
            size: validator.size,
            fleets: PerPlayer(fleets.map(Arc::new)),
        })
    }

    pub fn size(&self) -> Option<Size> {
        Size::new(whole_number(&self.rows).ok()?, whole_number(&self.cols).ok()?)
    }
}
