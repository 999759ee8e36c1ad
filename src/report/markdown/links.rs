//! Writes the links from a report to its neighbours and to scenario files.

use std::fmt::{self, Display};
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::format::{Course, with_slashes};
use crate::wording::markdown;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Links {
    has_neighbours: bool,
    /// This is the report's folder, relative to the course folder. It is `None` outside the course,
    /// where a link to a scenario would reveal a path on the user's computer.
    folder: Option<PathBuf>,
}

impl Links {
    pub fn new(course: &Course, folder: &Path) -> Self {
        let folder = course.relative(folder);
        Self { has_neighbours: true, folder: is_inside(&folder).then_some(folder) }
    }

    pub fn to_neighbours() -> Self {
        Self { has_neighbours: true, folder: None }
    }

    /// Use this for a page that is not a file, where a relative link would lead nowhere.
    pub fn none() -> Self {
        Self { has_neighbours: false, folder: None }
    }

    pub fn to(&self, text: &str, file: &str, anchor: Option<&str>) -> impl Display {
        fmt::from_fn(move |f| {
            let text = markdown(text);
            if !self.has_neighbours {
                return text.fmt(f);
            }
            write!(f, "[{text}]({})", Self::address(file, anchor))
        })
    }

    pub fn address(file: &str, anchor: Option<&str>) -> impl Display {
        fmt::from_fn(move |f| {
            utf8_percent_encode(file, ESCAPED).fmt(f)?;
            anchor.map_or(Ok(()), |anchor| write!(f, "#{anchor}"))
        })
    }

    pub fn scenario(&self, file: &str) -> String {
        let path = Path::new(file);
        if !is_inside(path) {
            return format!(
                "Scenario: {}",
                markdown(path.file_name().unwrap_or_default().display())
            );
        }
        match self.folder.as_ref().and_then(|folder| pathdiff::diff_paths(path, folder)) {
            Some(route) => self.to("Scenario", &with_slashes(&route), None).to_string(),
            None => format!("Scenario: {}", markdown(file)),
        }
    }
}

fn is_inside(path: &Path) -> bool {
    path.components().all(|component| matches!(component, Component::Normal(_)))
}
