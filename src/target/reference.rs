//! The state machine as a target. It shows everything but what only a page has.

use std::sync::Arc;

use super::{Breakdown, Observation, Results, ShipSeen, Side, Start, Target};
use crate::format::{Picture, Value, Via};
use crate::game::{Action, Events, Game, Player, Setup, Ship};

#[derive(Default)]
pub struct Reference {
    game: Option<Game>,
}

impl Target for Reference {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, Breakdown> {
        self.game = None;
        Ok(match setup.validate() {
            Ok(fixture) => {
                let game = self.game.insert(Game::new(Arc::new(fixture)));
                Start::Started(Box::new(Observation::of(game, None)))
            }
            Err(faults) => Start::Refused(faults.iter().map(|fault| fault.error).collect()),
        })
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, Breakdown> {
        let game = self.game.as_mut().ok_or_else(|| Breakdown::new("no game has started"))?;
        let events = game.act(action);
        Ok(Some(Observation::of(game, Some(&events))))
    }
}

impl Observation {
    /// A game as it stands after these events.
    pub fn of(game: &Game, events: Option<&Events>) -> Self {
        let (state, outcome) = (game.state(), events.map(Events::outcome));
        let names = events
            .into_iter()
            .flat_map(|events| events.iter())
            .map(|event| Value::word(event.name()));
        let mut seen = Self {
            result: Some(outcome.map_or(Results::default(), |outcome| outcome.result.into())),
            reason: Some(outcome.and_then(|outcome| outcome.reason)),
            ship: Some(outcome.and_then(|outcome| Some(state.ship(outcome.ship?).id.clone()))),
            previous: Some(outcome.and_then(|outcome| outcome.previous)),
            events: Some(names.collect()),
            phase: Some(state.phase()),
            turn: Some(state.turn()),
            winner: Some(game.winner()),
            feedback: Some(state.feedback()),
            ..Self::default()
        };
        for &player in game.fixture().rules().players() {
            seen.sides[player] = side(game, player);
        }
        seen
    }
}

fn side(game: &Game, by: Player) -> Side {
    let (state, rules, size) = (game.state(), game.fixture().rules(), game.fixture().size());
    let (enemy, shots) = (state.fleet(by.other()), state.shots(by));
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
