//! The arguments of `fleetcheck verify`.

use std::path::PathBuf;

use crate::cli::present::Format;
use crate::cli::target::Choice;
use crate::source::Problem;
use crate::verify::{JudgingPolicy, Keys, Selection};

/// Replay scenarios and write the report.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  fleetcheck verify
  fleetcheck verify --check
  fleetcheck verify scenarios/fleet-6x6 --tag repeat --out repeats
  fleetcheck verify scenarios/fleet-6x6 --browser page.html --out page-report
  fleetcheck verify --assignment ../../assignment.yaml
  fleetcheck verify --assignment ../../assignment.yaml --filter repeat-hit
  fleetcheck verify --tag hunt --target "python3 adapter/host.py""#)]
pub struct Args {
    /// Scenario files or folders [default: the course's scenarios/].
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Check the game in the current folder against this assignment's rubric.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "outside", "tags", "keys", "bless", "watch"])]
    pub assignment: Option<PathBuf>,
    /// Print what was typed or clicked at every step, what came back, and which pattern read it.
    #[arg(long, requires = "assignment")]
    pub transcript: bool,
    /// Write the reports here [default: reports/, for a full run on the reference machine].
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write report.html, a page that needs no server.
    #[arg(long, conflicts_with = "check")]
    pub html: bool,
    /// Write nothing. Print a diff and fail if the saved reports are out of date, or if --bless would change a file.
    #[arg(long)]
    pub check: bool,
    /// Also fail if a scenario is partial or not-performed.
    #[arg(long)]
    pub strict: bool,
    /// Show every scenario, and not only those that fail.
    #[arg(short, long)]
    pub verbose: bool,
    /// First rewrite each scenario that fails or expects nothing, so that it expects the answers that the rules give.
    #[arg(long, conflicts_with_all = ["keys", "outside"])]
    pub bless: bool,
    /// Run again whenever a scenario, a fixture or the page changes.
    #[arg(long, conflicts_with = "bless")]
    pub watch: bool,
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub narrowing: Narrowing,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct Narrowing {
    /// Run only scenarios with this text in their name or path. With an assignment, it chooses rubric lines.
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Run only scenarios with this tag; give it again to add another.
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    pub tags: Vec<String>,
    /// Check only these `expect` keys, such as result,shots.
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    pub keys: Vec<String>,
}

impl Narrowing {
    pub fn selection(&self) -> Result<Selection, Problem> {
        Ok(Selection {
            filter: self.filter.clone(),
            tags: self.tags.clone(),
            policy: JudgingPolicy { keys: Keys::parse(&self.keys)?, tolerance: None },
        })
    }
}
