//! This module implements `fleetcheck explore`.

use super::output::{self, Format, Outcome};
use crate::explore::{Symmetry, TooLarge, explore};
use crate::format::find_fixture;
use crate::report::exploration;
use crate::source::Problem;

/// Check the rules in every state that fleetcheck's own game can reach.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fleetcheck explore fleet-6x6\n  fleetcheck explore patrol-5x5 --no-symmetry"
)]
pub struct Args {
    /// A fixture's name or file.
    fixture: String,
    /// Visit every set of shots, and do not assume that all water cells behave alike.
    #[arg(long)]
    no_symmetry: bool,
    /// Print a Mermaid diagram of the phases and the results.
    #[arg(long, conflicts_with = "format")]
    diagram: bool,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let fixture = find_fixture(&args.fixture)?;
    let symmetry = if args.no_symmetry { Symmetry::None } else { Symmetry::Water };
    let found =
        explore(&fixture, symmetry).map_err(|TooLarge { estimated_states, most_states }| {
            let message = format!(
                "`{}` is too large to explore: an estimated {estimated_states:.1e} states",
                fixture.name()
            );
            let instead = if fixture.rules().marks_water() {
                "with `around_wreck: miss`, every set of shots must be visited, so use a smaller board"
            } else if args.no_symmetry {
                "leave out --no-symmetry, or use a smaller board"
            } else {
                "use the same rules with fewer or shorter ships"
            };
            Problem::new(message)
                .help(format_args!("the limit here is about {most_states:.0e} states; {instead}"))
        })?;
    if args.diagram {
        output::print(exploration::diagram(&fixture, &found))?;
    } else {
        match args.format {
            Format::Table => output::print(exploration::text(&fixture, &found))?,
            Format::Json => output::print_json(&exploration::json(&fixture, &found))?,
        }
    }
    Ok(found.violations.is_empty())
}
