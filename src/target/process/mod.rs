//! Someone else's program as a target: a line of JSON for each request, and one for each reply.

mod reply;
mod request;
mod wire;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use reply::Reply;
use wire::Wire;

use super::{Breakdown, Observation, OpaqueState, Start, Target};
use crate::format::{Problem, Via};
use crate::game::{Action, Fixture, Notation, Placement, Player, Setup, SetupError, Size};

/// Stands for the course folder in a command, since `grade` runs it elsewhere.
const COURSE: &str = "{course}";

/// A command line, split into words as a shell would.
#[derive(Clone)]
pub struct Program {
    name: String,
    arguments: Vec<String>,
    timeout: Duration,
}

impl Program {
    pub fn parse(command: &str, course: &Path, timeout: Duration) -> Result<Self, Problem> {
        // On Windows a backslash parts folders and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
        let words = shlex::split(&command)
            .ok_or_else(|| Problem::new("the --target command has a quote that is not closed"))?;
        let course =
            std::path::absolute(course).map_err(|error| Problem::cannot("open", course, error))?;
        let mut words =
            words.into_iter().map(|word| word.replace(COURSE, &course.to_string_lossy()));
        let name = words.next().ok_or_else(|| Problem::new("the --target command is blank"))?;
        Ok(Self { name, arguments: words.collect(), timeout })
    }

    /// A target that runs it in this folder.
    pub fn in_folder(&self, folder: &Path) -> Process {
        Process {
            program: self.clone(),
            folder: folder.to_owned(),
            wire: None,
            game: None,
            dead_starts: Some(HashMap::new()),
        }
    }

    fn command(&self, folder: &Path) -> std::io::Result<Command> {
        // Platforms differ on whether a relative program is found from the new folder or the old.
        let path = Path::new(&self.name);
        let mut command = Command::new(if path.components().count() > 1 {
            std::path::absolute(folder.join(path))?
        } else {
            path.into()
        });
        command.args(&self.arguments).current_dir(folder);
        Ok(command)
    }
}

pub struct Process {
    program: Program,
    folder: PathBuf,
    /// `None` until the first game, and after a breakdown.
    wire: Option<Wire>,
    game: Option<Playing>,
    /// Until the program first answers, each `start` that broke it, and how often. One that hangs
    /// on loading would otherwise cost a timeout for every scenario.
    dead_starts: Option<HashMap<String, (u32, Breakdown)>>,
}

struct Playing {
    /// `None` if the program took a fleet that it should have refused.
    fixture: Option<Arc<Fixture>>,
    board: Board,
    state: Option<OpaqueState>,
}

/// What a reply is read against.
#[derive(Clone, Copy)]
struct Board {
    notation: Notation,
    size: Size,
    /// The program's own, where it is fixed.
    own_size: Option<Size>,
}

impl Target for Process {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, Breakdown> {
        self.game = None;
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
            return Ok(Start::Objected(error));
        }
        let game =
            self.game.insert(Playing { fixture: validated.ok().map(Arc::new), board, state: None });
        Ok(Start::Started(Box::new(game.observe(reply))))
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, Breakdown> {
        let board = self
            .game
            .as_ref()
            .filter(|game| !game.is_fair_only_on_own_board(action))
            .map(|game| game.board);
        let Some(board) = board else { return Ok(None) };
        let reply = self.exchange(request::action(action, board.notation), board)?;
        Ok(self.game.as_mut().filter(|_| !reply.is_unsupported).map(|game| game.observe(reply)))
    }

    fn renew(&mut self) -> bool {
        (self.wire, self.game) = (None, None);
        true
    }
}

impl Process {
    fn begin(&mut self, request: Value, board: Board) -> Result<Reply, Breakdown> {
        let Some(dead_starts) = &self.dead_starts else { return self.exchange(request, board) };
        let text = request.to_string();
        if let Some((2.., breakdown)) = dead_starts.get(&text) {
            return Err(breakdown.clone());
        }
        let reply = self.exchange(request, board);
        match (&reply, &mut self.dead_starts) {
            (Err(breakdown), Some(dead_starts)) => {
                dead_starts.entry(text).or_insert((0, breakdown.clone())).0 += 1
            }
            _ => self.dead_starts = None,
        }
        reply
    }

    fn exchange(&mut self, request: Value, board: Board) -> Result<Reply, Breakdown> {
        let spawn = || self.program.command(&self.folder).and_then(Wire::spawn);
        let cannot_start =
            |error| Breakdown::new(format_args!("the program cannot be started: {error}"));
        let mut wire = self.wire.take().map_or_else(spawn, Ok).map_err(cannot_start)?;
        match wire
            .exchange(request, self.program.timeout)
            .and_then(|fields| reply::read(&fields, board))
        {
            Ok(reply) => {
                self.wire = Some(wire);
                Ok(reply)
            }
            Err(cause) => Err(wire.breakdown(cause)),
        }
    }
}

impl Playing {
    fn observe(&mut self, reply: Reply) -> Observation {
        let state = reply.state.map(|value| {
            let has_changed =
                self.state.as_ref().is_some_and(|old| old.has_changed || old.value != value);
            self.state.insert(OpaqueState { value, has_changed }).clone()
        });
        Observation { state, ..reply.seen }
    }

    /// Whether the action is off the fixture's board but on the program's larger one.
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
