//! The files of a report folder: building them, writing them, and checking that they are fresh.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::diff::unified_diff;
use super::markdown::{self, Links, MARK, SUMMARY, pages, report_name, trace_name};
use super::run_report::RunReport;
use crate::files::Staged;
use crate::format::Course;
use crate::scenario::Body;
use crate::source::Problem;
use crate::trace::trace_of;
use crate::verify::ScenarioRun;

pub struct ReportSet {
    folder: PathBuf,
    /// Each file's contents stay in the pieces that they were made in, since joining costs a copy.
    files: BTreeMap<String, Vec<Vec<u8>>>,
    /// Only a run of every scenario can tell that a fixture is gone.
    is_whole: bool,
}

impl ReportSet {
    pub fn new(report: &RunReport<'_>, course: &Course, folder: &Path, is_whole: bool) -> Self {
        let run = report.run;
        let (pages, links) = (pages(run), Links::new(course, folder));
        let mut files = BTreeMap::new();
        for page in &pages {
            let (text, trace) = rayon::join(
                || markdown::report(report, page, &links),
                || {
                    page.has_trace(run)
                        .then(|| page.runs.par_iter().map(|run| trace(run)).collect())
                },
            );
            files.insert(report_name(&page.stem), text.into_iter().map(Vec::from).collect());
            files.extend(trace.map(|trace| (trace_name(&page.stem), trace)));
            let shots = (0..page.runs.len()).flat_map(|index| page.screenshots(index));
            files.extend(shots.map(|shot| (shot.file, vec![shot.png.to_vec()])));
        }
        files.insert(report_name(SUMMARY), vec![markdown::summary(report, &pages, &links).into()]);
        Self { folder: folder.to_owned(), files, is_whole }
    }

    pub fn of_input_errors(errors: &str, folder: &Path, is_whole: bool) -> Self {
        let summary = vec![markdown::input_errors(errors).into()];
        Self {
            folder: folder.to_owned(),
            files: [(report_name(SUMMARY), summary)].into(),
            is_whole,
        }
    }

    pub fn summary_path(&self) -> PathBuf {
        self.folder.join(report_name(SUMMARY))
    }

    /// Every file is staged before any is replaced, so a full disk leaves the old set as it was.
    /// Returns the leftover files that it removed.
    pub fn write(&self) -> Result<Vec<PathBuf>, Problem> {
        let stage =
            |(name, contents): (&String, &Vec<_>)| Staged::new(&self.folder.join(name), contents);
        let staged: Vec<_> = self.files.par_iter().map(stage).collect::<Result<_, _>>()?;
        for file in staged {
            file.commit()?;
        }
        let remove = |path: PathBuf| match fs::remove_file(&path) {
            Ok(()) => Ok(path),
            Err(error) => Err(Problem::cannot("remove", &path, error)),
        };
        self.leftovers().into_iter().map(remove).collect()
    }

    /// Returns a unified diff for each file that [`write`](Self::write) would change. Screenshots do not count.
    pub fn stale(&self) -> Vec<String> {
        let wanted = self
            .files
            .iter()
            .filter(|(name, _)| !name.ends_with(".png"))
            .map(|(name, contents)| (self.folder.join(name), contents.concat()));
        let unwanted = self.leftovers().into_iter().map(|path| (path, Vec::new()));
        wanted.chain(unwanted).filter_map(|(path, fresh)| diff(&path, &fresh)).collect()
    }

    /// Returns our own reports that no scenario leads to any more, and traces whose report has none.
    fn leftovers(&self) -> Vec<PathBuf> {
        if !self.is_whole {
            return Vec::new();
        }
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let names = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.file_name());
        let mut leftovers = Vec::new();
        for name in names.filter_map(|name| name.into_string().ok()) {
            let Some(stem) = name.strip_suffix(".md") else { continue };
            if is_marked(&self.folder.join(&name)) {
                let gone = [report_name(stem), trace_name(stem)]
                    .into_iter()
                    .filter(|name| !self.holds(name));
                leftovers
                    .extend(gone.map(|name| self.folder.join(name)).filter(|path| path.is_file()));
            }
        }
        leftovers.sort();
        leftovers
    }

    /// Where case is ignored, a renamed fixture's new report keeps the old file's spelling.
    fn holds(&self, name: &str) -> bool {
        let place = |name: &str| self.folder.join(name).canonicalize().ok();
        let is_same_file =
            |own: &String| own.to_lowercase() == name.to_lowercase() && place(own) == place(name);
        self.files.contains_key(name) || self.files.keys().any(is_same_file)
    }
}

fn trace(run: &ScenarioRun) -> Vec<u8> {
    let Body::Steps(fixture, steps) = &run.scenario.body else { return Vec::new() };
    trace_of(&run.scenario.name, fixture, steps.iter().filter_map(|step| step.action.as_ref()))
}

fn is_marked(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MARK.as_bytes()
}

/// Line ends do not count, because a checkout on Windows may have changed them.
fn diff(path: &Path, fresh: &[u8]) -> Option<String> {
    let saved = fs::read(path).unwrap_or_default();
    let (saved, fresh) =
        (String::from_utf8_lossy(&saved).replace("\r\n", "\n"), String::from_utf8_lossy(fresh));
    (saved != fresh).then(|| unified_diff(path, &saved, &fresh))
}
