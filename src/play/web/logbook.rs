//! A game and its trace. A page never says goodbye, so the trace is whole after every action.

use std::fs::{self, File};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::format::Problem;
use crate::format::trace::{self, ActionLine};
use crate::game::{Action, Events, Game};
use crate::verify::RecordedScenario;

/// Some thousands of actions, which is also few enough to become a scenario.
const MOST_BYTES: usize = 2 << 20;

pub struct Logbook {
    name: String,
    game: Game,
    actions: Vec<Action>,
    /// Without the end line.
    text: Vec<u8>,
    file: Option<(PathBuf, File)>,
}

impl Logbook {
    /// In `folder`, it takes the first `game-N.jsonl` that is free.
    pub fn open(game: Game, folder: Option<&Path>) -> Result<Self, Problem> {
        let file = folder.map(create_in).transpose()?;
        let name = file
            .as_ref()
            .and_then(|(path, _)| path.file_stem())
            .map_or("game".into(), |stem| stem.to_string_lossy().into_owned());
        let mut header = Vec::new();
        trace::write_header(&mut header, &name, game.fixture());
        let mut logbook = Self { name, game, actions: Vec::new(), text: Vec::new(), file };
        logbook.append(header, 0).map(|()| logbook)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > MOST_BYTES
    }

    /// If the line cannot be written, the action has not happened.
    pub fn act(&mut self, action: &Action) -> Result<Events, Problem> {
        let (mut game, mut line, seq) =
            (self.game.clone(), Vec::new(), self.actions.len() as u64 + 1);
        let events = game.act(action);
        ActionLine { seq, action, events: &events, game: &game }.write(&mut line);
        self.append(line, seq)?;
        self.game = game;
        self.actions.push(action.clone());
        Ok(events)
    }

    pub fn trace(&self) -> Vec<u8> {
        ended(&self.text, self.actions.len() as u64)
    }

    pub fn scenario(&self) -> String {
        let mut scenario = RecordedScenario::new(
            &self.name,
            "Recorded in a browser.",
            Game::new(self.game.fixture().clone()),
        );
        self.actions.iter().for_each(|action| scenario.act(action));
        scenario.finish()
    }

    /// Writes the line and a new end line over the old one.
    fn append(&mut self, line: Vec<u8>, actions: u64) -> Result<(), Problem> {
        if let Some((path, file)) = &mut self.file {
            let start = self.text.len() as u64;
            let mut write = |tail: Vec<u8>| {
                file.seek(SeekFrom::Start(start))
                    .and_then(|_| file.write_all(&tail))
                    .and_then(|()| file.set_len(start + tail.len() as u64))
            };
            if let Err(error) = write(ended(&line, actions)) {
                _ = write(ended(&[], self.actions.len() as u64));
                return Err(Problem::cannot("write", path, error));
            }
        }
        self.text.extend(line);
        Ok(())
    }
}

fn ended(lines: &[u8], actions: u64) -> Vec<u8> {
    let mut text = lines.to_vec();
    trace::write_end(&mut text, actions);
    text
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
