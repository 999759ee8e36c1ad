//! This module turns what a program says and shows into an observation. Consoles and pages both use
//! it.

use regex::{Regex, RegexBuilder};

use crate::game::{Keyword, Mark, Phase, ResultKind, keywords};
use crate::scenario::{Observation, Results, Symbols};
use crate::source::Reader;
use crate::source::schema::{object, text};
use crate::source::yaml::Node;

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
    }
}

keywords! {
    pub enum MarkKey {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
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
    words: Vec<(Word, Regex)>,
    /// This pattern matches where the computer's own turn begins.
    pub until: Option<Regex>,
}

/// Returns the help text and the schema for `says`.
pub fn says_schema() -> (&'static str, serde_json::Value) {
    (
        "A pattern for each answer, tried in this order.",
        object::<Word>(&[], |_| ("A regular expression.", text())),
    )
}

/// This holds what a driver knows about one attack.
pub struct Answer<'a> {
    pub text: &'a str,
    /// This is the attacked cell's symbol, if the symbol has changed.
    pub new_mark: Option<char>,
    /// The target has refused by what it did, such as asking again, so its words do not matter.
    pub needs_no_word: bool,
    pub was_finished: bool,
}

impl Says {
    pub fn read(reader: &mut Reader, says: Option<&Node>, until: Option<&Node>) -> Option<Self> {
        let entries = says.map_or(Some(Vec::new()), |node| {
            Some(reader.fields::<Word>(node, "`says`")?.entries)
        })?;
        let words = reader.each(&entries, |reader, field| {
            Some((field.key, read_pattern(reader, field.value, "a pattern")?))
        });
        let until =
            until.map_or(Some(None), |node| read_pattern(reader, node, "`until`").map(Some));
        Some(Self { words: words?, until: until? })
    }

    pub fn has(&self, word: Word) -> bool {
        self.pattern_for(word).is_some()
    }

    pub fn pattern_for(&self, word: Word) -> Option<&str> {
        self.words.iter().find(|(own, _)| *own == word).map(|(_, pattern)| pattern.as_str())
    }

    /// Returns the patterns that stand for any of these results.
    pub fn patterns_for(&self, results: Results) -> Vec<&str> {
        let mut patterns = Vec::new();
        for (word, pattern) in &self.words {
            let is_wanted = results.iter().any(|result| result.word() == word.word());
            if is_wanted && !patterns.contains(&pattern.as_str()) {
                patterns.push(pattern.as_str());
            }
        }
        patterns
    }

    pub fn has_sunk(&self) -> bool {
        self.has(Word::Sunk)
    }

    /// Returns each group of results that share one pattern, and so cannot be told apart.
    pub fn alike_results(&self) -> Vec<Results> {
        let mut groups = Vec::new();
        for (_, pattern) in &self.words {
            let sharing = self.words.iter().filter(|(_, other)| other.as_str() == pattern.as_str());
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

    /// Returns whether the player's own part of this text has the word for some result.
    pub fn finds_a_result(&self, text: &str) -> bool {
        self.find(|word| word < Word::Won, self.own_turn(text)).is_some()
    }

    fn own_turn<'a>(&self, text: &'a str) -> &'a str {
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

    /// Returns the first wanted word whose pattern matches the text.
    pub fn find(&self, wanted: impl Fn(Word) -> bool, text: &str) -> Option<(Word, &Regex)> {
        self.words
            .iter()
            .find(|(word, pattern)| wanted(*word) && pattern.is_match(text))
            .map(|(word, pattern)| (*word, pattern))
    }

    pub fn finds(&self, word: Word, text: &str) -> bool {
        self.find(|own| own == word, text).is_some()
    }

    /// Returns the result and the phase, together with a text that explains how they were read.
    pub fn observe(&self, answer: &Answer<'_>) -> (Observation, String) {
        let own_turn = self.own_turn(answer.text);
        let (mut result, mut reading) =
            match (self.find(|word| word < Word::Won, own_turn), answer.new_mark) {
                (Some((word, pattern)), _) => (
                    ResultKind::from_word(word.word()).map(Results::from),
                    format!("{word}, by the pattern `{pattern}`"),
                ),
                (None, Some(symbol)) => {
                    (self.result_of(symbol), format!("by the cell's new mark, {symbol}"))
                }
                (None, None) => (None, "no pattern was found, and no new mark".into()),
            };
        if let (Some(said), Some(symbol)) = (result, answer.new_mark)
            && let Some(marked) = self.result_of(symbol)
            && said.contains(ResultKind::Miss) != marked.contains(ResultKind::Miss)
        {
            reading += &format!("; but the cell's new mark, {symbol}, disagrees with those words");
        }
        let ending = self.find(|word| [Word::Won, Word::Lost].contains(&word), answer.text);
        if let Some((word, pattern)) = ending {
            reading += &format!("; {word}, by the pattern `{pattern}`");
        }
        let is_won = self.finds(Word::Won, answer.text);
        if is_won
            && !answer.was_finished
            && result.is_none_or(|result| result.is_within(Results::HIT_OR_SUNK))
        {
            result = Some(ResultKind::Sunk.into());
        }
        // If the course has a pattern for a rejection, doing nothing at all is not enough. After the
        // game has ended, any rejection is accepted.
        let is_unworded = |result: &ResultKind| {
            answer.needs_no_word
                || !Word::from_word(result.word()).is_some_and(|word| self.has(word))
        };
        let refusal = match result {
            None => Some(Results::REJECTIONS.iter().filter(is_unworded).collect()),
            Some(said) if answer.was_finished && said.is_within(Results::REJECTIONS) => {
                Some(said.iter().chain([ResultKind::Ignored]).collect())
            }
            Some(_) => None,
        };
        let seen = Observation {
            result: refusal.or(result),
            is_refusal: refusal.is_some(),
            phase: Some(if answer.was_finished || ending.is_some() {
                Phase::Finished
            } else {
                Phase::Playing
            }),
            is_lost: self.finds(Word::Lost, answer.text) && !is_won,
            computer_replied: own_turn.len() < answer.text.len(),
            ..Observation::default()
        };
        (seen, reading)
    }

    fn result_of(&self, symbol: char) -> Option<Results> {
        match symbol {
            // The program would have said so if the ship had sunk.
            Symbols::HIT_OR_SUNK if self.has_sunk() => Some(ResultKind::Hit.into()),
            Symbols::HIT_OR_SUNK => Some(Results::HIT_OR_SUNK),
            _ => ResultKind::from_word(Symbols::mark(symbol)?.word()).map(Results::from),
        }
    }
}

/// This lists how a cell shows each mark, in the assignment's order. A console shows a mark as a
/// symbol, and a page shows it by matching a selector.
#[derive(Debug, Clone)]
pub struct Marks(pub Vec<(MarkKey, String)>);

impl Marks {
    pub fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields::<MarkKey>(node, "`marks`")?;
        let marks = reader.each(&fields.entries, |reader, field| {
            Some((field.key, reader.name(field.value, "a mark")?.to_owned()))
        })?;
        for key in [MarkKey::Miss, MarkKey::Hit] {
            reader.required(&fields, key, "`marks`")?;
        }
        Some(Self(marks))
    }

    pub fn has_sunk(&self) -> bool {
        self.0.iter().any(|(key, _)| *key == MarkKey::Sunk)
    }

    /// Returns the board symbol of a cell, given which of the marks the cell shows.
    pub fn symbol(&self, mut is_shown: impl FnMut(&str) -> bool) -> char {
        match self.0.iter().find(|(_, sign)| is_shown(sign)) {
            None => Symbols::of(Mark::Unknown),
            Some((MarkKey::Miss, _)) => Symbols::of(Mark::Miss),
            Some((MarkKey::Hit, _)) if self.has_sunk() => Symbols::of(Mark::Hit),
            Some((MarkKey::Hit, _)) => Symbols::HIT_OR_SUNK,
            Some((MarkKey::Sunk, _)) => Symbols::of(Mark::Sunk),
        }
    }
}
