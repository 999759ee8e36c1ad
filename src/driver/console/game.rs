//! This module turns starts, placements and attacks into lines to type, and reads the program's
//! answers.

use std::sync::Arc;
use std::time::Duration;

use super::ConsoleDescription;
use super::dialogue::{Dialogue, ListState, Program, text_of};
use super::placing::{ShipLines, ShipPrompts, fleet_lines, launch, refusal, relaunch};
use super::prompt::answer_in;
use super::terminal::QUIET;
use crate::driver::patterns::{Answer, Word};
use crate::driver::{Driver, DriverError, Exchange, Input, Start, Transcript};
use crate::game::{
    Action, Coordinate, Fixture, Game, Line, Phase, Player, ResultKind, Setup, Size,
};
use crate::sandbox::Workspace;
use crate::scenario::{Observation, Picture, RefusedShip, Remark, Symbols, Via};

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

struct Playing {
    dialogue: Dialogue,
    /// This reference game gets the placements but no attacks. It says what the program is ready
    /// for.
    layout: Game,
    /// These are the lines of each ship that was accepted.
    ships: Vec<ShipLines>,
    /// The program printed this last before the first shot.
    opening: String,
    placing: ListState,
    attacking: ListState,
    /// With a `shots_file`, `shots` is the file's text so far, and `printed` is all that the
    /// program printed for it.
    shots: String,
    printed: String,
    board: Option<Picture>,
    is_finished: bool,
}

impl Console {
    pub fn new(
        description: Arc<ConsoleDescription>,
        workspace: Arc<Workspace>,
        timeout: Duration,
    ) -> Self {
        Self {
            game: None,
            program: Program {
                description,
                workspace,
                timeout,
                game_number: 1,
                always_ticks: false.into(),
                has_slept: false.into(),
            },
            transcript: Transcript::default(),
            ship_prompts: ShipPrompts::default(),
            refused_first: None,
        }
    }

    /// Runs the program as far as its first shot. The inner error holds the words in which it refused
    /// a ship. `fixture` is legal, and `is_legal` says whether `ships` are.
    fn place_fleet(
        &mut self,
        ships: &[ShipLines],
        fixture: &Fixture,
        is_legal: bool,
    ) -> Result<Result<Dialogue, String>, DriverError> {
        let (program, log) = (&self.program, &mut self.transcript.exchanges);
        let description = &program.description;
        let refused_first = self.refused_first.take();
        let mut dialogue = launch(program, ships, "", log)?;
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
}

impl Driver for Console {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        self.transcript = Transcript::default();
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
        let dialogue = match self.place_fleet(&ships, &fixture, is_legal)? {
            Ok(dialogue) => dialogue,
            Err(words) => return Ok(Start::RefusedWithMessage(words)),
        };

        let (program, log) = (&self.program, &self.transcript.exchanges);
        if program.description.shots_file.is_none() {
            dialogue.check_running("before the first shot", log)?;
        }
        let printed = text_of(log);
        let game = self.game.insert(Playing {
            board: read_board(&dialogue, program, &printed, fixture.size()),
            opening: log.last().map(|last| last.output.clone()).unwrap_or_default(),
            dialogue,
            layout: Game::new(Arc::new(fixture)),
            ships,
            placing: ListState::default(),
            attacking: ListState::default(),
            shots: String::new(),
            printed,
            is_finished: false,
        });
        self.transcript.reading = "started".into();
        let phase = game.layout.fixture().is_placed().then_some(Phase::Playing);
        Ok(Start::Started(Box::new(
            game.completed(Observation { phase, ..Observation::default() }, program),
        )))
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
        let Some(game) = &mut self.game else { return Ok(None) };
        let program = &self.program;
        let transcript = &mut self.transcript;
        let is_setup =
            game.layout.state().phase().is_setup() && game.layout.fixture().rules().two_players();
        let seen = match action {
            Action::Attack { at, by: None } if !is_setup => game.attack(at, program, transcript),
            Action::Place { .. } if is_setup => {
                game.place(action, program, &self.ship_prompts, transcript)
            }
            // The program moves on by itself, so only a `ready` that is in order can be followed.
            Action::Ready
                if is_setup && game.layout.act(action).outcome().result == ResultKind::Ready =>
            {
                Ok(Some(Observation {
                    result: Some(ResultKind::Ready.into()),
                    ..Observation::default()
                }))
            }
            _ => Ok(None),
        };
        let seen = seen.map(|seen| seen.map(|seen| game.completed(seen, program)));
        if seen.is_err() {
            self.game = None;
        }
        seen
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

/// A program that draws with the cursor may print only the cells that have changed.
fn read_board(
    dialogue: &Dialogue,
    program: &Program,
    printed: &str,
    size: Size,
) -> Option<Picture> {
    let board = program.description.board.as_ref()?;
    dialogue
        .drawing()
        .and_then(|screen| board.read(&screen, size))
        .or_else(|| board.read(printed, size))
}

impl Playing {
    fn attack(
        &mut self,
        at: &Coordinate,
        program: &Program,
        transcript: &mut Transcript,
    ) -> Result<Option<Observation>, DriverError> {
        let description = &program.description;
        let fixture = self.layout.fixture().clone();
        let log = &mut transcript.exchanges;
        let Some(lines) = description
            .attack_lines(at, &fixture)
            .filter(|lines| self.attacking.can_continue_with(lines))
        else {
            return Ok(None);
        };
        let was_blank = at.to_string().trim().is_empty();
        let text = if description.shots_file.is_some() {
            self.rerun(&lines, program, log)?;
            text_of(log)
        } else {
            let reply = self.dialogue.say_list(program, &lines, &mut self.attacking, log)?;
            if fixture.cell(at).is_err() && !was_blank {
                self.dialogue.complete_bad_input(program, log)?;
            }
            answer_in(&text_of(&log[reply..]), &self.opening, &description.says)
        };
        let symbol = |board: &Option<Picture>| Some(board.as_ref()?.at(fixture.cell(at).ok()?));
        let old_mark = symbol(&self.board).unwrap_or(Symbols::BOARD[0]);
        self.board = read_board(&self.dialogue, program, &text_of(log), fixture.size())
            .or(self.board.take());
        let new_mark = symbol(&self.board).filter(|&mark| mark != old_mark);
        let answer = Answer {
            text: &text,
            new_mark,
            needs_no_word: was_blank || self.dialogue.exit.is_none(),
            was_finished: self.is_finished,
        };
        let (mut seen, reading) = description.says.observe(&answer);
        transcript.reading = reading;
        if description.shots_file.is_some() && description.says.finds(Word::Won, &self.printed) {
            if seen.phase != Some(Phase::Finished) {
                transcript.reading += "; won, by its pattern, in what it prints after every shot";
            }
            seen.phase = Some(Phase::Finished);
        } else if self.dialogue.exit.is_some()
            && description.shots_file.is_none()
            && seen.phase != Some(Phase::Finished)
        {
            // A game with a budget may just end when its shots are spent, and the judge knows when that is.
            let may_be_spent = fixture.rules().shot_budget.is_some()
                && self.dialogue.exit.as_ref().is_some_and(|exit| exit.is_success);
            seen.is_lost = may_be_spent && description.says.has(Word::Won);
            if description.says.has(Word::Won) && !may_be_spent {
                self.dialogue.check_running("in the middle of the game", log)?;
            }
            seen.phase = Some(Phase::Finished);
        }
        self.is_finished = seen.phase == Some(Phase::Finished);
        Ok(Some(seen))
    }

    /// Runs the program again with one more shot in its file, and logs only the output that this adds.
    fn rerun(
        &mut self,
        lines: &[String],
        program: &Program,
        log: &mut Vec<Exchange>,
    ) -> Result<(), DriverError> {
        self.shots.extend(lines.iter().map(|line| format!("{line}\n")));
        self.dialogue.close();
        let mut whole = Vec::new();
        let launched = relaunch(program, &self.ships, &self.shots, &mut whole);
        let before = std::mem::replace(&mut self.printed, text_of(&whole));
        log.push(Exchange {
            input: Some(Input::Typed(lines.join(" "))),
            output: added_lines(&before, &self.printed),
        });
        launched.map(|dialogue| self.dialogue = dialogue)
    }

    /// The program asks for the ships in the fixture's order, so only the next can be placed.
    fn place(
        &mut self,
        action: &Action,
        program: &Program,
        prompts: &ShipPrompts,
        transcript: &mut Transcript,
    ) -> Result<Option<Observation>, DriverError> {
        let description = &program.description;
        let fixture = self.layout.fixture().clone();
        let state = self.layout.state();
        let next = state.fleet(state.turn()).ships().iter().find(|ship| ship.placement.is_none());
        let lines = match (action, next) {
            (Action::Place { ship, at, orientation }, Some(next))
                if *ship == *next.id && description.fleet_file.is_none() =>
            {
                let line =
                    |start| Line { start, orientation: *orientation, length: next.length as i64 };
                fixture
                    .notation()
                    .numbers_off_board(at)
                    .ok()
                    .and_then(|start| description.place_lines(ship, line(start), fixture.size()))
            }
            _ => None,
        };
        let Some(lines) = lines.filter(|lines| !lines.is_empty()) else { return Ok(None) };
        // If the program ended at a bad ship, or asks again for only part of it, we restart the
        // program and type the good ships again.
        if self.dialogue.exit.is_some() || !self.placing.can_continue_with(&lines) {
            self.placing = ListState::default();
            self.dialogue.close();
            self.dialogue = relaunch(program, &self.ships, "", &mut Vec::new())?;
        }
        let before = self.dialogue.prompt.clone();
        self.dialogue.say_list(program, &lines, &mut self.placing, &mut transcript.exchanges)?;
        let (place, now) = (self.ships.len(), &self.dialogue.prompt);
        let is_legal = self.layout.ask(action).outcome().result == ResultKind::Placed;
        // Where the prompts cannot tell, we go on as if a bad ship was refused, and the shots will show.
        let (is_refused, reading) = if refusal(description, &transcript.exchanges).is_some() {
            (true, "refused, by its pattern")
        } else if prompts.asks_again(place, [&before, now], program, &fixture)
            || !is_legal
                && (prompts.has_not_moved_on(place, now, program, &fixture)
                    || prompts.cannot_tell(place, program, &fixture))
        {
            (true, "refused, since it still asks for a ship")
        } else {
            (false, "placed, since `refused` was not found")
        };
        transcript.reading = reading.into();
        if !is_refused {
            self.dialogue.check_running("while the ships were placed", &transcript.exchanges)?;
            self.layout.act(action);
            self.ships.push(lines);
            self.opening =
                transcript.exchanges.last().map(|last| last.output.clone()).unwrap_or_default();
        }
        let result = if is_refused {
            [ResultKind::Refused, ResultKind::Invalid].into_iter().collect()
        } else {
            ResultKind::Placed.into()
        };
        Ok(Some(Observation {
            result: Some(result),
            is_refusal: is_refused,
            ..Observation::default()
        }))
    }

    /// Adds the board to an observation, and a note if we had to guess when the program was
    /// waiting.
    fn completed(&self, mut seen: Observation, program: &Program) -> Observation {
        seen.sides[Player::One].board = self.board.clone();
        seen.remark = self.dialogue.has_guessed.then(|| {
            let silence = format!("{} s of silence", QUIET.as_secs_f64());
            let sign = if program.description.prompt.is_some() { "its `prompt`" } else { &silence };
            Remark::Note(format!(
                "this system cannot tell when a program waits, so that was judged by {sign}"
            ))
        });
        seen
    }
}

/// Returns the lines that are new in `after`. A summary that ends every run is not part of the
/// answer.
fn added_lines(before: &str, after: &str) -> String {
    let before: Vec<_> = before.lines().collect();
    let after: Vec<_> = after.lines().collect();
    let same_start = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    let same_end = before[same_start..]
        .iter()
        .rev()
        .zip(after[same_start..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    after[same_start..after.len() - same_end].join("\n")
}
