//! This module implements `fleetcheck init`.

mod autograder;
mod source;
mod starters;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::inputs::read_assignment;
use super::output::{self, Outcome};
use crate::files::{real_path, write_whole};
use crate::format::SHIPPED;
use crate::format::schema::{FileKind, schema};
use crate::grade::assignment_schema;
use crate::report::diagnostic;
use crate::source::Problem;
use crate::wording::{count, shown};
use autograder::autograder;
use source::workflow;
use starters::Starter;

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

const SCENARIO_SCHEMA: &str = "schemas/scenario.schema.json";
const ASSIGNMENT_SCHEMA: &str = "schemas/assignment.schema.json";
const WORKFLOWS: &str = ".github/workflows";
const MINIMAL_FIXTURE: &str = "fleet-6x6";
const CLASSIC_SCENARIOS: [&str; 6] = [
    "repeat-on-hit",
    "repeat-on-miss",
    "repeat-on-sunk",
    "invalid-out-of-range",
    "terminal-guard",
    "reset-mid-game",
];
/// Neither Git nor Gradescope should be given what these patterns match at the top of a course.
const PRIVATE: &[&str] = &[
    "submissions*",
    "subs",
    "download*",
    "export*",
    "grades*",
    "trial",
    "overrides",
    "*.zip",
    "*.csv",
    "*.xlsx",
];
const FIXTURE_SCHEMA: &str = "schemas/fixture.schema.json";

/// Write a course folder that is ready to use, without overwriting any file.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fleetcheck init course && cd course && fleetcheck verify\n  fleetcheck init course --minimal\n  fleetcheck init course --adapter python\n  fleetcheck init course --gradescope"
)]
pub struct Args {
    /// The folder to write the course in.
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Also write an assignment and an example game, for this kind of submission.
    #[arg(long, value_enum, value_name = "KIND")]
    adapter: Option<Starter>,
    /// Write only one fixture and six scenarios, instead of all the built-in ones.
    #[arg(long)]
    minimal: bool,
    /// Also write a Gradescope autograder for the course's assignment.yaml.
    #[arg(long)]
    gradescope: bool,
}

fn adapter_files(starter: &Starter) -> Vec<(PathBuf, String)> {
    let own = text_files(starter.files, "adapter").into_iter();
    let mut files: Vec<_> = own.map(|(path, text)| (path, text.into())).collect();
    files.push(with_schema("assignment.yaml".into(), ASSIGNMENT_SCHEMA, &starter.assignment()));
    let classroom = workflow(include_str!("../starter/classroom.yml"));
    files.push((Path::new(WORKFLOWS).join("classroom.yml"), classroom));
    files.push((ASSIGNMENT_SCHEMA.into(), format!("{:#}\n", assignment_schema())));
    files
}

pub fn run(args: &Args) -> Outcome {
    if args.gradescope && args.adapter.is_none() && !args.dir.join("assignment.yaml").is_file() {
        return Err(Problem::new(format!(
            "an autograder needs an assignment.yaml, and {} has none",
            shown(&args.dir)
        ))
        .help("add --adapter, which writes one")
        .into());
    }
    // Adding an adapter to a course must not bring back scenarios that its maintainer removed.
    let adds_to_a_course =
        if args.adapter.is_some() { args.dir.join("scenarios").is_dir() } else { args.gradescope };
    let mut files = if adds_to_a_course { Vec::new() } else { course(args.minimal) };
    files.push((".gitignore".into(), gitignore()));
    if let Some(starter) = &args.adapter {
        files.extend(adapter_files(starter));
    }
    let mut written = Written::default();
    for (path, text) in files {
        written.add(&args.dir, &path, text.as_bytes())?;
    }
    if written.new.iter().any(|path| path.starts_with(WORKFLOWS)) {
        warn_about_workflows(&args.dir);
    }
    if args.gradescope {
        for (path, contents) in autograder(&read_assignment(&args.dir.join("assignment.yaml"))?)? {
            if written.add(&args.dir, &path, &contents)? {
                make_executable(&args.dir.join(path))?;
            }
        }
    }
    let (written, kept) = (written.new.len(), written.kept);

    let place = if args.dir == Path::new(".") {
        "this folder".into()
    } else {
        shown(&args.dir).to_string()
    };
    let mut text = format!("Wrote {} in {place}.\n", count(written, "file"));
    if let Some(first) = kept.first() {
        text += &format!(
            "Kept {} that it already had, such as {}.\n",
            count(kept.len(), "file"),
            shown(first)
        );
    }
    let ignored = std::fs::read_to_string(args.dir.join(".gitignore")).unwrap_or_default();
    if !ignored.contains("grades") {
        text += &format!("Your .gitignore was kept. Add these lines to it:\n{}", gitignore());
    }
    let left_out: String = PRIVATE
        .iter()
        .chain(&[".git"])
        .map(|it| if it.contains('*') { format!(" '{it}'") } else { format!(" '{it}/*'") })
        .collect();
    let upload = format!(
        "Upload a zip of that folder's contents to Gradescope, such as the one that this makes there:\n  zip -r autograder.zip . -x{left_out}\n"
    );
    text += if args.gradescope {
        &upload
    } else if args.adapter.is_none() {
        "Run `fleetcheck verify` there.\n"
    } else {
        "Try the example there, and then edit assignment.yaml for your course:\n  fleetcheck grade --assignment assignment.yaml adapter/example --out trial\n"
    };
    output::print(text)?;
    Ok(true)
}

#[derive(Default)]
struct Written {
    new: Vec<PathBuf>,
    /// The folder had these files already.
    kept: Vec<PathBuf>,
}

impl Written {
    /// Returns whether the file was written.
    fn add(&mut self, folder: &Path, path: &Path, contents: &[u8]) -> Result<bool, Problem> {
        let whole = folder.join(path);
        if whole.symlink_metadata().is_ok() {
            self.kept.push(whole);
            return Ok(false);
        }
        write_whole(&whole, contents)?;
        self.new.push(path.into());
        Ok(true)
    }
}

fn make_executable(_path: &Path) -> Result<(), Problem> {
    #[cfg(unix)]
    std::fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| Problem::cannot("write", _path, error))?;
    Ok(())
}

fn warn_about_workflows(folder: &Path) {
    let real = real_path(folder);
    if let Some(root) = real.ancestors().find(|above| above.join(".git").exists())
        && root != real
    {
        let problem = Problem::new(format!(
            "GitHub reads workflows only at a repository's root, and {} is in a subfolder of a repository",
            shown(folder)
        ));
        let help = format_args!(
            "move {WORKFLOWS} to {}, and give the steps this folder as `working-directory`",
            shown(root)
        );
        output::note(diagnostic::warning(&problem.help(help)));
    }
    if env!("FLEETCHECK_GIT").is_empty() {
        output::note(format_args!(
            "This build does not know its public Git URL. Before you push, fill it in at the top of each file in {WORKFLOWS}.\n"
        ));
    }
}

fn gitignore() -> String {
    let patterns: String = PRIVATE.iter().map(|pattern| format!("/{pattern}\n")).collect();
    format!("# Learners' work, the course site's exports and the grades are private.\n{patterns}")
}

fn course(is_minimal: bool) -> Vec<(PathBuf, String)> {
    let editor = json!({"yaml.schemas": {format!("./{SCENARIO_SCHEMA}"): "scenarios/**", format!("./{FIXTURE_SCHEMA}"): "fixtures/*"}});
    let mut files = vec![
        ("README.md".into(), include_str!("../starter/README.md").into()),
        (
            Path::new(WORKFLOWS).join("fleetcheck.yml"),
            workflow(include_str!("../starter/workflow.yml")),
        ),
        (".vscode/settings.json".into(), format!("{editor:#}\n")),
        (SCENARIO_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Scenario)))),
        (FIXTURE_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Fixture)))),
    ];
    for (name, text) in SHIPPED {
        if !is_minimal || name == MINIMAL_FIXTURE {
            files.push(with_schema(format!("fixtures/{name}.yaml").into(), FIXTURE_SCHEMA, text));
        }
    }
    for (path, text) in text_files(&SCENARIOS, "scenarios") {
        let is_classic = |name| path.ends_with(format!("{MINIMAL_FIXTURE}/{name}.yaml"));
        if !is_minimal || CLASSIC_SCENARIOS.into_iter().any(is_classic) {
            files.push(with_schema(path, SCENARIO_SCHEMA, text));
        }
    }
    files
}

/// Returns every text file in an embedded folder, with its path under `destination`.
fn text_files(folder: &'static Dir<'static>, destination: &str) -> Vec<(PathBuf, &'static str)> {
    let own = folder
        .files()
        .filter_map(|file| Some((Path::new(destination).join(file.path()), file.contents_utf8()?)));
    own.chain(folder.dirs().flat_map(|inner| text_files(inner, destination))).collect()
}

fn with_schema(path: PathBuf, schema: &str, text: &str) -> (PathBuf, String) {
    let up = "../".repeat(path.components().count() - 1);
    (path, format!("# yaml-language-server: $schema={up}{schema}\n{text}"))
}
