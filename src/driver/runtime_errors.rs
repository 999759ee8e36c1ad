//! Reads a runtime's or a compiler's error for signs that the learner's code is not the cause.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

use super::{Doubt, DoubtKind, DriverError};
use crate::format::with_slashes;
use crate::sandbox::{CANNOT_ENTER, Workspace};

const MOST_LISTED_FILES: usize = 12;

#[derive(Clone, Copy)]
enum Sign {
    Machine,
    Window,
    /// The code needs another version of its language, or was compiled for another system.
    Toolchain,
    Library,
    Socket,
    /// A name could not be looked up, or a server did not answer.
    Network,
    Denied,
    File,
}

/// The first sign that matches counts. Where a library's pattern has a group, it holds the name.
const SIGNS: &[(Sign, &str)] = &[
    (Sign::Machine, CANNOT_ENTER),
    (Sign::Machine, "No space left on device|ENOSPC|quota exceeded|Input/output error"),
    (
        Sign::Machine,
        "Cannot allocate memory|Too many open files in system|fork: .*Resource temporarily",
    ),
    (Sign::Window, "no display name|HeadlessException|cannot open display"),
    (
        Sign::Toolchain,
        "UnsupportedClassVersionError|NETSDK1045|preview feature|not supported in -source",
    ),
    (Sign::Toolchain, r"Exec format error|bad CPU type|^\S+: 1: .*\x{FFFD}"),
    (
        Sign::Network,
        r"npm (?:error|ERR!) code E(?:40[138]|429|5\d\d)|Could not transfer artifact|failed to download",
    ),
    (Sign::Socket, "Address family not supported|EAFNOSUPPORT|Protocol family unavailable"),
    (Sign::Network, "failure in name resolution|Name or service not known|ENOTFOUND|EAI_AGAIN"),
    (
        Sign::Network,
        "UnknownHostException|not resolve host|ECONNRESET|ECONNREFUSED|ETIMEDOUT|NU1301",
    ),
    (Sign::Denied, r"[Pp]ermission [Dd]enied|Operation not permitted|Read-only file system"),
    (
        Sign::Denied,
        r"\b(?:EACCES|EPERM|EROFS|EXDEV)\b|AccessDeniedException|UnauthorizedAccess|cross-device link",
    ),
    (
        Sign::Library,
        r"make: ([\w.+-]+): (?:No such file|Command not found)|npm (?:error|ERR!) 404 +.*'(\S+)' is not in",
    ),
    (
        Sign::Library,
        r#"(?:ould not resolve|Can't resolve|ailed to resolve import) ['"](@?[\w-]+(?:/[\w-]+)?)['"]"#,
    ),
    (Sign::Library, r"No module named '?([\w.]+)"),
    (Sign::Library, r#"Cannot find (?:module|package) ['"](@?[\w-]+(?:/[\w-]+)?)['"]"#),
    (Sign::Library, r"cannot load such file -- ([\w-][\w/-]*)|Could not find gem '([\w-]+)"),
    (
        Sign::Library,
        r"package ((?:javaf?x|[a-ik-z]\w*|j[b-z]\w*)(?:\.\w+)+) does not exist|NoClassDefFoundError: (\w+/[\w/]+)",
    ),
    (
        Sign::Library,
        r"fatal error: '?([\w/.+-]+?)'?:? (?:No such file|file not found)|cannot find -l([\w.+-]+)",
    ),
    (
        Sign::Library,
        r"loading shared libraries: ([^:]+)|sh: (?:line )?\d+: ([\w.+-]+): (?:command )?not found",
    ),
    (
        Sign::File,
        r"No such file or directory|ENOENT|can't open file|Cannot find module|cannot load such file",
    ),
    (
        Sign::File,
        r"ERR_MODULE_NOT_FOUND|FileNotFound|NoSuchFileException|error: file not found|sh: .*: not found",
    ),
    (
        Sign::File,
        r"not find or load main class|Unable to access jarfile|should be declared in a file named",
    ),
    (
        Sign::File,
        r"ould not resolve|Can't resolve|ailed to resolve import|Error: cannot find |existing package-lock",
    ),
    (
        Sign::File,
        r"no makefile found|No rule to make target|could not find `Cargo.toml`|MSB1003|cannot find the file",
    ),
];

static PATTERNS: LazyLock<Vec<(Sign, Regex)>> = LazyLock::new(|| {
    SIGNS.iter().filter_map(|&(sign, text)| Some((sign, Regex::new(text).ok()?))).collect()
});

/// `printed` holds the program's last lines, which may say more than the error does.
pub fn doubt_about(
    error: &DriverError,
    printed: &[String],
    workspace: &Workspace,
) -> Option<Doubt> {
    let lines = || std::iter::once(&error.cause).chain(&error.output).chain(printed);
    for (sign, pattern) in PATTERNS.iter() {
        let Some((line, found)) = lines().find_map(|line| Some((line, pattern.captures(line)?)))
        else {
            continue;
        };
        let words = line.trim();
        let name = found.iter().skip(1).flatten().next().map_or("", |name| name.as_str());
        // An adapter's import, which names no line of the learner's, asks for the learner's own file.
        let is_own_file = || {
            (!error.names_a_line() && words == error.cause) || has_file_like(workspace.path(), name)
        };
        let (kind, cause) = match sign {
            Sign::Socket if workspace.is_confined() => (
                DoubtKind::Denied,
                format!("the sandbox allows no network and no outside socket ({words})"),
            ),
            Sign::Denied if workspace.is_confined() => (
                DoubtKind::Denied,
                format!("the sandbox allows no file or socket outside the submission ({words})"),
            ),
            Sign::Network | Sign::Socket => {
                (DoubtKind::Machine, format!("the network could not be reached ({words})"))
            }
            Sign::Window => (DoubtKind::Unreadable, format!("the game opens a window ({words})")),
            Sign::Toolchain => (
                DoubtKind::MissingLibrary,
                format!("the work was written or compiled for another version or system ({words})"),
            ),
            Sign::Machine | Sign::Denied => (DoubtKind::Machine, words.into()),
            Sign::Library if !is_own_file() => (
                DoubtKind::MissingLibrary,
                format!(
                    "this machine lacks {name}, unless the learner left it out or mistyped it ({words})"
                ),
            ),
            Sign::Library | Sign::File => return Some(missing_file(words, workspace.path())),
        };
        return Some(Doubt::new(kind, cause));
    }
    // C fails in silence if it cannot open a file, so there we go by what the source asks for.
    if workspace.lacks_namespaces()
        && let Some(file) = file_that_uses_tmp(workspace.path())
    {
        let cause = format_args!(
            "{file} uses /tmp, which the sandbox can open only where namespaces are allowed"
        );
        return Some(Doubt::new(DoubtKind::Machine, cause));
    }
    None
}

fn file_that_uses_tmp(folder: &Path) -> Option<String> {
    files_in(folder).into_iter().find(|file| {
        let path = folder.join(file);
        let is_small = path.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() < 1 << 20);
        is_small
            && std::fs::read_to_string(path)
                .is_ok_and(|text| text.contains("tmpfile(") || text.contains("\"/tmp/"))
    })
}

/// `words` say which file was looked for.
pub fn missing_file(words: &str, folder: &Path) -> Doubt {
    let mut files = files_in(folder);
    if files.len() > MOST_LISTED_FILES {
        files.truncate(MOST_LISTED_FILES);
        files.push("and more".into());
    }
    let held = if files.is_empty() { "no files".into() } else { files.join(", ") };
    let cause =
        format!("an expected file is missing or misnamed ({words}), and the submission has {held}");
    Doubt::new(DoubtKind::MissingFile, cause)
}

/// Returns the paths of the files, with the shallowest first.
fn files_in(folder: &Path) -> Vec<String> {
    let entries =
        WalkDir::new(folder).min_depth(1).max_depth(4).into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "node_modules" && name != "__pycache__"
        });
    let mut files = Vec::new();
    for entry in entries.flatten().filter(|entry| !entry.file_type().is_dir()) {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        files.push((entry.depth(), with_slashes(path)));
    }
    files.sort();
    files.into_iter().map(|(_, path)| path).collect()
}

fn has_file_like(folder: &Path, name: &str) -> bool {
    files_in(folder).iter().map(Path::new).any(|path| {
        [path.file_stem(), path.file_name()]
            .iter()
            .flatten()
            .any(|it| it.eq_ignore_ascii_case(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::ErrorKind;

    fn kind_of(words: &str) -> Option<DoubtKind> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Board.py"), "").unwrap();
        let error = DriverError::crash(ErrorKind::Crashed, "it crashed", Some("main.py:1"), words);
        doubt_about(&error, &[], &Workspace::in_place(folder.path())).map(|doubt| doubt.kind)
    }

    #[test]
    fn a_missing_library_or_file_is_told_from_the_learners_own_error() {
        assert_eq!(PATTERNS.len(), SIGNS.len());
        for words in [
            "ModuleNotFoundError: No module named 'colorama'",
            "Error: Cannot find module 'prompt-sync'",
            "cannot load such file -- colorize (LoadError)",
            "Main.java:1: error: package org.junit does not exist",
            "game.c:2:10: fatal error: conio.h: No such file or directory",
            "sh: 1: webpack: not found",
            "/usr/bin/ld: cannot find -lSDL2: No such file or directory",
            "Module not found: Error: Can't resolve 'lodash' in 'src'",
        ] {
            assert_eq!(kind_of(words), Some(DoubtKind::MissingLibrary), "{words}");
        }
        for words in [
            "No module named 'board'",
            "Cannot find module './Ship.js'",
            "Error: cannot find battleship",
            "[ERROR] Could not resolve \"./fleet.js\"",
        ] {
            assert_eq!(kind_of(words), Some(DoubtKind::MissingFile), "{words}");
        }
        for words in [
            "IndexError: out of range",
            "ValueError: ship not found",
            "cannot find symbol",
            "package java.utils does not exist",
        ] {
            assert_eq!(kind_of(words), None, "{words}");
        }
    }
}
