//! Finds a console game's board: its size, and which cell each typed coordinate means.
//!
//! The best evidence is where the marks land. Failing that we go by the labels of a drawn board, then by
//! the ranges that the program states, and last by which shots it takes. That comes last because a
//! program that forgets to check a range would teach us its fault as a larger board.

use super::drawn_board::{DrawnBoard, Labels, find_boards};
use super::player::Player;
use super::question::{Question, Range};
use super::rounds::WayIn;
use crate::driver::Part;
use crate::game::Size;
use crate::infer::cell_forms::{Axes, Observed, SAFE_CELLS, numeric_halves};
use crate::infer::games::Playable;
use crate::infer::text::Text;
use crate::infer::vocabulary::Topic;

const SEED: u64 = 4100;
const MOST_BOARDS: usize = 4;

pub struct Geometry {
    pub size: Size,
    pub axes: Axes,
    pub board_from_end: Option<usize>,
    /// This says what the evidence was.
    pub evidence: &'static str,
}

/// `is_form_given` says that the templates already name the true rows and columns.
pub fn find_geometry(
    player: &mut Player,
    way: &WayIn,
    given: Option<Size>,
    is_form_given: bool,
) -> Option<Geometry> {
    let mut outputs = vec![player.start(SEED).ok()?];
    for (row, col) in SAFE_CELLS {
        let Ok(reply) = player.shoot([row, col].map(Part::Number)) else { break };
        outputs.push(reply.output);
        if reply.is_over {
            break;
        }
    }
    let boards: Vec<_> = outputs.iter().map(|output| find_boards(output)).collect();
    let mut geometry = by_marks(&boards, &way.attack).or_else(|| {
        let earlier = way.setup.iter().flat_map(|turn| find_boards(&turn.question.output));
        let drawn = earlier
            .chain(boards.iter().flatten().cloned())
            .max_by_key(|it| it.row_labels.is_some());
        without_marks(player, way, drawn.as_ref(), &outputs, given)
    })?;
    if is_form_given {
        geometry.axes = Axes::default();
    }
    Some(geometry)
}

fn by_marks(boards: &[Vec<DrawnBoard>], attack: &[String]) -> Option<Geometry> {
    (0..MOST_BOARDS).find_map(|from_end| {
        let drawn: Vec<_> = boards.iter().map(|all| all.iter().rev().nth(from_end)).collect();
        let mut seen = Vec::new();
        for (pair, typed) in drawn.windows(2).zip(SAFE_CELLS) {
            if let [Some(before), Some(now)] = pair {
                seen.push(Observed { typed, changed: now.changes_since(before) });
            }
        }
        let board = drawn.iter().skip(1).flatten().next()?;
        let size = Size::new(board.rows.len() as i64, board.cols() as i64)?;
        let axes = Axes::fitting(attack, size.rows(), &seen)?;
        Some(Geometry {
            size,
            axes,
            board_from_end: Some(from_end),
            evidence: "each shot marked that cell of the board",
        })
    })
}

fn without_marks(
    player: &mut Player,
    way: &WayIn,
    drawn: Option<&DrawnBoard>,
    outputs: &[String],
    given: Option<Size>,
) -> Option<Geometry> {
    let is_numeric = numeric_halves(&way.attack);
    let asked: Vec<_> = way
        .shots
        .iter()
        .filter(|turn| turn.answer.parts() != 0)
        .map(|turn| &turn.question)
        .collect();
    let first_asked = asked.first()?.asked.to_lowercase();
    let is_letters = |labels: Option<Labels>| labels.map(|it| it.is_letters);
    let is_swapped =
        match drawn.map(|board| [is_letters(board.row_labels), is_letters(board.col_labels)]) {
            Some([Some(rows), Some(cols)]) if rows != cols && is_numeric[0] != is_numeric[1] => {
                rows == is_numeric[0]
            }
            _ => first_asked
                .split([' ', ',', '('])
                .find(|it| Topic::Row.is_in(it) || Topic::Column.is_in(it))
                .is_some_and(|it| Topic::Column.is_in(it)),
        };
    let all: String = way
        .setup
        .iter()
        .map(|turn| turn.question.output.as_str())
        .chain([outputs[0].as_str()])
        .collect();
    let mut evidence = "the board's labels, or the ranges that the game states";
    let mut ranges = Vec::new();
    for (half, is_number) in is_numeric.into_iter().enumerate() {
        let is_row = (half == 0) != is_swapped;
        let labels =
            drawn.and_then(|board| if is_row { board.row_labels } else { board.col_labels });
        let by_labels = labels.map(|it| Range {
            is_letters: it.is_letters,
            first: it.lowest,
            last: it.lowest + it.count as i64 - 1,
        });
        let own =
            asked.get(half.min(way.attack.len() - 1)).map(|it| it.ranges()).unwrap_or_default();
        let stated = own.into_iter().rev().chain(Question::after(&all, asked[0]).ranges());
        let mut known = by_labels.into_iter().chain(stated).filter(|it| it.is_letters != is_number);
        let count = drawn
            .map(|board| (board.rows.len(), board.cols()))
            .or(given.map(|it| (it.rows(), it.cols())));
        let count = count.map(|(rows, cols)| if is_row { rows } else { cols } as i64);
        ranges.push(known.next().or_else(|| {
            evidence = "the shots that the game takes";
            by_trying(player, half, is_number, count, outputs)
        })?);
    }
    let [first, second] = [0, 1].map(|half| ranges[half].last - ranges[half].first + 1);
    let size = if is_swapped { Size::new(second, first) } else { Size::new(first, second) }?;
    // A range or a refusal may be about something else, and would then hardly leave the board square.
    let has_labels =
        drawn.is_some_and(|board| board.row_labels.is_some() && board.col_labels.is_some());
    if !has_labels && first != second && given != Some(size) {
        return None;
    }
    let counts_rows_upwards =
        drawn.and_then(|board| board.row_labels).is_some_and(|it| it.is_falling);
    let axes = Axes {
        is_swapped,
        counts_rows_upwards,
        is_from_zero: [0, 1].map(|half| ranges[half].first == 0),
    };
    Some(Geometry { size, axes, board_from_end: None, evidence })
}

/// `count` is the length of this side, if that is known. `outputs` holds the opening and then some ordinary replies.
fn by_trying(
    player: &mut Player,
    half: usize,
    is_numeric: bool,
    count: Option<i64>,
    outputs: &[String],
) -> Option<Range> {
    let standing = Text::new(&outputs[0]);
    let first_new =
        |output: &str| Text::new(output).new_since(&standing).next().map(crate::infer::text::shape);
    let ordinary: Vec<_> = outputs[1..].iter().filter_map(|output| first_new(output)).collect();
    let is_one_digit = player.script.attack == ["{row:1}{col:1}"];
    let mut is_taken = |number: i64| {
        let mut at = [0, 0];
        at[half] = number - 1;
        let reply = player.start(SEED).and_then(|_| player.shoot(at.map(Part::Number)));
        let line = reply.ok().and_then(|reply| first_new(&reply.output));
        line.is_some_and(|line| {
            !Topic::Error.is_in(&line) && (ordinary.contains(&line) || Topic::Hit.is_in(&line))
        })
    };
    let takes_zero = is_numeric && is_taken(0);
    let numbers: Vec<_> = (2..=if is_one_digit { 9 } else { Size::MAX_SIDE as i64 }).collect();
    let last = numbers.partition_point(|&number| is_taken(number)) as i64 + 1;
    let first = i64::from(!takes_zero);
    match count {
        // A program that takes both 0 and this number has a fault at one end, and we cannot tell which.
        Some(count) if takes_zero && last >= count => None,
        Some(count) => Some(Range { is_letters: !is_numeric, first, last: first + count - 1 }),
        None => (last < Size::MAX_SIDE as i64 && last - first != 10).then_some(Range {
            is_letters: !is_numeric,
            first,
            last,
        }),
    }
}
