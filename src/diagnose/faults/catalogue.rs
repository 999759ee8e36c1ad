//! The catalogue joins every fault into one list.

use super::{Fault, input, lifecycle, placement, repeats, scoring, turns};

/// Returns the faults in the order in which they stack, innermost first.
pub fn catalogue() -> impl DoubleEndedIterator<Item = &'static Fault> + Clone {
    [
        lifecycle::FAULTS,
        input::FAULTS,
        repeats::FAULTS,
        placement::FAULTS,
        turns::FAULTS,
        scoring::FAULTS,
    ]
    .into_iter()
    .flatten()
}

#[cfg(test)]
pub fn named(name: &str) -> &'static Fault {
    catalogue().find(|fault| fault.name == name).expect(name)
}
