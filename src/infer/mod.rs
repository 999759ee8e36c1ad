//! Works out a description for a game that nobody has described.
//!
//! A reading of a game's output is right if some legal fleet explains the games under it. So we find a
//! way into play, record some games, look for a reading that a fleet explains, and test that reading on
//! fresh games. The result is an ordinary description. Nothing here gives a verdict.

mod aim;
mod cell_forms;
mod confirm;
mod console;
mod draft;
mod entry_point;
mod examples;
mod fleet;
mod games;
mod hits;
mod job;
mod learn;
mod opponent_turn;
#[cfg(feature = "browser")]
mod page;
mod phrase;
mod stuck;
mod text;
mod vocabulary;
mod words;

pub use draft::quoted;
pub use entry_point::kind_of_game;
pub use job::{Found, Job};
pub use stuck::Stuck;

use crate::driver::GameKind;

/// The progress bar moves on after each: starting the game, finding a shot, reading the replies and testing that.
pub const STAGES: usize = 4;

/// Even if it gets stuck, this returns what it has found so far.
pub fn infer(job: &Job<'_>) -> (Found, Option<Stuck>) {
    let mut found = Found::default();
    let result = match job.auto.kind {
        GameKind::Console => console::describe(job, &mut found),
        #[cfg(feature = "browser")]
        GameKind::Page => page::describe(job, &mut found),
        #[cfg(not(feature = "browser"))]
        GameKind::Page => Err(Stuck::new(
            "this fleetcheck was built without its `browser` feature",
            "Build it with the default features.",
        )),
    };
    (found, result.err())
}
