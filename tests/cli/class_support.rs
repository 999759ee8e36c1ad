//! A course whose learners hand in the example, each after doing something of their own first.

use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, Output};

pub const GRADE: &str = "grade --assignment assignment.yaml";

/// The starter for this adapter, with no model and a short rubric.
pub fn course(adapter: &str) -> Folder {
    let course = Folder::new();
    course.run(&format!("init --adapter {adapter}")).exits(0);
    let text = course.read("assignment.yaml").replace("model:", "# model:");
    let settings = text.split("rubric:").next().unwrap();
    course.write(
        "assignment.yaml",
        format!("{settings}rubric: {{hit-and-miss: 1, repeat-miss: 1}}\n"),
    );
    course
}

impl Folder {
    /// Writes `class/NAME`, which runs this Python and then the example.
    pub fn hand_in(&self, name: &str, first: &str) -> &Self {
        let example = self.read("adapter/example/battleship.py").replace("from __future__", "# ");
        self.write(&format!("class/{name}/battleship.py"), format!("{first}\n{example}"))
    }

    pub fn add_to_assignment(&self, lines: &str) -> &Self {
        self.write("assignment.yaml", format!("{}{lines}\n", self.read("assignment.yaml")))
    }

    /// Returns the command that plays these submissions, even if they are unchanged, and prints JSON.
    pub fn grading(&self, paths: &str) -> Command {
        self.command(&format!("{GRADE} --force --format json {paths}"))
    }

    pub fn grade(&self, paths: &str) -> Output {
        self.grading(paths).output().unwrap().into()
    }
}

impl Output {
    #[track_caller]
    pub fn learner(&self, name: &str) -> Value {
        let document: Value =
            serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}", self.err));
        let mut all = document["submissions"].as_array().unwrap().iter();
        all.find(|learner| learner["name"] == name).unwrap().clone()
    }

    #[track_caller]
    pub fn scores(self, name: &str, score: f64) -> Self {
        assert_eq!(self.learner(name)["score"], score, "{}", self.learner(name));
        self
    }

    #[track_caller]
    pub fn needs_review(self, name: &str, cause: &str) -> Self {
        let learner = self.learner(name);
        let said = learner["review"]["cause"].as_str().unwrap_or_default();
        assert!(learner["score"].is_null() && said.contains(cause), "{learner}");
        self
    }
}

/// Runs a command on a machine that seems to lack a system call, as containers and old kernels do.
pub fn without_system_call(call: i64, command: &mut Command) -> Output {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, apply_filter};

    let run = || {
        let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(
            [(call, Vec::new())].into(),
            SeccompAction::Allow,
            refusal,
            processor,
        );
        apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        command.output().unwrap().into()
    };
    // The filter holds for one thread and what it starts.
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

/// Runs a command once as this machine allows, and once with no namespaces.
pub fn both_ways(mut command: Command) -> impl Iterator<Item = Output> {
    [true, false].into_iter().map(move |may_have_namespaces| {
        if may_have_namespaces {
            command.output().unwrap().into()
        } else {
            without_system_call(libc::SYS_unshare, &mut command)
        }
    })
}
