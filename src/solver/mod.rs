//! Finds a legal fleet that explains some answers.
//!
//! A game whose fleet nobody can see is honest exactly when there is such a fleet. A [`Claim`] is one
//! answer, and [`fit`] finds a fleet for a list of claims, or else the first claim that cannot be true.

mod candidates;
mod claim;
mod fit;
mod lengths;
mod reason;
mod search;
mod shot_list;
mod two_players;

#[cfg(test)]
pub mod tests;

pub use claim::Claim;
pub use fit::{Fit, IgnoredEvidence, fit};
pub use lengths::{explains, likeliest_lengths, with_lengths};
pub use reason::hits_against_cells;
pub use search::{Found, Search};
pub use shot_list::{ListAudit, ListOptions, audit_list};
