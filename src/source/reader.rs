//! Reads typed values from nodes. A reader notes each mistake and goes on, so one run lists them
//! all.

use std::fmt::Display;

use super::yaml::{self, Content, Node, NodeId};
use super::{Problem, Source, nearest_word};
use crate::game::{Keyword, whole_number};

/// After this many mistakes in one file, the rest are only counted.
const MOST_LISTED: usize = 100;

/// Each method that returns `None` has noted why.
#[derive(Default)]
pub struct Reader {
    mistakes: Vec<Mistake>,
    count: usize,
}

struct Mistake {
    node: NodeId,
    message: String,
    help: Option<String>,
}

/// A mapping's entries under known keys, in file order.
pub struct Fields<'a, K> {
    pub node: NodeId,
    pub entries: Vec<Field<'a, K>>,
    /// This is true if a key was left out because it was unknown or repeated.
    pub incomplete: bool,
}

#[derive(Clone, Copy)]
pub struct Field<'a, K> {
    pub key: K,
    pub key_node: NodeId,
    pub value: &'a Node,
}

impl<'a, K: Keyword> Fields<'a, K> {
    pub fn field(&self, key: K) -> Option<Field<'a, K>> {
        self.entries.iter().copied().find(|field| field.key == key)
    }

    pub fn get(&self, key: K) -> Option<&'a Node> {
        self.field(key).map(|field| field.value)
    }

    /// Returns the value of a key that may be left out or left blank.
    pub fn optional(&self, key: K) -> Option<&'a Node> {
        self.get(key).filter(|node| !node.is_null())
    }
}

impl Reader {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn fail<T>(&mut self, node: NodeId, message: impl Display) -> Option<T> {
        self.note(node, message, || None);
        None
    }

    pub fn fail_with_help<T>(
        &mut self,
        node: NodeId,
        message: impl Display,
        help: impl Display,
    ) -> Option<T> {
        self.note(node, message, || Some(help.to_string()));
        None
    }

    pub fn unknown<'a, T>(
        &mut self,
        node: NodeId,
        what: &str,
        word: &str,
        valid: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<T> {
        self.note(node, format_args!("unknown {what} `{word}`"), || {
            Some(nearest_word(word, valid))
        });
        None
    }

    pub fn note(
        &mut self,
        node: NodeId,
        message: impl Display,
        help: impl FnOnce() -> Option<String>,
    ) {
        self.count += 1;
        if self.count <= MOST_LISTED {
            self.mistakes.push(Mistake { node, message: message.to_string(), help: help() });
        }
    }

    pub fn into_problems(mut self, source: &Source) -> Vec<Problem> {
        if self.count == 0 {
            return Vec::new();
        }
        let mut problems = source.yaml_problems(yaml::stray_characters(&source.text));
        let strays = problems.len();
        self.mistakes.sort_by_key(|mistake| mistake.node);
        for Mistake { node, message, help } in self.mistakes {
            let problem = Problem { help, ..source.problem(node, message) };
            let line = |it: &Problem| it.excerpt.as_ref().map(|excerpt| excerpt.line);
            let is_told =
                |stray: &Problem| stray.message == problem.message && line(stray) == line(&problem);
            if !problems[..strays].iter().any(is_told) {
                problems.push(problem);
            }
        }
        if self.count > MOST_LISTED {
            let message = format!("and {} more errors in this file", self.count - MOST_LISTED);
            problems.push(Problem::in_file(&source.path, message));
        }
        problems
    }

    /// Returns the first mistake as one sentence, for input that has no source to point at.
    pub fn into_first_message(self) -> String {
        let Some(first) = self.mistakes.into_iter().next() else { return String::new() };
        match first.help {
            Some(help) => format!("{} ({help})", first.message),
            None => first.message,
        }
    }

    pub fn mapping<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [(Node, Node)]> {
        match &node.content {
            Content::Map(entries) => Some(entries),
            _ => self.fail(
                node.id,
                format_args!("{what} must be a mapping, but this is {}", node.describe()),
            ),
        }
    }

    pub fn list<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [Node]> {
        match &node.content {
            Content::List(items) => Some(items),
            Content::Null => Some(&[]),
            _ => self.fail(
                node.id,
                format_args!("{what} must be a list, but this is {}", node.describe()),
            ),
        }
    }

    /// Reads a list, or a single value that stands for a list of one.
    pub fn one_or_more<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a [Node]> {
        if node.as_text().is_some() {
            Some(std::slice::from_ref(node))
        } else {
            self.list(node, what)
        }
    }

    /// Reads every item, so that each one's mistakes are noted, and fails if any failed.
    pub fn each<'a, N, T>(
        &mut self,
        items: &'a [N],
        mut read: impl FnMut(&mut Self, &'a N) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut values = Vec::with_capacity(items.len());
        values.extend(items.iter().filter_map(|item| read(self, item)));
        (values.len() == items.len()).then_some(values)
    }

    pub fn fields<'a, K: Keyword>(&mut self, node: &'a Node, what: &str) -> Option<Fields<'a, K>> {
        let written = self.mapping(node, what)?;
        let mut fields =
            Fields { node: node.id, entries: Vec::with_capacity(written.len()), incomplete: false };
        for (key_node, value) in written {
            match self.key::<K>(key_node, value) {
                Some(key) if fields.get(key).is_some() => {
                    self.duplicate_key(key_node.id, key.word())
                }
                Some(key) => fields.entries.push(Field { key, key_node: key_node.id, value }),
                None => {}
            }
        }
        fields.incomplete = fields.entries.len() < written.len();
        Some(fields)
    }

    pub fn duplicate_key(&mut self, node: NodeId, key: impl Display) {
        self.note(node, format_args!("duplicate key `{key}`"), || {
            Some("keep only one of them".into())
        });
    }

    fn key<K: Keyword>(&mut self, key: &Node, value: &Node) -> Option<K> {
        let word = self.key_text(key, value)?;
        if value.is_null() && word.contains(' ') {
            let help = "inside `{}` a comma ends the entry, so put text with a comma in quotes";
            return self.fail_with_help(key.id, format_args!("`{word}` is read as a key"), help);
        }
        K::from_word(word).or_else(|| self.unknown(key.id, "key", word, K::words()))
    }

    /// Returns a key's text. It refuses two things that YAML treats as keys by surprise: `<<`, and
    /// the second half of an unquoted coordinate.
    pub fn key_text<'a>(&mut self, key: &'a Node, value: &Node) -> Option<&'a str> {
        let word = self.text(key, "a key")?;
        if word == "<<" {
            let help = "write the keys out, or alias the whole mapping";
            return self.fail_with_help(key.id, "the merge key `<<` is not supported", help);
        }
        if value.is_null() && whole_number(word.trim_matches(['(', ')'])).is_ok() {
            let help = "inside `{}` a comma ends the entry; quote a coordinate, as in \"1,2\", and write a fraction with a point";
            return self.fail_with_help(key.id, format_args!("`{word}` is read as a key"), help);
        }
        Some(word)
    }

    /// A missing key is not reported beside a misspelt one, which is most likely the same key.
    pub fn required<'a, K: Keyword>(
        &mut self,
        fields: &Fields<'a, K>,
        key: K,
        what: &str,
    ) -> Option<&'a Node> {
        match fields.get(key) {
            None if !fields.incomplete => {
                self.fail(fields.node, format_args!("{what} needs `{}`", key.word()))
            }
            found => found,
        }
    }

    pub fn text<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a str> {
        node.as_text().or_else(|| {
            self.fail(
                node.id,
                format_args!("{what} must be a single value, but this is {}", node.describe()),
            )
        })
    }

    /// Reads text that identifies something, and so cannot be blank.
    pub fn name<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a str> {
        let name = self.text(node, what)?.trim();
        if name.is_empty() {
            self.fail(node.id, format_args!("{what} is blank"))
        } else {
            Some(name)
        }
    }

    pub fn keyword<K: Keyword>(&mut self, node: &Node, what: &str) -> Option<K> {
        let word = self.text(node, what)?;
        K::from_word(word).or_else(|| self.unknown(node.id, what, word, K::words()))
    }

    pub fn number(&mut self, node: &Node, what: &str) -> Option<i32> {
        let text = self.text(node, what)?;
        let number = whole_number(text).ok().and_then(|number| i32::try_from(number).ok());
        number.filter(|&number| number >= 0).or_else(|| {
            self.fail(
                node.id,
                format_args!("{what} must be a whole number from 0, but this is `{text}`"),
            )
        })
    }

    /// Reads a weight or a number of points.
    pub fn amount(&mut self, node: &Node, what: &str) -> Option<f64> {
        let text = self.text(node, what)?;
        let amount = text.trim().parse().ok().filter(|amount| (0.0..=1e9).contains(amount));
        amount.or_else(|| {
            self.fail(node.id, format_args!("{what} must be a number from 0, but this is `{text}`"))
        })
    }

    pub fn flag(&mut self, node: &Node, what: &str) -> Option<bool> {
        let text = self.text(node, what)?.trim();
        let is_one_of = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_one_of(["true", "yes"]) {
            Some(true)
        } else if is_one_of(["false", "no"]) {
            Some(false)
        } else {
            self.fail(node.id, format_args!("{what} must be true or false, but this is `{text}`"))
        }
    }
}
