//! The full tables behind one submission's feedback.

use super::links::Links;
use super::{fixture, scenario, summary};
use crate::report::run_report::RunReport;
use crate::scenario::Origin;
use crate::wording::markdown;

/// Writes each scenario's verdict, and the steps of those that went wrong.
pub fn tables(name: &str, report: &RunReport<'_>) -> String {
    let run = report.run;
    let mut out = format!("# The full tables for {}\n", markdown(name));
    summary::conditions(&mut out, report);
    summary::diagnosis(&mut out, run);
    out += "\n## Scenarios\n\n| Scenario | From | Verdict | Why not passed |\n|---|---|---|---|\n";
    for run in &run.scenarios {
        let why =
            summary::first_failure(run).or_else(|| summary::open_keys(run)).unwrap_or_default();
        let file = run.scenario.file.rsplit('/').next().unwrap_or_default();
        put!(
            out,
            "| {} | {} | {} | {} |\n",
            markdown(&run.scenario.name),
            markdown(file),
            run.verdict,
            markdown(why)
        );
    }
    let (mut described, mut errors) = (Vec::new(), Vec::new());
    for run in run.scenarios.iter().filter(|run| run.verdict.is_failure()) {
        // A program that cannot load breaks down the same way in every scenario.
        if run.error.is_some() && errors.contains(&&run.error) {
            continue;
        }
        errors.push(&run.error);
        let file = &run.scenario.fixture;
        if file.origin != Origin::Inline && !described.contains(&&file.origin) {
            described.push(&file.origin);
            put!(out, "\n## The fixture {}\n", markdown(&file.setup.name));
            fixture::describe(&mut out, file);
        }
        out += &scenario::section(run, &Links::none(), &[]);
    }
    out
}
