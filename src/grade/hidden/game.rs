//! One game on a hidden fleet, as it is played and recorded.

use super::answer::AnswerReader;
use super::record::{Record, Step, StepKind};
use super::targeting::Targeting;
use crate::driver::{Driver, Start};
use crate::game::{
    Action, Cell, CellSet, Coordinate, Mark, Phase, Placement, Player, ResultKind, Touching,
};
use crate::scenario::{Observation, Symbols};
use crate::solver::Claim;

pub struct HiddenGame<'a> {
    driver: &'a mut dyn Driver,
    reader: AnswerReader<'a>,
    pub targeting: Targeting,
    avoided: CellSet,
    pub record: Record,
    /// These are the records of the fleets before each reset.
    closed: Vec<Record>,
    /// This is `None` once the program can take no more.
    latest: Option<Observation>,
}

impl<'a> HiddenGame<'a> {
    pub fn start(
        driver: &'a mut dyn Driver,
        reader: AnswerReader<'a>,
        game: u64,
        avoided: CellSet,
    ) -> Self {
        let opening = driver.start(&reader.fixture.setup(), None);
        let latest =
            if let Ok(Start::Started(seen)) = &opening { Some((**seen).clone()) } else { None };
        let record = Record {
            game,
            start_transcript: driver.transcript(),
            start_screenshot: if opening.is_err() { driver.screenshot() } else { None },
            opening,
            earlier: Vec::new(),
            steps: Vec::new(),
        };
        let targeting = Targeting::new(reader.fixture, avoided);
        Self { driver, reader, targeting, avoided, record, closed: Vec::new(), latest }
    }

    pub fn is_playing(&self) -> bool {
        self.latest.as_ref().is_some_and(|seen| !is_over(seen))
    }

    pub fn is_lost(&self) -> bool {
        self.latest.as_ref().is_some_and(|seen| seen.is_lost)
    }

    /// Returns the claim if the shot was taken, and the ship that seems to have sunk.
    pub fn shoot(&mut self, cell: Cell, task: Option<usize>) -> (Option<Claim>, Option<Placement>) {
        let (fixture, before) = (self.reader.fixture, self.latest.clone().unwrap_or_default());
        let may_be_marked = fixture.rules().marks_water() && self.is_near_a_hit(cell);
        let at = fixture.notation().write(cell);
        self.act(Action::attack(at.clone()), task, |reader, seen| {
            match seen.map_or(StepKind::Unanswered, |seen| reader.shot(cell, &before, seen)) {
                StepKind::Rejected if may_be_marked => {
                    StepKind::Trial(Claim::new(at, ResultKind::Repeat))
                }
                kind => kind,
            }
        });
        let claim = self.record.steps.last().and_then(Step::claim).cloned();
        let wreck = self.targeting.learn(cell, claim.as_ref());
        self.skip_marked_water();
        (claim, wreck)
    }

    /// Makes an attack that the rules turn away with this result.
    pub fn try_out(&mut self, at: Coordinate, result: ResultKind, task: usize) {
        if self.is_playing() {
            self.act(Action::attack(at.clone()), Some(task), |reader, seen| match seen {
                Some(seen) => {
                    StepKind::Trial(Claim { ends: reader.ends(seen), ..Claim::new(at, result) })
                }
                None => StepKind::Trial(Claim::new(at, result)),
            });
        }
    }

    pub fn shoot_after_the_end(&mut self, cell: Cell) {
        if self.latest.as_ref().is_some_and(is_over) {
            let at = self.reader.fixture.notation().write(cell);
            self.act(Action::attack(at), None, |_, _| StepKind::AfterTheEnd);
        }
    }

    /// Begins another record, unless the program has no reset just now. Returns whether it did.
    pub fn reset(&mut self, task: usize) -> bool {
        let was_playing = self.is_playing();
        if self.latest.is_none() {
            return false;
        }
        self.act(Action::Reset, Some(task), |_, _| StepKind::Reset);
        let Some(reset) = self.record.steps.pop() else { return false };
        let is_performed = reset.seen().is_some();
        if was_playing && matches!(reset.reply, Ok(None)) {
            return false;
        }
        self.closed.push(self.record.clone());
        self.record.earlier.append(&mut self.record.steps);
        self.record.steps.push(reset);
        self.targeting = Targeting::new(self.reader.fixture, self.avoided);
        is_performed
    }

    /// A program that refuses every cell from some point on has ended its game without saying so.
    /// The first of those shots is then one after the end.
    pub fn drop_closing_refusals(&mut self) {
        let is_wholly_hit = self.record.shots().filter(|it| it.is_hit()).count()
            == self.reader.fixture.cells_to_hit();
        let steps = &mut self.record.steps;
        let is_refused = |step: &Step| match step.kind {
            StepKind::Rejected => true,
            StepKind::Unanswered => is_wholly_hit && step.reply.is_err(),
            _ => false,
        };
        let first = steps.iter().rposition(|step| !is_refused(step)).map_or(0, |last| last + 1);
        if first < steps.len() {
            steps.truncate(first + 1);
            // No game is over before its first shot.
            if steps[..first].iter().any(|step| matches!(step.kind, StepKind::Shot(_))) {
                steps[first].kind = StepKind::AfterTheEnd;
            }
        }
    }

    pub fn into_records(self) -> Vec<Record> {
        self.closed.into_iter().chain([self.record]).collect()
    }

    /// Where ships may not touch, a game may mark water beside a hit unasked, and take no shot there.
    fn skip_marked_water(&mut self) {
        if self.reader.fixture.rules().touching == Touching::Allowed {
            return;
        }
        let board = self.latest.as_ref().and_then(|seen| seen.sides[Player::One].board.as_ref());
        let Some(board) = board else { return };
        for cell in board.size().cells().filter(|&cell| board.at(cell) == Symbols::of(Mark::Miss)) {
            if self.targeting.is_new(cell) && self.is_near_a_hit(cell) {
                self.targeting.learn(cell, None);
            }
        }
    }

    fn is_near_a_hit(&self, cell: Cell) -> bool {
        let (fixture, mut hits) =
            (self.reader.fixture, self.record.shots().filter(|it| it.is_hit()));
        let near = Placement::from(cell).surroundings(fixture.size());
        hits.any(|hit| fixture.cell(&hit.at).is_ok_and(|hit| near.contains(hit)))
    }

    fn act(
        &mut self,
        action: Action,
        task: Option<usize>,
        kind: impl FnOnce(&AnswerReader<'_>, Option<&Observation>) -> StepKind,
    ) {
        let reply = self.driver.act(&action, None);
        let seen = reply.as_ref().ok().and_then(Option::as_ref);
        self.reader.has_opponent |= seen.is_some_and(|seen| seen.computer_replied);
        let kind = kind(&self.reader, seen);
        if reply.is_err() || matches!(kind, StepKind::Unanswered) {
            self.latest = None;
        } else if let Some(seen) = seen {
            self.latest = Some(seen.clone());
        }
        self.record.steps.push(Step {
            action,
            kind,
            task,
            reply,
            transcript: self.driver.transcript(),
        });
    }
}

fn is_over(seen: &Observation) -> bool {
    seen.is_lost || seen.phase == Some(Phase::Finished) || seen.winner.get().is_some()
}
