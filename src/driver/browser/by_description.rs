//! This driver plays a learner's page as it is, by the selectors and patterns that an assignment
//! gives.

use std::sync::Arc;

use serde_json::json;

use super::input::Key;
use super::steps::{click, fill, take_step};
use super::tab::{DEFAULT_WIDTH, Settling, Tab};
use crate::driver::answer::{Answer, GameReading, ShipsLeft};
use crate::driver::marks::Marks;
use crate::driver::markup::{Fire, Markup};
use crate::driver::page_steps::{Reset, Step};
use crate::driver::patterns::{SaidIn, Word};
use crate::driver::{Doubt, Driver, DriverError, ErrorKind, Exchange, Input, Start, Transcript};
use crate::game::{Action, Cell, Coordinate, Fixture, Mark, Phase, Player, ResultKind, Setup};
use crate::scenario::{Observation, Picture, Symbols, Via};

const KEPT_PIECES: usize = 40;

pub struct DescribedPage {
    tab: Tab,
    markup: Arc<Markup>,
    game: Option<Playing>,
    transcript: Transcript,
}

struct Playing {
    fixture: Fixture,
    /// This holds a selector for each cell, in reading order. It is empty if the description has no
    /// `cell`.
    cells: Vec<String>,
    board: Option<Picture>,
    elsewhere: Elsewhere,
    reading: GameReading,
    /// The page has removed its board or restarted by itself, so no shot can reach the game that
    /// ended.
    is_cleared: bool,
}

#[derive(serde::Deserialize)]
struct Board {
    cells: Vec<ShownCell>,
    is_shown: bool,
    ships_left: Option<String>,
    #[serde(flatten)]
    elsewhere: Elsewhere,
}

/// This is what the page shows outside the enemy's board.
#[derive(Default, serde::Deserialize)]
struct Elsewhere {
    other_marks: usize,
    /// Each cell of the other boards has a number for the way that it looks.
    other_cells: Vec<usize>,
}

impl Elsewhere {
    /// A shot changes only a few cells. If most have changed, the board was only dimmed or the like.
    fn has_a_new_shot(&self, before: &Self) -> bool {
        let pairs = self.other_cells.iter().zip(&before.other_cells);
        let changed = pairs.filter(|(now, then)| now != then).count();
        self.other_marks > before.other_marks
            || self.other_cells.len() == before.other_cells.len()
                && (1..self.other_cells.len() / 3).contains(&changed)
    }
}

#[derive(serde::Deserialize)]
struct ShownCell {
    matches: usize,
    mark: Option<usize>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Says(String),
    /// The attacked cell showed this mark at some moment.
    Mark(usize),
    SaidIn(SaidIn),
}

/// This holds the page's response to one click, or to one entry in a form.
#[derive(Default)]
struct Response {
    text: String,
    said_in: Vec<SaidIn>,
    passing_mark: Option<usize>,
    has_left: bool,
}

impl DescribedPage {
    pub fn new(tab: Tab, markup: Arc<Markup>) -> Self {
        Self { tab, markup, game: None, transcript: Transcript::default() }
    }

    /// Lets the page come to rest, and logs what it has said.
    fn respond(&mut self, input: Option<Input>) -> Result<Response, DriverError> {
        if self.markup.marks.as_ref().is_some_and(Marks::has_colours) {
            self.tab.move_mouse_away()?;
        }
        let settled = self.tab.settle(Settling::Rest);
        let mut response = Response::default();
        let mut pieces = Vec::new();
        for message in self.tab.chromium.log.messages.drain(..) {
            match serde_json::from_str(&message) {
                Ok(Message::Says(text)) => pieces.push(text),
                Ok(Message::Mark(mark)) => response.passing_mark = Some(mark),
                Ok(Message::SaidIn(said)) => response.said_in.push(said),
                Err(_) => {}
            }
        }
        let mut shown = pieces.clone();
        shown.extend(
            response
                .said_in
                .iter()
                .filter_map(|said| said.text.clone())
                .filter(|it| !pieces.contains(it)),
        );
        self.transcript
            .exchanges
            .push(Exchange { input, output: shown[..shown.len().min(KEPT_PIECES)].join("\n") });
        Ok(Response { text: pieces.join("\n"), has_left: settled?, ..response })
    }

    /// Returns the index of the step that failed, and the reason.
    fn follow(
        &mut self,
        steps: &[Step],
        game: &Playing,
    ) -> Result<Option<(usize, String)>, DriverError> {
        let ships = game.fixture.fleet(Player::Two).ships().len();
        for (index, step) in steps.iter().enumerate() {
            match take_step(&mut self.tab, &step.kind, ships)? {
                Ok(input) => _ = self.respond(Some(input))?,
                Err(_) if step.is_optional => {}
                Err(obstacle) => {
                    self.tab.point_at(step.selectors().first().unwrap_or(&""));
                    return Ok(Some((index, obstacle)));
                }
            }
        }
        Ok(None)
    }

    /// Returns why the board cannot be read, if it cannot.
    fn flaw(&mut self, game: &Playing, board: &Board) -> Option<String> {
        let mut cells = game.fixture.size().cells().zip(&game.cells).zip(&board.cells);
        let ((cell, selector), shown) = cells.find(|(_, shown)| shown.matches != 1)?;
        let found = if shown.matches == 0 {
            "nothing".into()
        } else {
            format!("{} elements", shown.matches)
        };
        self.tab.point_at(selector);
        Some(format!(
            "`{selector}`, for the cell {}, matches {found}",
            game.fixture.notation().label(cell)
        ))
    }

    fn symbol(&self, mark: Option<usize>) -> Option<char> {
        Some(self.markup.marks.as_ref()?.symbol(mark))
    }

    fn picture(&self, game: &Playing, board: &Board) -> Option<Picture> {
        let size = game.fixture.size();
        let symbol = |cell| self.symbol(board.cells.get(size.index(cell))?.mark);
        self.markup.marks.is_some().then(|| Picture::draw(size, |cell| symbol(cell).unwrap_or('?')))
    }

    /// Reads a game that has just begun. Returns why it cannot be played, if it cannot.
    fn begin(&mut self, game: &mut Playing) -> Result<Option<String>, DriverError> {
        let board: Board = self.tab.probe("readBoard", ())?;
        game.board = self.picture(game, &board);
        let ships_left =
            ShipsLeft::at_start(self.markup.ships_left.is_some(), board.ships_left.clone());
        game.reading = GameReading::new(&game.fixture, ships_left);
        game.is_cleared = false;
        let hidden = match game.cells.first() {
            Some(first) if !board.is_shown => {
                Some(format!("`{first}` and the other cells are not shown"))
            }
            _ => None,
        };
        let flaw = self.flaw(game, &board).or(hidden);
        game.elsewhere = board.elsewhere;
        Ok(flaw)
    }

    fn fire(&mut self, fire: &Fire, texts: &[String]) -> Result<Option<String>, DriverError> {
        for (field, text) in fire.fields.iter().zip(texts) {
            if let obstacle @ Some(_) = fill(&mut self.tab, field, text)? {
                return Ok(obstacle);
            }
        }
        match &fire.button {
            Some(button) => click(&mut self.tab, button),
            None => self.tab.chromium.press(Key::ENTER).map(|()| None),
        }
    }

    fn attack(
        &mut self,
        game: &mut Playing,
        at: &Coordinate,
    ) -> Result<Option<Observation>, DriverError> {
        let markup = self.markup.clone();
        let cell = game.fixture.cell(at).ok();
        let selector =
            cell.and_then(|cell| game.cells.get(game.fixture.size().index(cell))).cloned();
        let texts = markup.fire.as_ref().and_then(|fire| fire.texts(at, &game.fixture));
        self.tab.begin_action(selector.as_deref())?;
        let (obstacle, input) = match (markup.fire.as_ref(), texts, selector) {
            (Some(_), None, _) | (None, _, None) => return Ok(None),
            _ if game.is_cleared => {
                (Some("the game that ended is no longer on the page".into()), None)
            }
            (Some(fire), Some(texts), _) => {
                (self.fire(fire, &texts)?, Some(Input::Typed(texts.join(" "))))
            }
            (None, _, Some(selector)) => {
                (click(&mut self.tab, &selector)?, Some(Input::Clicked(selector, cell)))
            }
        };
        let response = self.respond(if obstacle.is_none() { input } else { None })?;
        self.tab.check_scripts()?;
        let board: Board = self.tab.probe("readBoard", ())?;
        let is_ending = |word| word == Word::Won || word == Word::Lost;
        let ends = markup.says.find_in(is_ending, &response.text, &response.said_in).is_some();
        let flaw = self.flaw(game, &board);
        if !ends
            && !game.reading.is_finished
            && let Some(flaw) = &flaw
        {
            return Err(DriverError::of_kind(ErrorKind::Crashed, flaw));
        }
        let is_blank = markup.marks.is_some() && board.cells.iter().all(|cell| cell.mark.is_none());
        game.is_cleared |= ends && (response.has_left || flaw.is_some() || is_blank);
        let mark_at = |game: &Playing| Some(game.board.as_ref()?.at(cell?));
        let old_mark = mark_at(game);
        game.board = if game.is_cleared {
            let passing =
                self.symbol(response.passing_mark).filter(|&it| it != Symbols::of(Mark::Unknown));
            game.board.as_ref().map(|old| with_mark(old, cell.zip(passing)))
        } else {
            self.picture(game, &board)
        };
        let answer = Answer {
            cell,
            text: &response.text,
            said_in: &response.said_in,
            ships_left: board.ships_left,
            new_mark: mark_at(game).filter(|&mark| Some(mark) != old_mark),
            needs_no_word: at.to_string().trim().is_empty() || obstacle.is_some(),
        };
        let (mut seen, reading) = game.reading.observe(&markup.says, answer);
        self.transcript.reading =
            obstacle.map_or(reading, |obstacle| format!("a refusal, since {obstacle}"));
        if board.elsewhere.has_a_new_shot(&game.elsewhere) && !game.is_cleared {
            seen.computer_replied = true;
            self.transcript.reading += "; a mark appeared elsewhere, so the computer has shot";
        }
        game.elsewhere = board.elsewhere;
        Ok(Some(seen))
    }

    fn reset(
        &mut self,
        game: &mut Playing,
        reset: &Reset,
    ) -> Result<Option<Observation>, DriverError> {
        let is_over = game.reading.is_finished;
        if !is_over && !reset.has_own_steps {
            return Ok(None);
        }
        let mut steps = reset.steps.clone();
        if reset.has_own_steps
            && let Some(first) = steps.first_mut()
        {
            // A page that has restarted by itself has no need of its button.
            first.is_optional = is_over && (first.is_optional || game.is_cleared);
        }
        let obstacle = match self.follow(&steps, game)? {
            // Many pages offer a reset only once the game is over.
            Some((0, _)) if !is_over => return Ok(None),
            Some((_, obstacle)) => Some(obstacle),
            None => self.begin(game)?,
        };
        self.tab.check_scripts()?;
        if let Some(obstacle) = obstacle {
            return Err(DriverError::with_detail(
                ErrorKind::Crashed,
                "the reset does not lead back to play",
                obstacle,
            ));
        }
        Ok(Some(Observation {
            result: Some(ResultKind::Reset.into()),
            phase: Some(Phase::Playing),
            ..Observation::default()
        }))
    }
}

fn with_mark(board: &Picture, mark: Option<(Cell, char)>) -> Picture {
    Picture::draw(board.size(), |cell| {
        mark.filter(|&(own, _)| own == cell).map_or(board.at(cell), |(_, symbol)| symbol)
    })
}

impl Playing {
    fn with_board(&self, mut seen: Observation) -> Observation {
        seen.sides[Player::One].board = self.board.clone();
        seen
    }
}

impl Driver for DescribedPage {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError> {
        self.game = None;
        self.transcript = Transcript::default();
        let markup = self.markup.clone();
        let Ok(fixture) = setup.validate() else {
            return Ok(Start::Unsupported);
        };
        let cells = markup.cell_selectors(fixture.size());
        let marks: Vec<_> = markup.marks.iter().flat_map(Marks::looks).collect();
        self.tab.load(
            viewport.unwrap_or(DEFAULT_WIDTH),
            json!({"cells": cells, "marks": marks, "status": markup.status, "places": markup.says.places(), "ships_left": markup.ships_left}),
        )?;
        if let Some(bad) =
            self.tab.probe::<Option<String>>("findBadSelector", markup.selectors(fixture.size()))?
        {
            let hint = if bad.contains('#') {
                ", in which an id that starts with a digit is written [id='00']"
            } else {
                ""
            };
            return Err(DriverError::of_kind(
                ErrorKind::Misconfigured,
                format_args!("the assignment's `{bad}` is not a CSS selector{hint}"),
            ));
        }
        if let Some(bad) = self.tab.probe::<Option<String>>("findBadColour", ())? {
            let message = format_args!("the assignment's `{bad}` is not a CSS colour");
            return Err(DriverError::of_kind(ErrorKind::Misconfigured, message));
        }
        self.respond(None)?;
        let at_load = self.tab.chromium.log.take_thrown();
        let mut game = Playing {
            reading: GameReading::new(&fixture, ShipsLeft::NotDescribed),
            fixture,
            cells,
            board: None,
            elsewhere: Elsewhere::default(),
            is_cleared: false,
        };
        if let Some((index, obstacle)) = self.follow(&markup.start, &game)? {
            let context = format!("step {} of `start` cannot be made", index + 1);
            let error = DriverError::with_detail(ErrorKind::DidNotLoad, context, obstacle);
            return Err(self.tab.cannot_start(error, at_load));
        }
        if let Some(obstacle) = self.begin(&mut game)? {
            return Err(self
                .tab
                .cannot_start(DriverError::of_kind(ErrorKind::DidNotLoad, obstacle), at_load));
        }
        // An exception before play did not stop the game from starting and is not about any rule,
        // so we ignore it.
        self.tab.chromium.log.take_thrown();
        self.transcript.reading = "started".into();
        let opening = Observation { phase: Some(Phase::Playing), ..Observation::default() };
        Ok(Start::Started(Box::new(self.game.insert(game).with_board(opening))))
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        self.transcript = Transcript::default();
        let Some(mut game) = self.game.take() else { return Ok(None) };
        let seen = match action {
            Action::Attack { at, by: None } => self.attack(&mut game, at)?,
            Action::Reset if let Some(reset) = &self.markup.clone().reset => {
                self.reset(&mut game, reset)?
            }
            _ => None,
        };
        let game = self.game.insert(game);
        Ok(seen.map(|seen| game.with_board(seen)))
    }

    fn number_game(&mut self, number: u64) {
        self.tab.seed = number;
    }

    fn starts_quickly(&self) -> bool {
        false
    }

    fn transcript(&self) -> Option<Transcript> {
        Some(self.transcript.clone())
    }

    fn doubt(&self) -> Option<Doubt> {
        self.tab.doubt()
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.tab.screenshot()
    }
}
