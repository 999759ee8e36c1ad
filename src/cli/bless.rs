//! Runs `fleetcheck verify --bless`.

use std::io::Write;
use std::sync::Arc;

use super::output;
use crate::files::Staged;
use crate::report::{diagnostic, unified_diff};
use crate::scenario::Scenario;
use crate::source::Problem;
use crate::verify::bless;
use crate::wording::count;

/// Rewrites the files, and returns the diff.
pub fn run(scenarios: &[Arc<Scenario>]) -> Result<String, Vec<Problem>> {
    let blessing = bless(scenarios)?;
    let mut staged = Vec::new();
    let mut changes = String::new();
    for rewritten in &blessing.files {
        let path = &rewritten.source.path;
        let (pending, mut file) = Staged::replacing(path)?;
        file.write_all(&rewritten.bytes())
            .and_then(|()| file.sync_all())
            .map_err(|error| Problem::cannot("write", path, error))?;
        staged.push(pending);
        changes += &unified_diff(path, rewritten.old_text(), &rewritten.text);
    }
    for pending in staged {
        pending.commit()?;
    }
    for problem in &blessing.left_alone {
        output::note(diagnostic::warning(problem));
    }
    Ok(format!("{changes}Blessed {}.\n", count(blessing.files.len(), "file")))
}
