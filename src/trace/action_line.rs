//! The JSON of one action in a trace.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Action, Counters, Event, Events, Game, Player, Winner};
use crate::scenario::Key;

/// An action, what it logged, and the game that it left.
pub struct ActionLine<'a> {
    pub seq: u64,
    pub action: &'a Action,
    pub events: &'a Events,
    pub game: &'a Game,
}

impl Serialize for ActionLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seq", &self.seq)?;
        map.serialize_entry("action", self.action)?;
        map.serialize_entry("events", &EventList(self))?;
        map.serialize_entry("after", &After(self))?;
        map.end()
    }
}

struct EventList<'a>(&'a ActionLine<'a>);

impl Serialize for EventList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.events.iter().map(|&event| Logged(event, self.0.game)))
    }
}

struct Logged<'a>(Event, &'a Game);

impl Serialize for Logged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(event, game) = self;
        let fixture = game.fixture();
        let id = |ship| &fixture.ship(ship).id;
        let mut map = serializer.serialize_map(None)?;
        macro_rules! entries {
            ($($key:ident: $value:expr),*) => {{ $(map.serialize_entry(stringify!($key), &$value)?;)* }};
        }
        entries!(event: event.name());
        match *event {
            Event::ShotMissed { by, cell } => entries!(by: by.number(), cell: cell),
            Event::ShipHit { by, cell, ship } => {
                entries!(by: by.number(), cell: cell, ship: id(ship))
            }
            Event::ShipSunk { by, ship } => entries!(by: by.number(), ship: id(ship)),
            Event::ShotRepeated { by, cell, previous, ship } => {
                entries!(by: by.number(), cell: cell, previous: previous);
                if let Some(ship) = ship {
                    entries!(ship: id(ship));
                }
            }
            Event::AttackInvalid { by, reason } | Event::PlacementInvalid { by, reason } => {
                entries!(by: by.number(), reason: reason);
            }
            Event::ActionRefused { reason } => entries!(reason: reason),
            Event::TurnPassed { to } => entries!(to: to.number()),
            Event::ShipPlaced { ship, placement } => {
                entries!(by: ship.owner.number(), ship: id(ship));
                entries!(cell: placement.start(), orientation: placement.orientation());
            }
            Event::WaterMarked { by, ship } => {
                let cells: Vec<_> =
                    game.state().water_marked_by(fixture.rules(), ship).iter().collect();
                entries!(by: by.number(), ship: id(ship), cells: cells);
            }
            Event::PlayerReady { by } | Event::ShotWasted { by } => entries!(by: by.number()),
            Event::GameFinished { winner: Some(winner) } => entries!(winner: WrittenWinner(winner)),
            Event::AnnouncementCancelled { result } | Event::ResultAnnounced { result } => {
                entries!(result: result)
            }
            Event::GameFinished { winner: None }
            | Event::AttackIgnored
            | Event::GameEnded
            | Event::GameReset
            | Event::TickIdle => {}
        }
        map.end()
    }
}

/// Serializes the game after an action, under the keys that `expect` uses. A key whose value is
/// `none` is left out.
struct After<'a>(&'a ActionLine<'a>);

impl Serialize for After<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.0.game;
        let outcome = self.0.events.outcome();
        let fixture = game.fixture();
        let state = game.state();
        let two_players = fixture.rules().two_players();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(&Key::Result, &outcome.result)?;
        entry_if(&mut map, Key::Reason, outcome.reason)?;
        entry_if(&mut map, Key::Ship, outcome.ship.map(|ship| &fixture.ship(ship).id))?;
        entry_if(&mut map, Key::Previous, outcome.previous)?;
        map.serialize_entry(&Key::Phase, &state.phase())?;
        if two_players {
            map.serialize_entry(&Key::Turn, &state.turn().number())?;
        }
        entry_if(&mut map, Key::Winner, game.winner().map(WrittenWinner))?;
        entry_if(&mut map, Key::Feedback, state.feedback())?;
        for (counter, value) in game.counters(Player::One).iter() {
            map.serialize_entry(&counter, &value)?;
        }
        if two_players {
            map.serialize_entry(&Key::P2, &game.counters(Player::Two))?;
        }
        map.end()
    }
}

fn entry_if<M: SerializeMap>(
    map: &mut M,
    key: Key,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    if let Some(value) = value {
        map.serialize_entry(&key, &value)?;
    }
    Ok(())
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// A player is a number in JSON; a tie is a word.
struct WrittenWinner(Winner);

impl Serialize for WrittenWinner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.player() {
            Some(player) => player.number().serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}
