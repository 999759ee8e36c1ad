//! Traces: JSON Lines, in runs of a header, a line for each action, and an end line.

mod write;

pub use write::{ActionLine, write_end, write_header};

pub const VERSION: u64 = 1;
