//! Identifies the learner who handed in a submission.

use std::path::PathBuf;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Learner {
    pub name: String,
    /// This learner's feedback is saved under this file name, which has no extension.
    pub stem: String,
    /// A gradebook may list the learner under any of these ids, such as `canvas:123`, `moodle:45`,
    /// an email or a folder's name. They are all in lower case.
    pub ids: Vec<String>,
    /// The submission was read from this path. It is `None` if a course site's id tells the
    /// submission apart from the others.
    pub path: Option<PathBuf>,
    pub is_late: bool,
}
