//! This driver plays our own state machine. It shows everything except what only a page has.

use std::sync::Arc;

use super::{Driver, DriverError, Start};
use crate::game::{Action, Game, Setup};
use crate::scenario::{Observation, Via};

#[derive(Default)]
pub struct Reference {
    game: Option<Game>,
}

impl Driver for Reference {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        Ok(match setup.validate() {
            Ok(fixture) => {
                let game = self.game.insert(Game::new(Arc::new(fixture)));
                Start::Started(Box::new(Observation::of(game, None)))
            }
            Err(faults) => Start::Refused(faults.iter().map(|fault| fault.error).collect()),
        })
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        let game = self.game.as_mut().ok_or_else(|| DriverError::new("no game has started"))?;
        let events = game.act(action);
        Ok(Some(Observation::of(game, Some(&events))))
    }
}
