//! Reads `marks`, which says how a cell of a console's or a page's board shows what fell on it.

use serde_json::Value;

use crate::game::{Mark, keywords};
use crate::scenario::Symbols;
use crate::source::Reader;
use crate::source::schema::{any_of, object, text};
use crate::source::yaml::{Content, Node};

keywords! {
    pub enum MarkKey {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
    }
}

keywords! {
    enum LookKey {
        Text = "text",
        Colour = "colour",
        Color = "color",
    }
}

/// The marks are in the assignment's order.
#[derive(Debug, Clone)]
pub struct Marks(pub Vec<(MarkKey, Look)>);

/// A cell has the mark if it has all that is given here.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Look {
    pub selector: Option<String>,
    pub text: Option<String>,
    pub colour: Option<String>,
}

impl Marks {
    /// A plain value is a selector on a page, and the cell's text in a console.
    pub fn read(reader: &mut Reader, node: &Node, is_page: bool) -> Option<Self> {
        let fields = reader.fields::<MarkKey>(node, "`marks`")?;
        let marks = reader.each(&fields.entries, |reader, field| {
            Some((field.key, Look::read(reader, field.value, is_page)?))
        })?;
        for key in [MarkKey::Miss, MarkKey::Hit] {
            reader.required(&fields, key, "`marks`")?;
        }
        Some(Self(marks))
    }

    pub fn schema(about_plain_value: &'static str) -> (&'static str, Value) {
        let look = object(&[], |key| match key {
            LookKey::Text => ("The cell's whole text.", text()),
            LookKey::Colour | LookKey::Color => ("The colour of the cell or of its text.", text()),
        });
        (
            "How a cell shows each mark. The first that fits counts.",
            object(&[MarkKey::Miss, MarkKey::Hit], |_| {
                (about_plain_value, any_of([text(), look.clone()]))
            }),
        )
    }

    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.0.iter().map(|(_, look)| look)
    }

    pub fn has_sunk(&self) -> bool {
        self.0.iter().any(|(key, _)| *key == MarkKey::Sunk)
    }

    #[cfg(feature = "browser")]
    pub fn has_colours(&self) -> bool {
        self.looks().any(|look| look.colour.is_some())
    }

    /// Returns the board symbol of a cell that has the mark at this place in the list, or no mark.
    pub fn symbol(&self, place: Option<usize>) -> char {
        match place.and_then(|place| self.0.get(place)) {
            None => Symbols::of(Mark::Unknown),
            Some((MarkKey::Miss, _)) => Symbols::of(Mark::Miss),
            Some((MarkKey::Hit, _)) if self.has_sunk() => Symbols::of(Mark::Hit),
            Some((MarkKey::Hit, _)) => Symbols::HIT_OR_SUNK,
            Some((MarkKey::Sunk, _)) => Symbols::of(Mark::Sunk),
        }
    }
}

impl Look {
    fn read(reader: &mut Reader, node: &Node, is_page: bool) -> Option<Self> {
        let mut look = Self::default();
        if !matches!(node.content, Content::Map(_)) {
            let plain = if is_page { &mut look.selector } else { &mut look.text };
            *plain = Some(reader.name(node, "a mark")?.into());
            return Some(look);
        }
        let fields = reader.fields::<LookKey>(node, "a mark")?;
        if fields.entries.is_empty() && !fields.incomplete {
            return reader.fail(node.id, "a mark needs `text` or `colour`");
        }
        for field in fields.entries {
            let part = if field.key == LookKey::Text { &mut look.text } else { &mut look.colour };
            *part = Some(reader.name(field.value, &format!("`{}`", field.key))?.into());
        }
        Some(look)
    }
}
