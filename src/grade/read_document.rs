//! Reads the one document of an assignment or an override, with hints for the usual slips in quoting.

use std::sync::Arc;

use crate::source::yaml::{Content, Node};
use crate::source::{Problem, Reader, Source};

pub fn read_one<T>(
    source: &Arc<Source>,
    read: impl FnOnce(&mut Reader, &Node, &Arc<Source>, &mut Vec<Problem>) -> Option<T>,
) -> Result<T, Vec<Problem>> {
    let mut reader = Reader::default();
    let mut elsewhere = Vec::new();
    let with_hints =
        |problems: Vec<Problem>| problems.into_iter().map(hint_at_quotes).collect::<Vec<_>>();
    let found = match &source.documents().map_err(with_hints)?[..] {
        [_, second, ..] => reader.fail(second.id, "an assignment file holds one assignment"),
        [node] => {
            refuse_curly_quotes(&mut reader, node);
            if reader.count() == 0 { read(&mut reader, node, source, &mut elsewhere) } else { None }
        }
        [] => None,
    };
    let problems = [with_hints(reader.into_problems(source)), elsewhere].concat();
    match found {
        Some(found) if problems.is_empty() => Ok(found),
        _ => Err(problems),
    }
}

/// A word processor turns straight quotes into curly ones. YAML keeps those as part of the text, so
/// they would be typed into every game.
fn refuse_curly_quotes(reader: &mut Reader, node: &Node) {
    const CURLY: [char; 5] = ['“', '”', '„', '‘', '’'];
    match &node.content {
        Content::Text(text) if text.starts_with(CURLY) && text.ends_with(CURLY) => {
            let message = "this is a curly quote, which YAML reads as text";
            reader.fail_with_help::<()>(node.id, message, "replace each with a plain \" or '");
        }
        Content::List(items) => {
            for item in items {
                refuse_curly_quotes(reader, item);
            }
        }
        Content::Map(entries) => {
            for (key, value) in entries.iter().filter(|(key, _)| key.as_text() != Some("name")) {
                refuse_curly_quotes(reader, key);
                refuse_curly_quotes(reader, value);
            }
        }
        Content::Text(_) | Content::Null => {}
    }
}

/// To YAML, a value that starts with `{row}` is a mapping, and what it then says is of no help.
fn hint_at_quotes(problem: Problem) -> Problem {
    const FIELDS: &[&str] =
        &["row", "col", "index", "cell", "first", "last", "id", "length", "direction", "course"];
    let unquoted = |text: &str| {
        let is_bare = |at: usize| {
            text[..at].trim_end().ends_with([':', '-', '[', ','])
                && text[..at].matches(['"', '\'']).count().is_multiple_of(2)
        };
        text.match_indices('{').filter(|&(at, _)| is_bare(at)).find_map(|(at, _)| {
            let field = &text[at..=at + text[at..].find('}')?];
            let name = field[1..].split([':', '_', '}']).next()?;
            (FIELDS.contains(&name) && !field.contains(' ')).then(|| field.to_owned())
        })
    };
    match problem.excerpt.as_ref().and_then(|excerpt| unquoted(&excerpt.text)) {
        Some(field) => {
            problem.help(format_args!("text that starts with `{field}` needs quotes: \"{field}…\""))
        }
        None => problem,
    }
}
