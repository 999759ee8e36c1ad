//! This module implements `fleetcheck serve`.

use std::path::PathBuf;

use super::output::{self, Outcome};
use crate::files::Staged;
use crate::format::{find_fixture, fixture_names};
use crate::opponent::seeded;
use crate::play::web::{Lobby, Server};
use crate::source::Problem;

/// Review a trace or a shot list in your browser, or play a game there.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetcheck serve --record games")]
pub struct Args {
    /// The port to listen on; 0 picks a free one.
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// Keep each game's trace in this folder as it is played.
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Make random fleets and the computer's choices repeatable.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Outcome {
    let mut fixtures = Vec::new();
    for name in fixture_names() {
        match find_fixture(&name) {
            Ok(fixture) => fixtures.push((name, fixture)),
            Err(problems) => output::warnings(&problems),
        }
    }
    let cannot = |error| Problem::new(format!("cannot serve on port {}: {error}", args.port));
    let server = Server::bind(args.port)
        .map_err(|error| cannot(error).help("--port 0 picks a free port"))?;
    // If the folder cannot be written, it is better to find out now than at the first move.
    if let Some(folder) = &args.record {
        Staged::open(&folder.join("game.jsonl"))?;
    }
    output::print(server.url().map_err(cannot)? + "\n")?;
    output::note("Open that in a browser. Ctrl-C stops.\n");
    server
        .run(Lobby::new(
            fixtures,
            args.record.clone(),
            seeded(args.seed.unwrap_or_else(rand::random)),
        ))
        .map_err(cannot)?;
    Ok(true)
}
