//! One submission's feedback: a short page for the learner, and the full tables behind it.

use super::links::Links;
use super::{fixture, scenario, summary};
use crate::class::{Score, points_text};
use crate::driver::Transcript;
use crate::grade::{GradingResult, Loss};
use crate::report::feedback_names::FeedbackNames;
use crate::report::run_report::RunReport;
use crate::scenario::Origin;
use crate::wording::{markdown, one_line};

/// More would not be read, and the tables have them all.
const MOST_FAILURES_A_LOSS: usize = 3;

pub fn feedback(name: &str, result: &GradingResult, names: &FeedbackNames) -> String {
    let feedback = &result.feedback;
    let links = Links::to_neighbours();
    let mut out = format!("# Feedback for {}\n", markdown(name));
    if let Some(doubt) = &result.review {
        put!(
            out,
            "\n**A person must look at this:** {}.\n",
            markdown(doubt.cause.trim_end_matches('.'))
        );
        indented(&mut out, doubt.output.iter().cloned());
        put!(out, "\nFor the teacher: {}\n", markdown(doubt.next_step()));
    }
    if let Some(start) = &feedback.failed_start {
        put!(out, "\n**Nothing could be played:** {}\n", markdown(&start.error.cause));
        let dialogue = start.transcript.iter().flat_map(Transcript::brief);
        indented(&mut out, start.error.output.iter().cloned().chain(dialogue));
        if start.screenshot.is_some() {
            put!(out, "\n!{}\n", links.to("The page as it stood", &names.start_screenshot(), None));
        }
    }
    put!(out, "\n**{}.**\n", Score::of(&result.lines));
    out += "\n| Rule | Points | Verdict | Why |\n|---|--:|---|---|\n";
    for (line, told) in result.lines.iter().zip(&feedback.lines) {
        let (name, why) = (markdown(&line.name), markdown(&told.why));
        put!(out, "| {name} | {} | {} | {why} |\n", points_text(line), line.verdict);
    }
    for loss in &feedback.losses {
        explain_loss(&mut out, loss, result, names);
    }
    summary::faults(&mut out, &feedback.other_faults);
    if !feedback.notes.is_empty() {
        out += "\n## Not graded, but worth a look\n\n";
    }
    for note in &feedback.notes {
        put!(out, "- {}\n", markdown(note));
    }
    out += "\n";
    for caveat in &feedback.caveats {
        put!(out, "{}\n", markdown(caveat));
    }
    if feedback.losses.iter().any(|loss| loss.board.is_some()) {
        let symbols =
            if result.hidden.is_some() { "`M` is a miss" } else { "`#` is a ship, `M` a miss" };
        put!(
            out,
            "A board is as it should be before the last step: {symbols}, `H` a hit, `S` sunk, and `[ ]` marks the cell.\n"
        );
    }
    put!(out, "Every step is in {}.\n", links.to("the full tables", &names.tables, None));
    if result.hidden.is_some() && feedback.failed_start.is_none() {
        let [scenarios, trace] = names.games();
        put!(
            out,
            "The games are kept as {} and as {}, each on a fleet that fits.\n",
            links.to("scenarios", &scenarios, None),
            links.to("a trace", &trace, None)
        );
    }
    out
}

fn explain_loss(out: &mut String, loss: &Loss, result: &GradingResult, names: &FeedbackNames) {
    put!(out, "\n## {}\n", markdown(&loss.title));
    for (index, &place) in loss.lines.iter().enumerate() {
        let (line, told) = (&result.lines[place], &result.feedback.lines[place]);
        if let Some(sentence) = &told.what_happened
            && index < MOST_FAILURES_A_LOSS
        {
            put!(out, "\n{}\n", markdown(sentence));
        }
        if index == 0 {
            let reach = if result.feedback.losses.len() > 1 { 1 } else { 2 };
            let dialogue = loss.transcript.iter().flat_map(Transcript::brief);
            let output = loss.output.iter().map(|line| format!("> {line}"));
            let board = loss.board.iter().flat_map(|board| board.lines_within(reach));
            indented(out, dialogue.chain(output).chain(board));
        }
        if told.screenshot.is_some() {
            let about = format!("The page where {} went wrong", line.name);
            put!(
                out,
                "\n!{}\n",
                Links::to_neighbours().to(&about, &names.screenshot(line, place), None)
            );
        }
    }
    for advice in &loss.advice {
        put!(out, "\n{}\n", markdown(advice));
    }
}

/// Writes an indented block, in which no text can be markup.
pub fn indented(out: &mut String, lines: impl Iterator<Item = String>) {
    for (index, line) in lines.enumerate() {
        put!(out, "{}    {}\n", if index == 0 { "\n" } else { "" }, one_line(&line));
    }
}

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
