//! The criteria about repeats and bad coordinates, and what they cost.

use super::draft::{Draft, scenario, spread};
use super::script::{DoesNotFit, Script};
use super::{BadInputs, Layouts, Limits};
use crate::game::{Action, Cell, Coordinate, Cost, Notation, Size};
use crate::scenario::Key;

pub const REJECTION_KEYS: &[Key] = &[
    Key::Reason,
    Key::Previous,
    Key::Shots,
    Key::Hits,
    Key::Sunk,
    Key::Points,
    Key::ShotsLeft,
    Key::Turn,
    Key::Unchanged,
];

/// With two players a plain shot follows, whose result shows whether the turn has passed.
fn repeat(script: &mut Script, cell: Cell) -> Result<(), DoesNotFit> {
    script.shoot(cell, REJECTION_KEYS)?;
    if script.rules().two_players() {
        let next = script.water_that_shows_the_shooter(script.game().state().turn());
        script.attempt(|script| script.act(script.attack(next?), &[]));
    }
    Ok(())
}

/// Takes every shot of a budget but the last, so that a shot which was wrongly spent ends the game early.
fn use_the_budget(script: &mut Script) {
    let Some(budget) = script.rules().shot_budget else { return };
    let spent = script.game().state().shots_spent(script.player);
    let size = script.fixture().size();
    let inner =
        script.open_water(script.player).iter().filter(|&cell| !size.is_on_edge(cell)).count();
    if (budget - spent - 1) as usize <= inner {
        while script.attempt(|script| script.miss(&[]).map(drop)) {}
    }
}

pub fn repeat_miss(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let plain = scenario("A second shot at a miss", layouts.script(4), |script| {
        let cell = script.water(script.player)?;
        script.miss_and_hit(&[])?;
        script.end_setup();
        repeat(script, cell)?;
        script.attempt(|script| repeat(script, cell));
        use_the_budget(script);
        Ok(())
    });
    let marked = scenario("A shot at the water round a wreck", layouts.script(5), |script| {
        script.miss_and_hit(&[])?;
        let wreck = script.shortest()?;
        let size = script.fixture().size();
        let mut round: Vec<_> =
            (wreck.surroundings(size) & script.open_water(script.player)).iter().collect();
        script.sink(wreck, &[])?;
        script.end_setup();
        // We shoot one cell at a corner of the wreck and one at its side, off the border if possible.
        round.sort_by_key(|&cell| size.is_on_edge(cell));
        let at = |is_corner| {
            round.iter().copied().find(|&cell| (wreck.distance(cell.into()) == (1, 1)) == is_corner)
        };
        let done = [true, false].map(|is_corner| {
            script.attempt(|script| repeat(script, at(is_corner).ok_or(DoesNotFit)?))
        });
        if script.rules().marks_water() && done.contains(&true) { Ok(()) } else { Err(DoesNotFit) }
    });
    plain.into_iter().chain(marked).collect()
}

/// Repeats until a program that counts hits would sink the ship, and then sinks it properly.
pub fn repeat_hit(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let write = |script: &mut Script| {
        let ship = script.longest()?;
        if ship.length() == 1 && script.rules().can_sink(1) {
            return Err(DoesNotFit);
        }
        script.miss_and_hit(&[])?;
        script.end_setup();
        repeat(script, ship.start())?;
        for _ in 2..ship.length() {
            script.attempt(|script| repeat(script, ship.start()));
        }
        script.checks_sinking = true;
        for cell in script.unhit(ship) {
            if !script.attempt(|script| script.shoot(cell, &[])) {
                break;
            }
        }
        Ok(())
    };
    scenario("More shots at a hit", layouts.script(6), write).into_iter().collect()
}

pub fn repeat_sunk(layouts: &Layouts, _: Limits<'_>) -> Vec<Draft> {
    let write = |script: &mut Script| {
        let wreck = script.shortest()?;
        script.miss(&[])?;
        // The first hit is on the ship that is to sink, which spares a small budget.
        script.checks_sinking = wreck.length() == 1;
        script.sink(wreck, &[])?;
        script.end_setup();
        repeat(script, wreck.end())?;
        script.attempt(|script| repeat(script, wreck.start()));
        script.attempt(|script| script.hit(&[]).map(drop));
        Ok(())
    };
    scenario("Shots at a sunk ship", layouts.script(7), write).into_iter().collect()
}

/// Returns shots one step past the bottom, the right, the top and the left, and two that are further
/// off. Each is in line with this cell.
pub fn off_board_shots(size: Size, notation: Notation, cell: Cell) -> Vec<Coordinate> {
    let (row, col) = cell.numbers();
    let (rows, cols) = (size.rows() as i64, size.cols() as i64);
    // A program may read only the first digit of `12`, or find it in the text "12345678".
    let far = |length: i64| (length + 1).max(11);
    [(rows, col), (row, cols), (-1, col), (row, -1), (far(rows), col), (row, far(cols))]
        .map(|numbers| notation.write_numbers(numbers))
        .into()
}

/// These inputs are bad in any syntax, since a program may read coordinates in its own.
pub fn junk(_: Size, notation: Notation, cell: Cell) -> Vec<Coordinate> {
    let (row, col) = (notation.row_label(cell.row()), notation.col_label(cell.col()));
    let inputs = match notation {
        Notation::RowCol => vec![
            format!("?,{col}"),
            format!("{row},?"),
            format!("{row}.5,{col}"),
            format!("{row},{col}.5"),
            format!("{row},"),
            format!(",{col}"),
        ],
        Notation::A1 => vec![
            format!("?{col}"),
            format!("{row}?"),
            format!("{row}{col}.5"),
            row,
            col.to_string(),
        ],
    };
    [String::new(), "?".into()].into_iter().chain(inputs).map(Coordinate::Text).collect()
}

pub fn off_board(layouts: &Layouts, limits: Limits<'_>) -> Vec<Draft> {
    rejected("Shots past each side", layouts, limits, 0, off_board_shots)
}

pub fn bad_input(layouts: &Layouts, limits: Limits<'_>) -> Vec<Draft> {
    rejected("Input that is no coordinate", layouts, limits, 1, junk)
}

/// Each bad input is followed by the legal shot that it was made from, so a program that asks again
/// for only the bad part stays in step.
fn rejected(
    name: &str,
    layouts: &Layouts,
    limits: Limits<'_>,
    number: usize,
    inputs: BadInputs,
) -> Vec<Draft> {
    let size = layouts.fixture.size();
    let notation = layouts.fixture.notation();
    let rules = layouts.fixture.rules();
    let begin = || {
        let mut script = layouts.script(number)?;
        script.miss_and_hit(&[])?;
        script.end_setup();
        Ok(script)
    };
    let count = size.cells().next().map_or(0, |cell| inputs(size, notation, cell).len());
    let mut scenarios = spread(name, begin, 0..count, |script, &index| {
        let turn = script.game().state().turn();
        let passes = rules.two_players() && rules.invalid_costs != Cost::Nothing;
        let cell = script.water_that_shows_the_shooter(if passes { turn.other() } else { turn })?;
        let keys = [REJECTION_KEYS, if index + 1 == count { &[Key::Board] } else { &[] }].concat();
        let input = inputs(size, notation, cell).swap_remove(index);
        if !limits.can_send(&input, &layouts.fixture) {
            return Err(DoesNotFit);
        }
        script.act(Action::attack(input), &keys)?;
        script.act(script.attack(cell), &[])
    });
    if let Some(Draft::Steps(_, script)) = scenarios.first_mut() {
        use_the_budget(script);
    }
    scenarios
}
