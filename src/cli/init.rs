//! `fleetcheck init`

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::{Outcome, output};
use crate::files::write_whole;
use crate::format::{FileKind, SHIPPED, schema};
use crate::wording::{count, shown};

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

const SCENARIO_SCHEMA: &str = "schemas/scenario.schema.json";
const FIXTURE_SCHEMA: &str = "schemas/fixture.schema.json";

/// Write a working course folder; nothing is overwritten
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fleetcheck init course && cd course && fleetcheck verify")]
pub struct Args {
    /// The folder to fill
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let (mut written, mut kept) = (0_usize, Vec::new());
    for (path, contents) in course() {
        let path = args.dir.join(path);
        if path.symlink_metadata().is_ok() {
            kept.push(path);
        } else {
            write_whole(&path, contents)?;
            written += 1;
        }
    }

    let mut text = format!("Wrote {} in {}.\n", count(written, "file"), shown(&args.dir));
    if let Some(first) = kept.first() {
        text += &format!(
            "Kept {} that it already had, such as {}.\n",
            count(kept.len(), "file"),
            shown(first)
        );
    }
    output::print(text + "Run `fleetcheck verify` there.\n")?;
    Ok(true)
}

fn course() -> Vec<(PathBuf, String)> {
    let editor = json!({"yaml.schemas": {format!("./{SCENARIO_SCHEMA}"): "scenarios/**", format!("./{FIXTURE_SCHEMA}"): "fixtures/*"}});
    let mut files = vec![
        ("README.md".into(), include_str!("starter/README.md").into()),
        (".github/workflows/fleetcheck.yml".into(), include_str!("starter/workflow.yml").into()),
        (".vscode/settings.json".into(), format!("{editor:#}\n")),
        (SCENARIO_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Scenario)))),
        (FIXTURE_SCHEMA.into(), format!("{:#}\n", schema(Some(FileKind::Fixture)))),
    ];
    files.extend(SHIPPED.map(|(name, text)| {
        with_schema(format!("fixtures/{name}.yaml").into(), FIXTURE_SCHEMA, text)
    }));
    let mut folders = vec![&SCENARIOS];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let texts = folder.files().filter_map(|file| {
            Some((Path::new("scenarios").join(file.path()), file.contents_utf8()?))
        });
        files.extend(texts.map(|(path, text)| with_schema(path, SCENARIO_SCHEMA, text)));
    }
    files
}

fn with_schema(path: PathBuf, schema: &str, text: &str) -> (PathBuf, String) {
    let up = "../".repeat(path.components().count() - 1);
    (path, format!("# yaml-language-server: $schema={up}{schema}\n{text}"))
}
