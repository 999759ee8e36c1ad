//! What grading adds to a console game's own running time.

#[expect(dead_code, reason = "its peer is another program")]
mod support;

use std::fs::{self, File};
use std::process::Command;

use support::{Cost, Failure, fleetcheck, measure, medians};

const ALLOWANCE_PER_LINE: f64 = 0.002;

fn main() -> Result<(), Failure> {
    let course = tempfile::tempdir()?;
    measure(fleetcheck().args(["init", "--adapter", "console"]).current_dir(&course))?;
    // A version manager's shim would add the same to both sides, and flatter the ratio.
    let (_, python) =
        measure(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]))?;
    let assignment = course.path().join("assignment.yaml");
    let text = fs::read_to_string(&assignment)?.replace("model:", "# model:");
    fs::write(&assignment, text.replace("python3", &python.replace('\\', "/")))?;

    let example = course.path().join("adapter/example");
    let on_example = |arguments: &[&str]| {
        measure(
            fleetcheck().args(arguments).arg("--assignment").arg(&assignment).current_dir(&example),
        )
    };
    let games = typed_lines(&on_example(&["verify", "--transcript"])?.1);
    let input = |number: usize| course.path().join(format!("{number}.txt"));
    for (number, game) in games.iter().enumerate() {
        fs::write(input(number), game)?;
    }
    let [alone, graded] = medians(11, || {
        let mut alone = Cost { seconds: 0.0, megabytes: 0.0 };
        for number in 0..games.len() {
            let (cost, _) = measure(
                Command::new(&python)
                    .arg("battleship.py")
                    .stdin(File::open(input(number))?)
                    .current_dir(&example),
            )?;
            alone = Cost { seconds: alone.seconds + cost.seconds, ..cost };
        }
        let (graded, table) = on_example(&["grade", "--force", "."])?;
        assert!(table.contains("1.000"), "{table}");
        Ok([alone, graded])
    })?;
    let lines = games.concat().lines().count();
    println!("{} processes, {lines} lines: from files {alone}; graded {graded}", games.len());
    let allowed = 2.0 * alone.seconds + ALLOWANCE_PER_LINE * lines as f64;
    println!(
        "ratio {:.2}; {:.2} of twice that plus 2 ms a line",
        graded.seconds / alone.seconds,
        graded.seconds / allowed
    );
    Ok(())
}

/// Each process's input, from a transcript.
fn typed_lines(transcript: &str) -> Vec<String> {
    let typed =
        |line: &str| Some(format!("{}\n", line.strip_prefix("    typed \"")?.strip_suffix('"')?));
    transcript
        .split("\n  Start\n")
        .skip(1)
        .map(|game| game.lines().filter_map(typed).collect())
        .collect()
}
