//! Puts actions and results into words, in the same way for every report and front end.

mod escape;
mod rules;

use std::fmt::{self, Display};

pub use escape::{html, markdown, one_line, printable, push_markdown, shown, spreadsheet_text};
pub use rules::{house_rules, rule_set};

use crate::game::{
    Action, Coordinate, Counter, Counters, Event, Events, Fixture, Mark, Notation, Outcome, Reason,
    ResultKind, RuleSet, Rules, Winner,
};

/// Writes a number with its noun, such as "1 attack" or "7 attacks".
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
    })
}

/// Writes a whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Writes a list such as "1, 2 and 5".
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

/// Writes several actions briefly, such as "attack (1,1) (1,2), reset".
pub fn actions(actions: &[Action], fixture: &Fixture) -> String {
    actions_with(["attack", "place"], actions, fixture)
}

/// Writes several actions briefly, with these forms of the two verbs.
pub fn actions_with([attack, place]: [&str; 2], actions: &[Action], fixture: &Fixture) -> String {
    let mut phrases: Vec<String> = Vec::new();
    let mut follows_plain_attack = false;
    for one in actions {
        match (one, phrases.last_mut()) {
            (Action::Attack { at, by: None }, Some(last)) if follows_plain_attack => {
                *last += &format!(" {}", coordinate(at, fixture));
            }
            (Action::Attack { at, by }, _) => {
                let player = by.map(|by| format!(" as player {by}")).unwrap_or_default();
                phrases.push(format!("{attack} {}{player}", coordinate(at, fixture)));
            }
            (Action::Place { ship, at, orientation }, _) => {
                phrases
                    .push(format!("{place} {ship} at {}, {orientation}", coordinate(at, fixture)));
            }
            _ => phrases.push(one.kind().to_string()),
        }
        follows_plain_attack = matches!(one, Action::Attack { by: None, .. });
    }
    phrases.join(", ")
}

/// Shows the cell, and adds what was typed if that is not obvious from the cell.
fn coordinate(at: &Coordinate, fixture: &Fixture) -> impl Display {
    fmt::from_fn(move |f| match fixture.cell(at) {
        Ok(cell) if at.is_plain() => fixture.notation().label(cell).fmt(f),
        Ok(cell) => write!(f, "{}, typed \"{at}\"", fixture.notation().label(cell)),
        Err(_) => write!(f, "\"{at}\""),
    })
}

/// An action's outcome, as far as it is known.
#[derive(Clone, Copy)]
pub struct OutcomeText<'a> {
    pub result: ResultKind,
    pub reason: Option<Reason>,
    pub ship: Option<&'a str>,
    pub previous: Option<Mark>,
}

impl<'a> OutcomeText<'a> {
    /// A repeat's outcome names no ship, but people want to know which one it was.
    pub fn of(events: &Events, fixture: &'a Fixture) -> Self {
        let Outcome { result, reason, ship, previous } = events.outcome();
        Self {
            result,
            reason,
            previous,
            ship: ship.or(events.struck_ship()).map(|ship| &*fixture.ship(ship).id),
        }
    }
}

/// Describes the outcome and its consequences, such as the end of the game.
pub fn sentence(events: &Events, fixture: &Fixture) -> String {
    with_consequences(OutcomeText::of(events, fixture), events, fixture)
}

pub fn with_consequences(outcome: OutcomeText<'_>, events: &Events, fixture: &Fixture) -> String {
    let mut text = outcome.to_string();
    for event in events.iter() {
        let consequence = match *event {
            Event::ShotWasted { .. } => "That spends a shot",
            Event::WaterMarked { .. } => "The water round it is marked",
            Event::GameFinished { winner } => ending(fixture.rules(), winner),
            _ => continue,
        };
        text += ". ";
        text += consequence;
    }
    text
}

/// Says why an action was rejected, and what would work instead.
pub fn advice(reason: Reason, fixture: &Fixture) -> String {
    let bounds = fixture.notation().bounds(fixture.size());
    let form = match fixture.notation() {
        Notation::RowCol => "a row and a column, such as 0,0",
        Notation::A1 => "a letter and a number, such as A1",
    };
    match reason {
        Reason::Empty => format!("Something is blank. Give {form}."),
        Reason::Malformed => format!("That is not a coordinate. Give {form}."),
        Reason::NotANumber => format!("Use plain digits: {bounds}."),
        Reason::Fractional => format!("Use whole numbers: {bounds}."),
        Reason::OutOfRange => format!("That is off the board, which has {bounds}."),
        Reason::WrongPhase => "That cannot be done in this phase of the game.".into(),
        Reason::WrongTurn => "It is the other player's turn.".into(),
        Reason::UnknownShip => "The fleet has no such ship.".into(),
        Reason::OutOfBounds => "The ship would run off the board.".into(),
        Reason::Overlap => "Another ship is in the way.".into(),
        Reason::Touching => "The ship would lie too close to another.".into(),
        Reason::FleetIncomplete => "Place every ship first.".into(),
        Reason::NotInRules => format!("The {} rules have no early end.", fixture.rules()),
    }
}

/// Writes the counters on one line, such as "Shots 2, Hits 1, Sunk 0, Left 2".
pub fn counters(counters: &Counters) -> String {
    counters
        .iter()
        .map(|(name, value)| format!("{} {value}", counter(name)))
        .collect::<Vec<_>>()
        .join(", ")
}

impl Display for OutcomeText<'_> {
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
        if let Some(reason) = self.reason {
            write!(f, ": {reason}")?;
        }
        Ok(())
    }
}

/// Says how a finished game ended.
pub fn ending(rules: Rules, winner: Option<Winner>) -> &'static str {
    match (rules.preset, winner) {
        (RuleSet::Hunt, _) if winner.is_some() || rules.shot_budget.is_none() => "Fleet complete",
        (_, None) => "Game over",
        (_, Some(Winner::One)) => "Player 1 wins",
        (_, Some(Winner::Two)) => "Player 2 wins",
        (_, Some(Winner::Tie)) => "A tie",
    }
}
