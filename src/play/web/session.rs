//! A session holds one game and its players, and decides who may do what, and when.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use rand::Rng;

use super::record::GameRecord;
use super::refusal::{Answer, Refusal};
use crate::game::{Action, Event, Fixture, Game, Phase, Player, ResultKind, Winner, keywords};
use crate::opponent::{
    Computer, Random, ShotHabits, Strategy, move_at_random, place_the_rest, seeded, shuffled,
};
use crate::wording;

const MOST_REMARKS: usize = 2;
const COMPUTER_PREFIX: &str = "Computer: ";

keywords! {
    pub enum Opponent {
        Nobody = "nobody",
        Computer = "computer",
        SameScreen = "same-screen",
        SecondTab = "second-tab",
    }
}

keywords! {
    /// One player cannot do these things unless the other agrees.
    pub enum Proposal {
        End = "end",
        Reset = "reset",
        Rematch = "rematch",
    }
}

pub struct GameOptions {
    pub fixture: Arc<Fixture>,
    pub opponent: Opponent,
    pub strategy: Strategy,
    pub is_shuffled: bool,
    pub is_debug: bool,
    pub folder: Option<PathBuf>,
}

pub struct Session {
    pub options: GameOptions,
    pub record: GameRecord,
    /// An open proposal expires at the next shot.
    pub proposal: Option<(Proposal, Player)>,
    /// These describe the latest actions. A private remark comes with the only player who may read
    /// it.
    pub remarks: VecDeque<(String, Option<Player>)>,
    /// This is true if the remarks describe shots that were taken. Only those remarks are still
    /// useful after the next shot.
    is_shooting: bool,
    computer: Option<Computer>,
    random: Random,
}

impl Session {
    pub fn new(options: GameOptions, mut random: Random) -> Answer<Self> {
        let computer = (options.opponent == Opponent::Computer).then(|| {
            Computer::new(
                options.strategy,
                ShotHabits::new(options.fixture.size()),
                seeded(random.next_u64()),
            )
        });
        Ok(Self {
            record: options.new_game(&mut random)?,
            options,
            proposal: None,
            remarks: VecDeque::new(),
            is_shooting: false,
            computer,
            random,
        })
    }

    pub fn game(&self) -> &Game {
        self.record.game()
    }

    pub fn act(&mut self, seat: Player, action: Action) -> Answer<()> {
        match action {
            Action::End => self.propose(seat, Proposal::End),
            Action::Reset => self.propose(seat, Proposal::Reset),
            Action::Tick => Err(Refusal::bad("This page has no delayed announcements.")),
            Action::Attack { by: Some(by), .. } if by != seat => {
                Err(Refusal::not_now("You can shoot only as yourself."))
            }
            action => {
                self.require_turn(seat)?;
                self.perform(&action)?;
                self.let_the_computer_play()
            }
        }
    }

    /// Places the rest of the fleet, or if it is all placed, moves it all.
    pub fn place_at_random(&mut self, seat: Player) -> Answer<()> {
        self.require_placing(seat)?;
        let game = self.record.game();
        let actions = if game.state().fleet(seat).is_placed() {
            Some(move_at_random(game, &mut self.random))
        } else {
            place_the_rest(game, &mut self.random)
        };
        let actions = actions.ok_or_else(|| {
            Refusal::not_now("No room was found for the rest. Move a ship, or reset.")
        })?;
        for action in &actions {
            self.perform(action)?;
        }
        self.remarks = [("Placed at random.".into(), Some(seat))].into();
        Ok(())
    }

    pub fn propose(&mut self, seat: Player, proposal: Proposal) -> Answer<()> {
        let fixture = self.game().fixture();
        let end_events = self.game().ask(&Action::End);
        if proposal == Proposal::End
            && let Some(reason) = end_events.outcome().reason
        {
            return Err(Refusal::not_now(wording::advice(reason, fixture)));
        }
        let is_agreed = match (self.options.opponent, proposal) {
            (Opponent::Computer, Proposal::End)
                if end_events
                    .contains(&Event::GameFinished { winner: Some(Winner::from(seat)) }) =>
            {
                return Err(Refusal::not_now(
                    "The computer does not agree to stop while it is behind.",
                ));
            }
            (Opponent::SecondTab, _) | (Opponent::SameScreen, Proposal::End) => {
                self.proposal == Some((proposal, seat.other()))
            }
            _ => true,
        };
        if !is_agreed {
            self.proposal = Some((proposal, seat));
            return Ok(());
        }
        match proposal {
            Proposal::End => self.perform(&Action::End)?,
            Proposal::Reset => self.perform(&Action::Reset)?,
            Proposal::Rematch => {
                self.record = self.options.new_game(&mut self.random)?;
                if let Some(computer) = &mut self.computer {
                    computer.rematch();
                }
                self.proposal = None;
                self.remarks = [("A rematch.".into(), None)].into();
                self.is_shooting = false;
            }
        }
        Ok(())
    }

    /// Agrees to the other player's proposal. Unlike proposing the same, this can never open a new one.
    pub fn agree(&mut self, seat: Player) -> Answer<()> {
        match self.proposal {
            Some((proposal, asker)) if asker != seat => self.propose(seat, proposal),
            _ => Err(Refusal::not_now("Nothing has been asked.")),
        }
    }

    /// Declines the open proposal. The player who made it may withdraw it in the same way.
    pub fn decline(&mut self, seat: Player) -> Answer<()> {
        let (_, asker) =
            self.proposal.take().ok_or_else(|| Refusal::not_now("Nothing has been asked."))?;
        let remark = format!(
            "Player {seat} {}.",
            if seat == asker { "withdraws the request" } else { "declines" }
        );
        self.remarks = [(remark, None)].into();
        self.is_shooting = false;
        Ok(())
    }

    pub fn require_placing(&self, seat: Player) -> Answer<()> {
        if self.game().state().phase().is_setup() {
            self.require_turn(seat)
        } else {
            Err(Refusal::not_now("The ships have been placed."))
        }
    }

    /// Once the game is over nobody has the turn, and the machine rejects every move itself.
    fn require_turn(&self, seat: Player) -> Answer<()> {
        let state = self.game().state();
        if state.turn() == seat || state.phase() == Phase::Finished {
            Ok(())
        } else {
            Err(Refusal::not_now("It is the other player's turn."))
        }
    }

    fn let_the_computer_play(&mut self) -> Answer<()> {
        let Some(computer) = &mut self.computer else { return Ok(()) };
        let actions = computer.turn(self.record.game());
        if actions.is_empty() {
            if self.game().state().phase() == Phase::SetupP2 {
                let remark = "The board is too crowded for the computer to place its fleet.";
                self.remarks = [(remark.into(), None)].into();
            }
            return Ok(());
        }
        for action in &actions {
            self.perform(action)?;
        }
        // A hit may have earned the computer another shot.
        self.let_the_computer_play()
    }

    fn perform(&mut self, action: &Action) -> Answer<()> {
        let actor = self.game().state().turn();
        let is_by_computer = self.computer.is_some()
            && actor == Computer::SEAT
            && self.game().state().phase() != Phase::Finished;
        if self.record.is_full() && !is_by_computer {
            return Err(Refusal::not_now("This game's trace is full. Start a rematch."));
        }
        let events = self.record.act(action)?;
        if let Some(computer) = &mut self.computer {
            computer.watch(self.record.game(), &events);
        }
        let fixture = self.record.game().fixture();
        let outcome = events.outcome();
        if !outcome.result.is_rejection() {
            self.proposal = None;
        }
        let who = match (action, self.options.opponent) {
            (Action::End | Action::Reset, _) | (_, Opponent::Nobody) => String::new(),
            _ if outcome.result == ResultKind::Ignored => String::new(),
            _ if is_by_computer => COMPUTER_PREFIX.into(),
            _ => format!("Player {actor}: "),
        };
        let place = if let Action::Attack { at, .. } = action
            && let Ok(cell) = fixture.cell(at)
        {
            format!("{}. ", fixture.notation().label(cell))
        } else {
            String::new()
        };
        let advice = match outcome.reason {
            Some(reason) => format!(" {}", wording::advice(reason, fixture)),
            None => String::new(),
        };
        let only_for = matches!(action, Action::Place { .. }).then_some(actor);
        let is_shot = matches!(action, Action::Attack { .. })
            && (outcome.result.is_shot() || self.record.game().state().turn() != actor);
        if !(self.is_shooting && is_shot) {
            self.remarks.clear();
        }
        self.is_shooting = is_shot;
        self.remarks.push_back((
            format!("{who}{place}{}.{advice}", wording::OutcomeText::of(&events, fixture)),
            only_for,
        ));
        // All of the computer's consecutive shots are kept, along with the shot that gave it the
        // turn.
        let streak = self
            .remarks
            .iter()
            .rev()
            .take_while(|(remark, _)| remark.starts_with(COMPUTER_PREFIX))
            .count();
        self.remarks.drain(..self.remarks.len().saturating_sub(MOST_REMARKS.max(streak + 1)));
        Ok(())
    }
}

impl GameOptions {
    fn new_game(&self, random: &mut Random) -> Answer<GameRecord> {
        let fixture = if self.is_shuffled {
            let fixture = shuffled(&self.fixture, random)
                .ok_or_else(|| Refusal::bad("The board is too crowded to shuffle."))?;
            Arc::new(fixture)
        } else {
            self.fixture.clone()
        };
        Ok(GameRecord::open(
            fixture,
            self.folder.as_deref(),
            (self.opponent == Opponent::Computer).then_some(self.strategy),
        )?)
    }
}
