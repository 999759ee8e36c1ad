//! Feedback is a list of blocks, so that every format can print the same thing.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Heading(String),
    /// A paragraph that should stand out.
    Strong(String),
    Text(String),
    /// Lines whose columns must stay in line, such as a board.
    Listing(Vec<String>),
    /// The first row holds the headings.
    Table(Vec<Vec<String>>),
    /// A screenshot of a page. Its file's name ends with this name.
    Picture(String),
}
