//! The dialogue of every step of a run. A maintainer reads it to fix a pattern.

use crate::verify::Run;
use crate::wording::{self, one_line};

pub fn text(run: &Run) -> String {
    let mut out = String::new();
    for run in &run.scenarios {
        out += &format!(
            "{} ({}): {}\n",
            one_line(&run.scenario.name),
            one_line(&run.scenario.file),
            run.verdict
        );
        let starts =
            run.start_transcripts.iter().map(|transcript| ("Start".to_owned(), transcript));
        let steps = run.steps.iter().filter_map(|step| {
            let action = wording::action(
                step.step.action.as_ref()?,
                run.scenario.fixture.validated.as_ref().ok()?,
            );
            let verdict = if step.has_failed() { " (goes wrong)" } else { "" };
            Some((format!("Step {}: {action}{verdict}", step.number), step.transcript.as_deref()?))
        });
        for (heading, transcript) in starts.chain(steps) {
            out += &format!("  {}\n", one_line(&heading));
            out.extend(transcript.lines().iter().map(|line| format!("    {line}\n")));
        }
        out += "\n";
    }
    out
}
