//! A document as a tree of text, in which keys keep their order and their duplicates.

use compact_str::CompactString;

/// A node's number in file order, with aliases expanded. The outline knows where it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

#[derive(Debug, Clone)]
pub struct Node {
    pub id: NodeId,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub enum Content {
    Null,
    /// Every scalar other than null is kept as it was written.
    Text(CompactString),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Returns the node that has this id, which may be this node or one below it.
    pub fn find(&self, id: NodeId) -> Option<&Self> {
        if self.id == id {
            return Some(self);
        }
        match &self.content {
            Content::List(items) => {
                items[..items.partition_point(|item| item.id <= id)].last()?.find(id)
            }
            Content::Map(entries) => {
                entries.iter().map(|(_, value)| value).rfind(|value| value.id <= id)?.find(id)
            }
            _ => None,
        }
    }

    /// Looks up a key in a mapping, ignoring case, and returns the key and its value.
    pub fn entry(&self, wanted: &str) -> Option<&(Self, Self)> {
        let Content::Map(entries) = &self.content else { return None };
        entries.iter().find(|(key, _)| {
            key.as_text().is_some_and(|key| key.trim().eq_ignore_ascii_case(wanted))
        })
    }

    /// A mapping becomes a list of pairs, since its keys need not be text.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.content {
            Content::Null => serde_json::Value::Null,
            Content::Text(text) => text.as_str().into(),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Map(entries) => {
                entries.iter().map(|(key, value)| vec![key.to_json(), value.to_json()]).collect()
            }
        }
    }

    pub fn describe(&self) -> &'static str {
        match self.content {
            Content::Null => "nothing",
            Content::Text(_) => "a single value",
            Content::List(_) => "a list",
            Content::Map(_) => "a mapping",
        }
    }
}
