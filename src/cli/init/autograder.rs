//! Writes a Gradescope autograder, which starts from a bare Ubuntu 22.04.

use std::path::PathBuf;

use super::source::pin_to_source;
use crate::grade::Assignment;
use crate::source::Problem;

/// Each entry has the commands that need something, and the shell lines that install it.
const TOOLCHAINS: &[(&[&str], &str)] = &[
    (&["python3"], "command -v python3 >/dev/null || install python3"),
    (&["python"], "install python-is-python3"),
    (
        &["node", "npm", "npx"],
        "# Ubuntu's own Node is too old, since the host needs 20.6.\n\
         if ! node -e 'require(\"node:module\").register.name' 2>/dev/null; then\n  \
         install ca-certificates curl\n  \
         curl --proto =https -fsSL https://deb.nodesource.com/setup_22.x | bash -\n  \
         apt-get install -y nodejs\n\
         fi",
    ),
    (&["java", "javac"], "install default-jdk-headless"),
    (&["ruby"], "install ruby"),
    (&["cc", "gcc", "g++", "c++", "make"], "install build-essential"),
];
const BROWSER: &str = "# Ubuntu's Chromium is a snap, which does not run in a container.\n\
    if ! command -v google-chrome chromium chromium-headless-shell >/dev/null; then\n  \
    install ca-certificates curl\n  \
    curl --proto =https -fsSL -o /tmp/chrome.deb https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb\n  \
    apt-get install -y /tmp/chrome.deb\n\
    fi";

/// Returns the autograder's files. On Linux they include this very program, so that Gradescope need
/// not build it.
pub fn autograder(assignment: &Assignment) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let setup = include_str!("../starter/setup.sh").replace("TOOLCHAINS", &toolchains(assignment));
    let mut files = vec![
        ("setup.sh".into(), pin_to_source(&setup).into_bytes()),
        ("run_autograder".into(), include_bytes!("../starter/run_autograder").to_vec()),
    ];
    if cfg!(target_os = "linux") {
        let program = std::env::current_exe().and_then(std::fs::read);
        let program =
            program.map_err(|error| Problem::new(format!("cannot copy this program: {error}")))?;
        files.push(("bin/fleetcheck".into(), program));
    }
    Ok(files)
}

fn toolchains(assignment: &Assignment) -> String {
    let commands = assignment.commands().map(|command| command.as_written.as_str());
    let words: Vec<_> = commands.flat_map(|command| command.split([' ', '(', ';', '&'])).collect();
    let mut lines = Vec::from_iter(assignment.driver.is_page().then_some(BROWSER));
    for (programs, installing) in TOOLCHAINS {
        // With `console: auto`, a submission may be in any of these languages.
        let may_be_any = assignment.driver.auto().is_some() && !assignment.driver.is_page();
        if may_be_any || programs.iter().any(|program| words.contains(program)) {
            lines.push(installing);
        }
    }
    lines.join("\n")
}
