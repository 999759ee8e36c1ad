//! Searches for the fleet of one game, and finds the criterion behind each thing that went wrong.

use std::rc::Rc;
use std::sync::Arc;

use super::case::Blame;
use super::record::{Record, StepKind};
use crate::criteria::Criterion;
use crate::driver::Start;
use crate::game::Fixture;
use crate::grade::blame::{owner_of_crash, owner_of_shot};
use crate::solver::{Fit, IgnoredEvidence, fit, hits_against_cells};

const ONLY_THE_END: IgnoredEvidence = IgnoredEvidence { end: true, sinking: false };
const ONLY_SINKING: IgnoredEvidence = IgnoredEvidence { end: false, sinking: true };

/// Says what a game that goes wrong says about the way that the program lays its ships.
#[derive(Clone, Copy)]
pub struct LayoutBlame {
    /// This line pays for a game that does not start, or that no fleet explains.
    pub line: Criterion,
    /// A bad layout can also look like a wrong end or a wrong sinking. It is blamed for these.
    pub takes: IgnoredEvidence,
}

pub struct Examined {
    pub record: Rc<Record>,
    /// This fleet explains the game, once this evidence is ignored.
    pub fleet: Option<(Arc<Fixture>, IgnoredEvidence)>,
    /// Each blame comes with a fleet that explains the steps before it.
    pub blames: Vec<(Blame, Arc<Fixture>)>,
    pub is_undecided: bool,
}

impl Examined {
    /// `ignored` is what other games have shown to be wrong already.
    pub fn new(
        fixture: &Fixture,
        record: Rc<Record>,
        ignored: IgnoredEvidence,
        layout: LayoutBlame,
    ) -> Self {
        let claims = record.claims();
        let fit_without = |ignored: IgnoredEvidence| {
            let (fixture, claims) = ignored.apply(fixture, &claims);
            fit(&fixture, &claims)
        };
        let mut examined =
            Self { record: record.clone(), fleet: None, blames: Vec::new(), is_undecided: false };
        let found = match fit_without(ignored) {
            Fit::Undecided => return Self { is_undecided: true, ..examined },
            Fit::Fleet(placed) => {
                examined.blame_refusals_and_crashes(fixture, &placed, usize::MAX, layout);
                return Self { fleet: Some((placed, ignored)), ..examined };
            }
            Fit::Contradiction(found) => found,
        };
        let (mut criterion, mut reason) = (layout.line, found.reason);
        // We ignore one kind of evidence at a time. Without both, nearly any fleet would fit.
        for (more, blamed) in
            [(ONLY_THE_END, Criterion::GameEnd), (ONLY_SINKING, Criterion::Sinking)]
        {
            if layout.takes.and(more) == layout.takes {
                continue;
            }
            let more = ignored.and(more);
            match fit_without(more) {
                Fit::Fleet(placed) => {
                    (examined.fleet, criterion) = (Some((placed, more)), blamed);
                    break;
                }
                Fit::Undecided => return Self { is_undecided: true, ..examined },
                Fit::Contradiction(_) => {}
            }
        }
        let counted = hits_against_cells(fixture, &claims);
        if criterion == layout.line && !reason.contains(&counted) {
            reason += &format!(". The whole game had {counted}");
        }
        let step = record.step_of_claim(found.at);
        examined.blame_refusals_and_crashes(fixture, &found.before, step, layout);
        examined
            .blames
            .push((Blame { criterion, step: Some(step), reason: Some(reason) }, found.before));
        examined
    }

    pub fn has_bad_layout(&self) -> bool {
        self.has_no_fleet() || self.record.opening.is_err()
    }

    pub fn has_no_fleet(&self) -> bool {
        self.fleet.is_none() && !self.is_undecided
    }

    /// Blames a start that fails, and each first shot before `end` that is refused or meets an error.
    fn blame_refusals_and_crashes(
        &mut self,
        fixture: &Fixture,
        placed: &Arc<Fixture>,
        end: usize,
        layout: LayoutBlame,
    ) {
        let record = self.record.clone();
        let mut blame = |criterion, step| {
            if !self.blames.iter().any(|(blame, _)| blame.criterion == criterion) {
                self.blames.push((Blame { criterion, step, reason: None }, placed.clone()));
            }
        };
        if !matches!(record.opening, Ok(Start::Started(_) | Start::Unsupported)) {
            blame(layout.line, None);
        }
        for (index, step) in record.steps.iter().enumerate().take(end) {
            let Some(cell) = step.cell(fixture) else { continue };
            match step.kind {
                StepKind::Rejected => blame(owner_of_shot(fixture, cell), Some(index)),
                StepKind::Unanswered if step.reply.is_err() => {
                    blame(owner_of_crash(fixture, &record.claims(), cell), Some(index));
                }
                _ => {}
            }
        }
    }
}
