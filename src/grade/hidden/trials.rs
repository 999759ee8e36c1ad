//! The games of a criterion that needs more than first shots.
//!
//! A wrong answer to the repeat, the bad input or the reset breaks the criterion at once. But such a
//! step can also do damage in silence, which shows only as a game that no fleet explains. A rare bad
//! layout shows the same way, so one such game proves nothing: the criterion is broken if a second
//! goes wrong before two go right. Otherwise the odd game is judged as a clean one would be.

use std::rc::Rc;

use super::case::{Blame, Case};
use super::examined::Examined;
use super::examiner::{Examiner, MOST_GAMES, MOST_HANGS, UNDECIDED};
use super::record::StepKind;
use crate::criteria::{Aim, Criterion};
use crate::solver::IgnoredEvidence;

const GAMES_FOR_BOTH_ENDS: usize = 4;
const DECIDING_GAMES: usize = 2;
/// After this many games have gone wrong as the clean ones did, there is no use in more.
const MOST_INCONCLUSIVE_GAMES: usize = 6;

enum GameOutcome {
    Passed(Case),
    Failed(Case),
    /// The game went wrong at an ordinary shot, after the step that was tried.
    Suspect(Case, Examined),
    /// The game went wrong as the clean games did, or before anything was tried.
    Inconclusive(Examined),
    Undecided,
}

pub fn play_trials(examiner: &mut Examiner<'_>, criterion: Criterion, aim: Aim) {
    let fleets = examiner.clean_games.iter().filter_map(|game| game.fleet.as_ref());
    let ignored = fleets.fold(IgnoredEvidence::default(), |all, &(_, own)| all.and(own));
    let mut tasks = examiner.shooter.tactics.tasks(aim);
    let mut suspects = Vec::new();
    let (mut passed, mut inconclusive, mut hangs) = (0, 0, 0);
    // A game that does not know that it has ended will hardly offer a reset after the end.
    let is_unlikely = matches!(aim, Aim::Reset) && ignored.end;
    let all_tasks = tasks.len();
    for played in 0..if is_unlikely { MOST_INCONCLUSIVE_GAMES } else { MOST_GAMES } {
        // We cannot choose to win or to lose, so a reset after either one will do in the end.
        if matches!(aim, Aim::Reset) && tasks.len() < all_tasks && played >= GAMES_FOR_BOTH_ENDS {
            tasks.clear();
        }
        let is_settled = tasks.is_empty() && (suspects.is_empty() || passed >= DECIDING_GAMES);
        if is_settled
            || suspects.len() == DECIDING_GAMES
            || examiner.has_blame_for(criterion)
            || inconclusive >= MOST_INCONCLUSIVE_GAMES
            || hangs > MOST_HANGS
        {
            break;
        }
        let wanted =
            if tasks.is_empty() { examiner.shooter.tactics.tasks(aim) } else { tasks.clone() };
        let (mut has_tried, mut has_passed) = (false, true);
        for record in examiner.shooter.play(Some(criterion), aim, &wanted) {
            hangs += usize::from(record.has_hung());
            let game = examiner.examine(Rc::new(record), ignored);
            match outcome(examiner, criterion, game, ignored) {
                GameOutcome::Passed(case) => {
                    let done = case.tasks();
                    has_tried |= !done.is_empty();
                    tasks.retain(|task| !done.contains(task));
                    examiner.cases.push(case);
                    continue;
                }
                GameOutcome::Failed(case) => return examiner.cases.push(case),
                GameOutcome::Suspect(case, game) => suspects.push((case, game)),
                GameOutcome::Inconclusive(game) => {
                    examiner.assign_failures(&game, ignored);
                    // If only some layouts are bad, a sound one will come.
                    inconclusive += usize::from(!game.has_bad_layout());
                }
                GameOutcome::Undecided => {
                    examiner.why_not_shown.insert(criterion, UNDECIDED);
                    return;
                }
            }
            has_passed = false;
            break;
        }
        passed += usize::from(has_passed && has_tried);
    }
    let are_suspects_cleared = passed >= DECIDING_GAMES && suspects.len() < DECIDING_GAMES;
    for (case, game) in suspects {
        if are_suspects_cleared {
            examiner.assign_failures(&game, ignored);
        } else {
            examiner.cases.push(case);
        }
    }
    if !tasks.is_empty() {
        examiner.give_up(criterion);
    }
}

fn outcome(
    examiner: &Examiner<'_>,
    criterion: Criterion,
    game: Examined,
    ignored: IgnoredEvidence,
) -> GameOutcome {
    let new_blames = game
        .blames
        .iter()
        .filter(|(blame, _)| blame.reason.is_some() || !is_known(examiner, blame));
    let first = new_blames.min_by_key(|(blame, _)| blame.step);
    let case = match (first, &game.fleet) {
        (Some((blame, placed)), _) => examiner.case(
            criterion,
            &game,
            placed,
            ignored,
            Some(Blame { criterion, ..blame.clone() }),
        ),
        (None, Some((placed, _))) => examiner.case(criterion, &game, placed, ignored, None),
        (None, None) => None,
    };
    let Some(case) = case else {
        return if game.is_undecided {
            GameOutcome::Undecided
        } else {
            GameOutcome::Inconclusive(game)
        };
    };
    let always_starts = || examiner.clean_games.iter().all(|clean| clean.record.opening.is_ok());
    if matches!(case.aim, Aim::SecondGame) && game.record.opening.is_err() && always_starts() {
        return GameOutcome::Failed(case);
    }
    if game.blames.iter().any(|(blame, _)| blame.step.is_none()) || case.fails_at_another_repeat() {
        return GameOutcome::Inconclusive(game);
    }
    let failure = case.first_failure();
    let Some((blame, _)) = first else {
        return if failure.is_some() {
            GameOutcome::Failed(case)
        } else {
            GameOutcome::Passed(case)
        };
    };
    let steps = &game.record.steps;
    let is_known = is_known(examiner, blame);
    let fails_at_the_tried_step = failure.is_some_and(|step| match steps[step].kind {
        StepKind::Trial(_) | StepKind::Reset => {
            Some(step) != blame.step || blame.reason.is_none() || !is_known
        }
        _ => matches!(case.aim, Aim::Border) && blame.criterion == criterion,
    });
    let has_tried =
        blame.step.is_some_and(|step| steps[..=step].iter().any(|it| it.task.is_some()));
    if fails_at_the_tried_step {
        GameOutcome::Failed(case)
    } else if has_tried && !is_known {
        GameOutcome::Suspect(case, game)
    } else {
        GameOutcome::Inconclusive(game)
    }
}

/// Returns whether the clean games went wrong in the same way.
fn is_known(examiner: &Examiner<'_>, blame: &Blame) -> bool {
    blame.criterion == Criterion::Edges && examiner.has_trouble_off_the_border()
        || examiner.clean_blames().any(|known| {
            known.criterion == blame.criterion && known.reason.is_some() == blame.reason.is_some()
        })
}
