//! Time, memory and disk are charged to the submission that takes them, and to no other.

use std::process::{Child, Command};

use crate::class_support::{both_ways, course};

/// Python that works for this many seconds of CPU time.
fn work(seconds: f64) -> String {
    format!(
        "import time\nend = time.process_time() + {seconds}\nwhile time.process_time() < end: pass"
    )
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_that_goes_past_a_limit_loses_alone_and_is_told_which() {
    let course = course("python");
    let greedy = [
        ("memory", "import time\nhoard = b'x' * 300_000_000\ntime.sleep(20)", "128 MB of memory"),
        (
            "logger",
            "log = open('log', 'wb')\nwhile True: log.write(bytes(1 << 20))",
            "200 MB of new files",
        ),
        (
            "threads",
            "import threading, time\nfor _ in range(300): threading.Thread(target=time.sleep, args=[20]).start()\ntime.sleep(20)",
            "256 processes or threads",
        ),
    ];
    course.add_to_assignment("sandbox: {memory: 128MB}").hand_in("correct", "");
    for (name, first, _) in greedy {
        course.hand_in(name, first);
    }
    let mut run = course.grade("class/* --jobs 4").exits(0).scores("correct", 1.0);
    for (name, _, limit) in greedy {
        run = run.scores(name, 0.0);
        let feedback = course.read(&format!("grades/feedback/{name}.md"));
        assert!(feedback.contains(&format!("the limit of {limit}")), "{feedback}");
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn busy_processes_cost_their_neighbour_nothing() {
    let course = course("python");
    let forks = "import os\nfor _ in range(40):\n    if os.fork() == 0: break\nwhile True: pass";
    course.add_to_assignment("timeout: 1.5").hand_in("busy", forks).hand_in("slow", &work(0.6));
    course.grade("class/* --jobs 2").exits(0).scores("busy", 0.0).scores("slow", 1.0);
    assert!(course.read("grades/feedback/busy.md").contains("within 1.5 s"));
}

struct Load(Vec<Child>);

impl Drop for Load {
    fn drop(&mut self) {
        for process in &mut self.0 {
            _ = process.kill().and_then(|()| process.wait());
        }
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn time_spent_waiting_for_a_cpu_is_not_the_learners() {
    let course = course("python");
    // The game and six busy loops share one core, so its 0.4 s of work take about 3 s.
    let pin = "import os\nos.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n";
    let spin =
        || Command::new("python3").args(["-c", &format!("{pin}while True: pass")]).spawn().unwrap();
    let _load = Load((0..6).map(|_| spin()).collect());
    course.add_to_assignment("timeout: 1.5").hand_in("a", &format!("{pin}{}", work(0.4)));
    course.grade("class/a").scores("a", 1.0);
    assert!(!course.read("grades/logs/a.log").contains("tried again"));
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_sleep_for_effect_is_no_hang_but_a_wait_for_nothing_is() {
    let course = course("python");
    course.add_to_assignment("timeout: 1");
    course
        .hand_in("sleeps", "import select\nselect.select([], [], [], 2)")
        .hand_in("waits", "import signal\nsignal.pause()");
    course.grade("class/*").exits(0).scores("sleeps", 1.0).scores("waits", 0.0);
}

#[test]
#[ignore = "needs Python"]
fn one_slow_start_costs_nothing() {
    for adapter in ["python", "console"] {
        let course = course(adapter);
        let mark = course.path("has-started");
        let first = format!(
            "import os, signal\nif not os.path.exists({mark:?}):\n    open({mark:?}, 'w')\n    signal.pause()"
        );
        course.hand_in("a", &first).grade("class/a --unconfined --timeout 2").scores("a", 1.0);
        assert!(
            course.read("grades/logs/a.log").contains("is tried again, since this may be chance")
        );
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_game_may_use_temporary_files_and_shared_memory() {
    let course = course("python");
    course.hand_in(
        "a",
        "import multiprocessing, tempfile\nmultiprocessing.Lock(), tempfile.mkstemp()",
    );
    for run in both_ways(course.grading("class/a")) {
        run.scores("a", 1.0);
    }
}
