//! The computer's strategies for shooting and for placing ships. They see only a player's view, and
//! draw on a seeded source of randomness.

mod baseline;
mod best;
mod computer;
mod crowding;
mod density;
mod explanations;
mod heat;
mod hunter;
mod knowledge;
mod placement_strategy;
mod random;
mod random_fleet;

#[cfg(test)]
mod tests;

pub use computer::Computer;
pub use hunter::{Hunter, Strategy};
pub use placement_strategy::{PlacementStrategy, ShotHabits};
pub use random::{Random, seeded, seeded_game};
pub use random_fleet::{move_at_random, place_the_rest, shuffled};
