//! A class's data: the submissions that were downloaded, their saved grades, their scores, and the
//! course site's gradebook. The loop that grades a class is in `cli/grade/`.

mod course_error;
mod gradebook;
mod intake;
mod records;
mod saved_grade;
mod score;
mod statistics;

pub use course_error::{CourseEvidence, course_error};
pub use gradebook::Gradebook;
pub use intake::{Intake, Learner, Submission};
pub use records::{assign_stems, read_saved, record_path};
pub use saved_grade::{SavedGrade, SavedLine, SavedReview};
pub use score::{Score, points, points_text, share_text};
pub use statistics::Class;
