//! A player's habits, from the traces of earlier games.

use std::path::Path;

use crate::format::Problem;
use crate::format::trace::TraceReader;
use crate::opponent::Habits;
use crate::verify::{Audit, Progress, Stop};

/// Watches player 1 in each run on a board of the habits' size. An unfinished last game stays
/// open, so that one which is resumed is learnt whole.
pub fn learn(habits: &mut Habits, trace: &Path) -> Result<(), Problem> {
    let mut audit = Audit::new(TraceReader::open(trace)?);
    loop {
        match audit.advance() {
            Ok(Some(Progress::Began { .. })) => habits.end_game(),
            Ok(Some(Progress::Acted { events, game, .. }))
                if game.fixture().size() == habits.size() =>
            {
                habits.watch(&events)
            }
            Ok(Some(_)) => {}
            Ok(None) | Err(Stop::Incomplete(_)) => return Ok(()),
            Err(Stop::Unreadable(problem)) => return Err(problem),
            Err(Stop::Disagrees(finding)) => {
                return Err(finding
                    .problem
                    .help("only a trace that replays clean can be learnt from"));
            }
        }
    }
}
