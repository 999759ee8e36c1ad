//! A command gives back an outcome, and writes to standard output and standard error. Colour is
//! dropped where it is not wanted.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use crate::report::diagnostic;
use crate::source::Problem;

/// `Ok` says whether everything that a command checked held. `Err` says what is wrong with the
/// command's input.
pub type Outcome = Result<bool, Vec<Problem>>;

/// A closed pipe is not an error, because the exit code still tells the result.
pub fn print(text: impl Display) -> Result<(), Problem> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Every command but `verify` has these two formats.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
}

pub fn print_json(document: &impl serde::Serialize) -> Result<(), Problem> {
    print(serde_json::to_string_pretty(document).map_err(Problem::new)? + "\n")
}

/// If standard error is closed too, there is nobody left to tell.
pub fn note(text: impl Display) {
    _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

pub fn problems(problems: &[Problem]) {
    note(problems.iter().map(diagnostic::problem).collect::<Vec<_>>().join("\n"));
    if problems.len() > 1 {
        note(format_args!("\n{} input errors\n", problems.len()));
    }
}

pub fn warnings(warnings: &[Problem]) {
    for warning in warnings {
        note(diagnostic::warning(warning));
    }
}
