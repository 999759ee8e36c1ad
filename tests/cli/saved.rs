//! A course that an earlier release wrote must go on working.
//!
//! `tests/saved/2/courses/KIND` holds the assignment, its fixture and the `adapter` folder that
//! `init --adapter KIND` wrote at commit aa9da9b. The Python course also holds the `grades` that
//! the same release's `grade --html` wrote for its two `submissions`. These files are never edited.

use serde_json::Value;

use crate::support::{Folder, PYTHON, repository};

fn copy_of_saved_course(kind: &str) -> Folder {
    let course = Folder::new();
    course.copy_from(&repository().join("tests/saved/2/courses").join(kind));
    course.write("assignment.yaml", course.read("assignment.yaml").replace("python3", PYTHON));
    course
}

fn assert_example_scores_1(kind: &str) {
    let graded = copy_of_saved_course(kind)
        .run("grade --assignment assignment.yaml adapter/example --out trial --format json")
        .exits(0);
    assert_eq!(graded.json()["submissions"][0]["score"], 1.0, "{}", graded.out);
}

#[test]
#[ignore = "needs Python"]
fn the_saved_python_assignment_gives_its_example_full_marks() {
    assert_example_scores_1("python");
}

#[test]
#[ignore = "needs Node"]
fn the_saved_node_assignment_gives_its_example_full_marks() {
    assert_example_scores_1("node");
}

#[test]
#[ignore = "needs Python"]
fn the_saved_console_assignment_gives_its_example_full_marks() {
    assert_example_scores_1("console");
}

#[cfg(feature = "browser")]
#[test]
#[ignore = "needs Chromium"]
fn the_saved_page_assignment_gives_its_example_full_marks() {
    assert_example_scores_1("page");
}

/// Returns each row of `class.csv` as pairs of a heading and a value.
fn class_rows(course: &Folder) -> Vec<Vec<(String, String)>> {
    let mut reader = csv::Reader::from_path(course.path("grades/class.csv")).unwrap();
    let headings = reader.headers().unwrap().clone();
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.unwrap();
        let cells = headings.iter().zip(&record);
        rows.push(cells.map(|(heading, value)| (heading.into(), value.into())).collect());
    }
    rows
}

/// Returns the learners that `class.html` shows, from the JSON that is embedded in it.
fn learners_on_page(course: &Folder) -> Vec<Value> {
    let page = course.read("grades/class.html");
    let start = page.find(r#"{"title":"#).unwrap();
    let mut values = serde_json::Deserializer::from_str(&page[start..]).into_iter::<Value>();
    values.next().unwrap().unwrap()["items"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs Python"]
fn grading_one_more_submission_into_saved_grades_keeps_the_earlier_learners() {
    let course = copy_of_saved_course("python");
    let earlier_rows = class_rows(&course);
    let earlier_learners = learners_on_page(&course);
    let earlier_feedback = course.read("grades/feedback/ben.md");
    assert_eq!([earlier_rows.len(), earlier_learners.len()], [2, 2]);

    course.write("submissions/cy/battleship.py", course.read("adapter/example/battleship.py"));
    course.run("grade --assignment assignment.yaml submissions/cy --html").exits(0);

    let rows = class_rows(&course);
    assert_eq!(rows.len(), 3);
    // A later release may add a column, or a note that a row was graded under another version.
    for (earlier, row) in earlier_rows.iter().zip(&rows) {
        for cell in earlier {
            assert!(row.contains(cell), "{cell:?} is missing from {row:?}");
        }
    }
    assert!(rows[2].contains(&("submission".into(), "cy".into())));
    assert!(rows[2].contains(&("score".into(), "1.0000".into())));
    assert_eq!(course.read("grades/feedback/ben.md"), earlier_feedback);

    let learners = learners_on_page(&course);
    let names: Vec<_> = learners.iter().map(|learner| &learner["name"]).collect();
    assert_eq!(
        names,
        [&earlier_learners[0]["name"], &earlier_learners[1]["name"], &"cy, 1.000".into()]
    );
    for (earlier, learner) in earlier_learners.iter().zip(&learners) {
        assert_eq!(learner["parts"], earlier["parts"]);
    }
}

#[test]
fn a_grade_from_a_newer_release_is_refused_and_left_alone() {
    let course = copy_of_saved_course("python");
    let newer = r#"{"format": 999}"#;
    course.write("grades/records/ben.json", newer);
    course
        .run("grade --assignment assignment.yaml submissions/ben")
        .exits(2)
        .says("saved in format 999, by a newer fleetcheck");
    assert_eq!(course.read("grades/records/ben.json"), newer);
}

#[test]
fn saved_grades_are_scored_again_with_new_weights_and_keep_their_feedback() {
    let course = copy_of_saved_course("python");
    course.edit("assignment.yaml", "other.yaml", "  edges: 1\n", "");
    course.run("grade --assignment other.yaml").exits(2).says("another rubric");
    course.edit("assignment.yaml", "assignment.yaml", "after-the-end: 1", "after-the-end: 6");
    for _ in 0..2 {
        course.run("grade --assignment assignment.yaml").exits(0).says("0.760");
        let feedback = course.read("grades/feedback/ben.md");
        assert!(
            feedback.contains("(19 of 25 points)") && !feedback.contains("of 20"),
            "{feedback}"
        );
        assert_eq!(feedback.matches("expected ignored, got miss").count(), 1);
    }
    course.write("adapter/adapter.py", "# Another adapter.");
    course.run("grade --assignment assignment.yaml").exits(1).says("another version");
}
