//! Builds the tree of nodes from what serde reads.

use std::fmt;

use compact_str::{CompactString, ToCompactString};
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::limits::{MAX_DEPTH, TOO_DEEP};
use super::node::{Content, Node, NodeId};
use super::outline::Outline;
use super::workarounds::without_filler;

/// Lets JSON go through the same readers as YAML.
impl<'de> de::Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Builder::new(None).deserialize(deserializer)
    }
}

pub(super) struct Builder<'a> {
    next: u32,
    depth: usize,
    /// This is set when the nesting passes the limit, since serde's errors can carry only text.
    pub is_too_deep: bool,
    spellings: Option<(&'a Outline, &'a str)>,
    keys_are_text: bool,
}

impl<'a> Builder<'a> {
    pub fn new(spellings: Option<(&'a Outline, &'a str)>) -> Self {
        Self { next: 0, depth: 0, is_too_deep: false, spellings, keys_are_text: false }
    }

    /// Half of all scalars are keys, and serde_yaml tries each as several kinds of number unless it
    /// is asked for text. This builder asks for text, and fails at any other kind of key.
    pub fn with_text_keys() -> Self {
        Self { keys_are_text: true, ..Self::new(None) }
    }

    fn next_id(&mut self) -> NodeId {
        self.next += 1;
        NodeId(self.next - 1)
    }

    /// Restores a number or a boolean to how it was written, because `0x1` is not `1` to a player.
    fn spelt<E>(&self, value: impl ToCompactString) -> Result<Content, E> {
        let id = NodeId(self.next - 1);
        let written = self.spellings.and_then(|(outline, text)| outline.plain_text(id, text));
        Ok(Content::Text(written.map_or_else(|| value.to_compact_string(), CompactString::from)))
    }

    fn nested<T, E: de::Error>(
        &mut self,
        mut next: impl FnMut(&mut Self) -> Result<Option<T>, E>,
    ) -> Result<Vec<T>, E> {
        if self.depth == MAX_DEPTH {
            self.is_too_deep = true;
            return Err(E::custom(TOO_DEEP));
        }
        self.depth += 1;
        let mut items = Vec::new();
        while let Some(item) = next(self)? {
            items.push(item);
        }
        self.depth -= 1;
        Ok(items)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        Ok(Node { id: self.next_id(), content: deserializer.deserialize_any(self)? })
    }
}

struct KeySeed<'a, 'b>(&'a mut Builder<'b>);

impl<'de> DeserializeSeed<'de> for KeySeed<'_, '_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let Self(builder) = self;
        if !builder.keys_are_text {
            return builder.deserialize(deserializer);
        }
        let key = Node { id: builder.next_id(), content: deserializer.deserialize_str(builder)? };
        // These are null unless they are in quotes, and the text does not show which they are.
        if matches!(key.as_text(), Some("" | "~" | "null" | "Null" | "NULL")) {
            return Err(de::Error::custom("a key may be null"));
        }
        Ok(key)
    }
}

macro_rules! visit_as_spelt {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Content, E> {
            self.spelt(value)
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, a list or a mapping")
    }

    visit_as_spelt!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);
    visit_as_spelt!(visit_i128: i128, visit_u128: u128);

    fn visit_str<E>(self, text: &str) -> Result<Content, E> {
        Ok(Content::Text(without_filler(text).into()))
    }

    fn visit_unit<E>(self) -> Result<Content, E> {
        Ok(Content::Null)
    }

    fn visit_none<E>(self) -> Result<Content, E> {
        Ok(Content::Null)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Content, A::Error> {
        self.nested(|builder| list.next_element_seed(builder)).map(Content::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Content, A::Error> {
        let entries = self.nested(|builder| match map.next_key_seed(KeySeed(builder))? {
            Some(key) => Ok(Some((key, map.next_value_seed(builder)?))),
            None => Ok(None),
        });
        entries.map(Content::Map)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Content, A::Error> {
        Err(de::Error::custom("`!` starts a YAML tag; put text that begins with it in quotes"))
    }
}
