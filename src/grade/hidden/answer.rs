//! What an observation claims about a hidden fleet. Only the keys that count are read.

use super::record::StepKind;
use crate::game::{Cell, Counter, Fixture, Mark, Phase, Player, ResultKind, Winner};
use crate::scenario::{Observation, Results, Subject, Value};
use crate::solver::Claim;
use crate::verify::{JudgingPolicy, Tolerance};

pub struct AnswerReader<'a> {
    pub fixture: &'a Fixture,
    pub policy: &'a JudgingPolicy,
    /// A computer has shot back in this game, and so may win it.
    pub has_opponent: bool,
}

impl AnswerReader<'_> {
    /// Reads the answer to a first shot at this cell.
    pub fn shot(&self, cell: Cell, before: &Observation, seen: &Observation) -> StepKind {
        let Some(said) = self.said(cell, seen) else { return StepKind::Unanswered };
        let strict = Tolerance::default();
        let tolerance = self.policy.tolerance.as_ref().unwrap_or(&strict);
        let may_be = |&result: &ResultKind| said.meets(tolerance.accepted(result, None));
        let mut results: Results = [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk]
            .into_iter()
            .filter(may_be)
            .collect();
        if results == Results::default() {
            return StepKind::Rejected;
        }
        if results == Results::HIT_OR_SUNK {
            results = self.sinking_by_counter(before, seen).map_or(results, Results::from);
        }
        let mut claim = Claim::new(self.fixture.notation().write(cell), results);
        claim.ends = self.ends(seen);
        if let Some(id) = seen.ship.as_ref().get()
            && self.counts(Subject::Ship)
            && claim.is_hit()
        {
            claim.ship = self.fixture.fleet(Player::Two).index_of(id);
        }
        // The news of a loss may take the place of the news of a sinking.
        StepKind::Shot(if self.is_cut_short(seen) { claim.without_sinking() } else { claim })
    }

    /// Returns whether the game is over, if that is shown and the rules have a say in it.
    pub fn ends(&self, seen: &Observation) -> Option<bool> {
        match seen.phase {
            _ if self.is_cut_short(seen) => None,
            Some(phase) if self.counts(Subject::Phase) => Some(phase == Phase::Finished),
            _ if self.counts(Subject::Winner) && seen.winner.get() == Some(Winner::One) => {
                Some(true)
            }
            _ => None,
        }
    }

    /// With a budget and nobody shooting back, `lost` means only that it is spent.
    fn is_cut_short(&self, seen: &Observation) -> bool {
        seen.is_lost && (self.has_opponent || self.fixture.rules().shot_budget.is_none())
    }

    /// Returns no results for a refusal, and `None` if the answer tells no hit from a miss.
    fn said(&self, cell: Cell, seen: &Observation) -> Option<Results> {
        if seen.is_refusal {
            return Some(Results::default());
        }
        if self.counts(Subject::Result) {
            return seen.result.filter(|said| !said.says_nothing());
        }
        let mark = seen.value(&Subject::Cell(Player::One, cell))?;
        let marks = [
            (Mark::Miss, ResultKind::Miss),
            (Mark::Hit, ResultKind::Hit),
            (Mark::Sunk, ResultKind::Sunk),
        ];
        Some(
            marks
                .into_iter()
                .filter(|&(own, _)| mark.may_mean(&Value::word(own)))
                .map(|(_, it)| it)
                .collect(),
        )
    }

    fn sinking_by_counter(&self, before: &Observation, seen: &Observation) -> Option<ResultKind> {
        let has_moved = |counter| {
            let [old, new] = [before, seen].map(|it| it.sides[Player::One].counters[counter]);
            self.counts(Subject::Counter(Player::One, counter)).then_some(old? != new?)
        };
        // A ship that cannot sink still leaves `remaining`.
        let has_sunk = match has_moved(Counter::Sunk) {
            None if self.fixture.rules().can_sink(1) => has_moved(Counter::Remaining)?,
            by_sunk => by_sunk?,
        };
        Some(if has_sunk { ResultKind::Sunk } else { ResultKind::Hit })
    }

    fn counts(&self, subject: Subject) -> bool {
        self.policy.keys.includes(&subject)
    }
}
