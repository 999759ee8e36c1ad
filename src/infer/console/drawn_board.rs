//! Finds the boards in a console program's output, by their shape.

use crate::driver::split_row;
use crate::infer::text::{has_words, is_number, tokens};

const SHORTEST_SIDE: usize = 3;

#[derive(Clone, PartialEq)]
pub struct DrawnBoard {
    pub rows: Vec<Vec<String>>,
    pub row_labels: Option<Labels>,
    pub col_labels: Option<Labels>,
    /// This pattern for `board` finds the rows, if they have labels.
    pub pattern: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Labels {
    pub is_letters: bool,
    /// Letters count from 1.
    pub lowest: i64,
    pub count: usize,
    pub is_falling: bool,
}

impl DrawnBoard {
    pub fn cols(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn at(&self, (row, col): (i64, i64)) -> Option<&String> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?)
    }

    pub fn changes_since(&self, earlier: &Self) -> Vec<(i64, i64)> {
        let cells = (0..self.rows.len() as i64)
            .flat_map(|row| (0..self.cols() as i64).map(move |col| (row, col)));
        cells.filter(|&cell| self.at(cell) != earlier.at(cell)).collect()
    }
}

/// Returns whether a label is a letter, and its number.
fn label(token: &str) -> Option<(bool, i64)> {
    match token.to_ascii_uppercase().parse::<char>() {
        Ok(letter @ 'A'..='Z') => Some((true, letter as i64 - 64)),
        _ => Some((false, token.parse().ok().filter(|_number| is_number(token))?)),
    }
}

/// Returns the labels at the start of this list that count up or down by one.
fn counting(mut all: impl Iterator<Item = Option<(bool, i64)>>) -> Option<Labels> {
    let ((is_letters, first), second) = (all.next()??, all.next()??);
    let step = second.1 - first;
    let more = (2..)
        .zip(all)
        .take_while(|&(place, it)| it == Some((is_letters, first + step * place)))
        .count();
    let lowest = first.min(first + step * (more as i64 + 1));
    let is_counting = second.0 == is_letters
        && step.abs() == 1
        && more + 2 >= SHORTEST_SIDE
        && (0..=1).contains(&lowest);
    is_counting.then_some(Labels { is_letters, lowest, count: more + 2, is_falling: step < 0 })
}

fn header(line: &str) -> Option<Labels> {
    let words: Vec<_> =
        tokens(line).into_iter().filter(|it| it.starts_with(char::is_alphanumeric)).collect();
    match words.first() {
        Some(run) if run.len() >= SHORTEST_SIDE => {
            counting(run.split_inclusive(|_| true).map(label))
        }
        _ => counting(words.iter().map(|it| label(it)))
            .or_else(|| counting(words.iter().skip(1).map(|it| label(it)))),
    }
}

/// Splits a row into its label and the rest.
fn labelled(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches([' ', '\t', '|', '[', '(']);
    let first = *tokens(line).first()?;
    label(first)?;
    let rest = &line[first.len()..];
    Some((first, rest.strip_prefix([':', ')', ']']).unwrap_or(rest)))
}

fn is_rule(line: &str) -> bool {
    let has_run =
        ["---", "===", "___", "──", "══", "-+-", "━━"].iter().any(|run| line.contains(run));
    !line.contains(char::is_alphanumeric) && has_run
        || line.trim_matches([' ', '|', '\t']).is_empty()
}

/// A board with no spaces may draw its water as dashes, and its rows then look like rules.
fn without_rules(output: &str) -> Vec<&str> {
    let all: Vec<_> = output.lines().collect();
    let is_packed = |line: &str| !line.is_empty() && !line.trim().contains([' ', '|', '+']);
    let runs =
        all.chunk_by(|a, b| is_packed(a) && is_packed(b) && a.chars().count() == b.chars().count());
    runs.flat_map(|run| {
        run.iter().copied().filter(|line| run.len() >= SHORTEST_SIDE || !is_rule(line))
    })
    .collect()
}

/// Returns the boards in the order in which they are drawn. Of two side by side, the left comes first.
pub fn find_boards(output: &str) -> Vec<DrawnBoard> {
    let output = output.replace(['│', '║', '┃'], "|");
    let lines = without_rules(&output);
    let mut boards = Vec::new();
    let mut place = 0;
    while place < lines.len() {
        let col_labels = place.checked_sub(1).and_then(|above| header(lines[above]));
        let rest = &lines[place..];
        let found = if header(rest[0]).is_some() {
            Vec::new()
        } else {
            with_labels(rest, col_labels).unwrap_or_else(|| Vec::from_iter(bare(rest, col_labels)))
        };
        place += found.first().map_or(1, |board| board.rows.len());
        boards.extend(found);
    }
    boards
}

fn with_labels(lines: &[&str], col_labels: Option<Labels>) -> Option<Vec<DrawnBoard>> {
    let labels = counting(lines.iter().map(|line| label(labelled(line)?.0)))?;
    let rows: Vec<_> = lines[..labels.count].iter().filter_map(|line| labelled(line)).collect();
    // A second board beside the first has the same label again.
    fn second<'a>((own, rest): &(&str, &'a str)) -> Option<(&'a str, &'a str)> {
        let is_label = |&(at, _): &(usize, &str)| {
            at > 2 * SHORTEST_SIDE && rest[..at].ends_with([' ', '\t', '|'])
        };
        let (at, _) = rest.rmatch_indices(own).find(is_label)?;
        Some((&rest[..at], &rest[at + own.len()..]))
            .filter(|(_, right)| right.len() > 2 * SHORTEST_SIDE)
    }
    let name = if labels.is_letters { "[A-Za-z]" } else { r"\d+" };
    let halves: Option<Vec<_>> = rows.iter().map(second).collect();
    let sides = match halves {
        Some(halves) => vec![
            (format!(r"^[ \t|\[(]*{name}"), halves.iter().map(|it| it.0).collect()),
            (
                format!(r"^[ \t|\[(]*{name}.{{6,}}[ \t|]{name}"),
                halves.iter().map(|it| it.1).collect::<Vec<_>>(),
            ),
        ],
        None => vec![(format!(r"^[ \t|\[(]*{name}"), rows.iter().map(|it| it.1).collect())],
    };
    let mut boards = Vec::new();
    for (start, rests) in sides {
        let has_bar = rests.iter().all(|rest| rest.trim_start().starts_with('|'));
        let rests: Vec<_> =
            rests
                .iter()
                .map(|rest| {
                    if has_bar { rest.trim_start() } else { rest.strip_prefix(' ').unwrap_or(rest) }
                })
                .collect();
        let pattern =
            Some(format!(r"{start}\b[:)\]]?{}(.*)$", if has_bar { r"[ \t]*" } else { " ?" }));
        let cols = col_labels.map_or_else(|| cells_in(rests[0]), |it| it.count);
        if rests.iter().filter(|rest| has_words(rest)).count() == rests.len() {
            return None;
        }
        // The labels give the size, even if the cells cannot be told apart.
        let blank = col_labels.map(|_labels| vec![vec![String::new(); cols]; rests.len()]);
        boards.push(DrawnBoard {
            rows: split_rows(&rests, cols).or(blank)?,
            row_labels: Some(labels),
            col_labels,
            pattern,
        });
    }
    Some(boards)
}

fn bare(lines: &[&str], col_labels: Option<Labels>) -> Option<DrawnBoard> {
    let cols = cells_in(lines[0]);
    let rows: Vec<_> = lines
        .iter()
        .map(|it| it.trim())
        .take_while(|line| !has_words(line) && cells_in(line) == cols)
        .collect();
    // Two boards may follow each other with no title between them.
    let rows = if rows.len() == 2 * cols { &rows[..cols] } else { &rows[..] };
    // A title that is drawn in characters is much wider than it is high.
    let is_board = rows.len() >= SHORTEST_SIDE && cols <= 3 * rows.len() && cols <= 26;
    is_board.then_some(DrawnBoard {
        rows: split_rows(rows, cols)?,
        row_labels: None,
        col_labels,
        pattern: None,
    })
}

fn cells_in(row: &str) -> usize {
    let row = row.trim();
    let counts = [
        row.matches(']').count(),
        row.trim_matches('|').matches('|').count() + 1,
        row.trim_matches('|').split_whitespace().count(),
    ];
    counts.into_iter().find(|&count| count >= SHORTEST_SIDE).unwrap_or(row.chars().count())
}

fn split_rows(rows: &[&str], cols: usize) -> Option<Vec<Vec<String>>> {
    let split = |row: &&str| {
        Some(split_row(row, cols)?.into_iter().take(cols).map(|it| it.trim().to_owned()).collect())
    };
    rows.iter().map(split).collect::<Option<_>>().filter(|_rows| cols >= SHORTEST_SIDE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_found_with_labels_side_by_side_and_bare() {
        let boards = find_boards(
            "Yours      Theirs\n  0 1 2 3      0 1 2 3\nA S . . .    A . . . .\nB . . . .    B . X . .\nC . . . .    C . . . .\nShot?\nO O O\nO M O\nO O O\n",
        );
        let sizes: Vec<_> = boards.iter().map(|it| (it.rows.len(), it.cols())).collect();
        assert_eq!(sizes, [(3, 4), (3, 4), (3, 3)]);
        assert_eq!(boards[1].changes_since(&boards[0]), [(0, 0), (1, 1)]);
        assert!(boards[0].col_labels.is_some_and(|it| !it.is_letters && it.lowest == 0));
        assert!(find_boards("1. Play a game\n2. Read the rules\n3. Leave us\n").is_empty());
    }
}
