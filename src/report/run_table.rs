//! What `verify` prints of a run of scenarios: those that need a look, and the totals.

use super::diagnostic;
use super::html::{SIDES, scenario_part};
use super::run_report::RunReport;
use super::table::{cell, table, totals};
use crate::verify::{CheckVerdict, ScenarioRun};
use crate::viewer::Piece;

/// A run of up to this many scenarios lists them all.
const FEW: usize = 6;
/// Nobody reads more failures than this. The report has the rest.
const MOST_FAILURES: usize = 250;

pub fn results(report: &RunReport<'_>, strict: bool, is_verbose: bool) -> String {
    let run = report.run;
    let mut listed: Vec<_> = run.scenarios.iter().filter(|game| !game.is_unsupported).collect();
    let played = listed.len();
    if !is_verbose && played > FEW {
        listed.retain(|game| game.verdict.is_failure() || strict && run.is_incomplete(game));
        listed.truncate(MOST_FAILURES);
    }
    let mut out = String::new();
    if !listed.is_empty() {
        let mut table = table(&["Fixture", "Scenario", "Matched", "Verdict"], [2]);
        table.add_rows(listed.iter().map(|game| row(game)));
        out += &format!("{table}\n\n");
    }
    if let [only] = &run.scenarios[..] {
        out += &step_table(only);
    }
    // A program that cannot load breaks down the same way in every scenario.
    let mut failed: Vec<_> = listed.iter().filter(|game| game.verdict.is_failure()).collect();
    let all = failed.len();
    failed.dedup_by(|a, b| {
        a.error.is_some() && a.error == b.error && a.differences().next().is_none()
    });
    out.extend(failed.iter().map(|game| diagnostic::failure(game)));
    if failed.len() < all {
        out += &format!("The same happened in {} more.\n\n", all - failed.len());
    }
    out += &totals(report);
    if listed.len() < played {
        out += "--verbose lists every scenario.\n";
    }
    out
}

fn row(run: &ScenarioRun) -> [String; 4] {
    let checks = run.tally;
    let matched = format!("{}/{}", checks.of(CheckVerdict::Matched), checks.total());
    [
        cell(&run.scenario.fixture.setup.name),
        cell(&run.scenario.name),
        matched,
        run.verdict.to_string(),
    ]
}

fn step_table(run: &ScenarioRun) -> String {
    let steps = scenario_part(run).steps.steps;
    if steps.len() < 2 {
        return String::new();
    }
    let mut table = table(&["Step", "Action", SIDES[0], SIDES[1], ""], [0]);
    let text = |pieces: &[Piece]| {
        let lines = pieces
            .chunks(3)
            .map(|line| line.iter().map(|it| cell(&it.text)).collect::<Vec<_>>().join(", "));
        lines.collect::<Vec<_>>().join(",\n")
    };
    for (number, step) in steps.iter().enumerate().skip(1) {
        let mark = if step.is_bad { "differs" } else { "" };
        table.add_row([
            number.to_string(),
            cell(&step.action),
            text(&step.sides[0]),
            text(&step.sides[1]),
            mark.into(),
        ]);
    }
    format!("{table}\n\n")
}
