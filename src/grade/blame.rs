//! Decides which criterion pays for a failure in a step that any game may have: a start, the placing
//! of a ship, or a first shot at a cell. Every other failure belongs to the line that was being played.

use crate::criteria::Criterion;
use crate::game::{Action, Cell, Fixture, ResultKind};
use crate::scenario::{Body, Results, Subject};
use crate::solver::{Claim, Search};
use crate::verify::ScenarioRun;

/// Returns the criterion that the run's first failure is about, if its step is of such a kind.
pub fn owner_of_failure(run: &ScenarioRun) -> Option<Criterion> {
    let Body::Steps(fixture, _) = &run.scenario.body else {
        // A fleet with a bad ship on the border also has legal ships there, which may cause an error.
        return (run.scenario.is_extra && run.error.is_some()).then_some(Criterion::LegalFleets);
    };
    // The same fleet has been played without the refused ship, so that ship is the cause.
    if run.scenario.refused_ship.is_some() {
        return None;
    }
    let Some(step) = run.first_failed_step() else { return Some(Criterion::LegalFleets) };
    let expected = step.events.as_ref()?.outcome().result;
    if matches!(expected, ResultKind::Placed | ResultKind::Ready) {
        return Some(Criterion::LegalFleets);
    }
    let Some(Action::Attack { at, .. }) = &step.step.action else { return None };
    let Ok(cell) = fixture.cell(at) else { return None };
    if !expected.is_shot() {
        return None;
    }
    let answer = match &step.performed {
        Some(seen) if !seen.is_refusal => seen.result,
        _ => None,
    };
    let is_only_about_sinking = expected != ResultKind::Miss
        && answer.is_some_and(|answer| answer.is_within(Results::HIT_OR_SUNK));
    let wrong_subject =
        step.checks.iter().find(|judged| judged.differs()).map(|judged| &judged.check.subject);
    Some(match wrong_subject {
        Some(Subject::Phase | Subject::Winner) => Criterion::GameEnd,
        Some(Subject::Turn) => Criterion::Turns,
        _ if answer == Some(ResultKind::Ignored.into()) => Criterion::GameEnd,
        Some(Subject::Result) if is_only_about_sinking => Criterion::Sinking,
        None if expected == ResultKind::Sunk => Criterion::Sinking,
        _ => owner_of_shot(fixture, cell),
    })
}

/// Returns the criterion that pays for a first shot at this cell, if nothing more is known.
pub fn owner_of_shot(fixture: &Fixture, cell: Cell) -> Criterion {
    if fixture.size().is_on_edge(cell) { Criterion::Edges } else { Criterion::HitAndMiss }
}

/// A crash on a hidden fleet gives no answer, so we can only guess what the shot would have done.
/// The end or a sinking pays if it could have come just then, and none has been seen to work.
/// `claims` are the game's answers before the crash.
pub fn owner_of_crash(fixture: &Fixture, claims: &[Claim], cell: Cell) -> Criterion {
    let sinking = Claim::new(fixture.notation().write(cell), ResultKind::Sunk);
    let with_sinking = [claims, &[sinking]].concat();
    let search = Search { fixture, claims: &with_sinking, work: Search::FULL_WORK / 8 };
    if search.run().fleet().is_some() {
        let hits: Vec<_> = claims.iter().filter(|claim| claim.is_hit()).collect();
        if hits.len() + 1 == fixture.cells_to_hit() {
            return Criterion::GameEnd;
        }
        if !hits.is_empty() && !hits.iter().any(|hit| hit.results.contains(ResultKind::Sunk)) {
            return Criterion::Sinking;
        }
    }
    owner_of_shot(fixture, cell)
}
