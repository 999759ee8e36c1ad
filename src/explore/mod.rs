//! Visits every reachable state of the real machine under every action, and checks invariants.

mod invariants;
mod key_set;
mod machine;
pub mod probes;
mod search;
mod space;
mod witnesses;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use invariants::Invariant;
pub use search::Exploration;
pub use space::{Symmetry, TooLarge};
pub use witnesses::WITNESSES;

use machine::Real;
use space::Space;

use crate::game::{Action, Fixture, Game, State};
use crate::verify::RecordedScenario;

pub fn explore(fixture: &Arc<Fixture>, symmetry: Symmetry) -> Result<Exploration, TooLarge> {
    Ok(search::run(&Space::new(fixture, symmetry)?, &Real(State::initial(fixture))))
}

/// Writes the actions as a scenario whose expectations are what the machine did.
pub fn violation_scenario(
    fixture: &Arc<Fixture>,
    invariant: Invariant,
    actions: &[Action],
) -> String {
    let mut scenario = RecordedScenario::new(
        &format!("Breaks {invariant}"),
        invariant.statement(),
        Game::new(fixture.clone()),
    );
    for action in actions {
        scenario.act(action);
    }
    if invariant == Invariant::NoAnnouncementOutlivesReset {
        scenario.act(&Action::Tick);
    }
    scenario.finish()
}
