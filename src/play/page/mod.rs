//! This module exports a hunt as one self-contained page. The page has a second implementation of
//! the rules, in `rules.js`, which `verify --browser` checks with the same scenarios as the
//! machine.

use serde_json::json;

use crate::game::{Fixture, Player, Ship};
use crate::wording::one_line;

/// Every exported page holds this tag, so a file that holds it may be overwritten.
pub const GENERATOR: &str = r#"<meta name="generator" content="fleetcheck">"#;

pub fn html(fixture: &Fixture) -> String {
    let ship = |ship: &Ship| {
        let cells: Vec<_> = ship.cells().collect();
        json!({"id": ship.id, "length": ship.length, "cells": cells})
    };
    let ships: Vec<_> = fixture.fleet(Player::Two).ships().iter().map(ship).collect();
    let data = json!({"notation": fixture.notation(), "board": fixture.size(), "ships": ships});
    let fill = |slot| -> String {
        match slot {
            "name" => one_line(fixture.name())
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;"),
            // No `<` is left, so no ship's id can close the script.
            "fixture" => data.to_string().replace('<', "\\u003c"),
            "style" => include_str!("style.css").into(),
            "rules" => include_str!("rules.js").into(),
            _ => include_str!("drawing.js").into(),
        }
    };
    // The slots are filled in one pass, so that a name which looks like a slot stays as it is.
    let mut page = String::new();
    for piece in include_str!("page.html").split("{{") {
        match piece.split_once("}}") {
            Some((slot, rest)) => {
                page += &fill(slot);
                page += rest;
            }
            None => page += piece,
        }
    }
    page
}
