//! `fleetcheck verify --target`, against programs that speak the protocol themselves.

use crate::support::{Folder, HIT, Output, PYTHON, eventually, steps};

/// Runs these scenarios against a program that gives fixed replies.
fn scripted(scenarios: &[&str], replies: &[&str], flags: &str) -> (Folder, Output) {
    let folder = Folder::with_programs("");
    folder.write("a.yaml", scenarios.join("---\n"));
    let command =
        format!("{PYTHON} scripted.py {}", shlex::try_join(replies.iter().copied()).unwrap());
    let run = folder.run(&format!(
        "verify a.yaml --target {} --out out {flags}",
        shlex::try_quote(&command).unwrap()
    ));
    (folder, run)
}

#[track_caller]
fn verdict(scenario: &str, replies: &[&str]) -> String {
    scripted(&[scenario], replies, "--format json").1.verdicts().remove(0)
}

#[test]
#[ignore = "needs Python"]
fn a_correct_program_of_all_four_rule_sets_matches_all_that_it_shows() {
    let course = Folder::with_programs("");

    let run = course
        .run(&format!("verify --target '{PYTHON} all-rules/game.py' --format json"))
        .exits(0)
        .json();
    assert_eq!(
        run["not_shown"],
        serde_json::json!(["events", "focus", "overflow", "via", "viewport"])
    );
    let unplayed = run["scenarios"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|scenario| scenario["verdict"] == "not-performed");
    assert!(
        unplayed.map(|scenario| &scenario["file"]).eq(["scenarios/setup-errors/bad-scheme.yaml"])
    );
    assert_eq!(run["summary"]["checks"]["loose"], 0);
    assert!(!course.path("reports").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_shows_nothing_or_refuses_everything_passes_nothing() {
    for reply in [
        "{}",
        r#"{"unsupported": true}"#,
        r#"{"state": 1, "unchanged": true}"#,
        r#"{"error": "no"}"#,
        r#"{"turn": 1}"#,
    ] {
        let run = Folder::with_programs("").run(&format!(
            r#"verify --tag hunt --format json --target "{PYTHON} scripted.py '{}'""#,
            reply.replace('"', "\\\"")
        ));
        let summary = &run.exits(1).json()["summary"];
        assert_eq!((&summary["passed"], &summary["partial"]), (&0.into(), &0.into()), "{reply}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_unsure_answer_is_loose_and_a_skipped_action_unchecks_what_it_would_have_changed() {
    let hit = steps("{attack: [1, 1], expect: {result: hit, cells: {'1,1': hit}}}");
    assert_eq!(
        verdict(&hit, &["{}", r#"{"result": ["hit", "sunk"], "board": ["......", ".X...."]}"#]),
        "partial"
    );
    assert_eq!(verdict(&hit, &["{}", r#"{"result": ["miss", "sunk"]}"#]), "failed");
    assert_eq!(verdict(&hit, &["{}", r#"{"board": ["......", ".Q...."]}"#]), "failed");
    assert_eq!(verdict(&hit, &["{}", r#"{"error": "oops"}"#]), "failed");
    assert_eq!(
        verdict(&steps("{attack: x, expect: {result: invalid}}"), &["{}", r#"{"error": "oops"}"#]),
        "partial"
    );

    let (lacking, shot) = (r#"{"unsupported": STARTED}"#, r#"{"result": "hit", "shots": 1}"#);
    let after_reset = steps(
        "{attack: [1, 1], expect: {shots: 1}}, reset, {attack: [0, 0], expect: {result: miss}}",
    );
    assert_eq!(verdict(&after_reset, &["{}", shot]), "failed");
    assert_eq!(verdict(&after_reset, &[lacking, shot]), "partial");
    assert_eq!(verdict(&after_reset.replace("reset", "tick"), &[lacking, shot]), "failed");
}

#[test]
#[ignore = "needs Python"]
fn a_fixed_board_is_not_blamed_for_its_own_size() {
    let (larger, smaller) =
        (r#"{"size": {"rows": 10, "cols": 10}}"#, r#"{"size": {"rows": 5, "cols": 5}}"#);
    let past = |at| steps(&format!("{{attack: {at}, expect: {{result: invalid}}}}"));
    assert_eq!(verdict(&past("[6, 0]"), &[larger, r#"{"result": "miss"}"#]), "not-performed");
    assert_eq!(verdict(&past("[10, 0]"), &[larger, r#"{"result": "miss"}"#]), "failed");
    assert_eq!(verdict(HIT, &[smaller, r#"{"result": "miss"}"#]), "not-performed");
}

#[test]
#[ignore = "needs Python"]
fn one_process_serves_until_a_failure_which_a_fresh_one_must_confirm() {
    let second = HIT.replace("One hit", "Again");
    let (folder, run) = scripted(&[HIT, &second], &["{}", r#"{"result": "hit", "shots": 1}"#], "");
    run.exits(0);
    assert_eq!(folder.read("pids").lines().count(), 1);
    let (folder, run) =
        scripted(&[HIT, &second], &["{}", r#"{"result": "hit", "shots": GAMES}"#], "");
    run.exits(0).says("its games may share some data");
    assert!(folder.read("out/fleet-6x6.md").contains("**Note:** The verdict was failed"));
}

#[test]
#[ignore = "needs Python"]
fn a_misbehaving_program_costs_only_its_own_scenario() {
    let troubles = ["exit", "hang", "chatter", "flood", "nonsense"]
        .map(|how| steps(&format!("{{attack: '!{how}', expect: {{result: invalid}}}}")));
    let scenarios: Vec<_> = troubles.iter().map(String::as_str).chain([HIT]).collect();
    let (folder, run) =
        scripted(&scenarios, &["{}", r#"{"result": "hit", "shots": 1}"#], "--timeout 3");
    let run = run
        .exits(1)
        .says("1 passed, 5 error")
        .says("before it answered `attack`")
        .says("did not answer `attack` within 3 s");
    let run = run
        .says("limit of 1 MB")
        .says("`shots` must be a whole number")
        .says(r"last words \u{1b}[2J<b>|");
    assert!(!(run.out + &folder.read("out/fleet-6x6.md")).contains('\x1b'));
    assert_all_gone(&folder);
}

#[test]
fn a_program_that_cannot_start_is_an_error_and_cannot_be_blessed_from() {
    let course = Folder::course(HIT);
    course.run("verify --target ./no-such-program").exits(1).says("the program cannot be started");
    course.run("verify --target \"'open\"").exits(2).says("quote");
    course.run("verify --target x --bless").exits(2);
    course.run("verify --target x --check").exits(2).says("--out");
    course.run("verify --target x --timeout 0").exits(2).says("number of seconds");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn ctrl_c_leaves_no_process_behind() {
    let folder = Folder::with_programs("");
    folder.write("a.yaml", steps("{attack: '!hang', expect: {result: invalid}}")).write("pids", "");
    let mut run = folder
        .command("verify a.yaml --target 'python3 scripted.py {}' --timeout 600")
        .spawn()
        .unwrap();
    eventually(|| folder.read("pids").lines().count() == 3);
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&run),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_all_gone(&folder);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_hung_program_does_not_outlive_a_killed_verifier() {
    let folder = Folder::with_programs("");
    folder
        .write("a.yaml", steps("{attack: '!chatter', expect: {result: invalid}}"))
        .write("pids", "");
    folder.edit("scripted.py", "scripted.py", r#"print("x" * 1000"#, "time.sleep(600) or print(0");
    let mut run = folder
        .command("verify a.yaml --target 'python3 scripted.py {}' --timeout 600")
        .spawn()
        .unwrap();
    eventually(|| folder.read("pids").lines().count() == 1);
    std::thread::sleep(std::time::Duration::from_millis(300));
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_all_gone(&folder);
}

/// One that has ended and that nobody has reaped has no command line.
fn assert_all_gone(folder: &Folder) {
    for pid in folder.read("pids").lines().filter(|_| cfg!(target_os = "linux")) {
        eventually(|| std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty());
    }
}
