//! Grading with no assignment: each scenario is a line of its own, worth its weight.

use std::sync::Arc;

use super::feedback::{Feedback, Findings, Terms};
use super::line::{GradedLine, LineVerdict};
use super::log::Log;
use super::prepare::{Company, Work, prepare};
use super::result::{GradedBy, GradingResult};
use super::review::send_to_review;
use crate::diagnose::run_and_diagnose;
use crate::driver::{ConfinedLine, Doubt, Launcher};
use crate::game::{Keyword, ResultKind};
use crate::scenario::{Body, Check, Key, Results, Scenario, Subject, Value};
use crate::verify::{CheckVerdict, Failure, Judged, Keys, Run, ScenarioRun, Selection, Verdict};

pub struct ScenarioGrader<'a> {
    /// There must be at least one scenario.
    pub scenarios: &'a [Arc<Scenario>],
    pub selection: &'a Selection,
    pub launcher: Launcher<'a>,
}

impl ScenarioGrader<'_> {
    pub fn grade(&self, work: Work<'_>, company: Company) -> GradingResult {
        let log = Log::start();
        let mut driver = prepare(&self.launcher, work, &self.scenarios[0].fixture.setup, company);
        let target = self.launcher.description.target_name();
        let run = run_and_diagnose(self.scenarios, self.selection, &mut *driver, target, || {});
        let result = grade_by_scenario(run, driver.doubt());
        // The program ends with its driver, and the log should tell of that.
        drop(driver);
        GradingResult { log: log.finish(), confinement: self.launcher.confined_line(), ..result }
    }
}

/// The keys are `result` and, if a scenario has an illegal fleet, whether that is refused.
pub fn default_keys(scenarios: &[Arc<Scenario>]) -> Keys {
    if scenarios.iter().any(|scenario| matches!(scenario.body, Body::SetupError(_))) {
        Keys::only([Key::Result.word(), Subject::SetupError.key()])
    } else {
        Keys::only([Key::Result.word()])
    }
}

/// A manual scenario is not graded, and nor is one in which these keys leave nothing to check.
pub fn can_grade(scenario: &Scenario, keys: &Keys) -> bool {
    let counts = |check: &Check| keys.includes(&check.subject) && !check.subject.is_staging();
    match &scenario.body {
        Body::Steps(_, steps) => steps.iter().flat_map(|step| &step.checks).any(counts),
        Body::SetupError(check) => counts(check),
        Body::Manual(_) => false,
    }
}

/// A line has its scenario's name, and also its fixture's if the scenarios have several.
pub fn line_names(scenarios: &[Arc<Scenario>]) -> Vec<String> {
    let fixture_name = |scenario: &Scenario| scenario.fixture.setup.name.clone();
    let is_one_fixture =
        scenarios.windows(2).all(|pair| fixture_name(&pair[0]) == fixture_name(&pair[1]));
    let name = |scenario: &Arc<Scenario>| {
        let name = scenario.name.clone();
        if is_one_fixture { name } else { format!("{name} ({})", fixture_name(scenario)) }
    };
    scenarios.iter().map(name).collect()
}

/// `doubt` is whatever may have spoiled all the games.
pub fn grade_by_scenario(run: Run, doubt: Option<Doubt>) -> GradingResult {
    let scenarios: Vec<_> = run.scenarios.iter().map(|game| game.scenario.clone()).collect();
    let mut lines = Vec::new();
    for (place, (game, name)) in run.scenarios.iter().zip(line_names(&scenarios)).enumerate() {
        if !can_grade(&game.scenario, &run.selection.policy.keys) {
            continue;
        }
        lines.push(GradedLine {
            name,
            criterion: None,
            max_points: game.scenario.weight,
            verdict: verdict(game),
            runs: place..place + 1,
            failure: Failure::first_in(game),
            blocked_by: None,
            why_unsure: None,
            why_not_shown: None,
        });
    }
    let review = send_to_review(&mut lines, &run.scenarios, doubt);
    let stopped = match run.scenarios.first() {
        Some(first) if run.scenarios.iter().all(ScenarioRun::never_started) => first.error.clone(),
        _ => None,
    };
    let findings = Findings {
        lines: &lines,
        run: &run,
        stopped: stopped.as_ref(),
        hidden: None,
        ungraded: &[],
    };
    GradingResult {
        graded_by: GradedBy::Scenario,
        confinement: ConfinedLine { is_confined: false, sentence: String::new() },
        review,
        feedback: Feedback::new(&findings, &Terms::default()),
        run,
        lines,
        stopped,
        hidden: None,
        doubtful_exception: None,
        log: String::new(),
        worked_out: None,
    }
}

/// A scenario earns all of its weight or none.
fn verdict(run: &ScenarioRun) -> LineVerdict {
    let mut checks =
        run.checks().map(|(_, judged)| judged).filter(|judged| !judged.check.subject.is_staging());
    match run.verdict {
        Verdict::Failed | Verdict::Error => LineVerdict::Broken,
        Verdict::Passed => LineVerdict::Holds,
        Verdict::Partial if checks.all(is_close_enough) => LineVerdict::Holds,
        _ => LineVerdict::NotShown,
    }
}

/// A list of results earns the weight only if it is a kind of hit, or a kind of rejection.
fn is_close_enough(judged: &Judged) -> bool {
    match (judged.verdict, &judged.check.subject, &judged.performed) {
        (CheckVerdict::Loose, Subject::Result, Some(answer)) => {
            let listed: Results = ResultKind::ALL
                .iter()
                .copied()
                .filter(|&it| answer.may_mean(&Value::word(it)))
                .collect();
            listed.is_within(Results::HIT_OR_SUNK) || listed.is_within(Results::REJECTIONS)
        }
        (verdict, ..) => matches!(verdict, CheckVerdict::Matched | CheckVerdict::Loose),
    }
}
