//! This module implements `fleetcheck init`.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::output::{self, Outcome};
use crate::files::{real_path, write_whole};
use crate::format::SHIPPED;
use crate::format::schema::{FileKind, schema};
use crate::grade::assignment_schema;
use crate::report::diagnostic;
use crate::source::Problem;
use crate::wording::{count, shown};

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

static NODE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/node");
static PYTHON: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/python");
static CONSOLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/console");
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/cli/starter/page");
const SCENARIO_SCHEMA: &str = "schemas/scenario.schema.json";
const ASSIGNMENT_SCHEMA: &str = "schemas/assignment.schema.json";
const WORKFLOW: &str = ".github/workflows/fleetcheck.yml";
const PROGRAMS: [&str; 3] = ["setup.sh", "run_autograder", "bin/fleetcheck"];
const FIXTURE_SCHEMA: &str = "schemas/fixture.schema.json";

/// Write a working course folder; nothing is overwritten.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fleetcheck init course && cd course && fleetcheck verify\n  fleetcheck init course --adapter python\n  fleetcheck init course --gradescope"
)]
pub struct Args {
    /// The folder to fill.
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Also write an assignment, with an adapter and an example, for programs of this kind.
    #[arg(long, value_enum, value_name = "KIND")]
    adapter: Option<Adapter>,
    /// Also write a Gradescope autograder for the course's assignment.yaml.
    #[arg(long)]
    gradescope: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Adapter {
    Node,
    Python,
    Console,
    Page,
}

impl Adapter {
    fn files(self) -> Vec<(PathBuf, String)> {
        let with_host =
            |command| include_str!("starter/assignment.yaml").replace("COMMAND", command);
        let (adapter, assignment) = match self {
            Self::Node => (&NODE, with_host("node {course}/adapter/host.mjs")),
            Self::Python => (&PYTHON, with_host("python3 {course}/adapter/host.py")),
            Self::Console => (&CONSOLE, include_str!("starter/console.yaml").into()),
            Self::Page => (&PAGE, include_str!("starter/page.yaml").into()),
        };
        let mut files: Vec<_> = text_files(adapter, "adapter")
            .into_iter()
            .map(|(path, text)| (path, text.into()))
            .collect();
        files.push(with_schema("assignment.yaml".into(), ASSIGNMENT_SCHEMA, &assignment));
        files.push((ASSIGNMENT_SCHEMA.into(), format!("{:#}\n", assignment_schema())));
        files
    }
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
    let mut files = if adds_to_a_course { Vec::new() } else { course() };
    if let Some(adapter) = args.adapter {
        files.extend(adapter.files());
    }
    let mut files: Vec<_> =
        files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    if args.gradescope {
        files.extend(autograder()?);
    }
    let mut written = 0_usize;
    let mut kept = Vec::new();
    for (path, contents) in files {
        let is_program = PROGRAMS.iter().any(|program| path == Path::new(program));
        let is_workflow = path == Path::new(WORKFLOW);
        let path = args.dir.join(path);
        if path.symlink_metadata().is_ok() {
            kept.push(path);
        } else {
            write_whole(&path, contents)?;
            if is_program {
                make_executable(&path)?;
            }
            if is_workflow {
                warn_about_workflow(&args.dir);
            }
            written += 1;
        }
    }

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
    text += if args.gradescope {
        "Upload a zip of that folder's contents to Gradescope, such as the one that this makes there:\n  zip -r autograder.zip . -x 'submissions*' 'grades/*' '.git/*'\n"
    } else if args.adapter.is_none() {
        "Run `fleetcheck verify` there.\n"
    } else {
        "Try the example there, then fit assignment.yaml to your course:\n  fleetcheck grade --assignment assignment.yaml adapter/example --out trial\n"
    };
    output::print(text)?;
    Ok(true)
}

/// Fills in the URL and the commit that this program was built from, as far as they are known.
fn pin_to_source(script: &str) -> String {
    script
        .replace("SOURCE_URL", env!("FLEETCHECK_GIT"))
        .replace("SOURCE_COMMIT", env!("FLEETCHECK_COMMIT"))
}

/// Returns the autograder's files. On Linux they include this very program, so that Gradescope need
/// not build it.
fn autograder() -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let mut contents = [include_str!("starter/setup.sh"), include_str!("starter/run_autograder")]
        .map(|script| pin_to_source(script).into_bytes())
        .to_vec();
    if cfg!(target_os = "linux") {
        contents.push(
            std::env::current_exe()
                .and_then(std::fs::read)
                .map_err(|error| Problem::new(format!("cannot copy this program: {error}")))?,
        );
    }
    Ok(PROGRAMS.map(PathBuf::from).into_iter().zip(contents).collect())
}

fn make_executable(_path: &Path) -> Result<(), Problem> {
    #[cfg(unix)]
    std::fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| Problem::cannot("write", _path, error))?;
    Ok(())
}

fn warn_about_workflow(folder: &Path) {
    let real = real_path(folder);
    if let Some(root) = real.ancestors().find(|above| above.join(".git").exists())
        && root != real
    {
        let problem = Problem::new(format!(
            "GitHub reads workflows only at a repository's root, and {} lies below one",
            shown(folder)
        ));
        let help = format_args!(
            "move {WORKFLOW} to {}, and give its steps this folder as `working-directory`",
            shown(root)
        );
        output::note(diagnostic::warning(&problem.help(help)));
    }
    if env!("FLEETCHECK_GIT").is_empty() {
        output::note(format_args!(
            "This build does not know its public Git URL. Before you push, fill it in at the top of {WORKFLOW}.\n"
        ));
    }
}

fn course() -> Vec<(PathBuf, String)> {
    let editor = json!({"yaml.schemas": {format!("./{SCENARIO_SCHEMA}"): "scenarios/**", format!("./{FIXTURE_SCHEMA}"): "fixtures/*"}});
    let mut files = vec![
        ("README.md".into(), include_str!("starter/README.md").into()),
        (WORKFLOW.into(), pin_to_source(include_str!("starter/workflow.yml"))),
        (".vscode/settings.json".into(), format!("{editor:#}\n")),
        (SCENARIO_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Scenario)))),
        (FIXTURE_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Fixture)))),
    ];
    files.extend(SHIPPED.map(|(name, text)| {
        with_schema(format!("fixtures/{name}.yaml").into(), FIXTURE_SCHEMA, text)
    }));
    files.extend(
        text_files(&SCENARIOS, "scenarios")
            .into_iter()
            .map(|(path, text)| with_schema(path, SCENARIO_SCHEMA, text)),
    );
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
