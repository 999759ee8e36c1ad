//! The manual's commands work as printed, and its links lead somewhere.
//!
//! Each page is pasted into an empty folder of its own. "The manual" in docs/architecture.md says
//! what each kind of code block means.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex::Regex;

use crate::support::{Folder, Output, repository};

const END_OF_BLOCK: &str = "end of a block";

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain(["README.md", "src/cli/starter/README.md"].map(|path| repository().join(path)))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each fenced block's label and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let block = Regex::new(r"(?ms)^```([^\n]*)\n(.*?)^```$").unwrap();
    block.captures_iter(page).map(|found| found.extract().1.into()).collect()
}

fn needs_more_than_rust(page: &str) -> bool {
    let needs = |text: &str| ["--adapter", "--browser"].iter().any(|flag| text.contains(flag));
    blocks(page).iter().any(|(label, text)| *label == "sh" && needs(text))
}

fn as_script(label: &str, text: &str) -> String {
    match (label, label.split_once(" title=")) {
        ("sh", _) => {
            let failing = Regex::new(r"(?m)^(.*?) +# exits 1.*").unwrap();
            // `set -e` passes over a failure on the left of `&&`.
            let text = text.replace(" && ", "; ");
            let text = failing.replace_all(&text, "if $1; then exit 9; else test $$? = 1; fi");
            format!("echo {END_OF_BLOCK}\n{text}")
        }
        // The flags are read before `--help` ends the command.
        ("shell", _) => (text.lines().filter(|line| line.starts_with("fleetcheck ")))
            .map(|line| format!("{} --help > /dev/null\n", line.split(" #").next().unwrap()))
            .collect(),
        (_, Some((_, path))) => format!("cat > {path} <<'END'\n{text}END\n"),
        _ => String::new(),
    }
}

fn paste(path: &Path, page: &str) {
    let blocks = blocks(page);
    let script: String = blocks.iter().map(|(label, text)| as_script(label, text)).collect();
    let binaries = Path::new(env!("CARGO_BIN_EXE_fleetcheck")).parent().unwrap();
    let folder = Folder::new();
    if path.parent().unwrap().ends_with("starter") {
        folder.run("init").exits(0);
    }
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &format!("exec 2>&1\n{script}")])
        .current_dir(folder.path(""))
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .env("NO_COLOR", "1")
        .env_remove("GITHUB_STEP_SUMMARY");
    let run = Output::from(shell.output().unwrap());
    assert_eq!(run.code, 0, "in {}:\n{}", path.display(), run.out);

    let (mut outputs, mut latest) = (run.out.split(END_OF_BLOCK).skip(1), "");
    for (label, text) in blocks {
        match label {
            "sh" => latest = outputs.next().unwrap(),
            "text" => {
                let mut printed = latest.lines();
                for line in text.lines() {
                    let is_printed = printed.any(|own| own.trim() == line.trim());
                    assert!(is_printed, "in {}, no {line:?} in:\n{latest}", path.display());
                }
            }
            _ => {}
        }
    }
}

fn paste_pages(needing_more: bool, among_them: &str) {
    let mut pages = pages();
    pages.retain(|(_, page)| needs_more_than_rust(page) == needing_more);
    assert!(pages.iter().any(|(path, _)| path.ends_with(among_them)));
    for (path, page) in &pages {
        paste(path, page);
    }
}

#[test]
fn each_page_works_when_pasted_into_an_empty_folder() {
    paste_pages(false, "reviewers.md");
}

#[test]
#[ignore = "needs Python and Chromium"]
fn each_page_about_learners_games_works_too() {
    paste_pages(true, "maintainers.md");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let punctuation = Regex::new(r"[^\w -]").unwrap();
    let anchor = |heading: &str| {
        punctuation.replace_all(heading.trim(), "").to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        for found in link.captures_iter(&page) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            assert!(target.exists(), "in {}: {}", path.display(), &found[0]);
            if let Some(wanted) = found.get(2) {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                let exists = headings.any(|line| anchor(line.trim_matches('#')) == wanted.as_str());
                assert!(exists, "in {}: {}", path.display(), &found[0]);
            }
        }
    }
}
