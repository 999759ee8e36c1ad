//! Talks to a console program that has no description yet: it types lines, and returns what comes back.

use std::sync::Arc;
use std::time::Duration;

use super::ConsoleDescription;
use super::dialogue::{Dialogue, Program, text_of};
use super::line::Typing;
use super::placing::launch;
use crate::driver::error::last_lines;
use crate::driver::supervised::{Conditions, with_any_doubt};
use crate::driver::{DriverError, Exchange};
use crate::sandbox::Workspace;

pub struct RawConsole {
    /// This field comes before `program`, so that the process ends before its folder is removed.
    dialogue: Option<Dialogue>,
    program: Program,
}

impl RawConsole {
    /// Only the description's `command`, `start`, `answer` and `prompt` are used.
    pub fn new(
        description: Arc<ConsoleDescription>,
        workspace: Arc<Workspace>,
        timeout: Duration,
    ) -> Self {
        Self { dialogue: None, program: Program::new(description, workspace, timeout) }
    }

    /// Returns another console for the same program, which can run at the same time.
    pub fn duplicate(&self) -> Option<Self> {
        let Program { description, workspace, timeout, .. } = &self.program;
        Some(Self::new(description.clone(), Arc::new(workspace.duplicate().ok()?), *timeout))
    }

    /// Runs the program afresh, and returns what it prints before it waits. The number is its seed.
    pub fn start(&mut self, game_number: u64) -> Result<String, DriverError> {
        self.dialogue = None;
        self.program.game_number = game_number;
        let mut log = Vec::new();
        match launch(&self.program, &[], "", &mut log) {
            Ok(dialogue) => self.dialogue = Some(dialogue),
            Err(error) => return Err(self.explained(error, &log)),
        }
        Ok(text_of(&log))
    }

    pub fn type_line(&mut self, line: &str) -> Result<String, DriverError> {
        let Some(dialogue) = &mut self.dialogue else { return Ok(String::new()) };
        let mut log = Vec::new();
        if let Err(error) = dialogue.say_all(&self.program, &[Typing::Line(line.into())], &mut log)
        {
            self.dialogue = None;
            return Err(self.explained(error, &log));
        }
        Ok(text_of(&log))
    }

    fn explained(&self, error: DriverError, log: &[Exchange]) -> DriverError {
        let printed = last_lines(&text_of(log));
        with_any_doubt(error, &printed, &self.program.workspace, Conditions::default())
    }

    pub fn has_ended(&self) -> bool {
        self.dialogue.as_ref().is_none_or(|dialogue| dialogue.exit.is_some())
    }

    /// Returns whether the program has been seen to sleep for effect.
    pub fn sleeps(&self) -> bool {
        self.program.has_slept.get()
    }
}
