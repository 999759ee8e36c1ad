//! Annotations and the step summary of GitHub Actions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::blocks::as_text;
use super::diagnostic::clipped;
use super::feedback::FeedbackPage;
use super::markdown::{self, Links};
use super::run_report::RunReport;
use crate::class::{Grade, rounded};
use crate::format::{tidy, with_slashes};
use crate::grade::{Assignment, LineVerdict};
use crate::source::Problem;
use crate::verify::{Difference, Run, ScenarioRun, open_checks};
use crate::wording::{count, markdown as escaped, printable};

pub const SUMMARY_BYTES: usize = 1 << 20;
const MOST_FAILURES_LISTED: usize = 50;

pub struct Annotator {
    /// This is the path of the working directory, from the root of the checkout.
    pub prefix: PathBuf,
    /// GitHub shows the checkout's files under this address. It is empty if that is not known.
    pub files_url: String,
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

    /// Links a scenario's name to the line of its first difference.
    fn link(&self, game: &ScenarioRun) -> String {
        let scenario = &game.scenario;
        let node = game.differences().next().map_or(scenario.node, |(_, judged)| judged.check.node);
        let line = scenario.source.locate(node).map(|place| format!("L{}", place.line));
        let file = self.in_checkout(&scenario.source.path);
        let address = Links::address(&file, line.as_deref());
        format!("[{}]({}{address})", escaped(clipped(&scenario.name)), self.files_url)
    }

    fn in_checkout(&self, path: &Path) -> String {
        if path.is_absolute() {
            path.display().to_string()
        } else {
            with_slashes(&tidy(&self.prefix.join(path)))
        }
    }
}

pub fn input_errors_summary(problems: &[Problem]) -> String {
    markdown::input_errors(&super::diagnostic::plain(problems))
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

/// Returns the totals, and each failure with a link to its line. The reports themselves are the job's artifact.
pub fn step_summary(
    report: &RunReport<'_>,
    annotator: &Annotator,
    strict: bool,
    why_not_green: Option<&str>,
) -> String {
    let run = report.run;
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let mut out = format!(
        "# Test results\n\n**{}.** {}: {verdicts}. {}: {checks}.\n",
        why_not_green.map_or("Passed".into(), |why| format!("Not passed: {why}")),
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    markdown::conditions(&mut out, report);
    let is_listed =
        |game: &&ScenarioRun| game.verdict.is_failure() || strict && run.is_incomplete(game);
    let failed: Vec<_> = run.scenarios.iter().filter(is_listed).collect();
    if !failed.is_empty() {
        out += "\n## Failures\n\n| Scenario | Fixture | Verdict | First difference |\n|---|---|---|---|\n";
    }
    for game in failed.iter().take(MOST_FAILURES_LISTED) {
        let why = markdown::first_failure(game).unwrap_or_else(|| open_checks(game));
        let fixture = escaped(&game.scenario.fixture.setup.name);
        out += &format!(
            "| {} | {fixture} | {} | {} |\n",
            annotator.link(game),
            game.verdict,
            escaped(clipped(&why))
        );
    }
    if let Some(more @ 1..) = failed.len().checked_sub(MOST_FAILURES_LISTED) {
        out += &format!("\nThe published reports have {more} more.\n");
    }
    markdown::diagnosis(&mut out, run);
    out
}
