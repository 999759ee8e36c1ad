//! Plays a program that lays its own fleet.
//!
//! Clean games come first, which have nothing but first shots. They decide what is wrong with the
//! fleet, the sinkings and the end. Each other criterion then gets games of its own, which are held
//! only to what the clean games got right. For every game we search for a fleet that explains it.
//! The game is then an ordinary scenario on that fleet, and the ordinary judge reads its answers.

mod answer;
mod case;
mod case_writer;
mod clean_games;
mod examined;
mod examiner;
mod game;
mod play;
mod record;
mod shooter;
mod steering;
mod targeting;
mod trials;

#[cfg(test)]
mod tests;

pub use play::play_hidden_fleets;
