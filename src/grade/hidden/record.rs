//! What was played on one hidden fleet.

use crate::driver::{DriverError, ErrorKind, Start, Transcript};
use crate::game::{Action, Cell, Fixture, Phase, ResultKind};
use crate::scenario::Observation;
use crate::solver::Claim;

#[derive(Clone)]
pub struct Record {
    /// Games are numbered from 1. A reset begins another record of the same game.
    pub game: u64,
    pub opening: Result<Start, DriverError>,
    pub start_transcript: Option<Transcript>,
    /// A page that fails to start leaves this PNG.
    pub start_screenshot: Option<Vec<u8>>,
    /// These steps came before the reset that this record begins with.
    pub earlier: Vec<Step>,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    pub action: Action,
    pub kind: StepKind,
    /// The step performs this task of its criterion.
    pub task: Option<usize>,
    pub reply: Result<Option<Observation>, DriverError>,
    pub transcript: Option<Transcript>,
}

#[derive(Clone)]
pub enum StepKind {
    /// The program took this first shot at a cell.
    Shot(Claim),
    /// The program turned a first shot away. The shot stays out of the search.
    Rejected,
    /// A first shot met an error, or got no answer that says anything. That ends the record.
    Unanswered,
    /// This is a repeat or bad input. It claims only what the rules say, and the judge sees to the answer.
    Trial(Claim),
    Reset,
    AfterTheEnd,
}

impl Step {
    pub fn claim(&self) -> Option<&Claim> {
        match &self.kind {
            StepKind::Shot(claim) | StepKind::Trial(claim) => Some(claim),
            _ => None,
        }
    }

    pub fn seen(&self) -> Option<&Observation> {
        self.reply.as_ref().ok()?.as_ref()
    }

    pub fn cell(&self, fixture: &Fixture) -> Option<Cell> {
        let Action::Attack { at, .. } = &self.action else { return None };
        fixture.cell(at).ok()
    }
}

impl Record {
    pub fn claims(&self) -> Vec<Claim> {
        self.steps.iter().filter_map(Step::claim).cloned().collect()
    }

    /// Returns the step that makes the claim at this place.
    pub fn step_of_claim(&self, at: usize) -> usize {
        let claiming = (0..).zip(&self.steps).filter(|(_, step)| step.claim().is_some());
        claiming.map(|(index, _)| index).nth(at).unwrap_or(self.steps.len())
    }

    pub fn shots(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Shot(claim) => Some(claim),
            _ => None,
        })
    }

    /// An empty record fits any fleet, so a record counts only if it has a miss and a hit.
    pub fn has_hit_and_miss(&self) -> bool {
        self.shots().any(Claim::is_hit)
            && self.shots().any(|it| it.results.contains(ResultKind::Miss))
    }

    /// Returns the error that ended the game, if one did.
    pub fn error(&self) -> Option<&DriverError> {
        let last = self.steps.last().and_then(|step| step.reply.as_ref().err());
        last.or(self.opening.as_ref().err())
    }

    /// Returns whether the program ended the game at a hit, with shots to spare.
    pub fn is_won(&self, fixture: &Fixture) -> bool {
        let last = self.steps.iter().rfind(|step| matches!(step.kind, StepKind::Shot(_)));
        let is_a_win = |seen: &Observation| seen.phase == Some(Phase::Finished) && !seen.is_lost;
        last.is_some_and(|step| {
            step.seen().is_some_and(is_a_win) && step.claim().is_some_and(Claim::is_hit)
        }) && fixture
            .rules()
            .shot_budget
            .is_none_or(|budget| self.shots().count() < budget as usize)
    }

    pub fn has_hung(&self) -> bool {
        self.error().is_some_and(|error| error.kind == ErrorKind::Stopped)
    }

    /// Counts the game's resets, up to and including the one that this record begins with.
    pub fn resets(&self) -> usize {
        let steps = self.earlier.iter().chain(self.steps.first());
        steps.filter(|step| step.action == Action::Reset).count()
    }

    pub fn hits(&self) -> usize {
        self.shots().filter(|claim| claim.is_hit()).count()
    }

    /// Returns whether the two games share so many hits that they surely met one fleet.
    pub fn has_the_fleet_of(&self, other: &Self, fixture: &Fixture) -> bool {
        let is_shared = |own: &&Claim| own.is_hit() && other.shots().any(|it| it.at == own.at);
        !self.has_another_fleet_than(other)
            && 2 * self.shots().filter(is_shared).count() > fixture.cells_to_hit()
    }

    /// Returns whether one cell was a hit in one game and a miss in the other.
    pub fn has_another_fleet_than(&self, other: &Self) -> bool {
        let differs =
            |own: &Claim| other.shots().any(|it| it.at == own.at && it.is_hit() != own.is_hit());
        self.shots().any(differs)
    }
}
