//! One file to audit, which is a trace or a list of shots.

use std::fs;
use std::path::Path;

use super::args::Args;
use crate::format::find_fixture_to_lay;
use crate::game::{Events, Fixture};
use crate::report::audit::FileAudit;
use crate::solver::{ListAudit, ListOptions, audit_list};
use crate::source::Problem;
use crate::trace::{self, Entry, ShotList, TraceReader};
use crate::viewer::{View, view_of_list, view_of_trace};
use crate::wording::{self, count, shown};

pub struct Input<'a> {
    pub path: &'a Path,
    pub list: Option<ListAudit>,
    /// A pipe can be read only once, so its bytes are kept if they will be needed again.
    piped: Option<Vec<u8>>,
}

impl<'a> Input<'a> {
    pub fn trace(path: &'a Path) -> Self {
        Self { path, list: None, piped: None }
    }

    /// The file is a list if a fixture is given.
    pub fn open(path: &'a Path, args: &Args) -> Result<Self, Vec<Problem>> {
        let mut input = Self::trace(path);
        if let Some(fixture) = &args.fixture {
            let fixture = find_fixture_to_lay(fixture)?;
            let options =
                ListOptions { silent_sinking: args.silent_sinking, any_fleet: args.any_fleet };
            input.list = Some(audit_list(ShotList::open(path, &fixture)?, &fixture, options));
        } else if !path.is_file() && (args.out.is_some() || args.to_scenario.is_some()) {
            input.piped =
                Some(fs::read(path).map_err(|error| Problem::cannot("read", path, error))?);
        }
        Ok(input)
    }

    pub fn reader(&self) -> Result<TraceReader<'_>, Problem> {
        match &self.piped {
            Some(bytes) => TraceReader::new(self.path, &bytes[..]),
            None => TraceReader::open(self.path),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Audits the whole file, and passes `visit` the lines of the chosen run, or of every run. A list is
    /// treated as the trace of its shots on a fleet that fits them, up to the first shot that no fleet fits.
    pub fn audit(
        &self,
        run: Option<u64>,
        mut visit: impl FnMut(Entry<'_>) -> Result<(), Problem>,
    ) -> Result<FileAudit, Problem> {
        let chosen = |entry: Entry<'_>| {
            if run.is_none_or(|run| run == entry.run) { visit(entry) } else { Ok(()) }
        };
        if let Some(list) = &self.list {
            if let Some(trace) = list.trace(&self.name()) {
                trace::audit(TraceReader::new(self.path, &trace[..])?, chosen)?;
            }
            return Ok(FileAudit::of_list(self.path, list));
        }
        let found = trace::audit(self.reader()?, chosen)?;
        if found.failure.is_none() && run.is_some_and(|run| run == 0 || run > found.runs) {
            return Err(Problem::new(format!("the trace has {}", count(found.runs, "run"))));
        }
        Ok(FileAudit::of_trace(self.path, &found))
    }

    /// `seq` is the number of the action, from 1.
    pub fn result_words(&self, seq: u64, events: &Events, fixture: &Fixture) -> String {
        match self.list.as_ref().and_then(|list| list.shots.get(seq as usize - 1)) {
            Some(shot) => shot.result_words(events, fixture),
            None => wording::sentence(events, fixture),
        }
    }

    pub fn view(&self) -> Result<View, Problem> {
        match &self.list {
            Some(list) => Ok(view_of_list(&self.name(), list)),
            None => view_of_trace(&shown(self.path), self.reader()?),
        }
    }
}
