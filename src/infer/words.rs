//! Finds the patterns for `says`, from replies whose meaning is known.

use std::collections::BTreeSet;

use super::draft::{Draft, quoted};
use super::examples::{Ending, Example};
use super::phrase::{Phrase, Wanted, find_for_all, find_phrase};
use super::text::Text;
use super::vocabulary::Topic;
use crate::game::ResultKind;
use crate::scenario::Results;

#[derive(Default)]
pub struct Words {
    pub until: Option<Phrase>,
    pub won: Option<Phrase>,
    pub lost: Option<Phrase>,
    pub repeat: Option<Phrase>,
    pub invalid: Option<Phrase>,
    pub sunk: Option<Phrase>,
    pub hit: Option<Phrase>,
    pub miss: Option<Phrase>,
    pub ships_left: Option<String>,
}

/// The game gave this output for a shot that it should have turned away.
pub struct Rejection {
    pub result: ResultKind,
    pub output: String,
}

impl Words {
    /// `can_be_lost` says that the game may end without a win, even if no example shows that.
    pub fn learn(examples: &[Example<'_>], until: Option<Phrase>, can_be_lost: bool) -> Self {
        let mut words = Self { until, ..Self::default() };
        words.learn_results(examples);
        words.learn_endings(examples, can_be_lost);
        words
    }

    /// Returns the part of a reply that comes before the computer's turn.
    pub fn own_turn<'a>(&self, output: &'a str) -> &'a str {
        let cut = self.until.as_ref().and_then(|until| until.pattern.find(output));
        &output[..cut.map_or(output.len(), |found| found.start())]
    }

    fn learn_results(&mut self, examples: &[Example<'_>]) {
        let ordinary: Vec<_> = examples.iter().filter(|it| it.ending.is_none()).collect();
        let texts: Vec<_> =
            ordinary.iter().map(|it| Text::new(self.own_turn(&it.shot.reply.output))).collect();
        let having = |results: Results| -> Vec<&Text> {
            texts
                .iter()
                .zip(&ordinary)
                .filter(|(_, it)| it.result.is_within(results))
                .map(|it| it.0)
                .collect()
        };
        let [misses, hits, sinkings] =
            [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk].map(|it| having(it.into()));
        if sinkings.len() >= 2 {
            self.sunk =
                find_for_all(sinkings, Some(Topic::Sunk), misses.iter().chain(&hits).copied());
            self.ships_left = self.sunk.is_none().then(|| counter_of_sinkings(&ordinary)).flatten();
        }
        let mut afloat = having(Results::HIT_OR_SUNK);
        let wins = examples.iter().filter(|it| it.ending == Some(Ending::Won) && afloat.is_empty());
        self.miss = find_for_all(
            misses.clone(),
            Some(Topic::Miss),
            afloat.iter().copied().chain(wins.map(|it| &it.shot.text)),
        );
        afloat.retain(|text| !matches(&self.sunk, &text.lines.join("\n")));
        self.hit = find_for_all(afloat, Some(Topic::Hit), misses);
        // One word alone may be only the computer's turn, or the offer of another shot.
        let is_one_cell = ordinary.iter().all(|it| !it.result.meets(Results::HIT_OR_SUNK));
        if self.miss.is_none() || self.hit.is_none() && !is_one_cell {
            (self.hit, self.miss) = (None, None);
        }
    }

    fn learn_endings(&mut self, examples: &[Example<'_>], can_be_lost: bool) {
        let with = |wanted: &[Option<Ending>]| -> Vec<&Text> {
            examples
                .iter()
                .filter(|it| wanted.contains(&it.ending))
                .map(|it| &it.shot.text)
                .collect()
        };
        let wins = with(&[Some(Ending::Won)]);
        let wanted = Wanted { texts: wins.clone(), topic: Some(Topic::Won), least: 2 };
        // An unclear end may be a win that came too early, and that fault must not become the word for a loss.
        let won = find_phrase(&wanted, with(&[None, Some(Ending::Lost)]));
        self.won = won.filter(|it| 3 * it.unmatched < wins.len());
        let ends = with(&[Some(Ending::Won), Some(Ending::Lost), Some(Ending::Unclear)]);
        let (won, lost): (Vec<_>, Vec<_>) =
            ends.iter().partition(|it| matches(&self.won, &it.lines.join("\n")));
        let wanted = Wanted { texts: lost.clone(), topic: Some(Topic::Lost), least: 1 };
        self.lost = find_phrase(&wanted, with(&[None]).into_iter().chain(won));
        let names_a_winner =
            self.won.as_ref().is_some_and(|it| Topic::Won.is_in(it.pattern.as_str()));
        if self.won.is_some() && self.lost.is_none() && !lost.is_empty() {
            // A loss may print nothing that a win does not. `won` is tried first, so that will do.
            self.lost = find_phrase(&wanted, with(&[None]));
        } else if self.won.is_none() || lost.is_empty() && can_be_lost && !names_a_winner {
            self.won = find_for_all(ends, None, with(&[None]));
            self.lost.clone_from(&self.won);
        }
    }

    /// A rejection has words of its own only if no first shot was ever answered with them. So a game that
    /// says "miss" to a repeat gets no pattern for a repeat.
    pub fn learn_rejections(&mut self, examples: &[Example<'_>], rejections: &[Rejection]) {
        let taken: Vec<_> =
            examples.iter().filter(|it| !it.result.is_within(Results::REJECTIONS)).collect();
        let ordinary: Vec<_> =
            taken.iter().map(|it| Text::new(self.own_turn(&it.shot.reply.output))).collect();
        // The prompt is no news either, though an ordinary reply has it only after the computer's turn.
        let prompts = taken.iter().filter_map(|it| it.shot.reply.output.lines().next_back());
        let lines = ordinary.iter().flat_map(|text| &text.lines).map(String::as_str);
        let known: BTreeSet<_> = lines.chain(prompts).flat_map(words_in).collect();
        let new_lines = |output: &str| {
            let is_new = |line: &&str| words_in(line).any(|word| !known.contains(&word));
            Text::new(&self.own_turn(output).lines().filter(is_new).collect::<Vec<_>>().join("\n"))
        };
        let texts = |result: ResultKind| -> Vec<Text> {
            let met = examples
                .iter()
                .filter(|it| it.result == result.into())
                .map(|it| &it.shot.reply.output);
            let tried = rejections.iter().filter(|it| it.result == result).map(|it| &it.output);
            let goes_on =
                |output: &&String| !matches(&self.won, output) && !matches(&self.lost, output);
            met.chain(tried)
                .filter(goes_on)
                .map(|it| new_lines(it))
                .filter(|it| !it.lines.is_empty())
                .collect()
        };
        let (repeats, bad) = (texts(ResultKind::Repeat), texts(ResultKind::Invalid));
        let find = |wanted: &[&[Text]], others: &[Text]| {
            let wanted = wanted.iter().copied().flatten().collect();
            find_for_all(wanted, Some(Topic::Error), ordinary.iter().chain(others))
        };
        (self.repeat, self.invalid) = (find(&[&repeats], &bad), find(&[&bad], &repeats));
        if self.repeat.is_none() && !repeats.is_empty() || self.invalid.is_none() && !bad.is_empty()
        {
            self.repeat = find(&[&repeats, &bad], &[]);
            self.invalid.clone_from(&self.repeat);
        }
    }

    pub fn all(&self) -> [(&'static str, Option<&Phrase>); 7] {
        [
            ("won", self.won.as_ref()),
            ("lost", self.lost.as_ref()),
            ("repeat", self.repeat.as_ref()),
            ("invalid", self.invalid.as_ref()),
            ("sunk", self.sunk.as_ref()),
            ("hit", self.hit.as_ref()),
            ("miss", self.miss.as_ref()),
        ]
    }

    pub fn write(&self, draft: &mut Draft) {
        let mut says = Draft::default();
        for (word, phrase) in self.all() {
            says.set_phrase(word, phrase);
        }
        draft.nest("says", says);
        draft.set_phrase("until", self.until.as_ref());
        if let Some(counter) = &self.ships_left {
            draft.set(
                "ships_left",
                quoted(counter),
                "it changed at each sinking, and at no other shot",
            );
        }
    }
}

pub fn matches(phrase: &Option<Phrase>, output: &str) -> bool {
    phrase.as_ref().is_some_and(|phrase| phrase.pattern.is_match(output))
}

fn words_in(line: &str) -> impl Iterator<Item = String> {
    line.split(|it: char| !it.is_alphabetic())
        .filter(|word| word.chars().count() > 1)
        .map(str::to_lowercase)
}

fn counter_of_sinkings(examples: &[&Example<'_>]) -> Option<String> {
    let is_sinking = |example: &Example<'_>| example.result == ResultKind::Sunk.into();
    let fits = |counter: &&String| {
        let mut known = examples.iter().filter(|it| it.result != Results::HIT_OR_SUNK);
        known.all(|it| it.shot.reply.changed.contains(counter) == is_sinking(it))
    };
    examples.iter().find(|it| is_sinking(it))?.shot.reply.changed.iter().find(fits).cloned()
}
