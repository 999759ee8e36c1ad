//! The export stage: it writes the class table, the gradebook and the page from the saved grades.

use std::collections::HashMap;

use super::args::Args;
use super::method::Method;
use super::roster::Roster;
use crate::class::{Class, SavedGrade};
use crate::cli::output::{self, Format, Outcome};
use crate::files::write_whole;
use crate::report::class::ClassReport;
use crate::report::html;
use crate::source::Problem;
use crate::wording::{count, one_line, shown};

/// Both maps have a learner's stem as their key.
pub struct Grades {
    pub saved: HashMap<String, SavedGrade>,
    /// These results of this run need review, so the learner's saved grade of the same files stays.
    pub not_saved: HashMap<String, SavedGrade>,
}

pub fn export(args: &Args, roster: &Roster, method: &Method<'_>, grades: &Grades) -> Outcome {
    let out = &roster.out;
    let mut report = class_report(roster, method, grades);
    let mut written = format!("Class table: {}\n", shown(&out.path.join("class.md")));
    if let Some(gradebook) = &roster.gradebook {
        let filled = gradebook.fill(&report.rows);
        let path = out.path.join("gradebook.csv");
        write_whole(&path, filled.text)?;
        written += &format!("Gradebook, with {}: {}\n", count(filled.count, "grade"), shown(&path));
        report.other_warnings.extend(filled.warnings);
    }
    write_tables(roster, &report)?;
    if args.html {
        let items = report.rows.iter().map(|grade| out.read_view(&grade.learner));
        let path = out.path.join("class.html");
        write_whole(&path, html::of_class(&report, items.collect::<Result<_, _>>()?))?;
        written += &format!("Page: {}\n", shown(&path));
    }
    match args.format {
        Format::Table => output::print(report.text())?,
        Format::Json => output::print_json(&report.json())?,
    }
    for warning in report.warnings() {
        output::note(format_args!("warning: {}\n", one_line(&warning)));
    }
    output::note(written);
    Ok(report.in_review().is_empty())
}

pub fn class_report<'a>(
    roster: &Roster,
    method: &'a Method<'_>,
    grades: &'a Grades,
) -> ClassReport<'a> {
    let Grades { saved, not_saved } = grades;
    let stems = || roster.intake.submissions.iter().map(|it| &it.learner.stem);
    let graded_now = stems().filter_map(|stem| not_saved.get(stem).or(saved.get(stem))).collect();
    let mut rows: Vec<_> = stems().filter_map(|stem| saved.get(stem)).collect();
    if saved.len() > rows.len() {
        rows = saved.values().collect();
        rows.sort_by_cached_key(|grade| (grade.learner.name.to_lowercase(), &grade.learner.stem));
    }
    rows.sort_by_key(|grade| grade.score.is_some());
    let current = rows.iter().copied().filter(|grade| grade.version == method.version);
    ClassReport {
        conditions: method.sentence(rows.len()),
        class: Class { grades: current.collect() },
        confinement: method.launcher().confined_line(),
        keys: method.keys(),
        is_by_scenario: method.is_by_scenario(),
        other_warnings: roster.warnings.clone(),
        rows,
        graded_now,
        version: &method.version,
    }
}

pub fn write_tables(roster: &Roster, report: &ClassReport<'_>) -> Result<(), Problem> {
    write_whole(&roster.out.path.join("class.md"), report.markdown())?;
    write_whole(&roster.out.path.join("class.csv"), report.csv()?)
}
