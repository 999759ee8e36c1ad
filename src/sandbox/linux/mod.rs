//! The parts of the sandbox that use Linux's own features.

mod helper;
mod landlock_rules;
mod mounts;
mod seccomp_rules;
mod threads;
mod usage;

pub use helper::{enter, find_helper, use_this_program_as_helper};
pub use threads::{Thread, Wait, threads_of_tree};
pub use usage::{Progress, bytes_under, free_bytes, progress_of_tree, usage_of_tree};
