//! Results as Markdown, terminal text, JSON, JUnit and annotations. Nothing here decides a verdict.

pub mod adequacy;
pub mod audit;
pub mod audit_report;
pub mod blocks;
mod boards;
pub mod class;
pub mod class_page;
pub mod diagnostic;
mod diff;
pub mod exploration;
mod feedback;
mod feedback_files;
mod findings;
pub mod fuzzing;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
mod markdown;
pub mod replay;
mod report_set;
mod run_report;
pub mod run_table;
mod scenario_renderer;
pub mod simulation;
mod spool;
pub mod table;
pub mod transcript;

pub use diff::unified_diff;
pub use feedback::FeedbackPage;
pub use feedback_files::feedback_files;
pub use markdown::tables;
pub use report_set::ReportSet;
pub use run_report::RunReport;
pub use scenario_renderer::{RenderedScenario, ScenarioRenderer};
