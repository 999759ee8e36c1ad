//! Acts on a page that has no description yet, and reports all that it shows and says.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::input::Key;
use super::steps::take_step;
use super::tab::{DEFAULT_WIDTH, Settling, Tab};
use crate::driver::page_steps::StepKind;
use crate::driver::{Doubt, DriverError};

pub struct Survey {
    tab: Tab,
}

/// The page has said this text. A dialog has no place.
#[derive(Clone, serde::Deserialize)]
pub struct Said {
    pub says: String,
    /// This is a selector for `status` that would hear the text.
    pub place: Option<String>,
}

impl Survey {
    pub(super) fn new(tab: Tab) -> Self {
        Self { tab }
    }

    /// Loads the page afresh. The number is its seed.
    pub fn load(&mut self, game_number: u64) -> Result<Vec<Said>, DriverError> {
        self.tab.seed = game_number;
        self.tab.load(DEFAULT_WIDTH, json!({"survey": true}))?;
        self.come_to_rest()
    }

    /// Returns whether the step could be taken. `ships` is the most that the player may have to place.
    pub fn take(&mut self, step: &StepKind, ships: usize) -> Result<bool, DriverError> {
        Ok(take_step(&mut self.tab, step, ships)?.is_ok())
    }

    pub fn press_enter(&mut self) -> Result<(), DriverError> {
        self.tab.chromium.press(Key::ENTER)
    }

    /// Returns what the page has said since it was last at rest.
    pub fn come_to_rest(&mut self) -> Result<Vec<Said>, DriverError> {
        self.tab.move_mouse_away()?;
        self.tab.settle(Settling::Rest)?;
        let messages = self.tab.chromium.log.messages.drain(..);
        Ok(messages.filter_map(|message| serde_json::from_str(&message).ok()).collect())
    }

    /// Calls one of the functions in `survey.js`.
    pub fn ask<T: DeserializeOwned>(
        &mut self,
        function: &str,
        argument: impl Into<Value>,
    ) -> Result<T, DriverError> {
        self.tab.probe(&format!("survey.{function}"), argument)
    }

    /// Returns an error if a script has thrown an exception since the last check.
    pub fn check_scripts(&mut self) -> Result<(), DriverError> {
        self.tab.check_scripts()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.tab.doubt()
    }
}
