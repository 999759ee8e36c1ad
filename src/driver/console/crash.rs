//! This module finds a runtime's report of an uncaught error in a program's output, and the
//! learner's line in that report.

use std::sync::LazyLock;

use regex::Regex;

use crate::driver::{DriverError, ErrorKind};

/// These patterns read one runtime's report of an uncaught error.
struct Runtime<Pattern> {
    /// This matches only if the program has crashed.
    sign: Pattern,
    /// The first group is the error's own words.
    words: Pattern,
    /// The groups are the learner's file and line. Paths in the submission have been made relative
    /// by now, which tells them from a library's.
    frame: Pattern,
}

/// These are for Python, the JVM, Node, Rust and .NET, in that order.
const RUNTIMES: &[Runtime<&str>] = &[
    Runtime {
        sign: r#"Traceback \(most recent call last\):|^  File ".*", line \d+\n(?:.*\n){1,3}(?:Syntax|Indentation|Tab)Error"#,
        words: r"(?s:.*)^  File .*\n(?: .*\n)*(\S.*)",
        frame: r#"(?s:.*)^  File "((?:[^/<"\\][^:"]|\./)[^"]*)", line (\d+)"#,
    },
    Runtime {
        sign: r#"Exception in thread ""#,
        words: r#"Exception in thread ".*?" (.+)"#,
        frame: r"^\s+at [\w.$<>]+\(([\w$]+\.(?:java|kt|scala)):(\d+)\)",
    },
    Runtime {
        sign: r"^Node\.js v\d+",
        words: r"^(\w*Error\b.*)",
        frame: r"(?:^|[ (]|file://)((?:[\w.-]+/)*[\w.-]+\.[cm]?js):(\d+)",
    },
    Runtime {
        sign: r"thread '.*' .*panicked at",
        words: r"panicked at .*\n(.+)",
        frame: r"panicked at ([^/].*?):(\d+)",
    },
    Runtime {
        sign: r"Unhandled [Ee]xception",
        words: r"Unhandled [Ee]xception[.:]\s*(.+)",
        frame: r" in ([^/].*?):line (\d+)",
    },
];

static COMPILED: LazyLock<Vec<Runtime<Regex>>> =
    LazyLock::new(|| RUNTIMES.iter().flat_map(compile).collect());

fn compile(runtime: &Runtime<&str>) -> Result<Runtime<Regex>, regex::Error> {
    let by_line = |pattern| Regex::new(&format!("(?m){pattern}"));
    Ok(Runtime {
        sign: by_line(runtime.sign)?,
        words: by_line(runtime.words)?,
        frame: by_line(runtime.frame)?,
    })
}

/// Returns an error such as "the program crashed at board.py:17: NameError: …".
pub fn find_crash(output: &str) -> Option<DriverError> {
    // Most output has none of these words, and then we need not compile any pattern.
    let hints = ["Traceback", "Error", "xception", "Node.js", "panicked"];
    if !hints.iter().any(|hint| output.contains(hint)) {
        return None;
    }
    let runtime = COMPILED.iter().find(|runtime| runtime.sign.is_match(output))?;
    let frame = runtime.frame.captures(output);
    let place = frame.map(|found| format!("{}:{}", found[1].trim_start_matches("./"), &found[2]));
    let words: String = match runtime.words.captures(output) {
        Some(found) => found[1].chars().take(200).collect(),
        None => "an uncaught error".into(),
    };
    Some(DriverError::crash(
        ErrorKind::Crashed,
        "the program crashed",
        place.as_deref(),
        words.trim(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_line_of_the_learners_is_named() {
        for (output, expected) in [
            (
                "Shot: Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    main()\n  File \"lib/b.py\", line 4, in main\n    x\n  File \"/usr/lib/python3/random.py\", line 77, in choice\n    y\nIndexError: empty\n",
                "lib/b.py:4: IndexError: empty",
            ),
            (
                "  File \"a.py\", line 2\n    def (\n        ^\nSyntaxError: invalid syntax\n",
                "a.py:2: SyntaxError: invalid syntax",
            ),
            (
                "Exception in thread \"main\" java.lang.NumberFormatException: x\n\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat game.Field.shoot(Field.java:50)\n\tat game.Main.main(Main.java:8)\n",
                "Field.java:50: java.lang.NumberFormatException: x",
            ),
            (
                "game.js:7\n  x.y;\n  ^\n\nReferenceError: x is not defined\n    at game.js:7:3\n\nNode.js v20.1.0\n",
                "game.js:7: ReferenceError: x is not defined",
            ),
            (
                "thread 'main' panicked at src/main.rs:5:9:\nindex out of bounds\n",
                "src/main.rs:5: index out of bounds",
            ),
            (
                "Unhandled exception. System.FormatException: no\n   at Game.Main() in Game.cs:line 3\n",
                "Game.cs:3: System.FormatException: no",
            ),
        ] {
            let error = find_crash(output).unwrap();
            assert_eq!(error.cause, format!("the program crashed at {expected}"));
        }
        assert_eq!(find_crash("Error! Wrong ship location! Try again:\n"), None);
    }
}
