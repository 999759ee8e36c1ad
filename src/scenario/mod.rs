//! What a scenario, a step, a check and an observation are. These are plain data: `format` reads and
//! writes them, a `driver` produces observations, and `verify` compares the two.

mod check;
mod fixture_file;
mod model;
mod observation;
mod of_game;
mod picture;
mod results;
mod shown;

pub use check::{Check, Focus, Key, Subject, Value, Via};
pub use fixture_file::{FixtureFile, Origin, Parts};
pub use model::{Body, RefusedShip, Scenario, SharedStep, Step};
pub use observation::{Observation, OpaqueState, Remark, ShipSeen, Side};
pub use picture::{Picture, Symbols};
pub use results::Results;
pub use shown::Shown;
