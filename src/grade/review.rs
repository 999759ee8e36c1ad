//! Decides which lost lines rest on doubtful evidence, and so go to a person.

use super::assignment::RubricLine;
use super::line::{GradedLine, LineVerdict};
use crate::criteria::Criterion;
use crate::driver::{Doubt, DoubtKind, Transcript};
use crate::game::{Action, Phase, ResultKind};
use crate::scenario::Subject;
use crate::verify::{ScenarioRun, StepRun};
use crate::wording::list;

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
            line.leave_for_review();
        }
    }
    reason
}

/// Says how far the description can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caution {
    /// A teacher wrote it.
    None,
    /// It was worked out, so the game may have words that it lacks.
    AboutTheWords,
    /// It was worked out, and the graded games seem to have other ships than it names.
    AboutTheFleet,
}

/// Marks the lines that a description which was worked out cannot decide, and returns the reason if there are any.
pub fn review_unsure_lines(
    lines: &mut [GradedLine],
    runs: &[ScenarioRun],
    rubric: &[RubricLine],
    caution: Caution,
) -> Option<Doubt> {
    let mut reasons: Vec<(String, Vec<String>)> = Vec::new();
    let mut output = Vec::new();
    for line in lines {
        let unreadable = rubric
            .iter()
            .find(|own| own.name == line.name)
            .and_then(|own| own.why_unreadable.clone());
        let Some(why) = unreadable.or_else(|| why_unsure(line, runs, caution).map(String::from))
        else {
            continue;
        };
        if output.is_empty()
            && let Some(transcript) = line.failure.as_ref().and_then(|it| it.transcript.as_ref())
        {
            output = transcript.brief();
        }
        line.why_unsure = Some(why.clone());
        match reasons.iter_mut().find(|(own, _)| *own == why) {
            Some((_, names)) => names.push(line.name.clone()),
            None => reasons.push((why, vec![line.name.clone()])),
        }
        line.leave_for_review();
    }
    let causes: Vec<_> = reasons
        .iter()
        .map(|(why, names)| format!("{} cannot be judged, since {why}", list(names)))
        .collect();
    (!causes.is_empty())
        .then(|| Doubt { output, ..Doubt::new(DoubtKind::Unsure, causes.join("; ")) })
}

fn why_unsure(line: &GradedLine, runs: &[ScenarioRun], caution: Caution) -> Option<&'static str> {
    if caution == Caution::None
        || matches!(line.verdict, LineVerdict::Holds | LineVerdict::NeedsReview)
    {
        return None;
    }
    let Some(failure) = &line.failure else { return Some("no game showed it") };
    let step = runs.iter().find(|run| failure.is_in(run)).and_then(ScenarioRun::first_failed_step);
    let is_a_shot =
        step.and_then(|it| it.events.as_ref()).is_some_and(|it| it.outcome().result.is_shot());
    let is_rejection =
        step.is_some() && !is_a_shot && failure.actions.last() != Some(&Action::Reset);
    if let Some(error) = &failure.error {
        let has_typed_nothing = failure
            .transcript
            .as_ref()
            .is_some_and(|it| it.exchanges.iter().all(|it| it.input.is_none()));
        // A runtime's report is about the learner's code, unless our setup lines may have met another question.
        let is_a_crash = error.names_a_line() && (step.is_some() || has_typed_nothing);
        let is_a_hang_or_a_signal =
            is_a_shot && error.symptom.is_none() && failure.screenshot.is_none();
        let why =
            "the game did not go on as it had in the games that the description was made from";
        return (!is_a_crash && !is_a_hang_or_a_signal && !is_rejection).then_some(why);
    }
    let seen = step.filter(|_step| is_a_shot)?.performed.as_ref()?;
    let is_about_the_end = failure.differences.iter().any(|it| it.check.subject == Subject::Phase);
    if seen.is_refusal {
        Some("no pattern reads one of the game's answers")
    } else if line.criterion > Some(Criterion::Edges)
        && seen.result == Some(ResultKind::Invalid.into())
    {
        Some("the game refused a good shot, so we may have been typing at another question")
    } else if is_about_the_end && seen.phase == Some(Phase::Playing) {
        Some("no pattern reads the end of one of its games")
    } else {
        (caution == Caution::AboutTheFleet)
            .then_some("the lengths of the game's ships are not certain")
    }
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
