//! Results as Markdown, terminal text and JSON. Nothing here decides a verdict.

pub mod diagnostic;
mod difference;
pub mod json;
mod markdown;
pub mod replay;
mod report_set;
pub mod table;

pub use difference::unified_diff;
pub use report_set::ReportSet;
