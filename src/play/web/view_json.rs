//! This module builds the JSON that a page draws. A seat's boards are built from its `View`, which
//! cannot hold an unhit enemy cell.

use serde_json::{Value, json};

use super::lobby::Room;
use super::refusal::{Answer, Refusal};
use super::session::Opponent;
use crate::game::{Action, Fixture, Game, Keyword, Orientation, Phase, Player, RuleSet};
use crate::viewer::board_json::{enemy_board, grid, own_board};
use crate::wording;

pub fn of_seat(room: &Room, seat: Player) -> Value {
    let session = &room.session;
    let options = &session.options;
    let game = session.game();
    let fixture = game.fixture();
    let state = game.state();
    let view = game.view(seat);
    let enemy = if options.is_debug || state.phase() == Phase::Finished {
        own_board(fixture, &game.view(seat.other()))
    } else {
        enemy_board(fixture, &view)
    };
    let remarks =
        session.remarks.iter().filter(|(_, only_for)| only_for.is_none_or(|reader| reader == seat));
    json!({
        "fixture": fixture_json(fixture),
        "seat": seat.number(),
        "opponent": options.opponent,
        "strategy": (options.opponent == Opponent::Computer).then_some(options.strategy),
        "debug": options.is_debug,
        "invitation": room.invitation,
        "phase": state.phase(),
        "turn": state.turn().number(),
        "ending": ending(game),
        "remarks": remarks.map(|(remark, _)| remark.as_str()).collect::<Value>(),
        "proposal": session.proposal.map(|(what, by)| json!({"what": what, "by": by.number()})),
        "counters": counters(game),
        "own": own_board(fixture, &view),
        "enemy": enemy,
    })
}

/// Returns what stays the same throughout a game: the grid, the rules and the words that explain
/// them.
fn fixture_json(fixture: &Fixture) -> Value {
    let rules = fixture.rules();
    let legend = match rules.preset {
        RuleSet::Scored => {
            "“Points” is 1 for each hit and 2 more for each sinking. A one-cell ship is never counted as sunk, but once hit it is no longer left."
        }
        RuleSet::Rounds => "“Points” is 1 for each sinking.",
        RuleSet::Hunt | RuleSet::Duel => "",
    };
    let mut sheet = grid(fixture);
    sheet["name"] = json!(fixture.name());
    sheet["rules"] = json!(rules);
    sheet["house"] = json!(wording::house_rules(rules));
    sheet["about"] = json!(about(fixture));
    sheet["legend"] = json!(legend);
    sheet["two_players"] = json!(rules.two_players());
    sheet["may_end"] = json!(rules.referee_may_end);
    sheet
}

/// Describes the fixture's board and rules in sentences.
pub fn about(fixture: &Fixture) -> String {
    let rules = fixture.rules();
    let ships = wording::count(fixture.fleet(Player::Two).ships().len(), "ship");
    format!(
        "{}, with {ships}. {} {}",
        fixture.size(),
        wording::rule_set(rules.preset),
        wording::house_rules(rules).unwrap_or_default()
    )
    .trim_end()
    .into()
}

fn ending(game: &Game) -> Option<&'static str> {
    (game.state().phase() == Phase::Finished)
        .then(|| wording::ending(game.fixture().rules(), game.winner()))
}

/// Lists each counter's name and value, for each player who shoots.
fn counters(game: &Game) -> Value {
    let of_player = |&player| {
        game.counters(player)
            .iter()
            .map(|(counter, value)| json!([wording::counter(counter), value]))
            .collect::<Value>()
    };
    game.fixture().rules().players().iter().map(of_player).collect()
}

/// Asks the machine about placing the ship at every cell, in reading order. Each answer is `null`
/// if the ship may start there, or else says why it may not.
pub fn placements(game: &Game, ship: &str) -> Answer<Value> {
    let fixture = game.fixture();
    if game.state().fleet(game.state().turn()).ship(ship).is_none() {
        return Err(Refusal::bad("The fleet has no such ship."));
    }
    let mut answers = json!({});
    for &orientation in Orientation::ALL {
        let why_not = |cell| {
            let at = fixture.notation().write(cell);
            let events = game.ask(&Action::Place { ship: ship.into(), at, orientation });
            events.outcome().reason.map(|reason| wording::advice(reason, fixture))
        };
        answers[orientation.word()] = fixture.size().cells().map(why_not).collect();
    }
    Ok(answers)
}
