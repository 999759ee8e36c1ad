//! Annotations and the step summary of GitHub Actions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::blocks::as_text;
use super::feedback::FeedbackPage;
use super::markdown::{self, Links, pages};
use super::run_report::RunReport;
use crate::class::{Grade, rounded};
use crate::format::{tidy, with_slashes};
use crate::grade::{Assignment, LineVerdict};
use crate::source::Problem;
use crate::verify::Run;
use crate::verify::{Difference, open_checks};
use crate::wording::printable;

pub const SUMMARY_BYTES: usize = 1 << 20;

pub struct Annotator {
    /// This is the path of the working directory, from the root of the checkout.
    pub prefix: PathBuf,
}

impl Annotator {
    pub fn results(&self, run: &Run, strict: bool) -> String {
        let mut errors = Vec::new();
        for game in &run.scenarios {
            let scenario = &game.scenario;
            let mut add = |node, message| {
                errors.push((scenario.name.clone(), scenario.source.problem(node, message)))
            };
            for difference in Difference::all(game) {
                add(difference.judged.check.node, difference.in_full());
            }
            if let Some(error) = &game.error {
                add(scenario.node, error.cause.clone());
            }
            if strict && run.is_incomplete(game) {
                add(scenario.node, open_checks(game));
            }
        }
        self.errors(errors.into_iter())
    }

    /// Each error comes with its title. GitHub shows only ten a step, so every file's first comes before any second.
    pub fn errors(&self, errors: impl Iterator<Item = (String, Problem)>) -> String {
        let mut files = HashSet::new();
        let (firsts, others): (Vec<_>, Vec<_>) =
            errors.partition(|(_, problem)| files.insert(problem.path.clone()));
        firsts.iter().chain(&others).map(|(title, problem)| self.error(title, problem)).collect()
    }

    /// Annotates each line of the rubric that does not hold, or says once why nothing could be graded.
    pub fn rubric(&self, assignment: &Assignment, page: &FeedbackPage<'_>) -> String {
        let mut annotations = String::new();
        let trouble = page.trouble();
        if !trouble.is_empty() {
            annotations += &self.error("Not played", &Problem::new(as_text(&trouble)));
        }
        if page.grade.record.is_stopped {
            return annotations;
        }
        for line in &page.grade.lines {
            if !matches!(line.verdict, LineVerdict::Holds | LineVerdict::NeedsReview)
                && let Some(written) =
                    assignment.rubric.iter().find(|it| it.name == line.weight.name)
            {
                let problem =
                    assignment.source.problem(written.node, as_text(&page.line_blocks(line)));
                annotations += &self.error(&written.name, &problem);
            }
        }
        annotations
    }

    pub fn error(&self, title: &str, problem: &Problem) -> String {
        let file =
            problem.path.iter().map(|path| format!("file={},", property(&self.in_checkout(path))));
        let place = problem
            .excerpt
            .iter()
            .map(|excerpt| format!("line={},col={},", excerpt.line, excerpt.column));
        let help = problem.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
        let properties: String = file.chain(place).collect();
        format!(
            "::error {properties}title={}::{}\n",
            property(title),
            data(&format!("{}{help}", problem.message))
        )
    }

    fn in_checkout(&self, path: &Path) -> String {
        if path.is_absolute() {
            path.display().to_string()
        } else {
            with_slashes(&tidy(&self.prefix.join(path)))
        }
    }
}

/// GitHub Classroom reads a learner's points from two notices with these titles.
pub fn classroom_notices(grade: &Grade<'_>) -> String {
    let Some(points) = grade.points.map(rounded) else { return String::new() };
    let most = rounded(grade.max_points);
    format!(
        "::notice title=Autograding complete::Points {points}/{most}\n::notice title=Autograding report::{{\"totalPoints\":{points},\"maxPoints\":{most}}}\n"
    )
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Returns text for the log in which the runner finds no command, whatever a user put in it.
pub fn without_commands(text: &str) -> String {
    let line = |line: &str| {
        format!(
            "{}{}\n",
            if line.trim_start().starts_with("::") { "|" } else { "" },
            line.replace("##[", "## [")
        )
    };
    text.lines().map(line).collect()
}

/// Returns the summary, and then as many whole reports as there is room for, those with failures first.
pub fn step_summary(report: &RunReport<'_>, room: usize) -> String {
    const CUT: &str = "\nThe rest is too long for this page. It is in the published reports.\n";

    let (mut pages, links, room) =
        (pages(report.run), Links::none(), room.saturating_sub(CUT.len()));
    let mut text = markdown::summary(report, &pages, &links);
    if text.len() > room {
        text.truncate(text[..text.floor_char_boundary(room)].rfind('\n').unwrap_or_default());
        return if text.is_empty() { text } else { text + CUT };
    }
    pages.sort_by_key(|page| !page.runs.iter().any(|run| run.verdict.is_failure()));
    for page in &pages {
        let section = markdown::report(report, page, &links).concat();
        if text.len() + section.len() >= room {
            return text + CUT;
        }
        text = text + "\n" + &section;
    }
    text
}
