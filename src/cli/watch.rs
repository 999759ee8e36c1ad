//! This module implements `fleetcheck verify --watch`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::output;
use crate::format::has_extension;

/// Polling works on network drives and in containers, where change events often do not arrive.
const POLL_EVERY: Duration = Duration::from_millis(250);

/// Each file comes with its size and the time of its last change, if those can be read.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

/// Calls `pass` now and after each change under these paths. `pass` returns more files to watch.
pub fn forever(paths: &[PathBuf], mut pass: impl FnMut() -> Vec<PathBuf>) -> ! {
    loop {
        // The stamps are taken first, so that a save during the pass is not missed.
        let before = stamps(paths);
        let more = pass();
        let more_before = stamps(&more);
        output::note("Watching for changes. Ctrl-C stops.\n");
        while stamps(paths) == before && stamps(&more) == more_before {
            std::thread::sleep(POLL_EVERY);
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let entries = paths
        .iter()
        .flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name())
        .flatten();
    let inputs = entries.filter(|entry| {
        !entry.file_type().is_dir()
            && (entry.depth() == 0 || has_extension(entry.path(), &["yaml", "yml", "json"]))
    });
    let stamp = |entry: walkdir::DirEntry| {
        let stamp = entry
            .metadata()
            .ok()
            .and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)));
        (entry.into_path(), stamp)
    };
    inputs.map(stamp).collect()
}
