//! The play stage for a program that lays its own fleet.

use std::collections::BTreeMap;

use tracing::info;

use super::case::{Blame, Case};
use super::clean_games::{has_enough_hits, play_clean_games, shared_aim};
use super::examined::Examined;
use super::examiner::Examiner;
use super::record::{Record, Step, StepKind};
use super::trials::play_trials;
use crate::criteria::Criterion;
use crate::driver::{Doubt, DoubtKind, Driver};
use crate::game::{Fixture, Player};
use crate::grade::assignment::Assignment;
use crate::grade::games::{HiddenGames, HiddenPlay, RecordedGames};
use crate::grade::review::unreadable;
use crate::solver::likeliest_lengths;
use crate::verify::StepRun;

const TRIALS_PLAYED_AHEAD: usize = 2;
/// If most layouts are bad, the other lines are still judged if this many whole games were sound.
const FEWEST_SOUND_GAMES: usize = 2;

/// The seed chooses the shots.
pub fn play_hidden_fleets(
    assignment: &Assignment,
    driver: &mut dyn Driver,
    seed: u64,
) -> RecordedGames {
    let mut examiner = Examiner::new(assignment, driver, seed);
    let with_aim =
        |criterion: Criterion| Some((criterion, criterion.definition().on_hidden_fleet?.aim));
    let (clean, others): (Vec<_>, Vec<_>) =
        assignment.criteria().filter_map(with_aim).partition(|(_, aim)| aim.is_clean());
    let mut planned = Vec::new();
    for &(criterion, aim) in &others {
        planned.extend([(Some(criterion), aim); TRIALS_PLAYED_AHEAD]);
    }
    planned.extend(vec![(None, shared_aim(&clean)); assignment.games]);
    examiner.shooter.play_ahead_if_slow(&planned);
    info!("Playing games of first shots on the program's own fleets.");
    let unreached = play_clean_games(&mut examiner, &clean);

    let games = &examiner.clean_games;
    let misfits = games.iter().filter(|game| game.has_no_fleet()).count();
    let cells = assignment.layouts.fixture.cells_to_hit();
    let whole_games =
        games.iter().filter(|game| game.blames.is_empty() && game.record.hits() == cells).count();
    if !has_enough_hits(&examiner) {
        for criterion in assignment.criteria() {
            examiner.why_not_shown.insert(criterion, "no game had both a miss and enough hits");
        }
    } else if 2 * misfits > games.len() && whole_games < FEWEST_SOUND_GAMES {
        // The few games that fit were too short to show what is wrong with the fleet.
        let line = examiner.layout.line;
        let is_misfit = |blame: &Blame| blame.criterion == line && blame.reason.is_some();
        examiner.cases.retain(|case| case.blame.as_ref().is_some_and(is_misfit));
        for criterion in assignment.criteria() {
            examiner.give_up(criterion);
        }
    } else {
        if examiner.has_trouble_off_the_border() {
            examiner.cases.retain(|case| case.criterion != Criterion::Edges);
        }
        for criterion in unreached {
            examiner.give_up(criterion);
        }
        for (criterion, aim) in others {
            info!("Playing the line {criterion}.");
            play_trials(&mut examiner, criterion, aim);
        }
    }
    in_rubric_order(examiner)
}

fn in_rubric_order(mut examiner: Examiner<'_>) -> RecordedGames {
    let mut recorded = RecordedGames::default();
    let mut runs_by_game: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (place, line) in examiner.assignment.rubric.iter().enumerate() {
        let Some(criterion) = line.criterion else { continue };
        let mut cases: Vec<_> =
            examiner.cases.extract_if(.., |case| case.criterion == criterion).collect();
        cases.sort_by_key(rank);
        for case in cases {
            let game = (case.record.game, case.record.resets());
            runs_by_game.entry(game).or_default().push(recorded.games.len());
            recorded.games.push(case.into_game(place));
        }
        if let Some(why) = examiner.why_not_shown.get(&criterion) {
            recorded.why_not_shown.insert(place, why);
        }
    }
    let clean = &examiner.clean_games;
    if clean.iter().all(|game| game.record.opening.is_err()) {
        recorded.stopped = clean.first().and_then(|game| game.record.opening.clone().err());
    }
    recorded.doubt = unread_shots(clean)
        .or_else(|| never_in_play(examiner.assignment, clean))
        .or_else(|| clean.iter().find_map(|game| game.record.error()?.doubt.as_deref().cloned()));
    let fleets = count_different_fleets(clean);
    let counts = HiddenGames {
        games: examiner.shooter.games,
        clean: clean.len(),
        fleets,
        is_one_fleet: fleets == 1
            && matches!(&clean[..], [first, .., last] if first.record.has_the_fleet_of(&last.record, &examiner.assignment.layouts.fixture)),
    };
    recorded.hidden = Some(HiddenPlay {
        counts,
        runs_by_game: runs_by_game.into_values().collect(),
        other_lengths: other_lengths(&examiner.assignment.layouts.fixture, clean),
    });
    recorded
}

/// A game that ends too soon leaves parts of ships, and those differ from one game to the next. So they
/// are not taken for another fleet.
fn other_lengths(fixture: &Fixture, games: &[Examined]) -> Option<Vec<usize>> {
    if 2 * games.iter().filter(|game| game.blames.is_empty()).count() > games.len() {
        return None;
    }
    let won = games.iter().filter(|game| game.record.is_won(fixture));
    let whole_games: Vec<_> = won.map(|game| game.record.claims()).collect();
    let lengths = likeliest_lengths(fixture, &whole_games)?;
    let mut own: Vec<_> =
        fixture.fleet(Player::Two).ships().iter().map(|ship| ship.length).collect();
    own.sort_unstable_by(|a, b| b.cmp(a));
    (lengths != own && whole_games.len() > 1).then_some(lengths)
}

/// We cannot know what an unread shot should have been. But if no game has both a miss and a hit,
/// or most shots are unread, then the description lacks the program's word for one of them.
fn unread_shots(games: &[Examined]) -> Option<Doubt> {
    let steps = || games.iter().flat_map(|game| &game.record.steps);
    let is_unread = |step: &&Step| {
        matches!(step.kind, StepKind::Rejected) && step.seen().is_some_and(|seen| seen.is_refusal)
    };
    let unread: Vec<_> =
        steps().filter(is_unread).filter_map(|step| step.transcript.as_ref()).collect();
    let lacks_a_word = 2 * unread.len() > steps().count()
        || !games.iter().any(|game| game.record.has_hit_and_miss());
    if lacks_a_word { Some(unreadable("many shots", unread.first()?)) } else { None }
}

/// A page that is still waiting for its ships may well throw an exception at a shot. That tells us
/// nothing about its rules.
fn never_in_play(assignment: &Assignment, games: &[Examined]) -> Option<Doubt> {
    let has_a_shot = games.iter().any(|game| game.record.shots().next().is_some());
    let first = games.iter().find_map(|game| game.record.steps.first()?.reply.as_ref().err())?;
    let cause = format_args!(
        "the page took no shot at all, so it may never have got into play: {}",
        first.cause
    );
    (assignment.driver.is_page() && !has_a_shot).then(|| Doubt::new(DoubtKind::Unreadable, cause))
}

/// A line's first failure decides it, so its own failures come first, and of those the shortest.
fn rank(case: &Case) -> (bool, Option<usize>) {
    if !case.run.verdict.is_failure() {
        return (true, Some(usize::MAX));
    }
    let is_another_lines = case.blame.as_ref().is_some_and(|it| it.criterion != case.criterion);
    (is_another_lines, case.run.steps.iter().position(StepRun::has_failed))
}

fn count_different_fleets(games: &[Examined]) -> usize {
    let mut different: Vec<&Record> = Vec::new();
    for Examined { record, .. } in games {
        if record.has_hit_and_miss()
            && different.iter().all(|other| record.has_another_fleet_than(other))
        {
            different.push(record);
        }
    }
    different.len()
}
