//! Runs other people's code safely. It gives a submission a private copy of its folder, confines
//! it, limits its time, and ends every process that it has started.

mod child;
mod confinement;
#[cfg(unix)]
mod orphan_reaper;
mod process_tree;
mod scratch;
mod workspace;

pub use child::{Child, Output};
pub use confinement::{Isolation, Sandbox};
pub use process_tree::{Exit, Leader, ProcessTree, TREE_VARIABLE, briefly_await};
pub use scratch::Scratch;
pub use workspace::{MOST_BYTES, MOST_FILES, Workspace, copy_folder};
