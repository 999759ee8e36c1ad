//! These faults are mistakes in reading a coordinate.

use super::fault::Experiment::Game;
use super::fault::Mutation::{Intercepts, Reacts, RefusesShipsOn};
use super::fault::{ALWAYS, Fault};
use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Script, off_board_shots};
use crate::game::{
    Action, Cell, Coordinate, Fixture, Notation, Phase, Reason, ResultKind, Size, whole_number,
};

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "invalid-counts-as-miss",
        advice: "Your game takes bad input as a miss. Check the coordinate before you record anything.",
        criterion: Some(Criterion::OffBoard),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            if step.is(ResultKind::Invalid) && step.at().is_some() {
                step.count_as_miss()
            }
        })],
        experiment: Game(|script| shoot_off_board(script, &[BOTTOM, RIGHT, LEFT])),
    },
    Fault {
        name: "column-not-checked",
        advice: "A column off the board is recorded as a shot. Read the whole number, and check the column's bounds as well as the row's.",
        criterion: Some(Criterion::OffBoard),
        is_possible: ALWAYS,
        mutations: &[Reacts(|step| {
            let is_on_a_row =
                step.numbers().is_some_and(|(row, _)| step.fixture().size().cell(row, 0).is_some());
            if step.is_for(Reason::OutOfRange) && is_on_a_row {
                step.count_as_miss();
            }
        })],
        experiment: Game(|script| shoot_off_board(script, &[RIGHT])),
    },
    Fault {
        name: "negative-index-wraps",
        advice: "Your game counts a negative number from the far edge. Reject it before using it as an index.",
        criterion: Some(Criterion::OffBoard),
        is_possible: ROW_COL,
        mutations: &[Intercepts(|step| {
            misread(step, |part, side| match whole_number(part) {
                Ok(number) if number < 0 => Some((number + side as i64).to_string()),
                _ => None,
            })
        })],
        experiment: Game(|script| {
            let rows = script.fixture().size().rows() as i64;
            misspell_a_hit(script, |(row, col)| format!("{},{col}", row - rows))
        }),
    },
    Fault {
        name: "empty-reads-as-zero",
        advice: "A blank field is read as 0. Check for blank text before you convert it to a number.",
        criterion: Some(Criterion::BadInput),
        is_possible: ROW_COL,
        mutations: &[Intercepts(|step| {
            misread(step, |part, _| part.trim().is_empty().then(|| "0".into()))
        })],
        experiment: Game(|script| {
            script.hit(&[])?;
            let row = script.water(script.player)?.row();
            script.await_turn()?;
            script.act(Action::attack(format!("{row},").as_str()), &[])?;
            // This is a repeat only if the blank was read as 0.
            script.act(Action::attack(format!("{row},0").as_str()), &[])
        }),
    },
    Fault {
        name: "fraction-truncated",
        advice: "1.5 is read as 1. Reject a number that is not whole.",
        criterion: Some(Criterion::BadInput),
        is_possible: ROW_COL,
        mutations: &[Intercepts(|step| {
            misread(step, |part, _| {
                let (whole, _) = part.split_once('.')?;
                (whole_number(part) == Err(Reason::Fractional)).then(|| whole.into())
            })
        })],
        experiment: Game(|script| misspell_a_hit(script, |(row, col)| format!("{row}.5,{col}"))),
    },
    Fault {
        name: "axes-swapped",
        advice: "Your game swaps the row and the column. The row comes first, and runs downward.",
        criterion: Some(Criterion::HitAndMiss),
        is_possible: ALWAYS,
        mutations: &[Intercepts(|step| relocate(step, swapped))],
        experiment: Game(|script| shoot_mapped_cells(script, swapped)),
    },
    Fault {
        name: "origin-at-bottom",
        advice: "Shots count rows from the bottom and ships from the top. Count both the same way.",
        criterion: Some(Criterion::HitAndMiss),
        is_possible: ALWAYS,
        mutations: &[Intercepts(|step| relocate(step, flipped))],
        experiment: Game(|script| shoot_mapped_cells(script, flipped)),
    },
    Fault {
        name: "origin-one-based",
        advice: "The first row and column are rejected, and one past the last is taken. The game counts from 1 where its caller counts from 0.",
        criterion: Some(Criterion::Edges),
        is_possible: ALWAYS,
        mutations: &[
            RefusesShipsOn(|_, cell| cell.row() == 0 || cell.col() == 0),
            Intercepts(count_from_one),
        ],
        experiment: Game(|script| {
            script.miss_and_hit(&[])?;
            let (row, col) = script.water(script.player)?.numbers();
            for (row, col) in [(0, col), (row, 0)] {
                script.shoot(script.fixture().size().cell(row, col).ok_or(DoesNotFit)?, &[])?;
            }
            shoot_off_board(script, &[BOTTOM, RIGHT])
        }),
    },
];

const ROW_COL: fn(&Fixture) -> bool = |fixture| fixture.notation() == Notation::RowCol;

// These are positions in the list that `off_board_shots` returns.
const BOTTOM: usize = 0;
const RIGHT: usize = 1;
const LEFT: usize = 3;

type CellMap = fn(Size, (i64, i64)) -> (i64, i64);

fn swapped(_: Size, (row, col): (i64, i64)) -> (i64, i64) {
    (col, row)
}

fn flipped(size: Size, (row, col): (i64, i64)) -> (i64, i64) {
    ((size.rows() as i64 - 1).saturating_sub(row), col)
}

fn relocate(step: &mut Step<'_>, map: CellMap) -> bool {
    let fixture = step.fixture();
    let Some(numbers) = step.numbers() else { return false };
    let (row, col) = map(fixture.size(), numbers);
    let Some(cell) = Size::LARGEST.cell(row, col) else { return false };
    step.redirect(fixture.notation().write(cell))
}

/// Attacks with the row and the column as `reading` misreads them. `reading` is given the text of
/// each, and the number of rows or of columns.
fn misread(step: &mut Step<'_>, reading: fn(&str, usize) -> Option<String>) -> bool {
    if !ROW_COL(step.fixture()) {
        return false;
    }
    let Some(at) = step.at() else { return false };
    let halves = match at.halves() {
        Ok(halves) => halves,
        Err(Reason::Empty) => ["", ""],
        Err(_) => return false,
    };
    let size = step.fixture().size();
    let read = |(part, side): (&str, usize)| reading(part, side).unwrap_or_else(|| part.into());
    let parts = halves.into_iter().zip([size.rows(), size.cols()]).map(read).collect();
    step.redirect(Coordinate::Parts(parts))
}

fn count_from_one(step: &mut Step<'_>) -> bool {
    if step.before.phase != Some(Phase::Playing) {
        return false;
    }
    let Some((row, col)) = step.numbers() else { return false };
    let size = step.fixture().size();
    match (size.cell(row, col), size.cell(row.saturating_sub(1), col.saturating_sub(1))) {
        (Some(_), None) => step.reject(ResultKind::Invalid, Reason::OutOfRange),
        (None, Some(_)) => step.count_as_miss(),
        _ => return false,
    }
    true
}

/// Shoots past each of these sides of the board.
fn shoot_off_board(script: &mut Script, sides: &[usize]) -> Result<(), DoesNotFit> {
    script.miss_and_hit(&[])?;
    let shots = off_board_shots(
        script.fixture().size(),
        script.setup.notation,
        script.water(script.player)?,
    );
    for &side in sides {
        script.act(Action::attack(shots[side].clone()), &[])?;
    }
    Ok(())
}

/// A hit shows where bad input landed, which a miss would not.
fn misspell_a_hit(
    script: &mut Script,
    spell: impl Fn((i64, i64)) -> String,
) -> Result<(), DoesNotFit> {
    script.miss(&[])?;
    script.await_turn()?;
    script.act(Action::attack(spell(script.longest()?.start().numbers()).as_str()), &[])
}

/// Shoots a miss that `map` moves to other water, then a ship's cell that `map` moves to water, and
/// then that water.
fn shoot_mapped_cells(script: &mut Script, map: CellMap) -> Result<(), DoesNotFit> {
    let size = script.fixture().size();
    let water = script.open_water(script.player);
    let with_mapped_water = |cell: Cell| {
        let (row, col) = map(size, cell.numbers());
        size.cell(row, col).filter(|&other| water.contains(other)).map(|other| [cell, other])
    };
    let [plain, _] = water
        .iter()
        .filter_map(with_mapped_water)
        .min_by_key(|&[cell, _]| size.is_on_edge(cell))
        .ok_or(DoesNotFit)?;
    let [ship_cell, mapped] = script
        .targets()
        .into_iter()
        .flat_map(|ship| ship.cells())
        .find_map(with_mapped_water)
        .ok_or(DoesNotFit)?;
    script.shoot(plain, &[])?;
    script.shoot(ship_cell, &[])?;
    script.shoot(mapped, &[])
}
