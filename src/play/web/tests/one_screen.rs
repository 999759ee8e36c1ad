//! On one screen, no clicks or reloads show a fleet unasked or fire a shot that nobody aimed.

use serde_json::json;

use super::Site;
use super::tab::{Tab, enemy, own};
use crate::driver::browser::input::Key;

fn open(site: &Site, fixture: &str, opponent: &str, width: i32) -> Tab {
    let seats = site.open(json!({"fixture": fixture, "opponent": opponent}));
    Tab::open(site, &format!("#play/{}", seats.join("/")), width)
}

#[track_caller]
fn assert_covered(tab: &mut Tab) {
    tab.shows("#uncover", "");
    assert_eq!(tab.run("document.querySelectorAll('#game .hull').length"), 0);
}

/// Clicks `first`, moves `second` to the same place, and clicks that within the time of a double
/// click.
fn double_click_onto(tab: &mut Tab, first: &str, second: &str) {
    std::thread::sleep(std::time::Duration::from_millis(750));
    let [x, y] = tab.centre(first);

    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    // The events carry their own times, so that a slow machine does not split the double click in
    // two.
    let click = |tab: &mut Tab, count: u8| {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": count, "timestamp": now + 0.1 * f64::from(count)});
            tab.0.call("Input.dispatchMouseEvent", event).unwrap();
        }
    };
    click(tab, 1);
    tab.shows(second, "");
    tab.until(&format!(
        "!$({}).checkVisibility() || $('#uncover').checkVisibility()",
        json!(first)
    ));
    let place = |style: &str| format!("$({}).style = '{style}'", json!(second));
    tab.run(&place(&format!(
        "position: fixed; z-index: 9; left: {}px; top: {}px; width: 20px",
        x - 8.0,
        y - 8.0
    )));
    click(tab, 2);
    tab.run(&place(""));
    finish_requests(tab);
}

/// Requests go in order, so once this task has run, every earlier request has been answered.
fn finish_requests(tab: &mut Tab) {
    tab.run("import('./common.js').then(({attempt}) => new Promise((done) => attempt(done, {isQuiet: true})))");
}

#[test]
#[ignore = "needs Chromium"]
fn a_request_to_end_covers_the_fleet_and_can_be_declined_or_agreed_whoever_is_looking() {
    let site = Site::start(1);
    let mut tab = open(&site, "rounds-placed-10x10", "same-screen", 360);
    assert_covered(&mut tab);
    tab.click("#end");
    tab.shows("#proposal", "Player 2 must agree");
    assert_covered(&mut tab);
    tab.check_layout("phone-asked");
    tab.click_after_pause("#decline");
    tab.shows("#remarks", "Player 2 declines.");
    assert_covered(&mut tab);

    tab.click_after_pause("#uncover");
    tab.click_after_pause(&enemy(9, 9));
    tab.shows("#uncover", "player 2");
    assert_eq!(tab.run("$('#remarks').innerText.includes('declines')"), false);
    tab.click_after_pause("#end");
    tab.shows("#proposal", "Player 2 asks");
    tab.click_after_pause("#uncover");
    tab.click_after_pause("#withdraw");
    tab.shows("#remarks", "Player 2 withdraws");
    assert_covered(&mut tab);
    tab.click_after_pause("#end");
    tab.shows("#proposal", "Player 2 asks");
    tab.run("$('#agree').click(); $('#agree').click()");
    tab.shows("#headline", "A tie");
    finish_requests(&mut tab);
    assert_eq!(tab.run("$('#trouble').innerText + $('#proposal').checkVisibility()"), "false");
    assert_eq!(tab.run("document.querySelectorAll('#enemy .hull').length"), 5);
    tab.click_after_pause("#rematch");
    assert_covered(&mut tab);
}

#[test]
#[ignore = "needs Chromium"]
fn the_second_half_of_a_double_click_presses_nothing_that_the_first_brought_up() {
    let site = Site::start(1);
    let mut tab = Tab::open(&site, "", 1000);
    tab.select("[name=fixture]", "fleet-6x6");
    double_click_onto(&mut tab, "#start", &enemy(0, 0));
    tab.shows("#scores", "Shots 0");
    tab.press(&[Key::ENTER]);

    let mut tab = open(&site, "duel-10x10", "computer", 1000);
    tab.click("#random");
    double_click_onto(&mut tab, "#ready", &enemy(0, 0));
    tab.shows("#scores", "Player 1: Shots 0");

    let mut tab = open(&site, "rounds-placed-10x10", "same-screen", 1000);

    double_click_onto(&mut tab, "#uncover", &enemy(0, 0));
    tab.shows("#scores", "Player 1: Shots 0");
    double_click_onto(&mut tab, &enemy(9, 9), "#uncover");
    assert_covered(&mut tab);
    assert!(!std::fs::read_to_string(site.recorded(1)).unwrap().contains("attack"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_lobby_explains_and_nothing_is_discarded_unasked() {
    let site = Site::start(1);
    let mut tab = Tab::open(&site, "", 360);
    tab.select("[name=fixture]", "patrol-5x5");
    tab.shows("#about", "One player has six shots");
    tab.check_layout("phone-menu");
    tab.click("#start");
    tab.shows("#legend", "2 more for each sinking");
    for col in 0..6 {
        tab.click_after_pause(&enemy(col / 5, col % 5));
    }
    tab.shows("#enemy h2", "The enemy's fleet");
    tab.until("$('#enemy .afloat .hull')");
    tab.check_layout("phone-scored");

    let mut tab = open(&site, "rounds-10x10", "computer", 1000);
    tab.click("#random");
    tab.run("window.asked = []; window.confirm = (question) => !asked.push(question)");
    tab.click("#reset");
    tab.click("#ready");
    tab.click_after_pause("#end");
    assert_eq!(
        tab.run("asked"),
        json!([
            "Give up this game, and reset the game?",
            "Give up this game, and end the game on points?"
        ])
    );
    tab.click_after_pause(&enemy(0, 0));
    tab.shows("#remarks", "Player 1: A1.");
    assert_eq!(tab.run("/ready|random/i.test($('#remarks').innerText)"), false);
}

#[test]
#[ignore = "needs Chromium"]
fn nothing_that_one_player_did_shows_to_the_other_and_the_next_step_is_in_view() {
    let site = Site::start(1);
    let mut tab = open(&site, "duel-10x10", "same-screen", 360);
    tab.shows("#hint", "horizontal");
    let screen = "$('#boards').innerHTML.replace(/<svg.*?<\\/svg>/g, '')";
    let untouched = tab.run(screen);
    tab.click("#turn");
    tab.click("#tray button");
    tab.click(&own(2, 6));
    tab.until("$('#tray .placed')");
    tab.click("#random");
    tab.until("!$('#tray button:not(.placed)')");
    tab.run("scrollTo(0, 9999)");
    tab.click("#ready");
    tab.shows("#uncover", "player 2");
    assert!(tab.is_in_view("#status") && tab.is_in_view("#uncover"));
    assert_eq!(tab.run("$('#own [tabindex=\"0\"]').dataset.cell"), "0,0");
    tab.click_after_pause("#uncover");
    tab.shows("#headline", "Player 2 (you)");
    assert_eq!(tab.run(screen), untouched.as_str().unwrap().replace("player 1", "player 2"));
    tab.press(&[Key::TAB]);
    assert_eq!(tab.run("document.activeElement.dataset.cell"), "0,0");
}

#[test]
#[ignore = "needs Chromium"]
fn a_quick_tap_uncovers_nothing_and_a_lost_reply_is_made_up_for() {
    let site = Site::start(1);
    let mut tab = open(&site, "rounds-placed-10x10", "same-screen", 360);
    tab.click_after_pause("#uncover");
    tab.run("{ const real = fetch; window.fetch = (...all) => real(...all).then((reply) => all[1].method ? Promise.reject() : reply) }");
    // This taps in the very moment that the cover appears, however slow the machine is.
    tab.run("new MutationObserver(() => $('#hand-over').hidden || $('#uncover').dispatchEvent(new MouseEvent('click', {detail: 1}))).observe($('#hand-over'), {attributes: true})");
    tab.click_after_pause(&enemy(9, 9));
    tab.shows("#uncover", "player 2");
    finish_requests(&mut tab);
    assert_covered(&mut tab);
    assert_eq!(tab.run("$('#trouble').innerText"), "");
}
