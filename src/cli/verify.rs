//! `fleetcheck verify`

use std::path::PathBuf;

use super::{Outcome, bless, output};
use crate::format::{Course, Expectations, Problem, load_scenarios};
use crate::report::{ReportSet, json, table};
use crate::verify::{Keys, Run, Selection, run_on_reference};
use crate::wording::one_line;

/// Replay scenarios and write the report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck verify
  fleetcheck verify --check
  fleetcheck verify scenarios/fleet-6x6 --tag repeat --out repeats")]
pub struct Args {
    /// Scenario files or folders [default: the course's scenarios/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the reports here [default: reports/, for a full run on the reference machine]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write nothing, and fail with a diff if the saved reports are stale
    #[arg(long)]
    check: bool,
    /// Fail also on partial and not-performed scenarios
    #[arg(long)]
    strict: bool,
    /// First rewrite differing expectations from the reference machine, and fill in missing ones
    #[arg(long, conflicts_with_all = ["check", "keys"])]
    bless: bool,
    #[command(flatten)]
    narrowing: Narrowing,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Narrowing {
    /// Run only scenarios with this text in their name or path
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run only scenarios with this tag; give it again to add another
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Check only these keys
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    keys: Vec<String>,
}

impl Narrowing {
    pub fn selection(&self) -> Result<Selection, Problem> {
        Ok(Selection {
            filter: self.filter.clone(),
            tags: self.tags.clone(),
            keys: Keys::parse(&self.keys)?,
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let (course, selection) = (Course::nearest()?, args.narrowing.selection()?);
    let paths = course.scenario_paths(&args.paths)?;
    let is_whole = selection.is_everything() && course.is_whole(&paths);
    let folder = args.out.clone().or_else(|| is_whole.then(|| course.folder("reports")));
    if args.check && folder.is_none() {
        let problem = Problem::new(
            "--check needs --out here, because this run is not the one that writes reports/",
        );
        return Err(problem.help("name the folder that holds this run's reports").into());
    }
    if args.bless {
        let changes = bless::run(&selection.apply(load_scenarios(
            &course,
            &paths,
            Expectations::Optional,
        )?)?)?;
        if args.format == Format::Table { output::print(changes)? } else { output::note(changes) }
    }
    let scenarios = selection.apply(load_scenarios(&course, &paths, Expectations::Required)?)?;
    let run = run_on_reference(&scenarios, &selection);
    let reports = folder.map(|folder| ReportSet::new(&run, &course, &folder, is_whole));

    let (mut shortfall, mut remarks) = (run.shortfall(args.strict), String::new());
    match &reports {
        Some(reports) if args.check => {
            let stale = reports.stale();
            remarks += &stale.concat();
            shortfall = shortfall.or((!stale.is_empty())
                .then_some("the reports are stale; run without --check to rewrite them"));
            remarks += if stale.is_empty() {
                "The reports are up to date.\n"
            } else {
                "The reports are stale.\n"
            };
        }
        Some(reports) => {
            reports.write()?;
            remarks +=
                &format!("Report: {}\n", one_line(&reports.summary_path().to_string_lossy()));
        }
        None => remarks += "No report was written; --out DIR writes one for this run.\n",
    }
    remarks += &table::coloured(
        shortfall.is_none(),
        &shortfall.map_or("OK".into(), |why| format!("FAILED: {why}")),
    );
    present(args, &run, shortfall, &remarks)?;
    Ok(shortfall.is_none())
}

/// Remarks are for people, so they stay off a standard output that a program reads.
fn present(
    args: &Args,
    run: &Run<'_>,
    shortfall: Option<&str>,
    remarks: &str,
) -> Result<(), Problem> {
    match args.format {
        Format::Table => return output::print(format_args!("{}{remarks}\n", table::results(run))),
        Format::Json => output::print_json(&json::results(run, shortfall))?,
    }
    output::note(format_args!("{remarks}\n"));
    Ok(())
}
