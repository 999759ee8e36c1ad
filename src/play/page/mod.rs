//! The hunt as one self-contained page. Its rules are a second implementation, in `rules.js`,
//! which `verify --browser` holds to the same scenarios as the machine.

use serde_json::json;

use crate::game::{Fixture, Player, Ship};
use crate::wording::one_line;

/// In every page that this writes, and so in one that may be written over.
pub const GENERATOR: &str = r#"<meta name="generator" content="fleetcheck">"#;

pub fn html(fixture: &Fixture) -> String {
    let ship = |ship: &Ship| json!({"id": ship.id, "length": ship.length, "cells": ship.cells().collect::<Vec<_>>()});
    let ships: Vec<_> = fixture.fleet(Player::Two).ships().iter().map(ship).collect();
    let data = json!({"notation": fixture.notation(), "board": fixture.size(), "ships": ships});
    let fill = |slot| match slot {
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
    };
    // One pass, so that a name which looks like a slot stays as it is.
    let pieces = include_str!("page.html").split("{{");
    pieces
        .map(|piece| piece.split_once("}}").map_or(piece.into(), |(slot, rest)| fill(slot) + rest))
        .collect()
}
