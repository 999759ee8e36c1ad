//! A run as a table for the terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

use super::run_report::RunReport;
use super::{diagnostic, findings};
use crate::verify::{CheckVerdict, Run, ScenarioRun, Verdict};
use crate::wording::{count, one_line};

/// Nobody reads more rows than this; the report has the rest.
const MOST_ROWS: usize = 250;

/// Returns an empty table in the house style, with these columns aligned right.
pub fn table(header: &[&str], numeric: impl IntoIterator<Item = usize>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::UTF8_BORDERS_ONLY).set_header(header);
    for column in numeric {
        if let Some(column) = table.column_mut(column) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// Shortens a user's text to fit a column.
pub fn cell(text: &str) -> String {
    let text = one_line(text);
    match text.char_indices().nth(64) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

pub fn coloured(is_good: bool, text: &str) -> String {
    let style = Style::new()
        .bold()
        .fg_color(Some(if is_good { AnsiColor::Green } else { AnsiColor::Red }.into()));
    format!("{style}{text}{style:#}")
}

pub fn results(report: &RunReport<'_>) -> String {
    let run = report.run;
    let mut shown: Vec<_> = run.scenarios.iter().filter(|run| !run.is_unsupported).collect();
    let played = shown.len();
    if shown.len() > MOST_ROWS {
        shown.retain(|run| run.verdict != Verdict::Passed);
        shown.sort_by_key(|run| !run.verdict.is_failure());
        shown.truncate(MOST_ROWS);
    }
    let mut table = table(&["Fixture", "Scenario", "Matched", "Verdict"], [2]);
    table.add_rows(shown.iter().map(|run| row(run)));
    if let hidden @ 1.. = played - shown.len() {
        let rest =
            if shown.len() < MOST_ROWS { Verdict::Passed.to_string() } else { String::new() };
        table.add_row(["…", &format!("{hidden} not listed"), "", &rest]);
    }
    // A program that cannot load breaks down the same way in every scenario.
    let mut failed: Vec<_> = shown.iter().filter(|run| run.verdict.is_failure()).collect();
    let all = failed.len();
    failed.dedup_by(|a, b| {
        a.error.is_some() && a.error == b.error && a.differences().next().is_none()
    });
    let mut failures: String = failed.iter().map(|run| diagnostic::failure(run)).collect();
    if failed.len() < all {
        failures += &format!("The same happened in {} more.\n\n", all - failed.len());
    }
    format!("{table}\n\n{failures}{}", totals(report))
}

pub fn totals(report: &RunReport<'_>) -> String {
    let run = report.run;
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let mut text = format!(
        "{}{}: {verdicts}\n{}: {checks}\n",
        findings::text(report),
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    if !run.selection.policy.keys.is_all() {
        text += &format!(
            "Only these keys were checked: {}\n",
            run.selection.policy.keys.words().join(", ")
        );
    }
    text
}

/// A green run can rest on very little, so its last line says on how much.
pub fn share_checked(run: &Run) -> String {
    let checks = run.checks();
    let (matched, total) = (checks.of(CheckVerdict::Matched), checks.total());
    let loose = match checks.of(CheckVerdict::Loose) {
        0 => String::new(),
        loose => format!(", and {loose} more only loosely"),
    };
    format!(
        "{matched} of {} matched ({}%){loose}",
        count(total, "check"),
        100 * matched / total.max(1)
    )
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
