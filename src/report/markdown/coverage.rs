//! Writes a report's table of transitions, with the steps that checked each one.

use super::page::Page;
use crate::verify::coverage::{CheckedStep, coverage};
use crate::wording::markdown;

/// `checked` gives the checked steps of each of the page's scenarios. The text is empty unless they
/// share a valid fixture.
pub fn section<'a>(page: &Page<'_>, checked: impl Iterator<Item = &'a [CheckedStep]>) -> String {
    let Some(Ok(fixture)) = page.fixture().map(|file| &file.validated) else {
        return String::new();
    };
    let table = coverage(fixture, checked);
    let gaps: Vec<_> =
        table.iter().filter(|(_, exercised)| exercised.steps == 0).map(|(gap, _)| gap).collect();
    let mut out = String::from("\n## Coverage\n\n");
    put!(
        out,
        "Steps with a check exercise {} of the {} transitions that the rules allow here.\n",
        table.len() - gaps.len(),
        table.len()
    );
    out += if gaps.is_empty() { "There are no gaps.\n" } else { "\nGaps:\n\n" };
    for gaps in gaps.chunk_by(|a, b| a.phase == b.phase) {
        put!(
            out,
            "- {}: {}\n",
            gaps[0].phase,
            gaps.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        );
    }
    out += "\n| Phase | Result | Steps | First in |\n|---|---|--:|---|\n";
    for (transition, exercised) in &table {
        // This is not a link, because an anchor holds the verdict, so one failure would change many rows.
        if let Some((run, step)) = exercised.first {
            let (phase, name) = (transition.phase, markdown(&page.runs[run].scenario.name));
            put!(out, "| {phase} | {transition} | {} | {name}, step {step} |\n", exercised.steps);
        }
    }
    out
}
