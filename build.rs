//! Notes what this is built from. `init` pins a course to the commit and the public URL.

use std::process::Command;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

const SOURCES: [&str; 3] = ["src", "fixtures", "scenarios"];

fn git(arguments: &[&str]) -> String {
    let output =
        Command::new("git").args(arguments).output().ok().filter(|output| output.status.success());
    output
        .map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned())
        .unwrap_or_default()
}

/// A saved grade is used again only by a fleetcheck that was built from the same sources.
fn hash_of_sources() -> String {
    let mut hash = Sha256::new();
    for entry in
        SOURCES.into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten()
    {
        hash.update(std::fs::read(entry.path()).unwrap_or_default());
    }
    format!("{:x}", hash.finalize())
}

fn main() {
    let is_checkout = std::path::Path::new(".git").exists();
    let [commit, url] = [&["rev-parse", "HEAD"][..], &["remote", "get-url", "origin"]]
        .map(|it| if is_checkout { git(it) } else { String::new() });
    // A path or a login would be of no use to a course's CI, and may be private.
    let url = if url.starts_with("https://") && !url.contains('@') { url } else { String::new() };
    println!("cargo::rustc-env=FLEETCHECK_COMMIT={commit}\ncargo::rustc-env=FLEETCHECK_GIT={url}");
    println!("cargo::rustc-env=FLEETCHECK_BUILD={}", hash_of_sources());
    // A new commit changes one of these files of Git's, even if it changes none of the sources.
    let of_git = ["HEAD", "refs/heads", "packed-refs", "reftable", "config"];
    let of_git = of_git.map(|name| {
        if is_checkout { git(&["rev-parse", "--git-path", name]) } else { String::new() }
    });
    for path in SOURCES.into_iter().chain(of_git.iter().map(String::as_str)) {
        // Cargo would build again every time for a path that does not exist.
        if std::path::Path::new(path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
}
