//! Layouts with ships along the edges and in the corners, where faults often hide.

use super::Layouts;
use super::layouts::Fleets;
use crate::game::{Cell, Orientation, Placement, Player, Size, Touching};

/// Returns true if `ship` keeps its distance from each ship whose index is not in `except`.
pub fn is_clear(
    ship: Placement,
    fleet: &[Placement],
    except: [usize; 2],
    touching: Touching,
) -> bool {
    fleet
        .iter()
        .enumerate()
        .all(|(index, &other)| except.contains(&index) || !touching.too_close(ship, other))
}

/// Returns layouts that between them have a ship in each corner, along each of the corner's two
/// edges. Each layout comes with the corners that were filled in it.
pub fn in_corners(layouts: &Layouts) -> Vec<(Fleets, Vec<Cell>)> {
    let corners = corners(layouts.fixture.size());
    let mut found = Vec::new();
    // The ships in the four corners lie across and down by turns, so each round has a ship along
    // every edge.
    for round in 0..2 {
        for (turn, &corner) in corners.iter().enumerate() {
            let orientation = if (round + turn) % 2 == 0 {
                Orientation::Horizontal
            } else {
                Orientation::Vertical
            };
            add_corner(layouts, &mut found, corner, orientation);
        }
    }
    found
}

/// Puts a ship in the corner in one of the layouts in `found`, or else in a new layout.
fn add_corner(
    layouts: &Layouts,
    found: &mut Vec<(Fleets, Vec<Cell>)>,
    corner: Cell,
    orientation: Orientation,
) {
    // The ships stay apart if they can, because how close ships may lie has scenarios of its own.
    for touching in [Touching::Never, layouts.fixture.rules().touching] {
        for layout in found.iter_mut() {
            if fill_corner(layouts, layout, corner, orientation, touching) {
                return;
            }
        }
        for number in 0..Layouts::COUNT {
            let Ok(fleets) = layouts.ordinary(found.len() + number) else { continue };
            let mut layout = (fleets, Vec::new());
            if fill_corner(layouts, &mut layout, corner, orientation, touching) {
                found.push(layout);
                return;
            }
        }
    }
}

/// Moves a ship of each fleet into the corner, where that is possible. The corner counts as filled
/// only if a ship moved in the fleet that player 1 attacks.
fn fill_corner(
    layouts: &Layouts,
    (fleets, filled): &mut (Fleets, Vec<Cell>),
    corner: Cell,
    orientation: Orientation,
    touching: Touching,
) -> bool {
    let size = layouts.fixture.size();
    let mut is_filled = false;
    for &by in layouts.fixture.rules().players() {
        let fleet = &mut fleets[by.other()];
        for index in 0..fleet.len() {
            if filled.iter().any(|&cell| fleet[index].contains(cell)) {
                continue;
            }
            let suits = |&ship: &Placement| {
                ship.contains(corner)
                    && (ship.length() == 1 || ship.orientation() == orientation)
                    && is_clear(ship, fleet, [index; 2], touching)
            };
            let Some(ship) = size.placements(fleet[index].length()).find(suits) else { continue };
            fleet[index] = ship;
            if by == Player::One {
                is_filled = true;
            }
            break;
        }
    }
    if is_filled {
        filled.push(corner);
    }
    is_filled
}

/// Lists the corners clockwise from the top left.
fn corners(size: Size) -> Vec<Cell> {
    let bottom = size.rows() as i64 - 1;
    let right = size.cols() as i64 - 1;
    [(0, 0), (0, right), (bottom, right), (bottom, 0)]
        .into_iter()
        .filter_map(|(row, col)| size.cell(row, col))
        .collect()
}
