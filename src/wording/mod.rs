//! How actions and results are put to people, the same way in every report and front end.

mod escape;

use std::fmt::{self, Display};

pub use escape::{markdown, one_line, printable};

use crate::game::{
    Action, Coordinate, Counter, Fixture, Mark, Reason, ResultKind, RuleSet, Winner,
};

/// Such as "1 attack" or "7 attacks".
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
    })
}

/// Such as "1, 2 and 5".
pub fn list<T: Display>(items: &[T]) -> impl Display {
    fmt::from_fn(move |f| {
        for (index, item) in items.iter().enumerate() {
            let separator = match index {
                0 => "",
                _ if index + 1 == items.len() => " and ",
                _ => ", ",
            };
            write!(f, "{separator}{item}")?;
        }
        Ok(())
    })
}

pub fn counter(counter: Counter) -> &'static str {
    match counter {
        Counter::Shots => "Shots",
        Counter::Hits => "Hits",
        Counter::Sunk => "Sunk",
        Counter::Remaining => "Left",
        Counter::Points => "Points",
        Counter::ShotsLeft => "Shots left",
    }
}

pub fn action(action: &Action, fixture: &Fixture) -> impl Display {
    fmt::from_fn(move |f| match action {
        Action::Attack { at, by: None } => write!(f, "Attack {}", coordinate(at, fixture)),
        Action::Attack { at, by: Some(by) } => {
            write!(f, "Attack {} as player {by}", coordinate(at, fixture))
        }
        Action::Place { ship, at, orientation } => {
            write!(f, "Place {ship} at {}, {orientation}", coordinate(at, fixture))
        }
        Action::Ready => f.write_str("Ready"),
        Action::End => f.write_str("End"),
        Action::Reset => f.write_str("Reset"),
        Action::Tick => f.write_str("Tick"),
    })
}

/// The cell, with what was typed wherever that is not plain from it.
fn coordinate(at: &Coordinate, fixture: &Fixture) -> impl Display {
    fmt::from_fn(move |f| match fixture.cell(at) {
        Ok(cell) if at.is_plain() => fixture.notation().label(cell).fmt(f),
        Ok(cell) => write!(f, "{}, typed \"{at}\"", fixture.notation().label(cell)),
        Err(_) => write!(f, "\"{at}\""),
    })
}

/// An action's outcome, as far as it is known.
#[derive(Clone, Copy)]
pub struct Told<'a> {
    pub result: ResultKind,
    pub reason: Option<Reason>,
    pub ship: Option<&'a str>,
    pub previous: Option<Mark>,
}

impl Display for Told<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, before_ship) = match (self.result, self.previous) {
            (ResultKind::Miss, _) => ("Miss", " "),
            (ResultKind::Hit, _) => ("Hit", " "),
            (ResultKind::Sunk, _) => ("Hit and sunk", " "),
            (ResultKind::Repeat, Some(Mark::Miss)) => ("Already attacked: still a miss", " on "),
            (ResultKind::Repeat, Some(Mark::Hit)) => ("Already attacked: still a hit", " on "),
            (ResultKind::Repeat, Some(Mark::Sunk)) => {
                ("Already attacked: still sunk", ", part of ")
            }
            (ResultKind::Repeat, _) => ("Already attacked", ": "),
            (ResultKind::Invalid, _) => ("Invalid", " "),
            (ResultKind::Ignored, _) => ("Ignored: the game is over", " "),
            (ResultKind::Refused, _) => ("Refused", " "),
            (ResultKind::Placed, _) => ("Placed", " "),
            (ResultKind::Ready, _) => ("Ready", " "),
            (ResultKind::Ended, _) => ("Ended", " "),
            (ResultKind::Reset, _) => ("New game", " "),
            (ResultKind::Announced, _) => ("Announced", " "),
            (ResultKind::Idle, _) => ("Nothing to announce", " "),
        };
        f.write_str(words)?;
        if let Some(ship) = self.ship {
            write!(f, "{before_ship}{ship}")?;
        }
        self.reason.map_or(Ok(()), |reason| write!(f, ": {reason}"))
    }
}

/// How a finished game ended.
pub fn ending(rules: RuleSet, winner: Option<Winner>) -> &'static str {
    match (rules, winner) {
        (RuleSet::Hunt, _) => "Fleet complete",
        (_, None) => "Game over",
        (_, Some(Winner::One)) => "Player 1 wins",
        (_, Some(Winner::Two)) => "Player 2 wins",
        (_, Some(Winner::Tie)) => "A tie",
    }
}
