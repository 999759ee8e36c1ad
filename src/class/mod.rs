//! A class's data: the submissions that were downloaded, their saved grades, their scores, and the
//! course site's gradebook. The loop that grades a class is in `cli/grade/`.

mod adjustments;
mod course_error;
mod gradebook;
mod intake;
mod records;
mod saved_grade;
mod score;
mod statistics;
mod stems;
mod weights;

pub use adjustments::{ADJUSTMENTS, Adjustment, read_adjustments};
pub use course_error::{CourseEvidence, course_error};
pub use gradebook::Gradebook;
pub use intake::{Intake, Learner, Submission};
pub use records::{read_saved, record_path, write_record};
pub use saved_grade::{SavedDescription, SavedGrade, SavedReview};
pub use score::{Circumstances, Grade, ScoredLine, rounded, share_text};
pub use statistics::Class;
pub use stems::{assign_stems, stem_named};
pub use weights::Weights;
