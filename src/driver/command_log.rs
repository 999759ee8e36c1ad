//! Logs each command that is run for a submission, so that a teacher can see why it failed.
//!
//! Each submission's log listens only to the thread that grades it, so nothing here may be called
//! from a thread that reads output or watches deadlines.

use std::time::Duration;

use tracing::info;

use super::DriverError;
use super::error::last_lines;
use crate::sandbox::Exit;

/// Keep this for as long as the process. Dropping a process kills it, so if no other ending has
/// been logged by then, the log says that we killed it.
pub struct CommandLog {
    /// How the log names the command, such as "the build `make`".
    name: String,
    has_ended: bool,
}

impl CommandLog {
    pub fn starting(role: &str, as_written: &str) -> Self {
        let name = format!("{role} `{as_written}`");
        info!("Starting {name}.");
        Self { name, has_ended: false }
    }

    pub fn did_not_start(&mut self, error: &DriverError) {
        self.has_ended = true;
        self.failed(error, "");
    }

    pub fn exited(&mut self, exit: &Exit) {
        self.has_ended = true;
        let how = exit.signal.as_ref().unwrap_or(&exit.words);
        info!("The process of {} ended ({how}).", self.name);
    }

    pub fn timed_out(&mut self, limit: Duration) {
        self.has_ended = true;
        info!("fleetcheck killed {} at its timeout of {} s.", self.name, limit.as_secs_f64());
    }

    pub fn failed(&self, error: &DriverError, output: &str) {
        info!("Running {} failed: {}", self.name, error.cause);
        let lines = last_lines(output);
        if !lines.is_empty() {
            info!("Its last lines of output were:\n    {}", lines.join("\n    "));
        }
    }
}

impl Drop for CommandLog {
    fn drop(&mut self) {
        if !self.has_ended {
            info!("fleetcheck killed {}, which it no longer needed.", self.name);
        }
    }
}
