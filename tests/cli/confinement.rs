//! What a submission can reach, and what is left of it.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, Output, eventually, is_running};

const GRADE: &str = "grade --assignment assignment.yaml";

/// `class/a` runs this first, and `class/b` is the example as it is.
fn course(first: impl Fn(&Folder) -> String) -> Folder {
    let course = Folder::with_programs("--adapter python");
    let example = course.read("adapter/example/battleship.py");
    course
        .write("class/a/battleship.py", format!("{}\n{example}", first(&course)))
        .write("class/b/battleship.py", example);
    course
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_has_only_its_own_copy_and_only_its_build_has_the_network() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "__import__('socket').create_connection(('127.0.0.1', {}))",
        server.local_addr().unwrap().port()
    );
    let course = course(|course| {
        let read = ["class/b/battleship.py", "adapter/example/battleship.py", "grades/old.txt"]
            .map(|file| format!("open({:?})", course.path(file)));
        let write = ["adapter/adapter.py", "class/a/battleship.py", "new.txt"]
            .map(|file| format!("open({:?}, 'a')", course.path(file)));
        format!(
            "import tempfile\nopen('own.txt', 'w'), tempfile.mkstemp()\nfor attempt in {:?}:\n    try:\n        eval(attempt)\n    except PermissionError:\n        continue\n    raise SystemExit(attempt)",
            [&read[..], &write, std::slice::from_ref(&connect)].concat()
        )
    });
    course.write("grades/old.txt", "").write(
        "assignment.yaml",
        format!("{}\nbuild: python3 -c \"{connect}\"", course.read("assignment.yaml")),
    );
    course.run(&format!("{GRADE} class/a")).exits(0).says("1.000").says("Confined: yes");
    assert!(course.read("grades/class.md").contains("Confined: yes"));
    assert_eq!(course.list("class/a"), ["battleship.py"]);
    course
        .run(&format!("{GRADE} class/a --unconfined"))
        .exits(0)
        .says("0.000")
        .says("Confined: no, since --unconfined");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_target_is_confined_unless_it_may_depend_on_where_it_runs() {
    let course = course(|_| String::new());
    course.write("run.sh", "exec python3 ../../adapter/host.py");
    for (command, says) in [
        ("python3 {course}/adapter/host.py", "yes"),
        ("python3 ../../adapter/host.py", "no"),
        ("sh {course}/run.sh", "no"),
    ] {
        let run = course.run(&format!(
            "grade class/a --target '{command}' --scenarios scenarios/fleet-10x10 --tag basics"
        ));
        run.exits(0).says("1.000").says(&format!("Confined: {says}"));
    }
}

#[test]
#[ignore = "needs Python"]
fn unconfined_a_change_to_the_adapter_or_a_neighbour_stops_the_run() {
    for file in ["adapter/adapter.py", "class/b/battleship.py"] {
        let course = course(|course| format!("open({:?}, 'a').write('#')", course.path(file)));
        let changed = file.strip_suffix("/battleship.py").unwrap_or(file);
        course
            .run(&format!("{GRADE} class/a class/b --unconfined"))
            .exits(2)
            .says(&format!("{changed} changed while submissions were running"));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_descendant_that_leaves_the_session_and_clears_its_environment_goes_with_the_timeout() {
    let seconds = format!("600.{}", std::process::id());
    let course = course(|_| {
        format!(
            "import subprocess, time\nsubprocess.Popen(['/bin/sleep', '{seconds}'], env={{}}, start_new_session=True)\ntime.sleep(600)"
        )
    });
    course.edit("assignment.yaml", "assignment.yaml", "model:", "# model:");
    let mut grade = course.command(&format!("{GRADE} class/a --timeout 2"));
    let run = grade.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| is_running(&seconds));
    Output::from(run.wait_with_output().unwrap()).exits(0).says("0.000");
    assert!(!is_running(&seconds));
}

#[test]
#[ignore = "needs Python"]
fn under_nohup_a_hang_up_does_not_end_the_run() {
    let seconds = format!("2.0{}", std::process::id());
    let course = course(|_| format!("import subprocess\nsubprocess.run(['sleep', '{seconds}'])"));
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_fleetcheck")).args(GRADE.split(' ')).args([
        "class/a",
        "--timeout",
        "60",
    ]);
    let run = command
        .current_dir(course.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually(|| is_running(&seconds));
    kill_process(Pid::from_child(&run), Signal::HUP).unwrap();
    Output::from(run.wait_with_output().unwrap()).exits(0).says("1.000");
}
