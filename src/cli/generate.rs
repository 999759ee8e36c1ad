//! Runs `fleetcheck generate`.

use std::path::PathBuf;

use super::output::{self, Outcome};
use crate::criteria::{Criterion, FleetSource, Layouts, Limits};
use crate::files::{Staged, ensure_free};
use crate::format::{export, find_fixture_to_lay};
use crate::game::Keyword;
use crate::source::Problem;
use crate::wording::{count, list, one_line, shown};

/// Write scenarios that test each rule on a fixture.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetcheck generate fleet-10x10 --out scenarios/generated")]
pub struct Args {
    /// A fixture's name or file. It does not need to say where the ships lie.
    fixture: String,
    /// The folder for the scenarios. Each criterion gets one file.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite files that are there already.
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Outcome {
    let layouts = Layouts::new(find_fixture_to_lay(&args.fixture)?, FleetSource::Given);
    let mut files = Vec::new();
    let mut too_small = Vec::new();
    let mut scenarios = 0;
    for &criterion in Criterion::ALL.iter().filter(|it| it.applies_under(layouts.fixture.rules())) {
        let texts: Vec<_> =
            criterion.scenarios(&layouts, Limits::NONE).iter().map(|it| export(it)).collect();
        if texts.is_empty() {
            too_small.push(criterion);
        } else {
            scenarios += texts.len();
            files.push((args.out.join(format!("{criterion}.yaml")), texts.join("---\n")));
        }
    }
    let name = one_line(layouts.fixture.name());
    if files.is_empty() {
        let problem = Problem::new(format!(
            "the board, the fleet or the budget of `{name}` is too small for every criterion"
        ));
        return Err(problem
            .help("each scenario needs room for the fleet, a miss and a hit")
            .into());
    }
    for (path, _) in &files {
        ensure_free(path, args.force)?;
    }
    let staged: Vec<_> =
        files.iter().map(|(path, text)| Staged::new(path, text)).collect::<Result<_, _>>()?;
    for file in staged {
        file.commit()?;
    }
    let mut text = format!(
        "Wrote {} in {} in {}.\n",
        count(scenarios, "scenario"),
        count(files.len(), "file"),
        shown(&args.out)
    );
    if !too_small.is_empty() {
        text += &format!(
            "The board, the fleet or the budget of {name} is too small for {}.\n",
            list(&too_small)
        );
    }
    output::print(text)?;
    Ok(true)
}
