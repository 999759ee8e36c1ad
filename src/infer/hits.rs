//! Works out which replies are hits, by asking which choice some fleet explains.
//!
//! First the replies are sorted into kinds: by the cell's new mark, or by one of their lines. Then each
//! set of kinds is tried as the hits. A fleet has a fixed number of cells, so with the right set every
//! game that was won has the same number of hits, and no game has more. A set that passes this quick
//! test goes to the solver. Sinkings alone pass too, as a fleet of one-cell ships, so the largest total
//! wins. If two ways of sorting the replies are both explained and disagree, we take neither.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::fleet::{Fleet, find_fleet};
use super::games::{Games, PlayedGame, Shot};
use super::vocabulary::Topic;
use crate::game::{CellSet, Fixture, Size};

const MOST_KINDS: usize = 12;
pub const FEWEST_WHOLE_GAMES: usize = 3;
const MOST_SETS_SOLVED: usize = 4;

pub struct Hits {
    /// For each game and each of its shots, this is the kind of the reply.
    pub kinds: Vec<Vec<usize>>,
    /// These are the cells that were hits, in each game.
    pub cells: Vec<CellSet>,
    pub fleet: Fleet,
}

pub enum NoHits {
    AllAlike,
    Unexplained,
    TwoReadings,
}

/// `given` is the assignment's fixture, whose fleet is tried first.
pub fn find_hits(games: &Games, given: Option<&Fixture>) -> Result<Hits, NoHits> {
    let mut sortings = sortings(games);
    sortings.dedup_by(|a, b| a.1 == b.1);
    if sortings.is_empty() {
        return Err(NoHits::AllAlike);
    }
    let mut found = Vec::new();
    for (is_our_own, kinds) in sortings {
        // The computer's hits on our fleet have a fixed total too, and fall on our cells as if by chance.
        let is_about_us = |hits: &Hits| {
            agrees_with_the_marks(games, hits)
                && (!hits.fleet.is_all_single_cells()
                    || is_our_own && ends_at_the_last_hit(games, hits))
        };
        found.extend(explain(games, kinds, given).filter(is_about_us));
    }
    found.sort_by_key(|hits| Reverse(hits.fleet.fixture.cells_to_hit()));
    let mut found = found.into_iter();
    let best = found.next().ok_or(NoHits::Unexplained)?;
    let all: usize = best.cells.iter().map(CellSet::len).sum();
    for other in found {
        let pairs = other.cells.iter().zip(&best.cells);
        if 10 * pairs.map(|(&other, &best)| (other - best).len()).sum::<usize>() > all {
            return Err(NoHits::TwoReadings);
        }
    }
    Ok(best)
}

/// Returns the number of the first line in which the replies differ. Nearly always that is the answer,
/// since the computer's own turn comes after it.
pub fn first_varying_line<'a>(shots: impl Iterator<Item = &'a Shot> + Clone) -> usize {
    let count = shots.clone().count();
    let is_constant = |&line: &usize| {
        let mut seen = BTreeMap::<_, usize>::new();
        for shape in shots.clone().filter_map(|shot| shot.text.shapes.get(line)) {
            *seen.entry(shape).or_default() += 1;
        }
        seen.into_values().any(|times| 100 * times >= 98 * count)
    };
    (0..).take_while(is_constant).count()
}

/// Returns the shots of a game but for the one that ended it, whose reply is often unlike any other.
pub fn before_the_end(game: &PlayedGame) -> &[Shot] {
    &game.shots[..game.shots.len().saturating_sub(usize::from(game.is_over))]
}

/// A last shot of a kind that no other shot has gets this number.
pub const ONLY_AT_THE_END: usize = usize::MAX;

/// This gives the name of a reply's kind.
type KindOf<'a> = &'a dyn Fn(&Shot) -> Option<String>;

/// Each way to sort the replies comes with whether it goes by what is surely about our own shot.
fn sortings(games: &Games) -> Vec<(bool, Vec<Vec<usize>>)> {
    let first = first_varying_line(games.played.iter().flat_map(before_the_end));
    let line = |shot: &Shot, number: usize| shot.text.shapes.get(number).cloned();
    let by_topic = |shot: &Shot| {
        let mut lines = shot.text.lines.iter().skip(first);
        lines.find_map(|line| Topic::result_in(line)).map(|topic| (topic as u8).to_string())
    };
    let ways: [KindOf<'_>; 6] = [
        &|shot| shot.reply.mark.clone(),
        // At its end, a game may draw another board, such as one that gives away the ships.
        &|shot| shot.reply.mark.clone().filter(|_mark| !shot.reply.is_over),
        &|shot| line(shot, first),
        &by_topic,
        &|shot| line(shot, first + 1),
        &|shot| shot.text.shapes.iter().rev().nth(1).cloned(),
    ];
    let sort = |(place, kind_of)| Some((place < 4, sort_by(games, kind_of)?));
    ways.into_iter().enumerate().filter_map(sort).collect()
}

/// Ships of one cell explain any replies that come a fixed number of times, such as each player's prompt.
/// So such a game must also end when they are all hit, and not always at the same shot.
fn ends_at_the_last_hit(games: &Games, hits: &Hits) -> bool {
    let whole = hits.fleet.whole_games.iter().map(|&place| &games.played[place]);
    let lengths: BTreeSet<_> =
        whole.filter(|game| game.is_over).map(|game| game.shots.len()).collect();
    lengths.len() > 1
}

/// If the game has several marks, one of them must stand for these hits.
fn agrees_with_the_marks(games: &Games, hits: &Hits) -> bool {
    // Each mark has its number of shots, and of hits.
    let mut counts = BTreeMap::<_, (usize, usize)>::new();
    for (game, cells) in games.played.iter().zip(&hits.cells) {
        for shot in before_the_end(game).iter().filter(|shot| shot.reply.mark.is_some()) {
            let count = counts.entry(&shot.reply.mark).or_default();
            *count = (count.0 + 1, count.1 + usize::from(cells.contains(shot.cell)));
        }
    }
    counts.len() < 2 || counts.values().any(|&(shots, hits)| 10 * hits >= 9 * shots)
}

fn sort_by(games: &Games, kind_of: KindOf<'_>) -> Option<Vec<Vec<usize>>> {
    let mut names = Vec::new();
    for name in games.played.iter().flat_map(before_the_end).map(kind_of) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let number = |game: &PlayedGame, place: usize| {
        let name = kind_of(&game.shots[place]);
        let is_undrawn_end = name.is_none() && place == before_the_end(game).len();
        names.iter().position(|own| *own == name && !is_undrawn_end).unwrap_or(ONLY_AT_THE_END)
    };
    let kinds =
        |game: &PlayedGame| (0..game.shots.len()).map(|place| number(game, place)).collect();
    let kinds: Vec<Vec<usize>> = games.played.iter().map(kinds).collect();
    // If the fleet is one cell, its only hit is the win.
    let has_two_kinds = names.len() > 1
        || !names.is_empty() && kinds.iter().flatten().any(|&kind| kind == ONLY_AT_THE_END);
    (has_two_kinds && names.len() <= MOST_KINDS).then_some(kinds)
}

/// A set of kinds has a bit for each.
fn is_in(set: u32, kind: usize) -> bool {
    kind == ONLY_AT_THE_END || set >> kind & 1 == 1
}

fn explain(games: &Games, kinds: Vec<Vec<usize>>, given: Option<&Fixture>) -> Option<Hits> {
    let count = kinds.iter().flatten().filter(|&&kind| kind != ONLY_AT_THE_END).max()? + 1;
    let tally = |own: &Vec<usize>| {
        let all = (0..count).chain([ONLY_AT_THE_END]);
        all.map(|kind| (kind, own.iter().filter(|&&it| it == kind).count())).collect::<Vec<_>>()
    };
    let tallies: Vec<_> = kinds.iter().map(tally).collect();
    let mut sets = Vec::new();
    for set in 0..(1_u32 << count) - 1 {
        let hits_in = |tally: &Vec<(usize, usize)>| {
            tally.iter().filter(|it| is_in(set, it.0)).map(|it| it.1).sum()
        };
        if let Some((total, whole)) = usual_total(tallies.iter().map(hits_in).collect())
            && 2 * total <= games.size.area()
        {
            sets.push((Reverse(total * whole), set.count_ones(), set, total));
        }
    }
    sets.sort_unstable();
    let likely =
        sets.into_iter().filter(|&(.., set, total)| is_as_rare_as_ships(games, &kinds, set, total));
    for (.., set, total) in likely.take(MOST_SETS_SOLVED) {
        let cells = hit_cells(games, &kinds, set, total);
        if are_finished(games, &cells, total)
            && is_one_fleet(games, &cells, total)
            && let Some(fleet) = find_fleet(games, &cells, total, given)
            && !hides_other_hits(games, &kinds, &cells, &fleet)
        {
            return Some(Hits { kinds, cells, fleet });
        }
    }
    None
}

/// A last reply that is like no other may be a win or a loss. It is a hit if it completes the fleet, and if
/// most games that end in the same words are complete too.
fn hit_cells(games: &Games, kinds: &[Vec<usize>], set: u32, total: usize) -> Vec<CellSet> {
    let is_whole = |own: &Vec<usize>| own.iter().filter(|&&kind| is_in(set, kind)).count() == total;
    let ended = || games.played.iter().zip(kinds).filter(|(game, _)| game.is_over);
    let is_a_win = |last: &Shot| {
        let alike = ended().filter(|(game, _)| {
            game.shots.last().is_some_and(|it| it.text.shapes == last.text.shapes)
        });
        3 * alike.clone().filter(|(_, own)| is_whole(own)).count() >= 2 * alike.count()
    };
    let mut cells = Vec::new();
    for (game, own) in games.played.iter().zip(kinds) {
        let is_hit = |(shot, kind): &(&Shot, &usize)| match **kind {
            ONLY_AT_THE_END => is_whole(own) && is_a_win(shot),
            kind => is_in(set, kind),
        };
        cells.push(game.shots.iter().zip(own).filter(is_hit).map(|(shot, _)| shot.cell).collect());
    }
    cells
}

/// Returns the number of hits that a whole game has, and how many games have it.
fn usual_total(mut counts: Vec<usize>) -> Option<(usize, usize)> {
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let mut above = 0;
    for same in counts.chunk_by(|a, b| a == b) {
        if same.len() >= FEWEST_WHOLE_GAMES && 3 * above <= same.len() && same[0] > 0 {
            return Some((same[0], same.len()));
        }
        above += same.len();
    }
    None
}

/// With a budget of shots, the games that hit nothing all have the same number of misses. But blind shots
/// miss far more often than they could hit a fleet of that size.
fn is_as_rare_as_ships(games: &Games, kinds: &[Vec<usize>], set: u32, total: usize) -> bool {
    let blind = games.shots().zip(kinds.iter().flatten()).filter(|(shot, _)| shot.is_blind);
    let expected = (blind.clone().count() * total) as f64 / games.size.area() as f64;
    blind.filter(|(_, kind)| is_in(set, **kind)).count() as f64
        <= 1.2 * expected + 2.0 * expected.sqrt()
}

/// The most hits that we have seen may be only a part of the fleet. So the games that have that many must
/// have ended at the last of them, or else have had every cell shot.
fn are_finished(games: &Games, cells: &[CellSet], total: usize) -> bool {
    let whole: Vec<_> =
        games.played.iter().zip(cells).filter(|(_, hits)| hits.len() == total).collect();
    let is_finished = |(game, hits): &&(&PlayedGame, &CellSet)| {
        game.is_over && game.shots.last().is_some_and(|last| hits.contains(last.cell))
            || game.shots.len() == games.size.area()
    };
    let finished = whole.iter().filter(is_finished).count();
    finished >= FEWEST_WHOLE_GAMES && 4 * finished >= 3 * whole.len()
}

/// Ships that overlap give some wins too few hits, and that is a fault to be graded. But if wins with this
/// total are rare, or some have more, the game picks its ships' lengths anew each time.
fn is_one_fleet(games: &Games, cells: &[CellSet], total: usize) -> bool {
    let all = || games.played.iter().zip(cells.iter().map(CellSet::len));
    let last_lines =
        |game: &'_ PlayedGame| game.shots.last().and_then(|shot| shot.text.shapes.last().cloned());
    let wins: Vec<_> =
        all().filter(|&(_, hits)| hits == total).map(|(game, _)| last_lines(game)).collect();
    let longest = games.played.iter().map(|game| game.shots.len()).max();
    let is_won = |game: &PlayedGame, hits: &CellSet| {
        let ends_at_a_hit = game.shots.last().is_some_and(|shot| hits.contains(shot.cell));
        game.is_over
            && ends_at_a_hit
            && Some(game.shots.len()) != longest
            && wins.contains(&last_lines(game))
    };
    let short = games
        .played
        .iter()
        .zip(cells)
        .filter(|(game, hits)| hits.len() < total && is_won(game, hits))
        .count();
    let has_more = all().any(|(_, hits)| hits > total);
    short <= 3 * wins.len() && (!has_more || 5 * short <= wins.len())
}

/// If a game's ships change in length, only its sinkings have a fixed total, and they look like ships of one
/// cell. The true hits then show as a kind of "miss" that never lies alone.
fn hides_other_hits(games: &Games, kinds: &[Vec<usize>], cells: &[CellSet], fleet: &Fleet) -> bool {
    // Each kind has its number of shots, and how many of those lie alone.
    let mut counts = BTreeMap::<usize, (usize, usize)>::new();
    for &place in &fleet.whole_games {
        let shots = || games.played[place].shots.iter().zip(&kinds[place]);
        for (shot, kind) in shots().filter(|(shot, _)| !cells[place].contains(shot.cell)) {
            let same: CellSet =
                shots().filter(|(_, own)| *own == kind).map(|(it, _)| it.cell).collect();
            let count = counts.entry(*kind).or_default();
            count.0 += 1;
            count.1 += usize::from(!touches(games.size, shot, same | cells[place]));
        }
    }
    let most = counts.values().map(|&(shots, _)| shots).max().unwrap_or(0);
    fleet.is_all_single_cells()
        && counts.values().any(|&(shots, alone)| shots < most && shots > 8 && alone == 0)
}

fn touches(size: Size, shot: &Shot, cells: CellSet) -> bool {
    size.neighbours(shot.cell).any(|cell| cells.contains(cell))
}
