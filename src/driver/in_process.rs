//! This driver plays a game that is written in Rust, by calling it directly.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Driver, DriverError, ErrorKind, Start};
use crate::game::{
    Action, Counter, Layout, Notation, Phase, Player, Position, ResultKind, Setup, ShipSetup,
    whole_number,
};
use crate::scenario::{Observation, Via};

/// A one-player game implements this trait so that it can be [verified](crate::verify_game).
/// Whatever the game leaves to the default methods is reported as not checked. A panic is an error
/// only in the scenario where it happens.
pub trait Battleship {
    /// Begins a new game, or returns `false` to refuse the fleet, which may be bad on purpose.
    fn start(&mut self, rows: usize, cols: usize, ships: &[Ship]) -> bool;

    /// Rows and columns count from 0 at the top left, and may lie off the board.
    fn attack(&mut self, row: i64, col: i64) -> Shot;

    /// Starts again with the same fleet, and returns `true` if the game can do that.
    fn reset(&mut self) -> bool {
        false
    }

    /// Returns the number of shots that have counted.
    fn shots(&self) -> Option<usize> {
        None
    }

    /// Returns whether the game has finished.
    fn is_over(&self) -> Option<bool> {
        None
    }

    /// Returns the rule set that the game plays, `hunt` or `scored`. Scenarios of any other rule
    /// set are not performed.
    fn rules(&self) -> &str {
        "hunt"
    }
}

/// A [`Battleship`] game is given its fleet as a list of these ships.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Ship {
    /// This is the ship's name in the fixture.
    pub id: String,
    /// Each cell is a row and a column.
    pub cells: Vec<(i64, i64)>,
}

/// A [`Battleship`] game answers each attack with one of these results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shot {
    /// A new shot landed in the water.
    Miss,
    /// A new shot hit a ship, and the ship stays afloat.
    Hit,
    /// A new shot hit a ship's last cell.
    Sunk,
    /// The cell has been shot already.
    Repeat,
    /// The cell is not on the board.
    Invalid,
    /// The game is over.
    Ignored,
}

pub struct InProcess<'a> {
    game: &'a mut dyn Battleship,
    notation: Notation,
}

impl<'a> InProcess<'a> {
    pub fn new(game: &'a mut dyn Battleship) -> Self {
        Self { game, notation: Notation::RowCol }
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut dyn Battleship) -> T) -> Result<T, DriverError> {
        catch_unwind(AssertUnwindSafe(|| call(self.game))).map_err(|panic| {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            DriverError::with_detail(
                ErrorKind::Crashed,
                "the game panicked",
                message.unwrap_or_default(),
            )
        })
    }

    fn observe(&mut self, result: Option<ResultKind>) -> Result<Observation, DriverError> {
        let (shots, is_over) = self.call(|game| (game.shots(), game.is_over()))?;
        let phase = is_over.map(|is_over| if is_over { Phase::Finished } else { Phase::Playing });
        let mut seen =
            Observation { result: result.map(Into::into), phase, ..Observation::default() };
        seen.sides[Player::One].counters[Counter::Shots] =
            shots.map(|shots| shots.try_into().unwrap_or(i32::MAX));
        Ok(seen)
    }
}

/// Returns `None` if a list of cells cannot show what is wrong with the ship, such as a length that
/// differs from the number of cells.
fn ship(written: &ShipSetup<Position>, notation: Notation) -> Option<Ship> {
    let cells: Vec<_> = match &written.position {
        Position::Cells(cells) => {
            cells.iter().map(|at| notation.numbers(at).ok()).collect::<Option<_>>()?
        }
        Position::From(..) => written.line(notation)?.cells().collect(),
    };
    (whole_number(&written.length) == Ok(cells.len() as i64))
        .then(|| Ship { id: written.id.clone(), cells })
}

impl Driver for InProcess<'_> {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        // A scheme is turned into the ships that it stands for.
        let setup = setup.validate().map_or_else(|_| setup.clone(), |fixture| fixture.setup());
        let is_played = self.call(|game| game.rules() == setup.rules.to_string())?;
        if !is_played {
            return Ok(Start::Unsupported);
        }
        let Layout::Ships(ships) = &setup.layout else { return Ok(Start::Unsupported) };
        let Some(size) = setup.size() else { return Ok(Start::Unsupported) };
        let ships: Option<Vec<_>> =
            ships.iter().map(|written| ship(written, setup.notation)).collect();
        let Some(ships) = ships else { return Ok(Start::Unsupported) };
        self.notation = setup.notation;
        Ok(if self.call(|game| game.start(size.rows(), size.cols(), &ships))? {
            Start::Started(Box::new(self.observe(None)?))
        } else {
            Start::RefusedWithMessage("a refusal".into())
        })
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        let result = match action {
            Action::Attack { at, by: None | Some(Player::One) }
                if let Ok((row, col)) = self.notation.numbers_off_board(at) =>
            {
                match self.call(|game| game.attack(row, col))? {
                    Shot::Miss => ResultKind::Miss,
                    Shot::Hit => ResultKind::Hit,
                    Shot::Sunk => ResultKind::Sunk,
                    Shot::Repeat => ResultKind::Repeat,
                    Shot::Invalid => ResultKind::Invalid,
                    Shot::Ignored => ResultKind::Ignored,
                }
            }
            Action::Reset if self.call(|game| game.reset())? => ResultKind::Reset,
            _ => return Ok(None),
        };
        self.observe(Some(result)).map(Some)
    }
}
