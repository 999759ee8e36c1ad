//! Runs `fleetcheck faults`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::inputs::load_scenarios;
use super::output::{self, Format, Outcome};
use crate::diagnose::adequacy::Adequacy;
use crate::diagnose::faults::Fault;
use crate::files::write_whole;
use crate::format::{Course, Expectations};
use crate::report::{adequacy, table};
use crate::source::Problem;
use crate::wording::{count, shown};

/// Say which known faults the scenarios would catch.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fleetcheck faults\n  fleetcheck faults scenarios/fleet-6x6 --suggest suggested"
)]
pub struct Args {
    /// Scenario files or folders [default: the course's scenarios/].
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// For each fault that is missed, write a scenario that catches it to this folder.
    #[arg(long, value_name = "DIR")]
    suggest: Option<PathBuf>,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let course = Course::nearest()?;
    let scenarios =
        load_scenarios(&course, &course.scenario_paths(&args.paths)?, Expectations::Required)?;
    let found = Adequacy::of(&scenarios);
    let missed: Vec<_> = found.missed().collect();
    let is_adequate = missed.is_empty() && found.broken.is_empty();
    if args.format == Format::Json {
        output::print_json(&adequacy::json(&found))?;
    } else {
        let caught = found.faults.len() - missed.len();
        let all = count(found.faults.len(), "fault");
        let closing =
            format!("{}: {caught} of {all} caught", if is_adequate { "OK" } else { "FAILED" });
        output::print(format_args!(
            "{}{}\n",
            adequacy::text(&found),
            table::coloured(is_adequate, &closing)
        ))?;
    }
    if let Some(folder) = &args.suggest {
        output::note(
            missed
                .par_iter()
                .map(|fault| suggest(&found, fault, folder))
                .collect::<Result<String, _>>()?,
        );
    }
    Ok(is_adequate)
}

/// Returns a line that says what was done.
fn suggest(found: &Adequacy, fault: &'static Fault, folder: &Path) -> Result<String, Problem> {
    let path = folder.join(format!("{}.yaml", fault.name));
    let shown = shown(&path);
    if path.symlink_metadata().is_ok() {
        return Ok(format!("Kept {shown}, which already exists\n"));
    }
    let scenario = found
        .suggestion(fault)
        .ok_or_else(|| Problem::new(format!("no scenario was found for {}", fault.name)))?;
    write_whole(&path, scenario)?;
    Ok(format!("Wrote {shown}\n"))
}
