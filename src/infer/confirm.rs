//! Tests a description on fresh games that it was not made from, with the ordinary driver and solver.

use std::time::Duration;

use super::aim::Aim;
use super::stuck::Stuck;
use crate::driver::{
    Description, Driver, Start, Transcript, play_side_by_side, wait_for_the_next_second,
};
use crate::game::{Action, Fixture, Phase, ResultKind};
use crate::opponent::seeded;
use crate::scenario::Results;
use crate::solver::{Claim, IgnoredEvidence, explains};
use crate::wording::count;

const FIRST_GAME: u64 = 7000;
const FEWEST_GAMES: usize = 4;
/// A short game fits almost anything, so the games that fit must have this many shots and hits between them.
const FEWEST_SHOTS: usize = 60;
const FEWEST_HITS: usize = 4;
const MOST_MISFITS: usize = 6;
/// A program that never checks for overlaps still lays two fleets in five legally.
const MOST_SHORT_GAMES: usize = 20;
const MOST_GAMES: u64 = 200;

enum Outcome {
    Fits {
        shots: usize,
        hits: usize,
    },
    /// Every shot was read, but the game had too few hits, as when its ships overlap.
    Short,
    /// No fleet explains the game, or a shot could not be read.
    Misfit(Option<Transcript>),
}

/// Returns a sentence that says how many games were explained.
pub fn confirm(
    driver: &mut dyn Driver,
    fixture: &Fixture,
    description: &Description,
    is_seeded_by_clock: bool,
) -> Result<String, Stuck> {
    let numbers = FIRST_GAME..FIRST_GAME + MOST_GAMES;
    let mut ahead = Vec::new();
    _ = driver.start(&fixture.setup(), None);
    _ = driver.act(&Action::attack(fixture.notation().write_numbers((0, 0))), None);
    if driver.sleeps()
        && let Some(spares) = driver.spares()
    {
        ahead = play_side_by_side(&Vec::from_iter(numbers.clone().take(8)), |&number| {
            std::thread::sleep(Duration::from_secs(number - FIRST_GAME));
            Some(play(&mut *spares()?, fixture, number, description))
        });
    }
    let (mut fits, mut misfits, mut all_shots, mut all_hits, mut example) = (0, 0, 0, 0, None);
    let mut short = 0;
    for number in numbers {
        if is_seeded_by_clock {
            wait_for_the_next_second();
        }
        match ahead.pop().flatten().unwrap_or_else(|| play(driver, fixture, number, description)) {
            Outcome::Fits { shots, hits } => {
                (fits, all_shots, all_hits) = (fits + 1, all_shots + shots, all_hits + hits)
            }
            Outcome::Short => short += 1,
            Outcome::Misfit(transcript) => {
                (misfits, example) = (misfits + 1, transcript.or(example))
            }
        }
        // A game may lay a bad fleet now and then, and the grade will say so.
        if fits >= FEWEST_GAMES + misfits && all_shots >= FEWEST_SHOTS && all_hits >= FEWEST_HITS {
            return Ok(format!(
                "It explains {fits} of {} that it was not made from.",
                count(fits + misfits + short, "fresh game")
            ));
        }
        if misfits >= MOST_MISFITS && 2 * misfits > fits
            || misfits >= FEWEST_GAMES && fits == 0
            || short > MOST_SHORT_GAMES
        {
            break;
        }
    }
    let cause = format_args!(
        "the description that was found explains only {fits} of {}",
        count(fits + misfits + short, "fresh game")
    );
    let mut stuck = Stuck::new(cause, "Check each pattern against the game, and correct it.");
    stuck.doubt.output = example.map(|transcript| transcript.brief()).unwrap_or_default();
    Err(stuck)
}

fn play(
    driver: &mut dyn Driver,
    fixture: &Fixture,
    number: u64,
    description: &Description,
) -> Outcome {
    driver.renew();
    driver.number_game(number);
    if !matches!(driver.start(&fixture.setup(), None), Ok(Start::Started(_))) {
        return Outcome::Misfit(driver.transcript());
    }
    let mut aim = Aim::new(fixture.size(), &mut seeded(number));
    let (mut claims, mut unread) = (Vec::new(), None);
    while let Some((cell, _)) = aim.next() {
        let at = fixture.notation().write(cell);
        // A crash is no evidence against the description, and the shots before it still count.
        let Ok(Some(seen)) = driver.act(&Action::attack(at.clone()), None) else { break };
        match seen.result {
            _ if seen.is_lost => break,
            Some(result) if !result.is_within(Results::REJECTIONS) => {
                // If shots are taken again after one that was not read, the game was not simply over.
                if unread.is_some() {
                    return Outcome::Misfit(unread);
                }
                let claim = Claim::new(at, result);
                if claim.is_hit() {
                    aim.note_hit(cell);
                }
                claims.push(claim);
            }
            _ if seen.is_refusal && !fixture.rules().marks_water() => {
                unread = unread.or(driver.transcript())
            }
            _ => {}
        }
        if seen.phase == Some(Phase::Finished) {
            break;
        }
        let is_won = claims.iter().filter(|claim| claim.is_hit()).count() == fixture.cells_to_hit();
        if is_won && description.pattern_for_a_win().is_some() {
            return Outcome::Misfit(driver.transcript());
        }
    }
    let hits = claims.iter().filter(|claim| claim.is_hit()).count();
    let shots =
        hits + claims.iter().filter(|claim| claim.results == ResultKind::Miss.into()).count();
    // Whether the game ends too soon is for the judge to say.
    let (relaxed, mut claims) =
        IgnoredEvidence { end: true, sinking: !description.tells_sinking_in_results() }
            .apply(fixture, &claims);
    if let Some(last) = claims.last_mut() {
        *last = last.without_sinking();
    }
    if shots > 0 && explains(&relaxed, &claims) {
        Outcome::Fits { shots, hits }
    } else if unread.is_none() && hits < fixture.cells_to_hit() && 2 * hits > fixture.cells_to_hit()
    {
        Outcome::Short
    } else {
        Outcome::Misfit(unread)
    }
}
