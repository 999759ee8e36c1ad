//! Watches a submission's driver for failures that may be no fault of the learner's.

use std::sync::Arc;
use std::time::Instant;

use tracing::info;

use super::error::last_lines;
use super::runtime_errors::doubt_about;
use super::{Doubt, DoubtKind, Driver, DriverError, ErrorKind, Spares, Start, Transcript};
use crate::game::{Action, Setup};
use crate::sandbox::Workspace;
use crate::scenario::{Observation, RefusedShip, Via};

/// One submission is played under these conditions.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// Other submissions run at the same time. A failure that they could have caused ends the
    /// playing at once, so that it can begin again alone.
    pub has_neighbours: bool,
    /// Nothing is played after this moment.
    pub deadline: Option<Instant>,
}

pub struct Supervised {
    /// This field comes first, so that the process ends before its folder is removed.
    inner: Box<dyn Driver>,
    workspace: Arc<Workspace>,
    conditions: Conditions,
    /// Once this is set, every game fails with it.
    stopped: Option<DriverError>,
    spares: Option<Spares>,
}

impl Supervised {
    pub fn new(
        inner: Box<dyn Driver>,
        workspace: Arc<Workspace>,
        conditions: Conditions,
        spares: Option<Spares>,
    ) -> Self {
        Self { inner, workspace, conditions, stopped: None, spares }
    }

    fn supervise<T>(
        &mut self,
        play: impl FnOnce(&mut dyn Driver) -> Result<T, DriverError>,
    ) -> Result<T, DriverError> {
        if self.conditions.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            let cause = "the time for one submission ran out before every game was played";
            self.stop(DriverError::in_doubt(Doubt::new(DoubtKind::OutOfTime, cause)));
        }
        if let Some(error) = &self.stopped {
            return Err(error.clone());
        }
        let error = match play(&mut *self.inner) {
            Ok(played) => return Ok(played),
            Err(error) => error,
        };
        let exchanges = self.inner.transcript().unwrap_or_default().exchanges;
        let printed = last_lines(exchanges.last().map_or("", |last| &last.output));
        let error = with_any_doubt(error, &printed, &self.workspace, self.conditions);
        if self.conditions.has_neighbours
            && error.doubt.as_deref().is_some_and(Doubt::may_come_from_a_neighbour)
        {
            self.stop(error.clone());
        }
        Err(error)
    }

    fn stop(&mut self, error: DriverError) {
        if self.stopped.is_none() {
            info!("No more games are played: {}", error.cause);
            self.inner.renew();
            self.stopped = Some(DriverError { needs_second_try: false, ..error });
        }
    }
}

/// Marks the error as doubtful if something besides the learner's code may have caused it.
pub fn with_any_doubt(
    mut error: DriverError,
    printed: &[String],
    workspace: &Workspace,
    conditions: Conditions,
) -> DriverError {
    error.output = workspace.tidy(&error.output.join("\n")).lines().map(String::from).collect();
    if error.doubt.is_some() || error.kind == ErrorKind::Misconfigured {
        return error;
    }
    if workspace.is_confined() && error.cause.contains("OutOfMemoryError") {
        error = error.followed_by(" (the sandbox gives Java's heap 7/8 of its limit of memory)");
    }
    let doubt = if error.needs_second_try {
        conditions.has_neighbours.then(|| Doubt::new(DoubtKind::Machine, &error.cause))
    } else {
        doubt_about(&error, printed, workspace)
    };
    DriverError { doubt: doubt.map(Box::new), ..error }
}

impl Driver for Supervised {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError> {
        self.supervise(|driver| driver.start(setup, viewport))
    }

    fn act(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<Option<Observation>, DriverError> {
        self.supervise(|driver| driver.act(action, via))
    }

    fn doubt(&self) -> Option<Doubt> {
        if self.workspace.sandbox.has_met_full_disk() {
            let cause = "the disk that holds the temporary folder was full";
            return Some(Doubt::new(DoubtKind::Machine, cause));
        }
        let stopped = self.stopped.as_ref().and_then(|error| error.doubt.as_deref().cloned());
        stopped.or_else(|| self.inner.doubt())
    }

    fn number_game(&mut self, number: u64) {
        self.inner.number_game(number);
    }

    fn try_ship_first(&mut self, ship: &RefusedShip) {
        self.inner.try_ship_first(ship);
    }

    fn record_calls(&mut self) {
        self.inner.record_calls();
    }

    fn sleeps(&self) -> bool {
        self.inner.sleeps()
    }

    fn spares(&self) -> Option<Spares> {
        self.spares.clone()
    }

    fn is_used(&self) -> bool {
        self.inner.is_used()
    }

    fn renew(&mut self) {
        self.inner.renew();
    }

    fn starts_quickly(&self) -> bool {
        self.inner.starts_quickly()
    }

    fn doubtful_exception(&self) -> Option<&str> {
        self.inner.doubtful_exception()
    }

    fn transcript(&self) -> Option<Transcript> {
        self.inner.transcript()
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.inner.screenshot()
    }
}
