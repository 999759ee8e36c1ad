//! Runs other people's code safely. It gives a submission a private copy of its folder, confines
//! it, limits its time, memory and disk, and ends every process that it has started.

mod child;
mod confinement;
mod copy;
mod environment;
mod hooks;
mod isolation;
mod limits;
#[cfg_attr(not(target_os = "linux"), path = "other_systems.rs")]
pub mod linux;
#[cfg(unix)]
mod orphan_reaper;
mod plan;
mod process_tree;
mod readable;
mod scratch;
mod snapshot;
mod stopwatch;
mod workspace;

pub use child::{Child, Output};
pub use confinement::{Access, Sandbox, Widening};
pub use copy::{MOST_BYTES, MOST_FILES, copy_folder};
pub use isolation::Isolation;
pub use limits::Excess;
pub use plan::{CANNOT_ENTER, ENTER};
pub use process_tree::{Exit, Leader, ProcessTree, TREE_VARIABLE, briefly_await};
pub use readable::is_code;
pub use scratch::Scratch;
pub use stopwatch::Stopwatch;
pub use workspace::Workspace;
