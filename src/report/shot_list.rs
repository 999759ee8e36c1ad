//! Writes the audit of a shot list, for the terminal and as JSON.

use serde_json::{Value, json};

use super::diagnostic;
use crate::game::{Game, Mark, Player};
use crate::scenario::{Picture, Symbols};
use crate::solver::{Fit, ListAudit};
use crate::wording::{count, one_line};

/// Draws the board with a fleet that fits, or else with the shot that cannot be true.
pub fn details(audit: &ListAudit) -> String {
    let Some((placed, shots)) = audit.explained() else { return String::new() };
    let mut game = Game::new(placed.clone());
    for shot in shots {
        game.act(&shot.action());
    }
    let marks = game.state().marks(placed.rules(), Player::One);
    let fleet = placed.fleet(Player::Two);
    let picture = Picture::draw(placed.size(), |cell| match marks.at(cell) {
        Mark::Unknown if audit.objection.is_none() && fleet.occupied().contains(cell) => {
            Symbols::UNHIT_SHIP
        }
        mark => Symbols::of(mark),
    });
    let ringed = audit.shots.get(shots.len()).and_then(|shot| placed.cell(&shot.at).ok());
    let board = picture.labelled_with_ring(placed.notation(), ringed).join("\n");
    match &audit.objection {
        Some(problem) => format!(
            "\n{}\nThe board before that line:\n{board}\n",
            diagnostic::render("contradiction", problem, None)
        ),
        None => {
            let whose = if audit.uses_fixture_fleet {
                "The fixture's fleet"
            } else {
                "A fleet, one that fits"
            };
            let mut text = format!("\n{board}\n\n{whose}:\n");
            for ship in fleet.ships() {
                let Some(placement) = ship.placement else { continue };
                let first = placed.notation().label(placement.start());
                let last = placed.notation().label(placement.end());
                text += &format!("  {}: {first} to {last}\n", one_line(&ship.id));
            }
            text
        }
    }
}

pub fn closing(audit: &ListAudit) -> String {
    let shots = count(audit.shots.len(), "shot");
    match &audit.fit {
        Fit::Fleet(_) => format!("OK: consistent; a legal fleet explains the list's {shots}"),
        Fit::Contradiction(found) => {
            format!("FAILED: line {} cannot be true", audit.shots[found.at].line)
        }
        Fit::Undecided => format!("UNDECIDED: the search ran out of work on {shots}"),
    }
}

pub fn json(audit: &ListAudit) -> Value {
    let (verdict, line, reason, fleet) = match &audit.fit {
        Fit::Fleet(placed) => ("consistent", None, None, json!(**placed)["ships"].take()),
        Fit::Contradiction(found) => {
            ("contradiction", Some(audit.shots[found.at].line), Some(&found.reason), Value::Null)
        }
        Fit::Undecided => ("undecided", None, None, Value::Null),
    };
    json!({"verdict": verdict, "shots": audit.shots.len(), "line": line, "reason": reason, "fleet": fleet})
}
