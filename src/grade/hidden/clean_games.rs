//! Plays the games that have nothing but first shots, and perhaps one more after the end.

use std::rc::Rc;

use super::case::Case;
use super::examined::Examined;
use super::examiner::{Examiner, MOST_GAMES, MOST_HANGS, UNDECIDED};
use super::record::Record;
use super::steering::Tasks;
use crate::criteria::{Aim, Criterion};
use crate::driver::ErrorKind;
use crate::game::Player;
use crate::scenario::Subject;
use crate::solver::IgnoredEvidence;
use crate::verify::Failure;

/// A small budget makes games short and hits rare, so more games are played, up to this many.
const MOST_SHORT_GAMES: usize = 200;
const SHOTS_IN_A_LONG_GAME: usize = 20;

/// All the clean games have this aim.
pub fn shared_aim(criteria: &[(Criterion, Aim)]) -> Aim {
    let shoots_after_the_end = criteria.iter().any(|(_, aim)| matches!(aim, Aim::ShotAfterTheEnd));
    if shoots_after_the_end { Aim::ShotAfterTheEnd } else { Aim::AnyShot }
}

/// Returns the criteria whose situation no game came to.
pub fn play_clean_games(
    examiner: &mut Examiner<'_>,
    criteria: &[(Criterion, Aim)],
) -> Vec<Criterion> {
    let all: Vec<_> = criteria.iter().map(|&(criterion, _)| criterion).collect();
    let mut unreached = all.clone();
    while !is_enough(examiner, unreached.is_empty()) {
        for record in examiner.shooter.play(None, shared_aim(criteria), &Tasks::new()) {
            add_game(examiner, criteria, Rc::new(record), &mut unreached);
        }
    }
    // What all the games show together may change which line pays for one of them.
    examiner.layout.takes = faults_of_the_layout(examiner);
    if examiner.assignment.policy.keys.includes(&Subject::Result) {
        let has_wrong_marks =
            |case: &&Case| Failure::first_in(&case.run).is_some_and(|it| it.is_only_in_marks());
        examiner.line_for_marks =
            examiner.cases.iter().filter(has_wrong_marks).map(|case| case.criterion).min();
    }
    if examiner.layout.takes != IgnoredEvidence::default() || examiner.line_for_marks.is_some() {
        examiner.cases.clear();
        examiner.why_not_shown.clear();
        unreached = all;
        for game in std::mem::take(&mut examiner.clean_games) {
            add_game(examiner, criteria, game.record, &mut unreached);
        }
    }
    unreached
}

fn add_game(
    examiner: &mut Examiner<'_>,
    criteria: &[(Criterion, Aim)],
    record: Rc<Record>,
    unreached: &mut Vec<Criterion>,
) {
    let game = examiner.examine(record, IgnoredEvidence::default());
    examiner.assign_failures(&game, IgnoredEvidence::default());
    for &(criterion, aim) in criteria {
        if game.record.opening.is_ok() && judge_clean_game(examiner, criterion, aim, &game) {
            unreached.retain(|&other| other != criterion);
        }
    }
    examiner.clean_games.push(game);
}

/// Ships that overlap make a game end early, and a ship that wraps round sinks at an odd moment. A
/// fault in the rules for the end would show in most games, so a rare wrong end is put down to the
/// layout. So is a rare wrong sinking, if the layout is known to be bad.
fn faults_of_the_layout(examiner: &Examiner<'_>) -> IgnoredEvidence {
    let games = &examiner.clean_games;
    let count = |wanted: fn(IgnoredEvidence) -> bool| {
        games
            .iter()
            .filter(|game| game.fleet.as_ref().is_some_and(|&(_, ignored)| wanted(ignored)))
            .count()
    };
    let cells = examiner.assignment.layouts.fixture.cells_to_hit();
    let is_whole = |game: &&Examined| game.blames.is_empty() && game.record.hits() == cells;
    let sound = games.iter().filter(is_whole).count();
    let has_budget = examiner.assignment.layouts.fixture.rules().shot_budget.is_some();
    let has_bad_layout = games.iter().any(Examined::has_no_fleet);
    let wrong_ends = count(|ignored| ignored.end);
    let end = wrong_ends < sound && (has_bad_layout || wrong_ends > 0 && !has_budget);
    let sinking = (has_bad_layout || end) && count(|ignored| ignored.sinking) < sound;
    IgnoredEvidence { end, sinking }
}

/// A few shots fit some fleet whatever the program does, so some game must have a fair number of hits.
pub fn has_enough_hits(examiner: &Examiner<'_>) -> bool {
    let fixture = &examiner.assignment.layouts.fixture;
    let longest =
        fixture.fleet(Player::Two).ships().iter().map(|ship| ship.length).max().unwrap_or(1);
    let affordable = fixture.rules().shot_budget.map_or(usize::MAX, |budget| budget as usize / 4);
    let enough = longest.min(fixture.cells_to_hit().div_ceil(2)).min(affordable);
    examiner
        .clean_games
        .iter()
        .any(|game| game.record.has_hit_and_miss() && game.record.hits() >= enough)
}

fn is_enough(examiner: &Examiner<'_>, is_all_reached: bool) -> bool {
    let games = &examiner.clean_games;
    let played = games.len();
    let count = |holds: fn(&Examined) -> bool| games.iter().filter(|game| holds(game)).count();
    // A crash at the start is quick, and may strike most games but not all.
    let never_starts = count(|game| game.record.opening.is_err()) == played
        && played > MOST_HANGS
        && (played >= examiner.assignment.games
            || count(|game| game.record.error().is_some_and(|it| it.kind != ErrorKind::Crashed))
                > 0);
    let keeps_hanging = count(|game| game.record.has_hung()) >= MOST_HANGS + played / 4;
    let is_hopeless = 2 * count(|game| !game.blames.is_empty() || game.is_undecided) > played;
    let is_done = is_all_reached && has_enough_hits(examiner);
    let budget = examiner.assignment.layouts.fixture.rules().shot_budget;
    let most = if budget.is_some_and(|shots| (shots as usize) < SHOTS_IN_A_LONG_GAME) {
        MOST_SHORT_GAMES
    } else {
        MOST_GAMES
    };
    never_starts
        || keeps_hanging
        || played >= examiner.assignment.games && (is_done || is_hopeless || played >= most)
}

/// Returns whether the game came to the criterion's situation.
fn judge_clean_game(
    examiner: &mut Examiner<'_>,
    criterion: Criterion,
    aim: Aim,
    game: &Examined,
) -> bool {
    if game.is_undecided {
        examiner.why_not_shown.insert(criterion, UNDECIDED);
    }
    let Some((placed, ignored)) = &game.fleet else { return false };
    // If the fleet fits only without the aim's own evidence, the game has been blamed already.
    if matches!(aim, Aim::End) && ignored.end || matches!(aim, Aim::Sinking) && ignored.sinking {
        return false;
    }
    let Some(case) = examiner.case(criterion, game, placed, *ignored, None) else { return false };
    let is_reached = !case.tasks().is_empty();
    examiner.cases.push(case);
    is_reached
}
