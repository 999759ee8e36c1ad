//! `describe`, `console: auto` and `page: auto`, on games that nobody has described.

use crate::support::{Folder, lost_lines, repository};

fn hand_in(course: &Folder, name: &str, files: &[&str]) {
    for file in files {
        let source = repository().join("tests/programs/undescribed").join(file);
        course.write(&format!("class/{name}/{file}"), std::fs::read(source).unwrap());
    }
}

/// Each learner has the same console game, with the fault that is their name.
fn class(assignment: &str, faults: &[&str]) -> Folder {
    let course = Folder::new();
    course.write("assignment.yaml", assignment);
    for fault in faults {
        hand_in(&course, fault, &["game.py"]);
        course.write(&format!("class/{fault}/fault.txt"), fault);
    }
    course
}

#[test]
#[ignore = "needs Python"]
fn describe_prints_an_assignment_that_grades_the_game_and_is_the_same_every_time() {
    let course = class("", &["correct", "repeat-misses"]);
    let printed = course.run("describe class/correct").exits(0).out;
    for part in [
        "board: {rows: 6, cols: 6}",
        "ships: [{id: S1, length: 4}, {id: S2, length: 3}, {id: S3, length: 2}]",
        "attack: ['{col}', '{row}']",
        "sunk: 'Gluk gluk!'  # \"Gluk gluk!\"",
        "hit: 'Krawum!'",
        "won: 'Hurrax!'",
        "lost: 'Oweh\\.'",
        "until: 'Robo pang'",
        "  sinking: 1\n",
        "  new-game: 1\n",
    ] {
        assert!(printed.contains(part), "no {part:?} in\n{printed}");
    }
    assert_eq!(
        course
            .run("describe class/correct --command 'python3 game.py'")
            .exits(0)
            .out
            .replace("  # given", ""),
        printed
    );
    course.write("assignment.yaml", printed + "games: 4\n");
    let run = course.grade("class/*").scores("correct", 1.0);
    assert_eq!(
        lost_lines(&run.learner("repeat-misses")),
        "repeat-miss broken, repeat-hit broken, repeat-sunk broken"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_class_loses_points_for_its_faults_and_what_is_not_explained_needs_review() {
    let rubric = "console: auto\ngames: 12\nrubric: {hit-and-miss: 1, repeat-miss: 1, off-board: 1, legal-fleets: 1}";
    let course =
        class(rubric, &["any-lengths", "crashes", "monotone", "overlaps", "repeat-misses"]);
    hand_in(&course, "two", &["two_players.py"]);
    let run = course.grade("class/*").exits(1).scores("two", 1.0);
    for (name, lost) in
        [("crashes", "off-board"), ("overlaps", "legal-fleets"), ("repeat-misses", "repeat-miss")]
    {
        assert_eq!(
            lost_lines(&run.learner(name)),
            format!("{lost} broken"),
            "{}",
            run.learner(name)
        );
    }
    run.needs_review("any-lengths", "no way of reading the answers fits one fleet")
        .needs_review("monotone", "the same answer to every shot");
    assert!(!course.read("grades/descriptions/repeat-misses.yaml").contains("repeat:"));
    let two = course.read("grades/descriptions/two.yaml");
    assert!(
        two.contains("after_hit: again") && two.contains("{horizontal: '2', vertical: '1'}"),
        "{two}"
    );
    let table = course.read("grades/class.md");
    assert!(table.contains("[worked out](descriptions/crashes.yaml)"), "{table}");
    assert!(table.contains("[not worked out](descriptions/monotone.yaml)"), "{table}");

    // A saved description works as an override, and a line that it has no word for goes to a person.
    let description = course.read("grades/descriptions/crashes.yaml");
    let without_sinking = description
        .replace("    sunk: 'Gluk gluk!'", "    # ")
        .replace("hit: 'Krawum!'", "hit: 'Krawum|Gluk'");
    course.write("overrides/crashes.yaml", without_sinking);
    course.write("assignment.yaml", rubric.replace("legal-fleets", "sinking"));
    let run = course.grade("class/crashes");
    assert_eq!(lost_lines(&run.learner("crashes")), "off-board broken, sinking needs-review");
    // That result takes the place of the grade from the earlier rubric.
    let rescored = course.run("grade --assignment assignment.yaml").exits(1).out;
    assert!(rescored.contains("sinking cannot be judged"), "{rescored}");
}

#[test]
#[ignore = "needs Python"]
fn a_game_with_other_ships_than_the_fixtures_needs_review() {
    let fixture =
        "fixture: {board: {rows: 6, cols: 6}, ships: [{id: A, length: 3}, {id: B, length: 2}]}";
    let course = class(
        &format!("{fixture}\nconsole: {{auto: true, start: [Eve]}}\nrubric: {{hit-and-miss: 1}}"),
        &["correct"],
    );
    course
        .grade("class/*")
        .needs_review("correct", "ships of 4, 3 and 2 cells, which are not the fixture's");
    assert!(course.read("grades/descriptions/correct.yaml").contains("start: ['Eve', '2', "));
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_is_no_console_game_gets_a_message_and_no_rubric() {
    let course = class("", &["silent"]);
    course.write("window/main.py", "import tkinter\ntkinter.Tk()\n");
    for (folder, cause) in
        [("class/silent", "ended without asking for input"), ("window", "main.py opens a window")]
    {
        let run = course.run(&format!("describe {folder}")).exits(1);
        assert!(run.err.contains(cause) && !run.out.contains("rubric"), "{run:?}");
    }
}

#[test]
fn a_folder_with_no_game_and_a_mistake_beside_auto_are_told_at_once() {
    let course = Folder::new();
    course.write("notes/README.md", "I ran out of time.");
    course
        .run("describe notes --unconfined")
        .exits(1)
        .says("no program in Python, JavaScript, Java, C, C++ or Ruby was found");
    course.run("describe nowhere").exits(2).says("nowhere is not a folder");
    course.write("named/sudo game.py", "input()");
    course.run("describe named --unconfined").exits(1).says("cannot go in a command");
    for (driver, message) in [
        ("console: {auto: true, says: {hit: '('}}", "cannot be read"),
        ("console: {auto: false}", "delete `auto`"),
        ("page: {auto: true, comand: x}", "unknown key"),
        ("console: auto\nfleet: given", "the fleet is `hidden`"),
        ("console: {command: x, cell: '{row}{col}', says: {hit: a, miss: b}}", "needs `fixture`"),
    ] {
        course.write("assignment.yaml", format!("{driver}\nrubric: {{hit-and-miss: 1}}"));
        course.run("grade --assignment assignment.yaml notes").exits(2).says(message);
    }
}

#[test]
#[cfg(feature = "browser")]
#[ignore = "needs Chromium"]
fn a_page_is_read_by_what_it_does_and_not_by_its_class_names() {
    let course = Folder::new();
    course.write("assignment.yaml", "page: auto\ngames: 3\nrubric: {hit-and-miss: 1, sinking: 1, repeat-miss: 1, game-end: 1, reset: 1}");
    hand_in(&course, "correct", &["index.html", "page.js"]);
    hand_in(&course, "costly", &["index.html"]);
    course.edit("class/correct/page.js", "class/costly/page.js", "\"none\"", "\"costly-repeat\"");
    let run = course.grade("class/*").scores("correct", 1.0);
    assert_eq!(lost_lines(&run.learner("costly")), "repeat-miss broken");
    let description = course.read("grades/descriptions/correct.yaml");
    for part in [
        "{field: '#name', text: 'Ada'}, {button: 'Start'}",
        "ships_left: '#left'",
        "won: 'Hurrax'",
        "miss: '.hit'",
    ] {
        assert!(description.contains(part), "no {part:?} in\n{description}");
    }
}
