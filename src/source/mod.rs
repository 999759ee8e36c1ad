//! This module decodes input files, parses YAML into a tree with positions, reads typed values from
//! that tree, and says where something is wrong. It knows nothing of scenarios, so the model can
//! point back at its source without depending on the readers in `format`.

pub mod encoding;
mod file;
mod lines;
mod problem;
mod reader;
pub mod schema;
pub mod yaml;

pub use file::Source;
pub use lines::Lines;
pub use problem::{Excerpt, Problem, nearest_word};
pub use reader::{Field, Fields, Reader};
pub use yaml::NodeId;
