//! What a run did. Reports are drawn from this and decide nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{CheckVerdict, Judged, Selection, Tally, Verdict};
use crate::driver::{DriverError, TargetName, Transcript};
use crate::game::{ActionKind, Events, Phase, Placement, Player};
use crate::scenario::{Body, Check, Observation, Remark, Scenario, SharedStep, Subject, Value};
use crate::wording::count;

const MOST_NOTES: usize = 3;

pub struct Run {
    pub target: TargetName,
    pub scenarios: Vec<ScenarioRun>,
    pub selection: Selection,
    pub diagnosis: Diagnosis,
}

impl Run {
    pub fn new(target: TargetName, scenarios: Vec<ScenarioRun>, selection: Selection) -> Self {
        Self { target, scenarios, selection, diagnosis: Diagnosis::default() }
    }

    pub fn verdicts(&self) -> Tally<Verdict> {
        self.scenarios.iter().map(|run| run.verdict).collect()
    }

    pub fn checks(&self) -> Tally<CheckVerdict> {
        self.scenarios.iter().map(|run| run.tally).sum()
    }

    /// Returns why the run is not green, if it is not.
    pub fn why_not_green(&self, strict: bool) -> Option<&'static str> {
        let any = |wanted: fn(&ScenarioRun) -> bool| self.scenarios.iter().any(wanted);
        if any(|run| run.verdict.is_failure()) {
            Some("a scenario failed")
        } else if !any(|run| matches!(run.verdict, Verdict::Passed | Verdict::Partial)) {
            Some("nothing was checked")
        } else if self.has_only_evasive_answers() {
            Some("its answers include both hit and miss, and so say nothing")
        } else if strict && self.scenarios.iter().any(|run| self.is_incomplete(run)) {
            Some("--strict allows no partial or not-performed scenario")
        } else {
            None
        }
    }

    fn has_only_evasive_answers(&self) -> bool {
        let answers = || {
            self.steps()
                .flat_map(|step| &step.checks)
                .filter(|judged| judged.check.subject == Subject::Result)
        };
        answers().any(Judged::is_evasive) && !answers().any(Judged::is_evidence)
    }

    /// Returns whether `--strict` objects to this scenario. Only a page is held to page-only checks.
    pub fn is_incomplete(&self, run: &ScenarioRun) -> bool {
        let open = || run.checks().filter(|(_, judged)| judged.verdict != CheckVerdict::Matched);
        let only_needs_a_page = open().next().is_some()
            && open().all(|(_, judged)| judged.check.subject.is_page_only());
        matches!(run.verdict, Verdict::Partial | Verdict::NotPerformed)
            && (matches!(self.target, TargetName::Page(_)) || !only_needs_a_page)
    }

    /// Returns the keys that the target left out in a step that it performed.
    pub fn keys_not_shown(&self) -> BTreeSet<&'static str> {
        let checks =
            self.steps().filter(|step| step.performed.is_some()).flat_map(|step| &step.checks);
        checks
            .filter(|judged| judged.verdict == CheckVerdict::NotChecked)
            .map(|judged| judged.check.subject.key())
            .collect()
    }

    /// Returns the kinds of action that the target could not perform with some input.
    pub fn actions_not_supported(&self) -> BTreeSet<ActionKind> {
        self.steps()
            .filter(|step| step.is_unsupported)
            .filter_map(|step| Some(step.step.action.as_ref()?.kind()))
            .collect()
    }

    /// Returns sentences on what the target or its driver remarked on, and on whether the target
    /// kept state between games.
    pub fn caveats(&self) -> Vec<String> {
        let mut notes = BTreeSet::new();
        for seen in self.steps().filter_map(|step| step.performed.as_ref()) {
            // An exception is an answer, so it is shown at its step and not here.
            if let Some(Remark::Note(note)) = &seen.remark {
                notes.insert(note.as_str());
            }
        }
        let mut caveats = Vec::new();
        if !notes.is_empty() {
            let first_notes = Vec::from_iter(notes.into_iter().take(MOST_NOTES));
            caveats.push(format!("Noted: {}.", first_notes.join("; ")));
        }
        let reused = self.scenarios.iter().filter(|run| run.verdict_when_reused.is_some()).count();
        if reused > 0 {
            caveats.push(format!(
                "In {}, the program answered differently after an earlier game, so its games may share some data.",
                count(reused, "scenario")
            ));
        }
        caveats
    }

    fn steps(&self) -> impl Iterator<Item = &StepRun> {
        self.scenarios.iter().flat_map(|run| &run.steps)
    }
}

/// One game as it was played and judged, with its whole dialogue.
#[derive(Debug, Clone)]
pub struct ScenarioRun {
    pub scenario: Arc<Scenario>,
    pub verdict: Verdict,
    /// The checks are counted once, when the verdict is reached.
    pub tally: Tally<CheckVerdict>,
    /// This checks the refusal of the fixture, where a refusal was expected or happened.
    pub start: Option<Judged>,
    pub start_transcripts: Vec<Transcript>,
    /// A page that fails to start leaves this PNG.
    pub start_screenshot: Option<Vec<u8>>,
    pub steps: Vec<StepRun>,
    pub error: Option<DriverError>,
    /// The target does not play this scenario's fixture.
    pub is_unsupported: bool,
    /// A process that had played other games got this verdict, and a fresh process got another.
    pub verdict_when_reused: Option<Verdict>,
}

impl ScenarioRun {
    pub(super) fn unplayed(scenario: &Arc<Scenario>) -> Self {
        Self {
            scenario: scenario.clone(),
            verdict: Verdict::NotPerformed,
            tally: Tally::default(),
            start: None,
            start_transcripts: Vec::new(),
            start_screenshot: None,
            steps: Vec::with_capacity(scenario.steps().len()),
            error: None,
            is_unsupported: false,
            verdict_when_reused: None,
        }
    }

    /// Returns this run of a generated scenario, with each check at its place in the scenario's export.
    pub fn located_in(&self, exported: Arc<Scenario>) -> Self {
        let mut run = self.clone();
        for (index, done) in run.steps.iter_mut().enumerate() {
            let Some(step) = SharedStep::at(&exported, index) else { break };
            for judged in &mut done.checks {
                let written = step.checks.iter().find(|it| it.subject == judged.check.subject);
                judged.check.node = written.map_or(step.node, |check| check.node);
            }
            done.step = step;
        }
        Self { scenario: exported, ..run }
    }

    pub fn first_failed_step(&self) -> Option<&StepRun> {
        self.steps.iter().find(|step| step.has_failed())
    }

    /// Returns whether the game met an error before its first step.
    pub fn never_started(&self) -> bool {
        self.error.is_some() && !self.steps.iter().any(|step| step.has_error)
    }

    /// Returns every check, with the number of its step.
    pub fn checks(&self) -> impl Iterator<Item = (Option<usize>, &Judged)> {
        let steps = self
            .steps
            .iter()
            .flat_map(|step| step.checks.iter().map(|judged| (Some(step.number), judged)));
        self.start.iter().map(|judged| (None, judged)).chain(steps)
    }

    /// The count ends the walk early, so a run that passed costs nothing.
    pub fn differences(&self) -> impl Iterator<Item = (Option<usize>, &Judged)> {
        self.checks()
            .filter(|(_, judged)| judged.differs())
            .take(self.tally.of(CheckVerdict::Differs))
    }

    pub(super) fn conclude(mut self) -> Self {
        self.tally = self.checks().map(|(_, judged)| judged.verdict).collect();
        self.verdict = if matches!(self.scenario.body, Body::Manual(_)) {
            Verdict::Proposed
        } else if self.error.is_some() {
            Verdict::Error
        } else if self.tally.of(CheckVerdict::Differs) > 0 {
            Verdict::Failed
        } else if !self.has_evidence() {
            Verdict::NotPerformed
        } else if self.tally.of(CheckVerdict::Matched) == self.tally.total() {
            Verdict::Passed
        } else {
            Verdict::Partial
        };
        self
    }

    /// A look at the opening position says nothing about the actions that follow it.
    fn has_evidence(&self) -> bool {
        let has_actions = self.steps.iter().any(|run| run.step.action.is_some());
        let acted = |run: &StepRun| run.step.action.is_some() && run.performed.is_some();
        let after_acting = self.steps.iter().skip_while(|run| has_actions && !acted(run));
        self.start.iter().chain(after_acting.flat_map(|run| &run.checks)).any(Judged::is_evidence)
    }
}

#[derive(Debug, Clone)]
pub struct StepRun {
    /// Steps are numbered from 1.
    pub number: usize,
    pub step: SharedStep,
    /// The phase, the turn and the events are those that the rules give, whatever the target did.
    pub phase: Phase,
    pub turn: Player,
    pub events: Option<Events>,
    /// The ship under this attack lies here. The fixture cannot say that if a player placed the ship.
    pub struck: Option<Placement>,
    /// This is `None` if the target did not perform the step.
    pub performed: Option<Arc<Observation>>,
    pub is_unsupported: bool,
    /// The scenario's error happened here.
    pub has_error: bool,
    pub checks: Vec<Judged>,
    /// A step that fails on a page leaves this PNG.
    pub screenshot: Option<Vec<u8>>,
    pub transcript: Option<Box<Transcript>>,
}

impl StepRun {
    pub fn has_failed(&self) -> bool {
        self.has_error || self.checks.iter().any(Judged::differs)
    }

    /// Returns whether the rules reject the action, and the `expect` does not mention that. It is
    /// usually a typo, such as a coordinate in the wrong notation.
    pub fn is_rejected_unasked(&self) -> bool {
        let speaks_of_it = |check: &Check| match check.subject {
            Subject::Result | Subject::Events => true,
            Subject::Reason => check.expected != Value::None,
            _ => false,
        };
        self.events.as_ref().is_some_and(|events| events.outcome().result.is_rejection())
            && !self.step.checks.iter().any(speaks_of_it)
    }
}

/// The known faults that explain a target's failures.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    pub faults: Vec<Diagnosed>,
    /// These scenarios failed in a way that the faults do not explain.
    pub unexplained: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Diagnosed {
    pub name: &'static str,
    /// This describes the shortest game that was found to show the fault.
    pub shown_by: String,
    pub advice: &'static str,
}
