//! Reads the names in a Canvas download, which have the form `name_USERID_FILEID_file`.

use std::sync::LazyLock;

use regex::Regex;

use super::learner::Learner;

type Pattern = LazyLock<Result<Regex, regex::Error>>;

/// Canvas writes the learner's name in lower case, without punctuation. Anonymous marking gives
/// `anon` and an id with letters.
static UPLOAD: Pattern = LazyLock::new(|| {
    Regex::new(
        r"^(?:(?<name>[^A-Z\s.]*?)(?<late>_LATE|_late)?_(?<id>\d+)|(?<too_late>LATE_)?anon_(?<anonymous>[[:alnum:]]+))_(?:(?<file_id>\d+)_(?<file>.+)|text\.html|link\.html)$",
    )
});
static ADDED_ENDING: Pattern = LazyLock::new(|| {
    Regex::new(
        r"^(.+?)-(?:\d{1,2}|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})((?:\.[a-zA-Z]\w*)*)$",
    )
});
const GROUP_WORDS: &[&str] = &["team", "group", "grup", "groep", "pair", "equip"];

#[derive(Clone)]
pub struct CanvasName {
    name: String,
    id: String,
    is_late: bool,
    is_anonymous: bool,
    /// This holds the file's id and its own name. Typed text and links have neither.
    pub file: Option<(u64, String)>,
}

impl CanvasName {
    pub fn read(text: &str) -> Option<Self> {
        let found = UPLOAD.as_ref().ok()?.captures(text)?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some(Self {
            name: part("name").unwrap_or("anonymous").into(),
            id: part("id").or(part("anonymous"))?.into(),
            is_late: part("late").or(part("too_late")).is_some(),
            is_anonymous: part("anonymous").is_some(),
            file: part("file_id").and_then(|id| Some((id.parse().ok()?, part("file")?.into()))),
        })
    }

    /// Reads the name as if its first number were the end of a group's name.
    fn as_a_numbered_group(&self) -> Option<Self> {
        if self.is_late || self.is_anonymous {
            return None;
        }
        let (user, rest) = self.file.as_ref()?;
        let shifted = Self::read(&format!("group_{user}_{rest}"))?;
        Some(Self { name: format!("{}_{}", self.name, self.id), ..shifted })
    }

    /// Returns a file id from the middle of a download's, among the names that can be read in only one way.
    pub fn usual_file_id<'a>(names: impl Iterator<Item = &'a str>) -> Option<u64> {
        let plain = names.filter_map(Self::read).filter(|it| it.as_a_numbered_group().is_none());
        let mut ids: Vec<_> = plain.filter_map(|name| Some(name.file?.0)).collect();
        ids.sort_unstable();
        ids.get(ids.len() / 2).copied()
    }

    /// `team_1_11_901_game.py` has three numbers, and so has `ana_11_901_2024_game.py`. The first may
    /// be a part of a group's name, or the last a part of the file's. Files of one assignment have ids
    /// that are close together, so the download's other files decide if the name itself does not.
    pub fn with_likeliest_ids(self, usual_file_id: Option<u64>) -> Self {
        let Some(group) = self.as_a_numbered_group() else { return self };
        let distance = |name: &Self| Some(name.file.as_ref()?.0.abs_diff(usual_file_id?));
        let sounds_like_a_group = GROUP_WORDS.iter().any(|word| self.name.contains(word));
        let is_group = match (distance(&group), distance(&self)) {
            (Some(as_group), Some(as_learner)) => as_group < as_learner,
            _ => sounds_like_a_group || self.id.len() == 1,
        };
        if is_group { group.with_likeliest_ids(usual_file_id) } else { self }
    }

    pub fn learner(&self) -> Learner {
        let file_id = self.file.as_ref().map(|(id, _)| *id);
        // The bulk upload takes the first two numbers between underscores for the user and the file.
        let name = if self.is_anonymous { "anon".into() } else { self.name.replace('_', "") };
        let name =
            if name.chars().any(char::is_alphabetic) { name } else { format!("group{name}") };
        Learner {
            name: format!("{} ({})", self.name, self.id).trim().into(),
            ids: vec![format!("canvas:{}", self.id.to_lowercase())],
            is_late: self.is_late,
            attempt: file_id,
            upload_prefix: file_id.map(|file_id| format!("{name}_{}_{file_id}_", self.id)),
            ..Learner::default()
        }
    }
}

/// Canvas adds `-1`, or later a UUID, to the name of a file that has been uploaded before, and may do
/// so again. Returns the name, and then each name that it may have had before.
pub fn earlier_names(name: &str) -> Vec<String> {
    let mut names = vec![name.to_owned()];
    while let Ok(pattern) = &*ADDED_ENDING
        && let Some(found) = names.last().and_then(|last| pattern.captures(last))
    {
        names.push(format!("{}{}", &found[1], &found[2]));
    }
    names
}
