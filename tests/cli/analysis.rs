//! `fleetcheck explore`, `fleetcheck faults`, and coverage.

use std::fs;

use crate::support::{Folder, HIT, Output, repository, steps};

#[test]
fn explore_covers_every_shot_set_of_the_shipped_hunt() {
    insta::assert_snapshot!(
        Folder::new()
            .run("explore fleet-6x6")
            .exits(0)
            .says("68,719,476,736 shot sets")
            .says("symmetry")
            .out
    );
}

#[test]
fn without_symmetry_each_shot_set_is_one_visit() {
    let folder = Folder::new();
    folder.write(
        "f.yaml",
        "board: {rows: 3, cols: 4}\nships: [{id: a, length: 2, cells: [[0, 0], [0, 1]]}]\n",
    );
    let found = folder.run("explore f.yaml --no-symmetry --format json").exits(0).json();
    assert_eq!(
        (&found["board_states"], &found["visited"], &found["violations"]),
        (&4096.into(), &4096.into(), &serde_json::json!([]))
    );
}

#[test]
fn a_fixture_too_large_is_refused_with_an_estimate() {
    Folder::new().run("explore duel-10x10").exits(2).says("too large").says("estimated");
    Folder::new().run("explore fleet-6x6 --no-symmetry").exits(2).says("6.9e10 states");
}

#[test]
fn the_documented_diagram_is_the_one_that_explore_draws() {
    let page = fs::read_to_string(repository().join("docs/assurance.md")).unwrap();
    let block = |language: &str| {
        page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let folder = Folder::new();
    assert_eq!(
        folder.write("tiny.yaml", block("yaml")).run("explore tiny.yaml --diagram").exits(0).out,
        block("mermaid")
    );
}

#[test]
fn the_shipped_scenarios_catch_every_fault_and_leave_no_gap() {
    let found = Output::from(
        Folder::new().command("faults --format json").current_dir(repository()).output().unwrap(),
    )
    .exits(0)
    .json();
    assert_eq!(
        (&found["missed"], &found["not_applicable"]),
        (&serde_json::json!([]), &serde_json::json!([]))
    );
    for fixture in ["fleet-6x6", "fleet-10x10", "patrol-5x5", "duel-10x10", "rounds-10x10"] {
        assert!(
            fs::read_to_string(repository().join(format!("reports/{fixture}.md")))
                .unwrap()
                .contains("There are no gaps."),
            "{fixture}"
        );
    }
}

#[test]
fn each_suggestion_passes_and_catches_its_own_fault() {
    let manual = ["fleet-6x6", "patrol-5x5", "duel-10x10", "rounds-10x10"]
        .map(|name| format!("fixture: {name}\nmanual: x\n"));
    let course = Folder::course(manual.join("---\n"));
    let missed =
        course.run("faults --suggest scenarios/new --format json").exits(1).json()["missed"]
            .as_array()
            .unwrap()
            .len();
    course.run("verify --strict").exits(0);
    let found = course.run("faults --format json").exits(0).json();
    assert_eq!(found["faults"].as_array().unwrap().len(), missed);
    for fault in found["faults"].as_array().unwrap() {
        let own = format!("Catches {}", fault["name"].as_str().unwrap());
        assert!(fault["caught_by"].as_array().unwrap().contains(&own.into()), "{fault}");
    }
    let actions =
        |name| course.read(&format!("scenarios/new/{name}.yaml")).matches("expect:").count();
    assert_eq!(
        ["attack-after-win", "repeat-counts-as-shot", "stale-announcement-lands", "axes-swapped"]
            .map(actions),
        [6, 2, 3, 1]
    );
}

#[test]
fn a_scenario_that_fails_on_the_real_machine_catches_nothing() {
    let found = Folder::course(HIT.replace("shots: 1", "shots: 9"))
        .run("faults --format json")
        .exits(1)
        .json();
    assert_eq!(
        found["missed"].as_array().unwrap().len(),
        found["faults"].as_array().unwrap().len()
    );
}

#[test]
fn a_step_without_a_check_leaves_its_gap() {
    let course = Folder::course(steps("{attack: [0, 0]}, {attack: [1, 1], expect: {result: hit}}"));
    course.run("verify").exits(0);
    let report = course.read("reports/fleet-6x6.md");
    assert!(
        report.contains("- playing: miss, sunk, ")
            && !report.contains("| miss | 0 |")
            && !report.contains("not-in-rules")
            && report.contains("| playing | hit | 1 | a, step 2 |"),
        "{report}"
    );
}
