//! A maintainer's day: `init`, `schema`, `completions`, `--watch` and `--help`.

use std::fs;
use std::process::Stdio;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Folder, HIT, Output, eventually, repository};

fn files_under(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

#[test]
fn init_writes_a_course_that_gives_the_committed_reports() {
    let folder = Folder::new();
    folder.run("init .").exits(0);
    folder.run("verify --strict").exits(0);
    assert_eq!(
        folder.read("reports/test-results.md"),
        fs::read_to_string(repository().join("reports/test-results.md")).unwrap()
    );
    let first_line =
        folder.read("scenarios/fleet-6x6/corners.yaml").lines().next().unwrap().to_owned();
    assert!(
        folder
            .path("scenarios/fleet-6x6")
            .join(first_line.split_once("$schema=").unwrap().1)
            .is_file()
    );
}

#[test]
fn init_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("c/fixtures/fleet-6x6.yaml", "mine").run("init c").exits(0).says("Kept 1 file");
    assert_eq!(folder.read("c/fixtures/fleet-6x6.yaml"), "mine");
}

/// Whether every document in a text fits the schema.
fn schema_of(kind: &str) -> impl Fn(&str) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler
        .add_resource(
            "urn:fleetcheck",
            Folder::new().run(&format!("schema {kind}")).exits(0).json(),
        )
        .unwrap();
    let schema = compiler.compile("urn:fleetcheck", &mut schemas).unwrap();
    move |text| {
        serde_yaml::Deserializer::from_str(text).all(|document| {
            schemas.validate(&Value::deserialize(document).unwrap(), schema).is_ok()
        })
    }
}

#[test]
fn the_schemas_accept_every_shipped_file_and_refuse_mistakes() {
    let (scenario, fixture, either) = (schema_of("scenario"), schema_of("fixture"), schema_of(""));
    for (folder, is_scenario) in [("scenarios", true), ("fixtures", false)] {
        let files = files_under(&repository().join(folder));
        assert!(files.len() >= 5);
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            assert_eq!(
                (scenario(&text), fixture(&text), either(&text)),
                (is_scenario, !is_scenario, true),
                "{file:?}"
            );
        }
    }
    for (right, wrong) in [
        ("expect", "expcet"),
        ("result: hit", "result: hti"),
        ("shots: 1", "shots: many"),
        ("steps", "manual"),
    ] {
        assert!(!scenario(&HIT.replace(right, wrong)), "{wrong}");
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let (help, completions) =
        (folder.run("--help").exits(0).out, folder.run("completions bash").exits(0).out);
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !name.is_empty() && name != "help")
        .collect();
    assert!(commands.contains(&"verify"));
    for command in commands {
        folder
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Example")
            .says(&format!("  fleetcheck {command}"));
        assert!(completions.contains(command));
    }
}

#[test]
fn watch_survives_a_bad_save_and_runs_again() {
    let course = Folder::course(HIT);
    let log = fs::File::create(course.path("log")).unwrap();
    let mut child =
        course.command("verify --watch").stdout(Stdio::null()).stderr(log).spawn().unwrap();
    eventually(|| course.read("log").contains("Watching"));
    course.write("scenarios/a.yaml", "oops: [");
    eventually(|| course.read("log").contains("not valid YAML"));
    course.write("scenarios/a.yaml", HIT.replace("One hit", "Renamed"));
    eventually(|| course.read("reports/fleet-6x6.md").contains("Renamed"));
    child.kill().unwrap();
    child.wait().unwrap();
}

/// `tests/saved/` holds files as each released format wrote them. They are never edited.
#[test]
fn files_saved_by_earlier_releases_still_open() {
    let saved = repository().join("tests/saved");
    let run = |arguments: &str, path: &std::path::Path| {
        Output::from(Folder::new().command(arguments).arg(path).output().unwrap())
    };
    run("verify", &saved.join("1")).exits(0);
    // The assignments beside this scenario are tested in `saved.rs`.
    run("verify", &saved.join("2/house.yaml")).exits(0);
    let traces: Vec<_> = files_under(&saved)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "jsonl"))
        .collect();
    assert!(!traces.is_empty());
    for trace in &traces {
        run("replay", trace).exits(0);
    }
}

#[test]
fn init_warns_when_github_would_not_find_the_workflow() {
    let folder = Folder::new();
    folder.write(".git/HEAD", "").run("init below").exits(0).says("only at a repository's root");
    assert!(!folder.run("init").exits(0).err.contains("repository's root"));
}

#[test]
fn the_schema_and_the_tool_agree_on_how_keys_go_together() {
    let fits = schema_of("scenario");
    let with_step =
        |step: &str| format!("fixture: fleet-6x6\nsteps: [{step}, {{expect: {{hits: 0}}}}]");
    let with_fixture = |keys: &str| {
        format!(
            "fixture: {{board: {{rows: 3, cols: 3}}, {keys}}}\nsteps: [{{expect: {{hits: 0}}}}]"
        )
    };
    let ship = "ships: [{id: A, length: 1, cells: [[0, 0]]}]";
    let steps = [
        "{reset: true, via: touch}",
        "{reset: true, tick: true}",
        "{reset: true, by: 1}",
        "{tick: true, via: click}",
        "{reset: true, via: form}",
        "{note: x}",
        "{expect: {unchanged: true}}",
    ];
    let fixtures = [
        ship.to_owned(),
        "name: x".into(),
        "ships: []".into(),
        format!("{ship}, scheme: [A1]"),
        format!("{ship}, house: {{after_hit: again}}"),
        format!("{ship}, house: {{around_wreck: miss}}"),
        ship.replace("cells: [[0, 0]]", "at: [0, 0]"),
        ship.replace("1, cells: [[0, 0]]", "2, at: [0, 0]"),
        ship.replace("length: 1", "length: 0"),
        ship.replace("id: A", "id: ' '"),
    ];
    let others = [
        "fixture: fleet-6x6\nsteps: []",
        "fixture: fleet-6x6\nsteps: [reset]",
        "fixture: fleet-6x6\nviewport: 400\nmanual: Look",
    ];
    let texts: Vec<_> = steps
        .map(with_step)
        .into_iter()
        .chain(fixtures.map(|keys| with_fixture(&keys)))
        .chain(others.map(String::from))
        .collect();
    for text in &texts {
        assert_eq!(fits(text), Folder::course(text).run("verify").code != 2, "{text}");
    }
    assert_eq!(texts.iter().filter(|text| fits(text)).count(), 3);
}

#[test]
fn a_minimal_course_has_six_scenarios_and_keeps_learners_work_out_of_git() {
    let course = Folder::new();
    course.run("init --minimal").exits(0);
    assert_eq!(course.list("fixtures"), ["fleet-6x6.yaml"]);
    course.run("verify --strict").exits(0).says("6 scenarios: 6 passed");
    for pattern in ["/submissions*", "/grades*", "/*.csv", "/*.zip"] {
        assert!(course.read(".gitignore").lines().any(|line| line == pattern), "{pattern}");
    }
    course
        .run("init --adapter python --gradescope")
        .exits(0)
        .says("'submissions*'")
        .says("'grades*'");
}
