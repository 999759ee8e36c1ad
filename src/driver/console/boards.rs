//! Follows the boards that a console program prints during one game.

use super::board::BoardPattern;
use super::colours::ColouredText;
use crate::game::{Cell, Fixture, Mark, PerPlayer, Player, Size};
use crate::scenario::{Picture, Symbols};

pub struct Boards {
    size: Size,
    has_two_players: bool,
    /// Each player's shots were last shown like this.
    pub known: PerPlayer<Option<Picture>>,
    /// These are the lines of all the boards, as they were last drawn.
    drawn: Vec<String>,
    /// The first miss shows whether the computer's own shot is drawn at once.
    draws_replies_at_once: Option<bool>,
}

impl Boards {
    /// `outputs` holds the whole screen if the program draws with the cursor, and then what it printed.
    pub fn new(
        pattern: Option<&BoardPattern>,
        outputs: &[ColouredText],
        fixture: &Fixture,
    ) -> Self {
        let (size, has_two_players) = (fixture.size(), fixture.rules().two_players());
        let mut known = PerPlayer::from_fn(|_| None);
        if let Some(pattern) = pattern {
            if has_two_players {
                known = PerPlayer::from_fn(|_| {
                    Some(Picture::draw(size, |_| Symbols::of(Mark::Unknown)))
                });
            } else {
                known[Player::One] = outputs.iter().find_map(|text| pattern.read(text, size));
            }
        }
        let drawn = board_lines(outputs, size);
        Self { size, has_two_players, known, drawn, draws_replies_at_once: None }
    }

    /// Reads the shooter's board, and returns the cell's symbol if that has changed.
    pub fn new_mark(
        &mut self,
        pattern: &BoardPattern,
        outputs: &[ColouredText],
        shooter: Player,
        cell: Option<Cell>,
    ) -> Option<char> {
        let board = if self.has_two_players {
            self.board_of(shooter, pattern, outputs, cell?)
        } else {
            outputs.iter().find_map(|text| pattern.read(text, self.size))
        };
        let old = self.known[shooter].replace(board?);
        let cell = cell?;
        let old_mark = old.map_or(Symbols::of(Mark::Unknown), |old| old.at(cell));
        self.known[shooter].as_ref().map(|board| board.at(cell)).filter(|&mark| mark != old_mark)
    }

    /// No board says whose it is. The shooter's is the one with a mark on each cell that they have shot.
    /// If the other player has shot the very same cells, it is the one that is not theirs.
    fn board_of(
        &self,
        shooter: Player,
        pattern: &BoardPattern,
        outputs: &[ColouredText],
        target: Cell,
    ) -> Option<Picture> {
        let known = self.known[shooter].as_ref()?;
        let is_marked = |board: &Picture, cell| board.at(cell) != Symbols::of(Mark::Unknown);
        let mut boards: Vec<_> =
            outputs.iter().flat_map(|text| pattern.read_all(text, self.size)).collect();
        boards.retain(|board| {
            let was_shot = |&cell: &Cell| cell == target || is_marked(known, cell);
            self.size.cells().filter(was_shot).all(|cell| is_marked(board, cell))
        });
        boards.into_iter().min_by_key(|board| {
            let differs =
                |&cell: &Cell| Symbols::coarse(board.at(cell)) != Symbols::coarse(known.at(cell));
            let others = self.size.cells().filter(|&cell| cell != target).filter(differs).count();
            (Some(board) == self.known[shooter.other()].as_ref(), others)
        })
    }

    /// Returns whether a computer that says nothing has taken a shot, as the player's own board shows.
    /// We ask that only of a shot that was rejected, after which no board should change.
    pub fn shows_a_reply(
        &mut self,
        outputs: &[ColouredText],
        is_miss: bool,
        is_rejected: bool,
    ) -> bool {
        let lines = board_lines(outputs, self.size);
        let count = lines.len().min(self.drawn.len());
        let pairs = lines.iter().rev().zip(self.drawn.iter().rev());
        let changes: usize = pairs.map(|(now, before)| changed_stretches(now, before)).sum();
        if is_miss {
            // One change is the mark of the miss itself.
            self.draws_replies_at_once.get_or_insert(count >= self.size.rows() && changes == 2);
        }
        let is_same_drawing = lines.len() == self.drawn.len();
        if !lines.is_empty() {
            self.drawn = lines;
        }
        is_rejected && is_same_drawing && changes > 0 && self.draws_replies_at_once == Some(true)
    }
}

/// A row of a board has no word in it.
fn board_lines(outputs: &[ColouredText], size: Size) -> Vec<String> {
    let has_word =
        |line: &str| line.split(|it: char| !it.is_lowercase()).any(|it| it.chars().count() > 2);
    let lines = outputs.first().into_iter().flat_map(|output| output.text.lines());
    lines
        .filter(|line| line.chars().count() >= size.cols() && !has_word(line))
        .map(String::from)
        .collect()
}

fn changed_stretches(now: &str, before: &str) -> usize {
    let differs = now.chars().zip(before.chars()).map(|(a, b)| a != b && !b.is_ascii_digit());
    differs.collect::<Vec<_>>().split(|differs| !differs).filter(|run| !run.is_empty()).count()
}
