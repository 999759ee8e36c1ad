//! What is wrong with a program, and whether the scenarios would notice. Everything here rests on a
//! catalogue of known faults, each of which can be played like any other target.

pub mod adequacy;
mod comparer;
mod describe;
mod diagnoser;
mod experiment;
pub mod faults;
pub mod fuzz;
mod played_game;
mod run;
mod shrink;
mod symptoms;

#[cfg(test)]
mod tests;

pub use comparer::Comparer;
pub use diagnoser::Diagnoser;
pub use experiment::Experiment;
pub use run::{experiments_for, run_and_diagnose};
