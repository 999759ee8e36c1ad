//! Plays a game until its replies can be read, and then tries shots that it should turn away.

use std::time::{Duration, Instant};

use tracing::info;

use super::examples::{Ending, Example, label, rules_shown};
use super::fleet::lengths_of;
use super::games::{Games, Playable, parts};
use super::hits::{Hits, NoHits, find_hits};
use super::opponent_turn::find_until;
use super::phrase::Phrase;
use super::stuck::Stuck;
use super::text::Text;
use super::vocabulary::Topic;
use super::words::{Rejection, Words, matches};
use crate::driver::Part;
use crate::game::{Fixture, ResultKind, Size};
use crate::progress::Progress;
use crate::scenario::Results;
use crate::wording::{count, list};

const MOST_SHOTS: usize = 2500;
const MOST_GAMES: usize = 400;
/// Only a very slow game meets this limit before the others, so a seeded game gives the same result on any machine.
const MOST_TIME: Duration = Duration::from_secs(150);
const MOST_WHOLE_GAMES: usize = 24;
/// After this many shots with one and the same reply, no other is expected.
const SHOTS_ALL_ALIKE: usize = 150;
const MOST_TRIES_TO_LOSE: usize = 4;
/// It takes this many losses to see that they all come after the same number of shots.
const LOSSES_WANTED: usize = 3;
const PROBING_GAME: u64 = 9000;
const ADD_WORDS: &str = "Give the fixture, and the game's words in `says` or its `marks`.";

pub struct Learned<'a> {
    pub examples: Vec<Example<'a>>,
    pub words: Words,
    pub fixture: Fixture,
    /// This says where the ships' lengths come from.
    pub about_ships: String,
    pub rejections: Vec<Rejection>,
}

impl Learned<'_> {
    /// Returns whether this has a line that comes after some first shots, but not after all.
    pub fn sounds_like_a_first_shot(&self, output: &str) -> bool {
        let taken = || self.examples.iter().filter(|it| !it.result.is_within(Results::REJECTIONS));
        Text::new(output).shapes.iter().any(|shape| {
            let times = taken().filter(|it| it.shot.text.shapes.contains(shape)).count();
            times > 0 && 20 * times < 19 * taken().count()
        })
    }
}

/// Plays until the hits are known, and until a loss has been seen if there can be one.
pub fn play_until_read(
    game: &mut dyn Playable,
    games: &mut Games,
    given: Option<&Fixture>,
    progress: &Progress,
) -> Result<Hits, Stuck> {
    let deadline = Instant::now() + MOST_TIME;
    let hits = play_until_settled(game, games, given, progress, deadline)?;
    try_to_lose(game, games, &hits, deadline);
    let hits = play_until_settled(game, games, given, progress, deadline)?;
    info!(
        "After {}, the hits fit ships of {:?}.",
        count(games.played.len(), "game"),
        lengths_of(&hits.fleet.fixture)
    );
    Ok(hits)
}

fn play_until_settled(
    game: &mut dyn Playable,
    games: &mut Games,
    given: Option<&Fixture>,
    progress: &Progress,
    deadline: Instant,
) -> Result<Hits, Stuck> {
    loop {
        let (played, shots) = (games.played.len(), games.shots().count());
        let is_spent = shots > MOST_SHOTS || played > MOST_GAMES || Instant::now() > deadline;
        let never_plays = shots < played && played > 8;
        match find_hits(games, given) {
            Ok(hits)
                if is_spent
                    || hits.fleet.is_settled
                    || hits.fleet.whole_games.len() >= MOST_WHOLE_GAMES =>
            {
                return Ok(hits);
            }
            Err(NoHits::AllAlike) if shots > SHOTS_ALL_ALIKE => {
                return Err(stuck(NoHits::AllAlike, games));
            }
            Err(why) if is_spent || never_plays => return Err(stuck(why, games)),
            _ => {}
        }
        while games.played.len() <= played + played / 6 {
            games.play_more(game, false);
            progress.advance(0);
        }
    }
}

/// Without the words for a loss, the first game that is lost would look like a crash.
fn try_to_lose(game: &mut dyn Playable, games: &mut Games, hits: &Hits, deadline: Instant) {
    let examples = label(games, hits);
    // Without a computer's turn in words, a loss may still come from a budget or from a silent computer.
    let tries = if find_until(&examples, &[]).is_some() {
        MOST_TRIES_TO_LOSE
    } else {
        MOST_TRIES_TO_LOSE / 2
    };
    let mut losses = examples.iter().filter(|it| it.ending == Some(Ending::Lost)).count();
    let mut most = games.played.len() + tries;
    while losses < LOSSES_WANTED && games.played.len() < most && Instant::now() < deadline {
        games.play_more(game, true);
        if let Some(last) = games.played.last()
            && games.last_seems_lost()
        {
            // A loss that comes so late is hardly a budget, so one is enough.
            losses += if 10 * last.shots.len() > 8 * games.size.area() { LOSSES_WANTED } else { 1 };
            most += 1;
        }
    }
}

fn stuck(why: NoHits, games: &Games) -> Stuck {
    let played = count(games.played.len(), "game");
    let mut errors = games.played.iter().filter_map(|game| game.error.as_ref());
    if 2 * errors.clone().count() > games.played.len()
        && let Some(error) = errors.next_back()
    {
        let mut stuck = Stuck::from(error.clone());
        stuck.doubt.cause =
            format!("most games stopped before they could be read: {}", stuck.doubt.cause);
        return stuck;
    }
    let cause = match why {
        NoHits::AllAlike => "the game seems to give the same answer to every shot".into(),
        NoHits::Unexplained => format!("in {played}, no way of reading the answers fits one fleet"),
        NoHits::TwoReadings => {
            format!("in {played}, two different ways of reading the answers both fit a fleet")
        }
    };
    let example = games.shots().next().map(|shot| shot.text.lines.join("\n"));
    Stuck::new(cause, ADD_WORDS).after(&example.unwrap_or_default())
}

pub fn learn<'a>(
    game: &mut dyn Playable,
    games: &'a Games,
    hits: &Hits,
    given: Option<&Fixture>,
) -> Result<Learned<'a>, Stuck> {
    let examples = label(games, hits);
    let fleet = &hits.fleet;
    let lengths = lengths_of(&fleet.fixture);
    if !fleet.is_settled && !fleet.is_likely {
        let cause = format_args!(
            "too few of {} showed how long the ships are",
            count(games.played.len(), "game")
        );
        return Err(Stuck::new(cause, ADD_WORDS));
    }
    let fixture = match given {
        Some(given) if lengths_of(given) != lengths => {
            let cause = format_args!(
                "the game seems to have ships of {} cells, which are not the fixture's",
                list(&lengths)
            );
            return Err(Stuck::new(
                cause,
                "If that is allowed, give this game a `fixture` of its own.",
            ));
        }
        Some(given) => given.unplaced(),
        None => fleet.fixture.with_rules(rules_shown(&examples, games.size, fleet.fixture.rules())),
    };
    let openings: Vec<_> = games.played.iter().map(|game| &game.opening).collect();
    let until = find_until(&examples, &openings);
    let can_be_lost = until.is_some();
    let mut words = Words::learn(&examples, until, can_be_lost);
    let says = |phrase: &Option<Phrase>, topic| {
        phrase
            .as_ref()
            .is_some_and(|it| it.examples.iter().all(|line| Topic::result_in(line) == Some(topic)))
    };
    if says(&words.hit, Topic::Miss) && says(&words.miss, Topic::Hit) {
        return Err(Stuck::new(
            "the game seems to call a hit a miss, and a miss a hit",
            "Play it, to see whether that is so.",
        ));
    }
    let mut rejections = try_repeats(game, games, &words);
    rejections.extend(try_bad_cells(game, games.size));
    words.learn_rejections(&examples, &rejections);
    let (clear, whole) = (fleet.clear_games.len(), fleet.whole_games.len());
    Ok(Learned {
        examples,
        words,
        fixture,
        about_ships: format!(
            "they fit all {whole} games in which every ship was hit, and no two ships touched in {clear} of them"
        ),
        rejections,
    })
}

/// Shoots cells again after a miss, a hit and a sinking. A game may have other words for each.
fn try_repeats(game: &mut dyn Playable, games: &Games, words: &Words) -> Vec<Rejection> {
    let mut rejections = Vec::new();
    // Each entry is a kind of first reply that has been followed by a repeat.
    let mut tried = Vec::new();
    for number in PROBING_GAME..PROBING_GAME + 3 {
        let mut aim = games.aim(number);
        let mut is_playing = game.start(number).is_ok();
        while is_playing && let Some((cell, _)) = aim.next() {
            let reply = game.shoot(parts(cell)).ok();
            let Some(reply) = reply.filter(|it| !it.is_over && !it.was_ignored) else { break };
            let own = words.own_turn(&reply.output);
            let said =
                words.all().map(|(_, phrase)| phrase.is_some_and(|it| it.pattern.is_match(own)));
            let like_it = games
                .shots()
                .find(|shot| shot.reply.mark.is_some() && shot.reply.mark == reply.mark);
            if matches(&words.hit, own) || like_it.is_some_and(|shot| shot.seems_a_hit) {
                aim.note_hit(cell);
            }
            let kind = (said, reply.mark);
            if tried.contains(&kind) {
                continue;
            }
            tried.push(kind);
            let again = game.shoot(parts(cell));
            is_playing = again.as_ref().is_ok_and(|reply| !reply.is_over);
            rejections.extend(
                again.map(|it| Rejection { result: ResultKind::Repeat, output: it.output }),
            );
        }
        if tried.len() > 1 + usize::from(words.sunk.is_some()) {
            break;
        }
    }
    rejections
}

/// Each of these gets a game of its own, since many programs crash at one.
fn try_bad_cells(game: &mut dyn Playable, size: Size) -> Vec<Rejection> {
    let (good, junk) = (Part::Number(1), Part::Junk("?".into()));
    let past = [size.rows(), size.cols()].map(|count| Part::Number(count as i64));
    let mut rejections = Vec::new();
    for (half, past) in past.into_iter().enumerate() {
        for bad in [past, Part::Number(-1), junk.clone()] {
            let mut at = [good.clone(), good.clone()];
            at[half] = bad;
            if game.can_send(&at)
                && game.start(PROBING_GAME).is_ok()
                && let Ok(reply) = game.shoot(at)
                && !reply.is_over
            {
                rejections.push(Rejection { result: ResultKind::Invalid, output: reply.output });
            }
        }
    }
    rejections
}
