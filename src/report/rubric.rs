//! A submission's feedback as plain text, for the terminal, Gradescope and annotations.

use super::findings;
use super::table::{cell, table};
use crate::class::{Score, points_text};
use crate::driver::{DriverError, Transcript};
use crate::grade::{Feedback, GradingResult, LineVerdict, Loss};
use crate::wording::one_line;

/// Returns the error's cause, and then the program's last output.
pub fn error_lines(error: &DriverError) -> Vec<String> {
    std::iter::once(&error.cause)
        .chain(&error.output)
        .map(|line| one_line(line).into_owned())
        .collect()
}

pub fn text(result: &GradingResult) -> String {
    let feedback = &result.feedback;
    let mut out = String::new();
    if let Some(doubt) = &result.review {
        out += &format!(
            "A person must look at this: {}.\n",
            one_line(doubt.cause.trim_end_matches('.'))
        );
        for line in &doubt.output {
            out += &format!("    {}\n", one_line(line));
        }
        out += &format!("For the teacher: {}\n\n", doubt.next_step());
    }
    if let Some(start) = &feedback.failed_start {
        out +=
            &format!("Nothing could be played: {}\n\n", error_lines(&start.error).join("\n  > "));
        for line in start.transcript.iter().flat_map(Transcript::lines) {
            out += &format!("  {line}\n");
        }
    }
    let mut table = table(&["Rubric line", "Points", "Verdict", "Why"], [1]);
    for (line, told) in result.lines.iter().zip(&feedback.lines) {
        table.add_row([
            cell(&line.name),
            points_text(line),
            line.verdict.to_string(),
            cell(&told.why),
        ]);
    }
    out += &format!("{table}\n");
    for loss in &feedback.losses {
        out += &format!("\n{}\n", one_line(&loss.title));
        for line in loss_lines(loss, feedback) {
            out += &format!("  {}\n", one_line(&line));
        }
    }
    out += &findings::fault_lines(&feedback.other_faults);
    for note in &feedback.notes {
        out += &format!("\nNot graded: {}", one_line(note));
    }
    for caveat in &feedback.caveats {
        out += &format!("\n{}", one_line(caveat));
    }
    format!("{}\n\n{}\n", out.trim_end(), Score::of(&result.lines))
}

fn loss_lines(loss: &Loss, feedback: &Feedback) -> Vec<String> {
    let mut sentences =
        loss.lines.iter().filter_map(|&place| feedback.lines[place].what_happened.clone());
    let mut lines = Vec::from_iter(sentences.next());
    lines.extend(loss.output.iter().map(|line| format!("> {line}")));
    lines.extend(loss.transcript.iter().flat_map(Transcript::lines));
    lines.extend(loss.board.iter().flat_map(|board| board.lines_within(2)));
    lines.extend(sentences);
    lines.extend(loss.advice.iter().cloned());
    lines
}

/// Explains the line at this place in full, for a reader that shows the lines one by one.
pub fn detail(result: &GradingResult, place: usize) -> String {
    let feedback = &result.feedback;
    let (line, told) = (&result.lines[place], &feedback.lines[place]);
    let mut lines = vec![line.verdict.to_string()];
    if !told.why.is_empty() && !line.is_broken() {
        lines[0] += &format!(": {}", told.why);
    }
    lines.extend(told.what_happened.clone());
    if line.verdict == LineVerdict::NeedsReview {
        lines.extend(result.review.as_ref().map(|doubt| doubt.cause.clone()));
    }
    if let Some(start) = &feedback.failed_start {
        lines.extend(error_lines(&start.error));
    }
    if let Some(loss) = feedback.losses.iter().find(|loss| loss.lines.contains(&place)) {
        lines.extend(loss.advice.iter().cloned());
    }
    lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
}
