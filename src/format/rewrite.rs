//! Edits expectations in place. Every byte outside an edit stays as it was.

use std::ops::Range;

use super::Fact;
use super::scenario_writer::{flow_mapping, flow_value};
use crate::game::Notation;
use crate::scenario::{Picture, Symbols, Value};
use crate::source::yaml::{Content, Node, Outline, Style};
use crate::source::{NodeId, Problem, Source};

pub struct Rewrite<'a> {
    source: &'a Source,
    outline: &'a Outline,
    documents: Vec<Node>,
    edits: Vec<(Range<usize>, String)>,
}

pub struct Rewritten<'a> {
    pub source: &'a Source,
    pub text: String,
}

/// The reason that an edit was not made.
type Refusal = &'static str;
const SHARED: Refusal = "it is shared through an alias";

impl<'a> Rewrite<'a> {
    pub fn of(source: &'a Source) -> Result<Self, Vec<Problem>> {
        let outline = source.outline().map_err(|error| source.yaml_problems(vec![error]))?;
        Ok(Self { source, outline, documents: source.documents()?, edits: Vec::new() })
    }

    pub fn set(&mut self, node: NodeId, value: &Value, notation: Notation) -> Result<(), Refusal> {
        let (bytes, style) = self.outline.editable(node).ok_or(SHARED)?;
        let written = &self.source.text[bytes.clone()];
        let text = match (value, style, written.chars().next()) {
            (Value::Picture(picture), ..) => return self.redraw(node, picture),
            (Value::List(items), ..) if written.contains('#') => {
                return self.set_each(node, items, notation);
            }
            (Value::List(items), Style::Block, _) => {
                let items: Vec<_> =
                    items.iter().map(|item| format!("- {}", flow_value(item, notation))).collect();
                items.join(&self.next_line(bytes.start))
            }
            (
                Value::Word(_) | Value::Number(_) | Value::Flag(_) | Value::None,
                _,
                Some(quote @ ('"' | '\'')),
            ) => {
                format!("{quote}{}{quote}", flow_value(value, notation))
            }
            _ => flow_value(value, notation),
        };
        self.edits.push((bytes, text));
        Ok(())
    }

    /// Edits a list item by item, which keeps the comments between the items.
    fn set_each(
        &mut self,
        list: NodeId,
        items: &[Value],
        notation: Notation,
    ) -> Result<(), Refusal> {
        let nodes: Vec<_> = match self.node(list).map(|node| &node.content) {
            Some(Content::List(nodes)) if nodes.len() == items.len() => {
                nodes.iter().map(|node| node.id).collect()
            }
            _ => return Err("a comment inside the list would be lost"),
        };
        // Every item is checked first, so that a list is never left half edited.
        if nodes.iter().any(|&node| self.outline.editable(node).is_none()) {
            return Err(SHARED);
        }
        for (node, item) in nodes.into_iter().zip(items) {
            self.set(node, item, notation)?;
        }
        Ok(())
    }

    /// Changes only the symbols that differ, so the picture keeps its layout.
    fn redraw(&mut self, node: NodeId, picture: &Picture) -> Result<(), Refusal> {
        let rows = match self.node(node).map(|node| &node.content) {
            Some(Content::List(rows)) => rows.iter().map(|row| row.id).collect(),
            _ => vec![node],
        };
        let is_symbol = |symbol: char| {
            Symbols::mark(symbol.to_ascii_uppercase()).is_some()
                || Symbols::REVEALED.contains(&symbol)
        };
        let mut symbols = Vec::new();
        for row in rows {
            let (bytes, _) = self.outline.editable(row).ok_or(SHARED)?;
            let found = self.source.text[bytes.clone()]
                .char_indices()
                .filter(|&(_, symbol)| is_symbol(symbol));
            symbols.extend(found.map(|(at, symbol)| (bytes.start + at, symbol)));
        }
        // Any symbols before the picture's own are in a comment after its `|`.
        let extra = symbols
            .len()
            .checked_sub(picture.size().area())
            .ok_or("its symbols are written as escapes")?;
        for (cell, &(at, old)) in picture.size().cells().zip(&symbols[extra..]) {
            if old.to_ascii_uppercase() != picture.at(cell) {
                self.edits.push((at..at + old.len_utf8(), picture.at(cell).into()));
            }
        }
        Ok(())
    }

    /// Adds an `expect` to a step that has none.
    pub fn add_expect(
        &mut self,
        scenario: NodeId,
        step: NodeId,
        facts: &[Fact],
        notation: Notation,
    ) -> Result<(), Refusal> {
        let (bytes, style) = self.outline.editable(step).ok_or(SHARED)?;
        let steps = self
            .node(scenario)
            .and_then(|scenario| self.outline.editable(scenario.entry("steps")?.1.id));
        let in_brackets = steps.is_some_and(|(_, style)| style == Style::Flow);
        let text = &self.source.text;
        let expect = format!("expect: {}", flow_mapping(facts, notation));
        let written = text[bytes.clone()].trim_end();
        let end = bytes.start + written.len();
        let colon = if matches!(style, Style::Plain | Style::Delimited) { ":" } else { "" };
        match written
            .strip_prefix('{')
            .and_then(|inside| inside.strip_suffix('}'))
            .map(str::trim_end)
        {
            Some(inside) if style == Style::Flow => {
                let separator = match inside.chars().last() {
                    Some(',') => " ",
                    Some(':') => " true, ",
                    _ => ", ",
                };
                self.insert(bytes.start + 1 + inside.len(), format!("{separator}{expect}"));
            }
            _ if in_brackets => {
                let value = if colon.is_empty() { "" } else { ": true" };
                self.edits.push((bytes.start..end, format!("{{{written}{value}, {expect}}}")));
            }
            _ => {
                let line_end =
                    text[end..].find(['\r', '\n']).map_or(text.len(), |length| end + length);
                self.insert(end, colon.into());
                self.insert(line_end, self.next_line(bytes.start) + &expect);
            }
        }
        Ok(())
    }

    pub fn mark_recorded(&mut self, scenario: NodeId) -> Result<(), Refusal> {
        let entry = |key| self.node(scenario)?.entry(key).map(|(key, value)| (key.id, value.id));
        if let Some((_, value)) = entry("recorded") {
            return self.set(value, &Value::Flag(true), Notation::RowCol);
        }
        let (steps, _) =
            entry("steps").and_then(|(key, _)| self.outline.editable(key)).ok_or(SHARED)?;
        let separator = match self.outline.editable(scenario) {
            Some((_, Style::Flow)) => ", ".into(),
            _ => self.next_line(steps.start),
        };
        self.insert(steps.start, format!("recorded: true{separator}"));
        Ok(())
    }

    /// Returns `None` if the edits leave the text as it is.
    pub fn finish(mut self) -> Option<Rewritten<'a>> {
        self.edits.sort_by_key(|(bytes, _)| bytes.start);
        let old = &self.source.text;
        let mut text = String::new();
        let mut copied = 0;
        for (bytes, new) in &self.edits {
            text += old.get(copied..bytes.start).unwrap_or_default();
            text += new;
            copied = bytes.end;
        }
        text += &old[copied..];
        (text != *old).then_some(Rewritten { source: self.source, text })
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }

    fn node(&self, id: NodeId) -> Option<&Node> {
        self.documents[..self.documents.partition_point(|document| document.id <= id)]
            .last()?
            .find(id)
    }

    /// Returns a line end like the nearest one, followed by the indent that lines up with this
    /// byte.
    fn next_line(&self, at: usize) -> String {
        let text = &self.source.text;
        let line_start = text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1);
        let following = text[at..].find(['\r', '\n']).map(|length| &text[at + length..]);
        let is_used = |end: &&str| {
            following.map_or(text[..line_start].ends_with(*end), |rest| rest.starts_with(*end))
        };
        let end = ["\r\n", "\r"].into_iter().find(is_used).unwrap_or("\n");
        format!("{end}{}", " ".repeat(text[line_start..at].chars().count()))
    }
}

impl Rewritten<'_> {
    pub fn old_text(&self) -> &str {
        &self.source.text
    }

    /// In the encoding that the file had.
    pub fn bytes(&self) -> Vec<u8> {
        self.source.encoding.encode(&self.text)
    }
}
