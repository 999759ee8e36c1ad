//! What went wrong with a target.

use std::fmt::Display;
use std::sync::LazyLock;

use regex::Regex;

use super::doubt::{Doubt, DoubtKind};
use crate::sandbox::{Excess, Exit};

const OUTPUT_LINES: usize = 10;
const LONGEST_LINE: usize = 300;

/// The target crashed, hung or broke the protocol.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DriverError {
    pub kind: ErrorKind,
    /// The whole message, such as "the program crashed at game.py:7: KeyError: 3".
    pub cause: String,
    /// The lines of the target's output that may explain the error.
    pub output: Vec<String>,
    /// This is set if the error may be no fault of the learner's.
    pub doubt: Option<Box<Doubt>>,
    /// An error such as a timeout may be bad luck, so it counts only if it happens again.
    pub needs_second_try: bool,
    /// Feedback has plainer words for these errors.
    pub symptom: Option<Symptom>,
    /// The end of `cause` that says what went wrong, if the start only says where.
    pub(super) detail: Option<String>,
    /// Whether the runtime's report of a crash named a file and a line.
    pub(super) has_crash_line: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// The target ended, hung or answered nonsense.
    Stopped,
    /// The target met an exception or a signal that nobody meant. Repeating this costs no timeout.
    Crashed,
    /// The target does not build or load, so no game can be played.
    DidNotLoad,
    /// The course's own adapter crashed.
    InAdapter,
    /// This machine lacks the program or the browser, or the description cannot be used.
    Misconfigured,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Symptom {
    /// The program ended in good order, when it should have gone on or said something first.
    CleanExit,
    /// The program gave this as the result of an action.
    UnknownResult(String),
}

impl DriverError {
    pub fn new(cause: impl ToString) -> Self {
        Self::of_kind(ErrorKind::Stopped, cause)
    }

    /// Makes an error whose whole message is also its summary.
    pub fn of_kind(kind: ErrorKind, cause: impl ToString) -> Self {
        Self {
            kind,
            cause: cause.to_string(),
            output: Vec::new(),
            doubt: None,
            needs_second_try: false,
            symptom: None,
            detail: None,
            has_crash_line: false,
        }
    }

    /// Makes an error that reads "context: detail", and whose summary is the detail.
    pub fn with_detail(kind: ErrorKind, context: impl Display, detail: impl Display) -> Self {
        let error = Self::of_kind(kind, format_args!("{context}: {detail}"));
        Self { detail: Some(detail.to_string()), ..error }
    }

    /// Makes an error that reads "what at place: words". The place and the words are the runtime's.
    pub fn crash(kind: ErrorKind, what: &str, place: Option<&str>, words: &str) -> Self {
        let error = match place {
            Some(place) => Self::with_detail(kind, format_args!("{what} at {place}"), words),
            None => Self::with_detail(kind, what, words),
        };
        let has_crash_line = place.is_some_and(has_file_and_line) || has_file_and_line(words);
        Self { has_crash_line, ..error }
    }

    /// Makes an error that reads "what (exit status: 1)".
    pub fn exited(kind: ErrorKind, what: &str, exit: &Exit) -> Self {
        let error = Self::of_kind(kind, format_args!("{what} ({})", exit.words));
        let symptom = exit.is_success.then_some(Symptom::CleanExit);
        Self { symptom, needs_second_try: exit.was_killed, ..error }
    }

    pub fn in_doubt(doubt: Doubt) -> Self {
        Self::of_kind(ErrorKind::DidNotLoad, &doubt.cause).doubted(doubt)
    }

    /// Makes an error for something that went wrong on our side, such as a copy that failed.
    pub fn of_machine(context: impl Display, error: impl Display) -> Self {
        Self::in_doubt(Doubt::new(DoubtKind::Machine, format_args!("{context}: {error}")))
    }

    pub fn cannot_put_files_back(error: std::io::Error) -> Self {
        Self::of_machine("the submission's files cannot be put back for the next game", error)
    }

    /// Makes an error that reads "what went past the limit of 1 GB of memory".
    pub fn past_limit(what: &str, excess: Excess) -> Self {
        Self::new(format_args!("{what} went past {excess}")).worth_a_second_try()
    }

    pub fn doubted(self, doubt: Doubt) -> Self {
        Self { doubt: Some(Box::new(doubt)), ..self }
    }

    pub fn worth_a_second_try(self) -> Self {
        Self { needs_second_try: true, ..self }
    }

    /// Adds text to the end of the message, and so to the summary too.
    pub fn followed_by(mut self, text: &str) -> Self {
        self.cause += text;
        if let Some(detail) = &mut self.detail {
            *detail += text;
        }
        self
    }

    /// Adds a second error's message. The summary runs from the first detail to the end.
    #[cfg(any(feature = "browser", test))]
    pub fn joined_with(self, separator: &str, second: Self) -> Self {
        let mut joined = self.followed_by(separator).followed_by(&second.cause);
        joined.detail = joined.detail.or(second.detail);
        joined.has_crash_line |= second.has_crash_line;
        joined
    }

    pub fn with_output(self, output: Vec<String>) -> Self {
        Self { output, ..self }
    }

    /// Keeps the last few lines of the target's output with the error.
    pub fn after_output(self, output: &str) -> Self {
        self.with_output(last_lines(output))
    }

    /// Says what went wrong without saying where. For a crash, this is the exception's own words.
    pub fn summary(&self) -> &str {
        self.detail.as_deref().unwrap_or(&self.cause)
    }

    /// Whether the runtime or the compiler has pointed at a line of code.
    pub fn names_a_line(&self) -> bool {
        self.has_crash_line || self.output.iter().any(|line| has_file_and_line(line))
    }
}

/// Returns the last few lines that are not blank, each cut to a length that a report can show.
pub fn last_lines(output: &str) -> Vec<String> {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(OUTPUT_LINES)..];
    last.iter()
        .map(|line| line.replace('\t', "    ").chars().take(LONGEST_LINE).collect())
        .collect()
}

/// Looks for a place such as "Main.java:12" in what a runtime or a compiler has written.
fn has_file_and_line(text: &str) -> bool {
    static PATTERN: LazyLock<Result<Regex, regex::Error>> =
        LazyLock::new(|| Regex::new(r"\.[a-zA-Z]+:\d"));
    PATTERN.as_ref().is_ok_and(|pattern| pattern.is_match(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(place: Option<&str>) -> DriverError {
        DriverError::crash(ErrorKind::Crashed, "it crashed", place, "KeyError: 3")
    }

    #[test]
    fn a_summary_leaves_out_the_place() {
        let error = crash(Some("game.py:7"));
        assert_eq!(error.cause, "it crashed at game.py:7: KeyError: 3");
        assert_eq!(error.summary(), "KeyError: 3");
        assert_eq!(DriverError::new("it hung").summary(), "it hung");
    }

    #[test]
    fn a_joined_summary_runs_from_the_first_detail() {
        let plain_first = DriverError::new("no board").joined_with("; ", crash(Some("a.js:1")));
        assert_eq!(plain_first.summary(), "KeyError: 3");
        assert!(plain_first.names_a_line());
        let detail_first = crash(None).joined_with("; ", crash(None));
        assert_eq!(detail_first.summary(), "KeyError: 3; it crashed: KeyError: 3");
    }

    #[test]
    fn only_the_targets_own_words_can_name_a_line() {
        assert!(crash(Some("game.py:7")).names_a_line());
        assert!(crash(None).after_output("Main.java:3: error: no").names_a_line());
        assert!(!crash(None).names_a_line());
        assert!(!DriverError::new("example.com:80 is down").names_a_line());
    }
}
