//! Takes one submission through the stages, under an assignment.

use std::path::Path;

use super::assignment::Assignment;
use super::choose_lines::keep_chosen_lines;
use super::explain::Explainer;
use super::feedback::{Feedback, Findings};
use super::judge::judge;
use super::log::Log;
use super::play::play;
use super::prepare::{Company, Work, prepare};
use super::result::{GradedBy, GradingResult};
use super::review::{Caution, review_unsure_lines, send_to_review};
use super::undescribed::work_out;
use crate::criteria::FleetSource;
use crate::driver::{Auto, Driver, DriverError, Launcher, unplayable};
use crate::infer::STAGES;
use crate::progress::Progress;
use crate::verify::{Run, Selection};

pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    pub launcher: Launcher<'a>,
    /// The seed chooses the shots at hidden fleets.
    pub seed: u64,
    /// If this is set, only the rubric lines with these names are reported.
    pub chosen_lines: Option<Vec<String>>,
    /// A class has one bar for all its submissions, so this is set only if there is just one.
    pub shows_progress: bool,
    explainer: Explainer<'a>,
    caution: Caution,
}

impl<'a> Grader<'a> {
    pub fn new(assignment: &'a Assignment, launcher: Launcher<'a>) -> Self {
        Self {
            assignment,
            launcher,
            seed: 1,
            chosen_lines: None,
            caution: Caution::None,
            shows_progress: false,
            explainer: Explainer::new(assignment),
        }
    }

    pub fn grade(&self, work: Work<'_>, company: Company) -> GradingResult {
        let log = Log::start();
        let result = match (self.assignment.driver.auto(), work) {
            (Some(auto), Ok(folder)) => self.grade_undescribed(auto, folder, company),
            _ => self.grade_on(&mut *self.prepare(work, company)),
        };
        GradingResult { log: log.finish(), ..result }
    }

    /// Works out the submission's description, and then grades it as if that were its override.
    fn grade_undescribed(&self, auto: &Auto, folder: &Path, company: Company) -> GradingResult {
        let progress = if self.shows_progress {
            Progress::new("Working out the description", STAGES + 1)
        } else {
            Progress::hidden()
        };
        let (worked_out, own) = work_out(self.assignment, auto, &self.launcher, folder, &progress);
        progress.advance(usize::from(own.is_ok()));
        let result = match &own {
            Ok(assignment) => {
                let (description, build) = (&assignment.driver, assignment.build.as_ref());
                let launcher = Launcher { description, build, ..self.launcher.clone() };
                let chosen_lines = self.chosen_lines.clone();
                let grader = Grader {
                    seed: self.seed,
                    chosen_lines,
                    caution: Caution::AboutTheWords,
                    ..Grader::new(assignment, launcher)
                };
                grader.grade_on(&mut *grader.prepare(Ok(folder), company))
            }
            Err(doubt) => self.grade_on(&mut *unplayable(DriverError::in_doubt(doubt.clone()))),
        };
        GradingResult { worked_out: Some(worked_out), ..result }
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
        let seems_another_fleet =
            recorded.hidden.as_ref().is_some_and(|it| it.other_lengths.is_some());
        let caution = if seems_another_fleet && self.caution != Caution::None {
            Caution::AboutTheFleet
        } else {
            self.caution
        };
        let unsure = review_unsure_lines(&mut lines, &run.scenarios, &assignment.rubric, caution);
        let review = review.or(unsure);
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
            worked_out: None,
        }
    }
}
