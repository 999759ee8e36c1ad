//! Bad input gets a place and a cause, exits 2, and touches no report.

use crate::support::{Folder, HIT, steps};

#[test]
fn every_mistake_in_every_file_is_listed_and_the_reports_stay() {
    let course = Folder::course(HIT);
    course.run("verify").exits(0);
    let report = course.read("reports/fleet-6x6.md");
    course.write(
        "scenarios/b.yaml",
        "fixture: fleet-6x6
steps:
  - attack: [1, 1]
    expcet: {result: hit}
  - attack: [1, 2]
    expect: {result: hti, shots: 2, shots: 3, points: 1}
  - attack: [1, 3]
    reset: true
",
    );
    course
        .write("scenarios/c.yaml", HIT.replace("fleet-6x6", "fleet6x6"))
        .write("scenarios/d.yaml", "steps: [\n");
    insta::assert_snapshot!(course.run("verify").exits(2).err);
    assert_eq!(course.read("reports/fleet-6x6.md"), report);
}

#[test]
fn a_bad_fixture_lists_each_fault_once_with_its_ship_and_cell() {
    let scenario = HIT.replace("fleet-6x6", "bad");
    let course = Folder::course(&scenario);
    course.write("scenarios/b.yaml", &scenario).write(
        "fixtures/bad.yaml",
        "board: {rows: 4, cols: 4}
ships:
  - {id: A, length: 3, cells: [[0, 0], [0, 1], [0, 3]]}
  - {id: B, length: 2, cells: [[0, 1], [1, 2]]}
  - {id: B, length: 3, at: [2, 3], orientation: vertical}
  - {id: C, length: 0, cells: [[3, x], [3, 0], [3, 0]]}
",
    );
    insta::assert_snapshot!(course.run("verify").exits(2).err.replace("fixtures\\", "fixtures/"));
}

#[test]
fn a_bad_scheme_names_its_cells() {
    let scheme = |cells: &str| {
        format!(
            "fixture: {{rules: scored, board: {{rows: 5, cols: 5}}, scheme: [{cells}]}}\nmanual: x\n"
        )
    };
    let run = |cells| Folder::course(scheme(cells)).run("verify").exits(2);
    run("A1, C1, B2, B3, B4, D2, E2, E4, E5")
        .says("bad-scheme: B2 B3 B4 join into one ship of 3 cells");
    run("A1, C1, B2, B3, D2, E2, E4, E5, A6").says("out-of-bounds: the scheme has A6");
    run("A1, C1, B2, B3, D2, E2, E4, E5, E5").says("duplicate-cell: the scheme lists E5 twice");
}

#[test]
fn what_would_check_nothing_or_mean_two_things_is_refused() {
    let cases = [
        (steps("{attack: [1, 1]}"), "no `expect`"),
        (steps(""), "no `expect`"),
        (steps("{attack: [1, 1], expect: {}}"), "`expect` is empty"),
        (steps("{attack: [1, 1], expect: }"), "`expect` is empty"),
        (steps("{expect: {cells: {}}}"), "`cells` is empty"),
        (steps("{expect: {p1: {}}}"), "`p1` is empty"),
        (steps("{expect: {ships: {S1: {}}}}"), "is empty"),
        (steps("{expect: {events: []}}"), "`events` is empty"),
        (steps("{expect: {shots: }}"), "`shots` has no value"),
        (steps("{expect: {shots: -1}}"), "whole number"),
        (steps("{expect: {unchanged: true}}"), "needs an action"),
        (steps("{expect: {ships: {S3: {hits: 0}}}}"), "unknown ship `S3`"),
        (steps("{expect: {cells: {'6,0': unknown}}}"), "out-of-range"),
        (steps("{expect: {cells: {1,1: unknown}}}"), "quote a coordinate"),
        (steps("{expect: {cells: {'1,1': unknown, '1 1': hit}}}"), "duplicate key"),
        (steps("{expect: {shots: 0, p1: {shots: 1}}}"), "duplicate key"),
        (steps("{expect: {p2: {shots: 0}}}"), "the `hunt` rules have no `p2`"),
        (steps("{expect: {shots_left: 6}}"), "the `hunt` rules have no `shots_left`"),
        (steps("{expect: {board: '. . .'}}"), "has 1 rows"),
        (steps("{reset: false, expect: {shots: 0}}"), "does nothing"),
        (steps("{tick: true, by: 1, expect: {shots: 0}}"), "`by` goes only with `attack`"),
        (steps("{attack: {row: 1, column: 1}, expect: {shots: 0}}"), "unknown key `column`"),
        (format!("{HIT}---\n{HIT}"), "two scenarios in this file have the name"),
        (format!("{HIT}manual: Listen.\n"), "not both"),
    ];
    for (scenario, cause) in cases {
        Folder::course(scenario).run("verify").exits(2).says(cause).says("a.yaml:");
    }
}

#[test]
fn a_run_that_finds_no_scenario_is_an_error() {
    let folder = Folder::new();
    folder.run("verify").exits(2).says("no `scenarios/` folder");
    folder.write("scenarios/notes.txt", "").run("verify").exits(2).says("no scenario was found");
    folder.run("verify missing.yaml").exits(2).says("cannot read missing.yaml");
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling: String =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let cases = [
        (format!("{HIT}# {}", "x".repeat(8 << 20)), "limit of 8 MB"),
        (format!("a0: &a0 {}\n{doubling}", "x".repeat(100)), "aliases expanded"),
        ("[".repeat(100_000), "limit of 32"),
        (format!("{}{}", "[".repeat(33), "]".repeat(33)), "limit of 32"),
        (format!("{}x", "- ".repeat(10_000)), "limit of 32"),
        (
            format!("%TAG !e! {}\n--- [{}]", "x".repeat(9000), "!e!a ,".repeat(1000)),
            "limit of 8 MB",
        ),
        ((0..100_000).map(|n| format!("%TAG !a{n}! x\n")).collect(), "limit of 1000"),
        ("a: &a [*a]".into(), "inside the value that it names"),
    ];
    for (text, cause) in cases {
        Folder::course(text).run("verify").exits(2).says(cause);
    }
}

#[test]
fn a_mistyped_scenario_is_not_taken_for_a_fixture_and_passed_over() {
    let course = Folder::course(HIT);
    course.write("scenarios/b.yaml", "board: {rows: 2, cols: 2}\nstep: [reset]\n");
    course.run("verify").exits(2).says("did you mean `steps`?");
}

#[test]
fn a_step_indented_into_the_text_above_it_is_refused() {
    let swallowed = format!("{HIT}    note: then\n      - reset\n");
    Folder::course(swallowed).run("verify").exits(2).says("indented too far");
    Folder::course(format!("{HIT}    note: then - reset\n")).run("verify").exits(0);
}
