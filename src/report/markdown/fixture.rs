//! Describes a fixture in a report: its rules, ships, picture and validation.

use super::boards;
use crate::game::{
    CellSet, Coordinate, Fixture, Keyword, Layout, Player, Position, Setup, ShipSetup, Touching,
};
use crate::scenario::{FixtureFile, Picture};
use crate::wording::{count, house_rules, markdown, rule_set};

pub fn describe(out: &mut String, file: &FixtureFile) {
    let setup = &file.setup;
    put!(out, "\nRules: `{}`. {}\n", setup.rules, rule_set(setup.rules.preset));
    if let Some(sentence) = house_rules(setup.rules) {
        put!(out, "{sentence}\n");
    }
    match &file.validated {
        Ok(fixture) => describe_valid(out, fixture),
        Err(faults) => {
            describe_as_written(out, setup);
            *out += "\nValidation: **refused**, so no game starts.\n\n";
            for fault in faults {
                put!(out, "- {}\n", markdown(fault));
            }
        }
    }
}

fn describe_valid(out: &mut String, fixture: &Fixture) {
    let size = fixture.size();
    let notation = fixture.notation();
    let two_fleets = fixture.rules().two_players() && fixture.is_placed();
    let owners = if two_fleets { Player::ALL } else { &[Player::Two] };
    put!(
        out,
        "\nBoard: {size}, {}.\n\n| Ship | Length | Cells |\n|---|--:|---|\n",
        notation.bounds(size)
    );
    let mut pictures = Vec::new();
    for &owner in owners {
        let fleet = fixture.fleet(owner);
        let whose = two_fleets.then_some(owner);
        for ship in fleet.ships() {
            let cells: Vec<_> = ship.cells().map(|cell| notation.label(cell).to_string()).collect();
            let cells =
                if cells.is_empty() { "placed by each player".into() } else { cells.join(" ") };
            ship_row(out, whose, &ship.id, &ship.length.to_string(), &cells);
        }
        let caption = whose.map_or("The fleet".into(), |owner| format!("Player {owner}'s fleet"));
        pictures.push((caption, Picture::revealed(size, fleet, &CellSet::default())));
    }
    let ships = count(fixture.fleet(Player::Two).ships().len(), "ship");
    if fixture.is_placed() {
        boards::side_by_side(
            out,
            notation,
            pictures.iter().map(|(caption, picture)| (caption.clone(), picture)),
        );
        let apart = match fixture.rules().touching {
            Touching::Allowed => "no two share a cell",
            Touching::Corners => "no two share a cell or a side",
            Touching::Never => "no two share a cell, a side or a corner",
        };
        put!(
            out,
            "\nValidation: legal. Every ship has its own id and is straight, unbroken and on the board, and {apart}.\n"
        );
    } else {
        put!(
            out,
            "\nValidation: legal. Each player has {ships} to place, and the board has the room.\n"
        );
    }
}

fn describe_as_written(out: &mut String, setup: &Setup) {
    put!(out, "\nBoard: {}×{}.\n", markdown(&setup.rows), markdown(&setup.cols));
    let mut rows = String::new();
    match &setup.layout {
        Layout::Scheme(cells) => put!(out, "\nScheme: {}\n", markdown(quoted(cells))),
        Layout::Ships(ships) => placed_ship_rows(&mut rows, None, ships),
        Layout::Fleets(fleets) => {
            for &owner in Player::ALL {
                placed_ship_rows(&mut rows, Some(owner), &fleets[owner]);
            }
        }
        Layout::Roster(ships) => {
            for ship in ships {
                ship_row(&mut rows, None, &ship.id, &ship.length, "not placed");
            }
        }
    }
    if !rows.is_empty() {
        put!(out, "\n| Ship | Length | Cells as written |\n|---|--:|---|\n{rows}");
    }
}

fn quoted(cells: &[Coordinate]) -> String {
    cells.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(" ")
}

fn placed_ship_rows(out: &mut String, owner: Option<Player>, ships: &[ShipSetup<Position>]) {
    for ship in ships {
        let cells = match &ship.position {
            Position::Cells(cells) => quoted(cells),
            Position::From(at, orientation) => format!("{orientation} from \"{at}\""),
        };
        ship_row(out, owner, &ship.id, &ship.length, &cells);
    }
}

fn ship_row(out: &mut String, owner: Option<Player>, id: &str, length: &str, cells: &str) {
    let owner = owner.map(|owner| format!("player {owner}'s ")).unwrap_or_default();
    put!(out, "| {owner}{} | {} | {} |\n", markdown(id), markdown(length), markdown(cells));
}
