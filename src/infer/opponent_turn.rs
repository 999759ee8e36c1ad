//! Finds where the computer's own turn begins in a reply.
//!
//! A rejected shot is charged with a lost turn if `until` follows it. So the pattern must come from a line
//! that shows a shot, and never from a heading that is printed whatever happens.

use std::collections::{BTreeMap, BTreeSet};

use super::examples::Example;
use super::hits::first_varying_line;
use super::phrase::{Phrase, Wanted, find_phrase};
use super::text::{Text, tokens, variable_places};
use super::vocabulary::Topic;
use crate::game::ResultKind;

const MOST_LINES_ABOVE: usize = 3;

pub fn find_until(examples: &[Example<'_>], openings: &[&Text]) -> Option<Phrase> {
    let ordinary = || examples.iter().filter(|it| it.ending.is_none());
    let misses: Vec<_> = ordinary().filter(|it| it.result == ResultKind::Miss.into()).collect();
    let first = own_answer_line(examples, &misses).map_or(0, |line| line + 1);
    let shots = computers_shapes(&misses, first);
    let mut places = Vec::new();
    for text in misses.iter().map(|it| &it.shot.text) {
        let place =
            (first..text.shapes.len()).find(|&line| shots.contains(text.shapes[line].as_str()));
        places.extend(place.map(|place| (text, place)));
    }
    if 10 * places.len() < 9 * misses.len() {
        return None;
    }
    // If the computer uses our own words, the line above them says whose they are.
    for above in 0..=MOST_LINES_ABOVE {
        let places =
            places.iter().filter_map(|&(text, place)| Some((text, place.checked_sub(above)?)));
        let lines: Vec<_> = places
            .clone()
            .filter(|it| it.1 >= first)
            .map(|(text, at)| text.only(at..at + 1))
            .collect();
        let mut own: Vec<_> = places.map(|(text, at)| text.only(0..at)).collect();
        own.extend(ordinary().map(|it| it.shot.text.only(0..first)));
        let wanted =
            Wanted { texts: lines.iter().collect(), topic: Some(Topic::Computer), least: 2 };
        for openings in [openings, &[]] {
            let found = find_phrase(&wanted, own.iter().chain(openings.iter().copied()));
            if let Some(phrase) =
                found.filter(|it| 10 * (lines.len() - it.unmatched) >= 9 * misses.len())
            {
                return Some(phrase);
            }
        }
    }
    None
}

/// Returns the number of the line that tells our own result, if the game has words for that.
fn own_answer_line(examples: &[Example<'_>], misses: &[&Example<'_>]) -> Option<usize> {
    let hits = examples
        .iter()
        .filter(|it| it.ending.is_none() && it.result.meets(crate::scenario::Results::HIT_OR_SUNK));
    let first = first_varying_line(misses.iter().copied().chain(hits.clone()).map(|it| it.shot));
    (first..first + 4).find(|&line| {
        let of_misses: BTreeSet<_> =
            misses.iter().map(|it| it.shot.text.shapes.get(line)).collect();
        // If a hit earns another shot, the computer's lines also come only after a miss.
        let is_ours = |shape: &String| {
            hits.clone().any(|it| it.shot.text.shapes.get(line).is_some())
                && !Topic::Computer.is_in(shape)
        };
        hits.clone().all(|it| !of_misses.contains(&it.shot.text.shapes.get(line)))
            && of_misses.iter().flatten().any(|it| is_ours(it))
    })
}

/// Returns the shapes of the lines that tell of a shot which is not ours.
fn computers_shapes<'a>(misses: &[&'a Example<'_>], first: usize) -> BTreeSet<&'a str> {
    let mut uses = BTreeMap::<&str, Vec<(&Example<'_>, &str)>>::new();
    for example in misses {
        let Text { lines, shapes } = &example.shot.text;
        for (line, shape) in lines.iter().zip(shapes).skip(first) {
            let uses = uses.entry(shape).or_default();
            if uses.last().is_none_or(|(last, _)| !std::ptr::eq(*last, *example)) {
                uses.push((example, line));
            }
        }
    }
    // After our miss, the computer misses at some times and hits at others.
    let comes_and_goes = |topic: &[Topic]| -> Vec<&str> {
        let is_on_topic =
            |shape: &str| Topic::result_in(shape).is_some_and(|it| topic.contains(&it));
        let varying =
            uses.iter().filter(|(shape, uses)| is_on_topic(shape) && is_intermittent(uses, misses));
        varying.map(|(shape, _)| *shape).collect()
    };
    let (its_misses, its_hits) =
        (comes_and_goes(&[Topic::Miss]), comes_and_goes(&[Topic::Hit, Topic::Sunk]));
    let mut shapes: BTreeSet<_> =
        uses.iter().filter(|(_, uses)| names_another_cell(uses)).map(|(shape, _)| *shape).collect();
    if !its_hits.is_empty() {
        shapes.extend(its_hits);
        shapes.extend(its_misses);
        // Its miss may be worded just as ours, and then comes after nearly every shot.
        let ours: BTreeSet<_> =
            misses.iter().filter_map(|it| it.shot.text.shapes.get(first.checked_sub(1)?)).collect();
        shapes.extend(uses.keys().filter(|shape| ours.iter().any(|it| it == *shape)));
    }
    shapes
}

/// A line about the state of the game stays once it has come, but news of a shot goes again.
fn is_intermittent(uses: &[(&Example<'_>, &str)], misses: &[&Example<'_>]) -> bool {
    let has = |example: &Example<'_>| uses.iter().any(|(own, _)| std::ptr::eq(*own, example));
    misses
        .windows(2)
        .filter(|pair| pair[0].game == pair[1].game && has(pair[0]) && !has(pair[1]))
        .count()
        >= 2
}

/// A coordinate has two halves that go both up and down in one game. If it were ours, it would be the same
/// whenever we shoot the same cell.
fn names_another_cell(uses: &[(&Example<'_>, &str)]) -> bool {
    let values = |line: &str| -> Vec<u32> {
        let tokens = tokens(line);
        let value =
            |token: &str| token.parse().unwrap_or_else(|_| token.chars().map(u32::from).sum());
        variable_places(&tokens).into_iter().map(|place| value(tokens[place])).collect()
    };
    let (mut rises, mut falls) = (BTreeSet::new(), BTreeSet::new());
    for pair in uses.windows(2).filter(|pair| pair[0].0.game == pair[1].0.game) {
        for (place, (before, now)) in
            values(pair[0].1).into_iter().zip(values(pair[1].1)).enumerate()
        {
            rises.extend((now > before).then_some(place));
            falls.extend((now < before).then_some(place));
        }
    }
    let mut by_cell = BTreeMap::new();
    let wandering: Vec<_> = rises.intersection(&falls).collect();
    let differs = uses.iter().any(|(example, line)| {
        let values = values(line);
        let own: Vec<_> = wandering.iter().map(|&&place| values.get(place).copied()).collect();
        *by_cell.entry(example.shot.cell.numbers()).or_insert(own.clone()) != own
    });
    wandering.len() >= 2 && differs
}
