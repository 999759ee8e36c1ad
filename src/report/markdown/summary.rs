//! `test-results.md`: the totals, failures first, and what was not performed.

use std::collections::BTreeSet;

use super::opening;
use super::page::{Page, url};
use crate::format::Body;
use crate::report::difference::Difference;
use crate::verify::{CheckVerdict, Run, ScenarioRun, Tally, Verdict};
use crate::wording::{count, markdown};

pub fn summary(run: &Run<'_>, pages: &[Page<'_>]) -> String {
    let mut out = opening("Test results");
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let headline = run.shortfall(false).map_or("Passed".into(), |why| format!("Not passed: {why}"));
    put!(
        out,
        "\n**{headline}.** {}: {verdicts}. {}: {checks}.\n",
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    conditions(&mut out, run);
    listing(&mut out, pages, "Failures", "First difference", first_failure);
    out += "\n## Reports\n\n| Report | Scenarios | Verdicts |\n|---|--:|---|\n";
    for page in pages {
        let verdicts: Tally<_> = page.runs.iter().map(|run| run.verdict).collect();
        put!(
            out,
            "| [{}]({}.md) | {} | {verdicts} |\n",
            markdown(page.title()),
            url(&page.stem),
            verdicts.total()
        );
    }
    listing(&mut out, pages, "Not fully checked", "Loose or not checked", open_keys);
    listing(&mut out, pages, "Proposed, not performed", "Check for a person", |run| {
        match &run.scenario.body {
            Body::Manual(text) => Some(text.clone()),
            _ => None,
        }
    });
    out
}

/// What was run against, and how the run was narrowed.
pub fn conditions(out: &mut String, run: &Run<'_>) {
    *out += "\nTarget: the reference machine.\n";
    if !run.selection.is_everything() {
        put!(out, "\nThis run was narrowed by {}.", markdown(&run.selection));
        if !run.selection.keys.is_all() {
            put!(
                out,
                " **Only these keys were checked: {}.**",
                markdown(run.selection.keys.words().join(", "))
            );
        }
        *out += "\n";
    }
}

/// A table of the scenarios for which `detail` has something to say.
fn listing(
    out: &mut String,
    pages: &[Page<'_>],
    heading: &str,
    column: &str,
    detail: fn(&ScenarioRun<'_>) -> Option<String>,
) {
    let mut rows = String::new();
    for page in pages {
        for (run, anchor) in page.runs.iter().zip(&page.anchors) {
            let Some(detail) = detail(run) else { continue };
            let (name, fixture) =
                (markdown(&run.scenario.name), markdown(&run.scenario.fixture.setup.name));
            put!(
                rows,
                "| [{name}]({}.md#{anchor}) | {fixture} | {} | {} |\n",
                url(&page.stem),
                run.verdict,
                markdown(detail)
            );
        }
    }
    if !rows.is_empty() {
        put!(
            out,
            "\n## {heading}\n\n| Scenario | Fixture | Verdict | {column} |\n|---|---|---|---|\n{rows}"
        );
    }
}

fn first_failure(run: &ScenarioRun<'_>) -> Option<String> {
    let cause = run.breakdown.as_ref().map(|breakdown| breakdown.cause.clone());
    cause.or_else(|| Some(Difference::all(run).next()?.sentence()))
}

fn open_keys(run: &ScenarioRun<'_>) -> Option<String> {
    matches!(run.verdict, Verdict::Partial | Verdict::NotPerformed).then(|| {
        let open = run.checks().filter(|(_, judged)| judged.verdict != CheckVerdict::Matched);
        let keys: BTreeSet<_> = open.map(|(_, judged)| judged.check.subject.key()).collect();
        if keys.is_empty() {
            "nothing telling is checked".into()
        } else {
            Vec::from_iter(keys).join(", ")
        }
    })
}
