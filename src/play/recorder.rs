//! A game that writes its own trace.

use std::fs::{File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::files::{Staged, write_whole};
use crate::format::Problem;
use crate::format::trace::{self, ActionLine, TraceReader};
use crate::game::{Action, Events, Fixture, Game};
use crate::verify::{Audit, Progress, Stop};

pub struct Recorder {
    game: Game,
    seq: u64,
    /// Unbuffered, so that a kill loses nothing that was shown.
    file: Option<(PathBuf, File)>,
}

impl Recorder {
    pub fn new(game: Game, path: Option<&Path>) -> Result<Self, Problem> {
        let file = path.map(|path| {
            let mut header = Vec::new();
            trace::write_header(
                &mut header,
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                game.fixture(),
            );
            write_whole(path, header)?;
            appending(path)
        });
        Ok(Self { file: file.transpose()?, game, seq: 0 })
    }

    /// Carries on the last run of a trace, in place or in a copy. Nothing is changed until all of it
    /// has been audited and `prepare` has accepted its fixture.
    pub fn resume<T>(
        from: &Path,
        copy: Option<&Path>,
        prepare: impl FnOnce(&Fixture) -> Result<T, Problem>,
    ) -> Result<(T, Self), Problem> {
        if copy.is_none() {
            // Fails if a game is still being recorded there.
            appending(from)?;
        }
        let (mut audit, path) = (Audit::new(TraceReader::open(from)?), copy.unwrap_or(from));
        let (staged, file) = copy.map_or_else(|| Staged::replacing(from), Staged::open)?;
        let cannot = |error| Problem::cannot("write", path, error);
        let (mut out, mut latest, mut end_line) = (BufWriter::new(file), None, String::new());
        loop {
            match audit.advance() {
                Ok(Some(Progress::Began { game, .. })) => latest = Some((game.clone(), 0)),
                Ok(Some(Progress::Acted { game, seq, .. })) => latest = Some((game.clone(), seq)),
                // Held back, because the last run goes on.
                Ok(Some(Progress::Ended)) => {
                    end_line = format!("{}\n", audit.text());
                    continue;
                }
                Ok(None) | Err(Stop::Incomplete(_)) => break,
                Err(Stop::Unreadable(problem)) => return Err(problem),
                Err(Stop::Disagrees(finding)) => {
                    return Err(finding
                        .problem
                        .help("only a trace that replays clean can be resumed"));
                }
            }
            writeln!(out, "{}{}", std::mem::take(&mut end_line), audit.text()).map_err(cannot)?;
        }
        let (game, seq) = latest.ok_or_else(|| {
            Problem::in_file(from, "the trace is cut short inside its header, so it holds no game")
        })?;
        let prepared = prepare(game.fixture())?;
        out.flush().and_then(|()| out.get_ref().sync_all()).map_err(cannot)?;
        drop((audit, out));
        staged.commit()?;
        Ok((prepared, Self { game, seq, file: Some(appending(path)?) }))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn act(&mut self, action: &Action) -> Result<Events, Problem> {
        let (events, mut line) = (self.game.act(action), Vec::new());
        self.seq += 1;
        ActionLine { seq: self.seq, action, events: &events, game: &self.game }.write(&mut line);
        self.append(&line).map(|()| events)
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        let mut line = Vec::new();
        trace::write_end(&mut line, self.seq);
        self.append(&line)
    }

    fn append(&mut self, line: &[u8]) -> Result<(), Problem> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        file.write_all(line).map_err(|error| Problem::cannot("write", path, error))
    }
}

fn appending(path: &Path) -> Result<(PathBuf, File), Problem> {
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
