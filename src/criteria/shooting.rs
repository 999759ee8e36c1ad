//! The criteria about shots at new cells.

use super::draft::{Draft, scenario, spread};
use super::script::{DoesNotFit, Script};
use super::{Layouts, Limits};
use crate::game::{Cell, Line, Player, border};
use crate::scenario::Key;

pub fn hit_and_miss(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let mut drafts = hits_on_every_ship("Hits on every ship", layouts, 0);
    drafts.extend(hits_on_every_ship("Hits on every ship, laid another way", layouts, 1));
    drafts
}

/// Shoots both ends of every ship, and then the water past its end, to find a ship that is laid the
/// wrong way or too short. One cell of each ship is spared, unless that is its only cell.
fn hits_on_every_ship(name: &str, layouts: &Layouts, layout: usize) -> Vec<Draft> {
    const KEYS: &[Key] = &[Key::Ship, Key::Shots, Key::Hits];
    let Ok(mut opening) = layouts.script(layout) else { return Vec::new() };
    opening.checks_sinking = true;
    opening.end_setup();
    if opening.miss_and_hit(&[KEYS, &[Key::Board]].concat()).is_err() {
        return Vec::new();
    }
    let size = opening.fixture().size();
    // If nothing more fits, this first task makes a scenario of just the miss and the hit.
    let mut tasks = vec![None];
    for ship in opening.targets() {
        let mut cells = opening.unhit(ship);
        if cells.len() > 2 && cells[0] == ship.start() {
            cells.remove(1);
        } else if ship.length() > 1 && !cells.is_empty() {
            cells.remove(0);
        }
        let (row, col) = Line::from(ship).cell(ship.length() as i64);
        if let Some(past_the_end) = size.cell(row, col)
            && !size.is_on_edge(past_the_end)
            && !opening.ship_cells(Player::One).contains(past_the_end)
        {
            cells.push(past_the_end);
        }
        tasks.extend(cells.into_iter().map(Some));
    }
    let shoot = |script: &mut Script, task: &Option<Cell>| match *task {
        Some(cell) => script.shoot_if_new(cell, KEYS),
        None => Ok(()),
    };
    spread(name, || Ok(opening.clone()), tasks, shoot)
}

/// Shoots the border and then the rest of the water, since a cell that is taken for another answers as a repeat.
pub fn edges(layouts: &Layouts, limits: Limits<'_>) -> Vec<Draft> {
    let Ok(mut opening) = layouts.script(2) else { return Vec::new() };
    if opening.miss_and_hit(&[]).is_err() {
        return Vec::new();
    }
    opening.end_setup();
    // No computer can sink a fleet in fewer shots than it has cells.
    let most_shots = opening.ship_cells(Player::One).len().max(4);
    let is_too_long = |script: &Script| {
        limits.has_short_games()
            && script.rules().shot_budget.is_none()
            && script.steps.len() + 1 >= most_shots
    };
    let border = border(opening.fixture().size());
    let cells = border.iter().filter(|&cell| opening.is_untried(Player::One, cell));
    let mut scenarios = spread(
        "Every cell of the border",
        || Ok(opening.clone()),
        cells,
        |script, &cell| {
            if is_too_long(script) { Err(DoesNotFit) } else { script.shoot_if_new(cell, &[]) }
        },
    );
    if let Some(Draft::Steps(_, script)) = scenarios.last_mut() {
        for cell in (script.open_water(Player::One) - border).iter() {
            script.attempt(|script| {
                if is_too_long(script) { Err(DoesNotFit) } else { script.shoot(cell, &[]) }
            });
        }
    }
    scenarios
}

/// Every shot is at a cell that is a ship in only one fleet, so its result shows who took it.
pub fn turns(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    const KEYS: &[Key] = &[Key::Turn];
    let shoot = |script: &mut Script, is_hit: bool| {
        let by = script.game().state().turn();
        script.player = by;
        let spare = script
            .targets()
            .into_iter()
            .map(|ship| script.unhit(ship))
            .flat_map(|cells| cells.into_iter().skip(1));
        let hit = spare.min_by_key(|&cell| !script.open_water(by.other()).contains(cell));
        match hit {
            Some(cell) if is_hit => script.shoot(cell, KEYS),
            None if is_hit => script.miss_and_hit(KEYS),
            _ => script.shoot(script.water_that_shows_the_shooter(by)?, KEYS),
        }
    };
    let write = |script: &mut Script| {
        script.end_setup();
        script.await_turn()?;
        for is_hit in [false, true, false] {
            shoot(script, is_hit)?;
        }
        for is_hit in [true, true, false, false, true, false] {
            script.attempt(|script| shoot(script, is_hit));
        }
        script.attempt(|script| {
            let by = script.game().state().turn();
            script.player = by;
            let shared = script.open_water(by) & *script.game().state().shots(by.other());
            script.shoot(shared.iter().next().ok_or(DoesNotFit)?, KEYS)
        });
        script.attempt(|script| {
            script.sink(script.shortest()?, KEYS).and_then(|()| shoot(script, false))
        });
        Ok(())
    };
    scenario("The players take turns", layouts.script(4), write).into_iter().collect()
}

pub fn points(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    const KEYS: &[Key] = &[Key::Points];
    let begin = || {
        let mut script = layouts.script(5)?;
        script.end_setup();
        script.miss_and_hit(KEYS).map(|()| script)
    };
    let players = layouts.fixture.rules().players().iter().copied();
    let tasks = players.flat_map(|player| [(player, true), (player, false)]);
    spread("Points for hits and sinkings", begin, tasks, |script, &(player, is_sinking)| {
        script.player = player;
        let one_cell = script
            .targets()
            .into_iter()
            .find(|ship| ship.length() == 1 && !script.unhit(*ship).is_empty());
        script.sink(if is_sinking { script.shortest()? } else { one_cell.ok_or(DoesNotFit)? }, KEYS)
    })
}
