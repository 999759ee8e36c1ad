//! A connection holds one running program, and passes lines to and from it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ChildStdin;
use std::time::Duration;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::driver::command_log::CommandLog;
use crate::driver::{CommandLine, DriverError, ErrorKind};
use crate::sandbox::{Child, Output, Workspace};
use crate::source::Lines;

pub struct Connection {
    child: Child,
    pipes: Pipes,
    log: CommandLog,
}

struct Pipes {
    requests: ChildStdin,
    /// Opening the lines waits for the first byte, so it happens under the first timeout.
    unopened: Option<Output>,
    replies: Option<Lines<'static>>,
    last_id: u64,
}

impl Connection {
    pub fn spawn(
        command: &CommandLine,
        workspace: &Workspace,
        game_number: u64,
        records_calls: bool,
    ) -> Result<Self, DriverError> {
        let mut log = CommandLog::starting("the program", &command.as_written);
        let (child, requests, stdout) = command
            .in_folder(workspace.path())
            .map(|command| workspace.seeded(command, game_number))
            .and_then(|mut command| {
                command.envs(records_calls.then_some(("FLEETCHECK_CALLS", "1")));
                Child::spawn(&command, None, &workspace.sandbox)
            })
            .map_err(|error| command.cannot_start(workspace.path(), &error))
            .inspect_err(|error| log.did_not_start(error))?;
        let pipes = Pipes { requests, unopened: Some(stdout), replies: None, last_id: 0 };
        Ok(Self { child, pipes, log })
    }

    /// Sends a request under a new id, and returns the reply with that id.
    pub fn exchange(
        &mut self,
        request: Value,
        timeout: Duration,
    ) -> Result<Map<String, Value>, DriverError> {
        let op = request["op"].as_str().unwrap_or_default().to_owned();
        let answer = self.child.tree.within(timeout, || self.pipes.exchange(request, &self.child));
        if !matches!(answer, Ok(Ok(Some(_))))
            && let Some(error) = self.past_limit()
        {
            return Err(error);
        }
        match answer {
            Ok(Ok(Some(reply))) => Ok(reply),
            Ok(Ok(None)) => {
                let error = match self.child.await_exit() {
                    Some(exit) => {
                        self.log.exited(&exit);
                        DriverError::exited(ErrorKind::Stopped, "the program ended", &exit)
                    }
                    None => DriverError::new("the program closed its output"),
                };
                Err(error.followed_by(&format!(" before it answered `{op}`")))
            }
            Ok(Err(error)) => Err(DriverError::with_detail(
                ErrorKind::Stopped,
                format_args!("the program's answer to `{op}` cannot be read"),
                error,
            )),
            Err(limit) => {
                self.log.timed_out(limit);
                let seconds = limit.as_secs_f64();
                Err(DriverError::new(format_args!(
                    "the program did not answer `{op}` within {seconds} s"
                ))
                .worth_a_second_try())
            }
        }
    }

    pub fn past_limit(&self) -> Option<DriverError> {
        self.child.tree.excess().map(|excess| DriverError::past_limit("the program", excess))
    }

    /// Kills the program, and adds its last lines of output to the error.
    pub fn fail(self, error: DriverError) -> DriverError {
        let output = self.child.kill_and_take_output();
        self.log.failed(&error, &output);
        error.after_output(&output)
    }

    /// Logs a crash that the host has caught, after which the process goes on.
    pub fn log_crash(&self, crash: &DriverError) {
        self.log.failed(crash, &self.child.output());
    }
}

impl Pipes {
    /// Returns `None` at the end of the program's output.
    fn exchange(
        &mut self,
        mut request: Value,
        child: &Child,
    ) -> io::Result<Option<Map<String, Value>>> {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        // If the program has gone, what it left on its output says more than this error would.
        _ = self.requests.write_all(format!("{request}\n").as_bytes());
        if let Some(stdout) = self.unopened.take() {
            self.replies = Some(Lines::new(stdout)?);
        }
        while let Some(line) = self.replies.as_mut().map(Lines::read).transpose()?.flatten() {
            match reply_to(self.last_id, &line) {
                Some(reply) => return Ok(Some(reply)),
                None if line.is_empty() => {}
                None => child.keep_output(&[&line[..], b"\n"].concat()),
            }
        }
        Ok(None)
    }
}

/// Returns `None` if the line is not the reply with this id, but other output from the program.
pub fn reply_to(id: u64, line: &[u8]) -> Option<Map<String, Value>> {
    let line = String::from_utf8_lossy(line);
    let written: HashMap<String, &RawValue> = serde_json::from_str(&line).ok()?;
    // Valid JSON can nest too deep for a `Value`, or hold half a character. Its text will do.
    let value =
        |raw: &RawValue| serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().into());
    let fields: Map<_, _> = written.into_iter().map(|(key, raw)| (key, value(raw))).collect();
    (fields.get("id")?.as_f64()? == id as f64).then_some(fields)
}
