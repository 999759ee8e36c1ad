//! The sandbox runs every language, for root and for a plain user, with namespaces and without.

use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::class_support::both_ways;
use crate::support::{Folder, repository};

const NOBODY: u32 = 65534;

/// `program` is started through a shim, as a version manager in the home folder would start it.
fn assert_scores_1_everywhere(build: &str, program: &str, arguments: &str) {
    let home = Folder::new();
    home.copy_from(&repository().join("tests/programs/languages"));
    for file in home.list("") {
        home.write(&format!("course/a/{file}"), home.read(&file));
    }
    let manager = home.path(".manager");
    home.write(".manager/versions/1/run", format!("exec {program} \"$@\""))
        .write(".manager/shims/managed", format!("#!/bin/sh\n. {}/versions/1/run", manager.display()))
        .write("course/assignment.yaml", format!(
            "fixture: {{notation: a1, board: {{rows: 6, cols: 6}}, ships: [{{id: a, length: 3, cells: [B2, B3, B4]}}]}}\n\
             fleet: fixed\nbuild: {build}\nrubric: {{hit-and-miss: 1}}\n\
             console: {{command: managed {arguments}, cell: '{{row:A}}{{col:1}}', says: {{hit: Hit, miss: Miss}}}}"
        ));
    std::fs::set_permissions(manager.join("shims/managed"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let grade = |binary: &std::path::Path, path: &str| {
        let mut command = Command::new(binary);
        command.args(home.grading("a").get_args()).current_dir(home.path("course"));
        command
            .env("HOME", home.path(""))
            .env("PATH", format!("{}/shims:{path}", manager.display()));
        command
    };
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_fleetcheck"));
    for run in both_ways(grade(binary, &std::env::var("PATH").unwrap())) {
        run.scores("a", 1.0);
    }
    if !rustix::process::geteuid().is_root() {
        return;
    }
    // Root's own folders and toolchains are closed to another user.
    // If this process wrote the copy, another test's child could inherit the open file and make it busy.
    assert!(
        Command::new("cp").arg(binary).arg(home.path("fleetcheck")).status().unwrap().success()
    );
    for entry in walkdir::WalkDir::new(home.path("")) {
        chown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let mut as_plain_user = grade(&home.path("fleetcheck"), "/usr/local/bin:/usr/bin:/bin");
    as_plain_user.uid(NOBODY).gid(NOBODY);
    for run in both_ways(as_plain_user) {
        run.scores("a", 1.0);
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn python_runs_in_the_sandbox() {
    assert_scores_1_everywhere("python3 -m py_compile game.py", "python3", "game.py");
}

#[test]
#[ignore = "needs Node and Landlock"]
fn node_runs_in_the_sandbox() {
    assert_scores_1_everywhere("node --check game.mjs", "node", "game.mjs");
}

#[test]
#[ignore = "needs Ruby and Landlock"]
fn ruby_runs_in_the_sandbox() {
    assert_scores_1_everywhere("ruby -c game.rb", "ruby", "game.rb");
}

#[test]
#[ignore = "needs Java and Landlock"]
fn java_runs_in_the_sandbox() {
    assert_scores_1_everywhere("javac Game.java", "java", "Game");
}

#[test]
#[ignore = "needs a C compiler and Landlock"]
fn c_runs_in_the_sandbox() {
    assert_scores_1_everywhere("cc -o game game.c", "env", "./game");
}
