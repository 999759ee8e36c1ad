//! Reads `console: auto` and `page: auto`, which ask for each submission's description to be worked out.

use std::path::Path;

use super::{ConsoleDescription, PageDescription};
use crate::game::{Keyword, keywords};
use crate::source::Reader;
use crate::source::yaml::{Content, Node};

keywords! {
    pub enum GameKind {
        Console = "console",
        Page = "page",
    }
}

#[derive(Debug)]
pub struct Auto {
    pub kind: GameKind,
    /// These keys of the description are given, and are kept as they are.
    pub given: Vec<(String, Node)>,
}

impl Auto {
    /// Returns whether the value of `console` or `page` is `auto`, or has that key.
    pub fn is_asked_for(node: &Node) -> bool {
        node.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case("auto"))
            || node.entry("auto").is_some()
    }

    pub fn read(reader: &mut Reader, node: &Node, kind: GameKind, course: &Path) -> Option<Self> {
        let Content::Map(entries) = &node.content else {
            return Some(Self { kind, given: Vec::new() });
        };
        let before = reader.count();
        match kind {
            GameKind::Console => _ = ConsoleDescription::read_keys(reader, node, course),
            GameKind::Page => _ = PageDescription::read(reader, node),
        }
        let mut given = Vec::new();
        for (key, value) in entries {
            let name = key.as_text()?.trim().to_lowercase();
            if name == "auto" && !reader.flag(value, "`auto`")? {
                let message =
                    format_args!("to describe the whole `{}`, delete `auto`", kind.word());
                return reader.fail(value.id, message);
            } else if name.ends_with("_file") {
                let message = "a program that reads its game from files cannot be worked out";
                return reader.fail_with_help(key.id, message, "delete `auto`, and describe it");
            } else if name != "auto" {
                given.push((name, value.clone()));
            }
        }
        (reader.count() == before).then_some(Self { kind, given })
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.given.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }
}
