//! Starts a console program's games, and passes each action on to the game in hand.

use std::sync::Arc;
use std::time::Duration;

use super::ConsoleDescription;
use super::dialogue::{Dialogue, ListState, Program};
use super::game::Playing;
use super::placing::{
    ShipLines, ShipPrompts, fleet_lines, has_lost_the_toss, launch, refusal, relaunch,
};
use crate::driver::{Driver, DriverError, ErrorKind, Exchange, Start, Transcript};
use crate::game::{Action, Fixture, Phase, ResultKind, Setup};
use crate::sandbox::Workspace;
use crate::scenario::{Observation, RefusedShip, Via};

/// A transcript keeps this many bytes of each exchange's output.
const KEPT_BYTES: usize = 4096;

pub struct Console {
    /// This field comes before `program`, so that the process ends before its folder is removed.
    game: Option<Playing>,
    program: Program,
    transcript: Transcript,
    ship_prompts: ShipPrompts,
    /// The next game tries this ship before the legal one.
    refused_first: Option<RefusedShip>,
}

impl Console {
    pub fn new(
        description: Arc<ConsoleDescription>,
        workspace: Arc<Workspace>,
        timeout: Duration,
    ) -> Self {
        Self {
            game: None,
            program: Program::new(description, workspace, timeout),
            transcript: Transcript::default(),
            ship_prompts: ShipPrompts::default(),
            refused_first: None,
        }
    }

    /// Takes the program as far as its first shot. The inner error holds the words in which it refused
    /// a ship. `fixture` is legal, and `is_legal` says whether `ships` are.
    fn place_fleet(
        &mut self,
        mut dialogue: Dialogue,
        ships: &[ShipLines],
        fixture: &Fixture,
        is_legal: bool,
    ) -> Result<Result<Dialogue, String>, DriverError> {
        let (program, log) = (&self.program, &mut self.transcript.exchanges);
        let (description, refused_first) = (&program.description, &self.refused_first);
        if description.fleet_file.is_some() {
            return Ok(refusal(description, log).map_or(Ok(dialogue), Err));
        }
        let mut placing = ListState::default();
        for (place, lines) in ships.iter().enumerate() {
            if let Some(bad) = refused_first.as_ref().filter(|bad| bad.place == place)
                && let Some(bad_lines) = description.place_lines(&bad.id, bad.line, fixture.size())
            {
                dialogue.say_list(program, &bad_lines, &mut placing, log)?;
                // A program may end at a bad ship, or ask again for only a part of it.
                if dialogue.exit.is_some() || !placing.can_continue_with(lines) {
                    dialogue.close();
                    placing = ListState::default();
                    dialogue = relaunch(program, &ships[..place], "", log)?;
                }
            }
            let (first, before) = (log.len(), dialogue.prompt.clone());
            dialogue.say_list(program, lines, &mut placing, log)?;
            if let Some(words) = refusal(description, &log[first..]) {
                self.transcript.reading = "refused, by its pattern".into();
                return Ok(Err(words));
            }
            let (prompts, now) = (&self.ship_prompts, &dialogue.prompt);
            let is_last_of_a_bad_fleet = !is_legal && place + 1 == ships.len();
            if prompts.asks_again(place, [&before, now], program, fixture)
                || is_last_of_a_bad_fleet && prompts.has_not_moved_on(place, now, program, fixture)
            {
                self.transcript.reading = "refused, since it still asks for a ship".into();
                return Ok(Err(format!("it asked again: {}", now.last)));
            }
        }
        Ok(Ok(dialogue))
    }

    /// Answers "Play again?", and returns the dialogue at the point where the ships are asked for.
    fn play_again(&mut self, mut dialogue: Dialogue) -> Result<Dialogue, DriverError> {
        let (program, log) = (&self.program, &mut self.transcript.exchanges);
        dialogue.take_outputs();
        dialogue.say_all(program, &program.description.reset, log)?;
        dialogue.check_running("and did not start another game", log)?;
        Ok(dialogue)
    }

    /// `earlier` is the dialogue of a game that has just ended. With none, the program is run afresh.
    fn begin(
        &mut self,
        setup: &Setup,
        mut earlier: Option<Dialogue>,
    ) -> Result<Start, DriverError> {
        let valid = setup.validate().ok();
        let is_legal = valid.is_some();
        // A scheme is turned into its ships, and a bad fleet is played only as far as its start.
        let written = valid.as_ref().map_or_else(|| setup.clone(), |fixture| fixture.setup());
        let can_be_told = is_legal
            || self.program.description.places_ships() && !written.layout.fleets().is_empty();
        if !can_be_told {
            return Ok(Start::Unsupported);
        }
        let fixture = valid.or_else(|| setup.with_valid_fleet().validate().ok());
        let (Some(fixture), Some(ships)) =
            (fixture, fleet_lines(&self.program.description, &written))
        else {
            return Ok(Start::Unsupported);
        };
        let dialogue = loop {
            let dialogue = match earlier.take() {
                Some(earlier) => self.play_again(earlier)?,
                None => launch(&self.program, &ships, "", &mut self.transcript.exchanges)?,
            };
            match self.place_fleet(dialogue, &ships, &fixture, is_legal)? {
                Ok(_) if has_lost_the_toss(&self.program, &mut self.transcript.exchanges)? => {}
                Ok(dialogue) => break dialogue,
                Err(words) => return Ok(Start::RefusedWithMessage(words)),
            }
        };
        let (program, log) = (&self.program, &self.transcript.exchanges);
        if program.description.shots_file.is_none() {
            dialogue.check_running("before the first shot", log)?;
        }
        let is_in_play = fixture.is_placed() || !fixture.rules().two_players();
        let phase = is_in_play.then_some(Phase::Playing);
        let game = self.game.insert(Playing::new(dialogue, fixture, ships, program, log));
        self.transcript.reading = "started".into();
        let seen = game.completed(Observation { phase, ..Observation::default() }, program);
        Ok(Start::Started(Box::new(seen)))
    }

    fn reset(&mut self) -> Result<Option<Observation>, DriverError> {
        let Some(game) = self.is_used().then(|| self.game.take()).flatten() else {
            return Ok(None);
        };
        let setup = game.layout.fixture().setup();
        match self.begin(&setup, Some(game.dialogue))? {
            // A game that was started again after a toss is a new process, and shows nothing about a reset.
            Start::Started(_) if self.program.restarts.get() > 0 => Ok(None),
            Start::Started(seen) => {
                Ok(Some(Observation { result: Some(ResultKind::Reset.into()), ..*seen }))
            }
            Start::RefusedWithMessage(words) => Err(DriverError::with_detail(
                ErrorKind::Crashed,
                "the second game refuses the ships that the first one took",
                words,
            )),
            Start::Refused(_) | Start::Unsupported => Ok(None),
        }
    }
}

impl Driver for Console {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        let earlier = self.is_used().then(|| self.game.take()).flatten().map(|game| game.dialogue);
        self.game = None;
        self.transcript = Transcript::default();
        self.program.restarts.set(0);
        let start = self.begin(setup, earlier);
        self.refused_first = None;
        start
    }

    fn try_ship_first(&mut self, ship: &RefusedShip) {
        self.refused_first = Some(ship.clone());
    }

    fn number_game(&mut self, number: u64) {
        self.program.game_number = number;
    }

    fn sleeps(&self) -> bool {
        self.program.has_slept.get()
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        self.transcript = Transcript::default();
        if *action == Action::Reset {
            self.program.restarts.set(0);
            return self.reset();
        }
        let Some(game) = &mut self.game else { return Ok(None) };
        let seen = game.act(action, &self.program, &self.ship_prompts, &mut self.transcript);
        if seen.is_err() {
            self.game = None;
        }
        seen
    }

    /// The next game is played in the same process only if this one stands at its "Play again?".
    fn is_used(&self) -> bool {
        !self.program.description.reset.is_empty()
            && self.game.as_ref().is_some_and(|game| game.has_just_ended)
    }

    fn renew(&mut self) {
        self.game = None;
    }

    fn starts_quickly(&self) -> bool {
        false
    }

    fn transcript(&self) -> Option<Transcript> {
        let shortened = |exchange: &Exchange| {
            let output = &exchange.output;
            let half = KEPT_BYTES / 2;
            let ends = || {
                format!(
                    "{}\n…\n{}",
                    &output[..output.floor_char_boundary(half)],
                    &output[output.floor_char_boundary(output.len() - half)..]
                )
            };
            Exchange {
                input: exchange.input.clone(),
                output: if output.len() > KEPT_BYTES { ends() } else { output.clone() },
            }
        };
        Some(Transcript {
            exchanges: self.transcript.exchanges.iter().map(shortened).collect(),
            reading: self.transcript.reading.clone(),
        })
    }
}
