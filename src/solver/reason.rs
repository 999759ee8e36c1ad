//! Says why an answer cannot be true, in words that a learner can check against the board.

use std::sync::Arc;

use super::Claim;
use super::candidates::Candidates;
use super::search::{Found, Search};
use crate::game::{Fixture, Game, Mark, Phase, Player, ResultKind, Rules, Touching};
use crate::scenario::Results;
use crate::wording::{self, OutcomeText, count};

/// The last of the search's claims is the false one, and `before` explains the others.
pub fn reason(search: Search<'_>, before: &Arc<Fixture>) -> String {
    let Some((claim, earlier)) = search.claims.split_last() else { return String::new() };
    let mut game = Game::new(before.clone());
    for claim in earlier {
        game.act(&claim.action());
    }
    let events = game.act(&claim.action());
    let outcome = events.outcome();
    let said = |result| claim.results.contains(result);
    match (outcome.result, outcome.previous, outcome.reason) {
        (ResultKind::Ignored, ..) => "the game was over before this shot".into(),
        (ResultKind::Invalid, _, Some(reason)) => {
            let mut advice = wording::advice(reason, before);
            if let Some(first_letter) = advice.get_mut(..1) {
                first_letter.make_ascii_lowercase();
            }
            advice.trim_end_matches('.').into()
        }
        _ if said(ResultKind::Invalid) => "that cell is on the board".into(),
        _ if said(ResultKind::Ignored) => "the game was not over".into(),
        (_, Some(Mark::Miss), _) if claim.is_hit() => "that cell was a miss before".into(),
        (_, Some(_), _) if claim.results == ResultKind::Sunk.into() && claim.ship.is_none() => {
            "that cell was hit before, and a second shot there sinks nothing".into()
        }
        (_, Some(Mark::Hit | Mark::Sunk), _) if said(ResultKind::Miss) => {
            "that cell was a hit before".into()
        }
        (_, None, _) if said(ResultKind::Repeat) => "that cell had not been shot before".into(),
        _ if search.fixture.is_placed() => {
            let answer = OutcomeText::of(&events, before);
            let answer = OutcomeText { ship: claim.ship.and(answer.ship), ..answer };
            format!("with the fixture's fleet, the answer is \"{answer}\"")
        }
        _ => by_counting(search, claim, &game).unwrap_or_else(|| by_searching(search, claim)),
    }
}

/// Returns a phrase such as "16 hits, and the fleet has 17 cells".
pub fn hits_against_cells(fixture: &Fixture, claims: &[Claim]) -> String {
    let hits = Candidates::new(fixture, claims).hits.len();
    let cells = fixture.cells_to_hit();
    let has_ended = claims.last().is_some_and(|claim| claim.ends == Some(true));
    let guess = match cells.checked_sub(hits) {
        Some(0) => "",
        Some(_) if !has_ended || fixture.rules().shot_budget.is_some() => "",
        Some(1 | 2) => ": it ends too soon, or two ships overlap",
        _ => ": the game may have other ships than the fixture",
    };
    format!("{}, and the fleet has {}{guess}", count(hits, "hit"), count(cells, "cell"))
}

/// `game` has had every shot, on a fleet that explains all but the last.
fn by_counting(search: Search<'_>, claim: &Claim, game: &Game) -> Option<String> {
    let fixture = search.fixture;
    let budget = fixture.rules().shot_budget;
    let hits = Candidates::new(fixture, search.claims).hits.len();
    let spent = game.state().shots_spent(Player::One);
    let counted = hits_against_cells(fixture, search.claims);
    Some(match (claim.ends, budget) {
        _ if hits > fixture.cells_to_hit() => format!("that makes {counted}"),
        (Some(true), Some(budget)) if hits < fixture.cells_to_hit() && spent < budget => {
            format!("the game ends with {spent} of {budget} shots spent, after {counted}")
        }
        (Some(true), None) if hits < fixture.cells_to_hit() => {
            format!("the game ends after {counted}")
        }
        (Some(false), _) if hits == fixture.cells_to_hit() => {
            format!("that makes {counted}, so the game should be over")
        }
        (Some(false), Some(budget))
            if spent == budget && game.state().phase() == Phase::Finished =>
        {
            format!("that spends the last of {}, so the game should be over", count(budget, "shot"))
        }
        _ => return None,
    })
}

fn by_searching(search: Search<'_>, claim: &Claim) -> String {
    let fixture = search.fixture;
    let earlier = &search.claims[..search.claims.len() - 1];
    let run = |fixture: &Fixture, last: Claim| {
        Search { fixture, claims: &[earlier, &[last]].concat(), work: search.work / 4 }.run()
    };
    let fits = |fixture: &Fixture, last| run(fixture, last).fleet().is_some();
    if claim.ship.is_some() && fits(fixture, Claim { ship: None, ..claim.clone() }) {
        return "it cannot be that ship".into();
    }
    let rules = fixture.rules();
    let loose = fixture.with_rules(Rules { touching: Touching::Allowed, ..rules });
    if rules.touching != Touching::Allowed && !rules.marks_water() && fits(&loose, claim.clone()) {
        return "two ships would have to touch".into();
    }
    let is_possible = |&result: &ResultKind| {
        !claim.results.contains(result)
            && !matches!(run(fixture, Claim::new(claim.at.clone(), result)), Found::Impossible)
    };
    let possible =
        [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk].into_iter().filter(is_possible);
    let possible: Results = possible.collect();
    let lack =
        lack_of_room(search, claim).unwrap_or("no way to lay the fleet gives that answer".into());
    let words: Vec<_> = possible.iter().map(|result| format!("\"{result}\"")).collect();
    if words.is_empty() {
        return lack;
    }
    format!("{lack}; after the earlier answers it can only be {}", words.join(" or "))
}

/// Describes a hit or a ship for which there is no room, even if the other ships are ignored.
fn lack_of_room(Search { fixture, claims, .. }: Search<'_>, claim: &Claim) -> Option<String> {
    let Candidates { groups, all, hits, .. } = Candidates::new(fixture, claims);
    let uncovered = hits.iter().rev().find(|&&hit| !all.iter().any(|it| it.place.contains(hit)));
    if let Some(&hit) = uncovered {
        let label = fixture.notation().label(hit);
        return Some(if fixture.cell(&claim.at) != Ok(hit) {
            format!("that leaves no room for the ship that was hit at {label}")
        } else if claim.results == ResultKind::Sunk.into() {
            format!("the hits in line with {label} make no whole ship of the fleet")
        } else {
            format!("there is no room for a ship at {label} that this leaves afloat")
        });
    }
    let (_, group) =
        (0..).zip(&groups).find(|&(index, _)| !all.iter().any(|it| it.group == index))?;
    Some(format!("that leaves no room for a ship of {}", count(group.length, "cell")))
}
