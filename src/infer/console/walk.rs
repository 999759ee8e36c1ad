//! Finds the lines that take a console program from its start into play.
//!
//! It is a depth-first search over answers. At each question we try the likeliest answers in turn, and go
//! on from the first that the program takes. A refused line may have left the program in any state, so it
//! is run again, and given the lines that it has taken so far. A ship may be refused only for where it
//! lies, so an answer that has worked before gets several cells to try.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use tracing::info;

use super::answer::Answer;
use super::cell_guesses::Context;
use super::choices::menu_choices;
use super::drawn_board::find_boards;
use super::guesses::guesses;
use super::question::Question;
use super::reaction::{Reaction, reaction};
use super::rounds::{Turn, WayIn, rounds, shot_form, way_in};
use crate::driver::RawConsole;
use crate::infer::draft::quote;
use crate::infer::stuck::Stuck;
use crate::infer::text::Text;
use crate::infer::vocabulary::Topic;

const SEED: u64 = 4000;
const MOST_ROUNDS: usize = 60;
const MOST_LIFELESS_GAMES: usize = 4;
const MOST_FIXED_IN_A_ROW: usize = 12;
const MOST_CELLS_TRIED: usize = 20;
const ADD_START: &str =
    "Give the lines that lead into play as `start`, and the form of a shot as `cell`.";

pub struct Walker<'a> {
    console: &'a mut RawConsole,
    given: &'a [String],
    board_side: Option<usize>,
    deadline: Instant,
    /// These forms of a shot seemed to work, but no board was found with them.
    pub ruled_out: Vec<Vec<String>>,
    opening: Question,
    path: Vec<Turn>,
    /// The running program has been given just the lines of `path`.
    is_in_step: bool,
    dead_ends: HashSet<String>,
    /// This many times we have typed round after round, and always got the same reply.
    lifeless_games: usize,
    /// Junk at the questions from the first key to the second got these lines, unless it crashed the program.
    junk_replies: HashMap<(String, String), Option<Vec<String>>>,
    /// This is the longest path so far, and the question at its end.
    furthest: (usize, Question),
}

/// A search that fails gives the last round that it reached.
type Search = Result<WayIn, usize>;

impl<'a> Walker<'a> {
    pub fn new(
        console: &'a mut RawConsole,
        given: &'a [String],
        board_side: Option<usize>,
        deadline: Instant,
    ) -> Result<Self, Stuck> {
        let output = console.start(SEED)?;
        if console.has_ended() {
            let advice =
                "If it needs arguments, or another file starts the game, give its `command`.";
            return Err(
                Stuck::new("the program ended without asking for input", advice).after(&output)
            );
        }
        let opening = Question::after(&output, &Question::default());
        let (ruled_out, path, dead_ends, junk_replies) = Default::default();
        let furthest = (0, opening.clone());
        Ok(Self {
            console,
            given,
            board_side,
            deadline,
            ruled_out,
            opening,
            path,
            is_in_step: true,
            dead_ends,
            junk_replies,
            lifeless_games: 0,
            furthest,
        })
    }

    pub fn find_way_in(&mut self) -> Result<WayIn, Stuck> {
        self.path.clear();
        self.dead_ends.clear();
        let found = self.search();
        self.is_in_step = false;
        found.map_err(|rounds| {
            let question = &self.furthest.1;
            let cause = if rounds >= MOST_ROUNDS {
                "the game seems to give the same answer to every shot".into()
            } else {
                format!("no answer that was tried got past {}", quote(&question.asked))
            };
            Stuck::new(cause, ADD_START).after(&question.output)
        })
    }

    fn question(&self) -> Question {
        self.path
            .last()
            .map_or(self.opening.clone(), |last| Question::after(&last.reply, &last.question))
    }

    fn round(&self) -> &[Turn] {
        let start = self.path.iter().rposition(|turn| turn.round != self.round_number());
        &self.path[start.map_or(0, |place| place + 1)..]
    }

    fn round_number(&self) -> usize {
        self.path.last().map_or(0, |last| last.round)
    }

    fn parts(&self) -> u8 {
        self.round().iter().fold(0, |all, turn| all | turn.answer.parts())
    }

    fn search(&mut self) -> Search {
        let (question, round) = (self.question(), self.round_number());
        let answers: Vec<_> =
            self.round().iter().map(|turn| &turn.answer).filter(|it| it.parts() != 0).collect();
        // A question that we have got past before may be a dead end only for this round's cell.
        let is_in_the_round = |turn: &Turn| {
            turn.question.is_like(&question) && turn.answer.parts() & self.parts() == 0
        };
        let cell = self
            .path
            .last()
            .filter(|_last| self.path.iter().any(is_in_the_round))
            .map(|last| last.cell_place);
        let state =
            format!("{:?} {round} {answers:?} {cell:?}", (&question.asked, &question.text.shapes));
        let fixed = self.path.iter().rev().take_while(|turn| turn.answer.parts() == 0).count();
        self.lifeless_games += usize::from(round >= MOST_ROUNDS);
        if round >= MOST_ROUNDS || fixed > MOST_FIXED_IN_A_ROW || self.dead_ends.contains(&state) {
            return Err(round);
        }
        if self.path.len() > self.furthest.0 && round < 20 {
            self.furthest = (self.path.len(), question.clone());
        }
        let mut reached = round;
        for answer in self.guesses(&question) {
            let opens_a_round =
                answer.parts() != 0 && (round == 0 || answer.parts() & self.parts() != 0);
            if opens_a_round && let Some(found) = way_in(&self.path, false) {
                return if self.ruled_out.contains(&found.attack) || self.asks_for_each_half(&found)
                {
                    Err(MOST_ROUNDS - 1)
                } else {
                    Ok(found)
                };
            }
            let has_worked = self.path.iter().any(|turn| {
                turn.answer == answer
                    && turn.round < round + usize::from(opens_a_round)
                    && turn.question.is_like(&question)
            });
            let own_round = round + usize::from(opens_a_round);
            for (cell_place, length) in self.tries(&answer, &question, opens_a_round, has_worked) {
                if Instant::now() > self.deadline || self.lifeless_games >= MOST_LIFELESS_GAMES {
                    return Err(reached);
                }
                let cell = self.cells()[cell_place];
                let typed = answer.typed(cell, length);
                let turn = Turn {
                    question: question.clone(),
                    answer: answer.clone(),
                    typed,
                    reply: String::new(),
                    round: own_round,
                    cell_place,
                    length,
                };
                if self.take(turn) {
                    let found = self.search();
                    self.path.pop();
                    self.is_in_step = false;
                    match found {
                        Ok(found) => return Ok(found),
                        Err(furthest) => reached = reached.max(furthest),
                    }
                }
                if reached > own_round {
                    break;
                }
            }
            // This answer is surely right here, so the mistake lies in the first round or in a later one.
            if has_worked && (reached > own_round || !opens_a_round && answer.parts() != 0) {
                break;
            }
        }
        self.dead_ends.insert(state);
        way_in(&self.path, true)
            .filter(|found| !self.ruled_out.contains(&found.attack) && reached <= round)
            .ok_or(reached)
    }

    /// A program that reads words takes both halves of a cell on one line, even if it asks for them one by
    /// one. After a bad first half it would then be out of step, so it must get a line for each.
    fn asks_for_each_half(&mut self, way: &WayIn) -> bool {
        let ([_], Some((half, _))) = (&way.attack[..], way.shots[0].typed.split_once(' ')) else {
            return false;
        };
        let path = std::mem::replace(&mut self.path, way.setup.clone());
        self.is_in_step = false;
        let first = &way.shots[0];
        let is_taken = self.take(Turn {
            answer: Answer::Cell("{row:1}".into()),
            typed: half.into(),
            ..first.clone()
        });
        let next = self.question();
        let asks = is_taken && next.key != first.question.key && first.reply.contains(&next.asked);
        (self.path, self.is_in_step) = (path, false);
        if asks {
            self.ruled_out.push(way.attack.clone());
        }
        asks
    }

    fn guesses(&self, question: &Question) -> Vec<Answer> {
        let outputs =
            self.path.iter().map(|turn| turn.reply.as_str()).chain([self.opening.output.as_str()]);
        let boards: Vec<_> = outputs.take(20).flat_map(find_boards).collect();
        let context = Context {
            parts: self.parts(),
            earlier: self.path.iter().rev().map(|turn| &turn.answer).collect(),
            has_seen_letters: boards
                .iter()
                .flat_map(|it| [it.row_labels, it.col_labels])
                .flatten()
                .any(|it| it.is_letters),
            given: self.given,
            board_side: self.board_side,
        };
        let mut all = guesses(question, &context);
        // What worked at the same question before comes first, if the same half is due.
        let is_half_typed = context.is_half_typed();
        let is_due = |turn: &&Turn| {
            turn.question.key == question.key
                && all.contains(&turn.answer)
                && !Topic::Name.is_in(&question.asked)
                && (turn.answer.parts() & context.parts == 0 || !is_half_typed)
        };
        let before = self
            .path
            .iter()
            .rev()
            .filter(|turn| turn.round > 0)
            .find(is_due)
            .map(|turn| turn.answer.clone());
        all.sort_by_key(|answer| Some(answer) != before.as_ref());
        // A menu that comes back after a whole fleet wants another choice. One that comes before each shot does not.
        let last_time = self.path.iter().rfind(|turn| turn.question.key == question.key);
        if let Some(turn) = last_time
            .filter(|turn| turn.answer.parts() == 0 && turn.round + 2 < self.round_number())
            && menu_choices(question).len() > 1
        {
            all.retain(|answer| *answer != turn.answer);
        }
        all
    }

    /// Ships on the diagonal keep apart whichever way they lie. Then come the cells that leave a gap to
    /// each other, and then the rest.
    fn cells(&self) -> Vec<(i64, i64)> {
        let outputs = self.path.iter().take(30).map(|turn| turn.reply.as_str());
        let seen = outputs.chain([self.opening.output.as_str()]).flat_map(find_boards);
        let side = seen
            .map(|board| board.rows.len().min(board.cols()))
            .max()
            .or(self.board_side)
            .unwrap_or(10) as i64;
        let most = side.max(10) - 1;
        let mut cells: Vec<_> =
            (0..most).flat_map(|row| (0..most).map(move |col| (row, col))).collect();
        cells.sort_by_key(|&(row, col)| {
            (row.max(col) >= side - 1, row % 2 + col % 2, row != col, col, row)
        });
        cells
    }

    /// Returns each place among the cells, with a ship's length, that this answer is tried with.
    fn tries(
        &self,
        answer: &Answer,
        question: &Question,
        opens_a_round: bool,
        has_worked: bool,
    ) -> Vec<(usize, usize)> {
        let (last, count) = (self.path.last().filter(|last| last.round > 0), self.cells().len());
        let places = match last.map(|last| last.cell_place) {
            Some(place) if !opens_a_round => vec![place],
            Some(place) if has_worked => (place + 1..).take(MOST_CELLS_TRIED.min(count)).collect(),
            // This may be a ship that must keep clear of the others, or the first shot on a small board.
            Some(place) if !Topic::Shooting.is_in(&question.asked) => vec![place + 1, 0],
            Some(place)
                if self.round().iter().any(|it| Topic::Shooting.is_in(&it.question.asked)) =>
            {
                vec![place + 1]
            }
            _ => vec![0],
        };
        let known = question
            .ship_length()
            .or(last.filter(|last| !opens_a_round && last.length > 0).map(|last| last.length));
        let lengths = match known {
            None if answer.needs_a_length() => vec![5, 4, 3, 2],
            _ => vec![known.unwrap_or(0)],
        };
        places
            .into_iter()
            .flat_map(|place| lengths.iter().map(move |&length| (place % count, length)))
            .collect()
    }

    /// Runs the program again, and gives it the first lines of the path. Returns whether it took them.
    fn restart(&mut self, lines: usize) -> bool {
        self.console.start(SEED).is_ok()
            && self.path[..lines].iter().all(|turn| self.console.type_line(&turn.typed).is_ok())
    }

    /// Types the turn's line, and adds the turn to the path if the program takes it.
    fn take(&mut self, mut turn: Turn) -> bool {
        if !std::mem::replace(&mut self.is_in_step, false) && !self.restart(self.path.len()) {
            return false;
        }
        let Ok(reply) = self.console.type_line(&turn.typed) else { return false };
        turn.reply = reply;
        self.is_in_step = true;
        let is_taken = !self.console.has_ended()
            && match reaction(&self.path, &turn) {
                Reaction::Taken => true,
                Reaction::Refused => false,
                Reaction::BackAt(place) => self.differs_from_junk(place, &turn),
            };
        let verdict = if is_taken { "taken" } else { "refused" };
        info!("{} was {verdict} at {}.", quote(&turn.typed), quote(&turn.question.asked));
        self.is_in_step &= is_taken;
        if is_taken {
            self.path.push(turn);
        }
        is_taken
    }

    /// The program is back at the question of the turn at this place, and we do not know its words. So we
    /// type junk from that turn on. If junk gets the same reply, our lines were refused too.
    fn differs_from_junk(&mut self, place: usize, turn: &Turn) -> bool {
        let first = self.path.get(place).unwrap_or(turn).question.key.clone();
        let key = (first, turn.question.key.clone());
        if !self.junk_replies.contains_key(&key) {
            self.is_in_step = false;
            let mut reply = self.restart(place).then(String::new);
            for _ in place..=self.path.len() {
                reply = reply.and_then(|_earlier| self.console.type_line("?").ok());
            }
            self.junk_replies.insert(key.clone(), reply.map(|it| Text::new(&it).shapes));
        }
        let own = Text::new(&turn.reply).shapes;
        self.junk_replies[&key].as_ref().is_none_or(|junk| *junk != own)
    }
}

/// Returns the rounds before play, which are the player's ships.
pub fn ship_rounds(way: &WayIn) -> Vec<&[Turn]> {
    let mut ships = rounds(&way.setup);
    ships.retain(|round| {
        shot_form(round).is_none() || Topic::Placing.is_in(&round[0].question.last_lines(3))
    });
    ships
}
