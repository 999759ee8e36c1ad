//! Fills one column of a gradebook that was exported from Canvas or Moodle.

mod matching;
mod moodle;
mod sheet;
mod table;
mod write;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::intake::Learner;
use super::score::Grade;
use crate::source::Problem;
use matching::{Index, Match};
use sheet::Sheet;

const EXCUSED: &[&str] = &["ex", "excused", "n/a"];
const MOST_NAMES: usize = 50;

pub struct Gradebook {
    sheet: Sheet,
    index: Index,
}

pub struct Filled {
    pub text: String,
    pub count: usize,
    pub warnings: Vec<String>,
}

/// Each list holds the names of learners whom the teacher should hear about.
#[derive(Default)]
struct Exceptions<'a> {
    in_review: Vec<&'a str>,
    ambiguous: Vec<&'a str>,
    unlisted: Vec<&'a str>,
    absent: Vec<&'a str>,
    with_several: Vec<&'a str>,
    excused: Vec<&'a str>,
    locked: Vec<&'a str>,
    drafts: Vec<&'a str>,
    late: Vec<&'a str>,
}

impl Gradebook {
    /// `wanted` is the start of the column's name.
    pub fn read(path: &Path, wanted: Option<&str>) -> Result<Self, Problem> {
        let sheet = Sheet::read(path, wanted)?;
        Ok(Self { index: Index::new(&sheet), sheet })
    }

    /// Returns the gradebook with no grade filled in.
    pub fn unfilled(&self) -> String {
        self.sheet.with_grades(HashMap::new())
    }

    /// Returns the whole name of the column that is filled.
    pub fn column(&self) -> &str {
        self.sheet.rows[0].cell(self.sheet.column)
    }

    pub fn is_from_moodle(&self) -> bool {
        !self.sheet.is_canvas()
    }

    pub fn tells_lateness(&self) -> bool {
        self.sheet.tells_lateness()
    }

    fn rows_of(&self, learner: &Learner) -> Vec<usize> {
        match self.index.find(&self.sheet, learner) {
            Match::Rows(rows) => rows,
            Match::Ambiguous(_) => Vec::new(),
        }
    }

    /// A group is late only if none of its members has an extension.
    pub fn is_late(&self, learner: &Learner) -> bool {
        let rows = self.rows_of(learner);
        !rows.is_empty() && rows.iter().all(|&row| self.sheet.is_late(row))
    }

    pub fn notes(&self, learner: &Learner) -> Vec<String> {
        let rows = self.rows_of(learner);
        let mut notes = Vec::new();
        if rows.iter().any(|&row| self.sheet.is_draft(row)) {
            notes.push("a draft in Moodle".into());
        }
        if rows.iter().any(|&row| self.sheet.is_locked(row)) {
            notes.push("locked in Moodle".into());
        }
        notes
    }

    pub fn fill(&self, grades: &[Grade<'_>]) -> Filled {
        let sheet = &self.sheet;
        let mut exceptions = Exceptions::default();
        let mut by_row = HashMap::<usize, Vec<&Grade<'_>>>::new();
        let mut in_doubt = HashSet::new();
        for grade in grades {
            let learner = &grade.record.learner;
            match self.index.find(sheet, learner) {
                Match::Ambiguous(rows) => {
                    exceptions.ambiguous.push(&learner.name);
                    in_doubt.extend(rows);
                }
                Match::Rows(rows) if rows.is_empty() => exceptions.unlisted.push(&learner.name),
                Match::Rows(rows) => {
                    for row in rows {
                        by_row.entry(row).or_default().push(grade);
                    }
                }
            }
        }
        let mut filled = HashMap::new();
        for &(row, maximum) in &sheet.learners {
            let name = self.name_in(row);
            let old = sheet.rows[row].cell(sheet.column).to_lowercase();
            match newest(by_row.get(&row).map_or(&[], Vec::as_slice))[..] {
                [] if in_doubt.contains(&row) => {}
                [] => exceptions.absent.push(name),
                [_] if EXCUSED.contains(&old.as_str()) => exceptions.excused.push(name),
                [_] if sheet.is_locked(row) => exceptions.locked.push(name),
                [only] if let Some(share) = only.share() => {
                    filled.insert(row, maximum.share_text(share));
                    exceptions.drafts.extend(sheet.is_draft(row).then_some(name));
                    exceptions.late.extend((sheet.is_late(row) && only.is_late).then_some(name));
                }
                [_] => exceptions.in_review.push(name),
                _ => exceptions.with_several.push(name),
            }
        }
        Filled {
            count: filled.len(),
            text: sheet.with_grades(filled),
            warnings: exceptions.warnings(),
        }
    }

    fn name_in(&self, row: usize) -> &str {
        let sheet = &self.sheet;
        let name = if sheet.is_canvas() {
            sheet.cell(row, &["student", "lastname"])
        } else {
            sheet.full_name(row)
        };
        if name.is_empty() { sheet.rows[row].cell(0) } else { name }
    }
}

/// A Gradescope learner who changes groups has two submissions, and the later one counts. Moodle may give
/// each member of a group a copy of one submission.
fn newest<'a, 'b>(grades: &[&'a Grade<'b>]) -> Vec<&'a Grade<'b>> {
    let is_outdone = |own: &Grade<'_>| {
        grades.iter().any(|other| own.record.learner.is_older_than(&other.record.learner))
    };
    let mut newest: Vec<_> = grades.iter().copied().filter(|own| !is_outdone(own)).collect();
    newest.dedup_by(|one, other| {
        let files = &one.record.files;
        files.is_some() && *files == other.record.files && one.points == other.points
    });
    newest
}

impl Exceptions<'_> {
    fn warnings(self) -> Vec<String> {
        let lists = [
            (self.in_review, "Waiting for review, and left as they were in the gradebook"),
            (
                self.ambiguous,
                "Graded, but not filled in, since the match is ambiguous and more than one row fits",
            ),
            (self.unlisted, "Graded, but not in the gradebook"),
            (self.absent, "In the gradebook with no submission, and left as they were"),
            (self.with_several, "In the gradebook with several submissions, and left as they were"),
            (self.excused, "Excused or not assigned in the gradebook, and left as they were"),
            (self.locked, "Not filled in, since the grade is locked in Moodle"),
            (self.drafts, "Filled in, although the work is only a draft in Moodle"),
            (self.late, "Marked as late in Moodle"),
        ];
        let mut warnings = Vec::new();
        for (names, what) in lists.iter().filter(|(names, _)| !names.is_empty()) {
            let (listed, more) = names.split_at(names.len().min(MOST_NAMES));
            let more =
                if more.is_empty() { String::new() } else { format!("; and {} more", more.len()) };
            warnings.push(format!("{what}: {}{more}.", listed.join("; ")));
        }
        warnings
    }
}
