//! This module turns starts, placements and attacks into lines to type, and reads the program's
//! answers.

use std::sync::Arc;
use std::time::Duration;

use super::ConsoleDescription;
use super::dialogue::{Dialogue, ListState, Program, text_of};
use super::terminal::QUIET;
use crate::driver::patterns::{Answer, Word};
use crate::driver::{Driver, DriverError, Exchange, Input, Start, Transcript};
use crate::game::{Action, Coordinate, Game, Line, Phase, Player, ResultKind, Setup};
use crate::sandbox::Workspace;
use crate::scenario::{Observation, Picture, Remark, Symbols, Via};

/// A transcript keeps this many bytes of each exchange's output.
const KEPT_BYTES: usize = 4096;

pub struct Console {
    /// This field comes before `program`, so that the process ends before its folder is removed.
    game: Option<Playing>,
    program: Program,
    transcript: Transcript,
}

struct Playing {
    dialogue: Dialogue,
    /// This reference game gets the placements but no attacks. It says what the program is ready
    /// for.
    layout: Game,
    /// These are the lines of each ship that was accepted.
    ships: Vec<Vec<String>>,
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
            program: Program { description, workspace, timeout },
            transcript: Transcript::default(),
        }
    }

    /// Returns the lines for each placed ship, with player 1's ships first. The result is `None` if
    /// the lines cannot describe this fleet.
    fn fleet_lines(&self, setup: &Setup) -> Option<Vec<Vec<String>>> {
        let description = &self.program.description;
        let size = setup.size()?;
        if !description.places_ships() {
            return Some(Vec::new());
        }
        let ships = setup.layout.fleets().iter().flatten();
        ships
            .map(|ship| description.place_lines(&ship.id, ship.line(setup.notation)?, size))
            .collect()
    }
}

impl Driver for Console {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        self.transcript = Transcript::default();
        let valid = setup.validate().ok();
        // A scheme is turned into its ships, and a bad fleet is played only as far as its start.
        let written = valid.as_ref().map_or_else(|| setup.clone(), |fixture| fixture.setup());
        let can_be_told = valid.is_some()
            || self.program.description.places_ships() && !written.layout.fleets().is_empty();
        if !can_be_told {
            return Ok(Start::Unsupported);
        }
        let fixture = valid.or_else(|| setup.with_valid_fleet().validate().ok());
        let (Some(fixture), Some(ships)) = (fixture, self.fleet_lines(&written)) else {
            return Ok(Start::Unsupported);
        };

        let program = &self.program;
        let log = &mut self.transcript.exchanges;
        let mut placing = ListState::default();
        let (dialogue, refusal) = launch(program, &ships, "", &mut placing, log)?;
        if let Some(refusal) = refusal {
            self.transcript.reading = "refused, by its pattern".into();
            return Ok(Start::RefusedWithMessage(refusal));
        }
        let printed = text_of(log);
        let layout = Game::new(Arc::new(fixture));
        if program.description.shots_file.is_none() {
            dialogue.check_running("before the first shot", log)?;
        }
        let board = program
            .description
            .board
            .as_ref()
            .and_then(|board| board.read(&printed, layout.fixture().size()));
        let game = self.game.insert(Playing {
            dialogue,
            layout,
            ships,
            placing,
            attacking: ListState::default(),
            shots: String::new(),
            printed,
            board,
            is_finished: false,
        });
        self.transcript.reading = "started".into();
        let phase = game.layout.fixture().is_placed().then_some(Phase::Playing);
        Ok(Start::Started(Box::new(
            game.completed(Observation { phase, ..Observation::default() }, program),
        )))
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
            Action::Place { .. } if is_setup => game.place(action, program, transcript),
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

/// Runs the program as far as its first shot, or to its end if it has a `shots_file`. If the
/// program refused a ship, this also returns the line that says so.
fn launch(
    program: &Program,
    ships: &[Vec<String>],
    shots: &str,
    placing: &mut ListState,
    log: &mut Vec<Exchange>,
) -> Result<(Dialogue, Option<String>), DriverError> {
    let description = &program.description;
    program.workspace.put_files_back().map_err(DriverError::cannot_put_files_back)?;
    let fleet: String = ships.iter().flatten().map(|line| format!("{line}\n")).collect();
    for (name, text) in
        [(&description.fleet_file, fleet.as_str()), (&description.shots_file, shots)]
    {
        let Some(name) = name else { continue };
        program.workspace.write_file(name, text).map_err(|error| {
            DriverError::of_machine(format_args!("{name} cannot be written"), error)
        })?;
    }
    let mut first = log.len();
    let mut dialogue = Dialogue::open(program, log)?;
    if description.fleet_file.is_some() {
        let refused = if shots.is_empty() { refusal(description, &log[first..]) } else { None };
        return Ok((dialogue, refused));
    }
    for lines in ships {
        first = log.len();
        dialogue.say_list(program, lines, placing, log)?;
        if let refused @ Some(_) = refusal(description, &log[first..]) {
            return Ok((dialogue, refused));
        }
    }
    Ok((dialogue, None))
}

/// Returns the line in which the `refused` pattern matches.
fn refusal(description: &ConsoleDescription, exchanges: &[Exchange]) -> Option<String> {
    let text = text_of(exchanges);
    let at = description.says.find(|word| word == Word::Refused, &text)?.1.find(&text)?.start();
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    Some(text[line_start..].lines().next().unwrap_or_default().trim().chars().take(200).collect())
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
        if description.shots_file.is_some() {
            self.rerun(&lines, program, log)?;
        } else {
            self.dialogue.say_list(program, &lines, &mut self.attacking, log)?;
        }
        let text = text_of(log);
        let symbol = |board: &Option<Picture>| Some(board.as_ref()?.at(fixture.cell(at).ok()?));
        let old_mark = symbol(&self.board).unwrap_or(Symbols::BOARD[0]);
        self.board = description
            .board
            .as_ref()
            .and_then(|board| board.read(&text, fixture.size()))
            .or(self.board.take());
        let new_mark = symbol(&self.board).filter(|&mark| mark != old_mark);
        let answer = Answer {
            text: &text,
            new_mark,
            was_blank: at.to_string().trim().is_empty(),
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
            if description.says.has(Word::Won) {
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
        let launched =
            launch(program, &self.ships, &self.shots, &mut ListState::default(), &mut whole);
        let before = std::mem::replace(&mut self.printed, text_of(&whole));
        log.push(Exchange {
            input: Some(Input::Typed(lines.join(" "))),
            output: added_lines(&before, &self.printed),
        });
        launched.map(|(dialogue, _)| self.dialogue = dialogue)
    }

    /// The program asks for the ships in the fixture's order, so only the next can be placed.
    fn place(
        &mut self,
        action: &Action,
        program: &Program,
        transcript: &mut Transcript,
    ) -> Result<Option<Observation>, DriverError> {
        let description = &program.description;
        let fixture = self.layout.fixture();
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
            self.dialogue = launch(program, &self.ships, "", &mut self.placing, &mut Vec::new())?.0;
        }
        self.dialogue.say_list(program, &lines, &mut self.placing, &mut transcript.exchanges)?;
        let is_refused = refusal(description, &transcript.exchanges).is_some();
        if !is_refused {
            self.dialogue.check_running("while the ships were placed", &transcript.exchanges)?;
            self.layout.act(action);
            self.ships.push(lines);
        }
        transcript.reading = if is_refused {
            "refused, by its pattern"
        } else {
            "placed, since `refused` was not found"
        }
        .into();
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
