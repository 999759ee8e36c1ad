//! What happens after a first grading: resubmissions, new weights, adjustments and edits.

use crate::site_support::{GRADE, column, course, handed_back, scores, zip};
use crate::support::{Folder, Output};

const EXPORT: &str =
    "Student,ID,Section,Game (7)\nPoints Possible,,,40\nAna,11,A,\nBen,12,A,\nCy,13,A,\n";

fn grade(course: &Folder, arguments: &str) -> Output {
    course.run(&format!("{GRADE} {arguments}"))
}

fn change(course: &Folder, old: &str, new: &str) {
    course.edit("assignment.yaml", "assignment.yaml", old, new);
}

/// Ana's game is right, and Ben's scores a half and is late.
fn graded_class() -> Folder {
    let (course, right, half) = course();
    course.write("download/ana_11_901_battleship.py", right);
    course.write("download/ben_LATE_12_902_battleship.py", half).write("export.csv", EXPORT);
    grade(&course, "download --gradebook export.csv").exits(0);
    course
}

#[test]
#[ignore = "needs Python"]
fn a_folder_of_grades_belongs_to_one_assignment() {
    let course = graded_class();
    let table = course.read("grades/class.csv");
    course.write("part2.yaml", course.read("assignment.yaml"));
    let part_2 = "grade --assignment part2.yaml download/ana_11_901_battleship.py";
    course.run(part_2).exits(2).says("holds the grades of assignment.yaml").says("--out");
    assert_eq!(course.read("grades/class.csv"), table);
    course.run(&format!("{part_2} --out grades2")).exits(0);
    course.run("grade --assignment part2.yaml --out grades3").exits(2).says("no grades to score");
    assert!(!course.path("grades3").exists());

    // The same file may be used for the next assignment.
    course.write("next.csv", EXPORT.replace("Game (7)", "Part 2 (8)"));
    let next = "download/ana_11_901_battleship.py --gradebook next.csv";
    grade(&course, next).exits(2).says("holds grades for the column `Game (7)`");
    grade(&course, "--gradebook next.csv").exits(0);
    change(&course, "rubric:", "name: Part 2\nrubric:");
    grade(&course, next).exits(2).says("holds the grades of the assignment named");
}

#[test]
#[ignore = "needs Python"]
fn the_newest_attempt_counts_in_any_order() {
    let (course, right, half) = course();
    let old = ("ana_11_999_battleship.py", &half[..]);
    let new = ("ana_11_1000_battleship-1.py", &right[..]);
    let (old_zip, new_zip) =
        (zip(&[("battleship.py", &half)]), zip(&[("game/battleship.py", &right)]));
    course.write("old.zip", zip(&[old])).write("new.zip", zip(&[new]));
    course.write("both.zip", zip(&[new, old]));
    course.write("zip-first.zip", zip(&[new, ("ana_11_999_work.zip", &old_zip)]));
    course.write("zip-last.zip", zip(&[("ana_11_1000_work.zip", &new_zip), old]));
    let downloads =
        ["old.zip new.zip", "new.zip old.zip", "both.zip", "zip-first.zip", "zip-last.zip"];
    for (index, paths) in downloads.iter().enumerate() {
        let run = grade(&course, &format!("{paths} --out out{index} --format json")).exits(0);
        assert_eq!(scores(&run), ["ana (11) 1.0"], "{paths}");
    }
    grade(&course, "new.zip").exits(0);
    grade(&course, "old.zip --force")
        .exits(0)
        .says("a newer attempt already has a grade: ana (11)");
    assert_eq!(column(&course, "score"), "1.0000");

    for (id, game) in [(90, &half), (100, &right)] {
        let metadata = format!(
            "submission_{id}:\n  :submitters:\n  - :name: Sam\n    :email: sam@example.com\n"
        );
        course.write(&format!("export{id}/submission_metadata.yml"), metadata);
        course.write(&format!("export{id}/submission_{id}/battleship.py"), game);
    }
    grade(&course, "export100").exits(0);
    grade(&course, "export90").exits(0);
    assert_eq!(column(&course, "score"), "1.0000 1.0000");
}

#[test]
#[ignore = "needs Python"]
fn new_weights_and_a_late_penalty_reach_every_output_and_play_nothing() {
    let course = graded_class();
    grade(&course, "--html").exits(0);
    let log = course.path("grades/logs/ben-12.log");
    std::fs::remove_file(&log).unwrap();
    change(
        &course,
        "rubric: {hit-and-miss: 1,",
        "late: 10%\n# A comment.\nrubric: {hit-and-miss: 3,",
    );
    grade(&course, "").exits(0).says("Rules broken most: repeat-miss (1 of 2).");
    grade(&course, "download").exits(0).says("not played again: 2 submissions");
    assert!(!log.exists());
    for (heading, cells) in [
        ("score", "1.0000 0.6750"),
        ("id", "11 12"),
        ("late", "no yes"),
        ("total points", "4 2.7"),
        ("hit-and-miss points", "3 3"),
    ] {
        assert_eq!(column(&course, heading), cells);
    }
    assert!(course.read("grades/gradebook.csv").contains("Ben,12,A,27.00\n"));
    assert!(course.read("grades/class.html").contains("ben (12), 0.675"));
    for file in ["md", "html"] {
        let feedback = course.read(&format!("grades/feedback/ben-12.{file}"));
        assert!(feedback.contains("(2.7 of 4 points)") && feedback.contains("10% of its score"));
        assert!(!feedback.contains("ana"), "{feedback}");
    }
    assert_eq!(handed_back(&course)[2..], ["ben_12_902_feedback.md", "ben_12_902_feedback.html"]);

    // A latecomer with the same work gets the same grade.
    let same = course.read("download/ben_LATE_12_902_battleship.py");
    course.write("more/cy_LATE_13_950_battleship.py", same);
    grade(&course, "more").exits(0);
    assert_eq!(column(&course, "score"), "1.0000 0.6750 0.6750");
    grade(&course, "download --force").exits(0);
    assert!(log.exists());
}

#[test]
#[ignore = "needs Python"]
fn a_change_to_the_way_of_playing_puts_just_those_grades_out_of_date() {
    let course = graded_class();
    course.write("overrides/ben.yaml", "program: python3 -B {course}/adapter/host.py");
    grade(&course, "").exits(1).says("ben (12) needs review: it was graded under another version");
    assert!(course.read("grades/gradebook.csv").contains("Ana,11,A,40.00\nBen,12,A,\n"));
    grade(&course, "download").exits(0).says("not played again: 1 submission.");
    course.write("adapter/helpers/words.txt", "hit");
    grade(&course, "").exits(1);
    assert_eq!(column(&course, "score"), " ");
    grade(&course, "download").exits(0);

    change(&course, "repeat-miss", "sinking");
    grade(&course, "").exits(1).says("graded before the rubric had sinking");
    change(&course, ", sinking: 1", "");
    grade(&course, "").exits(0);
    assert_eq!(column(&course, "score"), "1.0000 1.0000");
}

#[test]
#[ignore = "needs Python"]
fn adjustments_change_grades_settle_reviews_and_are_checked() {
    let course = graded_class();
    change(&course, "rubric:", "late: 50%\nrubric:");
    course.write("download/cy_13_903_game.rar", "Rar!");
    grade(&course, "download").exits(1).says("cy-13: {points: 2,");
    let adjustments = "ben-12: {lines: {repeat-miss: 0.5}, late: false, reason: It was allowed.}\ncy-13: {points: 1, reason: Marked in class}\n";
    course.write("grades/adjustments.yaml", adjustments);
    grade(&course, "download").exits(0);
    assert_eq!(column(&course, "score"), "1.0000 0.7500 0.5000");
    assert!(
        course.read("grades/feedback/ben-12.md").contains("changed this grade: It was allowed.")
    );
    assert!(course.read("grades/class.md").contains("adjusted: Marked in class"));

    course
        .write("again/ben_12_990_battleship.py", course.read("download/ana_11_901_battleship.py"));
    grade(&course, "again").exits(0).says("ben-12 has handed in new work");
    grade(&course, "").exits(0).says("ben-12 has handed in new work");
    assert_eq!(course.read("grades/adjustments.yaml"), adjustments);
    change(&course, "hit-and-miss: 1", "hit-and-miss: 3");
    let run = grade(&course, "").exits(0).says("for cy-13 were out of 2, and are now out of 4");
    assert!(!run.err.contains("for ben-12 were"), "{}", run.err);
    for (text, says) in [
        ("bem-12: {points: 1}", "no learner's feedback is named `bem-12`"),
        ("ben-12: {points: 34}", "worth only 4"),
        ("ben-12: {points: +2}", "are not added"),
        ("ben-12: {points: 2, late: true}", "would take nothing off"),
        ("ben-12: {points: 2, reason: Good, but late}", "put text with a comma in quotes"),
        ("ben-12:\n  points: 2\n  reason: Appeal: granted", "put it in quotes"),
        ("ben-12:\n  points: 2\n  reason: See ticket #12", "would be lost"),
        ("ben-12: {lines: {repeat-mis: 1}}", "did you mean `repeat-miss`"),
        ("ben-12: {reason: Ill}", "needs `lines`, `points` or `late`"),
        ("ben-12: {late: no}\nBen: {points: 1}", "two adjustments"),
    ] {
        grade(course.write("grades/adjustments.yaml", text), "").exits(2).says(says);
    }
    grade(course.write("grades/adjustments.yaml", "# Nothing yet.\n"), "")
        .exits(1)
        .says("cy (13) needs review");
}

#[test]
#[ignore = "needs Python"]
fn an_edit_is_kept_as_a_copy_and_a_deleted_record_takes_its_files_along() {
    let course = graded_class();
    for file in ["gradebook.csv", "feedback/ben-12.md"] {
        let made = course.read(&format!("grades/{file}"));
        course.write(&format!("grades/{file}"), "My edit");
        grade(&course, "").exits(0).says("kept as a copy");
        assert_eq!(course.read(&format!("grades/edited/{file}")), "My edit");
        assert_eq!(course.read(&format!("grades/{file}")), made);
    }
    course.write("grades/feedback/ben-12.my-notes.txt", "Mine");
    std::fs::remove_file(course.path("grades/records/ben-12.json")).unwrap();
    assert!(!grade(&course, "").exits(0).err.contains("kept as a copy"));
    assert_eq!(
        course.list("grades/feedback"),
        ["ana-11.md", "ana-11.tables.md", "ben-12.my-notes.txt"]
    );
    assert_eq!(handed_back(&course), ["ana_11_901_feedback.md"]);
}

#[test]
#[ignore = "needs Python"]
fn two_runs_at_once_and_two_folders_with_one_name_lose_no_row() {
    let (course, right, half) = course();
    course.write("a/sam/battleship.py", &right).write("b/sam/battleship.py", &half);
    std::thread::scope(|scope| {
        for folder in ["a/sam", "b/sam"] {
            let course = &course;
            scope.spawn(move || grade(course, folder).exits(0));
        }
    });
    let rows = column(&course, "score");
    assert!(["1.0000 0.5000", "0.5000 1.0000"].contains(&rows.as_str()), "{rows}");

    // Each folder is known again by its files, and a third one with the name gets a row of its own.
    for (old, new) in [("a", "c"), ("b", "d")] {
        std::fs::rename(course.path(old), course.path(new)).unwrap();
    }
    grade(&course, "d/sam").exits(0);
    assert_eq!(column(&course, "score"), rows);
    course.write("e/sam/battleship.py", "syntax error");
    grade(&course, "e/sam").exits(0).says("has a new row, sam-3");
    assert_eq!(column(&course, "score"), format!("{rows} 0.0000"));
}
