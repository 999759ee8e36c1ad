//! `fleetcheck verify --browser`, in real Chromium.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::{Folder, HIT, Output, repository, steps};

/// A course with the page for `fleet-6x6`, in which one thing is changed.
fn broken(old: &str, new: &str) -> Folder {
    let course = Folder::new();
    course.run("init").exits(0);
    course.run("page fleet-6x6 --out page.html").exits(0);
    course.edit("page.html", "page.html", old, new);
    course
}

fn verify(course: &Folder, scenario: &str) -> Output {
    course.run(&format!(
        "verify scenarios/fleet-6x6/{scenario}.yaml --browser page.html --out out --timeout 20"
    ))
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_passes_and_its_committed_report_is_fresh() {
    let arguments = "verify scenarios/fleet-6x6 --browser reports/fleet-6x6.html --out reports/browser --check --timeout 20 --format json";
    let run: Output =
        Folder::new().command(arguments).current_dir(repository()).output().unwrap().into();
    let found = run.exits(0).json();
    assert_eq!(found["not_shown"], serde_json::json!(["events", "revealed", "ships", "winner"]));
    let scenarios = found["scenarios"].as_array().unwrap().iter();
    let for_pages: Vec<_> = scenarios
        .filter(|scenario| scenario["tags"][0] == "page")
        .map(|scenario| &scenario["verdict"])
        .collect();
    assert_eq!(for_pages, ["passed"; 7]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_repeat_that_counts_fails_with_a_screenshot_and_a_diagnosis() {
    let course = broken(
        r#"if (previous !== "unknown") return"#,
        r#"if (previous !== "unknown" && this.shots.add({})) return"#,
    );
    verify(&course, "repeat-on-miss")
        .exits(1)
        .says("shots: expected 1, performed 2")
        .says("repeat-counts-as-shot: attacking");
    assert!(course.read("out/fleet-6x6.md").contains("(screenshots/fleet-6x6-1-step-2.png)"));
    assert!(
        std::fs::read(course.path("out/screenshots/fleet-6x6-1-step-2.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn each_page_broken_on_purpose_fails_the_scenario_about_it() {
    let click = r#"button.addEventListener("click", () => attack"#;
    for (old, new, scenario, says) in [
        (
            "clearTimeout(announcement);\n    hunt.reset();",
            "hunt.reset();",
            "announcement-cancelled-by-reset",
            "feedback: expected none, performed sunk",
        ),
        (
            "draw(outcome);",
            "draw(outcome); document.activeElement.blur();",
            "page-focus-after-attack",
            "focus: expected (0,0), performed none",
        ),
        (
            click,
            r#"button.addEventListener("mousedown", () => attack"#,
            "one-key",
            "result: expected hit, performed none",
        ),
        (
            click,
            &format!("button.tabIndex = -1; {click}"),
            "one-key",
            "via: expected keyboard, performed none",
        ),
        (
            "max-width: 38rem;",
            "width: 30rem;",
            "page-width-360",
            "overflow: expected false, performed true",
        ),
        (
            "max-width: 38rem;",
            "width: 45rem;",
            "page-width-680",
            "overflow: expected false, performed true",
        ),
        (
            "[[3,4],[4,4]]",
            "[[1,3],[2,3]]",
            "repeat-on-miss",
            "setup_error: expected none, performed overlap",
        ),
    ] {
        let course = broken(old, new);
        // A cell that the keyboard cannot reach takes many key presses to give up on, so one step is enough.
        let one_key = steps("{attack: [1, 1], via: keyboard, expect: {result: hit}}");
        course.write("scenarios/fleet-6x6/one-key.yaml", one_key);
        verify(&course, scenario).exits(1).says(says);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_may_reset_by_reloading_and_one_with_no_script_checks_nothing() {
    verify(&broken(r#""click", reset)"#, r#""click", () => location.reload())"#), "reset-mid-game")
        .exits(0);
    let course = broken("load();", "");
    course.write(
        "page.html",
        (0..36)
            .map(|cell| format!("<button data-cell={},{}>.</button>", cell / 6, cell % 6))
            .collect::<String>(),
    );
    verify(&course, "terminal-guard").exits(1).says("nothing was checked");
    verify(&course, "00-seven-actions").exits(1).says("No known fault fits");
}

#[test]
#[ignore = "needs Chromium"]
fn a_script_error_a_hang_or_a_covered_cell_costs_one_scenario_and_leaves_nothing_behind() {
    let trouble = r#"if (rowText === "0") missing(); while (rowText === "2"); const outcome ="#;
    let course = broken("const outcome =", trouble);
    course.edit(
        "page.html",
        "page.html",
        ".unknown {",
        r#"[data-cell="5,5"] { pointer-events: none; } .unknown {"#,
    );
    let attacks = ["0,0", "2,0", "5,5"]
        .map(|at| steps(&format!("{{attack: '{at}', expect: {{result: miss}}}}")));
    course.write("a.yaml", format!("{}---\n{HIT}", attacks.join("---\n"))).write("tmp/mine", "");
    let run: Output = course
        .command("verify a.yaml --browser page.html --timeout 3 --format json")
        .env("TMPDIR", course.path("tmp"))
        .output()
        .unwrap()
        .into();
    let run =
        run.exits(1).says("missing is not defined").says("the page hung").says("something covers");
    assert_eq!(run.verdicts(), ["error", "error", "error", "passed"]);
    assert_eq!(course.list("tmp"), ["mine"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_is_checked_in_its_host_and_only_against_its_own_fixture() {
    let course =
        broken("<body>", r#"<body><a href="/">Course</a><article style="max-width: 680px">"#);
    let (listener, page) = (TcpListener::bind("127.0.0.1:0").unwrap(), course.read("page.html"));
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            if BufReader::new(&stream).lines().map_while(Result::ok).any(|line| line.is_empty()) {
                _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}");
            }
        }
    });
    let scenarios =
        "scenarios/fleet-10x10/hit-and-miss.yaml scenarios/fleet-6x6/page-keyboard.yaml";
    let run = course.run(&format!(
        "verify {scenarios} --browser http://{address}/hunt --timeout 20 --format json"
    ));
    assert_eq!(run.exits(0).verdicts(), ["not-performed", "passed"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_lettered_fixture_with_markup_in_its_names_plays_as_text() {
    let id = "</script><img src=x onerror=missing()>";
    let course = Folder::course(format!(
        "fixture: odd\nviewport: 360\nsteps:\n- attack: b 2\n  expect: {{result: sunk, ship: '{id}', phase: finished, overflow: false}}\n"
    ));
    course.write("fixtures/odd.yaml", format!("name: '\"><b>{{{{rules}}}}'\nnotation: a1\nboard: {{rows: 26, cols: 26}}\nships: [{{id: '{id}', length: 1, cells: [B2]}}]\n"));
    course.run("page odd --out page.html").exits(0);
    course.run("verify --browser page.html --strict --timeout 20").exits(0);
}

#[test]
#[ignore = "needs Chromium"]
fn modules_fading_marks_a_locked_board_a_sound_and_a_prompt_fail_no_correct_page() {
    let lock = |while_locked: &str| {
        format!(
            "if (window.isLocked) return; window.isLocked = true; {while_locked}; setTimeout(() => {{ window.isLocked = false; board.style.pointerEvents = ''; }}, 600); const outcome ="
        )
    };
    for (old, new) in [
        (r#"<script type="module">"#, r#"<script type="module">import "./more.js";"#),
        (
            ".unknown {",
            ".miss span, .hit span, .sunk span { animation: fade 3s 0.2s both; } } @keyframes fade { from { opacity: 0; } } .fleet-hunt { .unknown {",
        ),
        ("const outcome =", &lock("")),
        ("const outcome =", &lock("board.style.pointerEvents = 'none'")),
        ("const outcome =", &lock("board.onmouseover = ({target}) => target.classList.add('aim')")),
        ("const outcome =", "new Audio('none.mp3').play(); new Image().decode(); const outcome ="),
        ("load();", "if (prompt('Name?', 'Ada') === 'Ada') load();"),
    ] {
        let course = broken(old, new);
        course.write("more.js", "export {};");
        verify(&course, "repeat-on-sunk").exits(0).says("18 checks: 18 matched");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn two_boards_or_marks_that_are_only_classes_point_to_an_assignment() {
    let doubled = broken("<form novalidate>", r#"<p data-cell="0,0">own</p><form novalidate>"#);
    verify(&doubled, "repeat-on-miss")
        .exits(1)
        .says("two elements have data-cell=\"0,0\"")
        .says("`page:`");
    let classes =
        broken("button.children[0].textContent =", "continue; button.children[0].textContent =");
    verify(&classes, "repeat-on-sunk").exits(0).says("only classes").says("`page:`");
}
