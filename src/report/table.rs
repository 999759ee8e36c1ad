//! Tables and totals for the terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

use super::findings;
use super::run_report::RunReport;
use crate::verify::{CheckVerdict, Run};
use crate::wording::{count, one_line};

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
