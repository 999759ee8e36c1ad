//! What has been played on hidden fleets so far, and which criterion pays for each failure.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::case::{Blame, Case};
use super::case_writer::CaseWriter;
use super::examined::{Examined, LayoutBlame};
use super::record::Record;
use super::shooter::Shooter;
use super::steering::Tactics;
use crate::criteria::{Criterion, Limits};
use crate::driver::Driver;
use crate::game::{CellSet, Fixture};
use crate::grade::assignment::Assignment;
use crate::solver::IgnoredEvidence;

/// A criterion's situation must be reached within this many games.
pub const MOST_GAMES: usize = 50;
/// Each hang costs a timeout.
pub const MOST_HANGS: usize = 2;
pub const UNDECIDED: &str = "the search for a fleet reached its limit";

pub struct Examiner<'a> {
    pub assignment: &'a Assignment,
    pub shooter: Shooter<'a>,
    pub layout: LayoutBlame,
    /// If the marks are wrong at plain shots, this line pays, and the others are judged without them.
    pub line_for_marks: Option<Criterion>,
    pub clean_games: Vec<Examined>,
    pub cases: Vec<Case>,
    /// These criteria cannot hold, even if none of their cases fails.
    pub why_not_shown: BTreeMap<Criterion, &'static str>,
}

impl<'a> Examiner<'a> {
    pub fn new(assignment: &'a Assignment, driver: &'a mut dyn Driver, seed: u64) -> Self {
        let tactics = Tactics {
            fixture: &assignment.layouts.fixture,
            policy: &assignment.policy,
            limits: Limits::of(&assignment.driver),
            seed,
            avoided: CellSet::default(),
        };
        let line = assignment.criteria().find(|&it| it == Criterion::LegalFleets);
        Self {
            assignment,
            shooter: Shooter::new(driver, tactics),
            layout: LayoutBlame {
                line: line.unwrap_or(Criterion::HitAndMiss),
                takes: IgnoredEvidence::default(),
            },
            line_for_marks: None,
            clean_games: Vec::new(),
            cases: Vec::new(),
            why_not_shown: BTreeMap::new(),
        }
    }

    pub fn examine(&self, record: Rc<Record>, ignored: IgnoredEvidence) -> Examined {
        Examined::new(&self.assignment.layouts.fixture, record, ignored, self.layout)
    }

    pub fn clean_blames(&self) -> impl Iterator<Item = &Blame> {
        self.clean_games.iter().flat_map(|game| &game.blames).map(|(blame, _)| blame)
    }

    /// If this is true, a first shot that goes wrong on the border shows nothing about the border.
    pub fn has_trouble_off_the_border(&self) -> bool {
        self.clean_blames().any(|it| {
            it.criterion == Criterion::HitAndMiss && it.step.is_some() && it.reason.is_none()
        })
    }

    /// Gives each thing that went wrong in a game to the criterion that pays for it.
    pub fn assign_failures(&mut self, game: &Examined, ignored: IgnoredEvidence) {
        for (blame, placed) in &game.blames {
            let case = self.case(blame.criterion, game, placed, ignored, Some(blame.clone()));
            let has_failed = case.as_ref().is_some_and(|case| case.run.verdict.is_failure());
            if !has_failed && blame.reason.is_some() {
                self.why_not_shown.insert(blame.criterion, "its answers fit no fleet");
            }
            self.cases.extend(case);
        }
    }

    pub fn has_blame_for(&self, criterion: Criterion) -> bool {
        self.cases.iter().any(|case| case.criterion == criterion && case.blame.is_some())
    }

    /// The criterion is blocked by whatever went wrong in the clean games, or else it is not shown.
    pub fn give_up(&mut self, criterion: Criterion) {
        self.why_not_shown.entry(criterion).or_insert("play never came to it");
        if self.has_blame_for(criterion) {
            return;
        }
        let blames = self
            .clean_games
            .iter()
            .flat_map(|game| game.blames.iter().map(move |blame| (game, blame)));
        let worst = blames.min_by_key(|(game, (blame, _))| (!game.has_no_fleet(), blame.criterion));
        if let Some((game, (blame, placed))) = worst
            && let Some(case) = self.case(
                blame.criterion,
                game,
                placed,
                IgnoredEvidence::default(),
                Some(blame.clone()),
            )
        {
            self.cases.push(case.blocking(criterion));
        }
    }

    pub fn case(
        &self,
        criterion: Criterion,
        game: &Examined,
        placed: &Fixture,
        ignored: IgnoredEvidence,
        blame: Option<Blame>,
    ) -> Option<Case> {
        let mut policy = self.assignment.policy_for(Some(criterion));
        if self.line_for_marks.is_some_and(|paying| paying != criterion) {
            policy.keys = policy.keys.without_marks();
        }
        CaseWriter::new(self.assignment, criterion, policy, &game.record, ignored, blame)?
            .on_the_best_fleet(placed)
    }
}
