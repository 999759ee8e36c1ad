//! This module implements `fleetcheck page`.

use std::path::PathBuf;

use super::output::{self, Outcome};
use crate::files::{FileNames, ensure_free, write_whole};
use crate::format::find_fixture;
use crate::game::{HouseRule, RuleSet};
use crate::play::page;
use crate::source::Problem;
use crate::wording::shown;

/// Write a one-player game as a web page, in a single file.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fleetcheck page fleet-6x6 --out hunt.html && fleetcheck verify --browser hunt.html"
)]
pub struct Args {
    /// The name or file of a fixture that has the `hunt` rules.
    fixture: String,
    /// Where to write the page [default: the fixture's name, with .html].
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite a file that this command did not write.
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Outcome {
    let fixture = find_fixture(&args.fixture)?;
    if fixture.rules().preset != RuleSet::Hunt {
        let problem = Problem::new(format!(
            "a page plays the `hunt` rules, and `{}` has `{}`",
            fixture.name(),
            fixture.rules()
        ));
        return Err(problem.help("`fleetcheck serve` plays every rule set in a browser").into());
    }
    // The fleet is placed and has been checked, so `touching` has nothing left to do.
    if let Some((rule, value)) =
        fixture.rules().house().find(|(rule, _)| *rule != HouseRule::Touching)
    {
        let problem = Problem::new(format!("a page cannot play the house rule `{rule}: {value}`"));
        return Err(problem.help("`fleetcheck serve` plays every house rule in a browser").into());
    }
    let path = args.out.clone().unwrap_or_else(|| {
        format!("{}.html", FileNames::reserving(&[]).claim(fixture.name())).into()
    });
    let is_ours = path.is_file()
        && std::fs::read_to_string(&path)
            .is_ok_and(|old| old.is_empty() || old.contains(page::GENERATOR));
    ensure_free(&path, args.force || is_ours)?;
    write_whole(&path, page::html(&fixture))?;
    output::print(format_args!("Wrote {}\n", shown(&path)))?;
    Ok(true)
}
