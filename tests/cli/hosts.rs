//! The Node and Python hosts, on programs in the styles that learners write.

use crate::support::{Folder, Output, PYTHON, repository};

const NODE_HOST: &str = "node {course}/adapter/host.mjs";

fn verify(course: &Folder, program: &str, command: &str, narrowing: &str) -> Output {
    course.run_in(program, &format!("verify {narrowing} --target '{command}' --format json"))
}

/// The example passes, a swapped adapter is told so, and a file that does not load refuses nothing.
fn check_template(language: &str, host: &str, ending: &str, [straight, swapped]: [&str; 2]) {
    let course = Folder::with_programs(&format!("--adapter {language}"));
    let run = |narrowing| verify(&course, "adapter/example", host, narrowing);
    run(
        "../../scenarios/fleet-6x6 ../../scenarios/fleet-10x10 --keys result,shots,phase,unchanged",
    )
    .exits(0);
    let bad_fleets = "../../scenarios/setup-errors/not-consecutive.yaml ../../scenarios/setup-errors/overlap.yaml";
    assert_eq!(run(bad_fleets).verdicts(), ["not-performed", "passed"]);

    let adapter = format!("adapter/adapter.{ending}");
    course.edit(&adapter, &adapter, straight, swapped);
    assert_eq!(run("../../scenarios/fleet-6x6").exits(1).diagnosis(), ["axes-swapped"]);

    course.write(&format!("adapter/example/battleship.{}", ending.replace('m', "")), "class {");
    assert_eq!(run(bad_fleets).exits(1).says("SyntaxError").verdicts(), ["error", "error"]);
}

#[test]
#[ignore = "needs Node"]
fn the_node_template_works_as_written() {
    check_template(
        "node",
        NODE_HOST,
        "mjs",
        ["receiveAttack(row, col)", "receiveAttack(col, row)"],
    );
}

#[test]
#[ignore = "needs Python"]
fn the_python_template_works_as_written() {
    check_template(
        "python",
        &format!("{PYTHON} {{course}}/adapter/host.py"),
        "py",
        ["request.row, request.col", "request.col, request.row"],
    );
}

#[test]
#[ignore = "needs Node"]
fn a_bundled_game_that_returns_nothing_has_its_several_faults_named() {
    let course = Folder::with_programs("--adapter node");
    let run = course
        .run_in("bundled", &format!("verify --tag hunt --target '{NODE_HOST} adapter.mjs'"))
        .exits(1);
    insta::assert_snapshot!(run.out[run.out.find("Target:").unwrap()..]);
}

#[test]
#[ignore = "needs Node"]
fn a_correct_commonjs_game_with_a_flat_index_gets_no_invented_fault() {
    let course = Folder::with_programs("--adapter node");
    let run =
        verify(&course, "flat", &format!("{NODE_HOST} adapter.mjs"), "../scenarios/fleet-6x6")
            .exits(0)
            .json();
    assert!(run["summary"]["checks"]["loose"].as_u64() > Some(20), "{run:#}");
}

#[test]
#[ignore = "needs Node"]
fn a_game_loads_whichever_way_it_mixes_modules_and_page_code() {
    let course = Folder::with_programs("--adapter node");
    let class = course.read("adapter/example/battleship.js").replace("export class", "class");
    course
        .write("game/style.css", "a { b: c }")
        .write("game/package.json", r#"{"type": "module"}"#);
    for rest in [
        "require('./style.css'); module.exports = { version: 1 + 1, Gameboard };",
        "import './style.css'; module.exports = { Gameboard };",
        "export { Gameboard }; while (document.body.firstChild) document.body.removeChild(0); new Audio().play();",
        "exports.Gameboard = Gameboard; require('readline').createInterface(process.stdin).on('close', () => process.exit());",
    ] {
        course.write("game/battleship.js", format!("{class}\n{rest}"));
        verify(&course, "game", NODE_HOST, "../scenarios/fleet-6x6/repeat-on-miss.yaml").exits(0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_game_that_does_nothing_is_not_passed_for_changing_nothing() {
    let (course, game) =
        (Folder::with_programs("--adapter python"), "adapter/example/battleship.py");
    let run =
        |narrowing| verify(&course, "adapter/example", &format!("{PYTHON} ../host.py"), narrowing);
    course.edit(game, game, "all(ship", "any(ship");
    assert_eq!(run("../../scenarios/fleet-6x6").diagnosis(), ["wins-on-first-sinking"]);
    course.edit(game, game, "self.shots.add((row, col))", "pass");
    run("../../scenarios/fleet-6x6 --tag repeat,terminal --keys unchanged")
        .exits(1)
        .says("nothing was checked");
    course.edit(game, game, "if self.all_sunk():", "if missing:");
    assert_eq!(
        run("../../scenarios/fleet-6x6 --tag invalid --keys result").verdicts(),
        ["error"; 6]
    );
}

#[test]
#[ignore = "needs Node"]
fn a_page_script_is_judged_by_what_it_prints() {
    let course = Folder::with_programs("--adapter node");
    let run = verify(
        &course,
        "page-script",
        &format!("{NODE_HOST} adapter.mjs"),
        "../scenarios/fleet-6x6",
    );
    assert_eq!(
        run.exits(1).diagnosis(),
        ["attack-after-win", "invalid-counts-as-miss", "repeat-miss-counts-as-new"]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_printing_game_with_global_state_is_judged_in_a_fresh_process() {
    let course = Folder::with_programs("--adapter python");
    let run = verify(
        &course,
        "letters",
        &format!("{PYTHON} ../adapter/host.py adapter.py"),
        "../scenarios/fleet-6x6 --tag repeat,invalid,terminal",
    );
    let run = run.exits(1).says(r#""verdict_when_reused": "failed""#);
    assert_eq!(
        run.verdicts()
            .iter()
            .filter(|verdict| ["failed", "error"].contains(&verdict.as_str()))
            .count(),
        1
    );
    assert_eq!(run.diagnosis(), ["attack-after-win"]);
    assert_eq!(course.list("letters"), ["adapter.py", "game.py"]);
}

/// A course keeps the host and the adapter that `init` wrote for it, whichever release that was.
fn check_released(command: &str, language: &str) {
    let saved = repository().join("tests/saved");
    check_host(command, &saved.join("1/hosts").join(language));
    check_host(command, &saved.join("2/courses").join(language).join("adapter"));
}

fn check_host(command: &str, hosts: &std::path::Path) {
    let course = Folder::with_programs("");
    let run = course
        .command(&format!(
            "verify {} --keys result,shots,phase,unchanged --format json",
            shlex::try_quote(course.path("scenarios/fleet-6x6").to_str().unwrap()).unwrap()
        ))
        .args(["--target", command])
        .current_dir(hosts.join("example"))
        .output();
    let summary = &Output::from(run.unwrap()).exits(0).json()["summary"];
    assert!(summary["passed"].as_u64() > Some(10) && summary["checks"]["loose"] == 0, "{summary}");
}

#[test]
#[ignore = "needs Python"]
fn the_released_python_host_still_works() {
    check_released(&format!("{PYTHON} ../host.py"), "python");
}

#[test]
#[ignore = "needs Node"]
fn the_released_node_host_still_works() {
    check_released("node ../host.mjs", "node");
}

#[test]
#[ignore = "needs Node"]
fn re_exports_a_window_guard_and_an_adapter_in_another_folder_load() {
    let course = Folder::with_programs("--adapter node");
    let example = course.read("adapter/example/battleship.js").replace("export class", "class");
    let game = format!(
        "{}\nmodule.exports = {{ Gameboard }};",
        example.split("module.exports").next().unwrap()
    );
    let by_tsc = r#"Object.defineProperty(exports, "__esModule", { value: true });
        const inner = require("./inner"); Object.defineProperty(exports, "Gameboard", { enumerable: true, get: () => inner.Gameboard });"#;
    let guarded = game.replace(
        "module.exports",
        "if (typeof window !== 'undefined') window.Gameboard = Gameboard; else module.exports",
    );
    for (name, text) in [
        ("passed-on", "module.exports = require('./inner');"),
        ("by-tsc", by_tsc),
        ("guarded", &guarded),
    ] {
        course
            .write(&format!("class/{name}/battleship.js"), text)
            .write(&format!("class/{name}/inner.js"), &game);
    }
    course.write(
        "other/mine.mjs",
        format!(
            "import {{ printed }} from './tools.mjs';\nprinted();\n{}",
            course.read("adapter/adapter.mjs")
        ),
    );
    course.edit(
        "assignment.yaml",
        "assignment.yaml",
        "host.mjs",
        "host.mjs {course}/other/mine.mjs",
    );
    assert_eq!(
        course
            .run("grade --assignment assignment.yaml class/*")
            .exits(0)
            .out
            .matches("1.000")
            .count(),
        3
    );
    let alone = std::process::Command::new("node")
        .arg("../host.mjs")
        .current_dir(course.path("adapter/example"))
        .output();
    assert_eq!(Output::from(alone.unwrap()).err, "");
}

#[test]
#[ignore = "needs Python with NumPy"]
fn numpy_integers_and_a_learners_own_host_module_are_read() {
    let course = Folder::with_programs("--adapter python");
    course.edit(
        "adapter/adapter.py",
        "adapter/adapter.py",
        "len(game.shots)",
        "numpy.int64(len(game.shots))",
    );
    course.edit(
        "adapter/adapter.py",
        "adapter/adapter.py",
        "from battleship",
        "import numpy\nfrom host import on_board\nfrom battleship",
    );
    course
        .write("class/a/host.py", course.read("adapter/example/battleship.py"))
        .write("class/a/battleship.py", "from host import Board");
    course.write("a.yaml", "fixture: fleet-10x10\nprogram: python3 {course}/adapter/host.py\nshows: [result, shots]\nrubric: {hit-and-miss: 1}");
    course.run("grade --assignment a.yaml class/a").exits(0).says("1.000");
}
