//! A description as it is being written: YAML keys in order, each with the evidence for it as a comment.

use std::fmt::Write;
use std::path::Path;

use super::phrase::Phrase;
use crate::game::{Fixture, Player};
use crate::source::yaml::{Content, Node};
use crate::source::{Reader, Source};
use crate::wording::one_line;

const LONGEST_QUOTE: usize = 70;

#[derive(Clone, Default)]
pub struct Draft(Vec<Entry>);

#[derive(Clone)]
struct Entry {
    key: String,
    value: Value,
    comment: String,
}

#[derive(Clone)]
enum Value {
    /// This is YAML on one line.
    Written(String),
    Nested(Draft),
}

impl Draft {
    /// A key keeps the value that it got first, so what the teacher gave is never replaced.
    pub fn set(&mut self, key: &str, yaml: impl Into<String>, comment: impl Into<String>) {
        if !self.has(key) {
            let value = Value::Written(yaml.into());
            self.0.push(Entry { key: key.into(), value, comment: comment.into() });
        }
    }

    /// Sets a list. If the teacher gave one, the items come after theirs.
    pub fn append(
        &mut self,
        key: &str,
        items: impl Iterator<Item = String>,
        comment: impl Into<String>,
    ) {
        let mut given = None;
        if let Some(Entry { value: Value::Written(yaml), .. }) =
            self.0.extract_if(.., |it| it.key == key).next()
        {
            given = Some(
                yaml.strip_prefix('[')
                    .and_then(|it| it.strip_suffix(']'))
                    .unwrap_or(&yaml)
                    .to_owned(),
            );
        }
        self.set(key, list(given.into_iter().filter(|it| !it.is_empty()).chain(items)), comment);
    }

    pub fn set_phrase(&mut self, key: &str, phrase: Option<&Phrase>) {
        if let Some(Phrase { pattern, examples, .. }) = phrase {
            let examples: Vec<_> = examples.iter().take(3).map(|line| quote(line)).collect();
            self.set(key, quoted(pattern.as_str()), examples.join(", "));
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|entry| entry.key == key)
    }

    /// Adds the entries of `inner` to the mapping under this key.
    pub fn nest(&mut self, key: &str, inner: Self) {
        match self.0.iter_mut().find(|entry| entry.key == key) {
            Some(Entry { value: Value::Nested(own), .. }) => own.extend(inner),
            None if !inner.0.is_empty() => {
                self.0.push(Entry {
                    key: key.into(),
                    value: Value::Nested(inner),
                    comment: "".into(),
                });
            }
            _ => {}
        }
    }

    pub fn extend(&mut self, other: Self) {
        for Entry { key, value, comment } in other.0 {
            match value {
                Value::Written(yaml) => self.set(&key, yaml, comment),
                Value::Nested(inner) => self.nest(&key, inner),
            }
        }
    }

    /// Returns the keys that an assignment has given.
    pub fn of_given<'a>(given: impl IntoIterator<Item = &'a (String, Node)>) -> Self {
        let mut draft = Self::default();
        for (key, node) in given {
            let (Content::Map(entries), "says" | "answer" | "marks") =
                (&node.content, key.as_str())
            else {
                draft.set(key, in_one_line(node), "given");
                continue;
            };
            let mut inner = Self::default();
            for (inner_key, value) in entries {
                let word = inner_key.as_text().unwrap_or_default();
                let word = if key == "answer" { quoted(word) } else { word.trim().to_lowercase() };
                inner.set(&word, in_one_line(value), "given");
            }
            draft.nest(key, inner);
        }
        draft
    }

    pub fn of_fixture(fixture: &Fixture, about_ships: &str) -> Self {
        let (mut draft, rules, size) = (Self::default(), fixture.rules(), fixture.size());
        draft.set("rules", rules.to_string(), "");
        if rules.has_house_rules() {
            let house = rules.house().map(|(rule, value)| format!("{rule}: {value}"));
            draft.set("house", format!("{{{}}}", Vec::from_iter(house).join(", ")), "");
        }
        draft.set("board", format!("{{rows: {}, cols: {}}}", size.rows(), size.cols()), "");
        let ships = fixture.fleet(Player::Two).ships().iter();
        let ships = ships.map(|ship| format!("{{id: {}, length: {}}}", ship.id, ship.length));
        draft.set("ships", list(ships), about_ships);
        draft
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, "");
        text
    }

    fn write(&self, text: &mut String, indent: &str) {
        for Entry { key, value, comment } in &self.0 {
            match value {
                Value::Written(yaml) if comment.is_empty() => {
                    _ = writeln!(text, "{indent}{key}: {yaml}")
                }
                Value::Written(yaml) => {
                    _ = writeln!(text, "{indent}{key}: {yaml}  # {}", one_line(comment))
                }
                Value::Nested(inner) => {
                    _ = writeln!(text, "{indent}{key}:");
                    inner.write(text, &format!("{indent}  "));
                }
            }
        }
    }

    /// Reads the draft back with one of the ordinary readers. The error is the first thing that is wrong.
    pub fn read<T>(&self, read: impl FnOnce(&mut Reader, &Node) -> Option<T>) -> Result<T, String> {
        let documents = Source::new(Path::new("description.yaml"), self.text()).documents();
        let documents =
            documents.map_err(|all| all.into_iter().map(|it| it.message).collect::<String>())?;
        let mut reader = Reader::default();
        let value = documents.first().and_then(|node| read(&mut reader, node));
        value.ok_or_else(|| reader.into_first_message())
    }
}

/// Writes text as a YAML scalar. Single quotes leave a pattern's backslashes readable.
pub fn quoted(text: &str) -> String {
    if one_line(text) == text {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        serde_json::Value::from(text).to_string()
    }
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// Quotes a game's output in a comment or a message.
pub fn quote(line: &str) -> String {
    let line = one_line(line.trim());
    let start: String = line.chars().take(LONGEST_QUOTE).collect();
    format!("\"{start}{}\"", if start.len() < line.len() { "…" } else { "" })
}

pub fn in_one_line(node: &Node) -> String {
    match &node.content {
        Content::Null => quoted(""),
        Content::Text(text) => quoted(text),
        Content::List(items) => list(items.iter().map(in_one_line)),
        Content::Map(entries) => {
            let entries =
                entries.iter().map(|(key, value)| [key, value].map(in_one_line).join(": "));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}
