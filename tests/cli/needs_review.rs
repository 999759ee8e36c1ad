//! What we cannot tell goes to a person, and is never a 0.

use crate::class_support::{GRADE, course};
use crate::support::{Folder, Output};

const GRADEBOOK: &str = "Student,ID,SIS Login ID,Battleship (1)\nPoints Possible,,,40.00\nAda,1,ada,12.00\nBen,2,ben,13.00\n";

#[test]
#[ignore = "needs Python"]
fn a_missing_library_or_file_needs_review_and_the_learners_own_error_does_not() {
    let course = course("python");
    course
        .hand_in("ada", "import no_such_library")
        .hand_in("ben", "1 / 0")
        .write("class/cased/Battleship.py", course.read("adapter/example/battleship.py"))
        .write("class/packed/work.rar", "Rar!")
        .write("class/cut.zip", "PK\x03\x04")
        .write("export.csv", GRADEBOOK);
    let run = course
        .grade("class/* --gradebook export.csv")
        .exits(1)
        .scores("ben", 0.0)
        .needs_review("ada", "this machine lacks no_such_library")
        .needs_review("cased", "the submission has Battleship.py")
        .needs_review("packed", "work.rar is an archive, but not a zip")
        .needs_review("cut", "the submission is refused");
    assert_eq!(run.learner("ada")["criteria"][0]["verdict"], "needs-review");
    assert_eq!(course.read("grades/gradebook.csv"), GRADEBOOK.replace("13.00", "0.00"));
    let rows = course.read("grades/class.csv");
    assert!(
        rows.contains("\nada,,") && rows.lines().last().unwrap().starts_with("ben,0.0000"),
        "{rows}"
    );
    let table = course
        .run(&format!("{GRADE} class/ben class/ada"))
        .exits(1)
        .says("install it and grade again");
    assert!(table.out.starts_with("ada needs review: "), "{}", table.out);
    let results =
        course.run_in("class/ada", "verify --assignment ../../assignment.yaml --format gradescope");
    assert_eq!(
        results.exits(1).says("is not your grade").json()["extra_data"]["needs_review"],
        true
    );
}

#[test]
#[ignore = "needs Python"]
fn a_fault_of_the_machine_never_replaces_a_grade_of_the_same_files() {
    let course = course("python");
    course.hand_in("ada", "").hand_in("ben", "").write("export.csv", GRADEBOOK);
    course.grade("class/*").exits(0);
    course.hand_in("ben", "# This is new work.");
    let mut grade = course.grading("class/* --gradebook export.csv");
    let run = Output::from(grade.env("TMPDIR", course.path("missing")).output().unwrap());
    run.exits(1).needs_review("ada", "cannot be copied").needs_review("ben", "cannot be copied");
    assert_eq!(course.read("grades/gradebook.csv"), GRADEBOOK.replace("12.00", "40.00"));
    assert!(course.read("grades/class.md").contains("Its saved grade of 1.000 is kept"));
    assert!(course.read("grades/feedback/ada.md").contains("Score: 1.000"));
}

#[test]
#[ignore = "needs Python and namespaces"]
fn a_logger_that_fills_a_small_disk_costs_its_classmates_nothing() {
    let (course, disk) = (course("python"), Folder::new());
    course.hand_in("logger", "log = open('log', 'wb', 0)\nwhile True: log.write(bytes(1 << 20))");
    for name in ["a", "m", "z"] {
        course.hand_in(name, "for _ in range(50): open('notes', 'wb', 0).write(bytes(1 << 20))");
    }
    let mut command = std::process::Command::new("unshare");
    command
        .args(["-rm", "sh", "-c", "mount -t tmpfs -o size=20m none $TMPDIR && exec \"$@\"", "sh"])
        .arg(env!("CARGO_BIN_EXE_fleetcheck"))
        .args(course.grading("class/* --jobs 4").get_args());
    let output = command.current_dir(course.path("")).env("TMPDIR", disk.path("")).output();
    // It never came to the limit of 200 MB, so we cannot say that the logger did wrong.
    let run = Output::from(output.unwrap()).exits(1).needs_review("logger", "was full");
    run.scores("a", 1.0).scores("m", 1.0).scores("z", 1.0);
}

#[test]
#[ignore = "needs Python"]
fn a_game_in_other_words_needs_review_and_its_words_are_shown() {
    let course = course("console");
    course.hand_in("a", "").edit(
        "class/a/battleship.py",
        "class/a/battleship.py",
        "\"Miss.\"",
        "\"Splash.\"",
    );
    let text = course.read("assignment.yaml");
    let lines: Vec<_> =
        text.lines().filter(|line| !line.contains("board") && !line.contains("marks")).collect();
    course.write("assignment.yaml", lines.join("\n"));
    course
        .grade("class/a")
        .exits(1)
        .needs_review("a", "cannot read what the game shows for most misses")
        .says("Splash.");
}

#[test]
fn a_path_that_holds_no_submission_is_an_input_error() {
    let course = course("python");
    std::fs::create_dir(course.path("empty")).unwrap();
    course
        .write("cut.zip", "PK\x03\x04")
        .write("none.zip", [&b"PK\x05\x06"[..], &[0; 18]].concat());
    course.write("subs/ada/battleship.py", "");
    for (path, cause) in [
        ("empty", "empty is an empty folder"),
        ("cut.zip", "cut.zip is not a whole zip"),
        ("none.zip", "none.zip is an empty zip"),
        ("subs", "name them all: subs/*"),
    ] {
        course.grade(path).exits(2).says(cause);
    }
    assert!(!course.path("grades").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_folder_of_submissions_is_no_learner_whatever_its_name() {
    let course = course("python");
    course.write("week 3/ada/battleship.py", "").write("week 3/ben/battleship.py", "");
    course.grade("'week 3'").exits(2).says("week 3/*");
    assert!(!course.path("grades").exists());
}

#[test]
fn curly_quotes_are_an_input_error() {
    let course = course("console");
    course.edit("assignment.yaml", "assignment.yaml", "\"{row:A}{col:1}\"", "“{row:A}{col:1}”");
    course.grade("adapter/example").exits(2).says("curly quote").says("assignment.yaml:18:9");
}
