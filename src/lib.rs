//! A record-and-replay verifier for Battleship.

mod cli;
mod files;
mod format;
mod game;
mod opponent;
mod play;
mod report;
mod target;
mod verify;
mod wording;

pub use cli::run;
