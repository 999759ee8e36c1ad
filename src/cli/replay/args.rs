//! The arguments of `fleetcheck replay`.

use std::path::PathBuf;

use crate::cli::output::Format;

/// Check that a trace, or a shot list from any game, obeys the rules.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fleetcheck replay reports/fleet-6x6.trace.jsonl
  fleetcheck replay games/ --out audit --html
  fleetcheck replay game.jsonl --step 5
  fleetcheck replay game.jsonl --to-scenario scenarios/my-game.yaml
  fleetcheck replay shots.csv --fixture fleet-10x10 --any-fleet")]
pub struct Args {
    /// The traces or shot lists to audit, or folders that hold them. A shot list needs --fixture.
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The board and the ships of a shot list's game. If the fixture does not place its ships, they may lie anywhere.
    #[arg(long, value_name = "FIXTURE", conflicts_with_all = ["diff", "run"])]
    pub fixture: Option<String>,
    /// Let a shot list's ships lie anywhere, even if the fixture places them.
    #[arg(long, requires = "fixture")]
    pub any_fleet: bool,
    /// Use this if a shot list's game says only hit or miss, and never says that a ship has sunk.
    #[arg(long, requires = "fixture")]
    pub silent_sinking: bool,
    /// Write the audit to audit.md in this folder.
    #[arg(long, value_name = "DIR", conflicts_with = "diff")]
    pub out: Option<PathBuf>,
    /// Also write audit.html, a page that needs no server. This needs --out.
    #[arg(long, requires = "out")]
    pub html: bool,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t, conflicts_with_all = ["step", "diff"])]
    pub format: Format,
    /// Draw the board after this action; 0 is the start.
    #[arg(long, value_name = "N", group = "mode")]
    pub step: Option<u64>,
    /// Show how this trace and another differ.
    #[arg(long, value_name = "OTHER", group = "mode", conflicts_with = "run")]
    pub diff: Option<PathBuf>,
    /// Write the game as a scenario, with the answers that the rules give.
    #[arg(long, value_name = "FILE", group = "mode")]
    pub to_scenario: Option<PathBuf>,
    /// Let --to-scenario overwrite its file.
    #[arg(long, requires = "to_scenario")]
    pub force: bool,
    /// Show only this game of the trace, counted from 1. Every game is still audited [default: all; for --step, the first].
    #[arg(long, value_name = "N")]
    pub run: Option<u64>,
}
