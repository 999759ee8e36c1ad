//! This module implements `fleetcheck replay`.

mod args;
mod input;
mod several;
mod to_scenario;

use std::path::Path;

pub use args::Args;
use input::Input;

use super::output::{self, Format, Outcome};
use crate::files::write_whole;
use crate::game::Player;
use crate::play::screen;
use crate::report::audit::{AuditVerdict, FileAudit};
use crate::report::replay::{self, ShotTable};
use crate::report::{audit_report, table};
use crate::source::Problem;
use crate::trace::{Entry, Happened, TraceReader, compare_traces};
use crate::viewer::View;
use crate::wording::{self, count, one_line, shown};

pub fn run(args: &Args) -> Outcome {
    let path = match &args.paths[..] {
        [path] if !path.is_dir() => path,
        _ => return several::run(args),
    };
    if let Some(other) = &args.diff {
        return diff(args, path, other);
    }
    let input = Input::open(path, args).inspect_err(|problems| withdraw(args, path, problems))?;
    let audit = if let Some(step) = args.step {
        board_at(&input, args, step)
    } else if let Some(scenario) = &args.to_scenario {
        to_scenario::run(&input, args, scenario)
    } else if args.format == Format::Json {
        input.audit(args.run, |_| Ok(()))
    } else {
        shot_table(&input, args)
    };
    let audit = audit.inspect_err(|problem| withdraw(args, path, std::slice::from_ref(problem)))?;
    if let Some(folder) = &args.out {
        write_report(args, folder, &[(&audit, Some(input.view()?))])?;
    }
    match args.format {
        Format::Json => output::print_json(&audit.json())?,
        Format::Table => print(&audit)?,
    }
    Ok(audit.verdict == AuditVerdict::Consistent)
}

fn print(audit: &FileAudit) -> Result<(), Problem> {
    let closing = table::coloured(audit.verdict == AuditVerdict::Consistent, &audit.closing);
    output::print(format_args!("{}\n{closing}\n", audit.details))
}

fn write_report(
    args: &Args,
    folder: &Path,
    files: &[(&FileAudit, Option<View>)],
) -> Result<(), Problem> {
    let path = folder.join("audit.md");
    if std::fs::read(&path).is_ok_and(|old| !old.starts_with(audit_report::MARK.as_bytes())) {
        let problem = Problem::in_file(
            &path,
            "fleetcheck did not write this file, and so will not replace it",
        );
        return Err(problem.help("move it, or give another --out"));
    }
    write_whole(&path, audit_report::markdown(files))?;
    output::note(format_args!("Report: {}\n", shown(&path)));
    let path = folder.join("audit.html");
    if args.html || path.exists() {
        write_whole(&path, audit_report::page(files))?;
        output::note(format_args!("Page: {}\n", shown(&path)));
    }
    Ok(())
}

/// An earlier report must not go on saying that a file is consistent, once the file cannot be read.
fn withdraw(args: &Args, path: &Path, problems: &[Problem]) {
    if let Some(folder) = &args.out
        && folder.join("audit.md").exists()
        && let Err(problem) =
            write_report(args, folder, &[(&FileAudit::unreadable(path, problems), None)])
    {
        output::problems(&[problem]);
    }
}

fn shot_table(input: &Input<'_>, args: &Args) -> Result<FileAudit, Problem> {
    let mut table = ShotTable::default();
    let audit = input.audit(args.run, |Entry { run, seq, game, happened, .. }| {
        match happened {
            Happened::Began { name } => table.begin(replay::heading(run, &name, game)),
            Happened::Acted { turn, action, events } => {
                let result = input.result_words(seq, &events, game.fixture());
                table.add(replay::row(seq, turn, &action, &result, game));
            }
            Happened::Ended => {}
        }
        // A run that was asked for is printed whole, and as it comes.
        if args.run.is_some() && table.is_full() { output::print(table.take()) } else { Ok(()) }
    });
    let agrees = audit.as_ref().is_ok_and(|audit| audit.verdict == AuditVerdict::Consistent);
    output::print(table.finish(agrees))?;
    audit
}

fn board_at(input: &Input<'_>, args: &Args, step: u64) -> Result<FileAudit, Problem> {
    let mut drawn = None;
    let mut last = 0;
    let mut audit =
        input.audit(args.run.or(Some(1)), |Entry { run, seq, game, happened, .. }| {
            let fixture = game.fixture();
            last = seq;
            let what = match happened {
                Happened::Began { .. } if step == 0 => "the start".into(),
                Happened::Acted { action, events, .. } if seq == step => {
                    let result = input.result_words(seq, &events, fixture);
                    format!("{}. {result}.", wording::action(&action, fixture))
                }
                _ => return Ok(()),
            };
            let board = screen::draw(game, Player::One, game.fixture().rules().two_players());
            drawn = Some(format!("Run {run}, step {step}: {}\n{board}\n", one_line(&what)));
            Ok(())
        })?;
    if audit.verdict == AuditVerdict::Consistent {
        if drawn.is_none() {
            let has = count(last, "action");
            return Err(Problem::new(format!("there is no step {step}: the run has {has}")));
        }
        audit.details.clear();
    }
    output::print(drawn.unwrap_or_default())?;
    Ok(audit)
}

fn diff(args: &Args, path: &Path, other: &Path) -> Outcome {
    let comparison = compare_traces(TraceReader::open(path)?, TraceReader::open(other)?)?;
    if !comparison.is_same() {
        let closing = table::coloured(false, "The traces differ");
        output::print(format_args!("{}\n{closing}\n", replay::comparison(&comparison)))?;
        return Ok(false);
    }
    // The trace is still audited, because two copies of one forgery would be the same too.
    output::print("The traces are the same.\n")?;
    let audit = Input::open(path, args)?.audit(None, |_| Ok(()))?;
    print(&audit)?;
    Ok(audit.verdict == AuditVerdict::Consistent)
}
