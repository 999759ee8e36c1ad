//! Traces: JSON Lines, in runs of a header, a line for each action, and an end line.

mod read;
mod write;

pub use read::{Content, Line, TraceReader, action_in};
pub use write::{ActionLine, write_end, write_header};

pub const VERSION: u64 = 1;
