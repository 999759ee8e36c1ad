//! What is written to the report folder, and when.

use std::fs;

use crate::support::{Folder, HIT, Output, repository};

#[test]
fn the_seven_action_report_and_its_trace() {
    let course = Folder::course(
        fs::read(repository().join("scenarios/fleet-6x6/00-seven-actions.yaml")).unwrap(),
    );
    course.run("verify").exits(0);
    insta::assert_snapshot!("seven_actions_report", course.read("reports/fleet-6x6.md"));
    insta::assert_snapshot!("seven_actions_trace", course.read("reports/fleet-6x6.trace.jsonl"));
}

#[test]
fn the_committed_reports_are_fresh() {
    let check = Folder::new()
        .command("verify --check --strict")
        .current_dir(repository())
        .output()
        .unwrap();
    Output::from(check).exits(0).says("up to date");
}

#[test]
fn the_bytes_are_the_same_from_any_working_directory() {
    let course = Folder::course(HIT);
    course.write("scenarios/deep/b.yaml", HIT).run("verify").exits(0);
    for folder in ["scenarios", "scenarios/deep", "reports"] {
        Output::from(
            course.command("verify --check").current_dir(course.path(folder)).output().unwrap(),
        )
        .exits(0);
    }
}

#[test]
fn check_prints_a_short_diff_and_writes_nothing() {
    let course = Folder::course(HIT);
    course.run("verify --check").exits(1).says("stale");
    course.run("verify").exits(0);
    let saved = course.read("reports/fleet-6x6.md");
    course
        .write("reports/fleet-6x6.md", saved.replace('\n', "\r\n"))
        .run("verify --check")
        .exits(0);
    course.write("scenarios/a.yaml", HIT.replace("shots: 1", "hits: 1"));
    let run = course.run("verify --check").exits(1).says("+| 1 | Attack (1,1) | hit, hits 1 |");
    assert_eq!(run.out.lines().filter(|line| line.starts_with("-|")).count(), 1);
    assert_eq!(course.read("reports/fleet-6x6.md"), saved.replace('\n', "\r\n"));
}

#[test]
fn a_partial_run_cannot_replace_the_full_report() {
    let course = Folder::course(HIT);
    course.run("verify scenarios/a.yaml").exits(0).says("No report was written");
    course.run("verify scenarios/a.yaml --check").exits(2).says("--out");
    assert!(!course.path("reports").exists());
    course.run("verify scenarios/a.yaml --out x/y").exits(0);
    assert!(course.read("x/y/fleet-6x6.md").contains("[Scenario](../../scenarios/a.yaml)"));
}

#[test]
fn only_our_own_leftover_reports_are_removed() {
    let course = Folder::course(HIT);
    course.run("verify").exits(0);
    let marked = course.read("reports/fleet-6x6.md");
    course
        .write("reports/notes.md", "mine")
        .write("reports/notes.trace.jsonl", "mine")
        .write("reports/sub/old.md", marked);
    course.write("scenarios/a.yaml", HIT.replace("6x6", "10x10").replace("hit,", "miss,"));
    course.run("verify --filter hit --out reports").exits(0);
    assert!(course.path("reports/fleet-6x6.md").exists());
    course.run("verify").exits(0);
    let left = [
        "fleet-10x10.md",
        "fleet-10x10.trace.jsonl",
        "notes.md",
        "notes.trace.jsonl",
        "sub",
        "test-results.md",
    ];
    assert_eq!(course.list("reports"), left);
}

#[test]
fn names_stay_text_and_stay_in_the_folder() {
    let course = Folder::new();
    for (file, name) in [("a", "../x"), ("b", "X"), ("c", "test-results")] {
        let fixture = format!(
            "name: {name}\nboard: {{rows: 2, cols: 3}}\nships: [{{id: '<b>|', length: 2, cells: [[1, 1], [1, 2]]}}]\n"
        );
        let scenario =
            HIT.replace("fleet-6x6", file).replace("One hit", r#""a|b `c` <script>\n# \e[2J""#);
        course
            .write(&format!("fixtures/{file}.yaml"), fixture)
            .write(&format!("scenarios/{file} (1).yaml"), scenario);
    }
    assert!(!course.run("verify").exits(0).out.contains('\x1b'));
    let reports: Vec<_> =
        course.list("reports").into_iter().filter(|name| name.ends_with(".md")).collect();
    assert_eq!(reports, ["X-2.md", "test-results-2.md", "test-results.md", "x.md"]);
    let report = course.read("reports/x.md");
    assert!(report.contains(r"## a\|b \`c\` &lt;script&gt; \# \u{1b}\[2J: passed"), "{report}");
    assert!(
        report.contains(r"| Hit &lt;b&gt;\| |")
            && report.contains("(../scenarios/a%20%281%29.yaml)"),
        "{report}"
    );
}

#[test]
fn a_report_that_cannot_be_written_leaves_the_others_as_they_were() {
    let course = Folder::course(HIT);
    course.write("reports/fleet-6x6.md", "old").write("reports/test-results.md/in-the-way", "");
    course.run("verify").exits(2).says("cannot write");
    assert_eq!(course.read("reports/fleet-6x6.md"), "old");
    assert_eq!(course.list("reports"), ["fleet-6x6.md", "test-results.md"]);
}

#[test]
fn a_closed_pipe_keeps_the_exit_code_and_the_report() {
    let (course, (reader, writer)) = (Folder::course(HIT), std::io::pipe().unwrap());
    drop(reader);
    let output = Output::from(course.command("verify").stdout(writer).output().unwrap()).exits(0);
    assert_eq!((output.err.as_str(), course.list("reports").len()), ("", 3));
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_walked_once() {
    let course = Folder::course(HIT);
    std::os::unix::fs::symlink(".", course.path("scenarios/again")).unwrap();
    course.run("verify").exits(0).says("1 scenario:");
}
