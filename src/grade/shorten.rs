//! Looks for a shorter game that fails in the same way.

use tracing::info;

use crate::diagnose::Comparer;
use crate::driver::{Driver, ErrorKind};
use crate::game::{Action, Fixture, Keyword, Player};
use crate::scenario::{Key, Subject};
use crate::verify::{Failure, JudgingPolicy, Keys, Reproduces};

/// Shortening one failure may take this many games, if a game starts quickly.
const MOST_QUICK_GAMES: usize = 300;
const MOST_SLOW_GAMES: usize = 12;

/// Returns whether it costs a timeout, or the like, to see the failure again.
pub fn is_a_hang(failure: &Failure) -> bool {
    failure
        .error
        .as_ref()
        .is_some_and(|error| error.kind == ErrorKind::Stopped && error.symptom.is_none())
}

pub fn can_repeat(failure: &Failure) -> bool {
    let is_in_play = |kind| matches!(kind, ErrorKind::Crashed | ErrorKind::Stopped);
    failure.reproduces == Reproduces::Always
        && failure.error.as_ref().is_none_or(|error| is_in_play(error.kind))
}

/// Another fault must not end the search early, so only the key that went wrong is compared.
pub fn policy_for_shortening(failure: &Failure, policy: &JudgingPolicy) -> JudgingPolicy {
    let keys = match failure.differences.first().map(|judged| &judged.check.subject) {
        None => Keys::only([Key::Result.word()]),
        Some(Subject::Cell(..)) => Keys::only([Key::Cells.word(), Key::Board.word()]),
        Some(Subject::Unchanged) => policy.keys.clone(),
        Some(subject) => Keys::only([subject.key()]),
    };
    JudgingPolicy { keys, ..policy.clone() }
}

/// `is_leaky` says that the program keeps state between games. Returns whether the failure is now shorter.
pub fn shorten(
    failure: &mut Failure,
    driver: &mut dyn Driver,
    policy: &JudgingPolicy,
    is_leaky: bool,
) -> bool {
    let has_refused_ship = failure.scenario.as_ref().is_some_and(|it| it.refused_ship.is_some());
    if !can_repeat(failure) || has_refused_ship {
        return false;
    }
    let policy = policy_for_shortening(failure, policy);
    let is_expensive = is_a_hang(failure) || driver.sleeps();
    let is_slow = is_leaky || !driver.starts_quickly();
    let games = if is_slow { MOST_SLOW_GAMES } else { MOST_QUICK_GAMES };
    let found = failure.clone();
    let Some(mut comparer) = Comparer::new(driver, &found.fixture, &policy) else { return false };
    info!("Looking for a shorter game that fails in the same way.");
    let mut shortest = found.clone();
    if is_expensive || is_slow {
        for actions in likely_causes(&found.actions, comparer.fixture) {
            if let Some(shorter) = comparer.play_afresh(&actions)
                && shorter.is_like(&found)
            {
                shortest = shorter;
                break;
            }
        }
    }
    if !is_expensive {
        shortest = comparer.shorten(shortest, is_leaky, games, |shorter| shorter.is_like(&found));
    }
    *failure = Failure { scenario: found.scenario.clone(), ..shortest };
    failure.actions.len() < found.actions.len()
}

/// Returns a few shorter games, shortest first. They keep the last shot alone, then also the earlier
/// shots at its cell, at its ship, and at any ship. The search ends at the first that fails, so a hang
/// costs only one more timeout.
fn likely_causes(actions: &[Action], fixture: &Fixture) -> Vec<Vec<Action>> {
    let Some((last, earlier)) = actions.split_last() else { return Vec::new() };
    let cell = |action: &Action| match action {
        Action::Attack { at, .. } => fixture.cell(at).ok(),
        _ => None,
    };
    let ship = |action: &Action| fixture.fleet(Player::Two).index_at(cell(action)?);
    let tests: [&dyn Fn(&Action) -> bool; 4] = [
        &|_| false,
        &|shot| cell(shot) == cell(last),
        &|shot| ship(shot).is_some() && ship(shot) == ship(last),
        &|shot| ship(shot).is_some(),
    ];
    let mut games: Vec<Vec<Action>> = Vec::new();
    for is_kept in tests {
        let kept = earlier.iter().filter(|it| !matches!(it, Action::Attack { .. }) || is_kept(it));
        let game: Vec<_> = kept.chain([last]).cloned().collect();
        if game.len() < actions.len() && !games.contains(&game) {
            games.push(game);
        }
    }
    games
}
