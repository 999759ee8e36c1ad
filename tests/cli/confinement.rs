//! What a submission can reach, and what is left of it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::class_support::{GRADE, both_ways, course, without_system_call};
use crate::support::{Folder, Output, eventually, is_running};

/// Returns Python that ends the program unless each of these expressions fails.
fn each_must_fail(attempts: &[String]) -> String {
    format!(
        "import os, socket\nfor attempt in {attempts:?}:\n    try:\n        eval(attempt)\n    except (OSError, KeyError):\n        continue\n    raise SystemExit(attempt)"
    )
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_reads_nothing_of_the_teachers_and_changes_only_its_copy() {
    let (course, home) = (course("python"), Folder::new());
    home.write("secret.txt", "");
    course.add_to_assignment("model: adapter/example").hand_in("b", "").write("trial/class.md", "");
    let readable = [
        "class/b/battleship.py",
        "adapter/example/battleship.py",
        "trial/class.md",
        "assignment.yaml",
    ];
    let mut attempts = Vec::from(readable.map(|file| format!("open({:?})", course.path(file))));
    for file in ["adapter/adapter.py", "class/a/battleship.py"] {
        attempts.push(format!("open({:?}, 'a')", course.path(file)));
    }
    attempts.extend([
        format!("open({:?})", home.path("secret.txt")),
        "os.environ['COURSE_TOKEN']".into(),
        "open(f'/proc/{os.getppid()}/environ').read()".into(),
        "open('/etc/shadow')".into(),
    ]);
    let allowed = "open('own.txt', 'w'), open(os.path.expanduser('~/own.txt'), 'w')";
    course.hand_in("a", &format!("{}\n{allowed}", each_must_fail(&attempts)));
    let mut grade = course.grading("class/a");
    grade.env("HOME", home.path("")).env("COURSE_TOKEN", "secret");
    for run in both_ways(grade) {
        assert_eq!(run.exits(0).scores("a", 1.0).json()["confined"], true);
    }
    assert!(course.read("grades/class.md").contains("Confined: yes"));
    assert_eq!(course.list("class/a"), ["battleship.py"]);
    course
        .run(&format!("{GRADE} class/a --unconfined"))
        .says("0.000")
        .says("Confined: no, since --unconfined");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_cannot_change_the_mode_or_the_time_of_a_file_outside() {
    let course = course("python");
    course.hand_in("b", "");
    let files = ["class/b/battleship.py", "adapter/adapter.py"].map(|file| course.path(file));
    let first = format!(
        "import os, contextlib\nfor file in {files:?}:\n    for change in (lambda: os.chmod(file, 0), lambda: os.utime(file, (1, 1)), lambda: os.fchmod(os.open(file, os.O_RDONLY), 0)):\n        with contextlib.suppress(OSError):\n            change()"
    );
    course.hand_in("a", &first);
    let look = || {
        files
            .each_ref()
            .map(|file| file.metadata().unwrap())
            .map(|it| (it.permissions(), it.modified().unwrap()))
    };
    let before = look();
    for run in both_ways(course.grading("class/a class/b")) {
        run.scores("a", 1.0).scores("b", 1.0);
        assert_eq!(look(), before);
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn only_a_build_has_the_network_and_nothing_has_an_outside_socket() {
    let course = course("python");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(course.path("adapter/socket")).unwrap();
    let connect =
        format!("socket.create_connection(('127.0.0.1', {}))", tcp.local_addr().unwrap().port());
    let send = format!(
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
        udp.local_addr().unwrap().port()
    );
    let local =
        format!("socket.socket(socket.AF_UNIX).connect({:?})", course.path("adapter/socket"));
    course
        .add_to_assignment(&format!("build: python3 -c \"import socket; {connect}\""))
        .hand_in("tries", &each_must_fail(&[connect, send.clone(), local]))
        .hand_in("needs", &format!("import socket\n{send}"));
    for run in both_ways(course.grading("class/tries class/needs")) {
        run.exits(1).scores("tries", 1.0).needs_review("needs", "the sandbox allows no network");
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn an_assignment_can_widen_the_sandbox() {
    let course = course("python");
    course.write("data/words.txt", "").hand_in(
        "a",
        &format!("import os\nopen({:?}), os.environ['LEVEL']", course.path("data/words.txt")),
    );
    let grade = || Output::from(course.grading("class/a").env("LEVEL", "1").output().unwrap());
    grade().exits(1).needs_review("a", "words.txt");
    course.add_to_assignment("sandbox: {read: data, env: [LEVEL]}");
    grade().exits(0).scores("a", 1.0);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn each_build_has_a_home_of_its_own_which_its_games_see() {
    let (course, home) = (course("python"), Folder::new());
    home.write(".cache/teachers", "");
    course.add_to_assignment(
        "build: test ! -e ~/.cache && mkdir ~/.cache && cp name ~/.cache/product",
    );
    for name in ["a", "b"] {
        let first = format!(
            "import os\nassert open(os.path.expanduser('~/.cache/product')).read() == '{name}'"
        );
        course.hand_in(name, &first).write(&format!("class/{name}/name"), name);
    }
    let mut grade = course.grading("class/a class/b --jobs 1");
    grade.env("HOME", home.path(""));
    for run in both_ways(grade) {
        run.scores("a", 1.0).scores("b", 1.0);
    }
    assert_eq!(home.list(".cache"), ["teachers"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn every_game_starts_from_the_files_as_they_were_built() {
    let console = course("console");
    let saves = "import os, tempfile\nfor file in ('saved', os.path.expanduser('~/saved'), tempfile.gettempdir() + '/saved'):\n    open(file, 'x')\nos.remove('ships.txt')";
    console.hand_in("a", saves).write("class/a/ships.txt", "");
    console.grade("class/a").scores("a", 1.0);

    // One process plays all of a class's games, and may have made a file while it loaded.
    let class = course("python");
    class.hand_in("a", "").hand_in("b", "import os\nos.mkdir('saves')");
    for (name, saving) in [("a", "open('saved', 'x')"), ("b", "open('saves/game', 'x')")] {
        let file = format!("class/{name}/battleship.py");
        let subclass = format!(
            "\nclass Board(Board):\n    def __init__(self, *size):\n        {saving}\n        super().__init__(*size)\n"
        );
        class.write(&file, class.read(&file) + &subclass);
    }
    class.grade("class/a class/b").scores("a", 1.0).scores("b", 1.0);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_courses_folder_may_be_named_like_a_scratch_folder_and_only_real_ones_are_removed() {
    let temporary = Folder::new();
    temporary.run("init fleetcheck-course --adapter python").exits(0);
    temporary
        .write("fleetcheck-a1b2c3/.fleetcheck-scratch", "")
        .write("fleetcheck-a1b2c3/own/log", "");
    let mut grade = temporary.grading("adapter/example");
    grade.current_dir(temporary.path("fleetcheck-course")).env("TMPDIR", temporary.path(""));
    Output::from(grade.output().unwrap()).scores("example", 1.0);
    assert_eq!(temporary.list(""), ["fleetcheck-course"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_target_is_confined_whatever_its_command() {
    let course = course("python");
    course.hand_in("a", &each_must_fail(&[format!("open({:?})", course.path("assignment.yaml"))]));
    course.write("run.sh", "exec python3 \"$(dirname \"$0\")/adapter/host.py\"");
    for command in [
        "env python3 {course}/adapter/host.py",
        "python3 ../../adapter/host.py",
        "sh {course}/run.sh",
    ] {
        let run = course.run(&format!(
            "grade class/a --target '{command}' --scenarios scenarios/fleet-10x10 --tag basics"
        ));
        run.exits(0).says("1.000").says("Confined: yes");
    }
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_grade_asks_for_unconfined_and_verify_goes_on() {
    let course = course("python");
    course.hand_in("a", "");
    let run = |mut command| without_system_call(libc::SYS_landlock_create_ruleset, &mut command);
    run(course.grading("class/a")).exits(2).says("has no Landlock").says("add --unconfined");
    run(course.grading("class/a --unconfined")).exits(0).scores("a", 1.0);
    let mut verify = course.command("verify --assignment ../../assignment.yaml");
    verify.current_dir(course.path("class/a"));
    run(verify).exits(0).says("Confined: no, since this kernel has no Landlock");
}

#[cfg(feature = "browser")]
#[test]
#[ignore = "needs Chromium"]
fn a_page_reaches_another_server_only_if_the_assignment_names_it() {
    use std::io::{BufRead, BufReader, Write};
    use std::sync::atomic::{AtomicUsize, Ordering};

    static REQUESTS: AtomicUsize = AtomicUsize::new(0);
    let course = course("page");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = server.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            REQUESTS.fetch_add(1, Ordering::Relaxed);
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            _ = write!(
                stream,
                "HTTP/1.0 200 OK\r\nContent-Type: text/javascript\r\n\r\nwindow.library = 1;"
            );
        }
    });
    course.edit("assignment.yaml", "assignment.yaml", "games:", "games: 1 #");
    let extras = [
        (
            "looks",
            format!(
                "<img src='http://{host}/a.png'><script>fetch('http://{host}/count').catch(() => 0)</script>"
            ),
            "",
        ),
        (
            "needs",
            format!("<script src='http://{host}/library.js'></script>"),
            "library.toString();",
        ),
    ];
    for (name, html, script) in extras {
        for file in course.list("adapter/example") {
            let text = course.read(&format!("adapter/example/{file}"));
            let text = match file.as_str() {
                "index.html" => text + &html,
                "main.js" => format!("{script}{text}"),
                _ => text,
            };
            course.write(&format!("class/{name}/{file}"), text);
        }
    }
    course
        .grade("class/looks class/needs")
        .exits(1)
        .scores("looks", 1.0)
        .needs_review("needs", "library.js");
    assert_eq!(REQUESTS.load(Ordering::Relaxed), 0);
    course.add_to_assignment(&format!("sandbox: {{hosts: ['{host}']}}"));
    course.grade("class/looks class/needs").exits(0).scores("needs", 1.0);
    assert!(course.read("grades/class.md").contains(&format!("only its own files and {host}")));
}

#[test]
#[ignore = "needs Python"]
fn unconfined_a_change_to_the_adapter_or_a_neighbour_stops_the_run() {
    for file in ["adapter/adapter.py", "class/b/battleship.py"] {
        let course = course("python");
        course
            .hand_in("a", &format!("open({:?}, 'a').write('#')", course.path(file)))
            .hand_in("b", "");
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
    let course = course("python");
    course.hand_in("a", &format!(
            "import subprocess, time\nsubprocess.Popen(['/bin/sleep', '{seconds}'], env={{}}, start_new_session=True)\ntime.sleep(600)"
        ));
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
    let course = course("python");
    course.hand_in("a", &format!("import subprocess\nsubprocess.run(['sleep', '{seconds}'])"));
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
