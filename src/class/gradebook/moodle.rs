//! Reads what a Moodle worksheet says about a row. Moodle translates the headings and the cells, so this
//! goes by the order of the columns and the shape of the text where it can.

use super::sheet::Sheet;

const STATUS: &[&str] = &[
    "status",
    "estado",
    "estat",
    "statut",
    "stato",
    "stav",
    "stan",
    "tila",
    "durum",
    "статус",
    "状态",
    "ステータス",
];
const NO: &[&str] = &[
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "nei",
    "nie",
    "ne",
    "ei",
    "hayır",
    "нет",
    "否",
    "いいえ",
];

impl Sheet {
    pub fn is_english(&self) -> bool {
        self.column_named(&["identifier"]).is_some()
    }

    pub fn tells_lateness(&self) -> bool {
        self.column_named(STATUS).is_some()
    }

    /// A status has parts such as "Submitted for grading - 2 hours 5 mins late - Graded".
    fn status_parts(&self, row: usize) -> impl Iterator<Item = &str> {
        if self.is_canvas() { "" } else { self.cell(row, STATUS) }.split(" - ")
    }

    /// In every language, only lateness is a length of time. An extension is a date with a time of day.
    pub fn is_late(&self, row: usize) -> bool {
        if self.is_english() {
            let mut words = self.status_parts(row).flat_map(str::split_whitespace);
            return words.any(|word| word.eq_ignore_ascii_case("late"));
        }
        let has_number = |part: &str| part.contains(|it: char| it.is_ascii_digit());
        self.status_parts(row).skip(1).any(|part| has_number(part) && !part.contains(':'))
    }

    /// Only "Draft (not submitted)" and its translations have brackets.
    pub fn is_draft(&self, row: usize) -> bool {
        let first = self.status_parts(row).next().unwrap_or_default();
        first.contains(['(', '（']) || first.to_lowercase().starts_with("draft")
    }

    /// "Grade can be changed" follows the maximum grade, or the marking workflow's state after that.
    pub fn is_locked(&self, row: usize) -> bool {
        let is_no = |column| NO.contains(&self.rows[row].cell(column).to_lowercase().as_str());
        match self.column_named(&["grade can be changed"]) {
            Some(column) => is_no(column),
            None if self.is_canvas() || self.is_english() => false,
            None => is_no(self.column + 2) || is_no(self.column + 3),
        }
    }

    /// Returns the columns that may hold a group's name. It comes after the names and before the grade.
    pub fn group_columns(&self) -> Vec<usize> {
        if self.is_english() {
            Vec::from_iter(self.column_named(&["group"]))
        } else {
            (1..self.column).collect()
        }
    }

    pub fn identifier(&self, row: usize) -> &str {
        self.rows[row].cell(self.column_named(&["identifier"]).unwrap_or(0))
    }

    pub fn full_name(&self, row: usize) -> &str {
        if self.is_english() { self.cell(row, &["full name"]) } else { self.rows[row].cell(1) }
    }
}

/// Returns the number at the end of "Participant 31".
pub fn participant(identifier: &str) -> &str {
    &identifier[identifier.trim_end_matches(|it: char| it.is_ascii_digit()).len()..]
}

/// Writes a name as Moodle does in a download. It first escapes the name as HTML, and then drops the
/// characters that a file's name should not have.
pub fn as_in_a_download(name: &str) -> String {
    let name = name.to_lowercase().replace("amp;", "").replace('_', " ");
    let name = name.replace(['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'], "");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
