//! How many small faults a grade finds. Each starter's example is changed mechanically, one place at
//! a time. A mutant that a long fuzz run can tell from the original should lose a point.

#[expect(dead_code, reason = "it counts, and times nothing")]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;
use regex::Regex;
use support::{Failure, fleetcheck, measure, measure_any};

/// Each pattern is replaced by its text: a comparison is flipped, a bound is shifted, and so on.
const CHANGES: &[(&str, &str)] = &[
    (" < ", " <= "),
    (" <= ", " < "),
    (" <= ", " >= "),
    (" > ", " >= "),
    (" >= ", " > "),
    (" == ", " != "),
    (" === ", " !== "),
    (" != ", " == "),
    (" not in ", " in "),
    (" is None", " is not None"),
    (r"\bnot ", ""),
    (" and ", " or "),
    (" or ", " and "),
    (" && ", " || "),
    (r" \|\| ", " && "),
    (r" \+ ", " - "),
    (" - ", " + "),
    (r" \|= ", " = "),
    (r"\ball\(", "any("),
    (r"\bany\(", "all("),
    (r"\.every\(", ".some("),
    (r"\.some\(", ".every("),
    (r"\b(\d+)\b", "($1 + 1)"),
    (r"\b(\d+)\b", "($1 - 1)"),
    (r"\b(rows|cols|length)\)", "$1 + 1)"),
    (r"\b(rows|cols|length)\)", "$1 - 1)"),
    (r"\brow\b", "col"),
    (r"\bcol\b", "row"),
];

fn main() -> Result<(), Failure> {
    let (_, python) =
        measure(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]))?;
    let (mut all_faulty, mut all_caught) = (0, 0);
    for (adapter, file, nothing, games) in [
        ("python", "battleship.py", "pass", "300"),
        ("node", "battleship.js", ";", "300"),
        ("console", "battleship.py", "pass", "60"),
    ] {
        let course = tempfile::tempdir()?;
        measure(fleetcheck().args(["init", "--adapter", adapter]).current_dir(&course))?;
        let assignment = course.path().join("assignment.yaml");
        let text = fs::read_to_string(&assignment)?.replace("model:", "# model:");
        fs::write(&assignment, text.replace("python3", &python) + "timeout: 1\n")?;
        let mutants = mutate(
            &fs::read_to_string(course.path().join("adapter/example").join(file))?,
            nothing,
        )?;
        let results: Vec<_> = mutants
            .par_iter()
            .with_max_len(1)
            .map(|(_, source)| {
                try_mutant(&assignment, file, source, games).map_err(|error| error.to_string())
            })
            .collect::<Result<_, _>>()?;
        let faulty = results.iter().flatten().count();
        let caught = results.iter().filter(|result| **result == Some(true)).count();
        println!(
            "{adapter}: {} mutants, {faulty} told apart by fuzzing, {caught} lose a point",
            mutants.len()
        );
        for ((line, _), result) in mutants.iter().zip(&results) {
            if *result == Some(false) {
                println!("  missed: {}", line.trim());
            }
        }
        all_faulty += faulty;
        all_caught += caught;
    }
    println!("{all_caught} of {all_faulty}: {:.1}%", 100.0 * all_caught as f64 / all_faulty as f64);
    Ok(())
}

/// Returns each changed line with its whole source. `nothing` is a statement that does nothing.
fn mutate(source: &str, nothing: &str) -> Result<Vec<(String, String)>, Failure> {
    let lines: Vec<_> = source.lines().collect();
    let mut mutants = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let code = line.trim_start();
        if code.is_empty() || code.starts_with(['#', '/', '*', '"']) {
            continue;
        }
        let mut changed = Vec::new();
        for (pattern, text) in CHANGES {
            let pattern = Regex::new(pattern)?;
            for found in pattern.find_iter(line) {
                let new = pattern.replace(found.as_str(), *text);
                changed.push(format!("{}{new}{}", &line[..found.start()], &line[found.end()..]));
            }
        }
        if code.len() < line.len() && !code.ends_with([':', '{', '}']) {
            changed.push(format!("{}{nothing}", &line[..line.len() - code.len()]));
        }
        for new in changed {
            let source = [&lines[..number], &[&new], &lines[number + 1..]].concat().join("\n");
            mutants.push((format!("line {}: {new}", number + 1), source));
        }
    }
    Ok(mutants)
}

/// Returns whether the mutant loses a point. The result is `None` if fuzzing finds nothing wrong
/// with it, or if it does not even start, which would be too easy.
fn try_mutant(
    assignment: &Path,
    file: &str,
    source: &str,
    games: &str,
) -> Result<Option<bool>, Failure> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(file), source)?;
    let run = |arguments: &[&str]| {
        measure_any(
            fleetcheck().args(arguments).arg("--assignment").arg(assignment).current_dir(&folder),
        )
    };
    if !run(&["fuzz", "--games", games])?.1.contains("FAILED: the program differs") {
        return Ok(None);
    }
    let graded: serde_json::Value =
        serde_json::from_str(&run(&["verify", "--format", "json"])?.1).unwrap_or_default();
    Ok(Some(graded["score"].as_f64().is_some_and(|score| score < 1.0)))
}
