//! `fleetcheck page`, as far as it can be checked without a browser.

use crate::support::{Folder, HIT, repository};

#[test]
fn the_committed_page_is_fresh_and_needs_nothing_else() {
    let folder = Folder::new();
    folder.run("page fleet-6x6").exits(0);
    let (fresh, committed) = (
        folder.read("fleet-6x6.html"),
        std::fs::read_to_string(repository().join("reports/fleet-6x6.html")).unwrap(),
    );
    assert!(fresh == committed, "run `cargo run -- page fleet-6x6 --out reports/fleet-6x6.html`");
    for outside in ["http:", "https:", "src=", "@import", "fetch(", "Storage", "cookie"] {
        assert!(!fresh.contains(outside), "{outside}");
    }
}

#[test]
fn only_a_hunt_is_written_and_only_over_a_page_of_its_own() {
    let folder = Folder::new();
    folder.run("page duel-10x10").exits(2).says("`hunt` rules");
    folder
        .write("mine.html", "<p>")
        .run("page fleet-6x6 --out mine.html")
        .exits(2)
        .says("already exists");
    folder.run("page fleet-6x6 --out mine.html --force").exits(0);
    folder.run("page fleet-10x10 --out mine.html").exits(0);
}

#[test]
fn with_no_chromium_it_says_how_to_get_one() {
    let course = Folder::course(HIT);
    course.run("page fleet-6x6").exits(0);
    let run: crate::support::Output = course
        .command("verify --browser fleet-6x6.html")
        .env("FLEETCHECK_CHROMIUM", "no-such-browser")
        .output()
        .unwrap()
        .into();
    run.exits(2).says(if cfg!(feature = "browser") {
        "apt install chromium"
    } else {
        "`browser` feature"
    });
}
