//! The difference between two versions of a file.

use std::path::Path;
use std::time::Duration;

use similar::TextDiff;

use crate::wording::{printable, shown};

pub fn unified_diff(path: &Path, old: &str, new: &str) -> String {
    // Past the timeout the diff is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old, new);
    let name = shown(path);
    let diff = diff.unified_diff().context_radius(2).header(&name, &name).to_string();
    printable(&diff.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}
