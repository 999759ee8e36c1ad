//! Takes one submission through the stages, under an assignment.

use super::assignment::Assignment;
use super::choose_lines::keep_chosen_lines;
use super::explain::Explainer;
use super::feedback::{Feedback, Findings};
use super::judge::judge;
use super::log::Log;
use super::play::play;
use super::prepare::{Company, Work, prepare};
use super::result::{GradedBy, GradingResult};
use super::review::send_to_review;
use crate::criteria::FleetSource;
use crate::driver::{Driver, Launcher};
use crate::verify::{Run, Selection};

pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    pub launcher: Launcher<'a>,
    /// The seed chooses the shots at hidden fleets.
    pub seed: u64,
    /// If this is set, only the rubric lines with these names are reported.
    pub chosen_lines: Option<Vec<String>>,
    explainer: Explainer<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(assignment: &'a Assignment, launcher: Launcher<'a>) -> Self {
        Self {
            assignment,
            launcher,
            seed: 1,
            chosen_lines: None,
            explainer: Explainer::new(assignment),
        }
    }

    pub fn grade(&self, work: Work<'_>, company: Company) -> GradingResult {
        let log = Log::start();
        let result = self.grade_on(&mut *self.prepare(work, company));
        GradingResult { log: log.finish(), ..result }
    }

    pub fn prepare(&self, work: Work<'_>, company: Company) -> Box<dyn Driver> {
        let layouts = &self.assignment.layouts;
        let game = match self.assignment.ordinary_setup() {
            Some(placed) if layouts.source != FleetSource::Hidden => placed,
            _ => layouts.fixture.setup(),
        };
        prepare(&self.launcher, work, &game, company)
    }

    pub(super) fn grade_on(&self, driver: &mut dyn Driver) -> GradingResult {
        let assignment = self.assignment;
        let mut recorded = play(assignment, driver, self.seed);
        let mut lines = judge(&assignment.rubric, &recorded);

        let mut run = Run::new(
            assignment.driver.target_name(),
            recorded.games.into_iter().map(|game| game.run).collect(),
            Selection { policy: assignment.policy.clone(), ..Selection::default() },
        );
        if let Some(chosen) = &self.chosen_lines {
            keep_chosen_lines(chosen, &mut lines, &mut run.scenarios, recorded.hidden.as_mut());
        }
        let review = send_to_review(&mut lines, &run.scenarios, driver.doubt().or(recorded.doubt));
        let doubtful_exception = driver.doubtful_exception().map(str::to_owned);
        let is_leaky = recorded.leaked_failure.is_some();
        let notes = self.explainer.explain(&mut lines, &mut run, driver, is_leaky);
        let findings = Findings {
            lines: &lines,
            run: &run,
            stopped: recorded.stopped.as_ref(),
            hidden: recorded.hidden.as_ref(),
            ungraded: &notes,
        };
        let mut feedback = Feedback::new(&findings, &assignment.terms());
        // The page may have stayed on some other screen, although every step was taken.
        if review.is_some() && recorded.stopped.is_none() && assignment.driver.is_page() {
            _ = driver.start(&assignment.layouts.fixture.setup(), None);
            if let Some(png) = driver.screenshot() {
                feedback.show_start(png);
            }
        }
        GradingResult {
            graded_by: GradedBy::Rubric,
            confinement: self.launcher.confined_line(),
            review,
            feedback,
            run,
            lines,
            stopped: recorded.stopped,
            hidden: recorded.hidden,
            doubtful_exception,
            log: String::new(),
        }
    }
}
