//! The lobby holds the live games, and the tokens that lead to their seats.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use rand::Rng;

use super::refusal::{Answer, Refusal};
use super::session::{GameOptions, Opponent, Session};
use crate::game::{Fixture, Keyword, PerPlayer, Phase, Player};
use crate::opponent::{Random, Strategy, seeded};

pub const MOST_GAMES: usize = 64;
/// An open page polls its game far more often than this.
const ABANDONED_AFTER: Duration = Duration::from_secs(30 * 60);

pub struct Lobby {
    /// Each fixture comes with the name by which a request chooses it.
    pub fixtures: Vec<(String, Arc<Fixture>)>,
    folder: Option<PathBuf>,
    random: Random,
    rooms: Vec<Room>,
}

pub struct Room {
    pub session: Session,
    tokens: PerPlayer<Option<String>>,
    /// This can be exchanged once for player 2's token, so that player 1 never holds that token.
    pub invitation: Option<String>,
    last_seen: Instant,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    fixture: String,
    opponent: Option<String>,
    strategy: Option<String>,
    #[serde(default)]
    shuffle: bool,
    #[serde(default)]
    debug: bool,
}

/// A secret comes from the system's secure source, whatever seed the games have.
fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// The comparison takes the same time wherever the two texts differ.
fn matches_secret(kept: Option<&String>, given: &str) -> bool {
    let Some(kept) = kept else { return false };
    if kept.len() != given.len() {
        return false;
    }
    let mut differences = 0;
    for (a, b) in kept.bytes().zip(given.bytes()) {
        differences |= a ^ b;
    }
    differences == 0
}

fn keyword<K: Keyword>(word: Option<&str>, what: &str, default: K) -> Answer<K> {
    let Some(word) = word else { return Ok(default) };
    K::from_word(word).ok_or_else(|| {
        let words: Vec<_> = K::words().collect();
        Refusal::bad(format!("`{what}` must be one of: {}.", words.join(", ")))
    })
}

impl Lobby {
    pub fn new(
        fixtures: Vec<(String, Arc<Fixture>)>,
        folder: Option<PathBuf>,
        random: Random,
    ) -> Self {
        Self { fixtures, folder, random, rooms: Vec::new() }
    }

    /// Opens a game, and returns the token of each seat that its creator plays.
    pub fn open(&mut self, request: &NewGame) -> Answer<Vec<String>> {
        let options = self.options(request)?;
        let opponent = options.opponent;
        let replaced = self.room_to_replace()?;
        let session = Session::new(options, seeded(self.random.next_u64()))?;
        let tokens = PerPlayer([Some(secret()), (opponent == Opponent::SameScreen).then(secret)]);
        let handed_out = tokens.0.iter().flatten().cloned().collect();
        if let Some(index) = replaced {
            self.rooms.swap_remove(index);
        }
        self.rooms.push(Room {
            session,
            tokens,
            invitation: (opponent == Opponent::SecondTab).then(secret),
            last_seen: Instant::now(),
        });
        Ok(handed_out)
    }

    pub fn join(&mut self, invitation: &str) -> Answer<String> {
        let room =
            self.rooms.iter_mut().find(|room| matches_secret(room.invitation.as_ref(), invitation));
        let room = room.ok_or_else(|| {
            Refusal::new(
                StatusCode::NOT_FOUND,
                "This invitation has been used, or its game is gone.",
            )
        })?;
        room.invitation = None;
        Ok(room.tokens[Player::Two].insert(secret()).clone())
    }

    pub fn seat(&mut self, token: &str) -> Answer<(&mut Room, Player)> {
        for room in &mut self.rooms {
            for &seat in Player::ALL {
                if matches_secret(room.tokens[seat].as_ref(), token) {
                    room.last_seen = Instant::now();
                    return Ok((room, seat));
                }
            }
        }
        Err(Refusal::new(StatusCode::UNAUTHORIZED, "No game here has that seat. Start a new one."))
    }

    fn options(&self, request: &NewGame) -> Answer<GameOptions> {
        let fixture = self.fixtures.iter().find(|(name, _)| *name == request.fixture);
        let (_, fixture) = fixture.ok_or_else(|| Refusal::bad("There is no such fixture."))?;
        let has_two_players = fixture.rules().two_players();
        let opponent = keyword(
            request.opponent.as_deref(),
            "opponent",
            if has_two_players { Opponent::Computer } else { Opponent::Nobody },
        )?;
        let suits_the_rules = if has_two_players {
            opponent != Opponent::Nobody && !request.shuffle
        } else {
            opponent == Opponent::Nobody
        };
        if !suits_the_rules {
            return Err(Refusal::bad(
                "A two-player game needs an opponent, and cannot be shuffled. A one-player game cannot have an opponent.",
            ));
        }
        let strategy = keyword(request.strategy.as_deref(), "strategy", Strategy::Best)?;
        Ok(GameOptions {
            fixture: fixture.clone(),
            opponent,
            strategy,
            is_shuffled: request.shuffle,
            is_debug: request.debug,
            folder: self.folder.clone(),
        })
    }

    /// Returns which room a new game must replace, if the lobby is full. Among the games that are
    /// over or abandoned, it picks the one that has gone longest without a request.
    fn room_to_replace(&self) -> Answer<Option<usize>> {
        if self.rooms.len() < MOST_GAMES {
            return Ok(None);
        }
        let is_done = |room: &Room| {
            room.session.game().state().phase() == Phase::Finished
                || room.last_seen.elapsed() > ABANDONED_AFTER
        };
        let oldest = (0..self.rooms.len())
            .filter(|&index| is_done(&self.rooms[index]))
            .min_by_key(|&index| self.rooms[index].last_seen);
        oldest.map(Some).ok_or_else(|| {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("{MOST_GAMES} games are in progress. Finish one first."),
            )
        })
    }
}
