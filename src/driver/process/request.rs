//! This module writes the requests that are sent to a program. Bad input and bad fleets are sent
//! too.

use serde_json::{Value, json};

use crate::format::House;
use crate::game::{
    Action, Coordinate, Fixture, Layout, Notation, Player, Position, Reason, Setup, Ship,
    ShipSetup, whole_number,
};

const PROTOCOL: u32 = 1;

/// `fixture` is the validated setup, if the setup is valid. The connection fills in the `id`. A
/// request carries ships and not schemes, so it cannot ask about a bad scheme.
pub fn start(setup: &Setup, fixture: Option<&Fixture>) -> Option<Value> {
    let board = json!({"rows": number(&setup.rows), "cols": number(&setup.cols)});
    let mut request = json!({"id": null, "op": "start", "protocol": PROTOCOL, "rules": setup.rules, "board": board});
    if setup.rules.has_house_rules() {
        request["house"] = json!(House(setup.rules));
    }
    let fleet = |owner, written: &[ShipSetup<Position>]| -> Value {
        match fixture {
            Some(fixture) => fixture.fleet(owner).ships().iter().map(sound_ship).collect(),
            None => written.iter().map(|ship| ship_as_written(ship, setup.notation)).collect(),
        }
    };
    if is_hidden(setup) {
        request["hidden"] = true.into();
    }
    match &setup.layout {
        Layout::Fleets(fleets) => {
            request["fleets"] = json!({"p1": fleet(Player::One, &fleets[Player::One]), "p2": fleet(Player::Two, &fleets[Player::Two])})
        }
        Layout::Ships(ships) => request["ships"] = fleet(Player::Two, ships),
        Layout::Scheme(_) => request["ships"] = fixture.map(|_| fleet(Player::Two, &[]))?,
        Layout::Roster(ships) => {
            request["ships"] = ships
                .iter()
                .map(|ship| json!({"id": ship.id, "length": number(&ship.length)}))
                .collect()
        }
    }
    Some(request)
}

/// With one player, there is nobody but the program to place the ships.
pub fn is_hidden(setup: &Setup) -> bool {
    matches!(setup.layout, Layout::Roster(_)) && !setup.rules.two_players()
}

pub fn action(action: &Action, notation: Notation) -> Value {
    let mut request = json!({"id": null, "op": action.kind()});
    if let Action::Attack { at, .. } | Action::Place { at, .. } = action {
        [request["row"], request["col"]] = row_and_col(at, notation);
        request["text"] = at.to_string().into();
    }
    match action {
        Action::Attack { by: Some(by), .. } => request["by"] = by.number().into(),
        Action::Place { ship, orientation, .. } => {
            request["ship"] = json!(ship);
            request["orientation"] = json!(orientation);
        }
        _ => {}
    }
    request
}

fn row_and_col(at: &Coordinate, notation: Notation) -> [Value; 2] {
    let parts = match notation {
        Notation::RowCol => at.halves().map(|halves| halves.map(number)),
        Notation::A1 => notation.numbers_off_board(at).map(|(row, col)| [row.into(), col.into()]),
    };
    parts.unwrap_or_default()
}

/// Returns a number if the rules read the text as one and JSON can carry it, and otherwise returns
/// the text.
fn number(text: &str) -> Value {
    let decimal = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let number = match whole_number(text) {
        Ok(whole) if whole.abs() < i64::MAX => Some(whole.into()),
        Ok(_) => decimal.map(Value::from),
        Err(Reason::Fractional) => decimal.filter(|number| number.fract() != 0.0).map(Value::from),
        Err(_) => None,
    };
    number.unwrap_or_else(|| text.trim().into())
}

fn sound_ship(ship: &Ship) -> Value {
    let mut written =
        json!({"id": ship.id, "length": ship.length, "cells": ship.cells().collect::<Vec<_>>()});
    if let Some(placement) = ship.placement {
        written["at"] = json!(placement.start());
        written["orientation"] = json!(placement.orientation());
    }
    written
}

/// A ship is sent both as cells and as a start with an orientation. A form is left out if it would
/// describe a different ship, such as a valid one.
fn ship_as_written(ship: &ShipSetup<Position>, notation: Notation) -> Value {
    let mut written = json!({"id": ship.id, "length": number(&ship.length)});
    let line = ship.line(notation);
    match &ship.position {
        Position::From(at, orientation) => {
            if let Some(line) = line {
                written["cells"] = json!(line.cells().collect::<Vec<_>>());
            }
            written["at"] = json!(row_and_col(at, notation));
            written["orientation"] = json!(orientation);
        }
        Position::Cells(cells) => {
            written["cells"] = cells.iter().map(|at| json!(row_and_col(at, notation))).collect();
            if let Some(line) = line {
                written["at"] = json!(line.start);
                written["orientation"] = json!(line.orientation);
            }
        }
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_goes_as_a_number_only_if_the_rules_read_it_as_one() {
        let sent = |text: &str, notation| json!(row_and_col(&text.into(), notation));
        assert_eq!(sent("01, 1.5", Notation::RowCol), json!([1, 1.5]));
        assert_eq!(sent("-1,1e0", Notation::RowCol), json!([-1, "1e0"]));
        assert_eq!(sent(",x", Notation::RowCol), json!(["", "x"]));
        assert_eq!(
            sent("1.0,1.00000000000000000001", Notation::RowCol),
            json!([1, "1.00000000000000000001"])
        );
        assert_eq!(sent("99999999999999999999999,0", Notation::RowCol), json!([1e23, 0]));
        assert_eq!(sent("1,2,3", Notation::RowCol), json!([null, null]));
        assert_eq!(sent("b 3", Notation::A1), json!([1, 2]));
        assert_eq!(sent("A0", Notation::A1), json!([0, -1]));
        assert_eq!(sent("1,2", Notation::A1), json!([null, null]));
    }
}
