//! One report file: a fixture, an index, and its scenarios.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;

use super::{fixture, opening, scenario, summary};
use crate::format::{Body, Course, FixtureFile, Origin, with_slashes};
use crate::report::report_set::trace_name;
use crate::verify::{CheckVerdict, Run, ScenarioRun};
use crate::wording::markdown;

const GUIDE: &str = "\
A row is one step. **Performed** and the counters are what the target showed after it, and **Left** is the \
ships not yet fully hit. **Ship's hits** is the hit set of the ship under the attack, which a repeat leaves \
as it was. On a board, `.` is unknown, `M` a miss, `H` a hit and `S` sunk. With the ships shown, `○` is water, \
`●` a ship, `☼` a miss and `☀` a hit.";

pub struct Page<'a> {
    pub stem: String,
    pub runs: Vec<&'a ScenarioRun<'a>>,
    /// For each run, the fragment that GitHub and GitLab give its heading.
    pub anchors: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(stem: String, runs: Vec<&'a ScenarioRun<'a>>) -> Self {
        let mut uses = HashMap::<String, usize>::new();
        let anchor = |run: &&ScenarioRun<'_>| {
            let heading = format!("{} {}", run.scenario.name, run.verdict)
                .to_lowercase()
                .replace([' ', '\n', '\r', '\t'], "-");
            let slug = heading.replace(
                |character: char| !character.is_alphanumeric() && !matches!(character, '-' | '_'),
                "",
            );
            match *uses.entry(slug.clone()).and_modify(|earlier| *earlier += 1).or_default() {
                0 => slug,
                earlier => format!("{slug}-{earlier}"),
            }
        };
        Self { stem, anchors: runs.iter().map(anchor).collect(), runs }
    }

    /// The fixture that all its scenarios share, unless each is written in place.
    pub fn fixture(&self) -> Option<&FixtureFile> {
        Some(&*self.runs.first()?.scenario.fixture)
            .filter(|fixture| fixture.origin != Origin::Inline)
    }

    pub fn title(&self) -> &str {
        self.fixture().map_or("Fixtures written in place", |fixture| &fixture.setup.name)
    }

    pub fn has_trace(&self) -> bool {
        self.runs.iter().any(|run| matches!(run.scenario.body, Body::Steps(..)))
    }
}

/// Links from a report to scenario files.
pub struct Links {
    /// From the course folder. Outside it, a link would hold a path on this machine.
    folder: Option<PathBuf>,
}

impl Links {
    pub fn new(course: &Course, folder: &Path) -> Self {
        Self { folder: Some(course.relative(folder)).filter(|folder| is_inside(folder)) }
    }

    pub fn scenario(&self, file: &str) -> String {
        let path = Path::new(file);
        let route = self
            .folder
            .as_ref()
            .filter(|_| is_inside(path))
            .and_then(|folder| pathdiff::diff_paths(path, folder));
        match route {
            Some(route) => format!("[Scenario]({})", url(&with_slashes(&route))),
            None if is_inside(path) => format!("Scenario: {}", markdown(file)),
            None => {
                format!("Scenario: {}", markdown(path.file_name().unwrap_or_default().display()))
            }
        }
    }
}

fn is_inside(path: &Path) -> bool {
    path.components().all(|component| matches!(component, Component::Normal(_)))
}

pub fn url(path: &str) -> impl std::fmt::Display {
    const KEPT: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    percent_encoding::utf8_percent_encode(path, KEPT)
}

pub fn report(run: &Run<'_>, page: &Page<'_>, links: &Links) -> String {
    let mut out = opening(page.title());
    if let Some(file) = page.fixture() {
        out += "\n## Fixture\n";
        fixture::describe(&mut out, file);
    }
    out += "\n## Scenarios\n";
    summary::conditions(&mut out, run);
    if page.has_trace() {
        put!(
            out,
            "\nThe events behind every step are in the [trace]({}).\n",
            url(&trace_name(&page.stem))
        );
    }
    out += "\n| Scenario | Checks matched | Verdict |\n|---|--:|---|\n";
    for (run, anchor) in page.runs.iter().zip(&page.anchors) {
        let (name, checks) = (markdown(&run.scenario.name), run.tally());
        put!(
            out,
            "| [{name}](#{anchor}) | {} of {} | {} |\n",
            checks.of(CheckVerdict::Matched),
            checks.total(),
            run.verdict
        );
    }
    put!(out, "\n{GUIDE}\n");
    let sections: Vec<_> = page.runs.par_iter().map(|run| scenario::section(run, links)).collect();
    out.reserve(sections.iter().map(String::len).sum());
    out.extend(sections);
    out
}
