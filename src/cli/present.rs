//! The output formats of `fleetcheck verify`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::output;
use crate::class::{SavedLine, SavedReview, Score};
use crate::grade::{Assignment, GradingResult};
use crate::report::github::{self, Annotator};
use crate::report::{RunReport, gradescope, json, junit, rubric, table};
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
    pub fn scenarios(self, report: &RunReport<'_>, ending: &Ending) -> Result<(), Problem> {
        let Ending { strict, why_not_green, .. } = *ending;
        match self {
            Self::Table => output::print(table::results(report)),
            Self::Json => output::print_json(&json::results(report.run, why_not_green)),
            Self::Junit => output::print(junit::results(report.run, strict, why_not_green)?),
            Self::Github => {
                print_for_github(annotator().results(report.run, strict), report, why_not_green)
            }
            Self::Gradescope => Ok(()),
        }
    }

    pub fn rubric(
        self,
        assignment: &Assignment,
        result: &GradingResult,
        ending: &Ending,
    ) -> Result<(), Problem> {
        let Ending { strict, why_not_green, .. } = *ending;
        match self {
            Self::Table => output::print(format_args!(
                "{}{}\n",
                rubric::text(result),
                result.confinement.sentence
            )),
            Self::Json => {
                let mut document = json::results(&result.run, why_not_green);
                document["score"] = Score::of(&result.lines).share().into();
                document["review"] = serde_json::json!(SavedReview::of(result));
                document["criteria"] = json::criteria(&SavedLine::all_of(result));
                if let Some(hidden) = &result.hidden {
                    document["hidden"] = serde_json::json!(hidden.counts);
                }
                output::print_json(&document)
            }
            Self::Junit => output::print(junit::results(&result.run, strict, why_not_green)?),
            Self::Github => print_for_github(
                annotator().rubric(assignment, result),
                &RunReport::of_grade(result),
                why_not_green,
            ),
            Self::Gradescope => output::print_json(&gradescope::results(result)),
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
    Annotator { prefix: prefix.unwrap_or_default() }
}

fn print_for_github(
    mut annotations: String,
    report: &RunReport<'_>,
    why_not_green: Option<&str>,
) -> Result<(), Problem> {
    if let Some(why) = why_not_green
        && annotations.is_empty()
    {
        annotations = annotator().error("fleetcheck", &Problem::new(why));
    }
    output::print(annotations + &github::without_commands(&table::totals(report)))?;
    append_step_summary(report, why_not_green)
}

fn append_step_summary(report: &RunReport<'_>, why_not_green: Option<&str>) -> Result<(), Problem> {
    let Some(path) =
        std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        return Ok(());
    };
    let append = |mut file: File| {
        // The report knows nothing of --strict or --check, so their objections go above it.
        let warning = why_not_green
            .map(|why| format!("**This step failed: {why}.**\n\n"))
            .unwrap_or_default();
        let room =
            github::SUMMARY_BYTES.saturating_sub(file.metadata()?.len() as usize + warning.len());
        file.write_all((warning + &github::step_summary(report, room)).as_bytes())
    };
    File::options()
        .append(true)
        .create(true)
        .open(&path)
        .and_then(append)
        .map_err(|error| Problem::cannot("write", &path, error))
}
