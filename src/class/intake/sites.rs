//! Reads the names that Canvas, Moodle and Gradescope give to what learners upload.

use std::collections::HashMap;

use regex::Regex;

use super::files::Entry;
use super::learner::Learner;

pub const METADATA: &str = "submission_metadata.yml";

macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<Regex> =
            std::sync::LazyLock::new(|| Regex::new($text).expect("a valid pattern"));
        &*PATTERN
    }};
}

/// Canvas writes the learner's name in lower case, without punctuation. Anonymous marking gives
/// `anon` and an id with letters.
fn canvas() -> &'static Regex {
    pattern!(
        r"^(?:(?<name>[^A-Z\s.]*?)(?<late>_LATE|_late)?_(?<id>\d+)|(?<too_late>LATE_)?anon_(?<anonymous>[[:alnum:]]+))_(?:\d+_(?<file>.+)|text\.html|link\.html)$"
    )
}

/// This matches a folder's name, or the start of a file's name if "download submissions in folders"
/// is turned off.
fn moodle() -> &'static Regex {
    pattern!(r"^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$")
}

fn gradescope_id(name: &str) -> Option<&str> {
    name.strip_prefix("submission_").filter(|id| id.parse::<u64>().is_ok())
}

pub fn is_site_name(name: &str, is_folder: bool, has_metadata: bool) -> bool {
    if moodle().is_match(name) {
        true
    } else if is_folder {
        has_metadata && gradescope_id(name).is_some()
    } else {
        canvas().is_match(name)
    }
}

pub struct Upload {
    pub learner: Learner,
    /// The path is relative to the submission's folder.
    pub path: String,
    pub is_from_canvas: bool,
}

/// The error says why the entry is not part of a submission.
pub fn upload(entry: &Entry, gradescope: Option<&Gradescope>) -> Result<Upload, &'static str> {
    const NO_FILE: &str = "is typed text or a link, not a file";
    const UNKNOWN_NAME: &str = "is not named as the course site names an upload";
    let (top, below) = entry.path.split_once('/').unwrap_or((&entry.path, ""));
    let learner = |site: &str, name: &str, id: &str| Learner {
        name: format!("{name} ({id})").trim().into(),
        ids: vec![format!("{site}:{}", id.to_lowercase())],
        ..Learner::default()
    };
    if let Some(found) = moodle().captures(top) {
        let name = &found["name"];
        let mut learner = learner("moodle", name, found.name("id").map_or(name, |id| id.as_str()));
        // A group's folder has the group's id, which no worksheet shows.
        learner.ids.push(format!("group:{}", name.to_lowercase()));
        let path = if entry.is_in_a_folder() {
            below
        } else {
            found.name("file").map_or("", |file| file.as_str())
        };
        return if &found["kind"] == "file" {
            Ok(Upload { learner, path: path.into(), is_from_canvas: false })
        } else {
            Err(NO_FILE)
        };
    }
    if entry.is_in_a_folder() {
        let (Some(id), Some(gradescope)) = (gradescope_id(top), gradescope) else {
            return Err(UNKNOWN_NAME);
        };
        let (names, ids) = gradescope.0.get(top).cloned().unwrap_or_default();
        let mut learner = learner("gradescope", &names.join(", "), id);
        learner.ids.extend(ids);
        return Ok(Upload { learner, path: below.into(), is_from_canvas: false });
    }
    let found = canvas().captures(top).ok_or(UNKNOWN_NAME)?;
    let part =
        |names: [&str; 2]| names.iter().find_map(|name| found.name(name)).map(|part| part.as_str());
    let learner = learner(
        "canvas",
        found.name("name").map_or("anonymous", |name| name.as_str()),
        part(["id", "anonymous"]).unwrap_or_default(),
    );
    let path = found.name("file").ok_or(NO_FILE)?.as_str().into();
    Ok(Upload {
        learner: Learner { is_late: part(["late", "too_late"]).is_some(), ..learner },
        path,
        is_from_canvas: true,
    })
}

/// Canvas adds `-1`, or later a UUID, to the name of a file that has been uploaded before.
pub fn name_before_resubmission(name: &str) -> Option<String> {
    let found = pattern!(r"^(.+?)-(?:\d{1,2}|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})((?:\.[a-zA-Z]\w*)*)$").captures(name)?;
    Some(format!("{}{}", &found[1], &found[2]))
}

/// This maps each folder to its submitters' names, and to their student ids and emails.
pub struct Gradescope(HashMap<String, (Vec<String>, Vec<String>)>);

impl Gradescope {
    /// Reads the text line by line, because a real export has many YAML documents, and is far
    /// beyond the limits of the reader for scenarios.
    pub fn read(text: &str) -> Self {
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
