//! These tests cover `fleetcheck replay`.

use crate::play::SEVEN;
use crate::support::{Folder, Output, repository};

fn recorded() -> (Folder, String) {
    let folder = Folder::new();
    folder.pipe("play --record t.jsonl", SEVEN).exits(0);
    let trace = folder.read("t.jsonl");
    (folder, trace)
}

#[test]
fn an_honest_trace_gives_the_shot_table() {
    insta::assert_snapshot!(recorded().0.run("replay t.jsonl").exits(0).out);
}

#[test]
fn every_committed_trace_replays_clean() {
    let files =
        std::fs::read_dir(repository().join("reports")).unwrap().map(|entry| entry.unwrap().path());
    let traces: Vec<_> =
        files.filter(|path| path.to_string_lossy().ends_with(".trace.jsonl")).collect();
    assert!(traces.len() >= 5);
    for trace in traces {
        Output::from(Folder::new().command("replay").arg(trace).output().unwrap()).exits(0);
    }
}

#[test]
fn a_changed_value_is_shown_beside_the_replayed_one() {
    let (folder, trace) = recorded();
    let cases = [
        ("\"hits\":2", "\"hits\":3", "t.jsonl:5:1", "after.hits: recorded 3, replayed 2"),
        (",\"hits\":2", "", "t.jsonl:5:1", "after.hits: recorded nothing, replayed 2"),
        (
            "shot-missed",
            "ship-hit",
            "t.jsonl:4:1",
            "events[0].event: recorded \"ship-hit\", replayed \"shot-missed\"",
        ),
        (
            "\"attack\":\"0,0\"",
            "\"attack\":\"0,1\"",
            "t.jsonl:4:1",
            "events[0].cell: recorded [0,0], replayed [0,1]",
        ),
        (
            "[[1,1],[1,2],[1,3]]",
            "[[2,1],[2,2],[2,3]]",
            "t.jsonl:2:1",
            "after.result: recorded \"hit\", replayed \"miss\"",
        ),
        ("\"result\":\"miss\"", "\"result\":\"hit\",\"result\":\"miss\"", "t.jsonl:4:1", "twice"),
        ("{\"end\":7}", "{\"end\":8}", "t.jsonl:9:1", "recorded as 8 actions, but 7 were replayed"),
    ];
    for (honest, forged, place, finding) in cases {
        folder
            .write("t.jsonl", trace.replacen(honest, forged, 1))
            .run("replay t.jsonl")
            .exits(1)
            .says(place)
            .says(finding);
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let (folder, _) = recorded();
    folder.edit("t.jsonl", "t.jsonl", "\"cell\":[0,0]", "\"cell\":[0.0,0.0]");
    folder.edit("t.jsonl", "t.jsonl", "\"hits\":2", "\"hits\":2.0").run("replay t.jsonl").exits(0);
}

#[test]
fn no_line_can_be_dropped_doubled_or_moved() {
    let (folder, trace) = recorded();
    let lines: Vec<_> = trace.split_inclusive('\n').collect();
    let edits: [fn(&mut Vec<&str>, usize); 3] = [
        |lines, at| _ = lines.remove(at),
        |lines, at| lines.insert(at, lines[at]),
        |lines, at| lines.swap(at, if at == 1 { 2 } else { at - 1 }),
    ];
    for (at, edit) in (1..lines.len()).flat_map(|at| edits.map(|edit| (at, edit))) {
        let mut edited = lines.clone();
        edit(&mut edited, at);
        folder.write("t.jsonl", edited.concat()).run("replay t.jsonl").exits(1);
    }
}

#[test]
fn a_trace_cut_short_is_audited_as_far_as_it_goes() {
    let (folder, trace) = recorded();
    for cut in [3, 10, 40] {
        folder
            .write("t.jsonl", &trace[..trace.len() - cut])
            .run("replay t.jsonl")
            .exits(1)
            .says("incomplete")
            .says("Hit S2");
    }
    folder.run("replay t.jsonl --to-scenario s.yaml").exits(1);
    folder.run("verify s.yaml").exits(0);
}

#[test]
fn a_bad_run_shows_its_table_and_board_and_becomes_a_scenario_with_the_right_answers() {
    let (folder, trace) = recorded();
    folder.write("bad.jsonl", trace.replacen("\"result\":\"repeat\"", "\"result\":\"hit\"", 1));
    let run = folder.run("replay bad.jsonl").exits(1).says("Hit S1");
    run.says("The board before that line");
    let found = folder.run("replay bad.jsonl --format json").exits(1).json();
    assert_eq!((&found["verdict"], &found["line"]), (&"contradiction".into(), &3.into()));
    assert!(
        found["reason"].as_str().unwrap().contains("recorded \"hit\", replayed \"repeat\""),
        "{found}"
    );
    folder.run("replay bad.jsonl --to-scenario s.yaml").exits(1).says("Wrote s.yaml");
    let scenario = folder.read("s.yaml");
    for part in ["recorded: true", "fixture: fleet-6x6\n", "result: repeat"] {
        assert!(scenario.contains(part), "{scenario}");
    }
    folder.run("verify s.yaml --strict").exits(0);
}

#[test]
fn a_folder_is_audited_into_a_report_that_is_the_same_every_time() {
    let (folder, trace) = recorded();
    folder.pipe("play --record games/empty.jsonl", "").exits(0);
    folder.write("games/good.jsonl", &trace).write("games/paper/ann.txt", "B2 hit\nB2 miss\n");
    folder.write("games/bad.jsonl", trace.replacen("\"shots\":2", "\"shots\":9", 1));
    let audit = "replay games --fixture rounds-10x10 --out audit";
    let found = folder.run(&format!("{audit} --html --format json")).exits(1).json();
    let verdicts: Vec<_> =
        found["files"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["contradiction", "empty", "consistent", "contradiction"]);
    let report = folder.read("audit/audit.md");
    insta::assert_snapshot!(report);
    folder.run(audit).exits(1);
    assert_eq!(folder.read("audit/audit.md"), report);

    folder.run("replay games/good.jsonl games/paper").exits(2).says("ann.txt").says("--fixture");
    folder.write("mine/audit.md", "mine").run("replay games/good.jsonl --out mine").exits(2);
    assert_eq!(folder.read("mine/audit.md"), "mine");
    folder.run("replay games/good.jsonl --out audit").exits(0);
    folder.write("games/good.jsonl", "{").run("replay games/good.jsonl --out audit").exits(2);
    for file in ["audit/audit.md", "audit/audit.html"] {
        assert!(folder.read(file).contains("unreadable"), "{file}");
    }
}

#[test]
fn a_diff_goes_past_a_changed_fixture_to_the_answers_that_changed() {
    let folder = Folder::new();
    for (name, row) in [("old", 0), ("new", 1)] {
        let ships =
            format!("ships: [{{id: A, length: 2, at: [{row}, 0], orientation: horizontal}}]");
        folder.write("pond.yaml", format!("board: {{rows: 3, cols: 3}}\n{ships}"));
        folder.pipe(&format!("play pond.yaml --record {name}.jsonl"), "2,2\n0,0\n1,0\n").exits(0);
    }
    insta::assert_snapshot!(folder.run("replay old.jsonl --diff new.jsonl").exits(1).out);
}

#[test]
fn a_long_trace_that_agrees_prints_only_its_summary_unless_its_run_is_asked_for() {
    let folder = Folder::new();
    folder.pipe("play --record t.jsonl", &"0,0\n".repeat(2500)).exits(0);
    assert!(folder.run("replay t.jsonl").exits(0).says("2500 actions").out.lines().count() < 10);
    assert!(folder.run("replay t.jsonl --run 1").exits(0).out.lines().count() > 2500);
}

#[test]
fn what_is_no_trace_is_bad_input() {
    let (folder, trace) = recorded();
    let cases = [
        (String::new(), "empty"),
        ("name: a scenario\n".into(), "not a trace"),
        ("{\"seq\":1}\n".into(), "not a trace"),
        (trace.replace("\"trace\":1", "\"trace\":3"), "newer"),
        (trace.replace("[4,4]]", "[1,1]]"), "overlap"),
        (format!("```json\n{trace}```\n"), "code fence"),
        (trace.replacen("\n{", &format!("\n{}{{", " ".repeat(1 << 20)), 1), "limit of 1 MB"),
    ];
    for (text, cause) in cases {
        folder.write("bad.jsonl", text).run("replay bad.jsonl").exits(2).says(cause);
    }
}

#[test]
fn step_draws_the_board_of_that_moment() {
    let (folder, _) = recorded();
    folder
        .run("replay t.jsonl --step 4")
        .exits(0)
        .says(" 0 M . . . . .\n 1 . H H . . .\n")
        .says("Shots 3, Hits 2");
    folder.run("replay t.jsonl --step 0").exits(0).says("Shots 0");
    folder.run("replay t.jsonl --step 8").exits(2).says("the run has 7 actions");
}

#[test]
fn diff_shows_where_two_traces_part() {
    let (folder, trace) = recorded();
    folder.pipe("play --record same.jsonl", SEVEN).exits(0);
    folder.pipe("play --record other.jsonl", &SEVEN.replace("0,0", "5,5")).exits(0);
    folder.run("replay t.jsonl --diff same.jsonl").exits(0);
    folder
        .run("replay t.jsonl --diff other.jsonl")
        .exits(1)
        .says("line 4 (action 3)")
        .says("first \"0,0\", second \"5,5\"");
    folder
        .write("forged.jsonl", trace.replace("\"hits\":2", "\"hits\":3"))
        .run("replay forged.jsonl --diff forged.jsonl")
        .exits(1);
}

#[test]
fn a_trace_becomes_a_tidy_scenario_that_passes() {
    let (folder, trace) = recorded();
    folder.run("replay t.jsonl --to-scenario scenarios/s.yaml").exits(0);
    insta::assert_snapshot!(folder.read("scenarios/s.yaml"));
    folder.run("verify --strict").exits(0);
    assert!(folder.read("reports/fleet-6x6.md").contains("**Recorded:**"));
    folder
        .write("t.jsonl", trace.repeat(2))
        .run("replay t.jsonl --to-scenario scenarios/s.yaml")
        .exits(2)
        .says("already exists");
    folder.run("replay t.jsonl --to-scenario scenarios/s.yaml --force").exits(0);
    folder.run("verify").exits(0).says("2 passed");
}

#[test]
fn a_trace_claims_nothing_unchecked_and_is_never_overwritten_by_its_scenario() {
    let folder = Folder::new();
    folder.pipe("play --record g.jsonl", "1,1\n").exits(0);
    folder
        .run("replay g.jsonl --to-scenario ./g.jsonl --force")
        .exits(2)
        .says("would overwrite the trace");
    let claiming = folder
        .read("g.jsonl")
        .replace(r#""attack":"1,1""#, r#""attack":"1,1","expect":{"result":"miss"}"#);
    folder.write("g.jsonl", claiming).run("replay g.jsonl").exits(1).says("has no `expect`");
}
