//! This is the main loop of a game in the terminal.

use super::command::{Command, HELP};
use super::{Console, Recorder, screen};
use crate::game::{Action, Game, Phase, Player, ResultKind};
use crate::opponent::{Computer, Random, place_the_rest};
use crate::source::Problem;
use crate::wording::{self, one_line};

pub struct Terminal {
    pub recorder: Recorder,
    pub console: Console,
    pub random: Random,
    pub computer: Option<Computer>,
    pub reveal: bool,
}

impl Terminal {
    /// Plays until `quit` or the end of input. The trace gets its end line even if reading fails.
    pub fn run(mut self) -> Result<(), Problem> {
        let played = self.play();
        played.and(self.recorder.finish())
    }

    fn game(&self) -> &Game {
        self.recorder.game()
    }

    fn play(&mut self) -> Result<(), Problem> {
        let fixture = self.game().fixture();
        let name = one_line(fixture.name());
        let rules = fixture.rules();
        let bounds = fixture.notation().bounds(fixture.size());
        self.console.show(&format!("{name} ({rules}): {bounds}. Type `help` for the commands."));
        if let Some(sentence) = wording::house_rules(rules) {
            self.console.show(&sentence);
        }
        self.computer_turn()?;
        self.draw();
        while let Some(line) = self.console.read(&self.prompt())? {
            let viewer = self.viewer();
            let before = self.game().state().clone();
            let said = match Command::read(&line, before.fleet(before.turn())) {
                Command::Quit => break,
                Command::Help => HELP.into(),
                Command::Random => self.place_at_random()?,
                Command::Act(action) => self.act(&action)?,
            };
            if self.viewer() == viewer || self.reveal {
                self.console.show(&said);
            } else if !self.console.hand_over(&format!(
                "Player {viewer}: {said}\nHand over to player {}.",
                self.viewer()
            ))? {
                break;
            }
            self.computer_turn()?;
            if !self.game().state().same_position(&before) {
                self.draw();
            }
        }
        Ok(())
    }

    /// Returns the player whose view is on the screen.
    fn viewer(&self) -> Player {
        if self.computer.is_some() { Computer::SEAT.other() } else { self.game().state().turn() }
    }

    fn computer_turn(&mut self) -> Result<(), Problem> {
        let Some(computer) = &mut self.computer else { return Ok(()) };
        let strategy = computer.strategy;
        let actions = computer.turn(self.recorder.game());
        let said = self.act_all(&actions)?;
        match actions.last() {
            Some(Action::Ready) => {
                self.console.show(&format!("The computer ({strategy}) has placed its fleet."))
            }
            Some(_) => {
                self.console.show(&format!("The computer: {}", said.concat()));
                // A hit may have earned it another shot.
                return self.computer_turn();
            }
            None if self.game().state().phase() == Phase::SetupP2 => {
                return Err(Problem::new(
                    "the board is too crowded for the computer to place its fleet",
                ));
            }
            None => {}
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        if self.game().fixture().rules().two_players() {
            format!("player {}> ", self.viewer())
        } else {
            "> ".into()
        }
    }

    fn draw(&self) {
        self.console.show(&screen::draw(self.game(), self.viewer(), self.reveal));
    }

    fn act_all(&mut self, actions: &[Action]) -> Result<Vec<String>, Problem> {
        actions.iter().map(|action| self.act(action)).collect()
    }

    /// Records the action, and only then puts its result into words.
    fn act(&mut self, action: &Action) -> Result<String, Problem> {
        let events = self.recorder.act(action)?;
        if let Some(computer) = &mut self.computer {
            computer.watch(self.recorder.game(), &events);
        }
        let fixture = self.game().fixture();
        let outcome = events.outcome();
        let phase = self.game().state().phase();
        let advice = match (action, outcome.reason) {
            (Action::Attack { .. }, _) if phase.is_setup() => {
                " Place the ships first: `place SHIP COORDINATE h|v`, or `random`.".into()
            }
            (_, Some(reason)) => format!(" {}", wording::advice(reason, fixture)),
            _ if phase == Phase::Finished => " Type `reset` to play again, or `quit`.".into(),
            (Action::Attack { at, .. }, _)
                if outcome.result != ResultKind::Ignored && fixture.rules().two_players() =>
            {
                match fixture.cell(at) {
                    Ok(cell) => format!(" The shot was at {}.", fixture.notation().label(cell)),
                    Err(_) => String::new(),
                }
            }
            _ => String::new(),
        };
        Ok(format!("{}.{advice}", one_line(&wording::sentence(&events, fixture))))
    }

    fn place_at_random(&mut self) -> Result<String, Problem> {
        if !self.game().state().phase().is_setup() {
            return Ok("There are no ships to place now.".into());
        }
        let Some(actions) = place_the_rest(self.recorder.game(), &mut self.random) else {
            return Ok("No room was found for the rest. Move a ship, or `reset`.".into());
        };
        let said = self.act_all(&actions)?;
        Ok(if said.is_empty() { "Every ship is placed.".into() } else { said.join(" ") })
    }
}
