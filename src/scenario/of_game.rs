//! Builds the observation that the rules give. It has every value except those that only a page
//! has.

use super::{Observation, Picture, Results, ShipSeen, Shown, Side, Value};
use crate::game::{Events, Game, Player, Ship};

impl Observation {
    /// Observes a game as it stands after these events.
    pub fn of(game: &Game, events: Option<&Events>) -> Self {
        let state = game.state();
        let outcome = events.map(Events::outcome);
        let names = match events {
            Some(events) => events.iter().map(|event| Value::word(event.name())).collect(),
            None => Vec::new(),
        };
        let mut seen = Self {
            result: Some(outcome.map_or(Results::default(), |outcome| outcome.result.into())),
            reason: Shown::from(outcome.and_then(|outcome| outcome.reason)),
            ship: Shown::from(
                outcome.and_then(|outcome| Some(state.ship(outcome.ship?).id.clone())),
            ),
            previous: Shown::from(outcome.and_then(|outcome| outcome.previous)),
            events: Some(names),
            phase: Some(state.phase()),
            turn: Some(state.turn()),
            winner: Shown::from(game.winner()),
            feedback: Shown::from(state.feedback()),
            ..Self::default()
        };
        for &player in game.fixture().rules().players() {
            seen.sides[player] = side(game, player);
        }
        seen
    }
}

fn side(game: &Game, by: Player) -> Side {
    let state = game.state();
    let rules = game.fixture().rules();
    let size = game.fixture().size();
    let enemy = state.fleet(by.other());
    let shots = state.shots(by);
    let seen = |ship: &Ship| ShipSeen {
        id: ship.id.clone(),
        hits: Some(ship.hits(shots) as i32),
        sunk: Some(state.is_sunk(rules, by, ship)),
    };
    Side {
        counters: game.counters(by),
        ships: enemy.ships().iter().map(seen).collect(),
        cells: Vec::new(),
        board: Some(Picture::board(size, &state.marks(rules, by))),
        revealed: Some(Picture::revealed(size, enemy, shots)),
    }
}
