//! This module builds a board's JSON, in the form that `pages/board.js` draws.

use serde_json::{Value, json};

use crate::game::{Fixture, Marks, Placement, View};
use crate::scenario::Picture;

/// Returns the names of the board's rows, columns and cells.
pub fn grid(fixture: &Fixture) -> Value {
    let size = fixture.size();
    let notation = fixture.notation();
    json!({
        "rows": (0..size.rows()).map(|row| notation.row_label(row)).collect::<Value>(),
        "cols": (0..size.cols()).map(|col| notation.col_label(col).to_string()).collect::<Value>(),
        "cells": size.cells().map(|cell| notation.write(cell).to_string()).collect::<Value>(),
    })
}

pub fn own_board(fixture: &Fixture, view: &View) -> Value {
    board(
        fixture,
        &view.incoming,
        view.fleet.ships().iter().map(|ship| (&*ship.id, ship.length, ship.placement)),
    )
}

pub fn enemy_board(fixture: &Fixture, view: &View) -> Value {
    board(
        fixture,
        &view.enemy.marks,
        view.enemy.ships.iter().map(|ship| (&*ship.id, ship.length, ship.wreck)),
    )
}

fn board<'a>(
    fixture: &Fixture,
    marks: &Marks,
    ships: impl Iterator<Item = (&'a str, usize, Option<Placement>)>,
) -> Value {
    let ship = |(id, length, placement): (_, _, Option<Placement>)| {
        let is_sunk = placement.is_some_and(|placement| marks.sunk.contains(placement.start()));
        json!({"id": id, "length": length, "at": placement.map(Placement::start), "orientation": placement.map(Placement::orientation), "sunk": is_sunk})
    };
    let rows = Picture::board(fixture.size(), marks)
        .rows()
        .map(|row| row.replace(' ', ""))
        .collect::<Value>();
    json!({"marks": rows, "ships": ships.map(ship).collect::<Value>()})
}
