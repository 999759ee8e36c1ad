//! The code is laid out as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use walkdir::WalkDir;

use crate::support::repository;

/// Returns the Rust files at or under this path. A test may import from anywhere, so tests are left out.
fn source_files(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "tests.rs" && entry.file_name() != "tests");
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Returns the names that follow `prefix`, alone or in a `{…}` list.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        let items = match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        for item in items {
            let is_in_name = |it: &char| it.is_alphanumeric() || *it == '_';
            names.push(item.trim_start().chars().take_while(is_in_name).collect());
        }
    }
    names
}

fn module_name(path: &Path) -> String {
    let first = path.iter().next().unwrap();
    first.to_str().unwrap().trim_end_matches(".rs").to_owned()
}

#[test]
fn every_module_is_in_the_table_and_imports_only_from_those_after_it() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| In `src/`"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let modules: Vec<_> = table
        .flat_map(|row| row.split('|').nth(1).unwrap().split(','))
        .map(|name| name.trim_matches([' ', '`', '/']).trim_end_matches(".rs"))
        .collect();
    let rank = |name: &str| {
        let place = modules.iter().position(|module| *module == name);
        place.unwrap_or_else(|| panic!("{name} is not in the table"))
    };
    let source = repository().join("src");
    for file in source_files(&source) {
        let own = module_name(file.strip_prefix(&source).unwrap());
        if own == "lib" {
            continue;
        }
        for used in names_after("crate::", &code_of(&file)) {
            assert!(rank(&used) >= rank(&own), "{} imports {used}", file.display());
        }
    }
}

/// Maps each module in this folder to the other modules there that it imports.
fn imports_inside(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut files = source_files(folder);
    files.retain(|file| *file != folder.join("mod.rs"));
    let module_of = |file: &Path| module_name(file.strip_prefix(folder).unwrap());
    let mut owners: BTreeMap<_, _> =
        files.iter().map(|file| (module_of(file), module_of(file))).collect();
    let exports = code_of(&folder.join("mod.rs"));
    for module in owners.clone().into_keys() {
        for name in names_after(&format!("use {module}::"), &exports) {
            owners.entry(name).or_insert(module.clone());
        }
    }
    let parts = folder.strip_prefix(repository().join("src")).unwrap().iter();
    let prefix: String = parts.map(|part| format!("{}::", part.display())).collect();

    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for file in &files {
        let own = module_of(file);
        let code = code_of(file);
        let mut names = names_after(&format!("crate::{prefix}"), &code);
        if file.parent() == Some(folder) || *file == folder.join(&own).join("mod.rs") {
            names.extend(names_after("super::", &code));
        }
        let others = names.iter().filter_map(|name| owners.get(name)).filter(|it| **it != own);
        imports.entry(own.clone()).or_default().extend(others.cloned());
    }
    imports
}

#[test]
fn no_folder_has_an_import_cycle() {
    let mut count = 0;
    for file in source_files(&repository().join("src")) {
        if !file.ends_with("mod.rs") {
            continue;
        }
        let mut imports = imports_inside(file.parent().unwrap());
        count += imports.values().map(BTreeSet::len).sum::<usize>();
        // We take away the modules that import nothing that is left. Only a cycle can remain.
        for _ in 0..imports.len() {
            let left: BTreeSet<_> = imports.keys().cloned().collect();
            imports.retain(|_, used| !used.is_disjoint(&left));
        }
        assert!(imports.is_empty(), "a cycle beside {}: {imports:?}", file.display());
    }
    assert!(count > 300, "only {count} imports were found");
}

/// Clippy has no lint for these.
#[test]
fn no_combinator_stands_in_for_a_plain_if_or_for() {
    let combinator = Regex::new(r"\.filter\(\|_\||\.for_each\(").unwrap();
    for file in source_files(&repository().join("src")) {
        assert_eq!(combinator.find(&code_of(&file)), None, "in {}", file.display());
    }
}
