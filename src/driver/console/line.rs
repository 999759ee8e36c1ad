//! One thing to type while a game is set up: a line, or a single key with no Enter.

use serde_json::{Value, json};

use crate::driver::Input;
use crate::driver::steps::{KeyPress, key_schema, then_schema, then_start};
use crate::driver::template::can_be_typed;
use crate::game::keywords;
use crate::source::Reader;
use crate::source::schema::{any_of, object};
use crate::source::yaml::{Content, Node};

keywords! {
    enum StepKey {
        Key = "key",
        Then = "then",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Typing {
    Line(String),
    Key(KeyPress),
}

impl Typing {
    /// Reads one item or a list of them. `start` holds the lines that `{then: start}` stands for.
    pub fn read_all(reader: &mut Reader, node: &Node, start: Option<&[Self]>) -> Option<Vec<Self>> {
        let nodes = if let Content::List(items) = &node.content {
            &items[..]
        } else {
            std::slice::from_ref(node)
        };
        Some(reader.each(nodes, |reader, node| Self::read(reader, node, start))?.concat())
    }

    fn read(reader: &mut Reader, node: &Node, start: Option<&[Self]>) -> Option<Vec<Self>> {
        if !matches!(node.content, Content::Map(_)) {
            return Some(vec![Self::Line(read_line(reader, node)?)]);
        }
        let fields = reader.fields::<StepKey>(node, "a step")?;
        match &fields.entries[..] {
            [only] if only.key == StepKey::Key => {
                Some(vec![Self::Key(KeyPress::read(reader, only.value)?)])
            }
            [only] => then_start(reader, only.value, start),
            _ if fields.incomplete => None,
            _ => reader.fail(node.id, "a step is a line to type, `{key: r}` or `{then: start}`"),
        }
    }

    pub fn schema() -> Value {
        let step = object(
            &[],
            |key: StepKey| if key == StepKey::Key { key_schema() } else { then_schema() },
        );
        any_of([json!({"type": ["string", "number", "boolean", "null"]}), step])
    }

    pub fn as_input(&self) -> Input {
        match self {
            Self::Line(line) => Input::Typed(line.clone()),
            Self::Key(key) => Input::Other(format!("{key}, with no Enter")),
        }
    }
}

pub fn read_line(reader: &mut Reader, node: &Node) -> Option<String> {
    let text = if node.is_null() { "" } else { reader.text(node, "a line to type")? };
    if can_be_typed(text) {
        Some(text.into())
    } else {
        reader.fail(node.id, "this cannot be typed as one line")
    }
}
