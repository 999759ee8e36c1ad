//! `fleetcheck play`

use std::path::PathBuf;
use std::sync::Arc;

use super::Outcome;
use crate::files::ensure_free;
use crate::format::{Problem, find_fixture};
use crate::game::{Fixture, Game, Player};
use crate::opponent::{Random, lay_fleet, seeded};
use crate::play::{Console, Recorder, Terminal};

/// Play in the terminal, and record the game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck play --record game.jsonl
  fleetcheck play --resume game.jsonl
  fleetcheck play patrol-5x5 --shuffle --seed 7")]
pub struct Args {
    /// A fixture's name or file [default: fleet-6x6]
    fixture: Option<String>,
    /// Write each action to this trace before showing its result
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record overwrite its file
    #[arg(long, requires = "record")]
    force: bool,
    /// Carry on the last game in this trace; with --record, in a copy
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fixture", "shuffle"])]
    resume: Option<PathBuf>,
    /// Draw a random legal fleet for a one-player game
    #[arg(long)]
    shuffle: bool,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show the enemy's ships too, for debugging
    #[arg(long)]
    reveal: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut random = seeded(args.seed.unwrap_or_else(rand::random));
    if let Some(path) = args.record.as_ref().filter(|&path| Some(path) != args.resume.as_ref()) {
        ensure_free(path, args.force)?;
    }
    let recorder = match &args.resume {
        Some(trace) => Recorder::resume(trace, args.record.as_deref())?,
        None => {
            let fixture = find_fixture(args.fixture.as_deref().unwrap_or("fleet-6x6"))?;
            let fixture = if args.shuffle { shuffled(&fixture, &mut random)? } else { fixture };
            Recorder::new(Game::new(fixture), args.record.as_deref())?
        }
    };
    Terminal { recorder, console: Console::open()?, random, reveal: args.reveal }.run()?;
    Ok(true)
}

fn shuffled(fixture: &Fixture, random: &mut Random) -> Result<Arc<Fixture>, Problem> {
    if fixture.rules().two_players() {
        return Err(Problem::new("--shuffle is for a one-player game")
            .help("with two players, type `random` during setup"));
    }
    let laid = lay_fleet(fixture, &fixture.fleet(Player::Two).lifted(), random);
    laid.and_then(|laid| fixture.relaid(&laid))
        .map(Arc::new)
        .ok_or_else(|| Problem::new("the board is too crowded to shuffle"))
}
