//! Reads all the scenario files under some paths, or lists everything wrong with them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::Course;
use super::course::with_slashes;
use super::fixture::is_fixture;
use super::fixture_library::FixtureLibrary;
use super::scenario::{Expectations, ScenarioReader};
use super::scenario_files::{ScenarioFile, ScenarioFiles};

use crate::progress::Progress;
use crate::scenario::Scenario;

use crate::source::{Problem, Source};

/// Left to itself, rayon makes a few large batches, and threads then sit idle during the last one.
const FILES_IN_A_BATCH: usize = 16;

pub struct Loaded<T = Arc<Scenario>> {
    /// The scenarios, in the order of their files' paths. There is at least one.
    pub scenarios: Vec<T>,
    /// Warnings about what was skipped although it may have been meant to run.
    pub warnings: Vec<Problem>,
}

pub fn load_scenarios(
    course: &Course,
    paths: &[PathBuf],
    expectations: Expectations,
) -> Result<Loaded, Vec<Problem>> {
    map_scenarios(course, paths, expectations, "Reading", |scenario| scenario)
}

/// Hands each scenario to `convert` on the thread that has just read it, and keeps only the result.
/// `convert` must leave nothing behind that a user could see, since a later file may have an error.
pub fn map_scenarios<T: Send>(
    course: &Course,
    paths: &[PathBuf],
    expectations: Expectations,
    progress_label: &'static str,
    convert: impl Fn(Arc<Scenario>) -> T + Sync,
) -> Result<Loaded<T>, Vec<Problem>> {
    let mut found = ScenarioFiles::under(course, paths);
    // A path whose files are all found under another too is not empty.
    let mut files_under = vec![0_usize; paths.len()];
    for file in &found.files {
        files_under[file.top] += 1;
    }
    found.drop_repeats(course);
    let ScenarioFiles { files, mut problems, mut warnings, .. } = found;

    let library = FixtureLibrary::default();
    let progress = Progress::new(progress_label, files.len());
    let has_errors = AtomicBool::new(!problems.is_empty());
    let read_and_convert = |file| {
        progress.advance(1);
        let read = read_file(file, &library, expectations)
            .inspect_err(|_| has_errors.store(true, Relaxed))?;
        // After an error, the other files are read only to report their errors too.
        if has_errors.load(Relaxed) {
            return Ok(Vec::new());
        }
        Ok(read.into_iter().map(&convert).collect())
    };
    let reads: Vec<Result<Vec<T>, Vec<Problem>>> =
        files.par_iter().with_max_len(FILES_IN_A_BATCH).map(read_and_convert).collect();
    let mut scenarios = Vec::with_capacity(files.len());
    for (file, read) in files.iter().zip(reads) {
        match read {
            Ok(read) if read.is_empty() => files_under[file.top] -= 1,
            Ok(read) => scenarios.extend(read),
            Err(found) => problems.extend(found),
        }
    }
    if !problems.is_empty() {
        // A bad fixture is reported by each scenario that names it.
        let mut seen = HashSet::new();
        problems.retain(|problem| seen.insert(problem.clone()));
        return Err(problems);
    }
    if scenarios.is_empty() {
        let places: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let problem = Problem::new(format!("no scenario was found in {}", places.join(", ")));
        return Err([vec![problem.help("scenario files end in .yaml or .yml")], warnings].concat());
    }
    for (path, files) in paths.iter().zip(files_under) {
        if files == 0 {
            warnings.push(Problem::new(format!("no scenario was found in {}", path.display())));
        }
    }
    Ok(Loaded { scenarios, warnings })
}

fn read_file(
    found: &ScenarioFile,
    library: &FixtureLibrary,
    expectations: Expectations,
) -> Result<Vec<Arc<Scenario>>, Vec<Problem>> {
    let source = Arc::new(Source::read(&found.path)?);
    let documents = source.documents()?;
    match &documents[..] {
        [only] if is_fixture(only) && found.was_named => {
            Err(source.problem(only.id, "this is a fixture, not a scenario").into())
        }
        // Scenarios may keep their fixtures beside them.
        [only] if is_fixture(only) => Ok(Vec::new()),
        _ => {
            ScenarioReader::new(source, found.file.clone(), library, expectations).read(&documents)
        }
    }
}

/// Reads the scenarios in a text that need not be on disk.
pub fn scenarios_in(
    source: Source,
    expectations: Expectations,
) -> Result<Vec<Arc<Scenario>>, Vec<Problem>> {
    let documents = source.documents()?;
    let file = with_slashes(&source.path).into();
    ScenarioReader::new(Arc::new(source), file, &FixtureLibrary::default(), expectations)
        .read(&documents)
}
