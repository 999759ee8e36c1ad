//! The actions that a search tries in every state.

use crate::game::{Action, Cell, Coordinate, Fixture, Keyword, Notation, Orientation, Player};

/// Returns one input for each reason that a coordinate can be invalid.
pub fn bad_coordinates(fixture: &Fixture) -> Vec<Coordinate> {
    let past_the_edge = fixture.size().cols();
    match fixture.notation() {
        Notation::RowCol => {
            [",0", "0", "x,0", "0.5,0", &format!("0,{past_the_edge}")].map(Coordinate::from).into()
        }
        Notation::A1 => ["", "1A", &format!("A{}", past_the_edge + 1)].map(Coordinate::from).into(),
    }
}

/// Returns every kind of action, good and bad, with attacks and placements at these cells.
pub fn probes(fixture: &Fixture, cells: &[Cell]) -> Vec<Action> {
    let good: Vec<_> = cells.iter().map(|&cell| fixture.notation().write(cell)).collect();
    let bad = bad_coordinates(fixture);
    let mut actions: Vec<_> = good.iter().chain(&bad).cloned().map(Action::attack).collect();
    let place = |ship: &str, at: &Coordinate, orientation| Action::Place {
        ship: ship.into(),
        at: at.clone(),
        orientation,
    };
    let ships = fixture.fleet(Player::Two).ships();
    if let Some(at) = good.first() {
        actions
            .extend(Player::ALL.iter().map(|&by| Action::Attack { at: at.clone(), by: Some(by) }));
        // No ship has a blank id.
        actions.push(place("", at, Orientation::Horizontal));
    }
    for ship in ships.iter().filter(|ship| ship.placement.is_none()) {
        actions.extend(
            good.iter().flat_map(|at| Orientation::ALL.iter().map(|&way| place(&ship.id, at, way))),
        );
        actions.extend(bad.iter().map(|at| place(&ship.id, at, Orientation::Horizontal)));
    }
    actions.extend([Action::Ready, Action::End, Action::Reset, Action::Tick]);
    actions
}
