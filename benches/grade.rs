//! What verifying adds to a learner's own running time, what faults add to a grade, and how
//! `grade` scales with a class.

mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use support::{Cost, Failure, fleetcheck, is_peer, measure, medians, peer};

fn main() -> Result<(), Failure> {
    if is_peer() {
        return copy_requests();
    }
    for (language, program, host) in
        [("node", "node", "host.mjs"), ("python", "python3", "host.py")]
    {
        let course = tempfile::tempdir()?;
        measure(fleetcheck().args(["init", "--adapter", language]).current_dir(&course))?;
        let (example, host) = (course.path().join("adapter/example"), format!("../{host}"));
        let verify = |command: &str| {
            let mut verify = fleetcheck();
            verify
                .args([
                    "verify",
                    "../../scenarios/fleet-6x6",
                    "--out",
                    "../../out",
                    "--target",
                    command,
                ])
                .current_dir(&example);
            verify
        };
        // Once through this benchmark, which keeps the requests for the program to read alone.
        let spy = peer()?.get_program().to_string_lossy().replace('\\', "/");
        measure(verify(&shlex::try_join([&spy, program, &host])?).env("BENCH_PEER", "1"))?;
        let [alone, verified] = medians(31, || {
            let requests = File::open(example.join("requests"))?;
            let (alone, _) =
                measure(Command::new(program).arg(&host).stdin(requests).current_dir(&example))?;
            Ok([alone, measure(&mut verify(&format!("{program} {host}")))?.0])
        })?;
        println!(
            "{language}: alone {alone}; verified {verified}; ratio {:.2}",
            verified.seconds / alone.seconds
        );
        faults(course.path(), language)?;
        if language == "python" {
            scale(course.path())?;
        }
    }
    Ok(())
}

/// The example with and without two faults, which between them break four lines.
fn faults(course: &Path, language: &str) -> Result<(), Failure> {
    let name = if language == "node" { "battleship.js" } else { "battleship.py" };
    let game = fs::read_to_string(course.join("adapter/example").join(name))?;
    fs::create_dir(course.join("faulty"))?;
    fs::write(
        course.join("faulty").join(name),
        game.replace(r#""repeat""#, r#""miss""#).replace(r#""ignored""#, r#""miss""#),
    )?;
    // The model would be graded in both runs, which would flatter the ratio.
    let assignment = course.join("assignment.yaml");
    fs::write(&assignment, fs::read_to_string(&assignment)?.replace("model:", "# model:"))?;
    let grade = |folder: &str, expected| {
        let (cost, table) = measure(
            fleetcheck()
                .args(["grade", "--assignment", "assignment.yaml", "--force", folder])
                .current_dir(course),
        )?;
        assert!(table.contains(expected), "{table}");
        Ok::<_, Failure>(cost)
    };
    let [correct, faulty] =
        medians(15, || Ok([grade("adapter/example", "14 holds")?, grade("faulty", "4 broken")?]))?;
    println!(
        "  grade: correct {correct}; two faults {faulty}; ratio {:.1}",
        faulty.seconds / correct.seconds
    );
    Ok(())
}

fn scale(course: &Path) -> Result<(), Failure> {
    let folders: Vec<_> = (0..2000).map(|number| course.join(format!("class/{number}"))).collect();
    for folder in &folders {
        fs::create_dir_all(folder)?;
        for file in fs::read_dir(course.join("adapter/example"))?.flatten() {
            fs::copy(file.path(), folder.join(file.file_name()))?;
        }
    }
    // A version manager's shim would add the same to every submission, and flatter the ratio.
    let (_, python) =
        measure(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]))?;
    let assignment = course.join("assignment.yaml");
    fs::write(
        &assignment,
        fs::read_to_string(&assignment)?.replace("python3", &python.replace('\\', "/")),
    )?;
    rescoring(course, &folders[..1000])?;
    let grade = |count| {
        let out = tempfile::tempdir()?;
        let flags = ["--assignment", "assignment.yaml", "--out", &out.path().to_string_lossy()];
        let (cost, table) = measure(
            fleetcheck().arg("grade").args(&folders[..count]).args(flags).current_dir(course),
        )?;
        assert!(table.matches("1.000").count() == count, "{table}");
        Ok::<_, Failure>(cost)
    };
    // The long run takes minutes, in which a shared machine drifts, so short ones stand on both sides.
    let [before] = medians(5, || Ok([grade(200)?]))?;
    let many = grade(2000)?;
    let [after] = medians(5, || Ok([grade(200)?]))?;
    let few = Cost { seconds: before.seconds.midpoint(after.seconds), ..after };
    println!(
        "  grade: 200 submissions {few}; 2,000 {many}; ratio {:.1}",
        many.seconds / few.seconds
    );
    Ok(())
}

/// Each run has new weights, so that every learner's feedback is written again. Its peer only copies the
/// records and the feedback.
fn rescoring(course: &Path, folders: &[PathBuf]) -> Result<(), Failure> {
    let text = fs::read_to_string(course.join("assignment.yaml"))?;
    let grade = |points: u32, folders: &[PathBuf]| {
        let weights = text.replace("edges: 1", &format!("edges: {points}"));
        fs::write(course.join("weights.yaml"), weights)?;
        let flags = ["grade", "--assignment", "weights.yaml", "--out", "rescored"];
        let (cost, table) = measure(fleetcheck().args(flags).args(folders).current_dir(course))?;
        assert!(table.matches("1.000").count() == 1000, "{table}");
        Ok::<_, Failure>(cost)
    };
    let played = grade(1, folders)?;
    let mut points = 1;
    let [scored, reused, copied] = medians(7, || {
        points += 1;
        let copy = tempfile::tempdir()?;
        let mut copying = Command::new("cp");
        copying.args(["-r", "records", "feedback"]).arg(copy.path());
        let (copied, _) = measure(copying.current_dir(course.join("rescored")))?;
        Ok([grade(points, &[])?, grade(points, folders)?, copied])
    })?;
    println!(
        "  1,000 submissions: played {played}; unchanged {reused}; scored again {scored}; their files copied {copied}; ratio {:.1}",
        scored.seconds / copied.seconds
    );
    Ok(())
}

/// Runs the program in its arguments, and saves each request on its way there.
fn copy_requests() -> Result<(), Failure> {
    use std::io::Write;

    let mut arguments = std::env::args().skip(1);
    let mut program = Command::new(arguments.next().ok_or("no program")?)
        .args(arguments)
        .stdin(std::process::Stdio::piped())
        .spawn()?;
    let (mut copy, mut requests) =
        (File::create("requests")?, program.stdin.take().ok_or("no input")?);
    for line in std::io::stdin().lines() {
        let line = line? + "\n";
        copy.write_all(line.as_bytes()).and_then(|()| requests.write_all(line.as_bytes()))?;
    }
    Ok(())
}
