//! What a console program is asking at the end of its output.

use crate::infer::text::{BLANK, Text, as_pattern, has_words, is_number, shape, tokens};

/// We give these names to the players.
pub const NAMES: [&str; 2] = ["Ada", "Bob"];

#[derive(Clone, Default)]
pub struct Question {
    /// This is the last line that has words.
    pub asked: String,
    /// Two questions are the same if they have the same key.
    pub key: String,
    /// This is all that was printed since the last line was typed.
    pub output: String,
    pub text: Text,
}

impl Question {
    /// A program that prints no words is still at its earlier question.
    pub fn after(output: &str, earlier: &Self) -> Self {
        let text = Text::new(output);
        let asked = text.lines.last().unwrap_or(&earlier.asked).clone();
        Self { key: key_of(&asked), asked, output: output.into(), text }
    }

    /// Returns the last lines, which may say what the question is about.
    pub fn last_lines(&self, count: usize) -> String {
        self.text.lines[self.text.lines.len().saturating_sub(count)..].join("\n")
    }

    /// Questions about two ships differ only in a word or two.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.key.split_whitespace().collect::<Vec<_>>());
        let shared = own.iter().filter(|word| others.contains(word)).count();
        5 * shared >= 3 * own.len().max(others.len())
    }

    /// Returns a pattern for `answer`, which matches only if the output ends in this question.
    pub fn pattern(&self) -> String {
        format!(
            r"{}\W*\z",
            as_pattern(self.key.trim_end_matches(|it: char| !it.is_alphabetic() && it != BLANK))
        )
    }

    /// Returns the first and the last of each range, such as `0-9` or `A to J`. Letters count from 1.
    pub fn ranges(&self) -> Vec<Range> {
        let mut ranges = Vec::new();
        for line in &self.text.lines {
            let tokens: Vec<_> =
                tokens(line).into_iter().filter(|it| !it.trim().is_empty()).collect();
            for run in tokens.windows(3) {
                let links = [
                    "-", "–", "~", "to", "and", "through", "a", "à", "y", "e", "et", "bis", "und",
                    "до",
                ];
                if !links.contains(&run[1].to_lowercase().as_str()) {
                    continue;
                }
                match (run[0], run[2].parse::<i64>(), run[2].to_uppercase().parse::<char>()) {
                    ("0" | "1", Ok(last @ 2..=26), _) => ranges.push(Range {
                        is_letters: false,
                        first: i64::from(run[0] == "1"),
                        last,
                    }),
                    ("A" | "a", _, Ok(last @ 'C'..='Z')) => {
                        ranges.push(Range { is_letters: true, first: 1, last: last as i64 - 64 })
                    }
                    _ => {}
                }
            }
        }
        ranges
    }

    /// Returns the length of the ship that is asked for, if the last lines tell it.
    pub fn ship_length(&self) -> Option<usize> {
        const SPELLED: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
        const USUAL: [(&str, usize); 5] =
            [("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("destroyer", 2)];
        let is_unit = |word: &str| {
            [
                "cell",
                "space",
                "unit",
                "square",
                "long",
                "tile",
                "hole",
                "length",
                "size",
                "coord",
                "spot",
                "deck",
                "cas",
                "tama",
                "feld",
                "палуб",
            ]
            .iter()
            .any(|unit| word.starts_with(unit))
        };
        let lines =
            || {
                self.text.lines.iter().rev().take(4).map(|line| {
                    line.to_lowercase().replace("board size", "").replace("grid size", "")
                })
            };
        for line in lines() {
            let words: Vec<_> = tokens(&line)
                .into_iter()
                .filter(|it| has_words(it) || is_number(it) || *it == "(" || *it == ")")
                .collect();
            for (place, word) in words.iter().enumerate() {
                let number = word
                    .parse()
                    .ok()
                    .or_else(|| SPELLED.iter().position(|it| it == word).map(|it| it + 1));
                let (before, after) = (
                    place.checked_sub(1).map_or("", |it| words[it]),
                    words.get(place + 1).copied().unwrap_or(""),
                );
                if let Some(length @ 1..=8) = number
                    && (is_unit(after)
                        || after == "consecutive"
                        || ["length", "size"].contains(&before)
                        || [before, after] == ["(", ")"])
                {
                    return Some(length);
                }
            }
        }
        // The game's own name is a ship's too, so a name counts only in the question and the line above it.
        lines().take(2).find_map(|line| {
            USUAL
                .iter()
                .find(|(name, _)| line.contains(name) && !line.contains("welcome"))
                .map(|it| it.1)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub is_letters: bool,
    pub first: i64,
    pub last: i64,
}

pub fn key_of(line: &str) -> String {
    NAMES.iter().fold(shape(line), |key, name| {
        key.replace(name, &BLANK.to_string()).replace(&name.to_uppercase(), &BLANK.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(output: &str) -> Question {
        Question::after(output, &Question::default())
    }

    #[test]
    fn a_question_gives_its_ranges_and_its_ships_length() {
        let ranges = question("Row (A-H) and column, between 0 and 7:\n> ").ranges();
        assert!(
            ranges
                == [
                    Range { is_letters: true, first: 1, last: 8 },
                    Range { is_letters: false, first: 0, last: 7 }
                ]
        );
        assert_eq!(question("Player 2, place the Submarine (2 spaces):").ship_length(), Some(2));
        assert_eq!(question("Player 2, place the Submarine:").ship_length(), Some(3));
        assert_eq!(question("Ada, shot 3:").key, question("Bob, shot 12:").key);
    }
}
