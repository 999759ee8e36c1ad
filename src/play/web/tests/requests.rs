//! These tests play whole games over the routes. They check what each seat is told, what is
//! refused, and the limits.

use serde_json::{Value, json};

use super::{Site, assert_replays_clean};
use crate::play::web::lobby::MOST_GAMES;

const ACT: &str = "POST /api/game/actions";
const LOOK: &str = "GET /api/game";
const VIEW: &str = "POST /api/view?name=game.jsonl";

fn place_fleet(site: &Site, token: &str, rows: [char; 5], col: u32) {
    let ships =
        ["carrier", "battleship", "cruiser", "submarine", "destroyer"].into_iter().zip(rows);
    let places = ships.map(|(ship, row)| json!({"place": {"ship": ship, "at": format!("{row}{col}"), "orientation": "horizontal"}}));
    for place in places {
        site.ok(ACT, token, place);
    }
    site.ok(ACT, token, json!({"ready": true}));
}

fn cell(row: char, col: u32) -> Value {
    json!({"attack": format!("{row}{col}")})
}

/// Returns all that player 1 is told in a whole game, in which player 2 has hidden its fleet in
/// these rows.
fn told_to_the_loser(rows: [char; 5], col: u32, debug: bool) -> Vec<(u16, String)> {
    let site = Site::start(1);
    let seats =
        site.open(json!({"fixture": "rounds-10x10", "opponent": "second-tab", "debug": debug}));
    let mut outcome = Vec::new();
    let mut ask_everything = |action: Option<Value>| {
        if let Some(action) = action {
            outcome.push(site.send(ACT, &seats[0], action));
        }
        // Once it is over, the other fleet is shown.
        if site.ok(LOOK, &seats[0], "")["phase"] == "finished" {
            return;
        }
        for line in [
            LOOK,
            "GET /api/game/berths?ship=destroyer",
            "POST /api/game/random",
            "GET /api/game/trace",
            "GET /api/game/scenario",
        ] {
            outcome.push(site.send(line, &seats[0], ""));
        }
    };
    place_fleet(&site, &seats[0], ['A', 'B', 'C', 'D', 'E'], 1);
    site.ok(ACT, &seats[1], json!({"place": {"ship": "carrier", "at": format!("{}{col}", rows[0]), "orientation": "horizontal"}}));
    ask_everything(Some(
        json!({"place": {"ship": "destroyer", "at": "F1", "orientation": "horizontal"}}),
    ));
    place_fleet(&site, &seats[1], rows, col);
    let targets = ('A'..='E')
        .zip([5, 4, 3, 3, 2])
        .flat_map(|(row, length)| (1..=length).map(move |col| cell(row, col)));
    for (shot, target) in (0..).zip(targets) {
        // Both fleets have their destroyer's row in common, so the first shot hits it.
        ask_everything(Some(if shot == 0 {
            cell('J', 2)
        } else {
            cell(if shot <= 10 { 'A' } else { 'B' }, (shot - 1) % 10 + 1)
        }));
        site.ok(ACT, &seats[1], target);
        ask_everything(None);
    }
    assert_eq!(site.ok(LOOK, &seats[0], "")["ending"], "Player 2 wins");
    assert_replays_clean(&site.recorded(1));
    outcome
}

/// If the replies do not depend on where the unhit cells are, they cannot give them away.
#[test]
fn a_whole_games_replies_are_the_same_wherever_the_other_fleet_hides() {
    let outcome = |debug| {
        [
            told_to_the_loser(['F', 'G', 'H', 'I', 'J'], 1, debug),
            told_to_the_loser(['E', 'D', 'C', 'G', 'J'], 2, debug),
        ]
    };
    let [first, second] = outcome(false);
    assert_eq!(first, second);
    assert!(first.iter().any(|(_, reply)| reply.contains("Hit destroyer")));
    let [first, second] = outcome(true);
    assert_ne!(first, second);
}

#[test]
fn a_bad_or_untimely_request_is_refused_and_changes_nothing() {
    let site = Site::start(1);
    let seats = site.open(json!({"fixture": "duel-10x10", "opponent": "second-tab"}));
    let state = || {
        (
            site.ok(LOOK, &seats[0], ""),
            std::fs::read(site.recorded(1)).unwrap(),
            site.recorded(2).exists(),
        )
    };
    let before = state();
    let long = json!({"attack": "x".repeat(5000)}).to_string();
    for (status, line, token, body) in [
        (401, ACT, "", r#"{"ready": true}"#),
        (401, LOOK, &"0".repeat(32), ""),
        (409, ACT, &seats[1], r#"{"ready": true}"#),
        (409, ACT, &seats[1], r#"{"attack": "0,0", "by": 1}"#),
        (409, "POST /api/game/random", &seats[1], ""),
        (409, ACT, &seats[0], r#"{"end": true}"#),
        (400, ACT, &seats[0], r#"{"atack": "0,0"}"#),
        (400, ACT, &seats[0], "{"),
        (413, ACT, &seats[0], &long),
        (400, "POST /api/games", "", r#"{"fixture": "fixtures/fleet-6x6.yaml"}"#),
        (400, "POST /api/games", "", r#"{"fixture": "fleet-6x6", "opponent": "computer"}"#),
        (400, VIEW, "", "not a trace"),
        (400, VIEW, "", r#"{"no": "trace"}"#),
        (405, "GET /api/games", "", ""),
        (404, "GET /../Cargo.toml", "", ""),
    ] {
        let (answered, reply) = site.send(line, token, body);
        assert!(
            answered == status && reply.starts_with(r#"{"error":"#),
            "{line} {body}: {answered} {reply}"
        );
    }
    assert_eq!(state(), before);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let site = Site::start(1);
    let own = &site.host;
    let status = |headers: String| site.raw("GET /", &headers, "").0;
    assert_eq!(status(format!("Host: {own}\r\nOrigin: http://{own}")), 200);
    assert_eq!(status(format!("Host: {}", own.replace("127.0.0.1", "example.org"))), 403);
    for origin in ["null", "http://127.0.0.1:1", "http://example.org"] {
        assert_eq!(status(format!("Host: {own}\r\nOrigin: {origin}")), 403);
    }
}

#[test]
fn ending_takes_both_players_and_the_request_lapses_at_a_shot() {
    let site = Site::start(1);
    let seats = site.open(json!({"fixture": "rounds-10x10", "opponent": "same-screen"}));
    for seat in &seats {
        place_fleet(&site, seat, ['A', 'B', 'C', 'D', 'E'], 1);
    }
    let end = |seat: usize| site.ok(ACT, &seats[seat], json!({"end": true}))["ending"].clone();
    assert_eq!([end(0), end(0)], [Value::Null, Value::Null]);
    site.ok(ACT, &seats[0], cell('J', 1));
    assert_eq!([end(1), end(0)], [Value::Null, "A tie".into()]);
}

#[test]
fn every_rule_set_plays_to_its_end_and_downloads_as_a_trace_and_a_scenario() {
    let site = Site::start(1);
    for (number, fixture) in
        (1..).step_by(2).zip(["fleet-6x6", "patrol-5x5", "duel-10x10", "rounds-10x10"])
    {
        let seat = &site.open(json!({"fixture": fixture}))[0];
        site.send("POST /api/game/random", seat, "");
        let view_json = site.ok(ACT, seat, json!({"ready": true}));
        let mut shots = view_json["fixture"]["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|at| site.ok(ACT, seat, json!({"attack": at})));
        assert!(shots.any(|view_json| view_json["phase"] == "finished"), "{fixture}");
        let trace = site.send("GET /api/game/trace", seat, "").1;
        let scenario = site.folder.path().join("game.yaml");
        assert_eq!(trace, std::fs::read_to_string(site.recorded(number)).unwrap());
        std::fs::write(&scenario, site.send("GET /api/game/scenario", seat, "").1).unwrap();
        assert!(crate::verify(scenario).unwrap().passed);

        let verdict = |trace: &str| {
            let view = site.ok(VIEW, "", trace);
            view["items"].as_array().unwrap().last().unwrap()["verdict"].clone()
        };
        let forged = trace.replacen(r#""shots":1"#, r#""shots":0"#, 1);
        let cut = &trace[..trace.len() - 3];
        assert_eq!(
            [verdict(&trace), verdict(&forged), verdict(cut)],
            ["agrees", "disagrees", "incomplete"]
        );
        assert_eq!(
            site.ok("POST /api/game/rematch", seat, "")["counters"][0][0],
            json!(["Shots", 0])
        );
        assert_replays_clean(&site.recorded(number + 1));
    }
}

#[test]
fn the_live_games_are_bounded_and_only_a_finished_one_gives_way() {
    let site = Site::start(1);
    let options = json!({"fixture": "patrol-5x5"});
    let seats: Vec<_> = (0..MOST_GAMES).map(|_| site.open(options.clone()).remove(0)).collect();
    assert_eq!(site.send("POST /api/games", "", &options).0, 429);
    for (row, col) in [('A', 1), ('A', 2), ('A', 3), ('A', 4), ('A', 5), ('B', 1)] {
        site.ok(ACT, &seats[1], cell(row, col));
    }
    site.open(options);
    assert_eq!([0, 1].map(|game| site.send(LOOK, &seats[game], "").0), [200, 401]);
}

#[test]
fn a_connection_that_stalls_at_any_point_is_closed() {
    use std::io::{Read, Write};
    let site = Site::start(1);
    let half_a_body =
        format!("POST /api/games HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n\r\n{{", site.host);
    let streams = ["", "GET / HT", &half_a_body].map(|sent| {
        let mut stream = std::net::TcpStream::connect(&site.host).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    for mut stream in streams {
        assert!(stream.read_to_end(&mut Vec::new()).is_ok());
    }
}
