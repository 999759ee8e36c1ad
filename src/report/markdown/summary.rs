//! `test-results.md`: the totals, failures first, and what was not performed.

use super::links::Links;
use crate::verify::{Diagnosed, Run, ScenarioRun, Tally, Verdict};

use super::page::{Page, opening, report_name};
use crate::driver::TargetName;
use crate::report::findings;
use crate::report::run_report::{RunReport, Scope};
use crate::verify::{Difference, open_checks};

use crate::scenario::Body;
use crate::wording::{count, markdown, one_line};

pub fn summary(report: &RunReport<'_>, pages: &[Page<'_>], links: &Links) -> String {
    let run = report.run;
    let mut out = opening("Test results");
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let headline = report.why_not_green.map_or("Passed".into(), |why| format!("Not passed: {why}"));
    put!(
        out,
        "\n**{headline}.** {}: {verdicts}. {}: {checks}.\n",
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    conditions(&mut out, report);
    listing(&mut out, pages, links, "Failures", "First difference", first_failure);
    diagnosis(&mut out, run);
    out += "\n## Reports\n\n| Report | Scenarios | Verdicts |\n|---|--:|---|\n";
    for page in pages {
        let verdicts: Tally<_> = page.runs.iter().map(|run| run.verdict).collect();
        put!(
            out,
            "| {} | {} | {verdicts} |\n",
            links.to(page.title(), &report_name(&page.stem), None),
            verdicts.total()
        );
    }
    listing(&mut out, pages, links, "Not fully checked", "Why", open_keys);
    listing(&mut out, pages, links, "Proposed, not performed", "Check for a person", |run| {
        match &run.scenario.body {
            Body::Manual(text) => Some(text.clone()),
            _ => None,
        }
    });
    out
}

pub fn input_errors(errors: &str) -> String {
    let mut out = opening("Test results");
    out += "\n**Not passed: an input error kept the scenarios from running.**\n";
    indented(&mut out, errors.lines().map(String::from));
    out
}

/// Writes an indented block, in which no text can be markup.
pub fn indented(out: &mut String, lines: impl Iterator<Item = String>) {
    for (index, line) in lines.enumerate() {
        let indent = if line.is_empty() { "" } else { "    " };
        put!(out, "{}{indent}{}\n", if index == 0 { "\n" } else { "" }, one_line(&line));
    }
}

/// Says what the target was, and how the run was narrowed.
pub fn conditions(out: &mut String, report: &RunReport<'_>) {
    let run = report.run;
    put!(out, "\nTarget: {}.\n", markdown(&run.target));
    for sentence in report.limits.iter().chain(&report.confinement) {
        put!(out, "{}\n", markdown(sentence));
    }
    if matches!(run.target, TargetName::Page(_)) {
        *out += "\nThe checks of keyboard, touch, focus and width are of these steps only. They make no claim of accessibility conformance.\n";
    }
    if report.scope == Scope::Assignment {
        put!(
            out,
            "\nThe assignment asks for these keys: {}.\n",
            markdown(run.selection.policy.keys.words().join(", "))
        );
    } else if report.scope == Scope::Narrowed {
        put!(out, "\nThis run was narrowed by {}.", markdown(&run.selection));
        if !run.selection.policy.keys.is_all() {
            put!(
                out,
                " **Only these keys were checked: {}.**",
                markdown(run.selection.policy.keys.words().join(", "))
            );
        }
        *out += "\n";
    }
}

pub fn diagnosis(out: &mut String, run: &Run) {
    let (faults, open) = (&run.diagnosis.faults, findings::unexplained(&run.diagnosis));
    if !faults.is_empty() || open.is_some() {
        *out += "\n## Diagnosis\n";
    }
    self::faults(out, faults);
    if let Some(sentence) = open {
        put!(out, "\n{}\n", markdown(sentence));
    }
}

pub fn faults<'a>(out: &mut String, faults: impl IntoIterator<Item = &'a Diagnosed>) {
    for fault in faults {
        put!(
            out,
            "\n- **{}**: {}. {}\n",
            fault.name,
            markdown(&fault.shown_by),
            markdown(fault.advice)
        );
    }
}

/// Writes a table of the scenarios for which `detail` has something to say.
fn listing(
    out: &mut String,
    pages: &[Page<'_>],
    links: &Links,
    heading: &str,
    column: &str,
    detail: fn(&ScenarioRun) -> Option<String>,
) {
    let mut rows = String::new();
    for page in pages {
        for (run, anchor) in page.runs.iter().zip(&page.anchors) {
            let Some(detail) = detail(run) else { continue };
            let file = report_name(&page.stem);
            let (name, fixture) = (
                links.to(&run.scenario.name, &file, Some(anchor)),
                markdown(&run.scenario.fixture.setup.name),
            );
            put!(rows, "| {name} | {fixture} | {} | {} |\n", run.verdict, markdown(detail));
        }
    }
    if !rows.is_empty() {
        put!(
            out,
            "\n## {heading}\n\n| Scenario | Fixture | Verdict | {column} |\n|---|---|---|---|\n{rows}"
        );
    }
}

pub fn first_failure(run: &ScenarioRun) -> Option<String> {
    let cause = run.error.as_ref().map(|error| error.cause.clone());
    cause.or_else(|| Some(Difference::all(run).next()?.sentence()))
}

pub fn open_keys(run: &ScenarioRun) -> Option<String> {
    matches!(run.verdict, Verdict::Partial | Verdict::NotPerformed).then(|| open_checks(run))
}
