//! This module implements `fleetcheck completions`.

use clap_complete::Shell;

use super::output::{self, Outcome};

/// Print a script that lets your shell complete these commands.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fleetcheck completions bash > ~/.local/share/bash-completion/completions/fleetcheck"
)]
pub struct Args {
    /// The shell that you use.
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Outcome {
    // The script is written to memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "fleetcheck", &mut script);
    output::print(String::from_utf8_lossy(&script))?;
    Ok(true)
}
