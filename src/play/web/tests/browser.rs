//! These tests play whole games in real Chromium.

use serde_json::json;

use super::tab::{Tab, enemy, own};
use super::{Site, assert_replays_clean};
use crate::driver::browser::input::Key;
use crate::driver::browser::launch::PATIENCE;

const R: Key = Key::typing("r", 82, "r");
const ESCAPE: Key = Key::named("Escape", 27);

fn place_by_dragging(tab: &mut Tab) {
    tab.drag("[data-ship=carrier]", &own(1, 7));
    tab.shows("#hint", "Illegal. The ship would run off");
    tab.press(&[R]);
    tab.until("$('.footprint.legal')");
    tab.mouse("mouseReleased", &own(1, 7));
    tab.shows(&own(5, 7), "carrier");

    tab.drag("[data-ship=battleship]", &own(3, 5));
    tab.shows("#hint", "Another ship is in the way");
    tab.check_layout("placing");
    tab.mouse("mouseMoved", &own(8, 1));
    tab.until("$('.footprint.legal')");
    tab.press(&[ESCAPE]);
    tab.until("!$('.footprint')");
    tab.mouse("mouseReleased", &own(8, 1));

    // The ship is picked up by its third cell, which stays under the pointer.
    tab.drag(&own(3, 7), &own(4, 8));
    tab.mouse("mouseReleased", &own(4, 8));
    tab.shows(&own(2, 8), "carrier");
    assert_eq!(tab.run("document.querySelectorAll('#own .on-ship').length"), 5);
    // A ship that is chosen and put down again stays where it was.
    for held in ["$('.footprint.legal')", "!$('.footprint')"] {
        tab.click(&own(4, 8));
        tab.until(held);
    }
    for (ship, row, col) in
        [("battleship", 8, 2), ("cruiser", 1, 1), ("submarine", 5, 3), ("destroyer", 3, 0)]
    {
        tab.drag(&format!("[data-ship={ship}]"), &own(row, col));
        tab.mouse("mouseReleased", &own(row, col));
        tab.shows(&own(row, col + 1), ship);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_fleet_is_dragged_into_place_and_the_game_is_played_downloaded_and_reviewed() {
    let site = Site::start(4);
    let downloads = tempfile::tempdir().unwrap();
    let mut tab = Tab::open(&site, "", 1000);
    tab.shows("#start", "Start");
    tab.0
        .call(
            "Page.setDownloadBehavior",
            json!({"behavior": "allow", "downloadPath": downloads.path()}),
        )
        .unwrap();

    tab.check_layout("menu");
    tab.click("#start");
    tab.click_after_pause("h1");
    place_by_dragging(&mut tab);
    tab.shows(&own(2, 8), "carrier");
    tab.click("#ready");
    tab.shows("#enemy", "");
    tab.click_after_pause("h1");
    for (shots, cell) in (1..).zip((0..100).map(|turn| turn * 37 % 100)) {
        tab.click(&enemy(cell / 10, cell % 10));
        tab.shows("#scores", &format!("Player 1: Shots {shots},"));
        if shots == 20 {
            tab.reload();
            tab.shows("#scores", "Player 1: Shots 20,");
        }
        if shots == 30 {
            tab.check_layout("playing");
        }
        if tab.run("$('#headline').innerText.includes('wins')") == true {
            break;
        }
    }
    tab.click("#save-trace");
    let trace = downloads.path().join("game.jsonl");
    for _ in 0..2000 {
        if trace.exists() {
            break;
        }
        std::thread::sleep(PATIENCE / 2000);
    }
    assert!(trace.exists());
    assert_replays_clean(&trace);
    assert!(std::fs::read_to_string(&trace).unwrap().contains("game-finished"));

    tab.click("nav [href='#review']");
    tab.choose_file(&trace);
    tab.shows(".summary", "The audit agrees");
    tab.press(&[Key::RIGHT]);
    tab.shows(".caption", "Place carrier at (1,7), vertical");
    tab.shows(".details", "ship-placed");
    tab.check_layout("review-duel");
}

#[test]
#[ignore = "needs Chromium"]
fn two_players_share_a_phone_by_finger_and_by_keyboard() {
    let site = Site::start(1);
    let seats = site.open(json!({"fixture": "rounds-10x10", "opponent": "same-screen"}));
    let mut tab = Tab::open(&site, &format!("#play/{}", seats.join("/")), 360);
    let way = ["[data-ship=cruiser]", &own(8, 2), &own(6, 4)].map(|selector| tab.centre(selector));
    tab.0.touch(&way).unwrap();
    tab.shows(&own(6, 6), "cruiser");
    tab.run("$('[data-ship=destroyer]').focus()");
    tab.press(&[Key::ENTER, Key::RIGHT, Key::DOWN, R]);
    tab.shows("#hint", "destroyer at B2, vertical: ✓");
    tab.check_layout("phone-placing");
    tab.press(&[Key::ENTER]);
    tab.shows(&own(2, 1), "destroyer");
    for next in ["player 2", "player 1"] {
        tab.click("#random");
        tab.shows("#remarks", "at random");
        tab.click("#ready");
        tab.shows("#uncover", next);
        assert_eq!(tab.run("document.querySelectorAll('.sea .hull, .on-ship').length"), 0);
        tab.press(&[Key::ENTER]);
        tab.shows("#uncover", next);
        tab.press(&[Key::TAB, Key::ENTER]);
    }
    tab.shows(&own(2, 1), "destroyer");
    tab.click(&enemy(0, 0));
    tab.shows("#uncover", "player 2");
    tab.check_layout("phone-covered");
    tab.click_after_pause("#uncover");
    tab.shows("#headline", "Player 2 (you)");
    tab.click("#end");
    tab.shows("#proposal", "Player 1 must agree");
    tab.click_after_pause("#agree");
    tab.shows("#headline", "A tie");
    tab.check_layout("phone-finished");
    tab.click("#review-game");
    tab.shows(".summary", "The audit agrees");
    tab.check_layout("phone-review");
}

#[test]
#[ignore = "needs Chromium"]
fn a_second_tab_joins_by_invitation_and_sees_the_others_moves() {
    let site = Site::start(1);
    let first =
        site.ok("POST /api/games", "", json!({"fixture": "duel-10x10", "opponent": "second-tab"}))
            ["tokens"][0]
            .clone();
    let first = first.as_str().unwrap();
    let invitation = site.ok("POST /api/game/random", first, "")["invitation"].clone();
    let mut tab = Tab::open(&site, &format!("#join/{}", invitation.as_str().unwrap()), 1000);
    tab.shows("#headline", "Player 1 to place");
    site.ok("POST /api/game/actions", first, json!({"ready": true}));
    tab.click("#random");
    tab.shows("#remarks", "at random");
    tab.click("#ready");
    tab.click_after_pause(&enemy(0, 0));
    tab.shows("#trouble", "other player's turn");
    site.ok("POST /api/game/actions", first, json!({"attack": "4,4"}));
    tab.shows("#headline", "Player 2 (you) to shoot");
    tab.shows("#remarks", "Player 1: (4,4).");
    assert_eq!(tab.run("$('#trouble').textContent"), "");
}
