//! Reads the names that Canvas, Moodle and Gradescope give to what learners upload.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::canvas::CanvasName;
use super::files::Entry;
use super::learner::Learner;

pub const METADATA: &str = "submission_metadata.yml";

/// This matches a folder's name, or the start of a file's name if "download submissions in folders"
/// is turned off.
fn moodle(name: &str) -> Option<Captures<'_>> {
    static PATTERN: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r"^(?<owner>(?<name>.+?)(?:_(?<id>\d+))?)_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$",
        )
    });
    PATTERN.as_ref().ok()?.captures(name)
}

fn gradescope_id(name: &str) -> Option<&str> {
    name.strip_prefix("submission_").filter(|id| id.parse::<u64>().is_ok())
}

pub fn is_site_name(name: &str, is_folder: bool, has_metadata: bool) -> bool {
    if moodle(name).is_some() {
        true
    } else if is_folder {
        has_metadata && gradescope_id(name).is_some()
    } else {
        CanvasName::read(name).is_some()
    }
}

pub struct Upload {
    pub learner: Learner,
    /// The path is relative to the submission's folder.
    pub path: String,
}

/// This is what a whole download says about each of its files.
pub struct Download {
    gradescope: Option<Gradescope>,
    usual_file_id: Option<u64>,
}

impl Download {
    pub fn new(entries: &[Entry]) -> Self {
        let metadata = entries.iter().find(|entry| entry.path == METADATA);
        Self {
            gradescope: metadata.map(|entry| Gradescope::read(&entry.text())),
            usual_file_id: CanvasName::usual_file_id(entries.iter().map(Entry::top)),
        }
    }
}

/// The error says why the entry is not part of a submission.
pub fn upload(entry: &Entry, download: &Download) -> Result<Upload, &'static str> {
    const NO_FILE: &str = "is typed text or a link, not a file";
    const UNKNOWN_NAME: &str = "is not named as the course site names an upload";
    let (top, below) = entry.path.split_once('/').unwrap_or((&entry.path, ""));
    let learner = |site: &str, name: &str, id: &str| Learner {
        name: format!("{name} ({id})").trim().into(),
        ids: vec![format!("{site}:{}", id.to_lowercase())],
        ..Learner::default()
    };
    if let Some(found) = moodle(top) {
        let name = &found["name"];
        let mut learner = learner("moodle", name, found.name("id").map_or(name, |id| id.as_str()));
        // A group's folder has the group's id, which no worksheet shows.
        learner.ids.push(format!("group:{}", name.to_lowercase()));
        // Moodle gives a file no id, but a later attempt is never in an earlier download.
        learner.attempt = entry.time_in_zip();
        learner.upload_prefix = Some(format!("{}_assignsubmission_file_", &found["owner"]));
        let path = if entry.is_in_a_folder() {
            below
        } else {
            found.name("file").map_or("", |file| file.as_str())
        };
        return if &found["kind"] == "file" {
            Ok(Upload { learner, path: path.into() })
        } else {
            Err(NO_FILE)
        };
    }
    if entry.is_in_a_folder() {
        let (Some(id), Some(gradescope)) = (gradescope_id(top), &download.gradescope) else {
            return Err(UNKNOWN_NAME);
        };
        let (names, ids) = gradescope.0.get(top).cloned().unwrap_or_default();
        let mut learner = learner("gradescope", &names.join(", "), id);
        learner.ids.extend(ids);
        learner.attempt = id.parse().ok();
        return Ok(Upload { learner, path: below.into() });
    }
    let name =
        CanvasName::read(top).ok_or(UNKNOWN_NAME)?.with_likeliest_ids(download.usual_file_id);
    let learner = name.learner();
    Ok(Upload { learner, path: name.file.ok_or(NO_FILE)?.1 })
}

/// This maps each folder to its submitters' names, and to their student ids and emails.
struct Gradescope(HashMap<String, (Vec<String>, Vec<String>)>);

impl Gradescope {
    /// Reads the text line by line, because a real export has many YAML documents, and is far
    /// beyond the limits of the reader for scenarios.
    fn read(text: &str) -> Self {
        let mut all = HashMap::<String, (Vec<String>, Vec<String>)>::new();
        let mut folder = "";
        let mut is_submitters = false;
        for line in text.lines() {
            if !line.starts_with(' ') {
                folder = line.trim_end().trim_end_matches(':');
                is_submitters = false;
            } else if line.starts_with("  :") {
                is_submitters = line.trim() == ":submitters:";
            } else if is_submitters
                && let Some((key, value)) = line.trim_start_matches([' ', '-']).split_once(": ")
            {
                let (names, ids) = all.entry(folder.into()).or_default();
                match (key, value.trim().trim_matches(['\'', '"']).replace("''", "'")) {
                    (":name", name) => names.push(name),
                    (":sid" | ":email", id) if !id.is_empty() => ids.push(id.to_lowercase()),
                    _ => {}
                }
            }
        }
        Self(all)
    }
}
