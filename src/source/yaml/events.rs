//! Reads a text's nodes as a stream of events, each with its bytes. The grammar is the same as
//! serde_yaml's.

use std::ops::Range;

use libyaml_safer::{Encoding, EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

use super::error::YamlError;
use super::padding::Padded;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// The scalar is quoted, or is a `|` or `>` block.
    Delimited,
    Flow,
    Block,
    Alias {
        target: u32,
    },
}

pub(super) enum Event {
    Document,
    Scalar(Head),
    /// A list or a mapping starts.
    Open(Head),
    /// A list or a mapping ends. If it has a closing bracket, this holds the position after it.
    Close(Option<usize>),
    Alias(Name),
}

/// The facts that are known about a node where it starts.
pub(super) struct Head {
    /// The node's bytes, without its anchor and tag. The range is empty for a value that is left
    /// out.
    pub bytes: Range<usize>,
    pub style: Style,
    pub anchor: Option<Name>,
    /// The length of the node's tag, with any `%TAG` prefix written out.
    pub tag_length: usize,
}

/// An anchor or an alias.
#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub bytes: Range<usize>,
}

/// Stops at the first error, whether it comes from the text or from `receive`.
pub(super) fn each_event(
    text: &str,
    mut receive: impl FnMut(Event) -> Result<(), YamlError>,
) -> Result<(), YamlError> {
    let padded = Padded::new(text);
    let mut parser = Parser::new();
    parser.set_input(padded.text.as_bytes());
    // If the parser has to guess, it takes any character from U+F000 up for a broken byte-order
    // mark.
    parser.set_encoding(Encoding::Utf8);
    let mut has_bracket = Vec::new();
    loop {
        let event = parser.parse().map_err(|error| syntax(&error, &padded))?;
        let [start, end] =
            [event.start_mark, event.end_mark].map(|mark| padded.original(mark.index as usize));
        let mut open = |is_flow: bool, anchor, tag| {
            // The mapping in `[key: value]` has no bracket of its own.
            has_bracket.push(is_flow && text[start..end].ends_with(['[', '{']));
            let style = if is_flow { Style::Flow } else { Style::Block };
            Event::Open(head(text, start..end, style, anchor, tag))
        };
        receive(match event.data {
            EventData::StreamEnd => return Ok(()),
            EventData::StreamStart { .. } | EventData::DocumentEnd { .. } => continue,
            EventData::DocumentStart { .. } => Event::Document,
            EventData::Alias { anchor } => Event::Alias(Name { text: anchor, bytes: start..end }),
            EventData::Scalar { anchor, tag, style, .. } => {
                let style =
                    if style == ScalarStyle::Plain { Style::Plain } else { Style::Delimited };
                Event::Scalar(head(text, start..end, style, anchor, tag))
            }
            EventData::SequenceStart { anchor, tag, style, .. } => {
                open(style == SequenceStyle::Flow, anchor, tag)
            }
            EventData::MappingStart { anchor, tag, style, .. } => {
                open(style == MappingStyle::Flow, anchor, tag)
            }
            EventData::SequenceEnd | EventData::MappingEnd => {
                Event::Close((has_bracket.pop() == Some(true)).then_some(end))
            }
        })?;
    }
}

/// Trims the parser's span down to the value. That span includes the anchor and the tag, and for a
/// `|` block also its first line and the blank lines after it.
fn head(
    text: &str,
    span: Range<usize>,
    style: Style,
    mut name: Option<String>,
    tag: Option<String>,
) -> Head {
    let mut rest = &text[span.clone()];
    let mut anchor = None;
    for _ in 0..name.iter().chain(&tag).count() {
        let at = span.end - rest.len();
        let length = if rest.starts_with('&')
            && let Some(name) = name.take()
        {
            let length = 1 + name.len();
            anchor = Some(Name { text: name, bytes: at..at + length });
            length
        } else {
            rest.find(BLANKS).unwrap_or(rest.len())
        };
        rest = skip_comments(rest.get(length..).unwrap_or_default());
    }
    if rest.starts_with(['|', '>'])
        && let Some((_, lines)) = rest.split_once(['\r', '\n'])
        && !lines.trim_start_matches(BLANKS).is_empty()
    {
        rest = lines.trim_start_matches(BLANKS);
    }
    let start = span.end - rest.len();
    let bytes = start..start + rest.trim_end_matches(BLANKS).len();
    Head { bytes, style, anchor, tag_length: tag.map_or(0, |tag| tag.len()) }
}

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(BLANKS);
        if !text.starts_with('#') {
            return text;
        }
        text = text.trim_start_matches(|character| !matches!(character, '\r' | '\n'));
    }
}

/// Words a syntax error as serde_yaml would.
fn syntax(error: &libyaml_safer::Error, padded: &Padded) -> YamlError {
    let place = |mark: libyaml_safer::Mark| padded.original(mark.index as usize);
    let at = error.problem_mark().map_or(0, place);
    let problem = error.problem();
    let message = match error.context().zip(error.context_mark()) {
        Some((context, mark)) if mark.index == 0 || place(mark) == at => {
            format!("{problem}, {context}")
        }
        Some((context, mark)) => format!("{problem}, {context} at {mark}"),
        None => problem.into(),
    };
    YamlError::syntax(at, &message)
}
