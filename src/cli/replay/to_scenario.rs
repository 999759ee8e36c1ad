//! Writes the games of a trace or a list as scenarios. Their expectations are the rules' answers, so a bad
//! game becomes a test that its mistake does not come back.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::args::Args;
use super::input::Input;
use crate::cli::output::{self, Format};
use crate::files::{ensure_free, folder_of, real_path, write_whole};
use crate::format::{ScenarioWriter, is_known_in};
use crate::game::{Fixture, Game};
use crate::report::audit::{AuditVerdict, FileAudit};
use crate::source::Problem;
use crate::trace::Content;
use crate::verify::RecordedScenario;
use crate::wording::shown;

struct Scenarios<'a> {
    folder: &'a Path,
    about: String,
    names: HashSet<String>,
    finished: Vec<String>,
    open: Option<RecordedScenario>,
    length: usize,
}

pub fn run(input: &Input<'_>, args: &Args, path: &Path) -> Result<FileAudit, Problem> {
    if real_path(path) == real_path(input.path) {
        return Err(Problem::new("the scenario would overwrite the trace that it is made from"));
    }
    ensure_free(path, args.force)?;
    let mut last_run = 0;
    let audit = input.audit(None, |entry| {
        last_run = entry.run;
        Ok(())
    })?;
    let source = if input.list.is_some() { "a shot list" } else { "a trace" };
    let mut about = format!("Recorded from {source}.");
    let mut run = args.run;
    if let Some(line) = audit.line
        && run.is_none_or(|run| run == last_run)
    {
        about = format!(
            "Recorded from {source} that went wrong at its line {line}. The answers are those of the rules."
        );
        run = Some(last_run);
    }
    let mut scenarios = Scenarios {
        folder: folder_of(path),
        about,
        names: HashSet::new(),
        finished: Vec::new(),
        open: None,
        length: 0,
    };
    if audit.verdict != AuditVerdict::Empty {
        scenarios.add_games(input, run)?;
    }
    let text = scenarios.finished.join("---\n");
    if text.is_empty() {
        if let Some(run) = args.run {
            return Err(Problem::new(format!("the trace has no run {run}")));
        }
        output::note("No scenario was written, since there is no game to write.\n");
        return Ok(audit);
    }
    write_whole(path, text)?;
    let wrote = format!("Wrote {}\n", shown(path));
    if args.format == Format::Json {
        output::note(wrote)
    } else {
        output::print(wrote)?
    }
    Ok(audit)
}

impl Scenarios<'_> {
    fn add_games(&mut self, input: &Input<'_>, chosen: Option<u64>) -> Result<(), Problem> {
        let Some(list) = &input.list else { return self.add_runs(input, chosen) };
        if let Some((fixture, explained)) = list.explained() {
            self.begin(&input.name(), 1, fixture.clone());
            // A fleet that was searched for says nothing about the shots after the false one.
            let count =
                if list.uses_fixture_fleet { list.shots.len() } else { explained.len() + 1 };
            for (index, shot) in list.shots.iter().enumerate().take(count) {
                let action = if index < explained.len() {
                    shot.action()
                } else {
                    shot.action_by_its_player()
                };
                if let Some(scenario) = &mut self.open {
                    scenario.act(&action);
                }
            }
        }
        self.end();
        Ok(())
    }

    /// This takes each action as it is recorded, and pays no heed to what the trace says came of it.
    fn add_runs(&mut self, input: &Input<'_>, chosen: Option<u64>) -> Result<(), Problem> {
        let mut reader = input.reader()?;
        let (mut run, mut last_action) = (0, None);
        while let Some(line) = reader.read()? {
            match line.content {
                Content::Header { name, fixture } => {
                    self.end();
                    (run, last_action) = (run + 1, None);
                    if chosen.is_none_or(|chosen| chosen == run) {
                        self.begin(&name, run, fixture);
                    }
                }
                Content::Action { seq, action } if last_action != Some(seq) => {
                    last_action = Some(seq);
                    if let Some(scenario) = &mut self.open {
                        scenario.act(&action);
                    }
                }
                _ => {}
            }
            if self.length + self.open.as_ref().map_or(0, RecordedScenario::len)
                > ScenarioWriter::MAX_BYTES
            {
                return Err(Problem::new("the scenario would be larger than the limit of 8 MB")
                    .help("choose one game with --run"));
            }
        }
        self.end();
        Ok(())
    }

    fn begin(&mut self, name: &str, run: u64, fixture: Arc<Fixture>) {
        let mut name = name.trim().to_owned();
        while name.is_empty() || !self.names.insert(name.clone()) {
            name = format!("{name} (run {run})").trim().to_owned();
        }
        let begin = if is_known_in(self.folder, &fixture) {
            RecordedScenario::naming_its_fixture
        } else {
            RecordedScenario::new
        };
        self.open = Some(begin(&name, &self.about, Game::new(fixture)));
    }

    fn end(&mut self) {
        if let Some(scenario) = self.open.take() {
            self.length += self.finished.push_mut(scenario.finish()).len();
        }
    }
}
