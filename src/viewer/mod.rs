//! This is the one viewer, which `serve` shows and `--html` publishes. Every word and mark is worked
//! out here, and the viewer's page only draws them.

pub mod board_json;
mod of_trace;
mod steps;
mod view;

pub use of_trace::{TRACE_SIDES, message_with_help, view_of_list, view_of_trace};
pub use steps::{Piece, Step, Steps};
pub use view::{Item, PAGES, Part, View};
