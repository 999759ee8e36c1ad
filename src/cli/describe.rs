//! `fleetcheck describe` works out how to play one game, and prints an assignment for it.

use std::path::{Path, PathBuf};

use super::grade::require_a_sandbox;
use super::output::{self, Outcome};
use super::target::Running;
use crate::criteria::Criterion;
use crate::driver::GameKind;
use crate::game::Keyword;
use crate::grade::{Company, GradedLine, GradingResult, LineVerdict, assignment_in};
use crate::infer::{kind_of_game, quoted};
use crate::scenario::Subject;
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
    // Every other line rests on these, so the description is no use without them.
    let basics = [Criterion::HitAndMiss, Criterion::Edges, Criterion::LegalFleets].map(Some);
    let is_undecided = |line: &GradedLine| {
        basics.contains(&line.criterion) && line.verdict == LineVerdict::NeedsReview
    };
    let doubt = result.review.as_ref().filter(|_doubt| result.lines.iter().any(is_undecided));
    output::print(result.worked_out.as_ref().map_or("", |it| &it.text))?;
    let Some(doubt) = doubt else {
        output::print(rubric(&result))?;
        return Ok(true);
    };
    let own_cause = result
        .lines
        .iter()
        .filter(|line| is_undecided(line))
        .find_map(|line| line.why_unsure.as_ref());
    let cause = own_cause.unwrap_or(&doubt.cause).trim_end_matches('.');
    output::note(format_args!(
        "{} could not be described: {}.\n",
        shown(&args.folder),
        one_line(cause)
    ));
    Ok(false)
}

/// Returns `shows`, and a rubric of the lines that this game can be judged on.
fn rubric(result: &GradingResult) -> String {
    let mut keys = result.run.selection.policy.keys.words().to_vec();
    keys.retain(|key| *key != Subject::SetupError.key());
    let mut text = format!("shows: [{}]\nrubric:\n", keys.join(", "));
    let mut left_out = String::new();
    for line in &result.lines {
        // Nobody would look for the lines about two players or points in an ordinary game.
        let is_ordinary = line
            .criterion
            .is_some_and(|it| it.definition().on_hidden_fleet.is_some() && it != Criterion::Points);
        if line.verdict != LineVerdict::NeedsReview {
            text += &format!("  {}: 1\n", line.name);
        } else if is_ordinary
            && let Some(why) =
                line.why_unsure.as_ref().or(result.review.as_ref().map(|it| &it.cause))
        {
            left_out += &format!("  # {} is left out, since {}.\n", line.name, one_line(why));
        }
    }
    text + &left_out
}
