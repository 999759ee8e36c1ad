//! Links from a report to its neighbours and to scenario files.

use std::fmt::{self, Display};
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::format::{Course, with_slashes};
use crate::wording::markdown;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Links {
    has_neighbours: bool,
    /// From the course folder. Outside it, a link to a scenario would hold a path on this machine.
    folder: Option<PathBuf>,
}

impl Links {
    pub fn new(course: &Course, folder: &Path) -> Self {
        Self {
            has_neighbours: true,
            folder: Some(course.relative(folder)).filter(|folder| is_inside(folder)),
        }
    }

    pub fn to_neighbours() -> Self {
        Self { has_neighbours: true, folder: None }
    }

    /// For a page that is not a file, where a relative link would lead nowhere.
    pub fn none() -> Self {
        Self { has_neighbours: false, folder: None }
    }

    pub fn to(&self, text: &str, file: &str, anchor: Option<&str>) -> impl Display {
        fmt::from_fn(move |f| {
            let (text, url) = (markdown(text), utf8_percent_encode(file, ESCAPED));
            match anchor {
                _ if !self.has_neighbours => text.fmt(f),
                Some(anchor) => write!(f, "[{text}]({url}#{anchor})"),
                None => write!(f, "[{text}]({url})"),
            }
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
