//! This module implements `fleetcheck simulate`.

use std::io::Write;
use std::path::PathBuf;

use super::keyword::keyword;
use super::output::{self, Format, Outcome};
use crate::files::{Staged, ensure_free};
use crate::format::find_fixture;
use crate::game::Keyword;
use crate::opponent::{PlacementStrategy, Strategy};
use crate::progress::Progress;
use crate::report::simulation::{self, Measured};
use crate::simulate::{Simulation, TraceSink};
use crate::source::Problem;

/// Measure the computer's strategies on random fleets.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck simulate
  fleetcheck simulate --strategy density --placement uniform,edge,adaptive")]
pub struct Args {
    /// A fixture's name or file. Its ships are placed again for each game.
    #[arg(default_value = "fleet-10x10")]
    fixture: String,
    /// The strategy to measure; give it again to add another [default: all].
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = keyword::<Strategy>(), ignore_case = true)]
    strategy: Vec<Strategy>,
    /// How the ships are placed; give it again to add another.
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = keyword::<PlacementStrategy>(), ignore_case = true, default_value = "uniform")]
    placement: Vec<PlacementStrategy>,
    /// How many games each strategy plays.
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The seed for the random games. The same seed gives the same games.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write every game to this trace.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record overwrite its file.
    #[arg(long, requires = "record")]
    force: bool,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let fixture = find_fixture(&args.fixture)?;
    let strategies = if args.strategy.is_empty() { Strategy::ALL } else { &args.strategy };
    let mut recording = None;
    if let Some(path) = &args.record {
        ensure_free(path, args.force)?;
        recording = Some((path, Staged::open(path)?));
    }
    let mut write = recording.as_ref().map(|(path, (_, file))| {
        move |traces: &[u8]| {
            (&*file).write_all(traces).map_err(|error| Problem::cannot("write", path, error))
        }
    });

    let total_games = args.games as usize * strategies.len() * args.placement.len();
    let progress = Progress::new("Playing", total_games);
    let mut rows = Vec::new();
    for &strategy in strategies {
        for &placement in &args.placement {
            let simulation = Simulation {
                fixture: &fixture,
                strategy,
                placement,
                seed: args.seed,
                games: args.games,
            };
            let sink = write.as_mut().map(|write| write as TraceSink<'_>);
            let statistics = simulation.run(&progress, sink)?;
            rows.push(Measured { strategy, placement, statistics });
        }
    }
    drop(progress);
    if let Some((_, (staged, _))) = recording {
        staged.commit()?;
    }
    match args.format {
        Format::Table => output::print(simulation::text(&fixture, args.seed, &rows))?,
        Format::Json => output::print_json(&simulation::json(&fixture, args.seed, &rows))?,
    }
    Ok(true)
}
