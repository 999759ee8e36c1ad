//! What was typed or clicked, what came back, and how it was read.

use crate::game::Cell;
use crate::wording::one_line;

const BRIEF_LINES: usize = 6;

/// A stretch of dialogue with a program or a page.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    /// This says how the answer was read, such as "hit, by the pattern `You hit`".
    pub reading: String,
}

#[derive(Debug, Clone)]
pub struct Exchange {
    /// This is `None` for what the target said unasked, on starting.
    pub input: Option<Input>,
    pub output: String,
}

#[derive(Debug, Clone)]
pub enum Input {
    Typed(String),
    /// The element that matches this selector was clicked. It may be a cell of the board.
    #[cfg_attr(not(feature = "browser"), expect(dead_code, reason = "only a browser clicks"))]
    Clicked(String, Option<Cell>),
    /// These words tell a person to take the step, as in "press the key r".
    Other(String),
    /// An adapter made this call to the learner's code.
    Called(String),
    /// An adapter made this call only to look at the game.
    Observed(String),
}

struct Line<'a> {
    text: String,
    typed: Option<&'a str>,
}

impl Transcript {
    pub fn lines(&self) -> Vec<String> {
        self.all_lines().into_iter().map(|line| line.text).collect()
    }

    /// Returns the lines for a learner, without the boards and without the middle of a long dialogue.
    pub fn brief(&self) -> Vec<String> {
        let mut lines = self.all_lines();
        lines.retain(|line| {
            let mut words = line.text.split(|character: char| !character.is_alphabetic());
            words.any(|word| word.chars().count() > 2)
        });
        if lines.len() > BRIEF_LINES + 1 {
            // At a start it is the last lines that went wrong, and in a shot the first.
            let is_start = self.exchanges.first().is_some_and(|first| first.input.is_none());
            let kept_first = if is_start { 0 } else { BRIEF_LINES / 2 };
            let dropped = kept_first..lines.len() - (BRIEF_LINES - kept_first);
            // The fleet is in what was typed, so that stays.
            let typed = lines[dropped.clone()].iter().filter_map(|line| line.typed);
            let typed: Vec<_> = typed.map(|text| format!("\"{}\"", one_line(text))).collect();
            let text = if typed.is_empty() {
                "      …".into()
            } else {
                format!("typed {}", typed.join(", "))
            };
            lines.splice(dropped, [Line { text, typed: None }]);
        }
        lines.into_iter().map(|line| line.text).collect()
    }

    fn all_lines(&self) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        let mut push =
            |text: String, typed| lines.push(Line { text: one_line(&text).into_owned(), typed });
        for Exchange { input, output } in &self.exchanges {
            match input {
                Some(Input::Typed(text)) => push(format!("typed \"{text}\""), Some(text.as_str())),
                Some(Input::Clicked(selector, _)) => push(format!("clicked {selector}"), None),
                Some(Input::Called(call) | Input::Observed(call)) => {
                    push(format!("called {call}"), None)
                }
                Some(Input::Other(step)) => push(format!("step: {step}"), None),
                None => {}
            }
            for line in output.lines().filter(|line| !line.trim().is_empty()) {
                push(format!("      | {}", line.trim_end()), None);
            }
        }
        if !self.reading.is_empty() {
            push(format!("read: {}", self.reading), None);
        }
        lines
    }
}
