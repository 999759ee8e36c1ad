//! The files of a report folder: building them, writing them, and checking that they are fresh.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::diff::unified_diff;
use super::markdown::{self, MARK, SUMMARY, pages, report_name, trace_name};
use super::run_report::RunReport;
use super::scenario_renderer::{RenderedScenario, ScenarioRenderer};
use super::spool::{Piece, join_neighbours};
use crate::files::Staged;
use crate::source::Problem;

/// Pieces are gathered until there are this many bytes to write.
const WRITE_SIZE: usize = 1 << 18;

pub struct ReportSet {
    folder: PathBuf,
    /// Each file's contents stay in pieces, since the whole may be too large to hold in memory.
    files: BTreeMap<String, Vec<Piece>>,
    /// Only a run of every scenario can tell that a fixture is gone.
    is_whole: bool,
}

impl ReportSet {
    /// `rendered` holds what `renderer` made of each of the run's scenarios, in the same order.
    pub fn new(
        report: &RunReport<'_>,
        renderer: &ScenarioRenderer,
        rendered: &[RenderedScenario],
        is_whole: bool,
    ) -> Self {
        let (pages, links) = (pages(report.run), &renderer.links);
        let mut files = BTreeMap::new();
        for page in &pages {
            let scenarios = || page.places.iter().map(|&place| &rendered[place]);
            let (introduction, coverage) = rayon::join(
                || markdown::introduction(report, page, links),
                || markdown::coverage_section(page, scenarios().map(|it| &*it.checked_steps)),
            );
            let mut text = vec![introduction.into()];
            text.extend(join_neighbours(scenarios().map(|scenario| &scenario.section)));
            text.push(coverage.into());
            files.insert(report_name(&page.stem), text);
            if page.has_trace(report.run) {
                let trace = scenarios().filter_map(|scenario| scenario.trace.as_ref());
                files.insert(trace_name(&page.stem), join_neighbours(trace));
            }
            for shot in (0..page.runs.len()).flat_map(|index| page.screenshots(index)) {
                files.insert(shot.file, vec![Piece::InMemory(shot.png.to_vec())]);
            }
        }
        files.insert(report_name(SUMMARY), vec![markdown::summary(report, &pages, links).into()]);
        Self { folder: renderer.folder.clone(), files, is_whole }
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
        let staged = self.files.par_iter().map(|(name, text)| stage(&self.folder.join(name), text));
        let staged: Vec<_> = staged.collect::<Result<_, _>>()?;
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
    pub fn stale(&self) -> Result<Vec<String>, Problem> {
        let mut diffs = Vec::new();
        for (name, pieces) in &self.files {
            let path = self.folder.join(name);
            if name.ends_with(".png") || is_saved_exactly(&path, pieces).unwrap_or(false) {
                continue;
            }
            let mut fresh = Vec::new();
            for piece in pieces {
                piece
                    .append_to(&mut fresh)
                    .map_err(|error| Problem::cannot("check", &path, error))?;
            }
            diffs.extend(diff(&path, &fresh));
        }
        for path in self.leftovers() {
            diffs.extend(diff(&path, &[]));
        }
        Ok(diffs)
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

fn stage(path: &Path, pieces: &[Piece]) -> Result<Staged, Problem> {
    let (staged, mut file) = Staged::open(path)?;
    let cannot = |error| Problem::cannot("write", path, error);
    let mut buffer = Vec::new();
    for piece in pieces {
        piece.append_to(&mut buffer).map_err(cannot)?;
        if buffer.len() >= WRITE_SIZE {
            file.write_all(&buffer).map_err(cannot)?;
            buffer.clear();
        }
    }
    file.write_all(&buffer).map_err(cannot)?;
    Ok(staged)
}

/// Compares one piece at a time, so that a fresh report is never whole in memory.
fn is_saved_exactly(path: &Path, pieces: &[Piece]) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    let (mut fresh, mut saved) = (Vec::new(), Vec::new());
    for piece in pieces {
        fresh.clear();
        piece.append_to(&mut fresh)?;
        saved.resize(fresh.len(), 0);
        file.read_exact(&mut saved)?;
        if saved != fresh {
            return Ok(false);
        }
    }
    Ok(file.fill_buf()?.is_empty())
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
