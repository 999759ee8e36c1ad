//! This is the catalogue of known faults. Each fault wraps a driver and alters what goes in and
//! comes out, so faults stack, and the rules are never written twice. Each fault also has a short
//! experiment that shows it, from which diagnoses and suggested scenarios are made.

mod catalogue;
mod driver;
mod fault;
mod input;
mod lifecycle;
mod overrides;
mod placement;
mod repeats;
mod scoring;
mod step;
mod turns;

#[cfg(test)]
mod tests;

pub use catalogue::catalogue;
#[cfg(test)]
pub use catalogue::named;
pub use driver::machine_with;
pub use fault::{ExperimentGame, Fault};
