//! These faults are mistakes in how ships sink, and in how a game ends and starts again.

use super::fault::Experiment::Game;
use super::fault::Mutation::{Intercepts, Reacts, Rules};
use super::fault::{ALWAYS, Fault, TWO_PLAYERS};
use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Script};
use crate::game::{Action, AroundWreck, Counter, Mark, Phase, Player, ResultKind};
use crate::scenario::{Shown, Symbols};

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "attack-after-win",
        advice: "Your game still takes shots after it is over. Check for the end first, and ignore the shot.",
        criterion: Some(Criterion::AfterTheEnd),
        is_possible: ALWAYS,
        mutations: &[Reacts(play_on)],
        experiment: Game(|script| {
            script.finish(&[])?;
            script.miss(&[]).map(drop)
        }),
    },
    Fault {
        name: "never-finishes",
        advice: "The game does not end. After each shot, check whether any ship is left.",
        criterion: Some(Criterion::GameEnd),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.reply.phase == Some(Phase::Finished) {
                step.reply.phase = Some(Phase::Playing);
                step.reply.winner = Shown::None;
                play_on(step);
            }
        })],
        experiment: Game(|script| script.finish(&[])),
    },
    Fault {
        name: "wins-on-first-sinking",
        advice: "Your game ends at the first sunk ship. It should end only when every ship is sunk.",
        criterion: Some(Criterion::GameEnd),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| step.overrides.is_over |= step.is(ResultKind::Sunk))],
        experiment: Game(|script| {
            script.miss_and_hit(&[])?;
            script.sink(script.shortest()?, &[])
        }),
    },
    Fault {
        name: "winning-hit-not-marked",
        advice: "The last shot is missing from the board. Mark the cell before checking for the end.",
        criterion: Some(Criterion::GameEnd),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.ship().is_some()
                && step.reply.sides[step.shooter()].counters[Counter::Remaining] == Some(0)
                && !step.is(ResultKind::Ignored)
            {
                step.mark(Mark::Unknown)
            }
        })],
        experiment: Game(|script| script.finish(&[])),
    },
    Fault {
        name: "sinks-on-first-hit",
        advice: "Your game sinks a ship at its first hit. Sink it only when all of its cells are hit.",
        criterion: Some(Criterion::Sinking),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Hit)
                && let Some(ship) = step.ship().filter(|ship| ship.length > 1)
            {
                let shooter = step.shooter();
                step.overrides.damage[shooter].insert(ship.id, ship.length as i32 - 1);
                step.reply.result = Some(ResultKind::Sunk.into());
            }
        })],
        experiment: Game(|script| script.miss_and_hit(&[])),
    },
    Fault {
        name: "sinking-reveals-others",
        advice: "A sinking shows cells of other ships. Reveal only the ship that sank.",
        criterion: Some(Criterion::Sinking),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            let shooter = step.shooter();
            if step.is(ResultKind::Sunk)
                && let Some(revealed) = &step.reply.sides[shooter].revealed
            {
                let unhit =
                    revealed.size().cells().filter(|&cell| revealed.at(cell) == Symbols::SHIP);
                step.overrides.marks[shooter].extend(unhit.map(|cell| (cell, Mark::Hit)));
            }
        })],
        experiment: Game(|script| script.sink(script.shortest()?, &[])),
    },
    Fault {
        name: "water-not-marked",
        advice: "The water around a sunk ship stays unmarked. Mark every neighbour of that ship as a miss, corners included.",
        criterion: Some(Criterion::RepeatMiss),
        is_possible: |fixture| fixture.rules().marks_water(),
        mutations: &[Rules(|rules| rules.around_wreck = AroundWreck::Unknown)],
        experiment: Game(|script| {
            let wreck = script.shortest()?;
            let round = wreck.surroundings(script.fixture().size());
            script.sink(wreck, &[])?;
            script.shoot(round.iter().next().ok_or(DoesNotFit)?, &[])
        }),
    },
    Fault {
        name: "reset-keeps-shots",
        advice: "Old shots survive a reset. Clear the set of shots, not only what is drawn.",
        criterion: Some(Criterion::Reset),
        is_possible: ALWAYS,
        mutations: &[Intercepts(keep_shots)],
        experiment: Game(|script| miss_across_a_reset(script, Player::One)),
    },
    Fault {
        name: "reset-keeps-finished",
        advice: "After a win, reset clears the board but the game stays over. Also reset whatever says that the game is over.",
        criterion: Some(Criterion::Reset),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Reset) {
                step.overrides.is_over = step.before.phase == Some(Phase::Finished)
            }
        })],
        experiment: Game(|script| {
            script.finish(&[])?;
            script.act(Action::Reset, &[])?;
            if script.fixture().is_placed() {
                script.miss(&[])?;
            }
            Ok(())
        }),
    },
    Fault {
        name: "player-2-not-reset",
        advice: "A reset clears only player 1's shots. Clear both players'.",
        criterion: Some(Criterion::Reset),
        is_possible: TWO_PLAYERS,
        mutations: &[Intercepts(keep_second_board)],
        experiment: Game(|script| miss_across_a_reset(script, Player::Two)),
    },
    Fault {
        name: "stale-announcement-lands",
        advice: "A result from before a reset is announced after it. Cancel the timer when you reset.",
        criterion: None,
        is_possible: ALWAYS,
        mutations: &[Intercepts(hold_announcement)],
        experiment: Game(|script| {
            script.miss(&[])?;
            script.act(Action::Reset, &[])?;
            script.act(Action::Tick, &[])
        }),
    },
];

fn miss_across_a_reset(script: &mut Script, player: Player) -> Result<(), DoesNotFit> {
    script.player = player;
    let cell = script.miss(&[])?;
    script.act(Action::Reset, &[])?;
    script.shoot(cell, &[])
}

/// Gives an ignored attack the answer that it would have had in mid-game.
fn play_on(step: &mut Step<'_>) {
    if !step.is(ResultKind::Ignored) {
        return;
    }
    let Some(at) = step.at() else { return };
    let cell = match step.fixture().cell(at) {
        Ok(cell) => cell,
        Err(reason) => return step.reject(ResultKind::Invalid, reason),
    };
    let board = step.before.sides[step.shooter()].board.as_ref();
    match (board.and_then(|board| Symbols::mark(board.at(cell))), step.ship()) {
        (Some(Mark::Unknown), Some(_)) => {
            step.count_as_miss();
            step.answer(ResultKind::Hit);
            step.count(Counter::Hits, 1);
            step.mark(Mark::Hit);
        }
        (Some(Mark::Unknown), None) => {
            step.count_as_miss();
            step.mark(Mark::Miss);
        }
        (previous, _) => {
            step.answer(ResultKind::Repeat);
            step.reply.previous = previous.into();
        }
    }
}

fn keep_shots(step: &mut Step<'_>) -> bool {
    if *step.action != Action::Reset || step.before.phase.is_some_and(Phase::is_setup) {
        step.forward(step.action);
        if step.is(ResultKind::Announced) {
            step.overrides.feedback = Shown::Absent;
        }
    } else {
        // The announcement is still cleared: a tick uses it up, and the feedback is hidden.
        step.forward(&Action::Tick);
        step.answer(ResultKind::Reset);
        step.overrides.feedback = Shown::None;
    }
    true
}

fn keep_second_board(step: &mut Step<'_>) -> bool {
    let side = &step.before.sides[Player::Two];
    if let (Action::Reset, Some(board)) = (step.action, &side.board) {
        step.forward(step.action);
        let marks =
            board.size().cells().filter_map(|cell| Some((cell, Symbols::mark(board.at(cell))?)));
        step.overrides.marks[Player::Two].extend(marks.filter(|&(_, mark)| mark != Mark::Unknown));
        for counter in [Counter::Shots, Counter::Hits] {
            step.overrides.add(Player::Two, counter, side.counters[counter].unwrap_or_default());
        }
        return true;
    }
    if step.shooter() == Player::Two
        && step.before.phase == Some(Phase::Playing)
        && let Some(cell) = step.cell()
        && let Some(&old) = step.overrides.marks[Player::Two].get(&cell)
    {
        step.answer(ResultKind::Repeat);
        step.reply.previous = Shown::Is(old);
        return true;
    }
    false
}

fn hold_announcement(step: &mut Step<'_>) -> bool {
    let held = step.overrides.held.take();
    step.forward(step.action);
    match step.reply.sure_result() {
        Some(result) if result.is_announced() => step.overrides.held = Some(result),
        Some(ResultKind::Announced) => step.overrides.feedback = Shown::Absent,
        Some(ResultKind::Idle) if held.is_some() => {
            step.answer(ResultKind::Announced);
            step.overrides.feedback = held.into();
        }
        _ => step.overrides.held = held,
    }
    true
}
