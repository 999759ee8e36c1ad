//! This module implements `fleetcheck schema`.

use super::output::{self, Outcome};
use crate::format::schema::{FileKind, schema};
use crate::grade::assignment_schema;

/// Print the JSON Schema of scenario, fixture or assignment files.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetcheck schema scenario > schemas/scenario.schema.json")]
pub struct Args {
    /// The kind of file that the schema is for [default: a schema that accepts a scenario or a fixture].
    kind: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Scenario,
    Fixture,
    Assignment,
}

pub fn run(args: &Args) -> Outcome {
    output::print_json(&match args.kind {
        None => schema(None),
        Some(Kind::Scenario) => schema(Some(FileKind::Scenario)),
        Some(Kind::Fixture) => schema(Some(FileKind::Fixture)),
        Some(Kind::Assignment) => assignment_schema(),
    })?;
    Ok(true)
}
