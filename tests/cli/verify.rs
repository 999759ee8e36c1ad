//! Verdicts, exit codes and selection.

use crate::support::{Folder, HIT, steps};

#[test]
fn a_passing_course_prints_a_table() {
    insta::assert_snapshot!(Folder::course(HIT).run("verify").exits(0).out);
}

#[test]
fn a_difference_is_shown_in_its_source_with_a_diff_for_a_board() {
    let course = Folder::course(
        "fixture: {board: {rows: 2, cols: 3}, ships: [{id: tug, length: 2, cells: [[0, 0], [0, 1]]}]}
steps:
  - attack: [0, 0]
    expect: {result: miss, shots: 1}
  - attack: [1, 2]
    expect:
      board: |
        H . .
        . M .
",
    );
    insta::assert_snapshot!(course.run("verify").exits(1).out);
    insta::assert_snapshot!("failing_report", course.read("reports/inline.md"));
    insta::assert_snapshot!("failing_summary", course.read("reports/test-results.md"));
}

#[test]
fn every_key_can_fail() {
    let blank = ". . . . . .\\n".repeat(6);
    let (board, revealed) =
        (format!("board: \"{blank}\""), format!("revealed: \"{}\"", blank.replace('.', "○")));
    let wrong = [
        "result: miss",
        "reason: empty",
        "ship: S2",
        "ship: none",
        "previous: hit",
        "shots: 0",
        "hits: 0",
        "sunk: 1",
        "remaining: 1",
        "ships: {S1: {hits: 2}}",
        "ships: {S1: {sunk: true}}",
        "p1: {shots: 2}",
        "phase: finished",
        "turn: 2",
        "winner: 1",
        "feedback: hit",
        "unchanged: true",
        "cells: {'1,1': sunk}",
        "events: [shot-missed]",
        &board,
        &revealed,
    ];
    let scenarios = wrong.map(|expect| steps(&format!("{{attack: [1, 1], expect: {{{expect}}}}}")));
    let run = Folder::course(scenarios.join("---\n")).run("verify --format json").exits(1);
    assert_eq!(run.verdicts(), vec!["failed"; wrong.len()]);
}

#[test]
fn nothing_passes_by_accident() {
    let cases = [
        ("fixture: fleet-6x6\nmanual: Listen.\n".into(), "proposed"),
        ("fixture: fleet-6x6\nsetup_error: overlap\n".into(), "failed"),
        (
            "fixture: {board: {rows: 2, cols: 2}, ships: []}\nsetup_error: overlap\n".into(),
            "failed",
        ),
        (steps("{attack: B2}, {attack: [0, 0], expect: {result: miss}}"), "failed"),
        (steps("ready, {attack: [0, 0], expect: {result: miss}}"), "failed"),
        (steps("{expect: {shots: 0}}, {attack: [0, 0]}"), "not-performed"),
        (steps("{attack: [0, 0], expect: {focus: [0, 0]}}"), "not-performed"),
    ];
    for (scenario, verdict) in cases {
        assert_eq!(
            Folder::course(&scenario).run("verify --format json").exits(1).verdicts(),
            [verdict],
            "{scenario}"
        );
    }
}

#[test]
fn strict_objects_to_what_was_not_performed_but_not_to_what_needs_a_page() {
    let course = Folder::course(steps(
        "{attack: [0, 0], via: touch, expect: {result: miss, overflow: false}}",
    ));
    assert_eq!(course.run("verify --strict --format json").exits(0).verdicts(), ["partial"]);
    course.write("scenarios/b.yaml", steps("{expect: {shots: 0}}, reset"));
    course.run("verify").exits(0);
    course.run("verify --strict").exits(1).says("--strict");
}

#[test]
fn filter_and_tag_select_and_a_typo_selects_nothing() {
    let course = Folder::course(format!("{HIT}tags: [basics]\n"));
    course.write("scenarios/wrong.yaml", steps("{expect: {shots: 9}}"));
    course.run("verify --filter 'one HIT'").exits(0);
    course.run("verify --filter wrong.yaml").exits(1);
    course.run("verify --tag basics").exits(0);
    course.run("verify --tag basics --tag basic").exits(2).says("did you mean `basics`");
    course.run("verify --filter nothing").exits(2).says("no scenario");
    assert!(!course.path("reports").exists());
}

#[test]
fn keys_narrow_the_checks_and_say_so() {
    let course = Folder::course(HIT.replace("shots: 1", "shots: 2"));
    course
        .run("verify --keys result --out out")
        .exits(0)
        .says("Only these keys were checked: result");
    assert!(course.read("out/test-results.md").contains("Only these keys were checked: result"));
    course.run("verify --keys result,shots").exits(1);
    course.run("verify --keys winner").exits(1).says("nothing was checked");
    course.run("verify --keys shot").exits(2).says("did you mean `shots`");
}

#[test]
fn json_locates_each_difference() {
    let run =
        Folder::course(HIT.replace("shots: 1", "shots: 2")).run("verify --format json").exits(1);
    insta::assert_snapshot!(run.out);
}

#[test]
fn a_fixture_is_found_by_path_then_nearest_folder_then_among_the_shipped() {
    let tiny = "board: {rows: 2, cols: 2}\nships: [{id: dot, length: 1, at: [1, 1]}]\n";
    let course = Folder::course(HIT);
    let sinks = HIT.replace("result: hit", "result: sunk");
    course
        .write("scenarios/own/fixtures/fleet-6x6.yml", tiny)
        .write("scenarios/own/deep/b.yaml", &sinks);
    course
        .write("scenarios/beside.yaml", tiny)
        .write("scenarios/c.yaml", sinks.replace("fleet-6x6", "beside.yaml"));
    assert_eq!(course.run("verify --format json").exits(0).verdicts(), ["passed"; 3]);
    assert_eq!(course.list("reports").iter().filter(|name| name.ends_with(".md")).count(), 4);
}

#[test]
fn a_green_run_is_short_unless_it_is_verbose_and_one_scenario_shows_its_steps() {
    let course = Folder::new();
    course.run("init").exits(0);
    assert!(course.run("verify").exits(0).out.lines().count() <= 10);
    course.run("verify --verbose").exits(0).says("Repeat on a hit");
    course.run("verify scenarios/fleet-6x6/repeat-on-hit.yaml").exits(0).says("Attack (1,1)");
}

#[test]
fn a_bare_reset_with_an_expect_is_told_its_fix() {
    let course = Folder::course("fixture: fleet-6x6\nsteps:\n  - reset\n    expect: {shots: 0}\n");
    course.run("verify").exits(2).says("write `- reset:` with a colon");
}
