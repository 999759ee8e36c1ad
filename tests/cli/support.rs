//! A scratch folder to run the binary in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const HIT: &str = "\
name: One hit
fixture: fleet-6x6
steps:
  - attack: [1, 1]
    expect: {result: hit, shots: 1}
";

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A scenario on `fleet-6x6` with these steps, in brackets.
pub fn steps(steps: &str) -> String {
    format!("fixture: fleet-6x6\nsteps: [{steps}]\n")
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A course whose one scenario file is `scenarios/a.yaml`.
    pub fn course(scenario: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("scenarios/a.yaml", scenario);
        folder
    }

    /// The course that `init` writes with these flags, and beside it the test programs.
    pub fn with_programs(flags: &str) -> Self {
        let folder = Self::new();
        folder.run(&format!("init {flags}")).exits(0);
        folder.copy_from(&repository().join("tests/programs"));
        folder
    }

    /// Copies every file under `source` into this folder.
    pub fn copy_from(&self, source: &Path) {
        for entry in walkdir::WalkDir::new(source) {
            let entry = entry.unwrap();
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(source).unwrap();
                self.write(path.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
    }

    /// Writes a copy of a file with one thing changed.
    #[track_caller]
    pub fn edit(&self, from: &str, to: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(from).contains(old), "no {old:?} in {from}");
        self.write(to, self.read(from).replace(old, new))
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Output {
        self.command(arguments).current_dir(self.path(folder)).output().unwrap().into()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn list(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(path)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The arguments are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fleetcheck"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.path(""))
            .env("NO_COLOR", "1");
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("GITHUB_WORKSPACE");
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Output {
        assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| {
            String::from_utf8(bytes)
                .unwrap()
                .replace("scenarios\\", "scenarios/")
                .replace("reports\\", "reports/")
        };
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// From `--format json`: the faults that were diagnosed.
    pub fn diagnosis(&self) -> Vec<String> {
        self.json()["diagnosis"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["name"].as_str().unwrap().to_owned())
            .collect()
    }

    /// From `--format json`.
    pub fn verdicts(&self) -> Vec<String> {
        let scenarios = self.json()["scenarios"].as_array().unwrap().clone();
        scenarios.iter().map(|scenario| scenario["verdict"].as_str().unwrap().to_owned()).collect()
    }
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(25));
    assert!((0..2400).any(|_| holds() || (pause(), false).1), "it never happened");
}

/// Of one submission in `grade --format json`.
pub fn lost_lines(submission: &serde_json::Value) -> String {
    let lines =
        submission["criteria"].as_array().unwrap().iter().filter(|it| it["verdict"] != "holds");
    let lines: Vec<_> =
        lines.map(|it| format!("{} {}", it["name"], it["verdict"]).replace('"', "")).collect();
    lines.join(", ")
}

/// Whether any process has this text in its command line.
#[cfg(target_os = "linux")]
pub fn is_running(mark: &str) -> bool {
    let mut commands = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    commands.any(|command| String::from_utf8_lossy(&command).contains(mark))
}

/// Without the line on confinement, which differs from system to system.
pub fn on_any_system(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with("Confined: ")).collect::<Vec<_>>().join("\n")
}
