//! Reads the choices that a question offers: yes or no, a number, or the entries of a menu.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use super::question::Question;
use crate::infer::text::tokens;
use crate::infer::vocabulary::{NEVER, Topic, appeal};

const YES_AND_NO: [[&str; 2]; 10] = [
    ["y", "n"],
    ["yes", "no"],
    ["s", "n"],
    ["o", "n"],
    ["j", "n"],
    ["sim", "não"],
    ["si", "no"],
    ["oui", "non"],
    ["ja", "nein"],
    ["да", "нет"],
];

pub fn yes_or_no(question: &Question) -> Vec<String> {
    let words = tokens(&question.asked);
    let as_written =
        |word: &str| words.iter().find(|it| it.to_lowercase() == word).map(|it| it.to_string());
    let pair = YES_AND_NO.iter().find_map(|pair| as_written(pair[0]).zip(as_written(pair[1])));
    let Some((yes, no)) = pair else { return Vec::new() };
    let near = question.last_lines(if question.asked.len() < 25 { 2 } else { 1 });
    let is_unwanted =
        appeal(&near) < 0 || Topic::Placing.is_in(&near) && !Topic::Random.is_in(&near);
    let answers = if is_unwanted { [no, yes] } else { [yes, no] };
    answers.into_iter().flat_map(|it| [it.to_lowercase(), it]).collect()
}

pub fn amounts(question: &Question, board_side: Option<usize>) -> Vec<String> {
    let near = question.last_lines(2);
    let mut offered: Vec<usize> = tokens(&near).iter().filter_map(|it| it.parse().ok()).collect();
    // A large board is slow, many ships crowd it, and few shots never win.
    let is_budget = ["turn", "shot", "guess", "tries", "attempt"]
        .iter()
        .any(|it| near.to_lowercase().contains(it));
    let is_players = near.to_lowercase().contains("player");
    let best = if is_players {
        1
    } else if is_budget {
        80
    } else if near.to_lowercase().contains("ships") {
        3
    } else {
        board_side.unwrap_or(6)
    };
    offered.sort_by_key(|number| number.abs_diff(best));
    let is_in_range = offered.iter().any(|&it| it < best)
        && offered.iter().any(|&it| it > best)
        && offered.len() == 2;
    offered.splice(..0, is_in_range.then_some(best));
    offered.into_iter().take(3).chain([best, 10, 5]).map(|number| number.to_string()).collect()
}

/// Returns each key with its label, from lines such as `1) Play` or `Enter p to play, or q to quit`.
fn options_in(line: &str) -> Vec<(String, String)> {
    static OPTION: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r#"(?i)^\W*(\w)\s*[).:\]=>-]+|[(\[](\w)[)\]]|['"“](\w{1,10})['"”]|\b(\w) (?:to|for|para|pour|für|per|-|=) |(?:^|\s)(\d)[).:]\s*\p{L}"#,
        )
    });
    let found: Vec<_> = OPTION
        .iter()
        .flat_map(|pattern| pattern.captures_iter(line))
        .filter_map(|it| it.iter().skip(1).flatten().next())
        .collect();
    let mut options = Vec::new();
    for (place, key) in found.iter().enumerate() {
        let after = &line[key.end()..found.get(place + 1).map_or(line.len(), |next| next.start())];
        let before = &line[place.checked_sub(1).map_or(0, |it| found[it].end())..key.start()];
        let label = if after.contains(char::is_alphabetic) && appeal(after) != 0
            || found.len() > 1 && after.len() > 4
        {
            after
        } else {
            before
        };
        // The key may be the first letter of its label, as in "(P)lay".
        options.push((
            key.as_str().to_owned(),
            format!("{label} {}{}", key.as_str(), after.trim_start_matches([')', ']'])),
        ));
    }
    options
}

pub fn menu_choices(question: &Question) -> Vec<String> {
    let last = &question.text.lines[question.text.lines.len().saturating_sub(10)..];
    let mut options: Vec<_> = last
        .iter()
        .flat_map(|line| options_in(line))
        .map(|(key, label)| (appeal(&label), key))
        .collect();
    options.retain(|(score, _)| *score > NEVER);
    options.sort_by_key(|(score, _)| Reverse(*score));
    options.into_iter().map(|(_, key)| key).take(5).collect()
}
