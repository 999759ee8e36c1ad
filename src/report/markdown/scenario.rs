//! Writes one scenario's section of a report.

use super::links::Links;
use super::page::Screenshot;
use super::{boards, closing, fixture, steps};
use crate::report::findings;
use crate::scenario::{Body, Origin};
use crate::verify::{Difference, why_rejected};
use crate::verify::{Judged, ScenarioRun, Verdict};
use crate::wording::{markdown, one_line, printable};

pub fn section(run: &ScenarioRun, links: &Links, screenshots: &[Screenshot<'_>]) -> String {
    let scenario = &run.scenario;
    let mut out = String::with_capacity(640 + 130 * run.steps.len());
    put!(out, "\n## {}: {}\n\n", markdown(&scenario.name), run.verdict);
    if let Some(about) = &scenario.about {
        paragraph_start(&mut out, about);
    }
    put!(out, "{}\n", links.scenario(&scenario.file));
    if run.is_unsupported {
        return out + "\n**Not performed:** the target does not play this fixture.\n";
    }
    if let Some(note) = findings::retry_note(run) {
        put!(out, "\n**Note:** {note}\n");
    }
    if scenario.recorded {
        out += "\n**Recorded:** the machine wrote these expectations. They pin what it does, and do not show that it is right.\n";
    }
    if scenario.fixture.origin == Origin::Inline {
        fixture::describe(&mut out, &scenario.fixture);
    }
    if let Some(judged) = &run.start {
        start(&mut out, run, judged);
    }
    match &scenario.body {
        Body::Manual(text) => {
            put!(out, "\n**Proposed, not performed.** A check for a person: {}\n", markdown(text))
        }
        Body::SetupError(_) => {}
        Body::Steps(fixture, _) => {
            steps::table(&mut out, run, fixture);
            for step in &run.steps {
                if let Some(why) = why_rejected(run, step) {
                    put!(out, "\nAt step {}: {}\n", step.number, markdown(why));
                }
            }
            board_diffs(&mut out, run);
            for Screenshot { step, file, .. } in screenshots {
                put!(out, "\n{}\n", links.to(&format!("Screenshot of step {step}"), file, None));
            }
            boards::of_scenario(&mut out, run, fixture);
            closing::closing(&mut out, run, fixture);
        }
    }
    let failed = run.steps.iter().find(|step| step.has_failed());
    let dialogue = failed.map_or(run.start_transcripts.last(), |step| step.transcript.as_deref());
    if let Some(dialogue) = dialogue
        && run.verdict.is_failure()
    {
        put!(
            out,
            "\nThe transcript of {}:\n\n",
            failed.map_or("the start".into(), |step| format!("step {}", step.number))
        );
        for line in dialogue.lines() {
            put!(out, "    {line}\n");
        }
    }
    if run.verdict == Verdict::NotPerformed {
        out += "\n**Not performed:** no check here shows what this scenario is about.\n";
    }
    if let Some(error) = &run.error {
        put!(out, "\n**Error:** {}\n", markdown(&error.cause));
        if !error.output.is_empty() {
            out += "\nIts last output:\n\n";
            for line in &error.output {
                put!(out, "    {}\n", one_line(line));
            }
        }
    }
    out
}

/// At the start of a line, `- ` and `1. ` would open a list.
fn paragraph_start(out: &mut String, text: &str) {
    let (digits, rest) =
        text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(0));
    let opens_list = rest.starts_with(if digits.is_empty() { ['-', '+'] } else { ['.', ')'] });
    put!(out, "{digits}{}{} ", if opens_list { "\\" } else { "" }, markdown(rest));
}

fn start(out: &mut String, run: &ScenarioRun, judged: &Judged) {
    let notation = run.scenario.fixture.setup.notation;
    let performed = judged
        .performed
        .as_ref()
        .map_or("not shown".into(), |value| value.label(notation).to_string());
    *out += "\n| Check | Expected | Performed | Verdict |\n|---|---|---|---|\n";
    put!(
        out,
        "| Setup error | {} | {} | {} |\n",
        judged.check.expected.label(notation),
        markdown(performed),
        judged.verdict
    );
}

fn board_diffs(out: &mut String, run: &ScenarioRun) {
    for difference in Difference::all(run) {
        if let Some(diff) = difference.board_diff() {
            put!(
                out,
                "\nAt {}.\n\n```diff\n{}```\n",
                markdown(difference.sentence()),
                printable(&diff)
            );
        }
    }
}
