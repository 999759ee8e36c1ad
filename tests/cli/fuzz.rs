//! These tests cover `fleetcheck fuzz`.

use crate::support::{Folder, PYTHON};

#[test]
#[ignore = "needs Python"]
fn a_correct_program_agrees_under_every_rule_set_and_a_silent_one_proves_nothing() {
    let course = Folder::with_programs("");
    for fixture in ["fleet-6x6", "patrol-5x5", "duel-10x10", "rounds-10x10"] {
        course
            .run(&format!("fuzz {fixture} --games 10 --target '{PYTHON} all-rules/game.py'"))
            .exits(0)
            .says("Compared: board, feedback");
    }
    course
        .run(&format!("fuzz fleet-6x6 --games 3 --target '{PYTHON} scripted.py {{}}'"))
        .exits(1)
        .says("nothing was compared");
    course.edit(
        "scripted.py",
        "scripted.py",
        r#"request["id"], **"#,
        r#"request["id"], "turn": 1, **"#,
    );
    course
        .run(&format!("fuzz fleet-6x6 --games 3 --target '{PYTHON} scripted.py {{}}'"))
        .exits(1)
        .says("nothing was compared");
}

#[test]
#[ignore = "needs Python"]
fn a_difference_is_shrunk_and_saved_as_a_scenario_that_only_the_target_fails() {
    let course = Folder::with_programs("");
    course.write(
        "tugs.yaml",
        "rules: duel\nboard: {rows: 3, cols: 3}\nships: [{id: tug, length: 2}]",
    );
    // Two placings, two readies, a shot each and the repeat; and every cell of the board.
    for (fixture, fault, length, diagnosis) in [
        ("tugs.yaml", "repeat-passes-turn", 7, 1),
        ("fleet-6x6", "full-board-never-finishes", 36, 0),
    ] {
        let target = format!("--target '{PYTHON} all-rules/game.py {fault}'");
        let run = course
            .run(&format!("fuzz {fixture} {target} --save {fault}.yaml --format json"))
            .exits(1);
        let found = &run.json()["difference"];
        assert_eq!(
            [&found["actions"], &found["diagnosis"]].map(|list| list.as_array().unwrap().len()),
            [length, diagnosis],
            "{found:#}"
        );
        course.run(&format!("verify {fault}.yaml --strict")).exits(0);
        assert_eq!(
            course.run(&format!("verify {fault}.yaml {target} --format json")).verdicts(),
            ["failed"]
        );
        course
            .run(&format!("fuzz {fixture} {target} --save {fault}.yaml"))
            .exits(2)
            .says("already exists");
    }
}
