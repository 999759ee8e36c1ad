//! Unmodified console programs in four languages, sound and faulty.

use serde_json::Value;

use crate::assignments::lost;
use crate::support::{Folder, Output, PYTHON};

const ASSIGNMENT: &str = "assignment.yaml";
const EXAMPLE: &str = "adapter/example/battleship.py";

/// A name, what to change in the program, and the rubric lines that this must cost.
type Case<'a> = (&'a str, &'a str, &'a str, &'a str);

fn starter() -> Folder {
    let course = Folder::new();
    course.run("init --adapter console").exits(0);
    course.edit(ASSIGNMENT, ASSIGNMENT, "python3", PYTHON);
    course
}

/// A course whose assignment is that of a test program.
fn course_for(name: &str) -> Folder {
    let course = Folder::with_programs("");
    course
        .write(ASSIGNMENT, course.read(&format!("console/{name}.yaml")).replace("python3", PYTHON));
    course
}

/// Grades the program as it is, which must hold every line, and once with each change.
#[track_caller]
fn assert_costs(course: &Folder, program: &str, flags: &str, cases: &[Case<'_>]) -> Vec<Value> {
    let cases = [&[("sound", "", "", "")], cases].concat();
    let (file, mut grade) = (
        program.rsplit('/').next().unwrap(),
        format!("grade --assignment {ASSIGNMENT} --format json {flags}"),
    );
    for (name, old, new, _) in &cases {
        course.edit(program, &format!("class/{name}/{file}"), old, new);
        grade += &format!(" class/{name}");
    }
    let graded = course.run(&grade).exits(0).json()["submissions"].as_array().unwrap().clone();
    let found = cases.iter().zip(&graded).map(|((name, ..), graded)| (*name, lost(graded)));
    assert_eq!(
        Vec::from_iter(found),
        Vec::from_iter(cases.iter().map(|(name, .., lost)| (*name, lost.to_string())))
    );
    assert_eq!(graded[0]["score"], 1.0);
    graded
}

fn feedback(course: &Folder, name: &str) -> String {
    course.read(&format!("grades/feedback/{name}.md"))
}

fn in_example(course: &Folder, command: &str) -> Output {
    course.run_in("adapter/example", &format!("{command} --assignment ../../{ASSIGNMENT}"))
}

#[test]
#[ignore = "needs Python"]
fn python_is_told_its_fleet_and_read_by_its_words_and_its_board() {
    let course = starter();
    let cases = [
        (
            "crashes",
            r#"print("That is not a cell.")"#,
            "print(NOT_A_CELL)",
            "off-board broken, bad-input broken",
        ),
        ("silent", r#"print("That is not a cell.")"#, "pass", ""),
        ("overlaps", "BOARD - taken", "BOARD", "ship-overlap broken"),
        (
            "redraws",
            r#"print("You have already shot there.")"#,
            "print('already')\n            draw(shots - ({cell} - taken), taken)",
            "repeat-miss broken",
        ),
    ];
    let graded = assert_costs(&course, EXAMPLE, "", &cases);
    assert_eq!(graded[3]["diagnosis"][0], "overlap-accepted");
    insta::assert_snapshot!(feedback(&course, "overlaps"));
    assert!(feedback(&course, "crashes").contains("crashed at battleship.py:47: NameError"));
}

#[test]
#[ignore = "needs Java"]
fn java_plays_two_players_who_type_in_their_ships() {
    let cases = [
        (
            "corners",
            "<= 1 && Math.abs(other.col - cell.col) <= 1",
            "+ Math.abs(other.col - cell.col) <= 1",
            "ship-touching broken",
        ),
        (
            "throws",
            "cell.col < SIZE ? cell : null",
            "cell.col < SIZE ? cell : (new Cell[0])[0]",
            "off-board broken",
        ),
    ];
    let course = course_for("duel");
    assert_costs(&course, "console/duel/Duel.java", "--timeout 30", &cases);
    assert!(
        feedback(&course, "throws")
            .contains("crashed at Duel.java:20: java.lang.ArrayIndexOutOfBounds")
    );
    assert_eq!(course.list("class/sound"), ["Duel.java"]);
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_reads_files_is_run_again_for_each_shot() {
    let cases = [
        ("plays-on", "break", "pass", "after-the-end broken"),
        ("overlaps", "board - owners.keys()", "board", "ship-overlap broken"),
    ];
    let course = course_for("files");
    course.write("class/sound/shots.txt", "the learner's own");
    assert_costs(&course, "console/files/game.py", "", &cases);
    assert_eq!(course.read("class/sound/shots.txt"), "the learner's own");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Node"]
fn node_is_not_taken_to_wait_while_a_timer_is_due() {
    let course = course_for("timers");
    assert_costs(
        &course,
        "console/timers/game.mjs",
        "",
        &[("throws", "unhit.delete", "unhit.remove", "hit-and-miss broken")],
    );
    assert!(feedback(&course, "throws").contains("crashed at game.mjs:10: TypeError"));
    assert!(
        !course
            .read("grades/feedback/sound.tables.md")
            .contains("cannot tell when a program waits")
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C compiler"]
fn c_that_misbehaves_loses_only_its_own_line_and_leaves_nothing_running() {
    const AGAIN: &str = r#"puts("Again?");"#;
    let course = course_for("fixed");
    let pids = course.path("pids");
    let forks = format!(
        r#"if (!fork()) {{ setsid(); FILE *f = fopen({pids:?}, "a"); fprintf(f, "%d\n", getpid()); fclose(f); sleep(600); }} usleep(200000); {AGAIN}"#
    );
    let cases = [
        ("floods", AGAIN, r#"for (;;) puts("Again?");"#, "repeat-miss broken"),
        ("hangs", AGAIN, "for (;;);", "repeat-miss broken"),
        ("sleeps", AGAIN, "sleep(600);", "repeat-miss broken"),
        ("dawdles", AGAIN, r#"usleep(400000); puts("Again?");"#, ""),
        ("signals", AGAIN, r#"puts("Again?"); abort();"#, "repeat-miss broken"),
        ("exits", AGAIN, r#"puts("Again?"); exit(0);"#, "repeat-miss broken"),
        ("forks", AGAIN, &forks, ""),
        ("loops-at-the-end-of-input", "exit(1)", "continue", ""),
        (
            "loops-on-junk",
            r#"puts("Out of range.");"#,
            r#"do puts("Out of range."); while (strchr(line, '?'));"#,
            "bad-input broken",
        ),
        (
            "seventh-column",
            "line[0] <= '6'",
            "line[0] <= (*what == 'C' ? '7' : '6')",
            "off-board broken",
        ),
    ];
    assert_costs(&course, "console/fixed/game.c", "--timeout 2 --unconfined", &cases);
    for (name, cause) in [
        ("floods", "more than 1 MB"),
        ("sleeps", "within 2 s"),
        ("signals", "crashed: Abort"),
        ("exits", "in the middle of the game"),
    ] {
        assert!(feedback(&course, name).contains(cause), "{}", feedback(&course, name));
    }
    let is_running = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    };
    assert!(!course.read("pids").lines().any(is_running));
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C compiler"]
fn a_failed_build_is_that_learners_result() {
    let course = course_for("fixed");
    course.edit("console/fixed/game.c", "class/typo/game.c", "int left[]", "int lft[]");
    let grade = |flags| {
        course.run(&format!(
            "grade --assignment {ASSIGNMENT} console/fixed class/typo --format json {flags}"
        ))
    };
    let graded = grade("").exits(0).json();
    assert_eq!(
        [&graded["submissions"][0]["score"], &graded["submissions"][1]["score"]],
        [1.0, 0.0]
    );
    let text = feedback(&course, "typo");
    let top = &text[..text.find("Score").unwrap()];
    assert!(top.contains("the build failed") && top.contains("game.c:23:"), "{text}");

    course.edit(ASSIGNMENT, ASSIGNMENT, "build: cc", "build: sleep 600; cc");
    grade("--build-timeout 0.2").exits(1).says("the build did not finish within 0.2 s");
    course.edit(ASSIGNMENT, ASSIGNMENT, "build: sleep 600; cc", "build: no-such-compiler");
    grade("").exits(2).says("`no-such-compiler` is not installed");
}

#[test]
#[ignore = "needs Python"]
fn a_model_that_is_misread_shows_its_transcript_and_no_grade_is_written() {
    let course = starter();
    course.edit(ASSIGNMENT, ASSIGNMENT, "hit: Hit!", "hit: Struck").edit(
        ASSIGNMENT,
        ASSIGNMENT,
        r"miss: Miss\.",
        "miss: Miss|Hit",
    );
    let run = course.run(&format!("grade --assignment {ASSIGNMENT} adapter/example"));
    run.exits(2).says("typed \"").says("| Hit!").says("read: miss, by the pattern `Miss|Hit`");
    assert!(!course.path("grades").exists());
}

#[test]
#[ignore = "needs Python"]
fn verify_fuzz_and_a_maintainers_own_scenario_work_through_the_console() {
    let course = starter();
    course.write("own.yaml", "fixture: fleet-10x10\nsteps: [{attack: [9, 0], expect: {result: miss, cells: {'9,0': miss}}}]");
    let text = course.read(ASSIGNMENT);
    course.write(
        ASSIGNMENT,
        format!(
            "{}rubric: {{repeat-miss: 1, own.yaml: 1}}",
            &text[..text.find("rubric:").unwrap()]
        ),
    );
    in_example(&course, "verify --transcript")
        .exits(0)
        .says("typed \"J1\"")
        .says(r"read: miss, by the pattern `Miss\.`")
        .says("Score: 1.000");
    in_example(&course, "fuzz --games 2").exits(0);
    course.edit(EXAMPLE, EXAMPLE, "elif cell in shots", "elif False");
    in_example(&course, "fuzz --games 5").exits(1).says("repeat");
    in_example(&course, "verify --out out").exits(1);
    let reports = course
        .list("adapter/example/out")
        .into_iter()
        .map(|name| course.read(&format!("adapter/example/out/{name}")));
    assert!(reports.collect::<String>().contains("The transcript of step"));
}

#[test]
fn a_mistake_in_a_description_is_located() {
    let course = starter();
    for (old, new, message) in [
        ("hit: Hit!", "hit: Hit(", "the pattern `Hit(` cannot be read"),
        ("hit: Hit!", "hit: x*", "matches empty text"),
        ("hit: Hit!", "hti: Hit!", "did you mean `hit`"),
        ("{col:1}", "{column:1}", "unknown field `{column}`"),
        ("{col:1}", "{col:1", "is not closed"),
        ("{col:1}", "{col:one}", "names no first row or column"),
        ("{col:1}", "", "must say both a row and a column"),
        (r#""{first} {direction}""#, "{first} {direction}", "needs quotes"),
        ("start: [Ada]", "fleet_file: ../x", "inside the submission's folder"),
        ("[result, phase, board]", "[result, shots]", "showing `shots` needs `program:`"),
        ("edges: 1", "reset: 1", "reset"),
    ] {
        let text = course.read(ASSIGNMENT);
        let line = text[..text.find(old).unwrap()].matches('\n').count() + 1;
        course.edit(ASSIGNMENT, "bad.yaml", old, new);
        course
            .run("grade --assignment bad.yaml adapter/example")
            .exits(2)
            .says(message)
            .says(&format!("bad.yaml:{line}:"));
    }
}
