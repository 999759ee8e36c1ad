//! The Java host, on a small class of edited examples.

use crate::host_support::assert_each_is_charged_for_their_own_fault;
use crate::support::Folder;

const EXAMPLE: &str = "adapter/example/Board.java";
const ADAPTER: &str = "adapter/Adapter.java";
const INVALID: &str = r#"return "invalid";"#;
const GRADE: &str = "grade --assignment small.yaml --format json";

/// Each submission costs a build and several starts of Java, so the rubric is short.
fn small_course() -> Folder {
    let course = Folder::with_programs("--adapter java");
    let starter = course.read("assignment.yaml");
    let (head, _) = starter.split_once("\nmodel:").unwrap();
    course.write("small.yaml", format!("{head}\nrubric: {{off-board: 1, new-game: 1}}\n"));
    course
}

/// A learner, the text that they change in the example, its replacement, their lost lines, and a part
/// of their feedback.
#[rustfmt::skip]
const CLASS: &[[&str; 5]] = &[
    ["crash", INVALID, "return List.of(\"a\").get(9);", "off-board broken", "crashed at src/Board.java:46"],
    ["misnamed", "guess(", "Guess(", "off-board blocked, new-game blocked", "your class Board has no method guess(int, int); it has Guess("],
    ["noisy", INVALID, "System.out.print(\"{\"); new java.util.Scanner(System.in).hasNext(); System.exit(0); return null;", "", "1.000"],
    ["refusal", INVALID, "throw new ArrayIndexOutOfBoundsException(row);", "", "1.000"],
    ["shared", "final Set<List<Integer>> shots", "static Set<List<Integer>> shots", "new-game broken", "Board myBoard = new Board(10, 10);"],
    ["typo", INVALID, "return invalid;", "off-board blocked, new-game blocked", "src/Board.java:46: error: cannot find symbol"],
];

#[test]
#[ignore = "needs Java"]
fn each_java_learner_is_charged_only_for_their_own_fault() {
    assert_each_is_charged_for_their_own_fault(
        &small_course(),
        GRADE,
        EXAMPLE,
        "src/Board.java",
        CLASS,
    );
}

#[test]
#[ignore = "needs Java"]
fn the_java_example_scores_1_in_any_package_and_a_faulty_adapter_stops_the_run() {
    let course = small_course();
    let packaged = course.read(EXAMPLE).replace("public ", "");
    course
        .write(
            "class/a/src/sea/Board.java",
            [&b"package sea; // \xe9\n"[..], packaged.as_bytes()].concat(),
        )
        .write("class/a/test/BoardTest.java", "import org.junit.Test; class BoardTest {}")
        .write("class/a/src/module-info.java", "module sea { requires junit; }")
        .write("class/a/__MACOSX/Board.java", "junk");
    course.run_in("class/a", "verify --assignment ../../assignment.yaml").exits(0);

    let grade = format!("{GRADE} class/a");
    course.edit(ADAPTER, ADAPTER, "request.rows()", "request.ships().get(99)");
    course.run(&grade).exits(2).says("the adapter crashed at Adapter.java:23");
    course.edit(ADAPTER, ADAPTER, "get(99)", "gte(0)");
    course.run(&grade).exits(2).says("Adapter.java:23: it does not compile");
}
