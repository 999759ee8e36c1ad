//! A dialogue talks to one running program. It types a line only when the program waits, answers
//! the program's questions, and tracks which line of a list the program wants next.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::ConsoleDescription;
use super::colours::ColouredText;
use super::crash::find_crash;
use super::line::Typing;
use super::prompt::Prompt;
use super::terminal::{Pause, Terminal};
use crate::driver::command_log::CommandLog;
use crate::driver::patterns::Word;
use crate::driver::{DriverError, ErrorKind, Exchange};
use crate::sandbox::{Exit, Workspace};

/// A program that asks one question for ever is stuck.
const MOST_ANSWERS: usize = 20;

const MOST_MISSING_WORDS: usize = 2;
const NO_CELL: &str = "999";

/// Every run of one submission shares these settings.
pub struct Program {
    pub description: Arc<ConsoleDescription>,
    pub workspace: Arc<Workspace>,
    pub timeout: Duration,
    /// This seeds the program's own randomness, where its runtime lets us.
    pub game_number: u64,
    /// This game has been started again this often, each time with another seed.
    pub restarts: Cell<u64>,
    /// Finding out that the program always has a timer due takes a whole timeout, so it is done once.
    pub always_ticks: Cell<bool>,
    pub has_slept: Cell<bool>,
}

impl Program {
    pub fn new(
        description: Arc<ConsoleDescription>,
        workspace: Arc<Workspace>,
        timeout: Duration,
    ) -> Self {
        Self {
            description,
            workspace,
            timeout,
            game_number: 1,
            restarts: 0.into(),
            always_ticks: false.into(),
            has_slept: false.into(),
        }
    }
}

pub struct Dialogue {
    terminal: Terminal,
    command_log: CommandLog,
    pub exit: Option<Exit>,
    /// This is true if we had to guess that the program was waiting, because the system could not
    /// tell.
    pub has_guessed: bool,
    pub prompt: Prompt,
    /// This has been printed since the boards were last read.
    unread: ColouredText,
}

/// This tracks how far a program has got in a list of lines, such as a row and then a column.
#[derive(Default)]
pub struct ListState {
    /// These are the prompts that the program showed before each line.
    prompts: Vec<Prompt>,
    /// These are the first lines of the last list, if the program still holds them and asks again
    /// only for the rest.
    kept: Vec<String>,
    /// The program has a prompt for each line, and we can tell which line it now waits for.
    pub is_in_step: bool,
}

impl ListState {
    /// Returns whether these lines agree with the lines that the program still holds.
    pub fn can_continue_with(&self, lines: &[String]) -> bool {
        lines.starts_with(&self.kept)
    }
}

impl Dialogue {
    /// Starts the program and types the `start` lines.
    pub fn open(program: &Program, log: &mut Vec<Exchange>) -> Result<Self, DriverError> {
        let command = &program.description.command;
        let folder = program.workspace.path();
        let mut command_log = CommandLog::starting("the console program", &command.as_written);
        let mut terminal = command
            .in_folder(folder)
            .map(|command| {
                program
                    .workspace
                    .seeded(command, program.game_number + 1000 * program.restarts.get())
            })
            .and_then(|command| Terminal::spawn(&command, &program.workspace.sandbox))
            .map_err(|error| command.cannot_start(folder, &io_error(error, &program.workspace)))
            .inspect_err(|error| command_log.did_not_start(error))?;
        terminal.always_ticks = program.always_ticks.get();
        let mut dialogue = Self {
            terminal,
            command_log,
            exit: None,
            has_guessed: false,
            prompt: Prompt::default(),
            unread: ColouredText::default(),
        };
        dialogue.say(program, None, log)?;
        dialogue.say_all(program, &program.description.start, log)?;
        Ok(dialogue)
    }

    pub fn say_all(
        &mut self,
        program: &Program,
        lines: &[Typing],
        log: &mut Vec<Exchange>,
    ) -> Result<(), DriverError> {
        for line in lines {
            self.say(program, Some(line), log)?;
        }
        Ok(())
    }

    /// Ends the program, so that it cannot touch the files of the next run.
    pub fn close(&self) {
        self.terminal.kill();
    }

    /// Returns an error if the program has ended, as it should not have at this moment.
    pub fn check_running(&self, moment: &str, log: &[Exchange]) -> Result<(), DriverError> {
        let Some(exit) = &self.exit else { return Ok(()) };
        let error = find_crash(&text_of(log)).unwrap_or_else(|| {
            DriverError::exited(ErrorKind::Crashed, "the program ended", exit)
                .followed_by(&format!(" {moment}"))
        });
        self.command_log.failed(&error, &text_of(log));
        Err(error)
    }

    /// Returns the texts in which to look for boards. A program that draws with the cursor may print only
    /// the cells that have changed, so then its whole screen comes first.
    pub fn take_outputs(&mut self) -> Vec<ColouredText> {
        self.terminal
            .screen
            .drawing()
            .into_iter()
            .chain([std::mem::take(&mut self.unread)])
            .collect()
    }

    /// Types the lines one at a time, until the program rejects one. Returns the place in the log
    /// where the reply to the last typed line begins, since the earlier replies are only prompts.
    pub fn say_list(
        &mut self,
        program: &Program,
        lines: &[String],
        state: &mut ListState,
        log: &mut Vec<Exchange>,
    ) -> Result<usize, DriverError> {
        let is_rejection = |word| [Word::Invalid, Word::Repeat, Word::Refused].contains(&word);
        state.prompts.resize(lines.len(), Prompt::default());
        let mut typed = std::mem::take(&mut state.kept).len();
        let mut reply = log.len();
        for (index, line) in lines.iter().enumerate().skip(typed) {
            state.prompts[index] = self.prompt.clone();
            reply = log.len();
            self.say(program, Some(&Typing::Line(line.clone())), log)?;
            typed = index + 1;
            // Some programs ask again without an error message. We can see that once we know the
            // next line's prompt.
            let knows_next = state.prompts.get(typed).is_some_and(|next| !next.last.is_empty());
            let asks_again = knows_next && self.prompt.place_among(&state.prompts) == Some(index);
            if asks_again
                || program.description.says.find(is_rejection, &text_of(&log[reply..])).is_some()
            {
                break;
            }
        }
        let mut asked = self.prompt.place_among(&state.prompts);
        if asked.is_none() && program.description.says.finds(Word::Invalid, &self.prompt.last) {
            asked = self.prompt.place_by_words(&state.prompts);
        }
        state.is_in_step = lines.len() > 1 && asked.is_some();
        let asked = asked.filter(|&asked| asked < typed);
        state.kept = lines[..asked.unwrap_or(0)].to_vec();
        Ok(reply)
    }

    /// A program that reads two words says nothing until it has both. So after half an input we
    /// give it more, of a kind that cannot make a cell.
    pub fn complete_bad_input(
        &mut self,
        program: &Program,
        log: &mut Vec<Exchange>,
    ) -> Result<(), DriverError> {
        for _ in 0..MOST_MISSING_WORDS {
            if log.last().is_some_and(|last| last.output.trim().is_empty()) {
                self.say(program, Some(&Typing::Line(NO_CELL.into())), log)?;
            }
        }
        Ok(())
    }

    /// Types a line, unless the program has ended, and answers whatever it then asks.
    fn say(
        &mut self,
        program: &Program,
        line: Option<&Typing>,
        log: &mut Vec<Exchange>,
    ) -> Result<(), DriverError> {
        let mut next = line;
        for _ in 0..MOST_ANSWERS {
            if self.exit.is_some() {
                return Ok(());
            }
            self.exchange(program, next, log)?;
            let output = log.last().map_or("", |exchange| &exchange.output);
            let answer =
                program.description.answers.iter().find(|(question, _)| question.is_match(output));
            let Some((_, answer)) = answer else { return Ok(()) };
            next = Some(answer);
        }
        let error = DriverError::new("the program asks the same question again and again");
        self.command_log.failed(&error, &self.prompt.last);
        Err(error.after_output(&self.prompt.last))
    }

    fn exchange(
        &mut self,
        program: &Program,
        typing: Option<&Typing>,
        log: &mut Vec<Exchange>,
    ) -> Result<(), DriverError> {
        let mut line = None;
        match typing {
            Some(Typing::Line(text)) => self.terminal.type_line(line.insert(text.as_str())),
            Some(Typing::Key(key)) => self.terminal.send(&key.on_a_terminal()),
            None => {}
        }
        let (text, pause) =
            self.terminal.read(program.timeout, program.description.prompt.as_ref());
        self.unread.append(&self.terminal.latest);
        self.unread.push("\n", Default::default());
        // A line editor, and the console of Windows, echo the line whatever the terminal is set to.
        let unechoed = line.and_then(|line| text.strip_prefix(line)?.strip_prefix('\n'));
        let output = program.workspace.tidy(unechoed.unwrap_or(&text));
        if let Some(prompt) = Prompt::at_end_of(&output) {
            self.prompt = prompt;
        }
        program.always_ticks.set(self.terminal.always_ticks);
        program.has_slept.update(|before| before || self.terminal.has_slept);
        match &pause {
            Pause::Exited(exit) => self.command_log.exited(exit),
            Pause::TimedOut(limit) => self.command_log.timed_out(*limit),
            Pause::Waits | Pause::SeemsToWait | Pause::Flooded | Pause::Killed => {}
        }
        let result = self.note_pause(pause, &output);
        if let Err(error) = &result {
            self.command_log.failed(error, &output);
        }
        log.push(Exchange { input: typing.map(Typing::as_input), output });
        result
    }

    /// Notes why the program stopped printing, and returns an error if it has crashed or hung.
    fn note_pause(&mut self, pause: Pause, output: &str) -> Result<(), DriverError> {
        if !matches!(pause, Pause::Waits | Pause::SeemsToWait)
            && let Some(excess) = self.terminal.excess()
        {
            return Err(DriverError::past_limit("the program", excess));
        }
        if let Pause::Flooded = pause {
            return Err(DriverError::new(
                "the program printed more than 1 MB without waiting for input",
            ));
        }
        // A program that goes on, or ends in good order, has caught the error that it printed.
        let has_survived = matches!(
            pause,
            Pause::Waits | Pause::SeemsToWait | Pause::Exited(Exit { is_success: true, .. })
        );
        if !has_survived && let Some(crash) = find_crash(output) {
            return Err(crash);
        }
        match pause {
            Pause::Exited(Exit { signal: Some(signal), was_killed, .. }) => {
                let error =
                    DriverError::with_detail(ErrorKind::Crashed, "the program crashed", signal);
                return Err(DriverError { needs_second_try: was_killed, ..error });
            }
            Pause::TimedOut(limit) => {
                let seconds = limit.as_secs_f64();
                return Err(DriverError::new(format_args!(
                    "the program neither waited for input nor ended within {seconds} s"
                ))
                .worth_a_second_try());
            }
            Pause::Exited(exit) => self.exit = Some(exit),
            Pause::SeemsToWait => self.has_guessed = true,
            Pause::Waits | Pause::Flooded | Pause::Killed => {}
        }
        Ok(())
    }
}

fn io_error(error: std::io::Error, workspace: &Workspace) -> std::io::Error {
    std::io::Error::new(error.kind(), workspace.tidy(&error.to_string()))
}

/// Joins the output with a line break where each line was typed, as a person would see it.
pub fn text_of(exchanges: &[Exchange]) -> String {
    exchanges.iter().map(|exchange| exchange.output.as_str()).collect::<Vec<_>>().join("\n")
}
