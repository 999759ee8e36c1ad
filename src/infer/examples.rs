//! Labels each recorded shot with what it must have been, now that the hits and the fleet are known.

use std::collections::BTreeMap;

use super::fleet::groups;
use super::games::{Games, Shot};
use super::hits::{Hits, ONLY_AT_THE_END};
use crate::game::{AroundWreck, Cell, CellSet, ResultKind, Rules, Size, Touching};
use crate::scenario::Results;

/// A reply whose meaning is known.
pub struct Example<'a> {
    pub game: usize,
    pub shot: &'a Shot,
    /// Where ships touch, we cannot know which hit was a sinking. A shot that was turned away is a `Repeat`
    /// or `Invalid`.
    pub result: Results,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// This shot hit the fleet's last cell.
    Won,
    Lost,
    /// The game ended at a hit with ships still afloat. It was lost, or else it was won too early.
    Unclear,
}

pub fn label<'a>(games: &'a Games, hits: &Hits) -> Vec<Example<'a>> {
    let turned_away = kinds_turned_away(games, hits);
    let mut examples = Vec::new();
    for (game, played) in games.played.iter().enumerate() {
        let cells = hits.cells[game];
        let is_clear = hits.fleet.clear_games.contains(&game) && !hits.fleet.is_all_single_cells();
        let ships = groups(games.size, cells);
        let mut so_far = CellSet::default();
        for (place, (shot, kind)) in played.shots.iter().zip(&hits.kinds[game]).enumerate() {
            so_far.insert(shot.cell);
            let ship = ships.iter().find(|ship| ship.contains(&shot.cell));
            let result = match ship {
                None => turned_away.get(kind).copied().unwrap_or(ResultKind::Miss).into(),
                Some(_) if !is_clear => Results::HIT_OR_SUNK,
                Some(ship) if ship.iter().all(|&cell| so_far.contains(cell)) => {
                    ResultKind::Sunk.into()
                }
                Some(_) => ResultKind::Hit.into(),
            };
            let ending = if hits.fleet.whole_games.contains(&game) && (cells - so_far).len() == 0 {
                Some(Ending::Won)
            } else if !played.is_over || place + 1 < played.shots.len() {
                None
            } else if ship.is_some() || *kind == ONLY_AT_THE_END {
                Some(Ending::Unclear)
            } else {
                Some(Ending::Lost)
            };
            examples.push(Example { game, shot, result, ending });
            if ending.is_some() {
                break;
            }
        }
    }
    examples
}

/// Not every reply that is no hit is a miss. A kind that comes only beside an earlier hit is water that the
/// game has marked. One that comes only on the border is a refusal, and must not be learned as a miss.
fn kinds_turned_away(games: &Games, hits: &Hits) -> BTreeMap<usize, ResultKind> {
    // Each kind has its number of shots, those beside an earlier hit, and those on the border.
    let mut counts = BTreeMap::<usize, [usize; 3]>::new();
    for (game, played) in games.played.iter().enumerate() {
        let mut earlier = Vec::new();
        for (shot, &kind) in played.shots.iter().zip(&hits.kinds[game]) {
            if hits.cells[game].contains(shot.cell) {
                earlier.push(shot.cell);
            } else if kind != ONLY_AT_THE_END {
                let [all, beside, on_border] = counts.entry(kind).or_default();
                *all += 1;
                *beside += usize::from(earlier.iter().any(|&hit| is_around(hit, shot.cell)));
                *on_border += usize::from(games.size.is_on_edge(shot.cell));
            }
        }
    }
    let is_water = |[all, beside, on_border]: [usize; 3]| beside < all && on_border < all;
    let mut kinds = BTreeMap::new();
    for (&kind, &[all, beside, on_border]) in &counts {
        if all < 8 || !counts.values().any(|&count| is_water(count)) {
            continue;
        } else if beside == all {
            kinds.insert(kind, ResultKind::Repeat);
        } else if on_border == all {
            kinds.insert(kind, ResultKind::Invalid);
        }
    }
    kinds
}

fn is_around(first: Cell, second: Cell) -> bool {
    first.row().abs_diff(second.row()) <= 1 && first.col().abs_diff(second.col()) <= 1
}

/// Adds the house rules that the games show. What a repeat costs is never one of them, since we could not
/// tell that from a fault.
pub fn rules_shown(examples: &[Example<'_>], size: Size, mut rules: Rules) -> Rules {
    if examples.iter().any(|it| it.result == ResultKind::Repeat.into()) {
        (rules.touching, rules.around_wreck) = (Touching::Never, AroundWreck::Miss);
    }
    // Each game that was not won has its number of shots and of hits.
    let (mut lost, mut longest) = (Vec::new(), 0);
    for game in examples.chunk_by(|a, b| a.game == b.game) {
        let shots = game.iter().filter(|it| !it.result.is_within(Results::REJECTIONS)).count();
        longest = longest.max(shots);
        if game.last().is_some_and(|it| it.ending.is_some_and(|it| it != Ending::Won)) {
            lost.push((
                shots,
                game.iter().filter(|it| it.result.is_within(Results::HIT_OR_SUNK)).count(),
            ));
        }
    }
    let spent: Vec<_> = lost.iter().filter(|&&(shots, _)| shots == longest).collect();
    // If only misses use up the budget, the longest games all have the same number of hits.
    let hits_count_too = spent.iter().any(|it| it.1 != spent[0].1) || spent.len() == lost.len();
    if spent.len() >= 3 && 2 * spent.len() > lost.len() && hits_count_too && longest < size.area() {
        rules.shot_budget = Some(longest as u32);
    }
    rules
}
