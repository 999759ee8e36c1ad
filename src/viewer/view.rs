//! A view holds everything that the viewer shows, and can write itself as a page.

use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::steps::Steps;

/// The served page shares these files with the published page.
pub static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/viewer/pages");

#[derive(Serialize)]
pub struct View<I = Item> {
    pub title: String,
    pub summary: String,
    pub is_bad: bool,
    /// This says what the items are, such as "Scenarios".
    pub noun: &'static str,
    /// These are the headings of the two things that each step compares.
    pub sides: [&'static str; 2],
    pub items: Vec<I>,
}

/// An item is a scenario, a run, a rubric line or a learner.
#[derive(Serialize)]
pub struct Item {
    /// The page's address names the item by this id.
    pub id: String,
    pub name: String,
    pub verdict: String,
    pub is_bad: bool,
    /// A scenario or a run comes from this file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub parts: Vec<Part>,
}

/// A part is one game, or a few words if no game was played.
#[derive(Serialize, Default, Clone)]
pub struct Part {
    pub name: String,
    pub verdict: String,
    pub is_bad: bool,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub steps: Steps,
}

impl Item {
    /// Makes an item that has a single part. `number` is the item's position, from 1.
    pub fn of_one(number: usize, part: Part) -> Self {
        Self {
            id: number.to_string(),
            name: part.name.clone(),
            verdict: part.verdict.clone(),
            is_bad: part.is_bad,
            file: None,
            parts: vec![part],
        }
    }
}

impl<I: Serialize> View<I> {
    /// Returns the view as one HTML file that needs no server.
    pub fn page(&self) -> String {
        let texts = |names: &[&str]| {
            names
                .iter()
                .filter_map(|name| PAGES.get_file(name)?.contents_utf8())
                .collect::<String>()
        };
        let modules = texts(&["elements.js", "pencil.js", "board.js", "viewer.js"]);
        let lines = modules.split_inclusive('\n').filter(|line| !line.starts_with("import "));
        let script: String = lines.map(|line| line.trim_start_matches("export ")).collect();
        // No `<` is left, so no name can close the script. The view is inserted last, so that a
        // name which looks like a slot stays as it is.
        let view = serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c");
        let page = include_str!("published.html")
            .replace("{{style}}", &texts(&["board.css", "viewer.css"]));
        page.replace("{{script}}", &script).replace("{{view}}", &view)
    }
}
