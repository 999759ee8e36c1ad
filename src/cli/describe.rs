//! `fleetcheck describe` works out how to play one game, and prints an assignment for it.

use std::path::{Path, PathBuf};

use super::grade::require_a_sandbox;
use super::output::{self, Outcome};
use super::target::Running;
use crate::criteria::Criterion;
use crate::driver::GameKind;
use crate::game::Keyword;
use crate::grade::{Company, GradingResult, LineVerdict, assignment_in};
use crate::infer::{kind_of_game, quoted};
use crate::source::{Problem, Source};
use crate::wording::{one_line, shown};

/// Play a learner's console game or page, and print an assignment that describes it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetcheck describe submissions/ana > assignment.yaml\n\n\
    It exits 0 if the description explains the game. If not, it exits 1 and prints what it did find.")]
pub struct Args {
    /// The folder that holds the game.
    folder: PathBuf,
    /// The command that starts a console game, if fleetcheck cannot find it.
    #[arg(long)]
    command: Option<String>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Args) -> Outcome {
    if !args.folder.is_dir() {
        let problem = Problem::new(format!("{} is not a folder", shown(&args.folder)));
        return Err(problem.help("give the folder that holds the game's files").into());
    }
    let driver = match &args.command {
        Some(command) => {
            format!("{}: {{auto: true, command: {}}}", GameKind::Console, quoted(command))
        }
        None => format!("{}: auto", kind_of_game(&args.folder)),
    };
    let lines: Vec<_> = Criterion::words().map(|word| format!("{word}: 1")).collect();
    let text = format!("{driver}\nrubric: {{{}}}\n", lines.join(", "));
    let assignment = assignment_in(Source::new(Path::new("--command"), text))?;
    let grader = args.running.grader_in(&assignment, &args.folder);
    require_a_sandbox(&grader.launcher)?;
    // Grading the game shows which lines this description is able to judge.
    let result = grader.grade(Ok(&args.folder), Company::Alone);
    output::print(as_assignment(&result))?;
    let is_described =
        result.lines.first().is_some_and(|line| line.verdict != LineVerdict::NeedsReview);
    if let Some(doubt) = result.review.as_ref().filter(|_doubt| !is_described) {
        output::note(format_args!(
            "{} could not be described: {}.\n",
            shown(&args.folder),
            one_line(doubt.cause.trim_end_matches('.'))
        ));
    }
    Ok(is_described)
}

fn as_assignment(result: &GradingResult) -> String {
    let Some(worked_out) = &result.worked_out else { return String::new() };
    let mut text = worked_out.text.clone();
    let (judged, left): (Vec<_>, Vec<_>) =
        result.lines.iter().partition(|line| line.verdict != LineVerdict::NeedsReview);
    if !worked_out.is_complete || judged.is_empty() {
        return text;
    }
    text += &format!(
        "shows: [{}]\nrubric:\n",
        result
            .run
            .selection
            .policy
            .keys
            .words()
            .iter()
            .filter(|it| **it != "setup_error")
            .copied()
            .collect::<Vec<_>>()
            .join(", ")
    );
    for line in judged {
        text += &format!("  {}: 1\n", line.name);
    }
    if let (Some(doubt), false) = (&result.review, left.is_empty()) {
        for reason in doubt.cause.split("; ") {
            text += &format!("  # {}\n", one_line(reason));
        }
    }
    text
}
