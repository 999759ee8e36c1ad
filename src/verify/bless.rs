//! Decides which expectations `--bless` rewrites, and proves each rewritten file before it is saved.

use std::sync::Arc;

use super::recording::essentials;
use super::runner::run_scenario;
use super::{Judged, JudgingPolicy, ScenarioRun, StepRun};
use crate::driver::Reference;
use crate::format::{Expectations, Rewrite, Rewritten, scenarios_in};
use crate::game::{Game, ResultKind};
use crate::scenario::{Body, Scenario, Step, Subject, Value};
use crate::source::{NodeId, Problem, Source};

#[derive(Default)]
pub struct Blessing<'a> {
    pub files: Vec<Rewritten<'a>>,
    /// Each of these says what was left for a person to fix, and why.
    pub left_alone: Vec<Problem>,
}

pub fn bless(scenarios: &[Arc<Scenario>]) -> Result<Blessing<'_>, Vec<Problem>> {
    let mut blessing = Blessing::default();
    for file in scenarios.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.source, &b.source)) {
        let source = &*file[0].source;
        let mut blesser = Blesser {
            source,
            rewrite: Rewrite::of(source)?,
            left_alone: Vec::new(),
            differences_left: 0,
            expects_added: 0,
        };
        for scenario in file {
            blesser.scenario(&on_reference(scenario));
        }
        blessing.left_alone.append(&mut blesser.left_alone);
        match blesser.rewrite.finish() {
            Some(rewritten)
                if is_safe_rewrite(
                    &rewritten,
                    file,
                    blesser.differences_left,
                    blesser.expects_added,
                ) =>
            {
                blessing.files.push(rewritten)
            }
            Some(_) => blessing.left_alone.push(Problem::in_file(
                &source.path,
                "left alone: this file cannot be edited safely",
            )),
            None => {}
        }
    }
    Ok(blessing)
}

fn on_reference(scenario: &Arc<Scenario>) -> ScenarioRun {
    run_scenario(scenario, &mut Reference::default(), &JudgingPolicy::default())
}

struct Blesser<'a> {
    source: &'a Source,
    rewrite: Rewrite<'a>,
    left_alone: Vec<Problem>,
    /// This many differences will remain after the rewrite.
    differences_left: usize,
    /// This many steps were given an `expect`.
    expects_added: usize,
}

impl Blesser<'_> {
    fn scenario(&mut self, run: &ScenarioRun) {
        let scenario = &run.scenario;
        let is_bare = !scenario.steps().iter().any(Step::has_expect);
        if !is_bare && !run.verdict.is_failure() {
            return;
        }
        if let Some(judged) = &run.start
            && judged.differs()
        {
            self.fix_expectation(judged, scenario);
        }
        let Body::Steps(fixture, _) = &scenario.body else { return };
        let mut game = Game::new(fixture.clone());
        let mut is_after_rejection = false;
        // A changed result or phase may come from a mistyped action, so a person should look again.
        let mut is_recorded = false;
        for step in &run.steps {
            let events = step.step.action.as_ref().map(|action| game.act(action));
            let differences: Vec<_> =
                step.checks.iter().filter(|judged| judged.differs()).collect();
            if step.is_rejected_unasked() || is_rejection_instead(step) {
                is_after_rejection = true;
                self.differences_left += differences.len();
                self.record_edit(
                    step.step.node,
                    Err("the action was rejected, which is usually a typo"),
                );
            } else if let Some(events) = events
                && is_bare
            {
                let facts = essentials(&game, &events);
                let added = self.rewrite.add_expect(
                    scenario.node,
                    step.step.node,
                    &facts,
                    fixture.notation(),
                );
                if self.record_edit(step.step.node, added) {
                    self.expects_added += 1;
                    is_recorded = true;
                }
            } else if is_after_rejection {
                // These expectations are most likely right, and differ only because of that typo.
                self.differences_left += differences.len();
            } else {
                for judged in differences {
                    let is_fixed = self.fix_expectation(judged, scenario);
                    is_recorded |= is_fixed
                        && matches!(judged.check.subject, Subject::Result | Subject::Phase);
                }
            }
        }
        if is_recorded && !scenario.recorded {
            let marked = self.rewrite.mark_recorded(scenario.node);
            // The changes would otherwise pass for a person's own, so without the mark the file is not saved.
            if !self.record_edit(scenario.node, marked) && !is_bare {
                self.differences_left += 1;
            }
        }
    }

    /// Returns whether the expectation was changed.
    fn fix_expectation(&mut self, judged: &Judged, scenario: &Scenario) -> bool {
        let value = match (&judged.check.subject, &judged.performed) {
            (Subject::SetupError, Some(Value::List(errors))) => errors.first(),
            (Subject::SetupError | Subject::Result, Some(Value::None)) => None,
            (_, Some(Value::List(events))) if events.is_empty() => None,
            (_, performed) => performed.as_ref(),
        };
        let value = value.ok_or("the machine has no such value here");
        let set = value.and_then(|value| {
            self.rewrite.set(judged.check.node, value, scenario.fixture.setup.notation)
        });
        let is_fixed = self.record_edit(judged.check.node, set);
        self.differences_left += usize::from(!is_fixed);
        is_fixed
    }

    /// Returns whether the edit was made. If it was refused, the reason is noted for the user.
    fn record_edit(&mut self, node: NodeId, edit: Result<(), &str>) -> bool {
        if let Err(why) = edit {
            self.left_alone.push(self.source.problem(node, format_args!("left alone: {why}")));
        }
        edit.is_ok()
    }
}

/// Returns true if the action was rejected and the step expects another result.
fn is_rejection_instead(run: &StepRun) -> bool {
    let result = run.performed.as_ref().and_then(|seen| seen.sure_result());
    result.is_some_and(ResultKind::is_rejection)
        && run
            .checks
            .iter()
            .any(|judged| judged.check.subject == Subject::Result && judged.differs())
}

/// Checks that the new text has the same actions, each `expect` that was added, and only the
/// differences that were left on purpose.
fn is_safe_rewrite(
    rewritten: &Rewritten<'_>,
    before: &[Arc<Scenario>],
    differences_left: usize,
    expects_added: usize,
) -> bool {
    let expecting = |scenarios: &[Arc<Scenario>]| {
        scenarios.iter().flat_map(|it| it.steps()).filter(|step| step.has_expect()).count()
    };
    let actions = |scenario: &Arc<Scenario>| {
        scenario.steps().iter().map(|step| step.action.clone()).collect::<Vec<_>>()
    };
    let source = Source::from_bytes(&rewritten.source.path, rewritten.bytes());
    let Ok(Ok(mut after)) = source.map(|source| scenarios_in(source, Expectations::Optional))
    else {
        return false;
    };
    let selected: std::collections::HashSet<_> =
        before.iter().map(|scenario| &scenario.name).collect();
    after.retain(|scenario| selected.contains(&scenario.name));
    let differences: usize =
        after.iter().map(|scenario| on_reference(scenario).differences().count()).sum();
    after.iter().map(actions).eq(before.iter().map(actions))
        && differences == differences_left
        && expecting(&after) == expecting(before) + expects_added
}
