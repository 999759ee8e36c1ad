//! These tests cover `fleetcheck grade` and `verify --format gradescope`.

use crate::support::{Folder, PYTHON};

const SCENARIOS: &str = "\
name: Hit
tags: [basics]
fixture: fleet-6x6
steps: [{attack: [1, 1], expect: {result: hit, shots: 1, hits: 1, sunk: 0}}]
---
name: Repeat
tags: [basics, repeat]
fixture: fleet-6x6
weight: 3
steps: [{attack: [0, 0]}, {attack: [0, 0], expect: {result: repeat, shots: 1}}]
---
name: By eye
fixture: fleet-6x6
weight: 9
manual: Look at it.
";

fn class() -> (Folder, String) {
    let (course, example) =
        (Folder::with_programs("--adapter python"), "adapter/example/battleship.py");
    course.write("rules.yaml", SCENARIOS).write("class/right/battleship.py", course.read(example));
    course.edit(example, "class/=1+1/battleship.py", r#""repeat""#, r#""miss""#);
    course.write("class/empty/notes.txt", "").write("class/late.zip", "");
    (course, format!("--target '{PYTHON} {{course}}/adapter/host.py'"))
}

#[test]
#[ignore = "needs Python"]
fn each_submission_earns_the_weight_of_what_it_showed_to_be_right() {
    let (course, target) = class();
    let grade = |flags| {
        let run = course.run(&format!("grade class/right/ class/=1+1 class/empty class/late.zip --scenarios rules.yaml {target} --format json {flags}"));
        let submissions = run.exits(1).json()["submissions"].as_array().unwrap().clone();
        submissions.iter().map(|submission| submission["score"].as_f64()).collect::<Vec<_>>()
    };
    // The example shows two of the first scenario's four keys, which earns none of its weight.
    assert_eq!(grade("--keys result,shots,hits,sunk"), [Some(0.75), Some(0.0), None, None]);
    assert_eq!(grade("--keys result"), [Some(1.0), Some(0.25), None, None]);
    assert_eq!(grade(""), [Some(1.0), Some(0.25), None, None]);
    let [table, csv, feedback] = ["class.md", "class.csv", "feedback/1-1.md"]
        .map(|file| course.read(&format!("grades/{file}")));
    insta::assert_snapshot!(crate::support::on_any_system(
        &[table, csv, feedback].join("\n\n").replace(PYTHON, "python3")
    ));
    assert!(course.read("grades/feedback/empty.md").contains("No module named 'battleship'"));
}

#[test]
#[ignore = "needs Python"]
fn gradescope_gets_a_scored_test_for_each_scenario_that_is_not_manual() {
    let (course, target) = class();
    let results = course
        .run_in("class/=1+1", &format!("verify ../../rules.yaml {target} --format gradescope"))
        .exits(1)
        .json();
    insta::assert_snapshot!(format!("{:#}", results["tests"]));
    assert!(results["output"].as_str().unwrap().contains("repeat-answered-as-miss"));
}

#[test]
fn a_missing_folder_or_nothing_to_grade_is_bad_usage() {
    let course = Folder::course(SCENARIOS);
    course.run("grade nobody --target x").exits(2).says("cannot open nobody");
    course.run("grade . --target x --filter eye").exits(2).says("nothing to grade");
    assert!(!course.path("grades").exists());
}
