//! Draws a failure's whole board and fleet, with the labels that the learner's game uses.

use super::block::Block;
use super::terms::Terms;
use crate::driver::CellNames;
use crate::game::{Action, Cell, Game, Line, Mark, Player, Size};
use crate::scenario::{Picture, Symbols};
use crate::verify::{Failure, Judged};
use crate::wording::count;

const TWO_SHIPS: char = '!';
const LEGEND: &[(char, &str)] = &[
    (Symbols::UNHIT_SHIP, "# is a ship"),
    (TWO_SHIPS, "! is two ships in one cell"),
    ('M', "M is a miss"),
    ('H', "H is a hit"),
    ('S', "S is a sunk ship"),
];

/// A fleet as it is drawn.
struct Drawing {
    ships: Vec<(String, Line)>,
    picture: Picture,
    /// This cell went wrong, and is put in brackets.
    marked: Option<Cell>,
}

pub fn boards(failure: &Failure, terms: &Terms<'_>) -> Vec<Block> {
    let setup = &failure.fixture.setup;
    let names = terms.cell_names(setup);
    let (drawings, moment) = match failure.game_before_last_action() {
        Some(game) => (before_last_step(&game, failure), " before the last step"),
        None if failure.hidden.is_some() => return Vec::new(),
        None => (as_written(failure), ""),
    };
    let mut blocks = Vec::new();
    for (index, drawing) in drawings.iter().enumerate() {
        let mut legend = Vec::new();
        for (symbol, meaning) in LEGEND {
            if drawing.picture.size().cells().any(|cell| drawing.picture.at(cell) == *symbol) {
                legend.push(*meaning);
            }
        }
        if legend.is_empty() && drawing.ships.is_empty() {
            continue;
        }
        legend.extend(drawing.marked.map(|_| "[ ] marks the cell that goes wrong"));
        let owner =
            if drawings.len() > 1 { format!("player {}'s", index + 1) } else { "the".into() };
        blocks.push(Block::Text(format!("This is {owner} board{moment}:")));
        let (rows, cols) = (names.row_labels(), names.column_labels());
        let mut lines = drawing.picture.with_labels(&rows, &cols, drawing.marked);
        for (line, (id, ship)) in beside(&mut lines, drawing.ships.len()).zip(&drawing.ships) {
            *line += &ship_words(id, *ship, &names);
        }
        lines.extend([String::new(), legend.join(", ")]);
        blocks.push(Block::Listing(lines.iter().map(|line| line.trim_end().into()).collect()));
    }
    blocks
}

/// Pads the lines below the labels, so that this many can have text added on their right.
fn beside(lines: &mut Vec<String>, wanted: usize) -> impl Iterator<Item = &mut String> {
    let width = lines.iter().map(String::len).max().unwrap_or_default() + 4;
    lines.resize(lines.len().max(wanted + 1), String::new());
    for line in lines.iter_mut() {
        *line = format!("{line:width$}");
    }
    lines.iter_mut().skip(1)
}

pub fn ship_words(id: &str, ship: Line, names: &CellNames) -> String {
    let (length, start) = (count(ship.length, "cell"), names.name(ship.start));
    format!("{id}: {length}, {} from {start}", ship.orientation)
}

fn before_last_step(game: &Game, failure: &Failure) -> Vec<Drawing> {
    let (fixture, state) = (game.fixture(), game.state());
    let wrong_cell = failure.differences.iter().flat_map(Judged::wrong_cells).next();
    let marked = wrong_cell.or_else(|| match failure.actions.last()? {
        Action::Attack { at, .. } | Action::Place { at, .. } => fixture.cell(at).ok(),
        _ => None,
    });
    let aimed_at = if state.phase().is_setup() { state.turn() } else { state.turn().other() };
    let owners: &[Player] =
        if fixture.rules().two_players() { &[Player::One, Player::Two] } else { &[Player::Two] };
    let mut drawings = Vec::new();
    for &owner in owners {
        let marks = state.marks(fixture.rules(), owner.other());
        let fleet = state.fleet(owner);
        // A hidden fleet is only our guess, so nothing is drawn that the answers do not show.
        let is_hidden = failure.hidden.is_some();
        let picture = Picture::draw(fixture.size(), |cell| match marks.at(cell) {
            Mark::Unknown if !is_hidden && fleet.occupied().contains(cell) => Symbols::UNHIT_SHIP,
            Mark::Sunk if is_hidden => Symbols::of(Mark::Hit),
            mark => Symbols::of(mark),
        });
        let ships = if is_hidden { &[] } else { fleet.ships() }.iter();
        let ships = ships.filter_map(|ship| Some((ship.id.to_string(), ship.placement?.into())));
        let marked = if owner == aimed_at { marked } else { None };
        drawings.push(Drawing { ships: ships.collect(), picture, marked });
    }
    drawings
}

/// These fleets may break the rules, so no game can hold them.
fn as_written(failure: &Failure) -> Vec<Drawing> {
    let setup = &failure.fixture.setup;
    let draw = |size: Size, ships: Vec<(String, Line)>| {
        let picture = Picture::draw(size, |cell| {
            let has_it = |(_, ship): &&(String, Line)| ship.cells().any(|it| it == cell.numbers());
            match ships.iter().filter(has_it).count() {
                0 => Symbols::of(Mark::Unknown),
                1 => Symbols::UNHIT_SHIP,
                _ => TWO_SHIPS,
            }
        });
        Drawing { ships, picture, marked: None }
    };
    let Some(size) = setup.size() else { return Vec::new() };
    let mut drawings = Vec::new();
    for fleet in setup.layout.fleets() {
        let ships = fleet.iter().filter_map(|it| Some((it.id.clone(), it.line(setup.notation)?)));
        drawings.push(draw(size, ships.collect()));
    }
    drawings
}
