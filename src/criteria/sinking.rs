//! The criterion about when a ship sinks.

use super::border_layouts::in_corners;
use super::draft::{Draft, scenario, spread};
use super::moved_ships::{END_TO_END, SIDE_BY_SIDE, related};
use super::script::{DoesNotFit, Script};
use super::{FleetSource, Layouts, Limits};
use crate::game::{Placement, Player, Touching};
use crate::scenario::Key;

const KEYS: &[Key] = &[Key::Ship, Key::Sunk, Key::Remaining];

pub fn sinking(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let mut drafts = one_by_one(layouts);
    if drafts.is_empty() {
        return drafts;
    }
    drafts.extend(with_both_fleets_damaged(layouts));
    drafts.extend(beside_a_wreck(layouts));
    if layouts.source == FleetSource::Given {
        drafts.extend(on_the_border(layouts));
        drafts.extend(touching_another(layouts));
    }
    drafts
}

/// Makes the first miss, after which the rule is tested.
fn begin(script: &mut Script) -> Result<(), DoesNotFit> {
    script.miss(&[])?;
    script.checks_sinking = true;
    script.end_setup();
    Ok(())
}

/// Sinks each ship while another ship is damaged, and shoots each ship's cells in a different order.
fn one_by_one(layouts: &Layouts) -> Vec<Draft> {
    let begin = || {
        let mut script = layouts.script(3)?;
        begin(&mut script).map(|()| script)
    };
    let sink = |script: &mut Script, &(number, ship): &(usize, Placement)| {
        let is_unhurt = |other: &Placement| {
            *other != ship && other.length() > 1 && script.unhit(*other).len() == other.length()
        };
        let bystander = script.targets().into_iter().find(is_unhurt);
        let mut cells = script.unhit(ship);
        // Only the first ship is whole, so it is the one whose far end comes before its near end.
        match number % 3 {
            1 => cells.reverse(),
            2 if cells.len() > 2 => cells[1..].rotate_left(1),
            _ => cells.rotate_left(1),
        }
        let (&last, others) = cells.split_last().ok_or(DoesNotFit)?;
        for &cell in others {
            script.shoot(cell, KEYS)?;
        }
        let finish =
            |script: &mut Script| script.shoot(last, &[KEYS, &[Key::Ships, Key::Board]].concat());
        let with_bystander = |script: &mut Script| {
            script.shoot(bystander.ok_or(DoesNotFit)?.start(), KEYS).and_then(|()| finish(script))
        };
        if script.attempt(with_bystander) { Ok(()) } else { finish(script) }
    };
    let ships = begin().map(|script| script.targets()).unwrap_or_default();
    spread("Ships sink one by one", begin, ships.into_iter().enumerate(), sink)
}

/// The two players' ships may share their damage, which shows only if both are hurt.
fn with_both_fleets_damaged(layouts: &Layouts) -> Option<Draft> {
    if !layouts.fixture.rules().two_players() {
        return None;
    }
    scenario("Both fleets are damaged before a ship sinks", layouts.script(4), |script| {
        begin(script)?;
        for left in [1, 0] {
            for player in [Player::One, Player::Two] {
                script.player = player;
                let cells = script.unhit(script.longest()?);
                for &cell in cells.iter().skip(left) {
                    script.shoot(cell, KEYS)?;
                }
            }
        }
        Ok(())
    })
}

fn beside_a_wreck(layouts: &Layouts) -> Option<Draft> {
    scenario("A shot beside a sunk ship", layouts.script(5), |script| {
        begin(script)?;
        script.is_extra = true;
        let (wreck, size) = (script.shortest()?, script.fixture().size());
        script.sink(wreck, KEYS)?;
        let round = wreck.surroundings(size) & script.open_water(script.player);
        let cell = round
            .iter()
            .min_by_key(|&cell| (size.is_on_edge(cell), wreck.distance(cell.into()) == (1, 1)));
        // Where ships cannot touch, a game may have marked that water unasked, which is no fault.
        if script.rules().touching == Touching::Allowed {
            script.shoot(cell.ok_or(DoesNotFit)?, KEYS)
        } else {
            script.shoot_for_any_answer(cell.ok_or(DoesNotFit)?)
        }
    })
}

fn on_the_border(layouts: &Layouts) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (number, (fleets, corners)) in (1..).zip(in_corners(layouts)) {
        let mut ships = fleets[Player::Two].clone();
        ships.retain(|ship| corners.iter().any(|&corner| ship.contains(corner)));
        let name = format!("Ships sink along the edges and in the corners, layout {number}");
        drafts.extend(sink_each(&name, Script::new(layouts.setup(&fleets), fleets), &ships));
    }
    drafts
}

/// A program that follows neighbouring cells takes two ships that touch for one.
fn touching_another(layouts: &Layouts) -> Vec<Draft> {
    let mut drafts = Vec::new();
    if layouts.fixture.rules().touching != Touching::Allowed {
        return drafts;
    }
    for case in related(layouts, &[SIDE_BY_SIDE, END_TO_END]) {
        if let Some((fleets, ship)) = case.as_legal(layouts) {
            let mut script = Script::new(layouts.setup(&fleets), fleets);
            if let Ok(script) = &mut script {
                script.player = case.owner.other();
            }
            drafts.extend(sink_each(
                &format!("{}, of which one sinks", case.name),
                script,
                &[ship],
            ));
        }
    }
    drafts
}

fn sink_each(name: &str, script: Result<Script, DoesNotFit>, ships: &[Placement]) -> Option<Draft> {
    scenario(name, script, |script| {
        begin(script)?;
        script.is_extra = true;
        let mut has_sunk_any = false;
        for &ship in ships {
            has_sunk_any |= script.attempt(|script| script.sink(ship, KEYS));
        }
        if has_sunk_any { Ok(()) } else { Err(DoesNotFit) }
    })
}
