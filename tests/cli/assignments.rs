//! `grade`, `verify` and `fuzz` with `--assignment`, on games written apart from the fault catalogue.

use serde_json::{Value, json};

use crate::support::{Folder, Output, PYTHON};

const EXAMPLE: &str = "adapter/example/battleship.py";
const GRADE: &str = "grade --assignment assignment.yaml";

/// What to change in the example for each fault.
const FAULTS: &[(&str, &str, &str)] = &[
    ("crashes-on-repeat", r#"return "repeat""#, "return REPEAT"),
    ("refuses-by-raising", r#"return "repeat""#, r#"raise TypeError("again")"#),
    (
        "shares-shots",
        "self.shots: set[tuple[int, int]] = set()",
        "self.shots = Board.__dict__.get('all') or setattr(Board, 'all', {(-1, -1)}) or Board.all",
    ),
    (
        "says-everything",
        "if self.all_sunk():",
        "return ['miss', 'hit', 'sunk', 'repeat', 'invalid', 'ignored']\n        if self.all_sunk():",
    ),
    ("refuses-last-row", "if not ship <=", "if max(ship)[0] == max(self.cells)[0] or not ship <="),
    ("plays-on", "if self.all_sunk():", "if False:"),
    ("any-sinking-wins", "all(ship", "any(ship"),
    ("repeat-is-a-miss", r#"return "repeat""#, r#"return "miss""#),
    ("overlaps", "self.cells.difference(*self.ships.values())", "self.cells"),
    ("sinks-at-once", "if ship <= self.shots else", "if True else"),
    (
        "wraps-negatives",
        "if (row, col) not in self.cells:",
        "row = row + 10 if row in range(-10, 0) else row\n        if (row, col) not in self.cells:",
    ),
    (
        "hangs-on-junk",
        "if (row, col) not in self.cells:",
        "while row == '?':\n            pass\n        if (row, col) not in self.cells:",
    ),
    (
        "unsteady",
        r#"return "invalid""#,
        "import os, sys\n            once = os.path.dirname(sys.argv[0]) + '/../once'\n            if col == 10 and not os.path.exists(once):\n                open(once, 'w').close()\n                return 'miss'\n            return 'invalid'",
    ),
];

fn course() -> Folder {
    let course = Folder::new();
    course.run("init --adapter python").exits(0);
    course.edit("assignment.yaml", "assignment.yaml", "python3", PYTHON);
    course
}

/// Writes the example with these faults, and returns its folder.
fn submit(course: &Folder, names: &str) -> String {
    let file = format!("class/{names}/battleship.py");
    course.write(&file, course.read(EXAMPLE));
    for name in names.split('+').filter(|name| *name != "right") {
        let (_, old, new) = FAULTS.iter().find(|(own, ..)| *own == name).unwrap();
        course.edit(&file, &file, old, new);
    }
    format!("class/{names}")
}

fn grade(course: &Folder, submissions: &[&str]) -> Vec<Value> {
    let folders: Vec<_> = submissions.iter().map(|names| submit(course, names)).collect();
    // The flaky fault needs a file that outlives its game, which the sandbox would put back.
    let run = course
        .run(&format!("{GRADE} {} --timeout 2 --unconfined --format json", folders.join(" ")));
    run.exits(0).json()["submissions"].as_array().unwrap().clone()
}

/// Each line that does not hold, with its verdict.
pub fn lost(graded: &Value) -> String {
    let lost =
        graded["criteria"].as_array().unwrap().iter().filter(|line| line["verdict"] != "holds");
    lost.map(|line| {
        format!("{} {}", line["name"].as_str().unwrap(), line["verdict"].as_str().unwrap())
    })
    .collect::<Vec<_>>()
    .join(", ")
}

#[test]
#[ignore = "needs Python"]
fn each_fault_costs_its_own_lines() {
    let course = course();
    let cases = [
        ("right", ""),
        ("refuses-by-raising", ""),
        ("crashes-on-repeat", "repeat-miss broken, repeat-hit broken, repeat-sunk broken"),
        ("shares-shots", "new-game broken"),
        ("shares-shots+overlaps", "new-game broken, ship-overlap broken"),
        ("refuses-last-row", "legal-fleets broken"),
        ("hangs-on-junk", "bad-input broken"),
        ("sinks-at-once", "sinking broken, repeat-hit blocked, repeat-sunk blocked"),
        ("unsteady", "off-board broken"),
        (
            "any-sinking-wins",
            "sinking blocked, repeat-sunk broken, game-end broken, after-the-end blocked",
        ),
    ];
    let graded = grade(&course, &cases.map(|(names, _)| names));
    assert_eq!(graded.iter().map(lost).collect::<Vec<_>>(), cases.map(|(_, lost)| lost));
    assert_eq!((&graded[0]["score"], &graded[2]["score"]), (&json!(1.0), &json!(17.0 / 20.0)));
    let steps = graded[2]["criteria"][3]["steps"].as_array().unwrap();
    assert!(steps.len() == 2 && steps[0] == steps[1], "{steps:?}");
    insta::assert_snapshot!(course.read("grades/feedback/crashes-on-repeat.md"));
    assert!(course.read("grades/feedback/unsteady.md").contains("flaky: miss instead of invalid"));
    assert!(course.read("grades/class.md").contains("| repeat-miss | 1 | 10% |"));
}

#[test]
#[ignore = "needs Python"]
fn pairs_of_faults_are_named_and_nothing_else_is() {
    let cases = [
        ("plays-on+overlaps", json!(["attack-after-win", "overlap-accepted"])),
        (
            "repeat-is-a-miss+wraps-negatives",
            json!(["negative-index-wraps", "repeat-answered-as-miss"]),
        ),
        (
            "any-sinking-wins+wraps-negatives",
            json!(["wins-on-first-sinking", "negative-index-wraps"]),
        ),
        ("crashes-on-repeat+plays-on", json!(["attack-after-win"])),
        ("sinks-at-once+overlaps", json!(["sinks-on-first-hit"])),
        ("shares-shots+plays-on", json!(["attack-after-win"])),
    ];
    let course = course();
    let graded = grade(&course, &cases.each_ref().map(|(names, _)| *names));
    assert_eq!(
        graded.iter().map(|it| &it["diagnosis"]).collect::<Vec<_>>(),
        cases.iter().map(|(_, named)| named).collect::<Vec<_>>()
    );
    // Lines that another line blocks get no section of their own.
    let feedback = course.read("grades/feedback/sinks-at-once-overlaps.md");
    assert!(feedback.contains("| blocked |"), "{feedback}");
    assert!(feedback.matches("\n## ").count() <= feedback.matches("| broken |").count());
}

#[test]
#[ignore = "needs Python"]
fn counting_hits_and_keeping_shots_over_a_reset_is_not_taken_for_sinking_at_once() {
    let course = course();
    course.write(
        "adapter/example/battleship.py",
        "\
class Board:
    def __init__(self, rows, cols):
        self.owners, self.ships, self.shots = {}, {}, set()
    def place(self, name, length, row, col, down):
        self.ships[name] = length
        self.owners.update({(row + n * down, col + n * (not down)): name for n in range(length)})
    def all_sunk(self):
        return all(left <= 0 for left in self.ships.values())
    def guess(self, row, col):
        name = self.owners.get((row, col))
        if self.ships[name] <= 0 if name else (row, col) in self.shots:
            return 'repeat'
        self.shots.add((row, col))
        if name:
            self.ships[name] -= 1
        return 'miss' if not name else 'hit' if self.ships[name] else 'sunk'
",
    );
    course.write(
        "adapter/adapter.py",
        course.read("adapter/adapter.py") + "def reset(game, request):\n    return 'reset'\n",
    );
    let named = || {
        let tags = "basics,sinking,repeat,reset";
        let verify = format!(
            "verify ../../scenarios/fleet-6x6 --tag {tags} --target '{PYTHON} ../host.py' --format json"
        );
        course.run_in("adapter/example", &verify).exits(1).diagnosis()
    };
    assert_eq!(named(), ["reset-keeps-shots", "repeat-hit-damages-again"]);

    // Nor is a game that does not count its misses taken to end too soon.
    course.edit(EXAMPLE, EXAMPLE, "self.shots.add", "name and self.shots.add");
    let named = named();
    assert!(named.contains(&"repeat-hit-damages-again".into()), "{named:?}");
    assert!(!named.iter().any(|fault| fault.contains("first")), "{named:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_list_of_every_result_earns_nothing_and_is_never_green() {
    let course = course();
    assert_eq!(grade(&course, &["says-everything"])[0]["score"], 0.0);
    let target = format!("--target '{PYTHON} {{course}}/adapter/host.py'");
    let run = |arguments: &str| course.run_in("class/says-everything", arguments);
    run(&format!("verify ../../scenarios/fleet-6x6 --tag basics --keys result {target}"))
        .exits(1)
        .says("nothing was checked");
    run(&format!("fuzz fleet-6x6 --games 3 --keys result {target}")).exits(1);
    run("verify --assignment ../../assignment.yaml").exits(1);
    let by_scenario = run(&format!(
        "grade . --scenarios ../../scenarios/fleet-6x6 {target} --format json --out ../../other"
    ))
    .exits(0);
    assert_eq!(
        by_scenario.says("No submission shows `result`").json()["submissions"][0]["score"],
        0.0
    );
}

#[test]
#[ignore = "needs Python"]
fn verify_and_fuzz_take_the_assignment_in_every_format() {
    let course = course();
    let (right, wrong) = (submit(&course, "right"), submit(&course, "plays-on"));
    let run = |folder: &str, command: &str| {
        course.run_in(folder, &format!("{command} --assignment ../../assignment.yaml"))
    };
    run(&right, "verify").exits(0).says("Score: 1.000").says("checks matched (100%)");
    insta::assert_snapshot!(crate::support::on_any_system(
        &run(&wrong, "verify --out out").exits(1).out.replace('\\', "/")
    ));
    assert!(
        course
            .read(&format!("{wrong}/out/test-results.md"))
            .contains("Not passed: a rubric line does not hold")
    );
    let document = run(&wrong, "verify --format json").exits(1).json();
    assert_eq!(
        (lost(&document), &document["score"]),
        ("after-the-end broken".into(), &json!(0.95))
    );
    let tests = &run(&wrong, "verify --format gradescope").json()["tests"];
    assert_eq!((&tests[0]["score"], &tests[9]["status"]), (&json!(3.0), &json!("failed")));
    run(&wrong, "verify --format github")
        .exits(1)
        .says("title=after-the-end::Shooting after the end: 0 of 1 points");
    run(&wrong, "verify --format junit").exits(1).says("<failure");

    run(&right, "fuzz --games 20").exits(0);
    run(&wrong, "fuzz --games 20").exits(1).says("attack-after-win");
    course.edit("assignment.yaml", "assignment.yaml", "after-the-end: 1", "");
    run(&wrong, "fuzz --games 20").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn the_maintainers_mistakes_stop_the_run_and_a_learners_do_not() {
    let stops = |file: &str, old: &str, new: &str, has_model: bool| -> Output {
        let course = course();
        let right = submit(&course, "right");
        course.edit(file, file, old, new);
        if !has_model {
            course.edit("assignment.yaml", "assignment.yaml", "model: adapter/example", "");
        }
        let run = course.run(&format!("{GRADE} {right}")).exits(2);
        assert!(!course.path("grades").exists());
        run
    };
    for has_model in [true, false] {
        stops(
            "assignment.yaml",
            &format!("program: {PYTHON}"),
            "program: no-such-python",
            has_model,
        )
        .says("`no-such-python` is not installed");
        stops("adapter/adapter.py", "request.row, request.col", "row, col", has_model)
            .says("the adapter crashed at adapter.py:");
        stops(
            "adapter/adapter.py",
            "return game.guess(request.row, request.col)",
            "raise RuntimeError('to do')",
            has_model,
        );
    }
    stops(EXAMPLE, "if self.all_sunk():", "if False:", true)
        .says("loses 1 of the 14 rubric lines")
        .says("miss instead of ignored");

    let course = course();
    for name in ["a", "b", "c"] {
        course.write(&format!("class/{name}/battleship.py"), "class Board:\n    def guess(:");
    }
    course
        .run(&format!("{GRADE} class/a class/b class/c"))
        .exits(0)
        .says("3 of 3 submissions lose 14 lines the same way");
    assert!(
        course
            .read("grades/feedback/a.md")
            .lines()
            .nth(2)
            .unwrap()
            .contains("does not load at battleship.py:2: SyntaxError")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_course_says_what_is_alike_what_a_repeat_says_and_adds_scenarios_of_its_own() {
    let course = course();
    course.write(
        "own.yaml",
        "fixture: fleet-6x6\nsteps: [{attack: [1, 1], expect: {result: hit, shots: 9}}]",
    );
    course.write("assignment.yaml", format!("fixture: fleet-6x6\nfleet: fixed\nprogram: {PYTHON} {{course}}/adapter/host.py\nalike: [[hit, sunk]]\nrepeat_says: {{miss: miss}}\nrubric: {{hit-and-miss: 1, repeat-miss: 1, repeat-hit: 1, own.yaml: 1}}"));
    let graded = grade(&course, &["sinks-at-once", "repeat-is-a-miss", "refuses-by-raising"]);
    assert_eq!(
        graded.iter().map(lost).collect::<Vec<_>>(),
        ["repeat-miss broken", "repeat-hit broken", "repeat-miss broken"]
    );
    assert!(
        course
            .read("grades/feedback/sinks-at-once.md")
            .contains("Your game gave the number of shots as 1. It should have given 9.")
    );
}

#[test]
#[ignore = "needs Node"]
fn the_node_example_scores_1() {
    let course = Folder::new();
    course.run("init --adapter node").exits(0);
    assert_eq!(
        course.run(&format!("{GRADE} adapter/example --format json")).exits(0).json()["submissions"]
            [0]["score"],
        1.0
    );
}

#[test]
fn a_mistake_in_the_file_is_shown_at_its_line() {
    for (text, message) in [
        ("rubrik: {edges: 1}", "did you mean `rubric`?"),
        ("rubric: {sinkng: 1}", "did you mean `sinking`?"),
        ("rubric: {edges: lots}", "must be a number"),
        ("rubric: {edges: 0}", "gives no points"),
        ("rubric: {edges: 1, Edges: 2}", "duplicate key"),
        ("rubric: {own/x.yaml: 1}", "there is no own/x.yaml"),
        ("rubric: {turns: 1}", "needs two players"),
        ("rubric: {game-end: 1}", "needs `phase` or `winner` in `shows`"),
        ("rubric: {ship-touching: 1}", "needs a rule against touching"),
        ("rubric: {legal-fleets: 1}\nfleet: fixed", "needs `fleet: given`"),
        ("rubric: {sinking: 1}\nalike: [[hit, sunk]]", "not to be `alike`"),
        ("alike: [[hit, miss]]\nrubric: {edges: 1}", "must be told apart"),
        ("shows: [resalt]\nrubric: {edges: 1}", "did you mean `result`?"),
        ("shows: [points]\nrubric: {edges: 1}", "have no `points`"),
        ("model: {course}/solution\nrubric: {edges: 1}", "`{course}` needs quotes"),
        ("model: nowhere\nrubric: {edges: 1}", "there is no folder"),
    ] {
        let course = Folder::new();
        course.write("assignment.yaml", format!("fixture: fleet-6x6\nprogram: x\n{text}\n"));
        course.run(&format!("{GRADE} .")).exits(2).says(message).says("assignment.yaml:3:");
    }
}

#[test]
fn the_starter_assignment_fits_its_schema() {
    let course = course();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("schema.json", course.run("schema assignment").exits(0).json()).unwrap();
    let schema = compiler.compile("schema.json", &mut schemas).unwrap();
    let fits =
        |text: String| schemas.validate(&serde_yaml::from_str(&text).unwrap(), schema).is_ok();
    assert!(
        fits(course.read("assignment.yaml"))
            && !fits(course.read("assignment.yaml").replace("shows:", "show:"))
    );
}

#[test]
fn a_shot_in_the_wrong_notation_is_warned_of_and_not_blessed_past() {
    let scenario = "fixture: fleet-6x6\nsteps:\n  - attack: B2\n    expect: {phase: playing}\n  - attack: [0, 0]\n    expect: {shots: SHOTS}\n";
    Folder::course(scenario.replace("SHOTS", "1"))
        .run("verify")
        .exits(0)
        .says("step 1 comes back `invalid`")
        .says("a row and a column");
    let course = Folder::course(scenario.replace("SHOTS", "2"));
    course.run("verify --bless").exits(1).says("usually a typo");
    assert_eq!(course.read("scenarios/a.yaml"), scenario.replace("SHOTS", "2"));
}

#[test]
#[ignore = "needs Python"]
fn a_submissions_log_tells_each_command_and_why_a_failure_was_tried_again() {
    let course = Folder::with_programs("--adapter python");
    let example = course.read("adapter/example/battleship.py");
    course
        .write("class/ada/battleship.py", example.replace("\"repeat\"", "\"miss\""))
        .write("assignment.yaml", course.read("assignment.yaml") + "\nbuild: echo built\n");
    course.run("grade --assignment assignment.yaml class/ada").exits(0);
    let log = course.read("grades/logs/ada.log");
    for expected in [
        "Starting the build `echo built`.",
        "The process of the build `echo built` ended",
        "Starting the program `",
        "is tried again in a new process, since an earlier game may have caused its failure",
        "The line repeat-miss is broken",
    ] {
        assert!(log.contains(expected), "no {expected:?} in\n{log}");
    }
}
