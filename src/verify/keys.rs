//! Selects the `expect` keys that a run checks.

use crate::game::{Keyword, Player};
use crate::scenario::{Key, Subject};
use crate::source::{Problem, nearest_word};

/// A run checks only these keys. An empty list stands for every key.
#[derive(Debug, Clone, Default)]
pub struct Keys(Vec<&'static str>);

impl Keys {
    pub fn parse(words: &[String]) -> Result<Self, Problem> {
        let valid = Key::words().chain(
            [Subject::Via, Subject::Viewport, Subject::SetupError].map(|subject| subject.key()),
        );
        let mut keys = Vec::new();
        for word in words {
            let Some(key) = valid.clone().find(|key| key.eq_ignore_ascii_case(word.trim())) else {
                return Err(Problem::new(format!("unknown key `{word}` in --keys"))
                    .help(nearest_word(word, valid)));
            };
            keys.push(key);
        }
        Ok(Self(keys))
    }

    pub fn only(words: impl IntoIterator<Item = &'static str>) -> Self {
        Self(words.into_iter().collect())
    }

    /// Returns these keys without those that a game's marks can spoil.
    pub fn without_marks(&self) -> Self {
        let marks = [Key::Board, Key::Cells, Key::Unchanged].map(Keyword::word);
        Self::only(self.0.iter().copied().filter(|word| !marks.contains(word)))
    }

    pub fn is_all(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> &[&'static str] {
        &self.0
    }

    /// `p1` and `p2` stand for all of that player's keys.
    pub fn includes(&self, subject: &Subject) -> bool {
        let group =
            subject.player().map(|player| if player == Player::One { Key::P1 } else { Key::P2 });
        self.is_all()
            || self.0.contains(&subject.key())
            || group.is_some_and(|group| self.0.contains(&group.word()))
    }
}
