//! Reads the setup steps in a page's `start` and `reset`.
#![cfg_attr(not(feature = "browser"), expect(dead_code, reason = "only a browser takes the steps"))]

use serde_json::Value;

use super::steps::{KeyPress, key_schema, then_schema, then_start};
use crate::game::keywords;
use crate::source::schema::{any_of, flag, object, one_or_more, text};
use crate::source::yaml::{Content, Node};
use crate::source::{Fields, Reader};

keywords! {
    enum StepKey {
        Click = "click",
        Button = "button",
        Field = "field",
        Drag = "drag",
        Key = "key",
        PlaceShips = "place_ships",
        Then = "then",
        Text = "text",
        To = "to",
        From = "from",
        Optional = "optional",
    }
}

use StepKey as K;

#[derive(Debug, Clone)]
pub struct Step {
    pub kind: StepKind,
    /// The step is skipped if it cannot be taken.
    pub is_optional: bool,
}

#[derive(Debug, Clone)]
pub enum StepKind {
    Click(String),
    /// This clicks the control that has this text.
    Button(String),
    /// This types the text into a field, or chooses it from a drop-down list.
    Fill {
        field: String,
        text: String,
    },
    Drag {
        from: String,
        to: String,
    },
    Key(KeyPress),
    /// This puts each of the player's ships on their board. With no `from`, the page decides how.
    PlaceShips {
        board: String,
        from: Option<String>,
    },
}

#[derive(Debug)]
pub struct Reset {
    pub steps: Vec<Step>,
    /// If the steps are only those of `start`, the page restarts by itself at the end.
    pub has_own_steps: bool,
}

impl Step {
    pub fn selectors(&self) -> Vec<&str> {
        match &self.kind {
            StepKind::Click(selector) | StepKind::Fill { field: selector, .. } => vec![selector],
            StepKind::Drag { from, to } => vec![from, to],
            StepKind::PlaceShips { board, from } => {
                [Some(board), from.as_ref()].into_iter().flatten().map(String::as_str).collect()
            }
            StepKind::Button(_) | StepKind::Key(_) => Vec::new(),
        }
    }
}

impl Reset {
    pub fn read(reader: &mut Reader, node: &Node, start: &[Step]) -> Option<Self> {
        let has_own_steps = one_or_listed(node).first()?.entry("then").is_none();
        Some(Self { steps: read_steps(reader, node, Some(start))?, has_own_steps })
    }
}

pub fn one_or_listed(node: &Node) -> &[Node] {
    if let Content::List(items) = &node.content { items } else { std::slice::from_ref(node) }
}

pub fn selector(reader: &mut Reader, node: &Node) -> Option<String> {
    if node.as_text().is_none() || node.is_null() {
        let help = r##"one that starts with # or [ needs quotes, as in "#play""##;
        return reader.fail_with_help(
            node.id,
            format_args!("this must be a selector, but it is {}", node.describe()),
            help,
        );
    }
    reader.name(node, "a selector").map(String::from)
}

/// `start` holds the steps that `{then: start}` stands for.
pub fn read_steps(reader: &mut Reader, node: &Node, start: Option<&[Step]>) -> Option<Vec<Step>> {
    let lists = reader.each(one_or_listed(node), |reader, node| {
        if !matches!(node.content, Content::Map(_)) {
            return Some(vec![Step {
                kind: StepKind::Click(selector(reader, node)?),
                is_optional: false,
            }]);
        }
        let fields = reader.fields::<K>(node, "a step")?;
        read_step(reader, &fields, start)
    })?;
    Some(lists.concat())
}

fn read_step(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    start: Option<&[Step]>,
) -> Option<Vec<Step>> {
    let Some(main) = fields.entries.iter().find(|field| field.key <= K::Then) else {
        let message =
            "a step needs `click`, `button`, `field`, `drag`, `key`, `place_ships` or `then`";
        return if fields.incomplete { None } else { reader.fail(fields.node, message) };
    };
    let partner = match main.key {
        K::Field => K::Text,
        K::Drag => K::To,
        K::PlaceShips => K::From,
        alone => alone,
    };
    if let Some(stray) =
        fields.entries.iter().find(|it| ![main.key, partner, K::Optional].contains(&it.key))
    {
        let message = format_args!("`{}` does not go with `{}`", stray.key, main.key);
        return reader.fail_with_help(
            stray.key_node,
            message,
            "give each step an entry of its own",
        );
    }
    let what = format!("a step with `{}`", main.key);
    let kind = match main.key {
        K::Button => StepKind::Button(reader.name(main.value, "`button`")?.into()),
        K::Field => {
            let text = reader.required(fields, K::Text, &what)?;
            StepKind::Fill {
                field: selector(reader, main.value)?,
                text: reader.text(text, "`text`")?.into(),
            }
        }
        K::Drag => {
            let to = reader.required(fields, K::To, &what)?;
            StepKind::Drag { from: selector(reader, main.value)?, to: selector(reader, to)? }
        }
        K::Key => StepKind::Key(KeyPress::read(reader, main.value)?),
        K::PlaceShips => StepKind::PlaceShips {
            board: selector(reader, main.value)?,
            from: fields.get(K::From).and_then(|node| selector(reader, node)),
        },
        K::Then => return then_start(reader, main.value, start),
        _ => StepKind::Click(selector(reader, main.value)?),
    };
    let is_optional =
        fields.get(K::Optional).map_or(Some(false), |node| reader.flag(node, "`optional`"))?;
    Some(vec![Step { kind, is_optional }])
}

pub fn steps_schema() -> Value {
    let step = object(&[], |key| match key {
        K::Click => ("The selector of what to click.", text()),
        K::Button => ("The text of a button to click.", text()),
        K::Field => ("The selector of a field or a drop-down menu.", text()),
        K::Text => ("What to type in the field, or to choose from the menu.", text()),
        K::Drag => ("The selector of what to drag.", text()),
        K::To => ("The selector of where to drop it.", text()),
        K::Key => key_schema(),
        K::PlaceShips => ("The selector of the player's own board.", text()),
        K::From => ("The selector of the ships that are still to be placed.", text()),
        K::Then => then_schema(),
        K::Optional => ("Skip this step if it cannot be taken.", flag()),
    });
    one_or_more(any_of([text(), step]))
}
