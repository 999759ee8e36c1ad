//! One game of a console program. It turns placements and attacks into lines to type, and reads the answers.

use std::sync::Arc;

use super::boards::Boards;
use super::colours::ColouredText;
use super::dialogue::{Dialogue, ListState, Program, text_of};
use super::placing::{ShipLines, ShipPrompts, has_lost_the_toss, refusal, relaunch};
use super::prompt::answer_in;
use super::terminal::QUIET;
use crate::driver::answer::{Answer, GameReading, ShipsLeft};
use crate::driver::patterns::Word;
use crate::driver::{DriverError, Exchange, Input, Transcript};
use crate::game::{Action, Coordinate, Fixture, Game, Keyword, Line, Phase, Player, ResultKind};
use crate::scenario::{Observation, Remark, Results};

pub struct Playing {
    pub dialogue: Dialogue,
    /// This reference game says what the program is ready for, and with two players whose turn it is.
    pub layout: Game,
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
    boards: Boards,
    reading: GameReading,
    /// Nothing has been typed since the game ended.
    pub has_just_ended: bool,
}

impl Playing {
    /// `log` is all that has been typed and printed in this game.
    pub fn new(
        mut dialogue: Dialogue,
        fixture: Fixture,
        ships: Vec<ShipLines>,
        program: &Program,
        log: &[Exchange],
    ) -> Self {
        let description = &program.description;
        let printed = text_of(log);
        let ships_left = ShipsLeft::at_start(
            description.ships_left.is_some(),
            description.ships_left_in(&printed),
        );
        Self {
            boards: Boards::new(description.board.as_ref(), &dialogue.take_outputs(), &fixture),
            reading: GameReading::new(&fixture, ships_left),
            opening: log.last().map(|last| last.output.clone()).unwrap_or_default(),
            dialogue,
            layout: Game::new(Arc::new(fixture)),
            ships,
            placing: ListState::default(),
            attacking: ListState::default(),
            shots: String::new(),
            printed,
            has_just_ended: false,
        }
    }

    pub fn act(
        &mut self,
        action: &Action,
        program: &Program,
        prompts: &ShipPrompts,
        transcript: &mut Transcript,
    ) -> Result<Option<Observation>, DriverError> {
        let is_setup =
            self.layout.state().phase().is_setup() && self.layout.fixture().rules().two_players();
        let seen = match action {
            Action::Attack { at, by: None } if !is_setup => self.attack(at, program, transcript)?,
            Action::Place { .. } if is_setup => self.place(action, program, prompts, transcript)?,
            // The program moves on by itself, so only a `ready` that is in order can be followed.
            Action::Ready
                if is_setup && self.layout.act(action).outcome().result == ResultKind::Ready =>
            {
                Some(Observation {
                    result: Some(ResultKind::Ready.into()),
                    ..Observation::default()
                })
            }
            _ => None,
        };
        Ok(seen.map(|seen| self.completed(seen, program)))
    }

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
            if fixture.cell(at).is_err() && !was_blank && !self.attacking.is_in_step {
                self.dialogue.complete_bad_input(program, log)?;
            }
            answer_in(&text_of(&log[reply..]), &self.opening, &description.says)
        };
        let (shooter, cell) = (self.layout.state().turn(), fixture.cell(at).ok());
        if fixture.rules().two_players() {
            self.layout.act(&Action::attack(at.clone()));
        }
        let mut outputs = self.dialogue.take_outputs();
        if description.shots_file.is_some() {
            outputs = vec![ColouredText::plain(&text)];
        }
        let answer = Answer {
            cell,
            text: &text,
            new_mark: (description.board.as_ref())
                .and_then(|pattern| self.boards.new_mark(pattern, &outputs, shooter, cell)),
            ships_left: description.ships_left_in(&text_of(log)),
            needs_no_word: was_blank || self.dialogue.exit.is_none(),
            ..Answer::default()
        };
        let was_finished = self.reading.is_finished;
        let (mut seen, reading) = self.reading.observe(&description.says, answer);
        transcript.reading = reading;
        let is_rejected = seen.result.is_some_and(|result| result.is_within(Results::REJECTIONS));
        if self.boards.shows_a_reply(
            &outputs,
            seen.result == Some(ResultKind::Miss.into()),
            is_rejected,
        ) {
            seen.computer_replied = true;
            transcript.reading += "; a board has changed, so the computer has shot";
        }
        self.note_silent_end(&mut seen, program, transcript)?;
        self.reading.is_finished = seen.phase == Some(Phase::Finished);
        self.has_just_ended = self.reading.is_finished && !was_finished;
        Ok(Some(seen))
    }

    /// A game may be over although this answer has no word for that.
    fn note_silent_end(
        &self,
        seen: &mut Observation,
        program: &Program,
        transcript: &mut Transcript,
    ) -> Result<(), DriverError> {
        let (description, says) = (&program.description, &program.description.says);
        if seen.phase == Some(Phase::Finished) {
            return Ok(());
        }
        if description.shots_file.is_some() {
            if says.finds(Word::Won, &self.printed) {
                transcript.reading += "; won, by its pattern, in what it prints after every shot";
                seen.phase = Some(Phase::Finished);
            }
        } else if let Some(exit) = &self.dialogue.exit {
            // A game with a budget may just end when its shots are spent, and the judge knows when that is.
            let may_be_spent =
                self.layout.fixture().rules().shot_budget.is_some() && exit.is_success;
            if !says.has(Word::Won) {
                seen.is_lost =
                    says.until.is_some() && !says.has(Word::Lost) && !self.reading.is_wholly_hit();
            } else if may_be_spent {
                seen.is_lost = true;
            } else {
                self.dialogue.check_running("in the middle of the game", &transcript.exchanges)?;
            }
            seen.phase = Some(Phase::Finished);
        }
        Ok(())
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
            if has_lost_the_toss(program, &mut transcript.exchanges)? {
                self.dialogue.close();
                self.dialogue = relaunch(program, &self.ships, "", &mut transcript.exchanges)?;
            }
            self.dialogue.take_outputs();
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
    pub fn completed(&self, mut seen: Observation, program: &Program) -> Observation {
        for &player in Player::ALL {
            seen.sides[player].board.clone_from(&self.boards.known[player]);
        }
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
