//! A learner can see a fault happen from the feedback alone, in every format.

use crate::support::{Folder, Output};

const GAME: &str = "adapter/example/battleship.py";

fn course(adapter: &str) -> Folder {
    let course = Folder::with_programs(&format!("--adapter {adapter}"));
    course.edit("assignment.yaml", "assignment.yaml", "model:", "# model:");
    course
}

fn verify(course: &Folder, flags: &str) -> Output {
    course.run_in("adapter/example", &format!("verify --assignment ../../assignment.yaml {flags}"))
}

/// Returns the lines of the first listing, without what the game said.
fn steps(feedback: &str) -> Vec<&str> {
    let lines = feedback.lines().skip_while(|line| !line.starts_with("To see the problem")).skip(2);
    let lines = lines.map_while(|line| line.strip_prefix("    "));
    lines.map(|line| line.split("    ").next().unwrap()).collect()
}

fn run_script(course: &Folder, program: &str, file: &str, text: &str) -> String {
    course.write(&format!("adapter/example/{file}"), text);
    let mut command = std::process::Command::new(program);
    let output = command.arg(file).current_dir(course.path("adapter/example")).output().unwrap();
    Output::from(output).exits(0).out
}

#[test]
#[ignore = "needs Python and Node"]
fn the_calls_in_the_feedback_can_be_run_and_show_the_fault() {
    for (adapter, program, ending, import, print) in [
        ("python", crate::support::PYTHON, "py", "from battleship import *", "print"),
        ("node", "node", "mjs", "import { Gameboard } from './game.mjs';", "console.log"),
    ] {
        let course = course(adapter);
        let game = GAME.replace(".py", if adapter == "node" { ".js" } else { ".py" });
        course.edit(&game, &game, "\"repeat\"", "\"miss\"");
        course.write("adapter/example/game.mjs", course.read(&game));
        let run = verify(&course, "--filter repeat-hit").exits(1).says("(0 of 1 points)");
        assert!(!run.out.contains("repeat-miss"), "{}", run.out);
        let mut calls = steps(&run.out);
        let last = calls.pop().unwrap();
        assert_eq!(calls.last(), Some(&last));
        let script = format!("{import}\n{}\n{print}({last})\n", calls.join("\n"));
        assert_eq!(run_script(&course, program, &format!("try.{ending}"), &script).trim(), "miss");
        verify(&course, "--filter Border").exits(0).says("Score: 1.000 (1 of 1 points)");
        verify(&course, "--filter nothing").exits(2).says("no rubric line");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_hang_is_shortened_and_told_in_the_learners_own_cells() {
    let course = course("console");
    let settings = course.read("assignment.yaml").split("rubric:").next().unwrap().to_owned();
    course.write("assignment.yaml", settings + "timeout: 1\nrubric: {edges: 1}");
    course.edit(
        GAME,
        GAME,
        "shots.add(cell)",
        "shots.add(cell)\n            while cell == (9, 9): pass",
    );
    let run = verify(&course, "").exits(1).says("Shooting at the border: 0 of 1 points");
    let typed = steps(&run.out);
    assert_eq!((typed.len(), typed[0], typed[6]), (7, "Ada", "J10"));
}

#[test]
#[ignore = "needs Python"]
fn the_feedback_follows_the_assignment_and_is_the_same_in_every_format() {
    let course = course("python");
    course.edit("assignment.yaml", "assignment.yaml", "# repeat_says:", "repeat_says:");
    course.edit(GAME, GAME, "self.cells.difference(*self.ships.values())", "self.cells");
    let run = verify(&course, "--out ../../out --html").exits(1);
    let gradescope = verify(&course, "--format gradescope").out;
    course.run("grade --assignment assignment.yaml adapter/example --html").exits(0);
    let summary = course.path("summary.md");
    let mut github = course.command("verify --assignment ../../assignment.yaml --format github");
    github.current_dir(course.path("adapter/example")).env("GITHUB_STEP_SUMMARY", &summary);
    let github = Output::from(github.output().unwrap()).exits(1);
    let github = github.says("::notice title=Autograding complete::Points 15/20");
    let files = [
        "summary.md",
        "out/feedback.md",
        "out/report.html",
        "grades/class.html",
        "grades/feedback/example.md",
        "grades/feedback/example.html",
    ];
    for text in
        files.map(|file| course.read(file)).iter().chain([&run.out, &gradescope, &github.out])
    {
        for wanted in [
            "Your game said that this cell was already tried. It should have said that the shot missed.",
            "Your game accepted these ships. It should have refused them.",
            "! is two ships in one cell",
            "assignment.yaml --filter ship-overlap",
        ] {
            assert!(text.contains(wanted), "no {wanted:?} in {text}");
        }
        assert!(!text.contains("a refusal"), "{text}");
    }
    let feedback = course.read("grades/feedback/example.md");
    assert!(feedback.contains("the game must answer \"miss\"."), "{feedback}");
    for ours in ["phase", "attack", "setup", "adapter", "/"] {
        assert!(!feedback.contains(ours), "{ours:?} in {feedback}");
    }
}

#[test]
#[ignore = "needs Python"]
fn when_nothing_ran_the_cause_is_given_once() {
    let course = course("python");
    course.write(GAME, "def broken(");
    let run = verify(&course, "").exits(1);
    assert_eq!(run.out.matches("SyntaxError").count(), 1, "{}", run.out);
    assert!(!run.out.contains("blocked"), "{}", run.out);
    assert_eq!(verify(&course, "--format github").out.matches("::error").count(), 1);
}

#[test]
fn init_writes_a_classroom_workflow_and_an_autograder_for_its_adapter() {
    for (adapter, needed, needless) in [
        ("python", "install python3", "nodejs"),
        ("node", "nodejs", "python3"),
        ("page", "chrome.deb", "nodejs"),
    ] {
        let course = Folder::new();
        course.run(&format!("init --adapter {adapter} --gradescope")).exits(0);
        let setup = course.read("setup.sh");
        assert!(setup.contains(needed) && !setup.contains(needless), "{setup}");
        let workflow: serde_yaml::Value =
            serde_yaml::from_str(&course.read(".github/workflows/classroom.yml")).unwrap();
        let steps = workflow["jobs"]["run-autograding-tests"]["steps"].as_sequence().unwrap();
        assert_eq!(
            steps.last().unwrap()["run"],
            "fleetcheck verify --assignment assignment.yaml --format github"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_beginners_slip_is_named_with_its_fix() {
    let python = course("python");
    let right = python.read(GAME);
    python.write(GAME, right.replace("\"invalid\"", "\"off board\""));
    let run = verify(&python, "--filter off-board").exits(1);
    assert!(steps(&run.out).last().unwrap().starts_with("my_board.guess("), "{}", run.out);
    run.says("answered \"off board\", which is not").says("should have answered \"invalid\"");
    python.write(GAME, format!("{right}\nBoard.guess = lambda *_: print('miss')\n"));
    verify(&python, "--filter edges").exits(1).says("must return its answer");
    python.write(GAME, format!("{right}\ninput()\n"));
    verify(&python, "").exits(1).says("if __name__ == ");

    let console = course("console");
    console.edit(GAME, GAME, "You won", "You win");
    console.edit(GAME, GAME, "input(\"Play again? \")", "\"n\"");
    let run = verify(&console, "--filter game-end").exits(1).says("You win");
    run.says("without the words for a win").says("looks for \"You won\"");
    console.edit(GAME, GAME, "\"Miss.\"", "(\"Miss.\" if cell[0] else \"Hit!\")");
    verify(&console, "--filter edges").exits(1).says("looks for \"Miss.\"");
}
