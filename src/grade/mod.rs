//! Grades one submission. [`Grader::grade`] takes it through four stages, each in a file of its own:
//! `prepare`, `play`, `judge` and `explain`. The `class` module then saves and scores the result.

mod assignment;
mod blame;
mod by_scenario;
mod calls;
mod choose_lines;
mod course_files;
mod explain;

mod feedback;
mod games;
mod grader;
mod hidden;
mod judge;
mod keys;
mod line;
mod log;
mod needs;
mod play;
mod prepare;
mod read;
mod read_document;
mod read_policy;
mod result;
mod review;
mod rubric;
mod same_game;
mod sandbox_settings;
mod schema;
mod shorten;
mod undescribed;

#[cfg(test)]
mod tests;

pub use assignment::Assignment;
pub use by_scenario::{ScenarioGrader, can_grade, default_keys, grade_by_scenario, line_names};
pub use course_files::{CourseFiles, fingerprint, private_paths};

pub use feedback::{Block, Feedback, Section, describe_failure};
pub use games::HiddenGames;
pub use grader::Grader;
pub use line::{GradedLine, LineVerdict};
pub use prepare::Company;
pub use read::{assignment_in, read_assignment, read_overridden};
pub use result::{GradedBy, GradingResult};
pub use schema::assignment_schema;
