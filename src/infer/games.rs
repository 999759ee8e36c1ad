//! Plays games of first shots before we know what the replies mean, and records them.
//!
//! We hunt by a guess at which replies are hits: the rarer ones. A wrong guess wastes shots and does no
//! other harm. A game with few shots is hardly ever won that way. But most programs can be seeded, so a
//! lost game is played again on the same fleet, with what the earlier tries have found.

use std::collections::HashMap;
use std::time::Duration;

use super::aim::Aim;
use super::text::{Text, shape};
use super::vocabulary::Topic;
use crate::driver::{DriverError, Part, play_side_by_side, wait_for_the_next_second};
use crate::game::{Cell, CellSet, Size};
use crate::opponent::seeded;

const GAMES_SIDE_BY_SIDE: u64 = 14;
const MOST_REPLAYS: usize = 12;
/// A fleet that stays the same shows at once. Later, two alike are chance, and waiting for the clock would waste time.
const GAMES_TO_NOTICE_ONE_FLEET: u64 = 6;
/// Grading plays games with low numbers, so ours start here and have other fleets.
const FIRST_GAME: u64 = 5000;

/// A console program or a page, once we know how to start it and how to shoot.
pub trait Playable {
    /// Begins a game, and returns what is said before the first shot. The number is its seed.
    fn start(&mut self, number: u64) -> Result<String, DriverError>;

    fn shoot(&mut self, at: [Part; 2]) -> Result<Reply, DriverError>;

    /// Returns whether there is a way to give the game this bad cell.
    fn can_send(&self, at: &[Part; 2]) -> bool;

    /// After this many ignored shots in a row, the game is taken to have been over before them.
    fn patience(&self) -> usize;

    /// If the game sleeps for effect, this returns more of it, which can all be played at once.
    fn copies(&self, _count: usize) -> Vec<Box<dyn Playable + Send>> {
        Vec::new()
    }
}

#[derive(Clone, Default)]
pub struct Reply {
    pub output: String,
    /// This names the way in which the cell has changed, if it has.
    pub mark: Option<String>,
    /// These are all the things about the cell that a mark could name.
    pub features: Vec<String>,
    /// Each of these values for `ships_left` would have seen a change.
    pub changed: Vec<String>,
    pub is_over: bool,
    pub was_ignored: bool,
}

pub struct Shot {
    pub cell: Cell,
    /// The cell was chosen with no knowledge of the ships.
    pub is_blind: bool,
    pub reply: Reply,
    pub text: Text,
    pub seems_a_hit: bool,
}

#[derive(Default)]
pub struct PlayedGame {
    pub opening: Text,
    pub shots: Vec<Shot>,
    /// The game ended by itself at its last shot.
    pub is_over: bool,
    pub error: Option<DriverError>,
}

pub struct Games {
    pub size: Size,
    pub played: Vec<PlayedGame>,
    /// Games that start in the same second may meet the same fleet.
    pub is_seeded_by_clock: bool,
    /// Even games in different seconds have met the same fleet.
    pub has_one_fleet: bool,
    number: u64,
    /// These are the games so far on the fleet of this number, by their places in `played`.
    on_this_fleet: Vec<usize>,
    can_be_seeded: bool,
    guesser: HitGuesser,
}

/// Counts how often each kind of reply has come for a blind shot.
#[derive(Clone, Default)]
pub struct HitGuesser {
    counts: HashMap<String, usize>,
    /// Until a game has said "miss", its "hit" may be only a counter that it prints at every shot.
    has_said_miss: bool,
}

impl HitGuesser {
    /// `standing` holds the lines that the game prints whatever happens.
    fn seems_a_hit(&mut self, reply: &Reply, text: &Text, standing: &Text, is_blind: bool) -> bool {
        let mut fresh = text.new_since(standing);
        let first = fresh.next().map(shape).unwrap_or_default();
        // A later line may be the computer's, so it counts only if there is no mark.
        let later = fresh.find_map(Topic::result_in).filter(|_topic| reply.mark.is_none());
        let said =
            Topic::result_in(&first).filter(|_topic| !Topic::Computer.is_in(&first)).or(later);
        let count = self.counts.entry(reply.mark.clone().unwrap_or(first)).or_default();
        *count += usize::from(is_blind);
        let is_rare = 3 * *count < 2 * self.counts.values().copied().max().unwrap_or(0);
        self.has_said_miss |= said == Some(Topic::Miss);
        let is_trusted = self.has_said_miss || self.counts.values().sum::<usize>() < 4;
        said.filter(|_topic| is_trusted).map_or(is_rare, |topic| topic != Topic::Miss)
    }
}

pub fn parts(cell: Cell) -> [Part; 2] {
    <[i64; 2]>::from(cell.numbers()).map(Part::Number)
}

/// Plays one game to its end, or until every cell is shot.
pub fn play_game(
    game: &mut dyn Playable,
    number: u64,
    mut aim: Aim,
    guesser: &mut HitGuesser,
) -> PlayedGame {
    let mut played = match game.start(number) {
        Ok(opening) => PlayedGame { opening: Text::new(&opening), ..PlayedGame::default() },
        Err(error) => return PlayedGame { error: Some(error), ..PlayedGame::default() },
    };
    let mut ignored = 0;
    while !played.is_over
        && let Some((cell, is_blind)) = aim.next()
    {
        let reply = match game.shoot(parts(cell)) {
            Ok(reply) => reply,
            Err(error) => return PlayedGame { error: Some(error), ..played },
        };
        let text = Text::new(&reply.output);
        let seems_a_hit =
            !reply.was_ignored && guesser.seems_a_hit(&reply, &text, &played.opening, is_blind);
        if seems_a_hit {
            aim.note_hit(cell);
        }
        ignored = if reply.was_ignored { ignored + 1 } else { 0 };
        played.is_over = reply.is_over || ignored == game.patience();
        played.shots.push(Shot { cell, is_blind, reply, text, seems_a_hit });
    }
    if ignored > 0 {
        played.is_over = true;
        drop_shots_after_the_end(&mut played.shots, ignored);
    }
    played
}

/// A page may not draw its last shot, which then looks ignored but has words of its own.
fn drop_shots_after_the_end(shots: &mut Vec<Shot>, ignored: usize) {
    let mut end = shots.len() - ignored;
    if let [first, second, ..] = &shots[end..]
        && !first.text.lines.is_empty()
        && first.text.shapes != second.text.shapes
    {
        end += 1;
    }
    shots.truncate(end);
}

impl Games {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            played: Vec::new(),
            is_seeded_by_clock: false,
            has_one_fleet: false,
            number: FIRST_GAME,
            on_this_fleet: Vec::new(),
            can_be_seeded: true,
            guesser: HitGuesser::default(),
        }
    }

    pub fn shots(&self) -> impl Iterator<Item = &Shot> + Clone {
        self.played.iter().flat_map(|game| &game.shots)
    }

    pub fn aim(&self, seed: u64) -> Aim {
        Aim::new(self.size, &mut seeded(seed))
    }

    /// Plays one more game, or several if the program sleeps.
    pub fn play_more(&mut self, game: &mut dyn Playable, plays_to_lose: bool) {
        let copies = game.copies(GAMES_SIDE_BY_SIDE as usize);
        if !copies.is_empty() {
            return self.play_copies(copies);
        }
        let mut aim = self.aim(self.played.len() as u64);
        aim.plays_to_lose = plays_to_lose;
        let (hits, misses) = self.known_cells();
        // Once every cell is known and every hit has been shot in one game, a replay cannot win either.
        let has_more_to_try = |last: &PlayedGame| {
            hits.len() + misses.len() < self.size.area()
                || last.shots.iter().filter(|it| it.seems_a_hit).count() < hits.len()
        };
        let is_replay = self.can_be_seeded
            && !plays_to_lose
            && self.on_this_fleet.len() < MOST_REPLAYS
            && self.played.last().is_some_and(|last| {
                (last.error.is_some() || self.last_seems_lost())
                    && last.shots.len() > 1
                    && has_more_to_try(last)
            });
        if is_replay {
            (aim.first, aim.spared) = (hits.iter().collect(), misses);
        } else {
            self.number += 1;
            self.on_this_fleet.clear();
            if self.is_seeded_by_clock {
                wait_for_the_next_second();
            }
        }
        let played = play_game(game, self.number, aim, &mut self.guesser);
        let shared =
            played.shots.iter().filter(|it| it.seems_a_hit && hits.contains(it.cell)).count();
        let lost_hits =
            played.shots.iter().filter(|it| !it.seems_a_hit && hits.contains(it.cell)).count();
        if is_replay && lost_hits > shared {
            self.can_be_seeded = false;
        } else if !is_replay
            && !self.has_one_fleet
            && self.number < FIRST_GAME + GAMES_TO_NOTICE_ONE_FLEET
            && shared > 2
            && lost_hits == 0
            && 4 * shared >= 3 * hits.len()
        {
            self.has_one_fleet = self.is_seeded_by_clock;
            self.is_seeded_by_clock = !self.has_one_fleet;
        }
        let hits = played.shots.iter().filter(|shot| shot.seems_a_hit).count();
        let last = played.shots.last().map(|shot| shot.text.lines.join(" / ")).unwrap_or_default();
        tracing::info!(
            "Game {} had {} shots, and {hits} seemed to hit. The last got: {last}",
            self.number,
            played.shots.len()
        );
        self.on_this_fleet.push(self.played.len());
        self.played.push(played);
    }

    /// A game that is won ends at a hit, and hardly after just as many shots as the longest one before it.
    pub fn last_seems_lost(&self) -> bool {
        let Some((last, earlier)) = self.played.split_last() else { return false };
        let is_spent = earlier.iter().map(|game| game.shots.len()).max() == Some(last.shots.len());
        last.is_over && (is_spent || last.shots.last().is_some_and(|shot| !shot.seems_a_hit))
    }

    /// Returns the cells that seemed to be hits on the latest fleet, and those that did not.
    fn known_cells(&self) -> (CellSet, CellSet) {
        let shots = self.on_this_fleet.iter().flat_map(|&place| &self.played[place].shots);
        let latest: HashMap<_, _> = shots.map(|shot| (shot.cell, shot.seems_a_hit)).collect();
        let cells = |wanted| latest.iter().filter(move |(_, it)| **it == wanted).map(|(&it, _)| it);
        (cells(true).collect(), cells(false).collect())
    }

    fn play_copies(&mut self, copies: Vec<Box<dyn Playable + Send>>) {
        let jobs: Vec<_> = (0..).zip(copies.into_iter().map(std::sync::Mutex::new)).collect();
        let (size, first, guesser) = (self.size, self.number + 1, &self.guesser);
        let played = play_side_by_side(&jobs, |(place, copy)| {
            // The program may take its seed from the clock.
            std::thread::sleep(Duration::from_secs(*place));
            let mut aim = Aim::new(size, &mut seeded(first + place));
            aim.plays_to_lose = place % 5 == 0;
            Some(play_game(&mut **copy.lock().ok()?, first + place, aim, &mut guesser.clone()))
        });
        self.number += GAMES_SIDE_BY_SIDE;
        self.played.extend(played.into_iter().flatten());
    }

    /// Starts a game on the fleet of the first that was recorded.
    #[cfg(feature = "browser")]
    pub fn restart_first(&self, game: &mut dyn Playable) -> Option<String> {
        game.start(FIRST_GAME + 1).ok()
    }

    /// Plays a game that is not recorded, in order to reach its end.
    pub fn play_to_the_end(&self, game: &mut dyn Playable) -> bool {
        play_game(game, FIRST_GAME, self.aim(0), &mut self.guesser.clone()).is_over
    }
}
