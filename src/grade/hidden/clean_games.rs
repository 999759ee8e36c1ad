//! Plays the games that have nothing but first shots, and perhaps one more after the end.

use std::rc::Rc;

use super::examined::Examined;
use super::examiner::{Examiner, MOST_GAMES, MOST_HANGS, UNDECIDED};
use super::shooter::Tasks;
use crate::criteria::{Aim, Criterion};
use crate::solver::IgnoredEvidence;

/// Returns the criteria whose situation no game came to.
pub fn play_clean_games(
    examiner: &mut Examiner<'_>,
    criteria: &[(Criterion, Aim)],
) -> Vec<Criterion> {
    let mut unreached: Vec<_> = criteria.iter().map(|&(criterion, _)| criterion).collect();
    let shoots_after_the_end = criteria.iter().any(|(_, aim)| matches!(aim, Aim::ShotAfterTheEnd));
    let shared_aim = if shoots_after_the_end { Aim::ShotAfterTheEnd } else { Aim::AnyShot };
    loop {
        for record in examiner.shooter.play(shared_aim, &Tasks::new()) {
            let game = Examined::new(
                examiner.shooter.fixture,
                Rc::new(record),
                IgnoredEvidence::default(),
            );
            examiner.assign_failures(&game, IgnoredEvidence::default());
            for &(criterion, aim) in criteria {
                if judge_clean_game(examiner, criterion, aim, &game) {
                    unreached.retain(|&other| other != criterion);
                }
            }
            examiner.clean_games.push(game);
        }
        if is_enough(&examiner.clean_games, examiner.assignment.games, unreached.is_empty()) {
            return unreached;
        }
    }
}

fn is_enough(games: &[Examined], wanted: usize, is_all_reached: bool) -> bool {
    let played = games.len();
    let count = |holds: fn(&Examined) -> bool| games.iter().filter(|game| holds(game)).count();
    let never_starts = played > MOST_HANGS && count(|game| game.record.opening.is_err()) == played;
    let keeps_hanging = count(|game| game.record.has_hung()) >= MOST_HANGS + played / 4;
    let is_hopeless = 2 * count(|game| !game.blames.is_empty() || game.is_undecided) > played;
    let is_done = is_all_reached && count(|game| game.record.has_hit_and_miss()) > 0;
    never_starts
        || keeps_hanging
        || played >= wanted && (is_done || is_hopeless || played >= MOST_GAMES)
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
