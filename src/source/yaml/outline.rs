//! An outline says where each node of a file is. The scan that builds it also enforces the limits.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::error::YamlError;
use super::events::{Event, Head, Name, Style, each_event};
use super::limits::{MAX_BYTES, MAX_DEPTH, too_deep};
use super::node::NodeId;

/// Only a `%TAG` prefix makes a tag this long, and it is copied into every tag that uses it.
const LONG_TAG: usize = 2048;

#[derive(Debug, Default)]
pub struct Outline {
    /// The nodes as written, in file order. An alias is one entry that stands for many ids.
    entries: Vec<Entry>,
    /// The ids under each anchor that an alias names.
    shared: HashSet<Range<u32>>,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    id: u32,
    start: u32,
    end: u32,
    style: Style,
}

impl Outline {
    pub fn scan(text: &str) -> Result<Self, YamlError> {
        let mut scan = Scan { bytes: text.len(), ..Scan::default() };
        each_event(text, |event| scan.event(event))?;
        Ok(scan.outline)
    }

    /// Returns the bytes to point a reader at: the node, or the alias through which it is reached.
    pub fn shown_at(&self, node: NodeId) -> Option<Range<usize>> {
        Some(self.entry(node.0)?.bytes())
    }

    /// Returns an unquoted scalar as it is written in the file.
    pub fn plain_text<'a>(&self, node: NodeId, text: &'a str) -> Option<&'a str> {
        let mut id = node.0;
        loop {
            let entry = self.entry(id)?;
            match entry.style {
                Style::Alias { target } => id = target + (id - entry.id),
                Style::Plain => return text.get(entry.bytes()),
                _ => return None,
            }
        }
    }

    /// Returns where and how a node is written, or `None` if editing it there would change another
    /// place too.
    pub fn editable(&self, node: NodeId) -> Option<(Range<usize>, Style)> {
        let entry = self.entry(node.0)?;
        let is_alias = matches!(entry.style, Style::Alias { .. });
        if is_alias || self.shared.iter().any(|ids| ids.contains(&node.0)) {
            return None;
        }
        Some((entry.bytes(), entry.style))
    }

    fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(self.entries.partition_point(|entry| entry.id <= id).checked_sub(1)?)
    }
}

/// Returns a receiver of events that only enforces the limits.
pub(super) fn depth_guard() -> impl FnMut(Event) -> Result<(), YamlError> {
    let mut scan = Scan::default();
    move |event| scan.event(event)
}

impl Entry {
    fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The size of a node once its aliases are expanded.
#[derive(Clone)]
struct Expansion {
    ids: Range<u32>,
    bytes: usize,
    depth: usize,
}

struct Open {
    entry: usize,
    anchor: Option<String>,
    bytes_before: usize,
    depth_below: usize,
}

#[derive(Default)]
struct Scan {
    outline: Outline,
    next_id: u32,
    /// The file's size with the aliases so far expanded.
    bytes: usize,
    last_end: u32,
    open: Vec<Open>,
    anchors: Anchors,
}

/// One document's anchors.
#[derive(Default)]
struct Anchors {
    /// An anchor's value is `None` until its node ends.
    nodes: HashMap<String, Option<Expansion>>,
    repeated: Option<Name>,
    has_alias: bool,
}

impl Anchors {
    /// After a repeated anchor serde_yaml can give an alias the wrong value. With no alias, it is harmless.
    fn check(&self) -> Result<(), YamlError> {
        if !self.has_alias {
            return Ok(());
        }
        let Some(name) = &self.repeated else { return Ok(()) };
        let message = format!("the anchor `&{}` is defined twice", name.text);
        Err(YamlError::new(name.bytes.clone(), message, "give each anchor its own name"))
    }
}

impl Scan {
    fn event(&mut self, event: Event) -> Result<(), YamlError> {
        match event {
            Event::Document => self.anchors = Anchors::default(),
            Event::Scalar(head) => {
                self.begin(&head)?;
                // The parser puts a missing value at the next token, which may be lines away.
                let last_end = self.last_end as usize;
                let span = if head.bytes.is_empty() { last_end..last_end } else { head.bytes };
                let ids = self.push(span.clone(), head.style, 1);
                let anchor = head.anchor.map(|name| name.text);
                self.completed(anchor, Expansion { ids, bytes: span.len() + 1, depth: 0 });
            }
            Event::Open(head) => {
                self.begin(&head)?;
                if self.open.len() == MAX_DEPTH {
                    return Err(too_deep(head.bytes.start));
                }
                self.open.push(Open {
                    entry: self.outline.entries.len(),
                    anchor: head.anchor.map(|name| name.text),
                    bytes_before: self.bytes,
                    depth_below: 0,
                });
                self.push(head.bytes, head.style, 1);
            }
            Event::Close(bracket_end) => self.close(bracket_end),
            Event::Alias(name) => self.alias(name)?,
        }
        Ok(())
    }

    fn begin(&mut self, head: &Head) -> Result<(), YamlError> {
        if head.tag_length > LONG_TAG {
            self.grow(head.tag_length, &head.bytes)?;
        }
        if let Some(name) = &head.anchor
            && self.anchors.nodes.insert(name.text.clone(), None).is_some()
        {
            self.anchors.repeated.get_or_insert_with(|| name.clone());
        }
        self.anchors.check()
    }

    fn grow(&mut self, bytes: usize, span: &Range<usize>) -> Result<(), YamlError> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            let message = "with its aliases expanded, the file is larger than the limit of 8 MB";
            return Err(YamlError::new(
                span.clone(),
                message,
                "use fewer aliases, or split the file",
            ));
        }
        Ok(())
    }

    fn push(&mut self, span: Range<usize>, style: Style, count: u32) -> Range<u32> {
        let id = self.next_id;
        let start = span.start as u32;
        let end = span.end as u32;
        self.outline.entries.push(Entry { id, start, end, style });
        self.next_id += count;
        self.last_end = end;
        id..self.next_id
    }

    fn close(&mut self, bracket_end: Option<usize>) {
        let Some(open) = self.open.pop() else { return };
        let entry = &mut self.outline.entries[open.entry];
        // A block ends with its last node, not with the comments that follow.
        if let Some(end) = bracket_end {
            self.last_end = end as u32;
        }
        entry.end = self.last_end.max(entry.start);
        let bytes = entry.bytes().len() + self.bytes - open.bytes_before;
        let ids = entry.id..self.next_id;
        self.completed(open.anchor, Expansion { ids, bytes, depth: open.depth_below + 1 });
    }

    fn alias(&mut self, Name { text: name, bytes: span }: Name) -> Result<(), YamlError> {
        self.anchors.has_alias = true;
        self.anchors.check()?;
        let target = match self.anchors.nodes.get(&name) {
            Some(Some(target)) => target.clone(),
            Some(None) => {
                let message = "this alias is inside the value that it names";
                return Err(YamlError::new(span, message, "write the value out"));
            }
            None => return Err(YamlError::syntax(span.start, "unknown anchor")),
        };
        self.grow(target.bytes, &span)?;
        if self.open.len() + target.depth > MAX_DEPTH {
            return Err(too_deep(span.start));
        }
        self.push(span, Style::Alias { target: target.ids.start }, target.ids.len() as u32);
        self.outline.shared.insert(target.ids.clone());
        self.completed(None, target);
        Ok(())
    }

    fn completed(&mut self, anchor: Option<String>, node: Expansion) {
        if let Some(parent) = self.open.last_mut() {
            parent.depth_below = parent.depth_below.max(node.depth);
        }
        if let Some(name) = anchor {
            self.anchors.nodes.insert(name, Some(node));
        }
    }
}
