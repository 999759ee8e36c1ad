//! This module draws boards and counters for the terminal. Colour only repeats what the symbols
//! say.

use anstyle::AnsiColor;

use crate::game::{Fixture, Fleet, Game, Mark, Marks, Phase, Player, View};
use crate::scenario::{Picture, Symbols};
use crate::wording::{self, one_line};

/// Draws the game as one player may see it. With `reveal`, it draws the enemy's ships too.
pub fn draw(game: &Game, player: Player, reveal: bool) -> String {
    let fixture = game.fixture();
    let view = game.view(player);
    let two_players = fixture.rules().two_players();
    let revealed = reveal.then(|| game.state().fleet(player.other()));
    let mut boards = Vec::new();
    if two_players {
        boards.push((
            format!("Player {player}'s fleet"),
            board(fixture, &view.incoming, Some(&view.fleet)),
        ));
    }
    if !game.state().phase().is_setup() || reveal {
        let caption = if two_players { format!("Player {player}'s shots") } else { "Shots".into() };
        boards.push((caption, board(fixture, &view.enemy.marks, revealed)));
    }
    let legend = if two_players || reveal { "  # ship" } else { "" };
    format!(
        "\n{}. unknown  M miss  H hit  S sunk{legend}\n{}",
        side_by_side(&boards),
        status(game, &view)
    )
}

fn board(fixture: &Fixture, marks: &Marks, fleet: Option<&Fleet>) -> Vec<String> {
    let picture = Picture::draw(fixture.size(), |cell| match marks.at(cell) {
        Mark::Unknown if fleet.is_some_and(|fleet| fleet.ship_at(cell).is_some()) => {
            Symbols::UNHIT_SHIP
        }
        mark => Symbols::of(mark),
    });
    picture.labelled(fixture.notation())
}

fn side_by_side(boards: &[(String, Vec<String>)]) -> String {
    let mut lines = vec![String::new(); boards.first().map_or(0, |(_, rows)| rows.len() + 1)];
    for (caption, rows) in boards {
        let width = rows[0].len().max(caption.len()) + 6;
        lines[0] += &format!("{caption:width$}");
        for (line, row) in lines[1..].iter_mut().zip(rows) {
            // Row labels can be the letters H, M and S too.
            let (label, symbols) = row.split_at(2);
            line.push_str(label);
            line.extend(symbols.chars().map(coloured));
            line.push_str(&" ".repeat(width - row.len()));
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn coloured(symbol: char) -> String {
    let colour = match Symbols::mark(symbol) {
        Some(Mark::Miss) => AnsiColor::Cyan,
        Some(Mark::Hit) => AnsiColor::Yellow,
        Some(Mark::Sunk) => AnsiColor::Red,
        None if symbol == Symbols::UNHIT_SHIP => AnsiColor::Green,
        _ => return symbol.into(),
    };
    let style = colour.on_default().bold();
    format!("{style}{symbol}{style:#}")
}

fn status(game: &Game, view: &View) -> String {
    let state = game.state();
    let rules = game.fixture().rules();
    let ships = |ships: Vec<String>| {
        if ships.is_empty() { "none".into() } else { one_line(&ships.join(", ")).into_owned() }
    };
    if state.phase().is_setup() {
        let unplaced = view.fleet.ships().iter().filter(|ship| ship.placement.is_none());
        let unplaced =
            ships(unplaced.map(|ship| format!("{} ({})", ship.id, ship.length)).collect());
        return format!(
            "Player {} to place: {unplaced}. Use `place SHIP COORDINATE h|v` or `random`, then `ready`.",
            state.turn()
        );
    }
    let sunk = view.enemy.ships.iter().filter(|ship| ship.wreck.is_some());
    let mut text = String::new();
    for &player in rules.players() {
        let who = if rules.two_players() { format!("Player {player}: ") } else { String::new() };
        text += &format!("{who}{}\n", wording::counters(&game.counters(player)));
    }
    text +=
        &format!("Enemy ships sunk: {}. ", ships(sunk.map(|ship| ship.id.to_string()).collect()));
    text + &match state.phase() {
        Phase::Finished => format!("{}.", wording::ending(rules, game.winner())),
        _ if rules.two_players() => format!("Player {} to shoot.", state.turn()),
        _ => format!("Aim within {}.", game.fixture().notation().bounds(game.fixture().size())),
    }
}
