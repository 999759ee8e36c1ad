//! Replays a scenario against a target.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Drawing, Judged, Keys, Performed, Run, ScenarioRun, Selection, StepRun, Verdict};
use crate::format::{Body, Check, Scenario, Step, Subject, Symbols, Value};
use crate::game::{Cell, Event, Events, Fixture, Game, Mark, PerPlayer, ResultKind, SetupError};
use crate::progress::Progress;
use crate::target::{Breakdown, Observation, Reference, Start, Target};

pub fn run_on_reference<'a>(scenarios: &'a [Scenario], selection: &Selection) -> Run<'a> {
    let progress = Progress::new("Replaying", scenarios.len());
    let run = |target: &mut Reference, scenario| {
        progress.advance(1);
        run_scenario(scenario, target, &selection.keys)
    };
    Run {
        scenarios: scenarios.par_iter().map_init(Reference::default, run).collect(),
        selection: selection.clone(),
    }
}

pub fn run_scenario<'a>(
    scenario: &'a Scenario,
    target: &mut dyn Target,
    keys: &Keys,
) -> ScenarioRun<'a> {
    let run = ScenarioRun {
        scenario,
        verdict: Verdict::NotPerformed,
        start: None,
        steps: Vec::new(),
        breakdown: None,
    };
    let mut runner = Runner { target, keys, run, latest: None };
    match &scenario.body {
        Body::Manual(_) => {}
        Body::SetupError(check) => runner.expect_refusal(check),
        Body::Steps(fixture, steps) => runner.play(fixture, steps),
    }
    runner.run.conclude()
}

struct Runner<'a, 'b> {
    target: &'b mut dyn Target,
    keys: &'b Keys,
    run: ScenarioRun<'a>,
    /// The target's latest reply; `None` once its game is no longer the scenario's.
    latest: Option<Observation>,
}

impl<'a> Runner<'a, '_> {
    fn start(&mut self) -> Option<Start> {
        let started =
            self.target.start(&self.run.scenario.fixture.setup, self.run.scenario.viewport);
        self.survive(started)
    }

    fn survive<T>(&mut self, reply: Result<T, Breakdown>) -> Option<T> {
        reply.map_err(|breakdown| (self.run.breakdown, self.latest) = (Some(breakdown), None)).ok()
    }

    fn expect_refusal(&mut self, check: &Check) {
        if !self.keys.includes(&check.subject) {
            return;
        }
        let performed = self.start().map(|start| match start {
            Start::Started(_) => Value::None,
            Start::Refused(errors)
                if errors.iter().any(|&error| Value::word(error) == check.expected) =>
            {
                check.expected.clone()
            }
            Start::Refused(errors) => refusal(errors),
        });
        self.run.start = Some(Judged::new(check.clone(), performed));
    }

    fn play(&mut self, fixture: &Arc<Fixture>, steps: &'a [Step]) {
        match self.start() {
            Some(Start::Started(seen)) => self.latest = Some(*seen),
            Some(Start::Refused(errors)) => {
                let check = Check {
                    subject: Subject::SetupError,
                    expected: Value::None,
                    node: self.run.scenario.node,
                };
                self.run.start = Some(Judged::new(check, Some(refusal(errors))));
            }
            None => {}
        }
        // Played alongside, to know what each action does by the rules.
        let mut rules = Game::new(fixture.clone());
        self.run.steps.reserve(steps.len());
        for (number, step) in (1..).zip(steps) {
            let step = self.step(&mut rules, number, step, number == steps.len());
            self.run.steps.push(step);
        }
    }

    fn step(
        &mut self,
        rules: &mut Game,
        number: usize,
        step: &'a Step,
        is_last: bool,
    ) -> StepRun<'a> {
        let position = rules.state().clone();
        let events = step.action.as_ref().map(|action| rules.act(action));
        let mut before = None;
        if let Some(action) = step.action.as_ref().filter(|_| self.latest.is_some()) {
            let reply = self.target.act(action, step.via);
            match self.survive(reply).flatten() {
                Some(seen) => before = self.latest.replace(seen),
                None if rules.state().same_position(&position) => {}
                None => self.latest = None,
            }
        }
        let seen = self.latest.as_ref().filter(|_| step.action.is_none() || before.is_some());
        let shown = |subject: &Subject| match subject {
            Subject::Unchanged => seen?.same_game_as(before.as_ref()?).map(Value::Flag),
            subject => seen?.value(subject),
        };
        let selected = step.checks.iter().filter(|check| self.keys.includes(&check.subject));
        let mut checks = Vec::with_capacity(step.checks.len());
        checks.extend(selected.map(|check| Judged::new(check.clone(), shown(&check.subject))));
        checks.extend(seen.and_then(|seen| unnoticed_rejection(step, seen)));
        let performed = seen.map(|seen| performed(seen, rules, step, events.as_ref(), is_last));
        StepRun {
            number,
            step,
            phase: position.phase(),
            turn: position.turn(),
            events,
            performed,
            checks,
        }
    }
}

fn refusal(mut errors: Vec<SetupError>) -> Value {
    errors.sort();
    errors.dedup();
    Value::List(errors.into_iter().map(Value::word).collect())
}

/// A lead-in step that was turned away would leave the scenario testing something else.
fn unnoticed_rejection(step: &Step, seen: &Observation) -> Option<Judged> {
    let results = seen.result.filter(|_| step.action.is_some() && !step.has_expect())?;
    let check = Check { subject: Subject::Result, expected: Judged::ACCEPTED, node: step.node };
    results
        .iter()
        .all(ResultKind::is_rejection)
        .then(|| Judged::new(check, seen.value(&Subject::Result)))
}

fn performed(
    seen: &Observation,
    rules: &Game,
    step: &Step,
    events: Option<&Events>,
    is_last: bool,
) -> Performed {
    Performed {
        result: seen.result,
        reason: seen.reason.flatten(),
        ship: seen.ship.clone().flatten(),
        previous: seen.previous.flatten(),
        phase: seen.phase,
        winner: seen.winner.flatten(),
        counters: PerPlayer::from_fn(|player| seen.sides[player].counters),
        ship_hits: events.and_then(|events| ship_hits(seen, rules, events)),
        drawings: drawings(
            seen,
            rules.fixture(),
            step,
            events.map_or(&[], |events| events),
            is_last,
        ),
    }
}

fn ship_hits(seen: &Observation, rules: &Game, events: &Events) -> Option<(i32, Vec<Cell>)> {
    let index = events.struck_ship()?;
    let (ship, side) = (rules.state().ship(index), &seen.sides[index.owner.other()]);
    let is_hit = |symbol| {
        symbol == Symbols::HIT_OR_SUNK
            || matches!(Symbols::mark(symbol), Some(Mark::Hit | Mark::Sunk))
    };
    let cells: Option<Vec<_>> = side
        .board
        .as_ref()
        .map(|board| ship.cells().filter(|&cell| is_hit(board.at(cell))).collect());
    let count = side
        .ship(&ship.id)
        .and_then(|ship| ship.hits)
        .or(cells.as_ref().map(|cells| cells.len() as i32))?;
    Some((count, cells.unwrap_or_default()))
}

fn drawings(
    seen: &Observation,
    fixture: &Fixture,
    step: &Step,
    events: &[Event],
    is_last: bool,
) -> Vec<Drawing> {
    let checks = |subject| step.checks.iter().any(|check| check.subject == subject);
    let mut drawings = Vec::new();
    for &attacker in fixture.rules().players() {
        let sinks = events
            .iter()
            .any(|event| matches!(event, Event::ShipSunk { by, .. } if *by == attacker));
        let side = &seen.sides[attacker];
        let board =
            side.board.as_ref().filter(|_| is_last || sinks || checks(Subject::Board(attacker)));
        // Where the players place the ships, the fixture cannot show where they are.
        let revealed = side
            .revealed
            .as_ref()
            .filter(|_| is_last && !fixture.is_placed() || checks(Subject::Revealed(attacker)));
        for (picture, is_revealed) in [(board, false), (revealed, true)] {
            drawings.extend(picture.map(|picture| Drawing {
                attacker,
                is_revealed,
                picture: picture.clone(),
            }));
        }
    }
    drawings
}
