//! The computer learns a player's habits from the traces of earlier games.

use std::path::Path;

use crate::opponent::ShotHabits;
use crate::source::Problem;
use crate::trace::{Happened, TraceReader, audit};

/// Watches player 1 in each run whose board has the same size as `habits`. An unfinished last game
/// stays open, so that a resumed game is learnt as one game.
pub fn learn(habits: &mut ShotHabits, trace: &Path) -> Result<(), Problem> {
    let found = audit(TraceReader::open(trace)?, |entry| {
        match entry.happened {
            Happened::Began { .. } => habits.end_game(),
            Happened::Acted { events, .. } if entry.game.fixture().size() == habits.size() => {
                habits.watch(&events)
            }
            _ => {}
        }
        Ok(())
    })?;
    found.refuse_disagreement(
        "the computer can learn only from a trace that passes `fleetcheck replay`",
    )
}
