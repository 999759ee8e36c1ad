//! These faults are mistakes in counting shots and points, and in the budget of shots.

use super::fault::Experiment::Game;
use super::fault::Mutation::{Reacts, Rules};
use super::fault::{ALWAYS, Fault};
use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Script};
use crate::game::{Action, Counter, Fixture, Mark, Player, ResultKind, Winner};
use crate::scenario::Shown;

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "miss-not-counted",
        advice: "In your game, a miss adds nothing to the shots. Count every new cell that is shot, hit or not.",
        criterion: Some(Criterion::HitAndMiss),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Miss) {
                step.count(Counter::Shots, -1)
            }
        })],
        experiment: Game(|script| script.miss_and_hit(&[])),
    },
    Fault {
        name: "sinking-scores-nothing",
        advice: "In your game, a sinking adds no points of its own. Add them when a ship's last cell is hit.",
        criterion: Some(Criterion::Points),
        is_possible: HAS_POINTS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Sunk) {
                step.count(Counter::Points, -per_sinking(step))
            }
        })],
        experiment: Game(|script| script.sink(script.shortest()?, &[])),
    },
    Fault {
        name: "repeat-scores-again",
        advice: "In your game, shooting a hit cell again earns another point. Score only a new cell.",
        criterion: Some(Criterion::RepeatHit),
        is_possible: HAS_POINTS,
        mutations: &[Reacts(|step| {
            if step.repeats(Mark::Hit) || step.repeats(Mark::Sunk) {
                step.count(Counter::Points, 1)
            }
        })],
        experiment: Game(|script| {
            let cell = script.hit(&[])?;
            script.shoot(cell, &[])
        }),
    },
    Fault {
        name: "patrol-sinks",
        advice: "In your game, a one-cell ship is counted as sunk. Under these rules it is only ever hit, for 1 point.",
        criterion: Some(Criterion::Sinking),
        is_possible: |fixture| !fixture.rules().one_cell_ships_sink,
        mutations: &[Rules(|rules| rules.one_cell_ships_sink = true)],
        experiment: Game(|script| {
            script.miss_and_hit(&[])?;
            script.sink(script.targets().pop().ok_or(DoesNotFit)?, &[])
        }),
    },
    Fault {
        name: "ends-a-shot-early",
        advice: "The game ends with a shot still left. It should end when the last one has been taken.",
        criterion: Some(Criterion::GameEnd),
        is_possible: HAS_BUDGET,
        mutations: &[Reacts(|step| {
            step.overrides.is_over |=
                step.reply.sides[Player::One].counters[Counter::ShotsLeft] == Some(1)
        })],
        experiment: Game(spend_the_budget),
    },
    Fault {
        name: "budget-ignored",
        advice: "The game goes on when the shots have run out. After each shot, check how many are left.",
        criterion: Some(Criterion::GameEnd),
        is_possible: HAS_BUDGET,
        mutations: &[Rules(|rules| rules.shot_budget = None)],
        experiment: Game(spend_the_budget),
    },
    Fault {
        name: "tie-goes-to-player-1",
        advice: "In your game, equal points are called a win. Check for a tie before you pick a winner.",
        criterion: None,
        is_possible: |fixture| fixture.rules().referee_may_end,
        mutations: &[Reacts(|step| {
            if step.reply.winner == Shown::Is(Winner::Tie) {
                step.reply.winner = Shown::Is(Winner::One)
            }
        })],
        experiment: Game(|script| {
            script.miss(&[])?;
            script.may_finish = true;
            script.act(Action::End, &[])
        }),
    },
];

const HAS_POINTS: fn(&Fixture) -> bool = |fixture| fixture.rules().scoring.is_some();
const HAS_BUDGET: fn(&Fixture) -> bool = |fixture| fixture.rules().shot_budget.is_some();

fn per_sinking(step: &Step<'_>) -> i32 {
    step.fixture().rules().scoring.map_or(0, |scoring| scoring.per_sinking.into())
}

fn spend_the_budget(script: &mut Script) -> Result<(), DoesNotFit> {
    script.may_finish = true;
    while !script.is_over() {
        script.miss(&[])?;
    }
    Ok(())
}
