//! Decides which scenarios share a report file, and what the files are called.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use crate::driver::TargetName;
use crate::files::FileNames;
use crate::game::Keyword;
use crate::scenario::{Body, FixtureFile, Origin};
use crate::verify::{Run, ScenarioRun};

pub const SUMMARY: &str = "test-results";
const INLINE: &str = "inline";

pub struct Page<'a> {
    pub stem: String,
    pub runs: Vec<&'a ScenarioRun>,
    /// Each run has this index among all the scenarios that were run.
    pub places: Vec<usize>,
    /// Each run's anchor is the URL fragment that GitHub and GitLab give its heading.
    pub anchors: Vec<String>,
}

pub struct Screenshot<'a> {
    pub step: usize,
    /// The path is relative to the report's folder.
    pub file: String,
    pub png: &'a [u8],
}

impl<'a> Page<'a> {
    fn new(stem: String, run: &'a Run, places: Vec<usize>) -> Self {
        let runs: Vec<_> = places.iter().map(|&place| &run.scenarios[place]).collect();
        let slugs: Vec<_> = runs.par_iter().map(|run| heading_slug(run)).collect();
        let mut uses = HashMap::<&str, usize>::with_capacity(runs.len());
        let mut anchors = Vec::with_capacity(runs.len());
        for slug in &slugs {
            let earlier = uses.entry(slug).or_default();
            anchors.push(if *earlier == 0 { slug.clone() } else { format!("{slug}-{earlier}") });
            *earlier += 1;
        }
        Self { stem, runs, places, anchors }
    }

    /// Returns the fixture that the page's scenarios share, or `None` if each has its own, written
    /// in place.
    pub fn fixture(&self) -> Option<&FixtureFile> {
        let fixture = &*self.runs.first()?.scenario.fixture;
        if fixture.origin == Origin::Inline { None } else { Some(fixture) }
    }

    pub fn title(&self) -> &str {
        self.fixture().map_or("Fixtures written in place", |fixture| &fixture.setup.name)
    }

    /// A trace holds the machine's events, so it would misrepresent any other target.
    pub fn has_trace(&self, run: &Run) -> bool {
        run.target == TargetName::Reference
            && self.runs.iter().any(|run| matches!(run.scenario.body, Body::Steps(..)))
    }

    /// Returns the screenshots of the run at this index on the page, if that run failed.
    pub fn screenshots(&self, index: usize) -> Vec<Screenshot<'a>> {
        let run = self.runs[index];
        if !run.verdict.is_failure() {
            return Vec::new();
        }
        let mut screenshots = Vec::new();
        for step in &run.steps {
            if let Some(png) = &step.screenshot {
                let file =
                    format!("screenshots/{}-{}-step-{}.png", self.stem, index + 1, step.number);
                screenshots.push(Screenshot { step: step.number, file, png });
            }
        }
        screenshots
    }
}

fn heading_slug(run: &ScenarioRun) -> String {
    let heading = [&run.scenario.name, " ", run.verdict.word()].concat().to_lowercase();
    let mut slug = String::with_capacity(heading.len());
    for character in heading.chars() {
        if matches!(character, '-' | ' ' | '\n' | '\r' | '\t') {
            slug.push('-');
        } else if regex_syntax::is_word_character(character) {
            // A word character may be a vowel sign or an accent, which is not a letter.
            slug.push(character);
        }
    }
    slug
}

pub fn report_name(stem: &str) -> String {
    format!("{stem}.md")
}

pub fn trace_name(stem: &str) -> String {
    format!("{stem}.trace.jsonl")
}

/// Returns a page for each named fixture, sorted by name, and then one page for all the fixtures
/// that are written in place.
pub fn pages<'a>(run: &'a Run) -> Vec<Page<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (place, scenario) in run.scenarios.iter().enumerate() {
        let fixture = &scenario.scenario.fixture;
        let is_inline = fixture.origin == Origin::Inline;
        let name = if is_inline { INLINE } else { &fixture.setup.name };
        groups.entry((is_inline, name, &fixture.origin)).or_default().push(place);
    }
    let mut file_names = FileNames::reserving(&[SUMMARY, INLINE]);
    let mut pages = Vec::with_capacity(groups.len());
    for ((is_inline, name, _), places) in groups {
        let stem = if is_inline { INLINE.into() } else { file_names.claim(name) };
        pages.push(Page::new(stem, run, places));
    }
    pages
}

/// Every report starts with this text, so we can tell that a leftover file is ours and may be
/// removed.
pub const MARK: &str = "<!-- Written by fleetcheck verify.";

pub fn opening(title: impl std::fmt::Display) -> String {
    format!("{MARK} Edits are overwritten. -->\n# {}\n", crate::wording::markdown(title))
}
