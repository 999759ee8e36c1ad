//! Runs `fleetcheck verify --bless`.

use std::io::Write;
use std::sync::Arc;

use super::output;
use crate::files::Staged;
use crate::report::unified_diff;
use crate::scenario::Scenario;
use crate::source::Problem;
use crate::verify::{Blessing, bless};
use crate::wording::count;

/// Writes nothing. Returns the diff, and whether there is nothing to bless.
pub fn preview(scenarios: &[Arc<Scenario>]) -> Result<(String, bool), Vec<Problem>> {
    let blessing = bless(scenarios)?;
    output::warnings(&blessing.left_alone);
    let files = count(blessing.files.len(), "file");
    let text = format!("{}--bless would change {files}. Nothing was written.\n", diff(&blessing));
    Ok((text, blessing.files.is_empty() && blessing.left_alone.is_empty()))
}

fn diff(blessing: &Blessing<'_>) -> String {
    let files = blessing.files.iter();
    files.map(|file| unified_diff(&file.source.path, file.old_text(), &file.text)).collect()
}

/// Rewrites the files, and returns the diff.
pub fn run(scenarios: &[Arc<Scenario>]) -> Result<String, Vec<Problem>> {
    let blessing = bless(scenarios)?;
    let mut staged = Vec::new();
    for rewritten in &blessing.files {
        let path = &rewritten.source.path;
        let (pending, mut file) = Staged::replacing(path)?;
        file.write_all(&rewritten.bytes())
            .and_then(|()| file.sync_all())
            .map_err(|error| Problem::cannot("write", path, error))?;
        staged.push(pending);
    }
    for pending in staged {
        pending.commit()?;
    }
    output::warnings(&blessing.left_alone);
    Ok(format!("{}Blessed {}.\n", diff(&blessing), count(blessing.files.len(), "file")))
}
