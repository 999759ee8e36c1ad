//! The Ruby host, on a small class of edited examples.

use crate::host_support::assert_each_is_charged_for_their_own_fault;
use crate::support::Folder;

const EXAMPLE: &str = "adapter/example/battleship.rb";
const ADAPTER: &str = "adapter/adapter.rb";
const INVALID: &str = "return :invalid";
const GRADE: &str = "grade --assignment small.yaml --format json";

fn small_course() -> Folder {
    let course = Folder::with_programs("--adapter ruby");
    let starter = course.read("assignment.yaml");
    let (head, _) = starter.split_once("\nmodel:").unwrap();
    course.write("small.yaml", format!("{head}\nrubric: {{off-board: 1, new-game: 1}}\n"));
    course
}

/// A learner, the text that they change in the example, its replacement, their lost lines, and a part
/// of their feedback.
#[rustfmt::skip]
const CLASS: &[[&str; 5]] = &[
    ["crash", INVALID, "Integer('x')", "off-board broken", "crashed at lib/battleship.rb:24"],
    ["misnamed", "def guess", "def guesss", "off-board blocked, new-game blocked", "your class Board has no method guess; it has guesss(row, col)"],
    ["noisy", "cell = [row, col]", "require 'pry'; print '{'; gets; binding.pry; cell = [row, col]", "", "1.000"],
    ["refusal", INVALID, "raise ArgumentError", "", "1.000"],
    ["shared", "@shots = Set.new", "@shots = (@@shots ||= Set.new)", "new-game broken", "my_board = Board.new(10, 10)"],
    ["typo", INVALID, "return }", "off-board blocked, new-game blocked", "lib/battleship.rb:24"],
];

#[test]
#[ignore = "needs Ruby"]
fn each_ruby_learner_is_charged_only_for_their_own_fault() {
    assert_each_is_charged_for_their_own_fault(
        &small_course(),
        GRADE,
        EXAMPLE,
        "lib/battleship.rb",
        CLASS,
    );
}

#[test]
#[ignore = "needs Ruby"]
fn the_ruby_example_scores_1_from_lib_and_a_faulty_adapter_stops_the_run() {
    let course = small_course();
    course
        .write("class/a/lib/board.rb", course.read(EXAMPLE))
        .write("class/a/battleship.rb", "require './lib/board'");
    course.run_in("class/a", "verify --assignment ../../assignment.yaml").exits(0);

    course.edit(ADAPTER, ADAPTER, "request.board.rows", "request.board.rwos");
    course.run(&format!("{GRADE} class/a")).exits(2).says("the adapter crashed at adapter.rb:23");
}
