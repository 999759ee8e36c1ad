//! Decides which lost lines rest on doubtful evidence, and so go to a person.

use super::line::{GradedLine, LineVerdict};
use crate::driver::{Doubt, DoubtKind, Transcript};
use crate::game::ResultKind;
use crate::verify::{ScenarioRun, StepRun};

/// Marks the lines that need review, and returns the reason if there are any. `general` is a doubt
/// about all the games, such as a full disk. Any other doubt comes with the error of one game.
pub fn send_to_review(
    lines: &mut [GradedLine],
    runs: &[ScenarioRun],
    general: Option<Doubt>,
) -> Option<Doubt> {
    let general = general.or_else(|| unread_shots(runs));
    let in_any_game = runs.iter().find_map(|run| run.error.as_ref()?.doubt.as_deref());
    let mut reason = None;
    for line in lines.iter_mut().filter(|line| line.verdict != LineVerdict::Holds) {
        let doubt = match &line.failure {
            _ if general.as_ref().is_some_and(Doubt::may_spoil_answers) => general.as_ref(),
            Some(failure) => failure.error.as_ref().and_then(|error| error.doubt.as_deref()),
            None => general.as_ref().or(in_any_game),
        };
        if let Some(doubt) = doubt {
            reason.get_or_insert(doubt.clone());
            line.verdict = LineVerdict::NeedsReview;
            line.failure = None;
            line.blocked_by = None;
        }
    }
    reason
}

/// If no pattern reads most misses, most hits or most sinkings, the program probably has other words for them.
fn unread_shots(runs: &[ScenarioRun]) -> Option<Doubt> {
    let kinds = [
        (ResultKind::Miss, "most misses"),
        (ResultKind::Hit, "most hits"),
        (ResultKind::Sunk, "most sinkings"),
    ];
    for (result, what) in kinds {
        let is_such_a_shot = |step: &&StepRun| {
            step.transcript.is_some()
                && !step.has_error
                && step.events.as_ref().is_some_and(|events| events.outcome().result == result)
        };
        let (unread, read): (Vec<_>, Vec<_>) = runs
            .iter()
            .flat_map(|run| &run.steps)
            .filter(is_such_a_shot)
            .partition(|step| step.performed.as_ref().is_some_and(|seen| seen.is_refusal));
        if unread.len() > read.len() {
            return Some(unreadable(what, unread[0].transcript.as_deref()?));
        }
    }
    None
}

pub fn unreadable(what: &str, example: &Transcript) -> Doubt {
    let cause = format_args!("the description cannot read what the game shows for {what}");
    Doubt { output: example.brief(), ..Doubt::new(DoubtKind::Unreadable, cause) }
}
