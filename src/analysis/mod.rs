//! Questions about the machine, about the scenarios themselves, and about other people's programs.

pub mod adequacy;
pub mod coverage;
mod diagnosis;
mod episode;
mod examination;
pub mod explore;
pub mod fuzz;
mod probes;
mod shrink;
pub mod sign;

pub use examination::examine;
