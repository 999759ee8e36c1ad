//! Arguments to calls, and results to exit codes. Each command has a file.

mod assignment;
mod bless;
mod completions;
mod describe;
mod explore;
mod faults;
mod fuzz;
mod generate;
mod grade;
mod init;
mod inputs;
mod keyword;
mod output;
mod page;
mod play;
mod present;
mod replay;
mod schema;
mod serve;
mod simulate;
mod target;
mod verify;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::sandbox;

/// A record-and-replay verifier for Battleship.
#[derive(Parser)]
#[command(
    name = "fleetcheck",
    version,
    after_help = "Exit codes:\n  0  All is well.\n  1  A check failed, or a grade needs review.\n  2  The command or an input file has a mistake."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Args),
    Replay(replay::Args),
    Grade(grade::Args),
    Describe(describe::Args),
    Generate(generate::Args),
    Fuzz(fuzz::Args),
    Explore(explore::Args),
    Faults(faults::Args),
    Play(play::Args),
    Serve(serve::Args),
    Page(page::Args),
    Simulate(simulate::Args),
    Init(init::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Each command under those who use it most.
const GROUPS: &[(&str, &[&str])] = &[
    ("For reviewers", &["replay", "serve"]),
    (
        "For course maintainers",
        &[
            "init",
            "grade",
            "describe",
            "generate",
            "fuzz",
            "faults",
            "explore",
            "schema",
            "completions",
        ],
    ),
    ("For CI, and for maintainers too", &["verify"]),
    ("The games", &["play", "page", "simulate"]),
];

/// clap lists commands under one heading, so the template does it.
fn command() -> clap::Command {
    let (command, mut listed) = (Cli::command(), String::new());
    let styles = command.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    for (users, names) in GROUPS {
        listed += &format!("{heading}{users}:{heading:#}\n");
        for own in names.iter().filter_map(|name| command.find_subcommand(name)) {
            listed += &format!(
                "  {literal}{:<13}{literal:#}{}\n",
                own.get_name(),
                own.get_about().unwrap_or_default()
            );
        }
        listed += "\n";
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listed}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    command.help_template(template)
}

/// Runs the command line, as the `fleetcheck` binary does. The first argument is the program's name.
///
/// To confine a submission, fleetcheck starts itself again. If your program passes other arguments
/// than its own, `grade` needs the `fleetcheck` binary on `PATH` for that.
///
/// It is meant to be the last thing a process does, and leaves memory for the exit to free.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if let [_, first, rest @ ..] = &arguments[..]
        && first == sandbox::ENTER
    {
        return sandbox::linux::enter(rest);
    }
    if std::env::args_os().eq(arguments.iter().cloned()) {
        sandbox::linux::use_this_program_as_helper();
    }
    let cli = match command()
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    let outcome = match cli.command {
        Command::Verify(args) => verify::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Faults(args) => faults::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Describe(args) => describe::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Fuzz(args) => fuzz::run(&args),
        Command::Page(args) => page::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(problems) => {
            output::problems(&problems);
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_in_one_group() {
        let mut grouped: Vec<_> =
            super::GROUPS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
        let command = super::command();
        let mut all: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
        grouped.sort_unstable();
        all.sort_unstable();
        assert_eq!(grouped, all);
    }
}
