//! Turns the paths that a maintainer names, such as a course site's download, into submissions.

mod canvas;
mod digest;
mod files;
mod learner;
mod read;
mod sites;
mod submission;

pub use learner::{Learner, Site};
pub use read::Intake;
pub use submission::Submission;
