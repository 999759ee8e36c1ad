//! The output formats of `fleetcheck verify`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::output;
use crate::grade::{Assignment, GradingResult};
use crate::report::blocks::{as_markdown, as_text};
use crate::report::github::{self, Annotator};
use crate::report::{FeedbackPage, RunReport, gradescope, json, junit, run_table, table};
use crate::source::Problem;
use crate::verify::Run;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Junit,
    Github,
    Gradescope,
}

/// Says how a run ended, once its files are written or checked.
pub struct Ending {
    pub strict: bool,
    pub why_not_green: Option<&'static str>,
    pub remarks: String,
}

impl Format {
    /// Prints a run of scenarios. Gradescope takes only a grade, so its format prints nothing here.
    pub fn scenarios(
        self,
        report: &RunReport<'_>,
        ending: &Ending,
        is_verbose: bool,
    ) -> Result<(), Problem> {
        let Ending { strict, why_not_green, .. } = *ending;
        match self {
            Self::Table => output::print(run_table::results(report, strict, is_verbose)),
            Self::Json => output::print_json(&json::results(report.run, why_not_green)),
            Self::Junit => output::print(junit::results(report.run, strict, why_not_green)?),
            Self::Github => print_for_github(report, ending),
            Self::Gradescope => Ok(()),
        }
    }

    pub fn rubric(
        self,
        assignment: &Assignment,
        result: &GradingResult,
        page: &FeedbackPage<'_>,
        ending: &Ending,
    ) -> Result<(), Problem> {
        let Ending { strict, why_not_green, .. } = *ending;
        let (grade, blocks) = (page.grade, page.blocks());
        let mut text = as_text(&blocks);
        // The score would otherwise have scrolled out of sight.
        if blocks.len() > page.summary().len() {
            text += &format!("\n{}.\n", grade.score_text());
        }
        if let Some(review) = &grade.review {
            text += &format!("For the teacher: {}\n", review.next_step);
        }
        text += &format!("{}\n", result.confinement.sentence);
        match self {
            Self::Table => output::print(text),
            Self::Json => {
                let mut document = json::results(&result.run, why_not_green);
                document["score"] = grade.share().into();
                document["review"] = serde_json::json!(grade.review);
                document["criteria"] = json::criteria(grade);
                if let Some(hidden) = &result.hidden {
                    document["hidden"] = serde_json::json!(hidden.counts);
                }
                output::print_json(&document)
            }
            Self::Junit => output::print(junit::results(&result.run, strict, why_not_green)?),
            Self::Github => {
                let annotations = annotator().rubric(assignment, page);
                // The points of some lines are not the grade.
                let is_whole = grade.lines.len() == assignment.rubric.len();
                let notices =
                    if is_whole { github::classroom_notices(grade) } else { String::new() };
                output::print(annotations + &notices + &github::without_commands(&text))?;
                let summary =
                    as_markdown(&format!("Feedback for {}", assignment.name), &blocks, None);
                append_step_summary(&summary)
            }
            Self::Gradescope => output::print_json(&gradescope::results(result, page)),
        }
    }

    /// Prints the remarks and the last line, and returns whether the run is green.
    pub fn close(
        self,
        run: &Run,
        Ending { why_not_green, remarks, .. }: &Ending,
    ) -> Result<bool, Problem> {
        let closing = match why_not_green {
            Some(why) => format!("FAILED: {why}"),
            None => format!("OK: {}", table::share_checked(run)),
        };
        self.remark(&format!("{remarks}{}\n", table::coloured(why_not_green.is_none(), &closing)))?;
        Ok(why_not_green.is_none())
    }

    /// Remarks are for people, so they stay off a standard output that a program reads.
    pub fn remark(self, text: &str) -> Result<(), Problem> {
        match self {
            Self::Table => return output::print(text),
            Self::Github => output::note(github::without_commands(text)),
            _ => output::note(text),
        }
        Ok(())
    }

    /// Prints what this format adds to the usual messages on standard error.
    pub fn input_errors(self, problems: &[Problem]) {
        if self == Self::Gradescope {
            _ = output::print_json(&gradescope::input_errors(problems));
        }
        if self == Self::Github {
            _ = append_step_summary(&github::input_errors_summary(problems));
            _ = output::print(
                annotator()
                    .errors(problems.iter().map(|problem| ("Input error".into(), problem.clone()))),
            );
        }
    }
}

fn annotator() -> Annotator {
    let checkout = std::env::var_os("GITHUB_WORKSPACE")
        .and_then(|checkout| Path::new(&checkout).canonicalize().ok());
    let prefix = checkout.and_then(|checkout| {
        Some(Path::new(".").canonicalize().ok()?.strip_prefix(checkout).ok()?.to_owned())
    });
    let parts = ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_SHA"].map(std::env::var);
    let files_url = match parts {
        [Ok(server), Ok(repository), Ok(commit)] => format!("{server}/{repository}/blob/{commit}/"),
        _ => String::new(),
    };
    Annotator { prefix: prefix.unwrap_or_default(), files_url }
}

fn print_for_github(report: &RunReport<'_>, ending: &Ending) -> Result<(), Problem> {
    let annotator = annotator();
    let mut annotations = annotator.results(report.run, ending.strict);
    if let Some(why) = ending.why_not_green
        && annotations.is_empty()
    {
        annotations = annotator.error("fleetcheck", &Problem::new(why));
    }
    output::print(annotations + &github::without_commands(&table::totals(report)))?;
    append_step_summary(&github::step_summary(
        report,
        &annotator,
        ending.strict,
        ending.why_not_green,
    ))
}

/// GitHub drops a summary that is too large, so the text is cut to the room that is left.
fn append_step_summary(text: &str) -> Result<(), Problem> {
    let Some(path) =
        std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        return Ok(());
    };
    let append = |mut file: File| {
        let room = github::SUMMARY_BYTES.saturating_sub(file.metadata()?.len() as usize);
        file.write_all(&text.as_bytes()[..text.floor_char_boundary(room)])
    };
    File::options()
        .append(true)
        .create(true)
        .open(&path)
        .and_then(append)
        .map_err(|error| Problem::cannot("write", &path, error))
}
