//! A recorder plays a game and writes its trace as it goes.

use std::fs::{File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Staged, write_whole};
use crate::game::{Action, Events, Fixture, Game, Keyword};
use crate::opponent::Strategy;
use crate::source::Problem;
use crate::trace::{Happened, TraceReader, TraceWriter, audit};

pub struct Recorder {
    writer: TraceWriter,
    /// The file is not buffered, so that killing the process loses nothing that was shown.
    file: Option<(PathBuf, File)>,
}

/// A trace has no key for who played, so a game against the computer says so in its name.
pub fn run_name(stem: &str, computer: Option<Strategy>) -> String {
    match computer {
        Some(strategy) => format!("{stem} (vs {strategy})"),
        None => stem.into(),
    }
}

fn strategy_in_run_name(name: &str) -> Option<Strategy> {
    Strategy::from_word(name.strip_suffix(')')?.rsplit_once(" (vs ")?.1)
}

impl Recorder {
    pub fn new(
        fixture: Arc<Fixture>,
        path: Option<&Path>,
        computer: Option<Strategy>,
    ) -> Result<Self, Problem> {
        let name = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let mut writer = TraceWriter::new(&run_name(&name, computer), fixture);
        let header = writer.take();
        let mut file = None;
        if let Some(path) = path {
            write_whole(path, header)?;
            file = Some(open_to_append(path)?);
        }
        Ok(Self { writer, file })
    }

    /// Continues the last run of a trace, in place or in a copy. Nothing is changed until the whole
    /// trace has been audited, and `prepare` has accepted its fixture and the computer's strategy.
    pub fn resume<T>(
        from: &Path,
        copy: Option<&Path>,
        prepare: impl FnOnce(&Fixture, Option<Strategy>) -> Result<T, Problem>,
    ) -> Result<(T, Self), Problem> {
        if copy.is_none() {
            // This fails if a game is still being recorded there.
            open_to_append(from)?;
        }
        let reader = TraceReader::open(from)?;
        let path = copy.unwrap_or(from);
        let (staged, file) = match copy {
            Some(copy) => Staged::open(copy)?,
            None => Staged::replacing(from)?,
        };
        let cannot = |error| Problem::cannot("write", path, error);
        let mut out = BufWriter::new(file);
        let mut latest = None;
        let mut end_line = String::new();
        let mut computer = None;
        let found = audit(reader, |entry| {
            if let Happened::Began { name } = &entry.happened {
                computer = strategy_in_run_name(name);
            }
            // An end line is held back, because the last run goes on.
            if matches!(entry.happened, Happened::Ended) {
                end_line = format!("{}\n", entry.text);
                return Ok(());
            }
            latest = Some(TraceWriter::resume(entry.game.clone(), entry.seq));
            writeln!(out, "{}{}", std::mem::take(&mut end_line), entry.text).map_err(cannot)
        })?;
        found.refuse_disagreement("only a trace that passes `fleetcheck replay` can be resumed")?;
        let writer = latest.ok_or_else(|| {
            Problem::in_file(from, "the trace is cut short inside its header, so it holds no game")
        })?;
        let prepared = prepare(writer.game().fixture(), computer)?;
        out.flush().map_err(cannot)?;
        out.get_ref().sync_all().map_err(cannot)?;
        drop(out);
        staged.commit()?;
        Ok((prepared, Self { writer, file: Some(open_to_append(path)?) }))
    }

    pub fn game(&self) -> &Game {
        self.writer.game()
    }

    pub fn act(&mut self, action: &Action) -> Result<Events, Problem> {
        let events = self.writer.act(action);
        let line = self.writer.take();
        self.append(&line)?;
        Ok(events)
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        self.append(&self.writer.end_line())
    }

    fn append(&mut self, line: &[u8]) -> Result<(), Problem> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        file.write_all(line).map_err(|error| Problem::cannot("write", path, error))
    }
}

fn open_to_append(path: &Path) -> Result<(PathBuf, File), Problem> {
    let file = File::options()
        .append(true)
        .open(path)
        .map_err(|error| Problem::cannot("write", path, error))?;
    // On Windows a lock would keep readers out too.
    if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(Problem::cannot("write", path, "another game is being recorded there"));
    }
    Ok((path.to_owned(), file))
}
