//! An assignment's `page:`, in real Chromium.

use crate::support::{Folder, Output, lost_lines};

/// The starter's example as `class/NAME`, with one thing changed in one file.
fn submit(course: &Folder, name: &str, file: &str, old: &str, new: &str) {
    for own in ["index.html", "main.js", "fleet.js"] {
        course
            .write(&format!("class/{name}/{own}"), course.read(&format!("adapter/example/{own}")));
    }
    course.edit(&format!("adapter/example/{file}"), &format!("class/{name}/{file}"), old, new);
}

fn course() -> Folder {
    let course = Folder::with_programs("--adapter page");
    course.edit("assignment.yaml", "assignment.yaml", "model:", "# model:");
    course
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_with_a_computer_loses_only_what_it_breaks_and_is_shown_where() {
    let course = course();
    let again = r#"return show("You have already shot there.");"#;
    let free_turn = r#"return show("You have already shot there."), setTimeout(reply, 300);"#;
    let won = r#"return show("You win!");"#;
    let faults = [
        ("right", "main.js", "1000", "5000", ""),
        (
            "restarts",
            "main.js",
            won,
            r#"return show(""), alert("You win!"), setPlaying(true), byId("again").click(), byId("again").hidden = false;"#,
            "",
        ),
        (
            "free-turn",
            "main.js",
            again,
            free_turn,
            "repeat-miss broken, repeat-hit broken, repeat-sunk broken",
        ),
        (
            "throws",
            "main.js",
            again,
            r#"return enemy.shipAt(cell).length, show("already");"#,
            "repeat-miss broken",
        ),
        (
            "keeps-shots",
            "main.js",
            "[own, enemy] = [new Fleet(), new Fleet()];\n  set",
            "set",
            "reset broken",
        ),
    ];
    for (name, file, old, new, _) in &faults {
        submit(&course, name, file, old, new);
    }
    let folders = faults.map(|(name, ..)| format!("class/{name}")).join(" ");
    let found = course
        .run(&format!("grade --assignment assignment.yaml {folders} --timeout 30 --format json"))
        .exits(0)
        .json();
    for (submission, (name, .., lost)) in
        found["submissions"].as_array().unwrap().iter().zip(faults)
    {
        assert_eq!(
            lost_lines(submission),
            lost,
            "{}",
            course.read(&format!("grades/feedback/{name}.md"))
        );
    }
    insta::assert_snapshot!(course.read("grades/feedback/throws.md"));
    assert!(course.read("grades/feedback/free-turn.md").contains("let the computer shoot next"));
    for picture in
        ["throws.repeat-miss", "free-turn.repeat-hit", "free-turn.repeat-sunk", "keeps-shots.reset"]
    {
        assert!(
            std::fs::read(course.path(&format!("grades/feedback/{picture}.png")))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    let fuzz = |name| {
        course.run_in(
            &format!("class/{name}"),
            "fuzz --assignment ../../assignment.yaml --games 1 --timeout 30",
        )
    };
    fuzz("throws").exits(1).says("a script failed at main.js:");
}

#[test]
#[ignore = "needs Chromium"]
fn what_keeps_a_page_from_starting_is_named_with_a_screenshot() {
    let course = course();
    course.write("outside.js", course.read("adapter/example/fleet.js"));
    let faults = [
        (
            "no-script",
            "index.html",
            "main.js",
            "mian.js",
            "the script mian.js did not load (status 404)",
        ),
        (
            "outside",
            "main.js",
            "./fleet.js",
            "./%2e%2e%2f%2e%2e%2foutside.js",
            "outside.js did not load (status 404)",
        ),
        (
            "no-start",
            "index.html",
            "<h1>",
            r#"<div id="veil" style="position: fixed; inset: 0"></div><h1>"#,
            "step 1 of `start` cannot be made: `#play` is covered by div#veil",
        ),
        (
            "doubled",
            "index.html",
            "<main>",
            r#"<main id="enemy">"#,
            "`#enemy [data-row='0'][data-col='0']`, for the cell (0,0), matches 2 elements",
        ),
        (
            "one-based",
            "main.js",
            "col: cell % SIZE",
            "col: (cell % SIZE) + 1",
            "for the cell (0,0), matches nothing",
        ),
    ];
    for (name, file, old, new, says) in faults {
        submit(&course, name, file, old, new);
        let run = course.run_in(
            &format!("class/{name}"),
            "verify --assignment ../../assignment.yaml --out out --timeout 30",
        );
        // Only an exception in the learner's own code shows that the description is not at fault.
        let score = if says.contains("a script failed") { "Score: 0.000" } else { "No score yet" };
        run.exits(1).says(says).says(score);
        assert!(course.read(&format!("class/{name}/out/feedback.md")).contains("(start.png)"));
        assert!(course.path(&format!("class/{name}/out/start.png")).is_file());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_built_page_with_a_typed_guess_dialogs_a_log_and_a_clock_plays_the_same_every_time() {
    let course = course();
    course.edit(
        "typed-page.yaml",
        "built.yaml",
        "page:",
        "build: mkdir dist && cp index.html dist\npage:\n  open: dist/index.html",
    );
    let transcript = || {
        course
            .run_in("typed-page", "verify --assignment ../built.yaml --transcript --timeout 30")
            .exits(0)
    };
    assert_eq!(transcript().says("typed \"B2\"").says("| You win!").out, transcript().out);
    assert!(!course.path("typed-page/dist").exists());
    course.edit("typed-page/index.html", "wraps/index.html", "[1-6]", "[0-6]");
    course
        .run_in("wraps", "verify --assignment ../typed-page.yaml --timeout 30")
        .exits(1)
        .says("Score: 0.857");
    course.edit("typed-page.yaml", "digit.yaml", "[id='{row}{col}']", "#{row}{col}");
    course
        .run("grade --assignment digit.yaml typed-page --timeout 30")
        .exits(2)
        .says("`#00` is not a CSS selector");
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_with_our_attributes_needs_no_description_and_a_long_tmpdir_is_no_obstacle() {
    let (course, long) = (course(), "long-".repeat(30));
    course.run("page fleet-6x6 --out own/index.html").exits(0);
    course.write("a.yaml", "fixture: fleet-6x6\nfleet: fixed\npage: {}\nshows: [result, shots, board]\nrubric: {hit-and-miss: 1, off-board: 1, reset: 1}");
    course.write(&format!("{long}/mine"), "");
    let mut command = course.command("grade --assignment a.yaml own --timeout 30");
    Output::from(command.env("TMPDIR", course.path(&long)).output().unwrap())
        .exits(0)
        .says("1.000");
    assert_eq!(course.list(&long), ["mine"]);
}

#[test]
#[cfg(unix)]
fn each_browser_that_does_not_start_says_why_and_no_learner_is_blamed() {
    use std::os::unix::fs::PermissionsExt;
    let course = course();
    for (name, script) in
        [("chromium", "# /snap/bin/chromium\necho no profile >&2; exit 1"), ("chrome", "exit 3")]
    {
        course.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(
            course.path(&format!("bin/{name}")),
            PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let mut command = course.command("grade --assignment assignment.yaml adapter/example");
    // Where a browser lies in a usual place, that one would start.
    let only = if cfg!(target_os = "macos") { course.path("bin/chromium") } else { "".into() };
    let run = Output::from(
        command.env("PATH", course.path("bin")).env("FLEETCHECK_CHROMIUM", only).output().unwrap(),
    );
    let run = run
        .exits(2)
        .says("chromium did not start: exit status: 1, after \"no profile\" (it is a snap")
        .says("no grade that depends on it was written");
    assert!(
        cfg!(target_os = "macos")
            || run
                .err
                .find("chrome did not start")
                .is_some_and(|at| Some(at) < run.err.find("chromium did not"))
    );
}

#[test]
fn a_description_that_cannot_work_is_a_located_error() {
    let course = course();
    for (old, new, says) in [
        ("fleet: hidden\ngames: 3", "#", "a page cannot be told where its ships lie"),
        (r##"status: "#message""##, "status: #message", "needs quotes"),
        ("[data-col='{col}']", "", "says both a row and a column"),
        ("  marks:", "  mark:", "did you mean `marks`"),
        ("open: index.html", "open: ../index.html", "must lie inside"),
        ("won: You win, ", "", "showing `phase` needs `won` in `says`"),
        ("  reset: [", "  # [", "it needs `reset` in `page`"),
        ("  edges: 1", "  off-board: 1", "it needs `fire`"),
    ] {
        course
            .edit("assignment.yaml", "a.yaml", old, new)
            .run("verify --assignment a.yaml")
            .exits(2)
            .says(says)
            .says("a.yaml:");
    }
}
