//! The part of an observation that a report shows.

use crate::format::{Picture, Step, Subject, Symbols};
use crate::game::{
    Cell, Counters, Event, Events, Fixture, Game, Mark, PerPlayer, Phase, Player, Reason, ShipId,
    Winner,
};
use crate::target::{Observation, Remark, Results};

#[derive(Debug, Clone)]
pub struct Performed {
    pub result: Option<Results>,
    pub reason: Option<Reason>,
    pub ship: Option<ShipId>,
    pub previous: Option<Mark>,
    pub phase: Option<Phase>,
    pub winner: Option<Winner>,
    pub counters: PerPlayer<Counters>,
    /// The hits that the target shows on the ship under this attack: how many, and where.
    pub ship_hits: Option<(i32, Vec<Cell>)>,
    pub remark: Option<Remark>,
    pub drawings: Vec<Drawing>,
}

/// A board worth showing: at a sinking, where a step checks it, or at the end.
#[derive(Debug, Clone)]
pub struct Drawing {
    pub attacker: Player,
    pub is_revealed: bool,
    pub picture: Picture,
}

pub(super) fn performed(
    seen: &Observation,
    rules: &Game,
    step: &Step,
    events: Option<&Events>,
    is_last: bool,
) -> Performed {
    Performed {
        result: seen.result,
        reason: seen.reason.flatten(),
        ship: seen.ship.clone().flatten(),
        previous: seen.previous.flatten(),
        phase: seen.phase,
        winner: seen.winner.flatten(),
        counters: PerPlayer::from_fn(|player| seen.sides[player].counters),
        ship_hits: events.and_then(|events| ship_hits(seen, rules, events)),
        remark: seen.remark.clone(),
        drawings: drawings(
            seen,
            rules.fixture(),
            step,
            events.map_or(&[], |events| events),
            is_last,
        ),
    }
}

fn ship_hits(seen: &Observation, rules: &Game, events: &Events) -> Option<(i32, Vec<Cell>)> {
    let index = events.struck_ship()?;
    let (ship, side) = (rules.state().ship(index), &seen.sides[index.owner.other()]);
    let cells: Option<Vec<_>> = side
        .board
        .as_ref()
        .map(|board| ship.cells().filter(|&cell| Symbols::is_struck(board.at(cell))).collect());
    let count = side
        .ship(&ship.id)
        .and_then(|ship| ship.hits)
        .or(cells.as_ref().map(|cells| cells.len() as i32))?;
    Some((count, cells.unwrap_or_default()))
}

fn drawings(
    seen: &Observation,
    fixture: &Fixture,
    step: &Step,
    events: &[Event],
    is_last: bool,
) -> Vec<Drawing> {
    let checks = |subject| step.checks.iter().any(|check| check.subject == subject);
    let mut drawings = Vec::new();
    for &attacker in fixture.rules().players() {
        let sinks = events
            .iter()
            .any(|event| matches!(event, Event::ShipSunk { by, .. } if *by == attacker));
        let side = &seen.sides[attacker];
        let board =
            side.board.as_ref().filter(|_| is_last || sinks || checks(Subject::Board(attacker)));
        // Where the players place the ships, the fixture cannot show where they are.
        let revealed = side
            .revealed
            .as_ref()
            .filter(|_| is_last && !fixture.is_placed() || checks(Subject::Revealed(attacker)));
        for (picture, is_revealed) in [(board, false), (revealed, true)] {
            drawings.extend(picture.map(|picture| Drawing {
                attacker,
                is_revealed,
                picture: picture.clone(),
            }));
        }
    }
    drawings
}
