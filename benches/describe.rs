//! How long it takes to work out a description, beside grading with it.

#[expect(dead_code, reason = "its peer is fleetcheck itself")]
mod support;

use std::fs;
use std::path::Path;

use support::{Failure, fleetcheck, measure, medians};

fn main() -> Result<(), Failure> {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/undescribed");
    for (kind, files) in [("console", &["game.py"][..]), ("page", &["index.html", "page.js"])] {
        let course = tempfile::tempdir()?;
        let game = course.path().join("game");
        fs::create_dir(&game)?;
        fs::write(game.join("fault.txt"), "none")?;
        for file in files {
            fs::copy(programs.join(file), game.join(file))?;
        }
        let (_, described) = measure(fleetcheck().args(["describe", "game"]).current_dir(&course))?;
        let rubric = described.split_once("\nrubric:").ok_or("no rubric was printed")?.1;
        fs::write(course.path().join("auto.yaml"), format!("{kind}: auto\nrubric:{rubric}"))?;
        fs::write(course.path().join("described.yaml"), &described)?;
        let grade = |name: &str| {
            let arguments = [
                "grade",
                "--force",
                "game",
                "--out",
                name,
                "--assignment",
                &format!("{name}.yaml"),
            ];
            let (cost, table) = measure(fleetcheck().args(arguments).current_dir(&course))?;
            assert!(table.contains("1.000"), "{table}");
            Ok::<_, Failure>(cost)
        };
        let [described, auto] = medians(3, || Ok([grade("described")?, grade("auto")?]))?;
        let working_out = auto.seconds - described.seconds;
        println!(
            "{kind}: grading {:.2} s; working out the description {working_out:.2} s; ratio {:.2}",
            described.seconds,
            working_out / described.seconds
        );
    }
    Ok(())
}
