//! This module implements `fleetcheck replay`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::output::{self, Format, Outcome};
use crate::files::{ensure_free, write_whole};
use crate::format::{ScenarioWriter, find_fixture_to_lay};
use crate::game::Player;
use crate::play::screen;
use crate::report::{diagnostic, replay, shot_list, table};
use crate::solver::{Fit, ListAudit, audit_list};
use crate::source::Problem;
use crate::trace::{
    self, Audit, AuditFailure, Entry, Happened, ShotList, TraceReader, first_difference,
};
use crate::verify::RecordedScenario;
use crate::wording::{self, count, one_line, shown};

/// Audit a trace, or a list of shots from any game.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck replay reports/fleet-6x6.trace.jsonl
  fleetcheck replay game.jsonl --step 5
  fleetcheck replay game.jsonl --to-scenario scenarios/my-game.yaml
  fleetcheck replay shots.csv --fixture fleet-10x10")]
pub struct Args {
    /// A trace, in JSON Lines; with --fixture, a list of shots.
    trace: PathBuf,
    /// The board and ships that a list of shots was played on. Unplaced ships are searched for.
    #[arg(long, value_name = "FIXTURE", conflicts_with_all = ["diff", "run"])]
    fixture: Option<String>,
    /// The list's game says only hit or miss, so a hit may be a sinking.
    #[arg(long, requires = "fixture")]
    silent_sinking: bool,
    /// What to print of a list's audit.
    #[arg(long, value_enum, default_value_t, requires = "fixture", conflicts_with = "step")]
    format: Format,
    /// Draw the board after this action; 0 is the start.
    #[arg(long, value_name = "N", group = "mode")]
    step: Option<u64>,
    /// Show where this trace and another first differ.
    #[arg(long, value_name = "OTHER", group = "mode", conflicts_with = "run")]
    diff: Option<PathBuf>,
    /// Write the game as a self-contained scenario.
    #[arg(long, value_name = "FILE", group = "mode")]
    to_scenario: Option<PathBuf>,
    /// Let --to-scenario overwrite its file.
    #[arg(long, requires = "to_scenario")]
    force: bool,
    /// Show only this run of the file, from 1; all are still audited [default: all; for --step, the first].
    #[arg(long, value_name = "N")]
    run: Option<u64>,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(other) = &args.diff {
        return diff(args, other);
    }
    let mut list = None;
    if let Some(fixture) = &args.fixture {
        let fixture = find_fixture_to_lay(fixture)?;
        let shots = ShotList::open(&args.trace, &fixture)?;
        list = Some(audit_list(shots, &fixture, args.silent_sinking));
    }
    let input = Input { args, list };
    let verdict = if let Some(step) = args.step {
        board_at(&input, step)?
    } else if let Some(path) = &args.to_scenario {
        to_scenario(&input, path)?
    } else if args.format == Format::Json {
        input.audit(None, |_| Ok(()))?
    } else {
        shot_table(&input)?
    };
    if args.format == Format::Json
        && let Some(list) = &input.list
    {
        output::print_json(&shot_list::json(list))?;
        return Ok(verdict.agrees);
    }
    verdict.print()
}

struct Input<'a> {
    args: &'a Args,
    list: Option<ListAudit>,
}

impl Input<'_> {
    /// Audits the trace or the list. A list is treated as the trace of its shots on a fleet that
    /// fits them, up to the first shot that no fleet fits.
    fn audit(
        &self,
        run: Option<u64>,
        visit: impl FnMut(Entry<'_>) -> Result<(), Problem>,
    ) -> Result<Verdict, Problem> {
        let path = &self.args.trace;
        let Some(list) = &self.list else { return audit(TraceReader::open(path)?, run, visit) };
        if let Some(trace) = list.trace(&path.file_stem().unwrap_or_default().to_string_lossy()) {
            audit(TraceReader::new(path, &trace[..])?, run, visit)?;
        }
        let agrees = matches!(list.fit, Fit::Fleet(_));
        let is_shown = !agrees || self.args.step.is_none();
        let details = if is_shown { shot_list::details(list) } else { String::new() };
        Ok(Verdict { agrees, details, closing: shot_list::closing(list) })
    }
}

/// Audits the whole trace, and passes `visit` the lines of the chosen run, or of every run if none
/// is chosen.
fn audit(
    reader: TraceReader<'_>,
    run: Option<u64>,
    mut visit: impl FnMut(Entry<'_>) -> Result<(), Problem>,
) -> Result<Verdict, Problem> {
    let chosen = |entry: Entry<'_>| {
        if run.is_none_or(|run| run == entry.run) { visit(entry) } else { Ok(()) }
    };
    let Audit { runs, actions, failure, .. } = trace::audit(reader, chosen)?;
    let agreed = format!("{} in {}", count(actions, "action"), count(runs, "run"));
    Ok(match failure {
        Some(AuditFailure::Disagrees(disagreement)) => Verdict::bad(
            replay::disagreement(&disagreement, ["recorded", "replayed"]),
            format!("FAILED after {agreed}"),
        ),
        Some(AuditFailure::Incomplete(problem)) => Verdict::bad(
            diagnostic::warning(&problem),
            format!("INCOMPLETE: {agreed} agreed before it stops"),
        ),
        None if run.is_some_and(|run| run == 0 || run > runs) => {
            return Err(Problem::new(format!("the trace has {}", count(runs, "run"))));
        }
        None if actions == 0 => {
            Verdict::good(format!("OK: {agreed}, so only the fixture was checked"))
        }
        None => Verdict::good(format!("OK: {agreed} agreed with the replay")),
    })
}

struct Verdict {
    agrees: bool,
    details: String,
    closing: String,
}

impl Verdict {
    fn good(closing: String) -> Self {
        Self { agrees: true, details: String::new(), closing }
    }

    fn bad(details: String, closing: String) -> Self {
        Self { agrees: false, details, closing }
    }

    fn print(self) -> Outcome {
        let Self { agrees, details, closing } = self;
        output::print(format_args!("{details}\n{}\n", table::coloured(agrees, &closing)))?;
        Ok(agrees)
    }
}

fn shot_table(input: &Input<'_>) -> Result<Verdict, Problem> {
    let mut rows = String::new();
    let verdict = input.audit(input.args.run, |Entry { run, seq, game, happened, .. }| {
        match happened {
            Happened::Began { name } => rows += &replay::heading(run, &name, game),
            Happened::Acted { turn, action, events } => {
                rows += &replay::row(seq, turn, &action, &events, game)
            }
            Happened::Ended => {}
        }
        if rows.len() > 1 << 16 { output::print(std::mem::take(&mut rows)) } else { Ok(()) }
    });
    output::print(rows)?;
    verdict
}

fn board_at(input: &Input<'_>, step: u64) -> Result<Verdict, Problem> {
    let mut drawn = None;
    let mut last = 0;
    let verdict =
        input.audit(input.args.run.or(Some(1)), |Entry { run, seq, game, happened, .. }| {
            let fixture = game.fixture();
            last = seq;
            let what = match happened {
                Happened::Began { .. } if step == 0 => "the start".into(),
                Happened::Acted { action, events, .. } if seq == step => {
                    format!(
                        "{}. {}.",
                        wording::action(&action, fixture),
                        wording::sentence(&events, fixture)
                    )
                }
                _ => return Ok(()),
            };
            let board = screen::draw(game, Player::One, game.fixture().rules().two_players());
            drawn = Some(format!("Run {run}, step {step}: {}\n{board}\n", one_line(&what)));
            Ok(())
        })?;
    match drawn {
        Some(drawn) => output::print(drawn)?,
        None if verdict.agrees => {
            return Err(Problem::new(format!(
                "there is no step {step}: the run has {}",
                count(last, "action")
            )));
        }
        None => {}
    }
    Ok(verdict)
}

fn to_scenario(input: &Input<'_>, path: &Path) -> Result<Verdict, Problem> {
    let args = input.args;
    if let Ok(scenario) = path.canonicalize()
        && let Ok(trace) = args.trace.canonicalize()
        && scenario == trace
    {
        return Err(Problem::new("the scenario would overwrite the trace that it is made from"));
    }
    ensure_free(path, args.force)?;
    let mut text = String::new();
    let mut names = HashSet::new();
    let mut open = None;
    let verdict = input.audit(input.args.run, |Entry { run, game, happened, .. }| {
        match happened {
            Happened::Began { name } => {
                let mut name = name.trim().to_owned();
                while name.is_empty() || !names.insert(name.clone()) {
                    name = format!("{name} (run {run})").trim().to_owned();
                }
                open = Some(RecordedScenario::new(
                    &name,
                    if input.list.is_some() {
                        "Recorded from a list of shots."
                    } else {
                        "Recorded from a trace."
                    },
                    game.clone(),
                ));
            }
            Happened::Acted { action, .. } => {
                if let Some(scenario) = &mut open {
                    scenario.act(&action);
                }
            }
            Happened::Ended => {
                if !text.is_empty() {
                    text += "---\n";
                }
                if let Some(scenario) = open.take() {
                    text += &scenario.finish();
                }
            }
        }
        if text.len() + open.as_ref().map_or(0, RecordedScenario::len) > ScenarioWriter::MAX_BYTES {
            return Err(Problem::new("the scenario would be larger than the limit of 8 MB")
                .help("choose one game with --run"));
        }
        Ok(())
    })?;
    if verdict.agrees {
        write_whole(path, text)?;
        let wrote = format!("Wrote {}\n", shown(path));
        if args.format == Format::Json { output::note(wrote) } else { output::print(wrote)? }
    } else if input.list.is_some() {
        output::note("No scenario was written.\n");
    } else {
        output::note(
            "No scenario was written. `play --resume` closes a trace that was cut short.\n",
        );
    }
    Ok(verdict)
}

fn diff(args: &Args, other: &Path) -> Outcome {
    if let Some(disagreement) =
        first_difference(TraceReader::open(&args.trace)?, TraceReader::open(other)?)?
    {
        return Verdict::bad(
            replay::disagreement(&disagreement, ["first", "second"]),
            "The traces differ".into(),
        )
        .print();
    }
    // The trace is still audited, because two copies of one forgery would be the same too.
    output::print("The traces are the same.\n")?;
    audit(TraceReader::open(&args.trace)?, None, |_| Ok(()))?.print()
}
