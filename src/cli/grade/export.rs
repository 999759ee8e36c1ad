//! The export stage: it makes every other file in the folder of grades from the records.

use std::collections::HashSet;

use rayon::prelude::*;

use super::args::Args;
use super::folder::GradesFolder;
use super::hand_back::{HandBack, feedback_zip};
use super::plan::Records;
use super::save::read_games;
use super::scoring::Scoring;
use crate::class::record_path;
use crate::cli::output::{self, Format, Outcome};
use crate::files::children;
use crate::report::class::ClassReport;
use crate::report::class_page;
use crate::source::Problem;
use crate::wording::{count, one_line, shown};

pub fn export(args: &Args, scoring: &Scoring<'_>, records: &Records) -> Outcome {
    let roster = scoring.roster;
    let out = &roster.out;
    let grades = scoring.score_all(records);
    let mut report = scoring.report(&grades);
    let with_html = args.html || out.path.join("class.html").exists();
    let path_of = |name| shown(&out.path.join(name));
    let mut written = format!("Class table: {}\n", path_of("class.md"));
    let mut wanted: HashSet<_> =
        ["class.md", "class.csv", "class.html", "gradebook.csv", "feedback.zip"]
            .map(String::from)
            .into();

    if let Some(gradebook) = &roster.gradebook {
        let filled = gradebook.fill(&grades.rows);
        out.outputs.write("gradebook.csv", filled.text)?;
        written += &format!(
            "Gradebook, with {}: {}\n",
            count(filled.count, "grade"),
            path_of("gradebook.csv")
        );
        if args.gradebook.is_none() {
            let risk = if gradebook.is_from_moodle() {
                "Moodle skips each row that has been graded since"
            } else {
                "a row that is not filled in would undo any grade given since"
            };
            written += &format!(
                "  It is made from the export that you gave earlier, and {risk}. If there are any, give a new export with --gradebook.\n"
            );
        }
        report.other_warnings.extend(filled.warnings);
    } else if out.path.join("gradebook.csv").exists() {
        out.outputs.remove("gradebook.csv")?;
        written += "The old gradebook.csv is removed. To fill it again, give --gradebook.\n";
    }
    write_tables(out, &report)?;

    let pages: Vec<_> = grades.rows.iter().map(|grade| scoring.page(grade)).collect();
    let feedback: Vec<_> =
        pages.par_iter().map(|page| HandBack::new(page, out, with_html)).collect();
    feedback.par_iter().try_for_each(|files| files.write(out))?;
    match feedback_zip(&feedback, out).map_err(Problem::new)? {
        Some(zip) => {
            out.outputs.write("feedback.zip", zip)?;
            written += &format!("Feedback to upload: {}\n", path_of("feedback.zip"));
        }
        None => out.outputs.remove("feedback.zip")?,
    }
    if with_html {
        let item = |page| class_page::learner_item(page, &read_games(out, page.grade.record));
        out.outputs
            .write("class.html", class_page::page(&report, pages.par_iter().map(item).collect()))?;
        written += &format!("Page: {}\n", path_of("class.html"));
    }
    wanted.extend(feedback.iter().flat_map(HandBack::names));
    wanted.extend(records.saved.values().flat_map(|record| record.played_files.iter().cloned()));
    out.outputs.keep_only(&wanted)?;
    remove_games_of_deleted_records(out);

    match args.format {
        Format::Table => output::print(report.text())?,
        Format::Json => output::print_json(&report.json())?,
    }
    for warning in report.warnings().into_iter().chain(out.outputs.message()) {
        output::note(format_args!("warning: {}\n", one_line(&warning)));
    }
    output::note(written);
    Ok(report.in_review().is_empty())
}

pub fn write_tables(out: &GradesFolder, report: &ClassReport<'_>) -> Result<(), Problem> {
    out.outputs.write("class.md", report.markdown())?;
    out.outputs.write("class.csv", report.csv()?)
}

fn remove_games_of_deleted_records(out: &GradesFolder) {
    for (name, path) in children(&out.path.join("records")) {
        if name.strip_suffix(".view").is_some_and(|stem| !record_path(&out.path, stem).exists()) {
            _ = std::fs::remove_file(path);
        }
    }
}
