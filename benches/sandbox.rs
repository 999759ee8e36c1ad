//! What the sandbox adds to a grade.

#[expect(dead_code, reason = "its peer is fleetcheck itself")]
mod support;

use std::fs;
use std::process::Command;

use support::{Failure, fleetcheck, measure, medians};

fn main() -> Result<(), Failure> {
    // A version manager's shim would add the same to both sides, and flatter the ratio.
    let (_, python) =
        measure(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]))?;
    for adapter in ["python", "console"] {
        let course = tempfile::tempdir()?;
        measure(fleetcheck().args(["init", "--adapter", adapter]).current_dir(&course))?;
        let assignment = course.path().join("assignment.yaml");
        let text = fs::read_to_string(&assignment)?.replace("model:", "# model:");
        fs::write(&assignment, text.replace("python3", &python))?;
        let grade = |flags: &[&str], expected| {
            let arguments =
                ["grade", "--force", "--assignment", "assignment.yaml", "adapter/example"];
            let (cost, table) =
                measure(fleetcheck().args(arguments).args(flags).current_dir(&course))?;
            assert!(table.contains("1.000") && table.contains(expected), "{table}");
            Ok::<_, Failure>(cost)
        };
        let [bare, confined] = medians(21, || {
            Ok([
                grade(&["--unconfined", "--out", "bare"], "Confined: no")?,
                grade(&[], "Confined: yes")?,
            ])
        })?;
        let ratio = confined.seconds / bare.seconds;
        println!("{adapter}: unconfined {bare}; confined {confined}; ratio {ratio:.2}");
    }
    Ok(())
}
