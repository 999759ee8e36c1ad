//! Places all the player's ships on a page, by trying cells until the page accepts each ship.

use super::tab::{Aim, Settling, Tab};
use crate::driver::DriverError;

/// A page that takes no drag on this many cells is tried with a click on the ship, and then on the cell.
const DRAGS_BEFORE_CLICKS: usize = 4;
/// A ship that fits on none of this many cells is left alone.
const MOST_TRIES_FOR_A_SHIP: usize = 40;
const MOST_TRIES: usize = 300;

#[derive(serde::Deserialize, PartialEq)]
struct State {
    cols: usize,
    /// For each cell, this says whether it looks as it did on the empty board.
    free: Vec<bool>,
    /// This many ships lie beside the board.
    ships: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Drag,
    ClickShipThenCell,
    /// The page offers each ship in turn.
    ClickCell,
}

/// Returns how many ships the page has accepted. With clicks alone it stops after `most`, since the page
/// gives no sign that it has had enough.
pub fn place_ships(
    tab: &mut Tab,
    board: &str,
    from: Option<&str>,
    most: usize,
) -> Result<usize, DriverError> {
    tab.move_mouse_away()?;
    tab.settle(Settling::Draw)?;
    tab.probe::<()>("beginPlacing", serde_json::json!([board, from]))?;
    let mut state: State = tab.probe("placingState", ())?;
    let mut way = if state.ships > 0 { Way::Drag } else { Way::ClickCell };
    let order = cell_order(&state);
    let (mut placed, mut failures) = (0, 0);
    for &cell in order.iter().cycle().take(MOST_TRIES) {
        let is_done = if way == Way::ClickCell {
            placed == most || failures >= order.len()
        } else {
            state.ships == 0
        };
        if is_done || state.free.len() != order.len() {
            break;
        }
        if !state.free[cell] {
            failures += usize::from(way == Way::ClickCell);
            continue;
        }
        let before = try_cell(tab, cell, way)?.unwrap_or(state);
        state = look_again(tab, Settling::Rest)?;
        // A ship that is only picked up may be greyed out already.
        let is_accepted =
            state.free != before.free || way == Way::Drag && state.ships != before.ships;
        placed += usize::from(is_accepted);
        failures = if is_accepted { 0 } else { failures + 1 };
        if way == Way::Drag && placed == 0 && failures == DRAGS_BEFORE_CLICKS {
            way = Way::ClickShipThenCell;
        } else if way != Way::ClickCell && (is_accepted || failures == MOST_TRIES_FOR_A_SHIP) {
            tab.probe::<()>("letGoOfShip", !is_accepted)?;
            (state, failures) = (tab.probe("placingState", ())?, 0);
        }
    }
    Ok(placed)
}

fn look_again(tab: &mut Tab, how: Settling) -> Result<State, DriverError> {
    tab.move_mouse_away()?;
    tab.settle(how)?;
    // A page that has been replaced knows nothing of the placing, and shows no board to place ships on.
    let state: Option<State> = tab.probe("placingState", ())?;
    Ok(state.unwrap_or(State { cols: 0, free: Vec::new(), ships: 0 }))
}

/// Pointing at a cell may leave a preview of the ship behind. So for a click, this also returns how the
/// board looked after only pointing there.
fn try_cell(tab: &mut Tab, cell: usize, way: Way) -> Result<Option<State>, DriverError> {
    tab.begin_action(None)?;
    let aim_at_cell = |tab: &mut Tab| tab.probe("aimAtOwnCell", cell);
    if way != Way::ClickCell {
        let Aim::At(ship) = tab.probe("aimAtShip", ())? else { return Ok(None) };
        if way == Way::Drag {
            tab.drag(ship, aim_at_cell)?;
            return Ok(None);
        }
        tab.chromium.click(ship)?;
        tab.settle(Settling::Draw)?;
    }
    let Aim::At(point) = aim_at_cell(tab)? else { return Ok(None) };
    tab.chromium.mouse("mouseMoved", point, false)?;
    let before = look_again(tab, Settling::Draw)?;
    tab.chromium.click(point)?;
    Ok(Some(before))
}

/// Ships on the diagonal keep apart whichever way they lie. Then come the cells that leave a gap to every
/// other such cell, and then the rest.
fn cell_order(state: &State) -> Vec<usize> {
    let mut order: Vec<_> = (0..state.free.len()).collect();
    order.sort_by_key(|index| {
        let (row, col) = (index / state.cols, index % state.cols);
        (row % 2 + col % 2, row != col, row.min(col), row + col)
    });
    order
}
