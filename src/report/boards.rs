//! Draws a game for the terminal.

use crate::game::{Action, Game, Mark};
use crate::scenario::{Picture, Symbols};

/// Draws each board that is shot at, with brackets round the action's cell.
pub fn boards(game: &Game, action: Option<&Action>, shows_ships: bool) -> Vec<String> {
    let (fixture, state) = (game.fixture(), game.state());
    let aimed = match action {
        Some(Action::Attack { at, by }) => Some((at, by.unwrap_or(state.turn()))),
        Some(Action::Place { at, .. }) => Some((at, state.turn().other())),
        _ => None,
    };
    let mut lines = Vec::new();
    for &shooter in fixture.rules().players() {
        let marks = state.marks(fixture.rules(), shooter);
        let ships = state.fleet(shooter.other()).occupied();
        let picture = Picture::draw(fixture.size(), |cell| match marks.at(cell) {
            Mark::Unknown if shows_ships && ships.contains(cell) => Symbols::UNHIT_SHIP,
            mark => Symbols::of(mark),
        });
        if fixture.rules().two_players() {
            lines.push(format!("Player {shooter}'s shots at player {}:", shooter.other()));
        }
        let ringed =
            aimed.filter(|&(_, by)| by == shooter).and_then(|(at, _)| fixture.cell(at).ok());
        lines.extend(picture.labelled_with_ring(fixture.notation(), ringed));
    }
    lines
}
