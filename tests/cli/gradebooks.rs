//! Each grade reaches its own learner's row, and nobody else's.

use crate::site_support::{GRADE, column, course, handed_back, scores, zip};
use crate::support::{Folder, Output};

fn fill(course: &Folder, arguments: &str, gradebook: &str) -> (Output, String) {
    course.write("book.csv", gradebook);
    let run = course.run(&format!("{GRADE} {arguments} --gradebook book.csv")).exits(0);
    (run, course.read("grades/gradebook.csv").replace('\u{feff}', ""))
}

#[test]
#[ignore = "needs Python"]
fn a_moodle_group_gets_its_grade_in_any_language() {
    let (course, right, _) = course();
    course
        .write("moodle.zip", zip(&[("Nemos crew_7_assignsubmission_file/battleship.py", &right)]));
    let rows = "P 7,Al Ong,,Other,,10\nP 8,Bo Ek,,Nemo's crew,X,10\nP 9,Cy Li,,Nemo's crew,X,10\n";
    for (header, flags) in [
        ("Identifier,Full name,Status,Group,Grade,Maximum Grade\n", ""),
        ("ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\n", "--column Bewertung"),
    ] {
        let sheet = format!("{header}{rows}");
        let arguments = format!("moodle.zip {flags}");
        assert_eq!(
            fill(&course, &arguments, &sheet.replace('X', "")).1,
            sheet.replace('X', "10.00")
        );
        let renamed = sheet.replace('X', "").replace("Nemo's", "New");
        let (run, filled) = fill(&course, &arguments, &renamed);
        assert_eq!(filled, renamed);
        run.says("not in the gradebook: Nemos crew (7)");
    }
    assert_eq!(handed_back(&course), ["Nemos crew_7_assignsubmission_file_feedback.md"]);

    let copies =
        ["Bo Ek_8", "Cy Li_9"].map(|it| format!("Crew-{it}_assignsubmission_file_battleship.py"));
    course.write("copies.zip", zip(&[(&copies[0], &right), (&copies[1], &right)]));
    std::fs::remove_dir_all(course.path("grades")).unwrap();
    let sheet = format!("Identifier,Full name,Status,Group,Grade,Maximum Grade\n{rows}")
        .replace("Nemo's crew", "Crew");
    assert_eq!(fill(&course, "copies.zip", &sheet.replace('X', "")).1, sheet.replace('X', "10.00"));
}

#[test]
#[ignore = "needs Python"]
fn a_moodle_row_that_is_locked_a_draft_or_late_is_noted() {
    let (course, right, _) = course();
    course.edit("assignment.yaml", "assignment.yaml", "rubric:", "late: 20 %\nrubric:");
    for name in ["Al_1", "Bo_2", "Cy_3", "Di_4"] {
        course.write(&format!("moodle/{name}_assignsubmission_file/battleship.py"), &right);
    }
    course.run(&format!("{GRADE} moodle")).exits(0).says("Nothing is taken off for lateness");
    for (header, flags, [done, draft, late, extended], [yes, no]) in [
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed",
            "",
            [
                "Submitted for grading",
                "Draft (not submitted)",
                "2 hours late",
                "Extension granted until: 2 May 2026 12:00",
            ],
            ["Yes", "No"],
        ),
        (
            "ID,Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden",
            "--column Bewertung",
            [
                "Zur Bewertung abgegeben",
                "Entwurf (nicht abgegeben)",
                "2 Stunden später",
                "Verlängert bis: 2. Mai 2026 12:00",
            ],
            ["Ja", "Nein"],
        ),
    ] {
        let sheet = |[draft_grade, late_grade, last_grade]: [&str; 3]| {
            format!(
                "{header}\nP 1,Al,{done},3,10,{no}\nP 2,Bo,{draft},{draft_grade},10,{yes}\nP 3,Cy,{done} - {late},{late_grade},10,{yes}\nP 4,Di,{done} - {extended},{last_grade},10,{yes}\n"
            )
        };
        let (run, filled) = fill(&course, flags, &sheet([""; 3]));
        assert_eq!(filled, sheet(["10.00", "8.00", "10.00"]));
        run.says("with 3 grades").says("locked in Moodle: Al.").says("a draft in Moodle: Bo.");
        // The worksheet is remembered.
        course.run(GRADE).exits(0).says("late in Moodle: Cy.");
        assert_eq!(column(&course, "notes"), "locked in Moodle a draft in Moodle late, 20% off ");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_school_id_is_not_taken_for_a_canvas_id_and_an_ambiguous_match_fills_nothing() {
    let (course, right, _) = course();
    course.write("export/submission_metadata.yml", "submission_5:\n  :submitters:\n  - :name: Sam\n    :sid: '12'\n    :email: sam@example.com\n");
    course
        .write("export/submission_5/battleship.py", &right)
        .write("folders/11/battleship.py", &right);
    let book = "Student,ID,SIS User ID,SIS Login ID,Section,Game (7)\nPoints Possible,,,,,10\nSam,11,12,sam,A,\nJo,12,11,jo,A,\n";
    assert_eq!(fill(&course, "export", book).1, book.replace("sam,A,", "sam,A,10.00"));
    let unclear = book.replace(",jo,", ",sam@example.com,");
    let (run, filled) = fill(&course, "folders/11", &unclear);
    assert_eq!(filled, unclear);
    run.says("more than one row fits: 11; Sam (5).");
}

#[test]
#[ignore = "needs Python"]
fn canvas_names_with_more_numbers_are_graded_and_a_thousand_points_are_a_thousand() {
    let (course, right, _) = course();
    let files: [(&str, &[u8]); 4] = [
        ("team_1_11_901_battleship.py", &right),
        ("ben_12_902_battleship-1-1.py", &right),
        ("cy_13_903_2026_notes.txt", b""),
        ("cy_13_904_battleship.py", &right),
    ];
    course.write("all.zip", zip(&files)).write("alone.zip", zip(&files[..1]));
    let alone = course.run(&format!("{GRADE} alone.zip --format json")).exits(0);
    assert_eq!(scores(&alone), ["team_1 (11) 1.0"]);
    let book = "A title\nStudent,ID,Section,Notes,Game (7),Essay (8)\nPoints Possible,,,,\"1,000\",5\nAna,11,A,Hi,,4\nBen,12,A,,ex,3\nCy,13,A,,7.00,2\n";
    assert_eq!(
        fill(&course, "all.zip --column Game", book).1,
        "Student,ID,Section,Game (7)\nPoints Possible,,,\"1000.00\"\nAna,11,A,1000.00\nBen,12,A,ex\nCy,13,A,1000.00\n"
    );
    assert_eq!(
        handed_back(&course),
        ["ben_12_902_feedback.md", "cy_13_904_feedback.md", "team1_11_901_feedback.md"]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_gradebook_of_fifty_thousand_rows_is_filled_with_a_short_warning() {
    let (course, right, _) = course();
    course.write("download/ana_49999_901_battleship.py", right);
    let rows: String = (1..=50_000).map(|id| format!("Learner,{id},A,\n")).collect();
    let book = format!("Student,ID,Section,Game (7)\nPoints Possible,,,10\n{rows}");
    let (run, filled) = fill(&course, "download", &book);
    assert!(filled == book.replace(",49999,A,", ",49999,A,10.00"));
    run.says("; and 49949 more.");
}
