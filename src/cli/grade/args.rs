//! The arguments of `fleetcheck grade`.

use std::path::PathBuf;

use crate::cli::output::Format;
use crate::cli::target::Running;
use crate::cli::verify::Narrowing;

/// Grade each submission, and write a class table and feedback.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  fleetcheck grade --assignment assignment.yaml submissions/*
  fleetcheck grade --assignment assignment.yaml submissions.zip --gradebook export.csv --column Battleship
  fleetcheck grade --assignment assignment.yaml      # after a change to the points or to adjustments.yaml
  fleetcheck grade submissions/* --scenarios scenarios/fleet-6x6 --tag basics,repeat \
      --target "python3 {course}/adapter/host.py""#)]
pub struct Args {
    /// A folder or zip for each submission, or a download from Canvas, Moodle or Gradescope. If you name none,
    /// the scores are worked out again from the saved verdicts.
    #[arg(value_name = "PATH", required_unless_present = "assignment")]
    pub paths: Vec<PathBuf>,
    /// The assignment file, which has the rules and the rubric, and says how to play a submission.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "scenarios", "filter", "tags", "keys"])]
    pub assignment: Option<PathBuf>,
    /// The gradebook that you exported from Canvas or Moodle. A filled-in copy is saved as gradebook.csv.
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook column to fill in, if there are several. The start of its name is enough.
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    /// To grade without an assignment, give the command to run in each submission. `{course}` stands for the course folder.
    #[arg(long, value_name = "COMMAND", required_unless_present = "assignment")]
    pub target: Option<String>,
    /// A scenario file or folder; give it again to add another [default: the course's scenarios/].
    #[arg(long, value_name = "PATH")]
    pub scenarios: Vec<PathBuf>,
    #[command(flatten)]
    pub narrowing: Narrowing,
    /// Write the class table and the feedback here [default: the course's grades/].
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Play every submission, even one that is unchanged since it was graded.
    #[arg(long, requires = "paths")]
    pub force: bool,
    /// Also write class.html, and a web page for each learner. They need no server.
    #[arg(long)]
    pub html: bool,
    /// How many submissions run at once [default: the number of cores].
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub running: Running,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}
