//! Results as Markdown, terminal text, JSON, JUnit and annotations. Nothing here decides a verdict.

pub mod adequacy;
pub mod diagnostic;
mod difference;
pub mod exploration;
pub mod github;
pub mod json;
pub mod junit;
mod markdown;
pub mod replay;
mod report_set;
pub mod table;

pub use difference::{Difference, unified_diff};
pub use report_set::ReportSet;
