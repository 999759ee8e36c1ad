//! Replays a trace on a new machine, a line at a time, and compares everything that it records.

use serde_json::Value;

use crate::format::Problem;
use crate::format::trace::{ActionLine, Content, Line, TraceReader, write_end};
use crate::game::{Action, Events, Game};

pub struct Audit<'a> {
    reader: TraceReader<'a>,
    /// The run that has begun and not yet ended, with how many actions it has had.
    open: Option<(Game, u64)>,
    text: String,
}

/// A line that agrees with the replay.
pub enum Progress<'a> {
    Began { name: String, game: &'a Game },
    Acted { seq: u64, action: Action, events: Events, game: &'a Game },
    Ended,
}

pub enum Stop {
    /// The file is no trace that can be read.
    Unreadable(Problem),
    Disagrees(Box<Finding>),
    /// All that is there agrees, but the last run has no end.
    Incomplete(Problem),
}

pub struct Finding {
    pub problem: Problem,
    /// Where the values differ: a path such as `after.hits`, recorded, and replayed.
    pub values: Vec<[String; 3]>,
}

impl<'a> Audit<'a> {
    pub fn new(reader: TraceReader<'a>) -> Self {
        Self { reader, open: None, text: String::new() }
    }

    /// The line behind the latest progress.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// `None` once the whole trace has agreed.
    pub fn advance(&mut self) -> Result<Option<Progress<'_>>, Stop> {
        let Some(Line { text, content, .. }) = self.reader.read().map_err(Stop::Unreadable)? else {
            return match &self.open {
                Some((_, seq)) => {
                    Err(self.incomplete(&format!("it stops after action {seq}, with no end line")))
                }
                None => Ok(None),
            };
        };
        self.text = text;
        let done = self.open.as_ref().map(|(_, seq)| *seq);
        let objection = match (content, done) {
            (Content::Header { name, fixture }, None) => {
                return Ok(Some(Progress::Began {
                    name,
                    game: &self.open.insert((Game::new(fixture), 0)).0,
                }));
            }
            (Content::Action { seq, action }, Some(done)) if seq == done + 1 => {
                return self.act(action);
            }
            (Content::End(count), Some(done)) if count == done => {
                let mut replayed = Vec::new();
                write_end(&mut replayed, done);
                compare(
                    &self.reader,
                    &self.text,
                    &replayed,
                    format_args!("the end line is not as replayed"),
                )?;
                self.open = None;
                return Ok(Some(Progress::Ended));
            }
            (Content::Cut, _) => {
                let (cut, incomplete) = (
                    self.disagreement("this line is cut short"),
                    self.incomplete("its last line is cut short"),
                );
                return Err(if matches!(self.reader.read(), Ok(None)) { incomplete } else { cut });
            }
            (Content::Foreign(why), _) => format!("this line does not belong in a trace: {why}"),
            (_, None) => "this line follows the end of its run".into(),
            (Content::Header { .. }, Some(done)) => {
                format!("a new run begins after action {done}, so the one before is incomplete")
            }
            (Content::End(count), Some(done)) => {
                format!("the end line is recorded as {count} actions, but {done} were replayed")
            }
            (Content::Action { seq, .. }, Some(done)) => {
                let how = if seq <= done { "doubled" } else { "dropped" };
                format!(
                    "action {seq} is recorded where {} is next, so a line is {how} or out of order",
                    done + 1
                )
            }
        };
        Err(self.disagreement(&objection))
    }

    fn act(&mut self, action: Action) -> Result<Option<Progress<'_>>, Stop> {
        let Some((game, seq)) = &mut self.open else { return Ok(None) };
        *seq += 1;
        let (events, mut replayed) = (game.act(&action), Vec::with_capacity(self.text.len() + 1));
        ActionLine { seq: *seq, action: &action, events: &events, game }.write(&mut replayed);
        compare(
            &self.reader,
            &self.text,
            &replayed,
            format_args!("action {seq} disagrees with the replay"),
        )?;
        Ok(Some(Progress::Acted { seq: *seq, action, events, game }))
    }

    fn incomplete(&self, how: &str) -> Stop {
        Stop::Incomplete(
            self.reader.problem(&self.text, format_args!("the trace is incomplete: {how}")),
        )
    }

    fn disagreement(&self, message: &str) -> Stop {
        Stop::Disagrees(Box::new(Finding {
            problem: self.reader.problem(&self.text, message),
            values: Vec::new(),
        }))
    }
}

/// Spacing and the order of keys do not count, and nor does how the action is spelt.
fn compare(
    reader: &TraceReader<'_>,
    recorded: &str,
    replayed: &[u8],
    message: std::fmt::Arguments<'_>,
) -> Result<(), Stop> {
    if recorded.as_bytes() == replayed.trim_ascii_end() {
        return Ok(());
    }
    let parse = |line: &[u8]| {
        let mut line: serde_json::Map<_, _> = serde_json::from_slice(line).unwrap_or_default();
        line.shift_remove("action");
        Value::Object(line)
    };
    let mut values = Vec::new();
    differences("", Some(&parse(recorded.as_bytes())), Some(&parse(replayed)), &mut values);
    if values.is_empty() {
        Ok(())
    } else {
        Err(Stop::Disagrees(Box::new(Finding {
            problem: reader.problem(recorded, message),
            values,
        })))
    }
}

/// Adds each path at which two JSON values differ, with the value on either side.
pub fn differences(
    path: &str,
    left: Option<&Value>,
    right: Option<&Value>,
    found: &mut Vec<[String; 3]>,
) {
    match (left, right) {
        _ if left == right => {}
        (Some(Value::Number(left)), Some(Value::Number(right)))
            if left.as_f64() == right.as_f64() => {}
        (Some(Value::Object(left)), Some(Value::Object(right))) => {
            for key in left.keys().chain(right.keys().filter(|key| !left.contains_key(*key))) {
                differences(
                    format!("{path}.{key}").trim_start_matches('.'),
                    left.get(key),
                    right.get(key),
                    found,
                );
            }
        }
        (Some(Value::Array(left)), Some(Value::Array(right)))
            if left.iter().any(Value::is_object) =>
        {
            for index in 0..left.len().max(right.len()) {
                differences(&format!("{path}[{index}]"), left.get(index), right.get(index), found);
            }
        }
        _ => {
            let show = |value: Option<&Value>| value.map_or("nothing".into(), Value::to_string);
            found.push([path.into(), show(left), show(right)]);
        }
    }
}
