//! Records one game as a target played it.

use crate::driver::{Driver, Start};
use crate::game::{Action, Setup};
use crate::scenario::Observation;

pub struct PlayedGame {
    pub setup: Setup,
    pub start: Start,
    /// The steps end before the first action that the target did not perform.
    pub steps: Vec<(Action, Observation)>,
}

impl PlayedGame {
    pub fn play<'a>(
        driver: &mut dyn Driver,
        setup: &Setup,
        actions: impl IntoIterator<Item = &'a Action>,
    ) -> Self {
        let start = driver.start(setup, None).unwrap_or_else(|error| {
            tracing::debug!(?error, "the target failed to start a game");
            Start::Unsupported
        });
        let mut steps = Vec::new();
        if matches!(start, Start::Started(_)) {
            for action in actions {
                match driver.act(action, None) {
                    Ok(Some(seen)) => steps.push((action.clone(), seen)),
                    Ok(None) => break,
                    Err(error) => {
                        tracing::debug!(?error, ?action, "the target failed to perform an action");
                        break;
                    }
                }
            }
        }
        Self { setup: setup.clone(), start, steps }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|(action, _)| action)
    }

    /// Returns what the target showed after this many actions.
    pub fn after(&self, actions: usize) -> Option<&Observation> {
        match (actions.checked_sub(1), &self.start) {
            (Some(index), _) => Some(&self.steps.get(index)?.1),
            (None, Start::Started(opening)) => Some(opening),
            (None, _) => None,
        }
    }
}
