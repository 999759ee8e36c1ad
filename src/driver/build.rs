//! Runs an assignment's `build` command on one submission.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use super::command_log::CommandLog;
use super::error::last_lines;
use super::runtime_errors::doubt_about;
use super::{CommandLine, Doubt, DoubtKind, DriverError, ErrorKind};
use crate::sandbox::{Child, Output, Stopwatch, Workspace, briefly_await};

const FIRST_BYTES: usize = 64 << 10;
const LAST_BYTES: usize = 4 << 10;
const ERROR_LINES: usize = 15;

pub fn run_build(
    command: &CommandLine,
    workspace: &Workspace,
    limit: Duration,
) -> Result<(), DriverError> {
    let mut log = CommandLog::starting("the build", &command.as_written);
    let (child, mut output) =
        spawn(command, workspace).inspect_err(|error| log.did_not_start(error))?;
    let reader = thread::spawn(move || {
        let mut kept = KeptOutput::default();
        _ = io::copy(&mut output, &mut kept);
        kept
    });
    let mut stopwatch = Stopwatch::without_allowance(limit);
    while child.tree.exit().is_none()
        && !child.tree.is_killed()
        && stopwatch.exceeded(child.tree.leader_id()).is_none()
    {
        thread::sleep(Duration::from_millis(2));
    }
    let exit = child.tree.exit();
    let excess = child.tree.excess();
    // A daemon that the build has left would hold its output open.
    drop(child);

    let error = if let Some(excess) = excess {
        DriverError { kind: ErrorKind::DidNotLoad, ..DriverError::past_limit("the build", excess) }
    } else if let Some(exit) = exit {
        log.exited(&exit);
        if exit.is_success {
            return Ok(());
        }
        DriverError::exited(ErrorKind::DidNotLoad, "the build failed", &exit)
    } else {
        log.timed_out(limit);
        let cause = format!("the build did not finish within {} s", limit.as_secs_f64());
        // A slow network or machine looks just the same.
        DriverError::in_doubt(Doubt::new(DoubtKind::SlowBuild, cause))
    };
    briefly_await(|| reader.is_finished());
    let kept = if reader.is_finished() {
        reader.join().unwrap_or_default()
    } else {
        KeptOutput::default()
    };
    log.failed(&error, &readable_text(&kept.last, workspace));
    let mut error = error.with_output(first_errors(&readable_text(&kept.first, workspace)));
    // A tool often gives the real cause only at the end.
    if error.doubt.is_none() && !error.needs_second_try {
        let last = last_lines(&readable_text(&kept.last, workspace));
        error.doubt = doubt_about(&error, &last, workspace).map(Box::new);
    }
    Err(error)
}

fn spawn(command: &CommandLine, workspace: &Workspace) -> Result<(Child, Output), DriverError> {
    let context = "the build cannot be started";
    if let Some(missing) = command.missing_program() {
        let detail = format!("`{missing}` is not installed");
        return Err(DriverError::with_detail(ErrorKind::Misconfigured, context, detail));
    }
    let shell = command.in_shell(workspace.path());
    match shell.and_then(|shell| Child::spawn(&shell, None, &workspace.sandbox)) {
        Ok((child, _stdin, output)) => Ok((child, output)),
        Err(error) => Err(DriverError::of_machine(context, error)),
    }
}

/// A build may print without end, so we keep only its start for feedback and its end for the log.
#[derive(Default)]
struct KeptOutput {
    first: Vec<u8>,
    last: Vec<u8>,
}

impl Write for KeptOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = FIRST_BYTES - self.first.len();
        self.first.extend(bytes.iter().take(room));
        self.last.extend(bytes);
        self.last.drain(..self.last.len().saturating_sub(LAST_BYTES));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Removes colours and this machine's paths.
fn readable_text(output: &[u8], workspace: &Workspace) -> String {
    let text = String::from_utf8_lossy(output);
    workspace.tidy(&anstream::adapter::strip_str(&text).to_string())
}

/// Returns the lines from the first error on. Later errors mostly follow from the first one, and
/// warnings may come before it.
fn first_errors(output: &str) -> Vec<String> {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let first = lines.iter().position(|line| {
        ["error:", "error[", "[error]", "error in ", "undefined reference", "cannot find -l"]
            .iter()
            .any(|sign| line.to_lowercase().contains(sign))
    });
    lines[first.unwrap_or(0)..]
        .iter()
        .take(ERROR_LINES)
        .map(|line| line.chars().take(300).collect())
        .collect()
}
