//! A program whose randomness is seeded lays the same fleet whenever it plays the game with the same
//! number. This driver plays only that game, so that the fleet can be treated as a fixed one.

use crate::driver::{Driver, DriverError, Start, Transcript};
use crate::game::{Action, Setup};
use crate::scenario::{Observation, Via};

pub struct SameGame<'a> {
    pub driver: &'a mut dyn Driver,
    /// The ships are unplaced here, so the program is never told where we think they lie.
    pub setup: Setup,
    pub number: u64,
}

impl Driver for SameGame<'_> {
    fn start(&mut self, _: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        self.driver.renew();
        self.driver.number_game(self.number);
        self.driver.start(&self.setup, None)
    }

    fn act(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<Option<Observation>, DriverError> {
        self.driver.act(action, via)
    }

    fn starts_quickly(&self) -> bool {
        false
    }

    fn transcript(&self) -> Option<Transcript> {
        self.driver.transcript()
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.driver.screenshot()
    }
}
