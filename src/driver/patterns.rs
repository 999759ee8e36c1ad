//! The patterns in `says`, which tell what a game's words mean. Consoles and pages both use them.

use regex::{Regex, RegexBuilder};

use crate::game::{Keyword, ResultKind, keywords};
use crate::scenario::Results;
use crate::source::Reader;
use crate::source::schema::{any_of, object, text};
use crate::source::yaml::{Content, Node};

keywords! {
    pub enum Word {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
        Repeat = "repeat",
        Invalid = "invalid",
        Won = "won",
        Lost = "lost",
        Refused = "refused",
        /// Player 2 has won the toss.
        Second = "second",
    }
}

keywords! {
    enum PlacedKey {
        In = "in",
        Text = "text",
    }
}

/// Reads a pattern in which `^` and `$` match at each line.
pub fn read_pattern(reader: &mut Reader, node: &Node, what: &str) -> Option<Regex> {
    let text = reader.text(node, what)?;
    match RegexBuilder::new(text).multi_line(true).size_limit(1 << 20).build() {
        Ok(pattern) if pattern.is_match("") => reader.fail(
            node.id,
            format_args!("the pattern `{text}` matches empty text, so it would always be found"),
        ),
        Ok(pattern) => Some(pattern),
        Err(error) => {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            let help = r"this is a regular expression: put \ before any of ( ) [ ] . * + ? | that is meant as itself, inside single quotes";
            reader.fail_with_help(
                node.id,
                format_args!("the pattern `{text}` cannot be read: {cause}"),
                help,
            )
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Says {
    /// The words are in the order in which the assignment lists them.
    words: Vec<(Word, Sign)>,
    /// This pattern matches where the computer's own turn begins.
    pub until: Option<Regex>,
}

#[derive(Debug, Clone)]
pub enum Sign {
    Text(Regex),
    /// The element of a page with this selector says this. With no pattern, it only comes into view.
    In(String, Option<Regex>),
}

/// An element that a [`Sign::In`] names has said this. With no text, it has come into view.
#[derive(serde::Deserialize)]
pub struct SaidIn {
    pub place: String,
    pub text: Option<String>,
}

/// Returns the help text and the schema for `says`.
pub fn says_schema(is_page: bool) -> (&'static str, serde_json::Value) {
    let placed = object(&[PlacedKey::In], |key| match key {
        PlacedKey::In => ("The selector of the element that says it.", text()),
        PlacedKey::Text => ("A regular expression. Default: the element comes into view.", text()),
    });
    let sign = if is_page { any_of([text(), placed]) } else { text() };
    (
        "A pattern for each answer, tried in this order.",
        object::<Word>(&[], |_| ("A regular expression.", sign.clone())),
    )
}

impl Sign {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        if !matches!(node.content, Content::Map(_)) {
            return read_pattern(reader, node, "a pattern").map(Self::Text);
        }
        let fields = reader.fields::<PlacedKey>(node, "an answer's place")?;
        let place = reader.required(&fields, PlacedKey::In, "an answer's place")?;
        let pattern = match fields.get(PlacedKey::Text) {
            Some(node) => Some(read_pattern(reader, node, "`text`")?),
            None => None,
        };
        Some(Self::In(reader.name(place, "`in`")?.into(), pattern))
    }

    fn pattern(&self) -> Option<&str> {
        match self {
            Self::Text(pattern) | Self::In(_, Some(pattern)) => Some(pattern.as_str()),
            Self::In(_, None) => None,
        }
    }

    fn is_found(&self, text: &str, said_in: &[SaidIn]) -> bool {
        match self {
            Self::Text(pattern) => pattern.is_match(text),
            Self::In(place, pattern) => said_in.iter().any(|said| {
                said.place == *place
                    && match (pattern, &said.text) {
                        (Some(pattern), Some(text)) => pattern.is_match(text),
                        (pattern, text) => pattern.is_none() && text.is_none(),
                    }
            }),
        }
    }
}

impl std::fmt::Display for Sign {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(pattern) => write!(f, "the pattern `{pattern}`"),
            Self::In(place, Some(pattern)) => write!(f, "the pattern `{pattern}` in `{place}`"),
            Self::In(place, None) => write!(f, "`{place}` coming into view"),
        }
    }
}

impl PartialEq for Sign {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Says {
    pub fn read(reader: &mut Reader, says: Option<&Node>, until: Option<&Node>) -> Option<Self> {
        let entries = says.map_or(Some(Vec::new()), |node| {
            Some(reader.fields::<Word>(node, "`says`")?.entries)
        })?;
        let words = reader
            .each(&entries, |reader, field| Some((field.key, Sign::read(reader, field.value)?)));
        let until =
            until.map_or(Some(None), |node| read_pattern(reader, node, "`until`").map(Some));
        Some(Self { words: words?, until: until? })
    }

    fn sign_for(&self, word: Word) -> Option<&Sign> {
        self.words.iter().find(|(own, _)| *own == word).map(|(_, sign)| sign)
    }

    pub fn has(&self, word: Word) -> bool {
        self.sign_for(word).is_some()
    }

    pub fn pattern_for(&self, word: Word) -> Option<&str> {
        self.sign_for(word)?.pattern()
    }

    /// Returns the patterns that stand for any of these results.
    pub fn patterns_for(&self, results: Results) -> Vec<&str> {
        let mut patterns = Vec::new();
        for (word, sign) in &self.words {
            if results.iter().any(|result| result.word() == word.word())
                && let Some(pattern) = sign.pattern()
                && !patterns.contains(&pattern)
            {
                patterns.push(pattern);
            }
        }
        patterns
    }

    /// Returns the selectors of the elements that some answer must come from.
    pub fn places(&self) -> Vec<&str> {
        let mut places = Vec::new();
        for (_, sign) in &self.words {
            if let Sign::In(place, _) = sign
                && !places.contains(&place.as_str())
            {
                places.push(place);
            }
        }
        places
    }

    pub fn has_sunk(&self) -> bool {
        self.has(Word::Sunk)
    }

    /// Returns each group of results that share one pattern, and so cannot be told apart.
    pub fn alike_results(&self) -> Vec<Results> {
        let mut groups = Vec::new();
        for (_, sign) in &self.words {
            let sharing = self.words.iter().filter(|(_, other)| other == sign);
            let results = sharing
                .filter(|(word, _)| *word < Word::Won)
                .filter_map(|(word, _)| ResultKind::from_word(word.word()));
            let group: Results = results.collect();
            if group.iter().count() > 1 && !groups.contains(&group) {
                groups.push(group);
            }
        }
        groups
    }

    /// Returns whether the end of a game looks the same whoever has won it.
    pub fn has_one_ending(&self) -> bool {
        self.has(Word::Won) && self.sign_for(Word::Won) == self.sign_for(Word::Lost)
    }

    /// Returns whether the player's own part of this text has the word for some result.
    pub fn finds_a_result(&self, text: &str) -> bool {
        self.find(|word| word < Word::Won, self.own_turn(text)).is_some()
    }

    pub fn own_turn<'a>(&self, text: &'a str) -> &'a str {
        let cut = self.until.as_ref().and_then(|until| until.find(text));
        &text[..cut.map_or(text.len(), |found| found.start())]
    }

    /// If the whole fleet is one cell, its only hit is the win.
    pub fn tells_hit_from_miss(&self, is_one_cell: bool) -> bool {
        self.has(Word::Miss)
            && (self.has(Word::Hit) || self.has_sunk() || self.has(Word::Won) && is_one_cell)
            && !self.alike_results().iter().any(|group| group.says_nothing())
    }

    pub fn has_a_way_to_lose(&self) -> bool {
        self.has(Word::Lost) || self.until.is_some()
    }

    /// Returns the first wanted word whose sign is in the text, or in what single elements have said.
    pub fn find_in(
        &self,
        wanted: impl Fn(Word) -> bool,
        text: &str,
        said_in: &[SaidIn],
    ) -> Option<&(Word, Sign)> {
        self.words.iter().find(|(word, sign)| wanted(*word) && sign.is_found(text, said_in))
    }

    pub fn find(&self, wanted: impl Fn(Word) -> bool, text: &str) -> Option<&(Word, Sign)> {
        self.find_in(wanted, text, &[])
    }

    pub fn finds(&self, word: Word, text: &str) -> bool {
        self.find(|own| own == word, text).is_some()
    }
}
