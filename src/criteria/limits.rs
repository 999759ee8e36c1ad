//! What a way of playing cannot do, and so what scenarios must do without.

use crate::driver::Description;
use crate::game::{Coordinate, Fixture};

#[derive(Clone, Copy)]
pub struct Limits<'a>(Option<&'a Description>);

impl<'a> Limits<'a> {
    pub const NONE: Self = Self(None);

    pub fn of(driver: &'a Description) -> Self {
        Self(Some(driver))
    }

    /// Returns whether this bad input can be given to the program at all.
    pub fn can_send(self, at: &Coordinate, fixture: &Fixture) -> bool {
        self.0.is_none_or(|driver| driver.can_send(at, fixture))
    }

    /// A console program offers another game only once one is over.
    pub fn must_finish_each_game(self) -> bool {
        matches!(self.0, Some(Description::Console(_)))
    }

    pub fn types_ships(self) -> bool {
        self.0.is_some_and(Description::types_ships)
    }

    /// A computer that shoots back would win a long game before we had finished it.
    pub fn has_short_games(self) -> bool {
        self.0.is_some_and(Description::shoots_back)
    }
}
