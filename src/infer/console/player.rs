//! Plays a console program once we know its way into play. It answers the questions between shots, and
//! tells when a game is over.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use regex::Regex;

use super::answer::Answer;
use super::choices::{menu_choices, yes_or_no};
use super::drawn_board::{DrawnBoard, find_boards};
use super::question::Question;
use super::rounds::{Turn, WayIn, rounds};
use crate::driver::{DriverError, Part, RawConsole};
use crate::game::Size;
use crate::infer::cell_forms::fill_parts;
use crate::infer::games::{Playable, Reply};
use crate::infer::text::{as_pattern, has_words, is_number, tokens};
use crate::infer::vocabulary::Topic;
use crate::interrupt::lock;

const MOST_PAUSES_IN_A_ROW: usize = 10;

/// This is a question that always gets the same line, wherever it comes.
#[derive(Clone)]
pub struct Pause {
    pub pattern: Regex,
    pub asked: String,
    pub line: String,
}

impl Pause {
    pub fn new(question: &Question, line: &str) -> Option<Self> {
        Some(Self {
            pattern: Regex::new(&question.pattern()).ok()?,
            asked: question.asked.clone(),
            line: line.into(),
        })
    }
}

#[derive(Clone)]
pub struct Script {
    pub setup: Vec<Turn>,
    pub attack: Vec<String>,
    pub size: Size,
    /// The enemy's board is this many boards before the last in a reply.
    pub board_from_end: Option<usize>,
    pub pauses: Arc<Mutex<Vec<Pause>>>,
    /// These are the keys of the questions before each line of a shot.
    shot_keys: Vec<Vec<String>>,
}

impl Script {
    pub fn new(way: &WayIn) -> Self {
        let shots = rounds(&way.shots);
        let mut pauses: Vec<Pause> = Vec::new();
        for turn in &way.shots {
            let times = shots
                .iter()
                .filter(|round| round.iter().any(|it| it.question.key == turn.question.key))
                .count();
            if let Answer::Fixed(line) = &turn.answer
                && 2 * times >= shots.len()
                && !pauses.iter().any(|pause| pause.pattern.is_match(&turn.question.output))
            {
                pauses.extend(Pause::new(&turn.question, line));
            }
        }
        let mut shot_keys = vec![Vec::new(); way.attack.len()];
        for round in shots {
            for (keys, turn) in
                shot_keys.iter_mut().zip(round.iter().filter(|it| it.answer.parts() != 0))
            {
                keys.push(turn.question.key.clone());
            }
        }
        let (setup, attack) = (way.setup.clone(), way.attack.clone());
        Self {
            setup,
            attack,
            size: Size::LARGEST,
            board_from_end: None,
            pauses: Arc::new(pauses.into()),
            shot_keys,
        }
    }

    fn pause_in(&self, output: &str) -> Option<String> {
        lock(&self.pauses)
            .iter()
            .find(|pause| pause.pattern.is_match(output))
            .map(|pause| pause.line.clone())
    }

    /// Returns the turns for `start`, from this place on. The pauses among them are answered anyway.
    pub fn start(&self, from: usize) -> Vec<&Turn> {
        self.setup[from..]
            .iter()
            .filter(|turn| self.pause_in(&turn.question.output).is_none())
            .collect()
    }

    pub fn asks_for_a_shot(&self, question: &Question) -> bool {
        self.shot_keys.first().is_some_and(|keys| keys.contains(&question.key))
    }
}

pub struct Player {
    pub console: RawConsole,
    pub script: Script,
    /// The program stands at this question.
    pub question: Question,
    pub board: Option<DrawnBoard>,
    first_board: Option<DrawnBoard>,
    /// Each pattern for `ships_left` last found this text.
    counters: HashMap<String, String>,
}

impl Player {
    pub fn new(console: RawConsole, script: Script) -> Self {
        Self {
            console,
            script,
            question: Question::default(),
            board: None,
            first_board: None,
            counters: HashMap::new(),
        }
    }

    /// Types a line, and answers the pauses that follow it.
    pub fn say(&mut self, line: &str) -> Result<String, DriverError> {
        let output = self.console.type_line(line)?;
        self.go_past_pauses(output, false)
    }

    /// `is_learning` lets a new "Press Enter" become a pause, as some come only after a hit or a sinking.
    fn go_past_pauses(
        &mut self,
        mut all: String,
        is_learning: bool,
    ) -> Result<String, DriverError> {
        let mut output = all.clone();
        for _ in 0..MOST_PAUSES_IN_A_ROW {
            self.question = Question::after(&output, &self.question);
            let asked = &self.question.asked;
            let is_new_pause = is_learning
                && Topic::Pause.is_in(asked)
                && !self.script.asks_for_a_shot(&self.question)
                && ![Topic::Again, Topic::Quit].iter().any(|it| it.is_in(asked));
            if is_new_pause && self.script.pause_in(&output).is_none() {
                lock(&self.script.pauses).extend(Pause::new(&self.question, ""));
            }
            let Some(line) =
                self.script.pause_in(&output).filter(|_line| !self.console.has_ended())
            else {
                break;
            };
            output = self.console.type_line(&line)?;
            all = format!("{all}\n{output}");
        }
        Ok(all)
    }

    fn read_board(&self, output: &str) -> Option<DrawnBoard> {
        let board = find_boards(output).into_iter().rev().nth(self.script.board_from_end?)?;
        (board.rows.len() == self.script.size.rows() && board.cols() == self.script.size.cols())
            .then_some(board)
    }

    /// Returns whether the question is surely no shot: it offers another game, or is back at the menu.
    fn is_at_the_end(&self) -> bool {
        let question = &self.question;
        let is_setup = self.script.setup.iter().any(|turn| turn.question.key == question.key);
        let is_a_choice = !yes_or_no(question).is_empty()
            || menu_choices(question).len() > 1 && !Topic::Shooting.is_in(&question.asked);
        !self.script.asks_for_a_shot(question)
            && (is_setup
                || is_a_choice
                || [Topic::Again, Topic::Pause].iter().any(|it| it.is_in(&question.asked)))
    }

    /// Returns the patterns for the counts that have changed.
    fn changed_counters(&mut self, output: &str) -> Vec<String> {
        let mut changed = Vec::new();
        for (pattern, value) in counters(output) {
            if self.counters.insert(pattern.clone(), value.clone()).is_some_and(|old| old != value)
            {
                changed.push(pattern);
            }
        }
        changed.sort();
        changed
    }
}

impl Playable for Player {
    fn start(&mut self, number: u64) -> Result<String, DriverError> {
        let first = self.console.start(number)?;
        let mut output = self.go_past_pauses(first, false)?;
        self.counters.clear();
        self.changed_counters(&output);
        for line in
            self.script.start(0).into_iter().map(|turn| turn.typed.clone()).collect::<Vec<_>>()
        {
            output = self.say(&line)?;
            self.changed_counters(&output);
        }
        self.board = self.read_board(&output);
        self.first_board.clone_from(&self.board);
        Ok(output)
    }

    fn shoot(&mut self, at: [Part; 2]) -> Result<Reply, DriverError> {
        let cell = if let [Part::Number(row), Part::Number(col)] = at {
            self.script.size.cell(row, col)
        } else {
            None
        };
        let (before, was_expected) =
            (self.question.key.clone(), self.script.asks_for_a_shot(&self.question));
        let mut output = String::new();
        for (place, template) in self.script.attack.clone().iter().enumerate() {
            let is_out_of_step = cell.is_none()
                && place > 0
                && !self.script.shot_keys[place].contains(&self.question.key);
            if is_out_of_step || self.console.has_ended() {
                break;
            }
            output = self.console.type_line(&fill_parts(template, self.script.size, at.clone()))?;
            output = self
                .go_past_pauses(output, cell.is_some() && place + 1 == self.script.attack.len())?;
        }
        let board = self.read_board(&output);
        let glyph = |board: &Option<DrawnBoard>| board.as_ref()?.at(cell?.numbers()).cloned();
        let mark = glyph(&board).filter(|now| Some(now) != glyph(&self.board).as_ref());
        let has_restarted = board.is_some()
            && board == self.first_board
            && self
                .board
                .as_ref()
                .zip(board.as_ref())
                .is_some_and(|(old, new)| new.changes_since(old).len() > 2);
        self.board = board.or(self.board.take());
        let has_ended = self.console.has_ended();
        let has_no_result =
            mark.is_none() && !output.lines().any(|line| Topic::result_in(line).is_some());
        Ok(Reply {
            features: Vec::from_iter(mark.clone()),
            changed: self.changed_counters(&output),
            is_over: has_ended || has_restarted || self.is_at_the_end(),
            // A question that we had not met may have been "Another?" in words that we do not know.
            was_ignored: !was_expected
                && has_no_result
                && (has_ended || self.question.key == before),
            mark: mark.filter(|_mark| !has_restarted),
            output,
        })
    }

    fn can_send(&self, _: &[Part; 2]) -> bool {
        true
    }

    fn patience(&self) -> usize {
        1
    }

    fn copies(&self, count: usize) -> Vec<Box<dyn Playable + Send>> {
        let consoles = (0..if self.console.sleeps() { count } else { 0 })
            .map_while(|_| self.console.duplicate());
        consoles.map(|console| Box::new(Self::new(console, self.script.clone())) as _).collect()
    }
}

/// Returns a pattern for each number in the output, by the words before or after it, with its last value.
fn counters(output: &str) -> HashMap<String, String> {
    let mut found = HashMap::new();
    for line in output.lines().filter(|line| has_words(line)) {
        let tokens = tokens(line.trim());
        let texts: Vec<_> = tokens.split(|token| is_number(token)).map(<[_]>::concat).collect();
        for (around, value) in texts.windows(2).zip(tokens.iter().filter(|token| is_number(token)))
        {
            let (before, after) =
                (around[0].trim_start_matches(|it: char| !it.is_alphabetic()), &around[1]);
            // The last ship may get a singular.
            let after = after.split_inclusive(char::is_alphabetic).take(4).collect::<String>();
            let pattern = if has_words(before) {
                format!(r"{} *\d+", as_pattern(before.trim_end()))
            } else {
                format!(r"\d+{}", as_pattern(&after))
            };
            found.insert(pattern, (*value).to_owned());
        }
    }
    found
}
