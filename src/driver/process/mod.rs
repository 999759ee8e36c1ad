//! This driver plays someone else's program. Each request is one line of JSON, and so is each
//! reply.

mod connection;
mod reply;
mod request;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use connection::Connection;
use reply::{Board, Reply};

use super::{CommandLine, Driver, DriverError, Start, Transcript};
use crate::game::{Action, Fixture, Placement, Player, Setup, SetupError, Size, Winner};
use crate::sandbox::Workspace;
use crate::scenario::{Observation, OpaqueState, Via};

pub struct Process {
    command: CommandLine,
    timeout: Duration,
    game_number: u64,
    doubtful_exception: Option<String>,
    /// Once calls are recorded, this holds those of the latest request.
    calls: Option<Transcript>,
    /// This is `None` before the first game, and after an error.
    connection: Option<Connection>,
    game: Option<Playing>,
    /// Files have been put back under the running process.
    has_lost_files: bool,
    /// The program made files while it loaded and needs them later, so it must load again to get them back.
    needs_its_files: bool,
    /// Until the program first answers, this counts how often each `start` request has failed. A
    /// program that hangs while loading would otherwise cost a timeout for every scenario.
    failed_starts: Option<HashMap<String, (u32, DriverError)>>,
    /// This field comes last, so that the folder outlives the process.
    workspace: Arc<Workspace>,
}

struct Playing {
    /// This is `None` if the program accepted a fleet that it should have refused.
    fixture: Option<Arc<Fixture>>,
    board: Board,
    state: Option<OpaqueState>,
    is_hidden: bool,
}

impl Driver for Process {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        self.put_files_back()?;
        let validated = setup.validate();
        let mut board = Board {
            notation: setup.notation,
            size: setup.size().unwrap_or(Size::LARGEST),
            own_size: None,
        };
        let Some(request) = request::start(setup, validated.as_ref().ok()) else {
            return Ok(Start::Unsupported);
        };
        let reply = self.begin(request, board)?;
        board.own_size = reply.size;
        let is_about_the_board = |error| {
            matches!(
                error,
                SetupError::BadBoard | SetupError::OutOfBounds | SetupError::FleetDoesNotFit
            )
        };
        let is_another_board =
            reply.size.filter(|&own| Some(own) != setup.size()).is_some_and(|own| {
                let is_smaller = own.rows() < board.size.rows() || own.cols() < board.size.cols();
                is_smaller
                    || validated.as_ref().is_err_and(|faults| {
                        faults.iter().any(|fault| is_about_the_board(fault.error))
                    })
            });
        if reply.is_unsupported || is_another_board {
            return Ok(Start::Unsupported);
        }
        if let Some(error) = reply.error {
            return Ok(Start::RefusedWithMessage(error));
        }
        let game = self.game.insert(Playing {
            fixture: validated.ok().map(Arc::new),
            board,
            state: None,
            is_hidden: request::is_hidden(setup),
        });
        Ok(Start::Started(Box::new(game.observe(reply))))
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        let Some(game) = &self.game else { return Ok(None) };
        if game.is_fair_only_on_own_board(action) {
            return Ok(None);
        }
        let board = game.board;
        let reply = self.exchange(request::action(action, board.notation), board)?;
        if reply.is_unsupported {
            return Ok(None);
        }
        Ok(self.game.as_mut().map(|game| game.observe(reply)))
    }

    fn number_game(&mut self, number: u64) {
        self.game_number = number;
    }

    fn record_calls(&mut self) {
        self.calls = Some(Transcript::default());
        self.renew();
    }

    fn transcript(&self) -> Option<Transcript> {
        self.calls.clone()
    }

    fn is_used(&self) -> bool {
        self.connection.is_some()
    }

    fn renew(&mut self) {
        self.connection = None;
        self.game = None;
    }

    fn doubtful_exception(&self) -> Option<&str> {
        self.doubtful_exception.as_deref()
    }
}

impl Process {
    pub fn new(command: &CommandLine, workspace: Arc<Workspace>, timeout: Duration) -> Self {
        Self {
            command: command.clone(),
            timeout,
            game_number: 1,
            doubtful_exception: None,
            calls: None,
            workspace,
            connection: None,
            game: None,
            has_lost_files: false,
            needs_its_files: false,
            failed_starts: Some(HashMap::new()),
        }
    }

    fn put_files_back(&mut self) -> Result<(), DriverError> {
        let put_back = self.workspace.put_files_back();
        if self.connection.is_some() && !matches!(put_back, Ok(false)) {
            self.has_lost_files = true;
            // A process that is still writing can make the first try fail.
            if self.needs_its_files || put_back.is_err() {
                self.connection = None;
                return self.put_files_back();
            }
        }
        put_back.map(drop).map_err(DriverError::cannot_put_files_back)
    }

    fn begin(&mut self, request: Value, board: Board) -> Result<Reply, DriverError> {
        let Some(failed_starts) = &self.failed_starts else { return self.exchange(request, board) };
        let text = request.to_string();
        if let Some((2.., error)) = failed_starts.get(&text) {
            return Err(error.clone());
        }
        let reply = self.exchange(request, board);
        match (&reply, &mut self.failed_starts) {
            (Err(error), Some(failed_starts)) => {
                failed_starts.entry(text).or_insert((0, error.clone())).0 += 1
            }
            _ => self.failed_starts = None,
        }
        reply
    }

    fn exchange(&mut self, request: Value, board: Board) -> Result<Reply, DriverError> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => {
                self.has_lost_files = false;
                Connection::spawn(
                    &self.command,
                    &self.workspace,
                    self.game_number,
                    self.calls.is_some(),
                )?
            }
        };
        let fields = connection.exchange(request, self.timeout);
        if let Some(calls) = &mut self.calls {
            calls.exchanges = fields.as_ref().map(reply::calls).unwrap_or_default();
        }
        let mut reply = match fields.and_then(|fields| reply::read(&fields, board)) {
            Ok(reply) => reply,
            Err(error) => return Err(connection.fail(error)),
        };
        let connection = self.connection.insert(connection);
        if reply.is_doubtful {
            self.doubtful_exception = reply.error.clone();
        }
        if let Some(crash) = reply.crash.take() {
            if let Some(error) = connection.past_limit() {
                self.connection = None;
                return Err(error);
            }
            connection.log_crash(&crash);
            if self.has_lost_files && !self.needs_its_files {
                self.needs_its_files = true;
                return Err(crash.worth_a_second_try());
            }
            return Err(crash);
        }
        Ok(reply)
    }
}

impl Playing {
    fn observe(&mut self, reply: Reply) -> Observation {
        let state = reply.state.map(|value| {
            let has_changed =
                self.state.as_ref().is_some_and(|old| old.has_changed || old.value != value);
            self.state.insert(OpaqueState { value, has_changed }).clone()
        });
        let is_lost = self.is_hidden && reply.seen.winner.get() == Some(Winner::Two);
        Observation { state, is_lost, computer_replied: is_lost, ..reply.seen }
    }

    /// Returns whether the action is off the fixture's board but on the program's larger board.
    fn is_fair_only_on_own_board(&self, action: &Action) -> bool {
        let Board { notation, size, own_size: Some(own_size) } = self.board else { return false };
        let fits = |size| match action {
            Action::Attack { at, .. } => notation.read(at, size).is_ok(),
            Action::Place { ship, at, orientation } => {
                let ship =
                    self.fixture.as_ref().and_then(|fixture| fixture.fleet(Player::Two).ship(ship));
                let start = notation.read(at, size).ok();
                start
                    .and_then(|start| {
                        Placement::new(
                            size,
                            start,
                            *orientation,
                            ship.map_or(1, |ship| ship.length),
                        )
                    })
                    .is_some()
            }
            _ => true,
        };
        fits(own_size) && !fits(size)
    }
}
