//! Audits several files, or a folder of them. One that cannot be read does not stop the others.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::args::Args;
use super::input::Input;
use super::write_report;
use crate::cli::output::{self, Format, Outcome};
use crate::files::is_litter;
use crate::format::{find_fixture_to_lay, has_extension};
use crate::report::audit::{AuditVerdict, FileAudit, totals};
use crate::report::table::{cell, coloured, table};
use crate::source::Problem;
use crate::trace::{ShotList, looks_like_a_trace};
use crate::viewer::View;
use crate::wording::shown;

const TRACES: &[&str] = &["jsonl", "ndjson"];
const LISTS: &[&str] = &["csv", "tsv", "txt"];

pub fn run(args: &Args) -> Outcome {
    if args.step.is_some()
        || args.diff.is_some()
        || args.to_scenario.is_some()
        || args.run.is_some()
    {
        return Err(Problem::new("--step, --run, --diff and --to-scenario work on one file").into());
    }
    if let Some(fixture) = &args.fixture {
        find_fixture_to_lay(fixture)?;
    }
    let mut audits = Vec::new();
    let mut views = Vec::new();
    let mut problems = Vec::new();
    for path in files(args)? {
        let (audit, view) = audit_file(&path, args).unwrap_or_else(|found| {
            let audit = FileAudit::unreadable(&path, &found);
            problems.extend(found);
            (audit, None)
        });
        audits.push(audit);
        views.push(view);
    }
    if let Some(folder) = &args.out {
        write_report(args, folder, &audits.iter().zip(views).collect::<Vec<_>>())?;
    }
    let worst = audits.iter().map(|audit| audit.verdict).max().unwrap_or(AuditVerdict::Empty);
    let agrees = worst == AuditVerdict::Consistent;
    if args.format == Format::Json {
        let files: Value = audits.iter().map(FileAudit::json).collect();
        output::print_json(&json!({"verdict": worst, "files": files}))?;
    } else {
        let mut table = table(&["File", "Verdict", "Line"], [2]);
        let mut details = String::new();
        for audit in &audits {
            let line = audit.line.map(|line| line.to_string()).unwrap_or_default();
            table.add_row([cell(&audit.file), audit.verdict.to_string(), line]);
            if audit.verdict != AuditVerdict::Consistent {
                details += &audit.details;
            }
        }
        let closing =
            format!("{}: {}", if agrees { "OK" } else { "FAILED" }, totals(audits.iter()));
        output::print(format_args!("{table}\n{details}\n{}\n", coloured(agrees, &closing)))?;
    }
    if problems.is_empty() { Ok(agrees) } else { Err(problems) }
}

fn audit_file(path: &Path, args: &Args) -> Result<(FileAudit, Option<View>), Vec<Problem>> {
    let input = if is_a_trace(path) { Input::trace(path) } else { Input::open(path, args)? };
    let view = if args.out.is_some() { Some(input.view()?) } else { None };
    Ok((input.audit(None, |_| Ok(()))?, view))
}

fn is_a_trace(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && looks_like_a_trace(&start)
}

/// A list that lacks its fixture must be reported, or the audit would pass without it.
fn has_shots(path: &Path) -> bool {
    find_fixture_to_lay("duel-10x10").is_ok_and(|any| ShotList::open(path, &any).is_ok())
}

/// A folder stands for the traces and the lists in it, at any depth.
fn files(args: &Args) -> Result<Vec<PathBuf>, Problem> {
    let mut files = Vec::new();
    for path in &args.paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') && !is_litter(&name)
        });
        for entry in entries {
            let file = entry.map_err(|error| Problem::cannot("read", path, error))?.into_path();
            let is_list = has_extension(&file, LISTS);
            let is_trace = has_extension(&file, TRACES)
                || (is_list || has_extension(&file, &["json"])) && starts_as_a_trace(&file);
            if file.is_file()
                && (is_trace || is_list && (args.fixture.is_some() || has_shots(&file)))
            {
                files.push(file);
            }
        }
        if files.len() == before {
            return Err(Problem::new(format!("{} holds nothing to audit", shown(path))).help(
                "a trace ends in .jsonl. A shot list ends in .csv, .tsv or .txt, and needs --fixture",
            ));
        }
    }
    Ok(files)
}

/// Other JSON files start with a brace too, so a file with another ending must have a trace's header.
fn starts_as_a_trace(path: &Path) -> bool {
    is_a_trace(path) && Input::trace(path).reader().and_then(|mut reader| reader.read()).is_ok()
}
