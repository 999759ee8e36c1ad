//! These criteria test which fleets are accepted.

use super::border_layouts::in_corners;
use super::draft::{Draft, scenario};
use super::layouts::Fleets;
use super::moved_ships::{
    CORNER_TO_CORNER, END_TO_END, IN_LINE_ONE_APART, Moved, ONE_APART, SIDE_BY_SIDE, related,
};
use super::script::{DoesNotFit, Script};
use super::{Layouts, Limits};
use crate::game::{Cell, Player, Touching};
use crate::scenario::RefusedShip;

/// This many of a criterion's bad ships are also followed by a legal ship and some shots.
const REPLACED_SHIPS: usize = 2;

/// Writes a scenario for each bad fleet. A fleet that is refused as a whole has no steps, so the
/// control comes first, in a scenario of its own.
pub fn refusals(layouts: &Layouts, limits: Limits<'_>, cases: &[Moved]) -> Vec<Draft> {
    if layouts.has_setup_phase() {
        let placed_again = |case: &Moved| {
            scenario(&case.name, layouts.script_of(case.fleets.clone()), |script| {
                script.is_extra = case.is_on_border;
                case.attempt_in(script)?;
                shoot_after_refusal(script, case)
            })
        };
        return cases.iter().filter_map(placed_again).collect();
    }
    let Some(first) = cases.first() else { return Vec::new() };
    let script = layouts.script_of(first.fleets.clone());
    let control =
        scenario("A sound fleet like the bad ones", script, |script| script.miss_and_hit(&[]));
    let Some(control) = control else { return Vec::new() };
    let mut written = vec![control];
    for case in cases {
        let setup = case.setup(layouts);
        if let Err(faults) = setup.validate()
            && let Some(fault) = faults.first()
        {
            written.push(Draft::Refused {
                name: case.name.clone(),
                setup,
                error: fault.error,
                is_extra: case.is_on_border,
            });
        }
    }
    if limits.types_ships() {
        written
            .extend(cases.iter().take(REPLACED_SHIPS).filter_map(|case| replaced(layouts, case)));
    }
    written
}

fn replaced(layouts: &Layouts, case: &Moved) -> Option<Draft> {
    let name = format!("{}, and then a legal ship", case.name);
    scenario(&name, layouts.script_of(case.fleets.clone()), |script| {
        let ships = script.fixture().fleet(case.owner).ships();
        let is_second_fleet = script.rules().two_players() && case.owner == Player::Two;
        let earlier = if is_second_fleet { case.fleets[Player::One].len() } else { 0 };
        let id = ships[case.index].id.to_string();
        script.refused_ship = Some(RefusedShip { place: earlier + case.index, id, line: case.to });
        script.end_setup();
        shoot_after_refusal(script, case)
    })
}

/// The refused ship must have left no cells behind, and the legal ship must be there in its place,
/// at its full length. The shots stay off the border, which is another line's business.
fn shoot_after_refusal(script: &mut Script, case: &Moved) -> Result<(), DoesNotFit> {
    script.player = case.owner.other();
    script.miss_and_hit(&[])?;
    let size = script.fixture().size();
    let water = script.open_water(script.player);
    let refused = case.to.cells().filter_map(|(row, col)| size.cell(row, col));
    let left_behind =
        refused.filter(|&cell| water.contains(cell) && !size.is_on_edge(cell)).take(2);
    let fleet = &case.fleets[case.owner];
    let far_ends = [fleet[case.index].end(), fleet[fleet.len() - 1].end()];
    for cell in left_behind.chain(far_ends) {
        script.attempt(|script| script.shoot_if_new(cell, &[]));
    }
    Ok(())
}

pub fn legal_fleets(layouts: &Layouts) -> Vec<Draft> {
    let mut written = Vec::new();
    for (number, (fleets, cells)) in (1..).zip(in_corners(layouts)) {
        let name = format!("Ships along the edges and in the corners, layout {number}");
        written.extend(hit_each(layouts, &name, fleets, Player::One, &cells));
    }
    let closest: &[_] = match layouts.fixture.rules().touching {
        Touching::Allowed => &[SIDE_BY_SIDE, END_TO_END],
        Touching::Corners => &[CORNER_TO_CORNER, ONE_APART],
        Touching::Never => &[ONE_APART, IN_LINE_ONE_APART],
    };
    for case in related(layouts, closest) {
        if let Some((fleets, ship)) = case.as_legal(layouts) {
            written.extend(hit_each(
                layouts,
                &case.name,
                fleets,
                case.owner.other(),
                &[ship.end()],
            ));
        }
    }
    written
}

/// Writes a scenario in which a player misses once, and then shoots as many of these cells as the
/// game allows.
fn hit_each(
    layouts: &Layouts,
    name: &str,
    fleets: Fleets,
    by: Player,
    cells: &[Cell],
) -> Option<Draft> {
    scenario(name, layouts.script_of(fleets), |script| {
        script.player = by;
        script.end_setup();
        script.miss(&[])?;
        // A ship of one cell sinks, and that is then the control.
        script.checks_sinking = true;
        let mut has_hit = false;
        for &cell in cells {
            if script.attempt(|script| script.shoot(cell, &[])) {
                has_hit = true;
            }
        }
        if has_hit { Ok(()) } else { Err(DoesNotFit) }
    })
}
