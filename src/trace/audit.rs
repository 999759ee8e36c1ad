//! Replays a trace on a new machine, a line at a time, and compares everything that it records.

use std::fmt::Display;

use serde_json::Value;

use super::compare::{Disagreement, differences};
use super::read::{Content, Line, TraceReader, action_in};
use super::write::TraceWriter;
use crate::game::{Action, Events, Game, Player};
use crate::source::Problem;

/// A line that agrees with the replay.
pub struct Entry<'a> {
    /// The number of the run that this line belongs to. The first run is number 1.
    pub run: u64,
    /// The number of actions that the run has had so far.
    pub seq: u64,
    pub text: &'a str,
    pub game: &'a Game,
    pub happened: Happened,
}

pub enum Happened {
    Began {
        name: String,
    },
    /// `turn` is whose turn it was.
    Acted {
        turn: Player,
        action: Action,
        events: Events,
    },
    Ended,
}

/// An audit's result says how many runs and actions agreed, and what stopped it, if anything did.
#[derive(Default)]
pub struct Audit {
    pub runs: u64,
    pub actions: u64,
    pub failure: Option<AuditFailure>,
    /// The whole text of the line that stopped the audit, if a line did.
    pub last_line: String,
    /// If that line is in a run, this is the game before it, and the line's action if it has one.
    pub wrong_step: Option<(Game, Option<Action>)>,
}

pub enum AuditFailure {
    Disagrees(Disagreement),
    /// All that is there agrees, but the last run has no end.
    Incomplete(Problem),
}

/// Calls `visit` with each line that agrees. An error either comes from `visit` or means that the
/// file cannot be read as a trace.
pub fn audit(
    mut reader: TraceReader<'_>,
    mut visit: impl FnMut(Entry<'_>) -> Result<(), Problem>,
) -> Result<Audit, Problem> {
    let mut found = Audit::default();
    let mut open = None;
    let mut last_text = String::new();
    while let Some(Line { text, content, .. }) = reader.read()? {
        let is_truncated = matches!(content, Content::Truncated);
        let before = open.as_ref().map(|writer: &TraceWriter| writer.game().clone());
        let happened = match replay(&mut open, content, &text) {
            Ok(agreed) => agreed,
            Err((message, values)) => {
                let problem = reader.problem(&text, message);
                let incomplete = incomplete(&reader, &text, "its last line is cut short");
                let is_last = is_truncated && matches!(reader.read(), Ok(None));
                let disagrees = AuditFailure::Disagrees(Disagreement { problem, values });
                let recorded: Value = serde_json::from_str(&text).unwrap_or_default();
                let action = action_in(recorded["action"].to_string().as_bytes()).ok();
                return Ok(Audit {
                    wrong_step: before.map(|game| (game, action)),
                    failure: Some(if is_last { incomplete } else { disagrees }),
                    last_line: text,
                    ..found
                });
            }
        };
        let Some(writer) = &open else { continue };
        match happened {
            Happened::Began { .. } => found.runs += 1,
            Happened::Acted { .. } => found.actions += 1,
            Happened::Ended => {}
        }
        let has_ended = matches!(happened, Happened::Ended);
        visit(Entry {
            run: found.runs,
            seq: writer.actions(),
            text: &text,
            game: writer.game(),
            happened,
        })?;
        if has_ended {
            open = None;
        }
        last_text = text;
    }
    if let Some(writer) = open {
        let how = format!("it stops after action {}, with no end line", writer.actions());
        found.failure = Some(incomplete(&reader, &last_text, &how));
    }
    Ok(found)
}

impl Audit {
    /// Fails only on a disagreement. It is for a caller that can use a run that was cut short, but
    /// not a run that is wrong.
    pub fn refuse_disagreement(self, help: &str) -> Result<(), Problem> {
        match self.failure {
            Some(AuditFailure::Disagrees(found)) => Err(found.problem.help(help)),
            _ => Ok(()),
        }
    }
}

fn incomplete(reader: &TraceReader<'_>, text: &str, how: &str) -> AuditFailure {
    AuditFailure::Incomplete(reader.problem(text, format_args!("the trace is incomplete: {how}")))
}

/// The reason that a line is wrong, with the values that differ.
type Mismatch = (String, Vec<[String; 3]>);

/// Performs one line. `open` is the run that has begun and not yet ended.
fn replay(
    open: &mut Option<TraceWriter>,
    content: Content,
    text: &str,
) -> Result<Happened, Mismatch> {
    let message = match (content, &mut *open) {
        (Content::Header { name, fixture }, None) => {
            *open = Some(TraceWriter::resume(Game::new(fixture), 0));
            return Ok(Happened::Began { name });
        }
        (Content::Action { seq, action }, Some(writer)) if seq == writer.actions() + 1 => {
            let turn = writer.game().state().turn();
            let events = writer.act(&action);
            compare(text, &writer.take(), format_args!("action {seq} disagrees with the replay"))?;
            return Ok(Happened::Acted { turn, action, events });
        }
        (Content::End(count), Some(writer)) if count == writer.actions() => {
            compare(text, &writer.end_line(), "the end line is not as replayed")?;
            return Ok(Happened::Ended);
        }
        (Content::Truncated, _) => "this line is cut short".into(),
        (Content::Unrecognized(why), _) => format!("this line does not belong in a trace: {why}"),
        (_, None) => "this line follows the end of its run".into(),
        (Content::Header { .. }, Some(writer)) => {
            format!(
                "a new run begins after action {}, so the one before is incomplete",
                writer.actions()
            )
        }
        (Content::End(count), Some(writer)) => {
            format!(
                "the end line is recorded as {count} actions, but {} were replayed",
                writer.actions()
            )
        }
        (Content::Action { seq, .. }, Some(writer)) => {
            let next = writer.actions() + 1;
            let how = if seq < next { "doubled" } else { "dropped" };
            format!(
                "action {seq} is recorded where {next} is next, so a line is {how} or out of order"
            )
        }
    };
    Err((message, Vec::new()))
}

/// Spacing and the order of keys do not count, and nor does how the action is spelt.
fn compare(recorded: &str, replayed: &[u8], message: impl Display) -> Result<(), Mismatch> {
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
    if values.is_empty() { Ok(()) } else { Err((message.to_string(), values)) }
}
