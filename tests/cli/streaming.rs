//! `verify` runs each file as soon as it has read it. Nothing that a user sees may show that.

use std::fs;

use crate::support::{Folder, HIT, Output, steps};

const REPORTS: [&str; 7] = [
    "fleet-10x10.md",
    "fleet-10x10.trace.jsonl",
    "fleet-6x6.md",
    "fleet-6x6.trace.jsonl",
    "inline.md",
    "inline.trace.jsonl",
    "test-results.md",
];

/// Returns a course that mixes fixtures, verdicts and a warning, and in which names are repeated.
fn mixed_course(files: usize) -> Folder {
    let inline =
        "{board: {rows: 2, cols: 3}, ships: [{id: A, length: 2, cells: [[1, 1], [1, 2]]}]}";
    let kinds = [
        format!("tags: [easy]\n{HIT}"),
        steps("{attack: [0, 0], expect: {result: miss}}"),
        steps("{attack: [0, 0], expect: {result: hit}}"),
        steps("{attack: [0, 0], expect: {shots: 1}}").replace("6x6", "10x10"),
        steps("{attack: [9, 9], expect: {shots: 0}}"),
        steps("{attack: [0, 0], expect: {result: miss, overflow: false}}"),
        "fixture: fleet-6x6\nmanual: Look at it.\n".into(),
        HIT.replace("fleet-6x6", inline),
    ];
    let course = Folder::new();
    for (number, text) in (0..files).zip(kinds.iter().cycle()) {
        course.write(&format!("scenarios/{number:04}.yaml"), text);
    }
    course
}

fn reports(course: &Folder) -> Vec<String> {
    REPORTS.iter().map(|name| course.read(&format!("reports/{name}"))).collect()
}

/// `--html` keeps every scenario whole until the end, so it shows what the output should be.
#[test]
fn every_format_prints_and_writes_the_same_as_a_run_that_keeps_everything() {
    let course = mixed_course(24);
    for flags in ["", "--verbose", "--format json", "--format junit", "--format github --strict"] {
        let streamed = course.run(&format!("verify {flags}")).exits(1).says("comes back `invalid`");
        let streamed_reports = reports(&course);
        let whole = course.run(&format!("verify --html {flags}")).exits(1);
        let without_page = |text: &str| {
            let lines = text.lines().filter(|line| !line.starts_with("Page: "));
            lines.collect::<Vec<_>>().join("\n")
        };
        assert_eq!(without_page(&streamed.out), without_page(&whole.out), "{flags}");
        assert_eq!(without_page(&streamed.err), without_page(&whole.err), "{flags}");
        assert_eq!(streamed_reports, reports(&course), "{flags}");
        fs::remove_dir_all(course.path("reports")).unwrap();
    }
}

#[test]
fn reports_too_large_for_memory_keep_their_order_with_or_without_a_temporary_folder() {
    let course = Folder::new();
    let about = "word ".repeat(6000);
    for number in 0..100 {
        let text = format!("about: {about}\n{}", steps("{attack: [0, 0], expect: {shots: 1}}"));
        course.write(&format!("scenarios/{number:03}.yaml"), text);
    }
    let verify = |arguments: &str, threads: &str, temporary: &str| {
        let mut command = course.command(arguments);
        command.env("RAYON_NUM_THREADS", threads).env("TMPDIR", course.path(temporary));
        Output::from(command.output().unwrap())
    };
    fs::create_dir(course.path("temporary")).unwrap();
    verify("verify", "2", "temporary").exits(0);
    let report = course.read("reports/fleet-6x6.md");
    let names: Vec<_> =
        report.lines().filter_map(|it| it.strip_prefix("## ")?.strip_suffix(": passed")).collect();
    assert_eq!(names, Vec::from_iter((0..100).map(|number| format!("{number:03}"))));
    assert!(course.list("temporary").is_empty());
    verify("verify --check", "1", "missing").exits(0).says("up to date");
    course.write("reports/fleet-6x6.md", report + "One more line.\n");
    verify("verify --check", "1", "temporary").exits(1).says("-One more line.");
}

#[test]
fn errors_in_two_files_are_reported_together_and_no_report_is_replaced() {
    let course = mixed_course(40);
    course.run("verify").exits(1);
    let before = reports(&course);
    course.write("scenarios/0000.yaml", HIT.replace("One hit", "Renamed"));
    course.write("scenarios/0019.yaml", HIT.replace("shots", "shoots"));
    course.write("scenarios/0039.yaml", HIT.replace("result", "rezult"));
    let run = course.run("verify").exits(2).says("2 input errors");
    assert!(run.err.find("`shoots`").unwrap() < run.err.find("`rezult`").unwrap(), "{run:?}");
    assert!(run.out.is_empty() && !run.err.contains("comes back"), "{run:?}");
    assert_eq!(course.list("reports"), REPORTS);
    assert_eq!(reports(&course), before);

    course.run("verify --tag easy --out fresh").exits(2).says("2 input errors");
    assert!(!course.path("fresh").exists());
}

#[test]
fn a_tag_is_known_even_if_the_filter_leaves_its_scenarios_out() {
    let course = mixed_course(8);
    course.run("verify --tag easy --filter 0001").exits(2).says("no scenario is selected");
    course.run("verify --tag eazy --filter 0001").exits(2).says("no scenario has the tag");
}

#[test]
fn the_only_selected_scenario_still_shows_its_steps() {
    mixed_course(16).run("verify --filter 0009").exits(0).says("1 scenario:").says("Attack (0,0)");
}
