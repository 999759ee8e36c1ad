//! Whether a page's own waiting costs real time, and what the shipped scenarios take in a browser.

#[expect(dead_code, reason = "its peer is another page")]
mod support;

use std::fs;

use support::{Failure, fleetcheck, measure, medians};

fn main() -> Result<(), Failure> {
    let course = tempfile::tempdir()?;
    let run =
        |arguments: &str| measure(fleetcheck().args(arguments.split(' ')).current_dir(&course));
    run("init --adapter page")?;
    run("page fleet-6x6 --out page.html")?;
    let edit = |file: &str, old: &str, new: &str| {
        let text = fs::read_to_string(course.path().join(file))?;
        assert!(text.contains(old), "no {old} in {file}");
        fs::write(course.path().join(file), text.replace(old, new))
    };
    edit("assignment.yaml", "model:", "# model:")?;
    let grade = || {
        let (cost, table) = run("grade --force --assignment assignment.yaml adapter/example")?;
        assert!(table.contains("1.000"), "{table}");
        Ok::<_, Failure>(cost)
    };
    let [waiting, prompt, scenarios] = medians(5, || {
        let waiting = grade()?;
        edit("adapter/example/main.js", "THINKING_MS = 1000", "THINKING_MS = 0")?;
        let prompt = grade()?;
        edit("adapter/example/main.js", "THINKING_MS = 0", "THINKING_MS = 1000")?;
        Ok([waiting, prompt, run("verify scenarios/fleet-6x6 --browser page.html")?.0])
    })?;
    let ratio = waiting.seconds / prompt.seconds;
    println!(
        "a second before each reply {:.2} s; no wait {:.2} s; ratio {ratio:.2}",
        waiting.seconds, prompt.seconds
    );
    println!("the fleet-6x6 scenarios {:.2} s", scenarios.seconds);
    Ok(())
}
