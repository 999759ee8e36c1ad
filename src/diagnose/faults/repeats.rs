//! These faults are mistakes in handling a second shot at a cell.

use super::fault::Experiment::Game;
use super::fault::Mutation::Reacts;
use super::fault::{ALWAYS, Fault};
use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Script};
use crate::game::{Cost, Counter, Mark, ResultKind};
use crate::scenario::Shown;

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "repeat-counts-as-shot",
        advice: "In your game, a repeat adds to the shots. Count a shot only after checking that the cell is new.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: |fixture| fixture.rules().repeat_costs != Cost::Shot,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Repeat) {
                step.count(Counter::Shots, 1)
            }
        })],
        experiment: Game(repeat_both),
    },
    Fault {
        name: "repeat-overwrites-mark",
        advice: "In your game, shooting a hit cell again turns it into a miss. Leave a marked cell as it is.",
        criterion: Some(Criterion::RepeatHit),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Repeat) {
                step.mark(Mark::Miss)
            }
        })],
        experiment: Game(|script| {
            let cell = script.hit(&[])?;
            script.shoot(cell, &[])
        }),
    },
    Fault {
        name: "repeat-hit-damages-again",
        advice: "In your game, hitting one cell again and again sinks a ship. Keep a set of hit cells, not a count of hits.",
        criterion: Some(Criterion::RepeatHit),
        is_possible: ALWAYS,
        mutations: &[Reacts(damage_again)],
        experiment: Game(|script| {
            let ship = script.longest()?;
            for _ in 0..ship.length() {
                script.shoot(ship.start(), &[])?;
            }
            Ok(())
        }),
    },
    Fault {
        name: "sinks-twice",
        advice: "In your game, a shot at a sunk ship sinks it again. Check for a repeat before you check for a sinking.",
        criterion: Some(Criterion::RepeatSunk),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.repeats(Mark::Sunk) {
                step.answer(ResultKind::Sunk);
                step.reply.ship = step.ship().map(|ship| ship.id).into();
                step.count(Counter::Sunk, 1);
            }
        })],
        experiment: Game(|script| {
            let wreck = script.shortest()?;
            script.sink(wreck, &[])?;
            script.shoot(wreck.start(), &[])
        }),
    },
    Fault {
        name: "repeat-answered-as-miss",
        advice: "In your game, a repeat is answered as a miss. Give it an answer of its own, such as \"already attacked\".",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Repeat) {
                step.answer(ResultKind::Miss)
            }
        })],
        experiment: Game(repeat_both),
    },
    Fault {
        name: "repeat-miss-becomes-hit",
        advice: "In your game, a second shot at a miss is taken for a hit. A marked cell is not a ship: check for a repeat first.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.repeats(Mark::Miss) {
                step.answer(ResultKind::Hit);
                step.mark(Mark::Hit);
            }
        })],
        experiment: Game(repeat_a_miss),
    },
    Fault {
        name: "repeat-miss-counts-as-new",
        advice: "In your game, a second shot at a miss counts as a new miss. Remember the misses as well as the hits.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.repeats(Mark::Miss) {
                step.answer(ResultKind::Miss);
                if step.fixture().rules().repeat_costs != Cost::Shot {
                    step.count(Counter::Shots, 1);
                }
            }
        })],
        experiment: Game(repeat_a_miss),
    },
];

fn repeat_a_miss(script: &mut Script) -> Result<(), DoesNotFit> {
    script.hit(&[])?;
    let cell = script.miss(&[])?;
    script.shoot(cell, &[])
}

fn repeat_both(script: &mut Script) -> Result<(), DoesNotFit> {
    let miss = script.miss(&[])?;
    let hit = script.hit(&[])?;
    script.shoot(miss, &[])?;
    script.shoot(hit, &[])
}

fn damage_again(step: &mut Step<'_>) {
    if !step.is(ResultKind::Repeat) {
        return;
    }
    let Some(ship) = step.ship() else { return };
    let shooter = step.shooter();
    let afloat = step.before.sides[shooter].ship(&ship.id).filter(|seen| seen.sunk == Some(false));
    let Some(hits) = afloat.and_then(|seen| seen.hits) else { return };
    *step.overrides.damage[shooter].entry(ship.id.clone()).or_default() += 1;
    step.count(Counter::Hits, 1);
    step.answer(if hits + 1 >= ship.length as i32 { ResultKind::Sunk } else { ResultKind::Hit });
    step.reply.ship = Shown::Is(ship.id);
}
