//! Audits a list that holds both players' shots.
//!
//! Each player's answers depend only on the other's fleet, so we search for the two fleets one at a
//! time. Then the real machine plays the whole list on both, which checks the turns and the end.

use std::sync::Arc;

use super::claim::Claim;
use super::fit::{Contradiction, Fit, fit};
use crate::game::{
    Action, Fixture, Game, Keyword, Layout, PerPlayer, Phase, Player, ResultKind, Setup,
};

/// Each claim comes with the player who shot. `names` are what the list calls the players.
pub fn fit_both(fixture: &Fixture, claims: &[(Player, Claim)], names: &PerPlayer<String>) -> Fit {
    let mut fleets = PerPlayer::from_fn(|_| Vec::new());
    let mut first_false: Option<(usize, String)> = None;
    for &shooter in Player::ALL {
        // Whether the game was over depends on the other player too.
        let is_own = |&place: &usize| {
            claims[place].0 == shooter && !claims[place].1.results.contains(ResultKind::Ignored)
        };
        let places: Vec<_> = (0..claims.len()).filter(is_own).collect();
        let own: Vec<_> = places.iter().map(|&place| claims[place].1.clone()).collect();
        let Some(target) = as_seen_by(shooter, fixture) else { return Fit::Undecided };
        let placed = match fit(&target, &own) {
            Fit::Fleet(placed) => placed,
            Fit::Contradiction(Contradiction { at, before, reason }) => {
                if first_false.as_ref().is_none_or(|(other, _)| places[at] < *other) {
                    first_false = Some((places[at], reason));
                }
                before
            }
            Fit::Undecided => return Fit::Undecided,
        };
        fleets[shooter.other()] =
            placed.setup().layout.fleets().last().cloned().unwrap_or_default();
    }
    let Ok(both) = Setup { layout: Layout::Fleets(fleets), ..fixture.setup() }.validate() else {
        return Fit::Undecided;
    };
    let before = Arc::new(both);
    let mut game = Game::new(before.clone());
    for (at, (by, claim)) in claims.iter().enumerate() {
        let (is_over, turn) = (game.state().phase() == Phase::Finished, game.state().turn());
        let events = game.act(&Action::attack(claim.at.clone()));
        let reason = match &first_false {
            _ if is_over && !claim.results.contains(ResultKind::Ignored) => {
                "the game was over before this shot".into()
            }
            _ if !is_over && *by != turn => format!("it was {}'s turn", names[turn]),
            Some((place, reason)) if *place == at => reason.clone(),
            _ if claim.is_true(&events, &game) => continue,
            _ => "the game was not over".into(),
        };
        return Fit::Contradiction(Contradiction { at, before, reason });
    }
    Fit::Fleet(before)
}

/// The search is always for player 2's fleet, so for player 2's shots the fleets change places.
fn as_seen_by(shooter: Player, fixture: &Fixture) -> Option<Fixture> {
    let mut setup = fixture.setup();
    if shooter == Player::Two {
        setup.layout.fleets_mut().reverse();
    }
    setup.validate().ok()
}
