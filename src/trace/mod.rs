//! A trace is a JSON Lines file of runs. Each run has a header, a line for each action, and an end
//! line. Every trace is made by [`TraceWriter`], and [`audit`] checks one by writing it again and
//! comparing. A [`ShotList`] is a record from anywhere else, with no more than the shots and their
//! answers.

mod action_line;
mod audit;
mod compare;
mod read;
mod shot_fields;
mod shot_labels;
mod shot_list;
mod write;

pub use audit::{Audit, AuditFailure, Entry, Happened, audit};
pub use compare::{Comparison, Disagreement, compare_traces};
pub use read::{Content, TraceReader, action_in, looks_like_a_trace};
pub use shot_list::{ListedShot, ShotList};
pub use write::{TraceWriter, trace_of};
