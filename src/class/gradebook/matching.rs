//! Finds a learner's rows in a gradebook. Each kind of id is looked for only in the columns that hold
//! that kind, since two numberings may well share a number.

use std::collections::HashMap;

use super::moodle::{as_in_a_download, participant};
use super::sheet::Sheet;
use crate::class::intake::{Learner, Site};

/// These columns hold ids that the school gives, and that Gradescope knows too.
const SCHOOL_IDS: &[&str] =
    &["sis user id", "sis login id", "integration id", "id number", "username", "email address"];

/// Each map leads to the places of rows.
#[derive(Default)]
pub struct Index {
    by_site_id: HashMap<String, Vec<usize>>,
    by_school_id: HashMap<String, Vec<usize>>,
    /// A row is listed with its group's name as the worksheet writes it.
    by_group: HashMap<String, Vec<(usize, String)>>,
}

pub enum Match {
    /// A group has several rows, and a stranger has none.
    Rows(Vec<usize>),
    /// These rows fit, but they are not all this submission's.
    Ambiguous(Vec<usize>),
}

impl Index {
    pub fn new(sheet: &Sheet) -> Self {
        let mut index = Self::default();
        let mut school_columns: Vec<_> =
            SCHOOL_IDS.iter().filter_map(|name| sheet.column_named(&[name])).collect();
        if !sheet.is_canvas() && !sheet.is_english() {
            school_columns = (2..sheet.column).collect();
        }
        let group_columns = if sheet.is_canvas() { Vec::new() } else { sheet.group_columns() };
        for &(place, _) in &sheet.learners {
            let row = &sheet.rows[place];
            let own = if sheet.is_canvas() {
                // A spreadsheet may have saved it as a number.
                let id = sheet.cell(place, &["id"]);
                id.strip_suffix(".0").unwrap_or(id)
            } else {
                let identifier = sheet.identifier(place);
                index.by_school_id.entry(identifier.to_lowercase()).or_default().push(place);
                participant(identifier)
            };
            index.by_site_id.entry(own.to_lowercase()).or_default().push(place);
            for &column in &school_columns {
                index.by_school_id.entry(row.cell(column).to_lowercase()).or_default().push(place);
            }
            for name in group_columns.iter().map(|&column| row.cell(column)) {
                index
                    .by_group
                    .entry(as_in_a_download(name))
                    .or_default()
                    .push((place, name.into()));
            }
        }
        index
    }

    pub fn find(&self, sheet: &Sheet, learner: &Learner) -> Match {
        let (site, id) = learner.site_and_id();
        let by_site_id = self.by_site_id.get(id).cloned().unwrap_or_default();
        match site {
            Some(Site::Canvas) if sheet.is_canvas() => at_most(1, by_site_id),
            Some(Site::Moodle) if !sheet.is_canvas() => {
                self.find_in_moodle(sheet, learner, by_site_id)
            }
            Some(Site::Canvas | Site::Moodle) => Match::Rows(Vec::new()),
            Some(Site::Gradescope) => {
                let ids = &learner.ids[1..];
                let emails = ids.iter().filter(|id| id.contains('@')).count();
                let submitters = emails.max(ids.len() - emails);
                let found: Vec<_> = ids.iter().map(|id| self.by_school_id(id)).collect();
                let is_clear = found.iter().all(|rows| rows.len() < 2);
                at_most(if is_clear { submitters } else { 0 }, found.concat())
            }
            None => at_most(1, [by_site_id, self.by_school_id(id)].concat()),
        }
    }

    fn by_school_id(&self, id: &str) -> Vec<usize> {
        let mut rows = self.by_school_id.get(id).cloned().unwrap_or_default();
        rows.dedup();
        rows
    }

    /// A group's folder has the group's number, which may also be some participant's. So the number
    /// counts only if that participant has the folder's name, or if the worksheet surely has no groups.
    fn find_in_moodle(&self, sheet: &Sheet, learner: &Learner, numbered: Vec<usize>) -> Match {
        let name = learner.ids.get(1).and_then(|id| id.strip_prefix("group:")).unwrap_or_default();
        let name = as_in_a_download(name);
        let own_name = |&row: &usize| as_in_a_download(sheet.full_name(row));
        if numbered.iter().any(|row| own_name(row) == name) {
            return at_most(1, numbered);
        }
        if let Some(members) = self.members(&name) {
            return members;
        }
        let shares_a_word = |row: &usize| {
            let known = format!("{} {}", own_name(row), as_in_a_download(sheet.identifier(*row)));
            let is_shared = |word: &str| known.split(' ').any(|other| other == word);
            name.split([' ', '-']).any(|word| word.parse::<u64>().is_err() && is_shared(word))
        };
        if sheet.group_columns().is_empty() {
            return at_most(1, numbered);
        }
        let Some(row) = numbered.iter().find(|row| shares_a_word(row)) else {
            return Match::Rows(Vec::new());
        };
        // Before version 4.1, a group's folder was named for one member, as in `Group-Full Name_31`.
        let group = name.strip_suffix(&format!("-{}", own_name(row)));
        group.and_then(|group| self.members(group)).unwrap_or_else(|| at_most(1, numbered))
    }

    /// Two groups may have names that differ only in characters which a download drops.
    fn members(&self, group: &str) -> Option<Match> {
        if group.is_empty() {
            return None;
        }
        let members = self.by_group.get(group)?;
        let is_one_group = members.iter().all(|(_, name)| *name == members[0].1);
        let rows = members.iter().map(|&(row, _)| row).collect();
        Some(at_most(if is_one_group { members.len() } else { 0 }, rows))
    }
}

fn at_most(most: usize, mut rows: Vec<usize>) -> Match {
    rows.sort_unstable();
    rows.dedup();
    if rows.len() > most { Match::Ambiguous(rows) } else { Match::Rows(rows) }
}
