//! The criteria about how a game ends, and how another begins.

use super::draft::{Draft, scenario};
use super::script::{DoesNotFit, Script};
use super::{Layouts, Limits};
use crate::game::{Action, Placement, Player};
use crate::scenario::Key;

pub const ENDING: &[Key] = &[Key::Phase, Key::Winner];
pub const IGNORED: &[Key] = &[Key::Shots, Key::Hits, Key::Board, Key::Unchanged];
pub const CLEARED: &[Key] = &[
    Key::Shots,
    Key::Hits,
    Key::Sunk,
    Key::Remaining,
    Key::Points,
    Key::ShotsLeft,
    Key::Board,
    Key::Phase,
    Key::Turn,
];

pub fn game_end(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let rules = layouts.fixture.rules();
    let game = |name, number, write: &dyn Fn(&mut Script) -> Result<(), DoesNotFit>| {
        scenario(name, layouts.script(number), |script| {
            script.may_finish = true;
            script.end_setup();
            script.miss_and_hit(ENDING)?;
            write(script)?;
            if script.is_over() { Ok(()) } else { Err(DoesNotFit) }
        })
    };
    let scenarios = [
        game("The last ship ends the game", 2, &|script| sink_all(script, script.targets())),
        game("The last ship ends the game, sunk in another order", 3, &|script| {
            if rules.two_players() {
                // The loser comes within a cell of winning.
                let cells: Vec<_> =
                    script.targets().into_iter().flat_map(|ship| script.unhit(ship)).collect();
                for &cell in cells.split_last().ok_or(DoesNotFit)?.1 {
                    script.attempt(|script| script.shoot(cell, ENDING));
                }
                script.player = Player::Two;
            }
            sink_all(script, script.targets().into_iter().rev().collect())
        }),
        game("The last shot ends the game", 4, &|script| miss_until_left(script, 0)),
        game("The last shot sinks the last ship", 5, &|script| {
            miss_until_left(
                script,
                script.targets().into_iter().map(|ship| script.unhit(ship).len()).sum(),
            )?;
            sink_all(script, script.targets())
        }),
    ];
    let has_whole_game = scenarios[0].is_some();
    let mut drafts: Vec<_> = scenarios.into_iter().flatten().collect();
    // A small budget may allow no whole game.
    if !has_whole_game {
        drafts.extend(scenario(
            "A first sinking does not end the game",
            layouts.script(6),
            |script| {
                script.end_setup();
                script.miss_and_hit(ENDING)?;
                script.sink(script.shortest()?, ENDING)
            },
        ));
    }
    drafts
}

/// The winning shot must be marked like any other.
fn sink_all(script: &mut Script, ships: Vec<Placement>) -> Result<(), DoesNotFit> {
    let cells: Vec<_> = ships.into_iter().flat_map(|ship| script.unhit(ship)).collect();
    for (left, &cell) in (0..cells.len()).rev().zip(&cells) {
        if script.is_over() {
            return Err(DoesNotFit);
        }
        script
            .shoot(cell, if left == 0 { &[Key::Cells, Key::Phase, Key::Winner] } else { ENDING })?;
    }
    Ok(())
}

/// Spends a budget down to so many shots, on ships only once the water is gone.
fn miss_until_left(script: &mut Script, left: usize) -> Result<(), DoesNotFit> {
    let budget = script.rules().shot_budget.ok_or(DoesNotFit)? as usize;
    let spare =
        budget.checked_sub(left + script.game().state().shots_spent(script.player) as usize);
    for _ in 0..spare.ok_or(DoesNotFit)? {
        if script.is_over() {
            return Err(DoesNotFit);
        }
        let keys = [ENDING, &[Key::ShotsLeft]].concat();
        if script.miss(&keys).is_err() {
            if left > 0 {
                return Err(DoesNotFit);
            }
            script.hit(&keys)?;
        }
    }
    Ok(())
}

pub fn after_the_end(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let write = |script: &mut Script| {
        script.may_finish = true;
        script.miss_and_hit(&[])?;
        script.finish(&[])?;
        script.end_setup();
        // A program may well call an old cell a repeat, so that is tried only if no other is left.
        let afloat = script.targets().into_iter().flat_map(|ship| script.unhit(ship)).next();
        let mut cells: Vec<_> = script.water(script.player).into_iter().chain(afloat).collect();
        if cells.is_empty() {
            cells.push(script.longest()?.start());
        }
        for cell in cells {
            script.shoot(cell, IGNORED)?;
        }
        Ok(())
    };
    scenario("A shot after the end", layouts.script(6), write).into_iter().collect()
}

fn reset_and_repeat(script: &mut Script, actions: &[Action]) -> Result<(), DoesNotFit> {
    script.end_setup();
    script.act(Action::Reset, CLEARED)?;
    for action in actions {
        script.act(action.clone(), &[])?;
    }
    Ok(())
}

pub fn reset(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let in_play = scenario("Two resets in play", layouts.script(7), |script| {
        for &player in script.rules().players() {
            script.player = player;
            script.miss_and_hit(&[])?;
        }
        let actions = script.actions();
        reset_and_repeat(script, &actions)?;
        reset_and_repeat(script, &actions)?;
        // Damage that survived would sink it early.
        script.attempt(|script| script.sink(script.longest()?, &[]));
        Ok(())
    });
    let after_the_end = scenario("A reset after the end", layouts.script(0), |script| {
        script.may_finish = true;
        script.miss_and_hit(&[])?;
        script.finish(&[])?;
        reset_and_repeat(script, &script.actions())
    });
    let after_a_loss = scenario("A reset after a loss", layouts.script(1), |script| {
        script.may_finish = true;
        script.is_extra = true;
        script.miss_and_hit(&[])?;
        if script.rules().two_players() {
            script.player = Player::Two;
            script.finish(&[])?;
        } else {
            miss_until_left(script, 0)?;
        }
        reset_and_repeat(script, &script.actions())
    });
    in_play.into_iter().chain(after_the_end).chain(after_a_loss).collect()
}

/// These scenarios show something only when they are played one after another in one process.
pub fn new_game(layouts: &Layouts, limits: Limits<'_>) -> Vec<Draft> {
    let play = |script: &mut Script| {
        script.miss_and_hit(&[])?;
        if limits.must_finish_each_game() {
            script.may_finish = true;
            return script.finish(&[]);
        }
        script.attempt(|script| script.sink(script.longest()?, &[]));
        Ok(())
    };
    let first = scenario("A first game", layouts.script(1), play);
    let again = scenario("The same game again", layouts.script(1), |script| {
        script.end_setup();
        play(script)
    });
    let another = scenario("A game with another fleet", layouts.script(2), |script| {
        script.end_setup();
        let old = layouts.script(1)?.ship_cells(Player::One) & script.open_water(Player::One);
        script.shoot(old.iter().next().ok_or(DoesNotFit)?, &[])?;
        play(script)
    });
    let (Some(first), Some(again)) = (first, again) else { return Vec::new() };
    [first, again].into_iter().chain(another).collect()
}
