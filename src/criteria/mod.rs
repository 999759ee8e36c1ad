//! The rules that a course can ask for, and the scenarios that test each rule on any fixture.
//!
//! One fault should cost one criterion. So each scenario first sets up a situation with ordinary
//! shots, and then tests one rule. The setup steps keep ships apart and off the border, and have no
//! repeats, no bad input and no finished game. Each scenario also holds a miss and a hit, which a
//! program with one answer to everything cannot both pass. A [`Script`] plays the real machine while
//! it is written, so the machine gives the expectations, and a scenario that does not fit on a board
//! is left out.
//!
//! `table.rs` describes every criterion. Their games are in `shooting.rs`, `sinking.rs`,
//! `rejections.rs`, `ending.rs` and `fleets.rs`.

mod border_layouts;
mod definition;
mod draft;
mod ending;
mod fleets;
mod layouts;
mod limits;
pub mod moved_ships;
mod rejections;
mod script;
mod shooting;
mod sinking;
mod table;

#[cfg(test)]
mod tests;

pub use definition::{Aim, BadInputs, HiddenPlan, Need};
pub use draft::Draft;
pub use ending::{CLEARED, ENDING, IGNORED};
pub use layouts::{FleetSource, Layouts};
pub use limits::Limits;
pub use rejections::{REJECTION_KEYS, off_board_shots};
pub use script::{DoesNotFit, Script};
pub use table::Criterion;
