//! Reads a trace a line at a time.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::write::{NEWEST_FORMAT, format_of};
use crate::format::action::StepKey;
use crate::format::fixture::read_setup;
use crate::format::{Placing, StepAction};
use crate::game::{Action, Fixture, keywords, whole_number};
use crate::source::encoding::Encoding;
use crate::source::yaml::{self, JsonError, Node};
use crate::source::{Excerpt, Lines, Problem, Reader};

pub struct TraceReader<'a> {
    path: PathBuf,
    lines: Lines<'a>,
    has_begun: bool,
}

pub struct Line {
    pub number: usize,
    pub text: String,
    pub content: Content,
}

pub enum Content {
    Header {
        name: String,
        fixture: Arc<Fixture>,
    },
    Action {
        seq: u64,
        action: Action,
    },
    End(u64),
    /// The line starts as JSON, but the rest of it is missing.
    Truncated,
    /// The line does not belong in a trace, and the text says why.
    Unrecognized(String),
}

keywords! {
    enum HeaderKey {
        Trace = "trace",
        Name = "name",
        Fixture = "fixture",
    }
}

impl<'a> TraceReader<'a> {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::new(path, File::open(path).map_err(|error| Problem::cannot("read", path, error))?)
    }

    pub fn new(path: &Path, source: impl Read + 'a) -> Result<Self, Problem> {
        let lines = Lines::new(source).map_err(|error| Problem::cannot("read", path, error))?;
        Ok(Self { path: path.to_owned(), lines, has_begun: false })
    }

    /// Returns a problem that points at the line that was last read.
    pub fn problem(&self, text: &str, message: impl std::fmt::Display) -> Problem {
        let shown = &text[..text.floor_char_boundary(100)];
        Problem::in_file(&self.path, message).at(Excerpt::new(
            self.lines.number().max(1),
            shown,
            0..shown.len(),
        ))
    }

    /// An error means that the file cannot be read as a trace at all.
    pub fn read(&mut self) -> Result<Option<Line>, Problem> {
        let Some(text) = self.next_text()? else {
            return if self.has_begun {
                Ok(None)
            } else {
                Err(self.problem("", "the file is empty, so it is not a trace"))
            };
        };
        let content = match yaml::parse_json(&text) {
            Ok(node) => content(&node),
            Err(error) => unparsed(&text, &error),
        };
        let content = content.map_err(|message| self.problem(&text, message))?;
        let is_opening = matches!(content, Content::Header { .. })
            || matches!(content, Content::Truncated) && text.starts_with("{\"trace\":");
        let is_first_line = !self.has_begun;
        self.has_begun = true;
        if is_first_line && !is_opening {
            let why = if let Content::Unrecognized(why) = &content {
                why
            } else {
                "it does not begin with a header"
            };
            return Err(self
                .problem(&text, format_args!("this is not a trace: {why}"))
                .help("if this is a shot list, it needs its fixture, which --fixture names; a trace starts with a line like {\"trace\":1,…}"));
        }
        Ok(Some(Line { number: self.lines.number(), text, content }))
    }

    fn next_text(&mut self) -> Result<Option<String>, Problem> {
        while let Some(bytes) = self.lines.read().map_err(|error| self.problem("", error))? {
            // Further on, a NUL is damage to one line, which an audit reports.
            let has_nul = !self.has_begun && bytes.contains(&0);
            let text = match String::from_utf8(bytes) {
                Ok(text) if !has_nul => text,
                // The line was cut off in the middle of a character.
                Err(error) if !has_nul && error.utf8_error().error_len().is_none() => {
                    String::from_utf8_lossy(error.as_bytes()).into()
                }
                _ => {
                    let error = Encoding::PLAIN.error(has_nul);
                    return Err(self.problem("", error.message).help(error.help));
                }
            };
            if !is_filler(&text) {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }
}

/// Tells a trace from a list of shots, by its first bytes. A trace in a code fence gets a trace's error.
pub fn looks_like_a_trace(bytes: &[u8]) -> bool {
    let start = Encoding::decode(&bytes[..bytes.len().min(4096)]).text;
    let first = start.lines().map(str::trim).find(|line| !is_filler(line));
    first.is_some_and(|line| line.starts_with(['{', '`']))
}

fn is_filler(line: &str) -> bool {
    matches!(line.trim(), "" | "---")
}

fn unparsed(text: &str, error: &JsonError) -> Result<Content, String> {
    let column = error.cause.column();
    let rest_of_line = &text[text.floor_char_boundary(column.saturating_sub(1))..];
    if error.cause.is_eof() {
        Ok(Content::Truncated)
    } else if text.starts_with("```") {
        Err("a Markdown code fence was pasted with the trace".into())
    } else if rest_of_line.starts_with('\u{a0}') {
        Err("a no-break space stands where JSON allows only a plain one".into())
    } else if error.is_too_deep {
        Err(yaml::TOO_DEEP.into())
    } else {
        Ok(Content::Unrecognized(format!("it is not JSON from column {column}")))
    }
}

fn content(line: &Node) -> Result<Content, String> {
    let value = |key| line.entry(key).map(|(_, value)| value);
    let number = |key| u64::try_from(whole_number(value(key)?.as_text()?).ok()?).ok();
    if value("trace").is_some() {
        return header(line, number("trace"));
    }
    // If a key is repeated, two programs could each believe a different value.
    if let Some(key) = repeated_key(line) {
        return Ok(Content::Unrecognized(format!("it has the key `{key}` twice")));
    }
    Ok(match (number("seq"), value("action"), number("end")) {
        (Some(seq), Some(action), None) => match read_action(action) {
            Ok(action) => Content::Action { seq, action },
            Err(message) => Content::Unrecognized(message),
        },
        (None, None, Some(count)) => Content::End(count),
        _ => Content::Unrecognized("it is not a header, an action or an end line".into()),
    })
}

fn header(line: &Node, version: Option<u64>) -> Result<Content, String> {
    match version {
        Some(1..=NEWEST_FORMAT) => {}
        Some(newer) if newer > NEWEST_FORMAT => {
            return Err(format!(
                "this trace is in format {newer}, newer than the {NEWEST_FORMAT} that this fleetcheck reads"
            ));
        }
        _ => return Err("`trace` must be the number of a format".into()),
    }
    let mut reader = Reader::default();
    let read = reader.fields(line, "a header").and_then(|fields| {
        let name = fields.optional(HeaderKey::Name).and_then(|name| reader.text(name, "`name`"));
        let fixture = reader.required(&fields, HeaderKey::Fixture, "a header")?;
        Some((name, read_setup(&mut reader, fixture, "inline", Placing::Required)?.0))
    });
    let (name, setup) = match read {
        Some(read) if reader.count() == 0 => read,
        _ => return Err(reader.into_first_message()),
    };
    if version < Some(format_of(setup.rules)) {
        return Err("a trace in format 1 cannot have house rules".into());
    }
    let faults = |faults: Vec<_>| {
        faults.iter().map(|fault| format!("setup error {fault}")).collect::<Vec<_>>().join("; ")
    };
    let fixture = Arc::new(setup.validate().map_err(faults)?);
    Ok(Content::Header { name: name.unwrap_or(fixture.name()).to_owned(), fixture })
}

/// Reads a single action that is written as in a trace.
pub fn action_in(json: &[u8]) -> Result<Action, String> {
    read_action(&serde_json::from_slice(json).map_err(|error| format!("it is not JSON: {error}"))?)
}

fn read_action(node: &Node) -> Result<Action, String> {
    let mut reader = Reader::default();
    let fields = reader.fields::<StepKey>(node, "an action");
    let action = fields.and_then(|fields| {
        // An audit would not check these, so a trace must not seem to claim them.
        if let Some(field) = [StepKey::Expect, StepKey::Via, StepKey::Note]
            .into_iter()
            .find_map(|key| fields.field(key))
        {
            return reader
                .fail(field.key_node, format_args!("a recorded action has no `{}`", field.key));
        }
        match reader.action(&fields) {
            StepAction::Given(action) => Some(action),
            StepAction::OnlyLooks => reader.fail(node.id, "it names no action"),
            StepAction::Unreadable => None,
        }
    });
    match action {
        Some(action) if reader.count() == 0 => Ok(action),
        _ => Err(reader.into_first_message()),
    }
}

fn repeated_key(node: &Node) -> Option<&str> {
    match &node.content {
        yaml::Content::List(items) => items.iter().find_map(repeated_key),
        yaml::Content::Map(entries) => {
            let mut keys: Vec<_> = entries.iter().filter_map(|(key, _)| key.as_text()).collect();
            keys.sort_unstable();
            let repeated = keys.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
            repeated.or_else(|| entries.iter().find_map(|(_, value)| repeated_key(value)))
        }
        _ => None,
    }
}
