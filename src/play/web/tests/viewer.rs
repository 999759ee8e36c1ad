//! These tests cover the viewer, both as `serve` shows it and as `--html` publishes it.

use std::fs;
use std::path::Path;

use super::Site;
use super::tab::Tab;
use crate::driver::browser::input::Key;
use crate::format::find_fixture;
use crate::game::Action;
use crate::trace::trace_of;

const CHOSEN: &str = "tr[aria-current]";

#[test]
#[ignore = "needs Chromium"]
fn a_trace_of_many_runs_opens_at_its_wrong_line_each_time_it_is_chosen() {
    let site = Site::start(1);
    let fixture = find_fixture("rounds-placed-10x10").unwrap();
    let file = site.folder.path().join("games.jsonl");
    let shots = ["J10", "B3", "J9"].map(Action::attack);
    let mut runs: Vec<_> = (1..=30)
        .map(|run| {
            String::from_utf8(trace_of(&format!("<b>game {run}"), &fixture, &shots)).unwrap()
        })
        .collect();
    fs::write(&file, runs.concat()).unwrap();
    let mut tab = Tab::open(&site, "#review", 1366);
    tab.choose_file(&file);
    tab.shows(".summary", "agrees: 90 actions in 30 runs");
    tab.select(".items", "12");
    tab.shows(".chosen h2", "12. <b>game 12");
    tab.press(&[Key::RIGHT, Key::DOWN]);
    tab.shows(".details", "cell B3");
    assert_eq!(tab.run("location.hash"), "#review/12/1/2");

    runs[19] = runs[19].replacen(r#""cell":[1,2]"#, r#""cell":[1,3]"#, 1);
    fs::write(&file, runs.concat()).unwrap();
    tab.choose_file(&file);
    tab.shows(".chosen h2", "20. <b>game 20: disagrees");
    assert_eq!(tab.run("[...document.querySelectorAll('tr[aria-current] mark')].map((it) => it.innerText).join()"), "events[0].cell B4,events[0].cell B3");
    assert!([".row button", ".fleets", CHOSEN, ".items"].iter().all(|part| tab.is_in_view(part)));
    tab.check_layout("review-disagrees");
    tab.resize(360);
    tab.check_layout("phone-review-disagrees");

    tab.run("File.prototype.arrayBuffer = () => Promise.reject(new DOMException('gone', 'NotFoundError'))");
    tab.choose_file(&file);
    tab.shows("#trouble", "games.jsonl cannot be read");
    assert_eq!(tab.run("$('#viewer').checkVisibility()"), false);
}

#[test]
#[ignore = "needs Chromium"]
fn a_list_of_shots_asks_for_its_fixture_and_opens_at_what_cannot_be_true() {
    let site = Site::start(1);
    let file = site.folder.path().join("shots.csv");
    fs::write(&file, "cell;result\nB2;hit\nB3;sunk\nE5;miss\nB2;miss\n").unwrap();
    let mut tab = Tab::open(&site, "#review", 1366);
    tab.choose_file(&file);
    tab.shows("#trouble", "choose the fixture");
    tab.select("#list-fixture", "rounds-10x10");
    tab.shows(".summary", "Line 5: this cannot be true");
    tab.shows(CHOSEN, "Attack B2");
    tab.check_layout("review-list");
}

#[test]
#[ignore = "needs Chromium"]
fn a_pasted_list_gets_the_hints_of_the_command_line_and_opens_at_its_bad_line_each_time() {
    let site = Site::start(1);
    let mut tab = Tab::open(&site, "#review", 1366);
    tab.shows("#paste pre", "B2 hit");
    tab.shows("#list-fixture", "fleet-10x10 (placed ships)");
    tab.check_layout("review-empty");
    tab.select("#list-fixture", "fleet-10x10");
    tab.click("#pasted");
    tab.0.retype("J10 hit\nJ9 sunk\nE5 miss").unwrap();
    tab.run("new MutationObserver(() => window.waited ||= $('#loading').innerText).observe($('#loading'), {childList: true})");
    tab.click("#audit-pasted");
    tab.shows(".summary", "Line 1:");
    assert_eq!(tab.run("waited"), "Auditing The pasted shot list…");
    tab.shows("#viewer", "\"Its ships may lie anywhere\"");
    tab.click("#any-fleet");
    tab.until("$('.summary:not(.bad)')?.checkVisibility()");
    tab.press(&[Key::RIGHT, Key::RIGHT]);
    tab.shows(".caption", "Step 2");
    tab.click("#any-fleet");
    tab.shows(".summary", "Line 1:");
    assert_eq!(tab.run("location.hash"), "#review/1/1/1");
}

#[test]
#[ignore = "needs Chromium"]
fn a_published_page_is_the_same_every_time_opens_on_what_failed_and_needs_no_server() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = |name: &str, result: &str| {
        format!(
            "name: '{name}'\nfixture: fleet-6x6\nsteps:\n- attack: [0, 0]\n- attack: [1, 2]\n  expect: {{result: {result}, shots: 2}}\n- attack: [5, 5]\n"
        )
    };
    let text = [scenario("Right", "hit"), scenario("</script><img src=x onerror=oops()>", "sunk")]
        .join("---\n");
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("a.yaml"), text).unwrap();
    let [first, second] = ["one", "two"].map(|out| {
        crate::run(["fleetcheck", "verify", &path("a.yaml"), "--html", "--out", &path(out)]);
        fs::read(Path::new(&path(out)).join("report.html")).unwrap()
    });
    assert_eq!(first, second);
    let url = format!("file://{}/report.html", path("one"));
    let mut tab = Tab::at(&url, 1366);
    tab.shows(".chosen h2", "</script><img src=x onerror=oops()> (fleet-6x6): failed");
    assert_eq!(
        tab.run("$('tr[aria-current]').innerText"),
        "2 ✕\tAttack (1,2)\tsunk, shots 2\thit, shots 2"
    );
    assert_eq!(
        tab.run("['cx', 'cy'].map((axis) => $('.newest').getAttribute(axis)).join()"),
        "2.5,1.5"
    );
    assert!([".row button", ".fleets"].iter().all(|part| tab.is_in_view(part)));
    tab.check_layout("published");
    tab.select(".filter", "passed");
    assert_eq!(tab.run("$('.items').innerText.trim()"), "Right (fleet-6x6): passed");
    tab.click("[type=search]");
    tab.0.retype("script").unwrap();
    tab.shows(".not-found", "Nothing matches");
    tab.0.retype("a.yaml").unwrap();
    tab.press(&[Key::ENTER]);
    tab.shows(".chosen h2", "Right");
    tab.shows(".file", "a.yaml");

    tab.run("$('.details').innerText = '\\n'.repeat(200) + 'end'");
    tab.click(".details");
    tab.press(&[Key::DOWN]);
    tab.until("$('.details').scrollTop > 0");
    tab.shows(".caption", "Step 0");

    let mut tab = Tab::at(&format!("{url}#no%20such/1/1"), 360);
    tab.shows(".not-found", "nothing named \"no such\"");
    tab.shows(".reason", "Step 2, Attack (1,2). Expected: sunk. Performed: hit.");
    assert!(tab.is_in_view(".reason"));
    tab.check_layout("phone-failed");

    let mut tab = Tab::at(&format!("{url}#1/1/3"), 360);
    tab.shows(".caption", "Step 3 of 3: Attack (5,5)");
    tab.check_layout("phone-published");
}
