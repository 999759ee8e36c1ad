//! Faults in points and in the budget of shots.

use super::{Fault, Slip};
use crate::game::{Counter, Mark, Player, ResultKind, RuleSet, Winner};

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "sinking-scores-nothing",
        advice: "A sinking adds no points of its own. Add them when a ship's last cell is hit.",
        rules: &[RuleSet::Scored, RuleSet::Rounds],
        slip: Slip::Reacts(|game, _| {
            let scoring =
                game.is(ResultKind::Sunk).and(game.fixture.as_ref()?.rules().settings().scoring)?;
            game.drift.add(game.shooter(), Counter::Points, -(scoring.per_sinking as i32));
            Some(())
        }),
    },
    Fault {
        name: "repeat-scores-again",
        advice: "Shooting a hit cell again earns another point. Score only a new cell.",
        rules: &[RuleSet::Scored, RuleSet::Rounds],
        slip: Slip::Reacts(|game, _| {
            (game.reply.previous?? != Mark::Miss)
                .then(|| game.drift.add(game.shooter(), Counter::Points, 1))
        }),
    },
    Fault {
        name: "patrol-sinks",
        advice: "A one-cell ship is counted as sunk. Under these rules it is only ever hit, for 1 point.",
        rules: &[RuleSet::Scored],
        slip: Slip::Reacts(|game, _| {
            let (id, fixture) =
                (game.is(ResultKind::Hit).and(game.reply.ship.clone()?)?, game.fixture.as_ref()?);
            let scoring = fixture
                .fleet(Player::Two)
                .ship(&id)
                .filter(|ship| ship.length == 1)
                .and(fixture.rules().settings().scoring)?;
            game.reply.result = Some(ResultKind::Sunk.into());
            game.drift.add(Player::One, Counter::Sunk, 1);
            game.drift.add(Player::One, Counter::Points, scoring.per_sinking as i32);
            Some(())
        }),
    },
    Fault {
        name: "ends-a-shot-early",
        advice: "The game ends after five shots. It should end when the sixth has been taken.",
        rules: &[RuleSet::Scored],
        slip: Slip::Reacts(|game, _| {
            (game.reply.sides[Player::One].counters[Counter::ShotsLeft]? == 1)
                .then(|| game.drift.is_over = true)
        }),
    },
    Fault {
        name: "tie-goes-to-player-1",
        advice: "Equal points are called a win. Check for a tie before you pick a winner.",
        rules: &[RuleSet::Rounds],
        slip: Slip::Reacts(|game, _| {
            (game.reply.winner?? == Winner::Tie)
                .then(|| game.reply.winner = Some(Some(Winner::One)))
        }),
    },
];
