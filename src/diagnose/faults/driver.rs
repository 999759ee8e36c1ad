//! A faulty driver wraps another driver and applies one mutation to it.

use std::sync::Arc;

use super::Fault;
use super::fault::Mutation;
use super::overrides::Overrides;
use super::step::Step;
use crate::driver::{Driver, DriverError, Reference, Start};
use crate::game::{
    Action, Game, Line, Phase, Reason, ResultKind, Setup, SetupError, ShipSetup, Size,
};
use crate::scenario::{Observation, Via};

/// Returns the reference machine with all of these faults.
pub fn machine_with<'a>(faults: impl IntoIterator<Item = &'a Fault>) -> Box<dyn Driver> {
    let mut machine: Box<dyn Driver> = Box::new(Reference::default());
    for fault in faults {
        for &mutation in fault.mutations {
            machine = Box::new(FaultyDriver { inner: machine, mutation, game: None });
        }
    }
    machine
}

struct FaultyDriver {
    inner: Box<dyn Driver>,
    mutation: Mutation,
    /// This is `None` if the inner machine has no game to play.
    game: Option<FaultyGame>,
}

struct FaultyGame {
    setup: Setup,
    layout: Game,
    reply: Observation,
    shown: Observation,
    overrides: Overrides,
}

impl Driver for FaultyDriver {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        let size = setup.size().unwrap_or(Size::LARGEST);
        let mut altered = setup.clone();
        let line = |ship: &ShipSetup<_>| ship.line(setup.notation);
        match self.mutation {
            Mutation::Rules(alter) => alter(&mut altered.rules),
            Mutation::MovesShips(alter) => {
                for ship in altered.layout.fleets_mut().iter_mut().flatten() {
                    let Some(mut moved) = line(ship) else { continue };
                    alter(size, &mut moved);
                    *ship = moved.ship(&ship.id, setup.notation);
                }
            }
            Mutation::RefusesShipsOn(is_refused) => {
                let cells =
                    setup.layout.fleets().iter().flatten().filter_map(line).flat_map(Line::cells);
                if setup.validate().is_ok()
                    && cells
                        .filter_map(|(row, col)| size.cell(row, col))
                        .any(|cell| is_refused(size, cell))
                {
                    return Ok(Start::Refused(vec![SetupError::OutOfBounds]));
                }
            }
            _ => {}
        }
        Ok(match (self.inner.start(&altered, viewport)?, self.mutation) {
            (Start::Refused(mut errors), Mutation::Accepts(accepted, _)) => {
                errors.retain(|&error| error != accepted);
                let phase = if accepted == SetupError::EmptyFleet {
                    Phase::Finished
                } else {
                    Phase::Playing
                };
                let started = Observation { phase: Some(phase), ..Observation::default() };
                if errors.is_empty() {
                    Start::Started(Box::new(started))
                } else {
                    Start::Refused(errors)
                }
            }
            (Start::Started(seen), _) => {
                // An inner fault may have started a fleet that is not valid.
                let fixture = setup.validate().or_else(|_| setup.with_valid_fleet().validate());
                self.game = fixture.ok().map(|fixture| FaultyGame {
                    setup: setup.clone(),
                    layout: Game::new(Arc::new(fixture)),
                    reply: (*seen).clone(),
                    shown: (*seen).clone(),
                    overrides: Overrides::default(),
                });
                Start::Started(seen)
            }
            (start, _) => start,
        })
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        let Some(FaultyGame { setup, layout, reply, shown, overrides }) = &mut self.game else {
            return Ok(None);
        };
        let mut step = Step {
            inner: &mut *self.inner,
            action,
            setup,
            layout,
            before: shown,
            reply,
            overrides,
            no_reply: None,
        };
        if !intercept(self.mutation, &mut step) {
            step.forward(action);
        }
        match self.mutation {
            Mutation::Reacts(react) => react(&mut step),
            Mutation::Accepts(_, Some(reason)) if step.is_for(reason) => {
                step.answer(ResultKind::Placed)
            }
            _ => {}
        }
        let no_reply = step.no_reply;
        if !matches!(action, Action::Attack { .. }) {
            layout.act(action);
        }
        *shown = overrides.shown(reply.clone(), layout.fixture());
        no_reply.unwrap_or_else(|| Ok(Some(shown.clone())))
    }
}

/// Returns whether the action has been dealt with.
fn intercept(mutation: Mutation, step: &mut Step<'_>) -> bool {
    let size = step.fixture().size();
    match (mutation, step.action, step.placement()) {
        (_, Action::Attack { .. }, _) if step.overrides.is_over => step.answer(ResultKind::Ignored),
        (Mutation::Intercepts(intercept), ..) => return intercept(step),
        (Mutation::RefusesShipsOn(is_refused), _, Some(ship))
            if ship.cells().any(|cell| is_refused(size, cell)) =>
        {
            step.reject(ResultKind::Refused, Reason::OutOfBounds);
        }
        (Mutation::MovesShips(alter), Action::Place { ship, at, .. }, Some(placement)) => {
            let mut moved = Line::from(placement);
            alter(size, &mut moved);
            step.forward(&Action::Place {
                ship: ship.clone(),
                at: at.clone(),
                orientation: moved.orientation,
            });
        }
        _ => return false,
    }
    true
}
