//! Finds the file that starts a game, and the commands that build and run it.

use std::path::Path;

use walkdir::WalkDir;

use crate::driver::GameKind;
use crate::files::is_generated;
use crate::format::with_slashes;

const MOST_FILES: usize = 400;
const LARGEST_FILE: u64 = 1 << 20;
const MOST_CANDIDATES: usize = 3;
const LIKELY_NAMES: [&str; 8] = ["runner", "main", "run", "play", "app", "game", "battle", "index"];
const WINDOW_SIGNS: [&str; 12] = [
    "import tkinter",
    "from tkinter",
    "import pygame",
    "import turtle",
    "PyQt",
    "PySide",
    "javax.swing",
    "javafx.",
    "SDL.h",
    "SFML/",
    "raylib.h",
    "'gosu'",
];
const INPUT_SIGNS: [&str; 11] = [
    "input(",
    "stdin",
    "readline",
    "prompt-sync",
    "inquirer",
    "System.in",
    "System.console",
    "scanf",
    "getchar",
    "cin",
    "gets",
];

pub struct EntryPoint {
    pub file: String,
    pub build: Option<String>,
    pub command: String,
    pub opens_a_window: bool,
    reads_input: bool,
    rank: i32,
}

struct SourceFile {
    path: String,
    text: String,
    is_utf8: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Python,
    Node,
    Ruby,
    Java,
    C,
    Cpp,
    Html,
}

impl SourceFile {
    fn language(&self) -> Option<Language> {
        Some(match self.path.rsplit_once('.')?.1.to_lowercase().as_str() {
            "py" => Language::Python,
            "js" | "mjs" | "cjs" => Language::Node,
            "rb" => Language::Ruby,
            "java" => Language::Java,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" => Language::Cpp,
            "html" | "htm" => Language::Html,
            _ => return None,
        })
    }

    fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or("", |(stem, _)| stem)
    }

    fn has_any(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.text.contains(sign))
    }

    fn is_a_test(&self) -> bool {
        let in_path = self
            .path
            .to_lowercase()
            .split(['/', '_', '.', '-'])
            .any(|it| ["test", "tests", "spec"].contains(&it));
        in_path || self.has_any(&["org.junit", "import unittest", "import pytest", "gtest"])
    }

    fn has_main(&self) -> bool {
        let text: String = self.text.split_whitespace().collect();
        ["intmain(", "voidmain(", "__main__", "__FILE__"].iter().any(|sign| text.contains(sign))
    }

    /// Returns whether this file imports, requires or includes the other.
    fn loads(&self, other: &Self) -> bool {
        let name = if self.language() == Some(Language::C) || self.language() == Some(Language::Cpp)
        {
            other.name()
        } else {
            other.stem()
        };
        let is_loading =
            |line: &&str| ["import ", "require", "#include"].iter().any(|word| line.contains(word));
        let names = |line: &str| {
            line.split([' ', '"', '\'', '/', ',', ';']).any(|word| {
                word == name || word == other.name() || word.rsplit('.').next() == Some(name)
            })
        };
        self.path != other.path && self.text.lines().filter(is_loading).any(names)
    }
}

fn source_files(folder: &Path) -> Vec<SourceFile> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(7).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.')
            && !is_generated(&name)
            && !["venv", "site-packages", "coverage"].contains(&&*name)
    });
    let mut files = Vec::new();
    for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        let path = with_slashes(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        let file = SourceFile { path, text: String::new(), is_utf8: true };
        // In a command, such a name could pass for a path outside the submission.
        let is_misleading =
            ["{", "..", " /", "=/", ";/", ":/"].iter().any(|it| file.path.contains(it));
        if file.language().is_some()
            && !is_misleading
            && files.len() < MOST_FILES
            && entry.metadata().is_ok_and(|it| it.len() < LARGEST_FILE)
            && let Ok(bytes) = std::fs::read(entry.path())
        {
            let is_utf8 = str::from_utf8(&bytes).is_ok();
            files.push(SourceFile {
                text: String::from_utf8_lossy(&bytes).into(),
                is_utf8,
                ..file
            });
        }
    }
    files.retain(|file| !file.is_a_test());
    files
}

/// A folder may hold both, as when a console game comes with a page that shows a terminal.
pub fn kind_of_game(folder: &Path) -> GameKind {
    let has_a_program =
        programs(folder, "game").iter().any(|it| it.reads_input && !it.file.ends_with("js"));
    if has_a_program || pages(folder).is_empty() { GameKind::Console } else { GameKind::Page }
}

/// Returns the pages of a plain or already built site, with the likeliest first.
pub fn pages(folder: &Path) -> Vec<String> {
    let mut files = source_files(folder);
    files.retain(|file| file.language() == Some(Language::Html));
    files.sort_by_key(|file| {
        let is_built =
            ["dist", "build", "docs"].iter().any(|name| file.path.split('/').any(|it| it == *name));
        (
            !file.text.contains("<script"),
            !is_built,
            file.stem() != "index",
            file.path.matches('/').count(),
        )
    });
    files.into_iter().map(|file| file.path).take(MOST_CANDIDATES).collect()
}

/// Returns the ways to start a program, with the likeliest first. A compiled one is called `binary`.
pub fn programs(folder: &Path, binary: &str) -> Vec<EntryPoint> {
    let files = source_files(folder);
    let mut found: Vec<_> =
        files.iter().filter_map(|file| entry_point(file, &files, binary)).collect();
    found.sort_by_key(|entry| (entry.opens_a_window, !entry.reads_input, -entry.rank));
    found.truncate(MOST_CANDIDATES);
    found
}

fn entry_point(file: &SourceFile, all: &[SourceFile], binary: &str) -> Option<EntryPoint> {
    let language = file.language()?;
    let same: Vec<_> = all.iter().filter(|other| other.language() == Some(language)).collect();
    let run = |program: &str| (None, format!("{program} {}", word(&file.path)));
    let (build, command) = match language {
        Language::Python => run("python3"),
        Language::Ruby => run("ruby"),
        Language::Node if !file.has_any(&["document.", "window."]) => run("node"),
        Language::Java if file.has_main() => java(file, &same),
        Language::C | Language::Cpp if file.has_main() => {
            (Some(c_build(file, &same, binary)), format!("./{binary}"))
        }
        _ => return None,
    };
    let is_script = build.is_none();
    let is_loaded = is_script && same.iter().any(|other| other.loads(file));
    let loads_others = same.iter().any(|other| file.loads(other));
    let name = file.stem().to_lowercase();
    let by_name = LIKELY_NAMES
        .iter()
        .position(|likely| name.contains(likely))
        .map_or(0, |place| 8 - place as i32);
    let parts =
        || same.iter().filter(|other| !is_script || loads_others || other.path == file.path);
    let reads_input = parts().any(|it| it.has_any(&INPUT_SIGNS));
    Some(EntryPoint {
        file: file.path.clone(),
        build,
        command,
        opens_a_window: file.has_any(&WINDOW_SIGNS)
            || !reads_input && parts().any(|it| it.has_any(&WINDOW_SIGNS)),
        reads_input,
        rank: by_name + 6 * i32::from(file.has_main()) + 3 * i32::from(loads_others)
            - 12 * i32::from(is_loaded)
            - 2 * i32::from(language == Language::Node)
            - file.path.matches('/').count() as i32,
    })
}

/// A learner chose these names, and a build runs in a shell. So each is quoted, and none can pass for a flag.
fn word(path: &str) -> String {
    let path = if path.starts_with(['-', '@']) { format!("./{path}") } else { path.into() };
    shlex::try_quote(&path).map_or_else(|_| String::new(), String::from)
}

fn java(main: &SourceFile, all: &[&SourceFile]) -> (Option<String>, String) {
    let package =
        main.text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let package = package.unwrap_or_default().trim();
    let root = main.folder().strip_suffix(&package.replace('.', "/")).unwrap_or(main.folder());
    let is_part = |file: &&&SourceFile| {
        let is_other_program =
            file.has_main() && file.path != main.path && !main.text.contains(file.stem());
        file.path.starts_with(root)
            && file.stem() != "module-info"
            && !(is_other_program && file.has_any(&WINDOW_SIGNS))
            && (file.folder() == main.folder() || file.text.contains("package "))
    };
    let parts: Vec<_> = all.iter().filter(is_part).collect();
    let encoding = if parts.iter().all(|file| file.is_utf8) { "UTF-8" } else { "ISO-8859-1" };
    let paths: Vec<_> = parts.iter().map(|file| word(&file.path)).collect();
    let class =
        if package.is_empty() { main.stem().into() } else { format!("{package}.{}", main.stem()) };
    (
        Some(format!("javac -encoding {encoding} -d . {}", paths.join(" "))),
        format!("java {}", word(&class)),
    )
}

fn c_build(main: &SourceFile, all: &[&SourceFile], binary: &str) -> String {
    let is_part = |file: &&&SourceFile| {
        !file.has_main()
            && file.path.starts_with(main.folder())
            && !all.iter().any(|other| other.loads(file))
    };
    let paths: Vec<_> = [&main]
        .into_iter()
        .chain(all.iter().filter(is_part))
        .map(|file| word(&file.path))
        .collect();
    // Older compilers let several files define one variable, and learners' headers often rely on that.
    let compiler = if main.language() == Some(Language::C) { "cc -fcommon" } else { "c++" };
    format!("{compiler} -o {} {} -lm", word(binary), paths.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_in(files: &[(&str, &str)]) -> (Option<String>, String) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let first = programs(folder.path(), "game").remove(0);
        (first.build, first.command)
    }

    #[test]
    fn the_file_that_nothing_loads_starts_a_script() {
        let files = [
            ("game.py", "input()"),
            ("my start.py", "import game"),
            ("test_main.py", "import game"),
            ("index.js", ""),
        ];
        assert_eq!(first_in(&files), (None, "python3 'my start.py'".into()));
        let files = [("lib/game.rb", "gets"), ("go.rb", "require './lib/game'")];
        assert_eq!(first_in(&files).1, "ruby go.rb");
    }

    #[test]
    fn a_build_leaves_out_tests_and_other_programs() {
        let (build, command) = first_in(&[
            (
                "src/sea/Game.java",
                "package sea; class Game { static void main(String[] a) { System.in } }",
            ),
            ("src/sea/Ship.java", "package sea;"),
            ("src/sea/ShipTest.java", "package sea; import org.junit.Test;"),
        ]);
        assert_eq!(
            build.unwrap(),
            "javac -encoding UTF-8 -d . src/sea/Game.java src/sea/Ship.java"
        );
        assert_eq!(command, "java sea.Game");
        let files =
            [("main.c", "int main() { scanf }"), ("old.c", "int main ()"), ("$(ship).c", "")];
        assert_eq!(first_in(&files).0.unwrap(), "cc -fcommon -o game main.c '$(ship).c' -lm");
    }
}
