//! Writes the start of one page's report: its fixture, and an index of its scenarios.

use rayon::prelude::*;

use super::links::Links;
use super::page::{Page, opening, trace_name};
use super::{fixture, summary};
use crate::report::run_report::RunReport;
use crate::verify::CheckVerdict;

const GUIDE: &str = "\
A row is one step. **Performed** and the counters are what the target showed after it, and **Left** is the \
ships not yet fully hit. **Ship's hits** is the hit set of the ship under the attack, which a repeat leaves \
as it was. On a board, `.` is unknown, `M` a miss, `H` a hit and `S` sunk. With the ships shown, `○` is water, \
`●` a ship, `☼` a miss and `☀` a hit.";

pub fn introduction(report: &RunReport<'_>, page: &Page<'_>, links: &Links) -> String {
    let run = report.run;
    let mut out = opening(page.title());
    if let Some(file) = page.fixture() {
        out += "\n## Fixture\n";
        fixture::describe(&mut out, file);
    }
    out += "\n## Scenarios\n";
    summary::conditions(&mut out, report);
    if page.has_trace(run) {
        put!(
            out,
            "\nThe events behind every step are in the {}.\n",
            links.to("trace", &trace_name(&page.stem), None)
        );
    }
    out += "\n| Scenario | Checks matched | Verdict |\n|---|--:|---|\n";
    out.par_extend(page.runs.par_iter().zip(&page.anchors).map(|(run, anchor)| {
        let (name, checks) = (links.to(&run.scenario.name, "", Some(anchor)), run.tally);
        let matched = checks.of(CheckVerdict::Matched);
        format!("| {name} | {matched} of {} | {} |\n", checks.total(), run.verdict)
    }));
    put!(out, "\n{GUIDE}\n");
    out
}
