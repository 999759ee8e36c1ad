//! These faults are mistakes in whose turn it is, what a rejected shot costs, and who has won.

use super::fault::Experiment::Game;
use super::fault::Mutation::{Intercepts, Reacts, Rules};
use super::fault::{Fault, TWO_PLAYERS};
use crate::criteria::{Criterion, DoesNotFit, Script, off_board_shots};
use crate::game::{Action, AfterHit, Cost, Counter, Player, Winner};
use crate::scenario::Shown;

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "turn-not-checked",
        advice: "Your game lets a player shoot out of turn. Compare the shooter with whose turn it is.",
        criterion: None,
        is_possible: TWO_PLAYERS,
        mutations: &[Intercepts(|step| {
            let Action::Attack { at, by: Some(_) } = step.action else { return false };
            step.forward(&Action::attack(at.clone()));
            true
        })],
        experiment: Game(|script| {
            script.miss(&[])?;
            let at = script.setup.notation.write(script.water(Player::Two)?);
            script.act(Action::Attack { at, by: Some(Player::One) }, &[])
        }),
    },
    Fault {
        name: "hit-keeps-turn",
        advice: "In your game, a hit earns another shot. Under these rules every new shot passes the turn.",
        criterion: Some(Criterion::Turns),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().after_hit == AfterHit::Pass
        },
        mutations: &[Rules(|rules| {
            if rules.after_hit == AfterHit::Pass {
                rules.after_hit = AfterHit::Again
            }
        })],
        experiment: Game(hit_and_check_turn),
    },
    Fault {
        name: "hit-passes-turn",
        advice: "In your game, a hit ends the turn. Under these rules the player shoots again until they miss.",
        criterion: Some(Criterion::Turns),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().after_hit == AfterHit::Again
        },
        mutations: &[Rules(|rules| {
            if rules.after_hit == AfterHit::Again {
                rules.after_hit = AfterHit::Pass
            }
        })],
        experiment: Game(hit_and_check_turn),
    },
    Fault {
        name: "invalid-passes-turn",
        advice: "In your game, bad input costs the turn. Let the same player try again.",
        criterion: Some(Criterion::OffBoard),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().invalid_costs == Cost::Nothing
        },
        mutations: &[Rules(|rules| {
            if rules.invalid_costs == Cost::Nothing {
                rules.invalid_costs = Cost::Turn
            }
        })],
        experiment: Game(shoot_off_board_and_check_turn),
    },
    Fault {
        name: "invalid-keeps-turn",
        advice: "In your game, bad input is free. Under these rules it spends the turn.",
        criterion: Some(Criterion::OffBoard),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().invalid_costs == Cost::Turn
        },
        mutations: &[Rules(|rules| {
            if rules.invalid_costs == Cost::Turn {
                rules.invalid_costs = Cost::Nothing
            }
        })],
        experiment: Game(shoot_off_board_and_check_turn),
    },
    Fault {
        name: "invalid-costs-no-shot",
        advice: "In your game, bad input is not counted. Under these rules it spends a shot.",
        criterion: Some(Criterion::OffBoard),
        is_possible: |fixture| fixture.rules().invalid_costs == Cost::Shot,
        mutations: &[Rules(|rules| {
            if rules.invalid_costs == Cost::Shot {
                rules.invalid_costs = Cost::Turn
            }
        })],
        experiment: Game(shoot_off_board_and_check_turn),
    },
    Fault {
        name: "repeat-passes-turn",
        advice: "In your game, a repeat costs the turn. Under these rules the same player shoots again.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().repeat_costs == Cost::Nothing
        },
        mutations: &[Rules(|rules| {
            if rules.repeat_costs == Cost::Nothing {
                rules.repeat_costs = Cost::Turn
            }
        })],
        experiment: Game(repeat_and_check_turn),
    },
    Fault {
        name: "repeat-keeps-turn",
        advice: "In your game, a repeat is free. Under these rules it spends the turn.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: |fixture| {
            fixture.rules().two_players() && fixture.rules().repeat_costs == Cost::Turn
        },
        mutations: &[Rules(|rules| {
            if rules.repeat_costs == Cost::Turn {
                rules.repeat_costs = Cost::Nothing
            }
        })],
        experiment: Game(repeat_and_check_turn),
    },
    Fault {
        name: "repeat-costs-no-shot",
        advice: "In your game, a repeat is not counted. Under these rules it spends a shot.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: |fixture| fixture.rules().repeat_costs == Cost::Shot,
        mutations: &[Rules(|rules| {
            if rules.repeat_costs == Cost::Shot {
                rules.repeat_costs = Cost::Turn
            }
        })],
        experiment: Game(repeat_and_check_turn),
    },
    Fault {
        name: "loser-named-winner",
        advice: "The wrong player wins. Check for the end before you pass the turn.",
        criterion: Some(Criterion::GameEnd),
        is_possible: TWO_PLAYERS,
        mutations: &[Reacts(|step| {
            if let Some(winner) = step.reply.winner.get().and_then(Winner::player)
                && step.reply.sides[winner].counters[Counter::Remaining] == Some(0)
                && step.fixture().rules().two_players()
            {
                step.reply.winner = Shown::Is(winner.other().into())
            }
        })],
        experiment: Game(|script| script.finish(&[])),
    },
];

/// With two players, this takes a shot whose result shows who took it.
fn check_turn(script: &mut Script) -> Result<(), DoesNotFit> {
    if !script.rules().two_players() {
        return Ok(());
    }
    let cell = script.water_that_shows_the_shooter(script.game().state().turn())?;
    script.act(script.attack(cell), &[])
}

fn hit_and_check_turn(script: &mut Script) -> Result<(), DoesNotFit> {
    script.miss_and_hit(&[])?;
    check_turn(script)
}

fn repeat_and_check_turn(script: &mut Script) -> Result<(), DoesNotFit> {
    let cell = script.miss(&[])?;
    script.shoot(cell, &[])?;
    check_turn(script)
}

fn shoot_off_board_and_check_turn(script: &mut Script) -> Result<(), DoesNotFit> {
    let cell = script.miss(&[])?;
    script.act(
        Action::attack(
            off_board_shots(script.fixture().size(), script.setup.notation, cell).swap_remove(1),
        ),
        &[],
    )?;
    check_turn(script)
}
