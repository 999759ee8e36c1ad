//! The kinds of program that `init --adapter` writes a starter for. A new host needs only an entry here.

use clap::builder::PossibleValue;
use include_dir::{Dir, include_dir};

#[derive(Clone)]
pub struct Starter {
    name: &'static str,
    /// These files go in the course's `adapter/`.
    pub files: &'static Dir<'static>,
    assignment: Assignment,
}

#[derive(Clone)]
enum Assignment {
    /// All the hosts share one assignment, and these lines of it say how to run this host.
    WithHost(&'static str),
    Whole(&'static str),
}

static STARTERS: &[Starter] = &[
    Starter {
        name: "python",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/python"),
        assignment: Assignment::WithHost("program: python3 {course}/adapter/host.py"),
    },
    Starter {
        name: "node",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/node"),
        assignment: Assignment::WithHost("program: node {course}/adapter/host.mjs"),
    },
    Starter {
        name: "java",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/java"),
        assignment: Assignment::WithHost(
            "build: java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC {course}/adapter/Build.java {course}/adapter\n\
             program: java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp .fleetcheck fleetcheck.Host",
        ),
    },
    Starter {
        name: "ruby",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/ruby"),
        assignment: Assignment::WithHost("program: ruby {course}/adapter/host.rb"),
    },
    Starter {
        name: "console",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/console"),
        assignment: Assignment::Whole(include_str!("../starter/console.yaml")),
    },
    Starter {
        name: "page",
        files: &include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/page"),
        assignment: Assignment::Whole(include_str!("../starter/page.yaml")),
    },
];

impl Starter {
    pub fn assignment(&self) -> String {
        match self.assignment {
            Assignment::WithHost(lines) => {
                include_str!("../starter/assignment.yaml").replace("program: COMMAND", lines)
            }
            Assignment::Whole(text) => text.into(),
        }
    }
}

impl clap::ValueEnum for Starter {
    fn value_variants<'a>() -> &'a [Self] {
        STARTERS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name))
    }
}
