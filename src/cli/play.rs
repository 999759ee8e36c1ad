//! This module implements `fleetcheck play`.

use std::path::PathBuf;
use std::sync::Arc;

use rand::Rng;

use super::keyword::keyword;
use super::output::{self, Outcome};
use crate::files::ensure_free;
use crate::format::find_fixture;
use crate::game::Fixture;
use crate::opponent::{self, Computer, Random, ShotHabits, Strategy, seeded};
use crate::play::{Console, Recorder, Terminal, learn};
use crate::source::Problem;
use crate::wording::count;

/// Play in the terminal, and record the game.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck play --record game.jsonl
  fleetcheck play --resume game.jsonl
  fleetcheck play rounds-10x10 --vs best --record duel.jsonl
  fleetcheck play --resume duel.jsonl
  fleetcheck play patrol-5x5 --shuffle --seed 7")]
pub struct Args {
    /// A fixture's name or file [default: fleet-6x6; with --vs, duel-10x10].
    fixture: Option<String>,
    /// Record the game in this trace file. Each action is saved before its result is shown.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record overwrite its file.
    #[arg(long, requires = "record")]
    force: bool,
    /// Continue the last game in this trace. With --record, the game continues in a copy.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fixture", "shuffle"])]
    resume: Option<PathBuf>,
    /// Play a two-player game against the computer, which uses this strategy.
    #[arg(long, value_name = "STRATEGY", value_parser = keyword::<Strategy>(), ignore_case = true, conflicts_with = "shuffle")]
    vs: Option<Strategy>,
    /// Let the computer learn from this earlier trace where to hide its ships; give it again to add another.
    #[arg(long, value_name = "TRACE", requires = "vs")]
    learn: Vec<PathBuf>,
    /// Place the ships at random in a one-player game.
    #[arg(long)]
    shuffle: bool,
    /// Make every random choice repeatable.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show the enemy's ships too, for debugging.
    #[arg(long)]
    reveal: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut random = seeded(args.seed.unwrap_or_else(rand::random));
    if let Some(path) = &args.record
        && args.record != args.resume
    {
        ensure_free(path, args.force)?;
    }
    let mut opponent = |fixture: &Fixture, earlier: Option<Strategy>| {
        let strategy = if fixture.rules().two_players() { args.vs.or(earlier) } else { args.vs };
        if args.resume.is_some() && strategy.is_none() && fixture.rules().two_players() {
            output::note(
                "Both sides are yours, and each turn shows that player's fleet. If player 2 was the computer, quit and add --vs.\n",
            );
        }
        let Some(strategy) = strategy else { return Ok(None) };
        computer(args, strategy, fixture, seeded(random.next_u64())).map(Some)
    };
    // The opponent is set up before the recording starts, so that a mistake there changes no file.
    let (computer, recorder) = match &args.resume {
        Some(trace) => Recorder::resume(trace, args.record.as_deref(), opponent)?,
        None => {
            let default = if args.vs.is_some() { "duel-10x10" } else { "fleet-6x6" };
            let fixture = find_fixture(args.fixture.as_deref().unwrap_or(default))?;
            let computer = opponent(&fixture, None)?;
            let fixture = if args.shuffle { shuffled(&fixture, &mut random)? } else { fixture };
            (computer, Recorder::new(fixture, args.record.as_deref(), args.vs)?)
        }
    };
    Terminal { recorder, console: Console::open()?, random, computer, reveal: args.reveal }
        .run()?;
    Ok(true)
}

fn computer(
    args: &Args,
    strategy: Strategy,
    fixture: &Fixture,
    random: Random,
) -> Result<Computer, Problem> {
    if !fixture.rules().two_players() {
        let problem = Problem::new(format!(
            "--vs is for two players, and `{}` has the `{}` rules",
            fixture.name(),
            fixture.rules()
        ));
        return Err(problem.help("try duel-10x10 or rounds-10x10"));
    }
    let mut habits = ShotHabits::new(fixture.size());
    for trace in &args.learn {
        learn(&mut habits, trace)?;
    }
    habits.end_game();
    if !args.learn.is_empty() {
        output::note(format_args!(
            "The computer has learnt from {} on a {} board.\n",
            count(habits.games(), "game"),
            fixture.size()
        ));
    }
    if let Some(trace) = &args.resume {
        learn(&mut habits, trace)?;
    }
    Ok(Computer::new(strategy, habits, random))
}

fn shuffled(fixture: &Fixture, random: &mut Random) -> Result<Arc<Fixture>, Problem> {
    if fixture.rules().two_players() {
        return Err(Problem::new("--shuffle is for a one-player game")
            .help("with two players, type `random` during setup"));
    }
    opponent::shuffled(fixture, random)
        .map(Arc::new)
        .ok_or_else(|| Problem::new("the board is too crowded to shuffle"))
}
