//! This module turns the text that a page shows into an observation.

use std::collections::{HashMap, HashSet};

use crate::driver::Start;
use crate::game::{
    Action, Cell, Counter, Keyword, Mark, Notation, Phase, Player, ResultKind, SetupError, Size,
};
use crate::scenario::{Focus, Observation, Picture, Remark, Results, Shown, Symbols};

pub const DESCRIBE_IT: &str =
    "Describe such a page with `page:` in an assignment, as `fleetcheck init --adapter page` shows";

#[derive(serde::Deserialize, Default, Clone)]
pub struct Reading {
    pub fixture: Option<String>,
    /// This holds the visible text of each `data-show` element.
    shown: HashMap<String, String>,
    cells: Vec<ShownCell>,
    focus: Option<String>,
    overflow: bool,
    width: i32,
    /// `changed` says that something in the page was written since the last reading, and
    /// `announced` says the same of its live region.
    changed: bool,
    announced: bool,
}

#[derive(serde::Deserialize, Clone, PartialEq)]
struct ShownCell {
    at: String,
    text: String,
    label: String,
    /// This holds the classes and styles of the cell and of everything inside it.
    styling: String,
}

/// People use these phrases for a result, as well as the result's own word.
const PHRASES: &[(&str, ResultKind)] = &[
    ("already", ResultKind::Repeat),
    ("new-game", ResultKind::Reset),
    ("hit-and-sunk", ResultKind::Sunk),
    ("sank", ResultKind::Sunk),
    ("missed", ResultKind::Miss),
];

impl Reading {
    /// Returns `None` unless the page shows a setup error.
    pub fn refusal(&self) -> Option<Start> {
        let text = self.shown.get("setup_error").filter(|text| !text.is_empty())?;
        let errors: Vec<SetupError> = text.lines().filter_map(first_word).collect();
        Some(if errors.is_empty() {
            Start::RefusedWithMessage(text.clone())
        } else {
            Start::Refused(errors)
        })
    }

    pub fn after_reload(self) -> Self {
        Self { changed: true, ..self }
    }

    /// Includes any change that an earlier reading of the same action saw.
    pub fn since(self, earlier: &Self) -> Self {
        Self { changed: self.changed || earlier.changed, ..self }
    }

    pub fn has_changed(&self) -> bool {
        self.changed
    }

    pub fn has_announced(&self) -> bool {
        self.announced
    }

    /// Returns whether the page has answered an action with a new mark, a new count or a newly
    /// written result.
    pub fn answers(&self, before: &Self) -> bool {
        let has_counted =
            Counter::words().any(|counter| self.shown.get(counter) != before.shown.get(counter));
        let has_result =
            self.changed && self.shown.get("result").is_none_or(|text| result(text).is_some());
        has_counted
            || has_result
            || self.cells.iter().zip(&before.cells).any(|(now, then)| now.words() != then.words())
    }

    pub fn doubled_cell(&self) -> Option<&str> {
        let mut seen = HashSet::new();
        self.cells.iter().map(|cell| cell.at.as_str()).find(|at| !seen.insert(*at))
    }

    pub fn size(&self) -> Option<Size> {
        let last = self.cells.iter().filter_map(|cell| cell_at(&cell.at, Size::LARGEST)).max()?;
        Size::new(last.row() as i64 + 1, last.col() as i64 + 1)
    }

    /// `opening` is what the page showed when it had loaded.
    pub fn observation(&self, size: Size, action: Option<&Action>, opening: &Self) -> Observation {
        let shown = |key| self.shown.get(key).map(String::as_str);
        let feedback = read(shown("feedback"), result);
        let focus = self.focus.as_deref().and_then(|at| {
            if at == "reset" { Some(Focus::Reset) } else { cell_at(at, size).map(Focus::Cell) }
        });
        let is_complete = |text: &str| {
            ["complete", "finished"].iter().any(|word| position(text, word).is_some())
                && position(text, "not").is_none()
        };
        let mut seen = Observation {
            reason: read(shown("reason"), first_word),
            ship: read(shown("ship"), |id| (!id.is_empty()).then(|| id.into())),
            previous: read(shown("previous"), first_word),
            phase: shown("phase")
                .map(|text| if is_complete(text) { Phase::Finished } else { Phase::Playing }),
            feedback,
            focus: focus.into(),
            overflow: Some(self.overflow),
            viewport: Some(self.width),
            ..Observation::default()
        };
        if action == Some(&Action::Tick) {
            // The status line still describes the last attack.
            seen.reason = Shown::Absent;
            seen.ship = Shown::Absent;
            seen.previous = Shown::Absent;
            seen.result = (!feedback.is_absent()).then(|| {
                if self.announced && feedback.get().is_some() {
                    ResultKind::Announced
                } else {
                    ResultKind::Idle
                }
                .into()
            });
        } else {
            // A new shot changes the page. If nothing did, the control is dead and the words are old.
            let is_fresh = |result: &ResultKind| self.changed || !result.is_shot();
            seen.result = shown("result")
                .map(|text| result(text).filter(is_fresh).into_iter().collect::<Results>());
            // A page may well just clear its status line.
            if action == Some(&Action::Reset) && self.changed {
                seen.result.take_if(|results| results.only().is_none());
            }
            let unread = shown("result").filter(|text| !text.is_empty() && result(text).is_none());
            seen.remark = unread.map(|text| {
                Remark::Note(format!(
                    "no result is named in \"{}\"",
                    text.chars().take(100).collect::<String>()
                ))
            });
        }
        let side = &mut seen.sides[Player::One];
        for &counter in Counter::ALL {
            side.counters[counter] = shown(counter.word()).and_then(first_number);
        }
        let symbols: HashMap<_, _> = self
            .cells
            .iter()
            .filter_map(|cell| Some((cell_at(&cell.at, size)?, cell.symbol())))
            .collect();
        // A cell that has changed and names no mark is drawn in signs that only a person can read.
        let pairs = || self.cells.iter().zip(&opening.cells);
        let has_other_signs =
            pairs().any(|(now, then)| now.words() != then.words() && !now.names_a_mark());
        let is_only_styled = pairs().any(|(now, then)| now.styling != then.styling)
            && pairs().all(|(now, then)| now.words() == then.words());
        if is_only_styled {
            seen.remark = Some(Remark::Note(format!(
                "its marks seem to be only classes or styles, so the board was not read. {DESCRIBE_IT}"
            )));
        }
        side.board = (!has_other_signs && !is_only_styled)
            .then(|| Picture::draw(size, |cell| symbols.get(&cell).copied().unwrap_or('?')));
        seen
    }
}

impl ShownCell {
    fn words(&self) -> [&str; 2] {
        [&self.text, &self.label]
    }

    fn names_a_mark(&self) -> bool {
        self.words().into_iter().any(|words| first_word::<Mark>(words).is_some())
    }

    /// A cell whose text and label disagree matches nothing.
    fn symbol(&self) -> char {
        match (first_word::<Mark>(&self.text), first_word(&self.label)) {
            (Some(seen), Some(heard)) if seen != heard => '?',
            (seen, heard) => Symbols::of(seen.or(heard).unwrap_or(Mark::Unknown)),
        }
    }
}

/// Returns the value that an element's text names, if the page has that element.
fn read<T>(text: Option<&str>, value: impl FnOnce(&str) -> Option<T>) -> Shown<T> {
    text.map_or(Shown::Absent, |text| value(text).into())
}

pub fn cell_at(at: &str, size: Size) -> Option<Cell> {
    Notation::RowCol.read(&at.into(), size).ok()
}

fn result(text: &str) -> Option<ResultKind> {
    let words = ResultKind::ALL.iter().map(|&result| (result.word(), result));
    earliest(text, PHRASES.iter().copied().chain(words))
}

fn first_word<K: Keyword>(text: &str) -> Option<K> {
    earliest(text, K::ALL.iter().map(|&keyword| (keyword.word(), keyword)))
}

fn earliest<'a, T>(text: &str, phrases: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    phrases
        .filter_map(|(phrase, value)| Some((position(text, phrase)?, value)))
        .min_by_key(|(at, _)| *at)
        .map(|(_, value)| value)
}

/// Returns where a hyphenated phrase appears in a text as whole words, ignoring case and spacing.
fn position(text: &str, phrase: &str) -> Option<usize> {
    let words: Vec<_> = text
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    format!("-{}-", words.join("-").to_lowercase()).find(&format!("-{phrase}-"))
}

fn first_number(text: &str) -> Option<i32> {
    text.split(|character: char| !character.is_ascii_digit() && character != '-')
        .find_map(|word| word.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_whole_word_decides() {
        assert_eq!(result("Already attacked: still a hit"), Some(ResultKind::Repeat));
        assert_eq!(result("Hit and sunk!"), Some(ResultKind::Sunk));
        assert_eq!(result("HIT the Miss Daisy"), Some(ResultKind::Hit));
        assert_eq!(result("White Mississippi"), None);
        assert_eq!(first_word("That is out of range."), Some(crate::game::Reason::OutOfRange));
    }
}
