//! What the setup steps of consoles and of pages have in common: a single key, and `{then: start}`.

use serde_json::{Value, json};

use crate::source::Reader;
use crate::source::yaml::Node;

/// Each key has its name in a browser, its code there, and what a terminal sends for it.
const NAMED_KEYS: &[(&str, u8, &str)] = &[
    ("Enter", 13, "\r"),
    ("Tab", 9, "\t"),
    ("Escape", 27, "\x1b"),
    ("ArrowLeft", 37, "\x1b[D"),
    ("ArrowUp", 38, "\x1b[A"),
    ("ArrowRight", 39, "\x1b[C"),
    ("ArrowDown", 40, "\x1b[B"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum KeyPress {
    Character(char),
    Named(&'static (&'static str, u8, &'static str)),
}

impl KeyPress {
    pub fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let name = reader.text(node, "`key`")?;
        let is_named = |(own, ..): &&(&str, u8, &str)| {
            [own, own.trim_start_matches("Arrow")].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        match (name.parse::<char>(), NAMED_KEYS.iter().find(is_named)) {
            (Ok(character), _) if !character.is_control() => Some(Self::Character(character)),
            (_, Some(named)) => Some(Self::Named(named)),
            _ if name.eq_ignore_ascii_case("space") => Some(Self::Character(' ')),
            _ => reader.fail_with_help(
                node.id,
                format_args!("there is no key `{name}`"),
                "give one character, or Space, Enter, Tab, Escape, Left, Up, Right or Down",
            ),
        }
    }

    /// Returns the value of `key` that stands for this key.
    #[cfg(feature = "browser")]
    pub fn name(self) -> String {
        match self {
            Self::Character(character) => character.into(),
            Self::Named(&(name, ..)) => name.into(),
        }
    }

    pub fn on_a_terminal(self) -> String {
        match self {
            Self::Character(character) => character.into(),
            Self::Named(&(.., sent)) => sent.into(),
        }
    }
}

impl std::fmt::Display for KeyPress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Character(' ') => f.write_str("press the space bar"),
            Self::Character(character) => write!(f, "press the key {character}"),
            Self::Named((name, ..)) => write!(f, "press the key {name}"),
        }
    }
}

/// Reads the value of `then`, and returns the steps of `start`. Those are `None` while `start` itself is read.
pub fn then_start<T: Clone>(
    reader: &mut Reader,
    node: &Node,
    start: Option<&[T]>,
) -> Option<Vec<T>> {
    match start {
        Some(start) if reader.name(node, "`then`")?.eq_ignore_ascii_case("start") => {
            Some(start.into())
        }
        Some(_) => reader.fail(node.id, "only `start` can follow `then`"),
        None => reader.fail(node.id, "`then` is only for `reset`"),
    }
}

pub fn then_schema() -> (&'static str, Value) {
    ("In `reset`: take the steps of `start` again.", json!({"enum": ["start"]}))
}

pub fn key_schema() -> (&'static str, Value) {
    ("One key to press, such as r or Space.", json!({"type": ["string", "number"]}))
}
