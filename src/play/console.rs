//! The console reads and writes lines, either on a terminal with editing and history or on pipes.

use std::io::{self, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::source::{Lines, Problem};

pub enum Console {
    Terminal(Box<DefaultEditor>),
    /// The pipe is opened at the first read, so that the board is shown before anything waits for
    /// input.
    Piped(Option<Lines<'static>>),
}

impl Console {
    pub fn open() -> Result<Self, Problem> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Piped(None));
        }
        DefaultEditor::new().map(|editor| Self::Terminal(Box::new(editor))).map_err(cannot_read)
    }

    /// Returns `None` at the end of input, or on Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>, Problem> {
        match self {
            Self::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => {
                    editor.add_history_entry(&line).map_err(cannot_read)?;
                    Ok(Some(line))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(cannot_read(error)),
            },
            Self::Piped(Some(lines)) => {
                let line = lines.read().map_err(cannot_read)?;
                Ok(line.map(|line| String::from_utf8_lossy(&line).into()))
            }
            Self::Piped(unopened) => {
                *unopened = Some(Lines::new(io::stdin()).map_err(cannot_read)?);
                self.read(prompt)
            }
        }
    }

    /// Hides one player's ships before the other looks. Returns whether anyone is still there.
    pub fn hand_over(&mut self, message: &str) -> Result<bool, Problem> {
        if let Self::Terminal(editor) = self {
            // The screen, the scroll-back and the history would each give placements away.
            _ = write!(io::stdout(), "\x1b[H\x1b[2J\x1b[3J");
            editor.clear_history().map_err(cannot_read)?;
            self.show(message);
            return Ok(self.read("Press Enter when only they can see. ")?.is_some());
        }
        self.show(message);
        Ok(true)
    }

    /// A failed write is ignored, so that the game goes on and its recording is complete even if
    /// nobody reads the output.
    pub fn show(&self, text: &str) {
        _ = anstream::stdout().write_all(format!("{text}\n").as_bytes());
    }
}

fn cannot_read(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot read the input: {error}"))
}
