//! Finds a pattern that matches some of a game's replies, and none of the others.
//!
//! It is a greedy set cover. We take a reply that is not matched yet, and try each run of words in it,
//! both as printed and with its numbers blanked. Of the runs that no unwanted reply has, we keep the one
//! that most wanted replies have. That repeats until all are matched, so a game with several ways to
//! say "miss" gets several alternatives.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use regex::{Regex, RegexBuilder};

use super::text::{BLANK, Text, as_pattern, has_words, is_number, tokens};
use super::vocabulary::Topic;

const MOST_WORDS: usize = 6;
const MOST_ALTERNATIVES: usize = 16;

#[derive(Clone)]
pub struct Phrase {
    pub pattern: Regex,
    /// The game printed these lines, one for each alternative.
    pub examples: Vec<String>,
    /// This many of the wanted replies are not matched.
    pub unmatched: usize,
}

pub struct Wanted<'a> {
    pub texts: Vec<&'a Text>,
    pub topic: Option<Topic>,
    /// An alternative must match at least this many replies.
    pub least: usize,
}

/// All the lines and shapes of some texts, each between line breaks so that a run can be anchored.
fn joined<'a>(texts: impl IntoIterator<Item = &'a Text>) -> String {
    let lines = texts.into_iter().flat_map(|text| text.lines.iter().chain(&text.shapes));
    let distinct: BTreeSet<_> = lines.map(String::as_str).collect();
    format!("\n{}\n", Vec::from_iter(distinct).join("\n"))
}

pub fn find_phrase<'a>(
    wanted: &Wanted<'_>,
    unwanted: impl IntoIterator<Item = &'a Text>,
) -> Option<Phrase> {
    let unwanted = joined(unwanted);
    let mut left: Vec<_> = wanted.texts.iter().map(|&text| (text, joined([text]))).collect();
    let (mut patterns, mut examples, mut unmatched) = (Vec::new(), Vec::new(), 0);
    while let Some(&(text, _)) = left.first() {
        let mut best = None;
        for (place, run) in runs_in(text).filter(|(_, run)| !unwanted.contains(run)) {
            let matched = left.iter().filter(|(_, lines)| lines.contains(&run)).count();
            let has_digits = run.contains(|it: char| it.is_ascii_digit());
            // A number as printed is mostly a coordinate or a count, and fits only by chance.
            let least = if has_digits { wanted.texts.len().max(2) } else { wanted.least };
            let is_on_topic = wanted.topic.is_some_and(|topic| topic.is_in(&run));
            let is_plain = !run.contains(['\n', BLANK]);
            // A line that is mostly old words may be an old message about a ship that we have not met.
            let words = text.lines[place].split_whitespace();
            let is_new =
                2 * words.clone().filter(|word| unwanted.contains(word)).count() <= words.count();
            let rank =
                (matched, (is_on_topic, !has_digits, is_new), Reverse(place), is_plain, run.len());
            if matched >= least.min(wanted.texts.len().max(wanted.least)) {
                best = best.max(Some((rank, run)));
            }
        }
        match best.filter(|_run| patterns.len() < MOST_ALTERNATIVES) {
            Some(((_, _, Reverse(place), ..), run)) => {
                examples.push(text.lines[place].clone());
                left.retain(|(_, lines)| !lines.contains(&run));
                patterns.push(anchored(&run));
            }
            None => {
                let before = left.len();
                left.retain(|(other, _)| other.shapes != text.shapes);
                unmatched += before - left.len();
            }
        }
    }
    let pattern = RegexBuilder::new(&patterns.join("|")).multi_line(true).build().ok()?;
    (!patterns.is_empty()).then_some(Phrase { pattern, examples, unmatched })
}

/// Like [`find_phrase`], but every wanted reply must be matched.
pub fn find_for_all<'a>(
    texts: Vec<&Text>,
    topic: Option<Topic>,
    unwanted: impl IntoIterator<Item = &'a Text>,
) -> Option<Phrase> {
    find_phrase(&Wanted { texts, topic, least: 1 }, unwanted).filter(|it| it.unmatched == 0)
}

fn anchored(run: &str) -> String {
    let start = if run.starts_with('\n') { "^ *" } else { "" };
    let end = if run.ends_with('\n') { " *$" } else { "" };
    format!("{start}{}{end}", as_pattern(run.trim_matches('\n')))
}

/// Returns each run of words with the number of its line. One that starts or ends the line also comes
/// with a line break there.
fn runs_in(text: &Text) -> impl Iterator<Item = (usize, String)> {
    let mut runs = BTreeSet::new();
    for (place, line) in text.lines.iter().enumerate().chain(text.shapes.iter().enumerate()) {
        let tokens = tokens(line);
        let is_word =
            |&at: &usize| tokens[at].starts_with(char::is_alphabetic) || is_number(tokens[at]);
        let words: Vec<_> = (0..tokens.len()).filter(is_word).collect();
        for (index, &first) in words.iter().enumerate() {
            for &last in words[index..].iter().take(MOST_WORDS) {
                let run = tokens[first..=last].concat();
                // The letter of a cell such as A1 fits only by chance, and is no word without its number.
                let ends_inside_a_cell = tokens[last].chars().count() == 1
                    && tokens.get(last + 1).is_some_and(|next| is_number(next));
                if !has_words(&run) || ends_inside_a_cell {
                    continue;
                }
                let mark = tokens.get(last + 1).filter(|it| "!.:?)".contains(**it));
                let line_start = (index == 0).then(|| format!("\n{}", tokens[..=last].concat()));
                let line_end = (words.last() == Some(&last)).then(|| tokens[last + 1..].concat());
                for start in [Some(run), line_start].into_iter().flatten() {
                    runs.extend(mark.map(|mark| (place, format!("{start}{mark}"))));
                    runs.extend(line_end.as_ref().map(|end| (place, format!("{start}{end}\n"))));
                    runs.insert((place, start));
                }
            }
        }
    }
    runs.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(wanted: &[&str], unwanted: &[&str]) -> Option<String> {
        let [wanted, unwanted] =
            [wanted, unwanted].map(|all| all.iter().map(|it| Text::new(it)).collect::<Vec<_>>());
        Some(find_for_all(wanted.iter().collect(), None, &unwanted)?.pattern.to_string())
    }

    #[test]
    fn a_pattern_takes_what_the_wanted_replies_share_and_the_others_lack() {
        let sunk = ["You sank my Cruiser", "You sank my Carrier"];
        assert_eq!(pattern(&sunk, &["You hit my Cruiser"]).unwrap(), "You sank my");
        assert_eq!(pattern(&["Splash", "Water"], &["Boom"]).unwrap(), "Splash|Water");
        assert_eq!(pattern(&["Player 1 wins"; 2], &["Player 2 wins"]).unwrap(), "Player 1 wins");
        assert_eq!(pattern(&["Hit"], &["Enemy: Hit"]).unwrap(), "^ *Hit *$");
        assert_eq!(pattern(&["Fired at A1", "Fired at B2"], &["Fired at C3"]), None);
    }
}
