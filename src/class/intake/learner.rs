//! Identifies the learner who handed in a submission.

use std::path::PathBuf;

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Learner {
    pub name: String,
    /// This learner's feedback is saved under this file name, which has no extension.
    pub stem: String,
    /// The first id is a site's, such as `canvas:123`, or else a folder's name. A Moodle learner also has
    /// `group:NAME`, and a Gradescope submission has its submitters' ids and emails. All are in lower case.
    pub ids: Vec<String>,
    /// The submission was read from this path. It is `None` if a course site's id tells the
    /// submission apart from the others.
    pub path: Option<PathBuf>,
    /// This is the same path, seen from the folder of grades.
    #[serde(default)]
    pub place: Option<PathBuf>,
    pub is_late: bool,
    /// A later attempt has a larger number, if the site gives one.
    #[serde(default)]
    pub attempt: Option<u64>,
    /// The site's bulk upload gives this learner each file whose name starts with this.
    #[serde(default)]
    pub upload_prefix: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
    Gradescope,
}

impl Learner {
    /// Returns the site and its id. A plain folder has no site, and its name for an id.
    pub fn site_and_id(&self) -> (Option<Site>, &str) {
        let first = self.ids.first().map_or("", String::as_str);
        match first.split_once(':') {
            _ if self.path.is_some() => (None, first),
            Some(("canvas", id)) => (Some(Site::Canvas), id),
            Some(("moodle", id)) => (Some(Site::Moodle), id),
            Some(("gradescope", id)) => (Some(Site::Gradescope), id),
            _ => (None, first),
        }
    }

    /// Two attempts by one learner have the same key. Gradescope gives each attempt an id of its own,
    /// so there the key is made of the submitters.
    pub fn key(&self) -> String {
        let mut others: Vec<_> = self.ids.iter().skip(1).map(String::as_str).collect();
        match self.site_and_id() {
            (Some(Site::Gradescope), _) if !others.is_empty() => {
                others.sort_unstable();
                format!("gradescope:{}", others.join(" "))
            }
            (Some(_), _) => self.ids[0].clone(),
            (None, name) => format!("folder:{name}"),
        }
    }

    /// Returns the id that a teacher knows the learner by.
    pub fn shown_id(&self) -> String {
        match self.site_and_id() {
            (Some(Site::Gradescope), _) if self.ids.len() > 1 => {
                let (emails, numbers): (Vec<_>, Vec<_>) =
                    self.ids[1..].iter().cloned().partition(|id| id.contains('@'));
                if numbers.is_empty() { emails } else { numbers }.join(" ")
            }
            (Some(_), id) => id.into(),
            (None, _) => self.name.clone(),
        }
    }

    pub fn is_from_moodle(&self) -> bool {
        self.site_and_id().0 == Some(Site::Moodle)
    }

    pub fn is_older_than(&self, other: &Self) -> bool {
        self.site_and_id().0 == other.site_and_id().0
            && self.attempt.zip(other.attempt).is_some_and(|(own, other)| own < other)
    }
}
