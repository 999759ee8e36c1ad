//! A record holds a game and its trace. The server is not told when a page closes, so the trace is
//! complete after every action.

use std::fs::{self, File};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::{Action, Events, Fixture, Game};
use crate::opponent::Strategy;
use crate::play::recorder::run_name;
use crate::source::Problem;
use crate::trace::TraceWriter;
use crate::verify::RecordedScenario;

/// This allows some thousands of actions, which is also few enough to become a scenario.
const MOST_BYTES: usize = 2 << 20;

pub struct GameRecord {
    name: String,
    writer: TraceWriter,
    actions: Vec<Action>,
    /// This is the trace so far, without its end line.
    text: Vec<u8>,
    file: Option<(PathBuf, File)>,
}

impl GameRecord {
    /// Starts a record. If there is a `folder`, the trace goes to the first `game-N.jsonl` that is
    /// free there.
    pub fn open(
        fixture: Arc<Fixture>,
        folder: Option<&Path>,
        computer: Option<Strategy>,
    ) -> Result<Self, Problem> {
        let file = folder.map(create_in).transpose()?;
        let name = file
            .as_ref()
            .and_then(|(path, _)| path.file_stem())
            .map_or("game".into(), |stem| stem.to_string_lossy().into_owned());
        let writer = TraceWriter::new(&run_name(&name, computer), fixture);
        let mut record =
            Self { name, writer: writer.clone(), actions: Vec::new(), text: Vec::new(), file };
        record.save(writer)?;
        Ok(record)
    }

    pub fn game(&self) -> &Game {
        self.writer.game()
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > MOST_BYTES
    }

    /// If the line cannot be written, the action has not happened.
    pub fn act(&mut self, action: &Action) -> Result<Events, Problem> {
        let mut next = self.writer.clone();
        let events = next.act(action);
        self.save(next)?;
        self.actions.push(action.clone());
        Ok(events)
    }

    pub fn trace(&self) -> Vec<u8> {
        [self.text.as_slice(), &self.writer.end_line()].concat()
    }

    pub fn scenario(&self) -> String {
        let mut scenario = RecordedScenario::new(
            &self.name,
            "Recorded in a browser.",
            Game::new(self.game().fixture().clone()),
        );
        for action in &self.actions {
            scenario.act(action);
        }
        scenario.finish()
    }

    /// Writes the new lines and a new end line over the old end line. The record moves on to `next`
    /// only if that succeeds.
    fn save(&mut self, mut next: TraceWriter) -> Result<(), Problem> {
        let line = next.take();
        if let Some((path, file)) = &mut self.file {
            let start = self.text.len() as u64;
            let mut write = |tail: Vec<u8>| {
                file.seek(SeekFrom::Start(start))?;
                file.write_all(&tail)?;
                file.set_len(start + tail.len() as u64)
            };
            if let Err(error) = write([line.as_slice(), &next.end_line()].concat()) {
                _ = write(self.writer.end_line());
                return Err(Problem::cannot("write", path, error));
            }
        }
        self.text.extend(line);
        self.writer = next;
        Ok(())
    }
}

fn create_in(folder: &Path) -> Result<(PathBuf, File), Problem> {
    let cannot = |error| Problem::cannot("write in", folder, error);
    fs::create_dir_all(folder).map_err(cannot)?;
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("game-{number:04}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|file| (path, file)).map_err(cannot),
        }
    }
}
