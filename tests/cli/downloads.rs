//! From a course site's download to its gradebook, and grading again.

use crate::site_support::{GRADE, course, scores, zip};
use crate::support::{Folder, Output};

#[test]
#[ignore = "needs Python"]
fn a_canvas_download_fills_its_gradebook_zipped_or_unpacked() {
    let (course, right, half) = course();
    let wrapped = zip(&[
        ("my game/battleship.py", &right),
        ("__MACOSX/my game/._battleship.py", b"x"),
        (".DS_Store", b"x"),
    ]);
    let mut huge = zip(&[("battleship.py", &right)]);
    let directory = huge.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[directory + 27] = 0x7f;
    let files: [(&str, &[u8]); 9] = [
        ("díazana_11_901_battleship-1.py", &right),
        ("lisam_LATE_12_902_battleship.py", &half),
        ("lisam_13_903_final.zip", &wrapped),
        ("lisam_13_904_notes.txt", b""),
        ("outjo_14_905_a.zip", &zip(&[("../escaped.py", b"")])),
        ("bigal_15_906_a.zip", &huge),
        ("textty_16_text.html", b"sorry"),
        ("stray.txt", b""),
        (".DS_Store", b""),
    ];
    course.write("download.zip", zip(&files));
    for (name, bytes) in &files {
        course.write(&format!("unpacked/{name}"), bytes);
    }
    let export = "Student,ID,SIS User ID,SIS Login ID,Section,Battleship 1 (7),Essay (8),Final Score\r\n    Points Possible,,,,,20.00,5.00,(read only)\r\n\
        \"Díaz, Ana\",11,007,ana,A,,4.00,80\r\n\"Li, Sam\",12,,s1,A,3.00,,\r\n\"Li, Sam\",13,,s2,A,,,\r\n=cmd(),16,,ty,A,,,\r\n\"Out, Jo\",14,,jo,A,EX,,\r\n";
    course.write("export.csv", export);
    let filled = "Student,ID,SIS User ID,SIS Login ID,Section,Battleship 1 (7)\r\n    Points Possible,,,,,20.00\r\n\
        \"Díaz, Ana\",11,007,ana,A,20.00\r\n\"Li, Sam\",12,,s1,A,10.00\r\n\"Li, Sam\",13,,s2,A,20.00\r\n'=cmd(),16,,ty,A,\r\n\"Out, Jo\",14,,jo,A,EX\r\n";
    for (index, download) in ["download.zip", "unpacked", "unpacked/*"].into_iter().enumerate() {
        let run = course.run(&format!("{GRADE} {download} --gradebook export.csv --column battle --out out{index} --format json")).exits(1);
        assert_eq!(
            scores(&run),
            [
                "bigal (15) null",
                "díazana (11) 1.0",
                "lisam (12) 0.5",
                "lisam (13) 1.0",
                "outjo (14) null"
            ]
        );
        let run = run
            .says("../escaped.py would leave its folder")
            .says("more than 50000 files or 500 MB");
        let run = run
            .says("textty_16_text.html is typed text")
            .says("stray.txt is")
            .says("not in the gradebook: bigal (15).");
        run.says("with no submission, and left as they were: =cmd().");
        assert_eq!(course.read(&format!("out{index}/gradebook.csv")), format!("\u{feff}{filled}"));
    }
    assert!(course.read("out0/class.csv").starts_with('\u{feff}'));
    course
        .run(&format!("{GRADE} download.zip --gradebook export.csv"))
        .exits(2)
        .says("`Battleship 1 (7)` and `Essay (8)`");
}

#[test]
#[ignore = "needs Python"]
fn moodle_and_gradescope_downloads_are_matched_by_their_own_ids() {
    let (course, right, half) = course();
    course.write(
        "moodle.zip",
        zip(&[
            (
                "Ana Díaz_31_assignsubmission_file_/game.zip",
                &zip(&[("game/battleship.py", &right)]),
            ),
            ("Ana Díaz_31_assignsubmission_onlinetext_/onlinetext.html", b""),
            ("Sam Li_32_assignsubmission_file_battleship.py", &half),
            ("Red Team_35_assignsubmission_file/battleship.py", &half),
            ("Eve_34_assignsubmission_file/../../battleship.py", &right),
        ]),
    );
    let sheet = "Identifier;Full name;Group;Grade;Maximum Grade;Feedback comments\nParticipant 31;Ana Díaz;;;\"10,00\";\"a;\nb\"\nParticipant 32;Sam Li;;;10,00;\nParticipant 33;Jo;Red Team;;10,00;\nParticipant 35;Al;;;10,00;\n";
    course.write("sheet.csv", sheet);
    course
        .run(&format!("{GRADE} moodle.zip --gradebook sheet.csv"))
        .exits(1)
        .says("Eve (34) needs review: the submission is refused");
    let filled = sheet
        .replace("Díaz;;", "Díaz;;10,00")
        .replace("Li;;", "Li;;5,00")
        .replace("Team;", "Team;5,00");
    assert_eq!(course.read("grades/gradebook.csv"), format!("\u{feff}{filled}"));

    let metadata = "---\nsubmission_5:\n  :submitters:\n  - :name: Sam Li\n    :email: Sam@example.com\n  :history:\n  - :name: Other\n";
    course
        .write("export/a/submission_metadata.yml", metadata)
        .write("export/a/submission_5/battleship.py", half);
    course.write("sheet.csv", "Identifier,Email address,Grade,Maximum grade\nParticipant 9,sam@example.com,,100\nParticipant 5,jo@example.com,,100");
    course
        .run(&format!("{GRADE} export --gradebook sheet.csv --out other"))
        .exits(0)
        .says("Sam Li (5)");
    assert!(
        course
            .read("other/gradebook.csv")
            .ends_with("sam@example.com,50.00,100\nParticipant 5,jo@example.com,,100")
    );
}

#[test]
#[ignore = "needs Python"]
fn grading_one_learner_again_keeps_the_rest_and_says_what_differs() {
    let (course, right, half) = course();
    course
        .write("a/ana/battleship.py", &half)
        .write("a/sam/battleship.py", &half)
        .write("b/sam/battleship.py", &right);
    course.write("a/odd/game.py", &right).write("a/odd/overrides/odd.yaml", "program: 'false'");
    course.run(&format!("{GRADE} a/* b/*")).exits(1);
    let rows = || {
        course
            .read("grades/class.csv")
            .lines()
            .skip(1)
            .map(|row| row.split(',').take(2).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    course.write("a/ana/battleship.py", &right);
    course.run(&format!("{GRADE} b/sam a/ana")).exits(1).says("keeps 2 rows");
    assert_eq!(rows(), ["odd ", "ana 1.0000", "sam 0.5000", "sam 1.0000"]);

    course.edit("adapter/adapter.py", "odd/adapter.py", "from battleship", "from game");
    course
        .write(
            "overrides/Odd.yaml",
            "program: python3 {course}/adapter/host.py {course}/odd/adapter.py",
        )
        .write("overrides/nobody.yaml", "");
    let run = course.run(&format!("{GRADE} a/odd --html")).exits(0);
    assert!(
        ["odd, 1.000", "sam, 0.500", r#""text":"miss","is_bad":true"#]
            .iter()
            .all(|text| course.read("grades/class.html").contains(text))
    );
    run.says("overrides/nobody.yaml does not match exactly one submission");
    assert!(
        course
            .read("grades/class.md")
            .contains("| 1.000 |  | holds | holds | played by overrides/Odd.yaml |")
    );
    course.write("overrides/Odd.yaml", "rubric: {edges: 1}\nprogram: x");
    course.run(&format!("{GRADE} a/odd")).exits(2).says("`rubric` is the same for the whole class");
}

#[test]
#[ignore = "needs Python"]
fn a_run_that_is_killed_keeps_what_it_had_finished() {
    let (course, right, _) = course();
    course
        .write("class/a/battleship.py", right)
        .write("class/b/battleship.py", "import time\ntime.sleep(600)");
    let mut run = course
        .command(&format!("{GRADE} class/* --timeout 600"))
        .env("TMPDIR", course.path(""))
        .spawn()
        .unwrap();
    crate::support::eventually(|| course.path("grades/class.csv").exists());
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(
        course.read("grades/class.csv").contains("a,1.0000")
            && course.read("grades/feedback/a.md").contains("1.000")
    );
}

#[test]
fn a_gradebook_that_cannot_be_filled_stops_the_run_before_anyone_is_graded() {
    let (course, ..) = course();
    for (text, says) in [
        ("name,score,notes\nana,,", "neither a Canvas gradebook"),
        ("Student,ID,Section,Game (1)\nAna,1,A,", "no `Points Possible` row"),
        ("Identifier,Grade,Scale\nParticipant 1,,\"poor\ngood\"", "line 2 has no maximum grade"),
        ("Student,ID,Section,Game (1)\nPoints Possible,,,5\nAna,1", "line 3 has fewer cells"),
        ("Student,ID,Section,Game (1)\nPoints Possible,,,0.00\nAna,1,A,7", "Points Possible is 0"),
        ("PK\x03\x04\0\0", "such as an .xlsx"),
        (
            "Student,ID,Section,Game (1)\nPoints Possible,,,5\n\"Li, Ana,1,A,\n\"Ek, Bo\",2,A,",
            "line 3 has a quote that is not closed",
        ),
    ] {
        course
            .write("book.csv", text)
            .run(&format!("{GRADE} adapter/example --gradebook book.csv"))
            .exits(2)
            .says(says);
    }
    assert!(!course.path("grades").exists());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn the_autograder_works_in_gradescopes_layout_and_explains_an_input_error() {
    let root = Folder::new();
    root.run("init source --adapter python --gradescope").exits(0);
    std::fs::copy(root.path("source/run_autograder"), root.path("run_autograder")).unwrap();
    root.edit(
        "source/adapter/example/battleship.py",
        "submission/my game/battleship.py",
        r#""ignored""#,
        r#""miss""#,
    );
    let run = |script: &str| {
        Output::from(std::process::Command::new("bash").arg(root.path(script)).output().unwrap())
            .exits(0)
    };
    let results = || {
        (
            run("run_autograder"),
            serde_json::from_str::<serde_json::Value>(&root.read("results/results.json")).unwrap(),
        )
            .1
    };
    run("source/setup.sh");
    let tests = results()["tests"].as_array().unwrap().clone();
    let lost: Vec<_> = tests
        .iter()
        .filter(|test| test["score"] != test["max_score"])
        .map(|test| test["name"].as_str())
        .collect();
    assert_eq!((tests.len(), lost), (14, vec![Some("after-the-end")]));
    root.edit("source/assignment.yaml", "source/assignment.yaml", "rubric:", "rubrik:");
    assert!(results()["output"].as_str().unwrap().contains("did you mean `rubric`"));
    std::fs::remove_file(root.path("source/bin/fleetcheck")).unwrap();
    assert_eq!(results()["score"], 0);
}
