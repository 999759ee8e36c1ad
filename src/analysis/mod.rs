//! Questions about the machine, and about the scenarios themselves.

pub mod adequacy;
pub mod coverage;
pub mod explore;
mod probes;
pub mod sign;
