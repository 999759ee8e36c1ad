//! Plays a game and writes its trace into memory. The caller decides where the bytes go, and when.

use std::sync::Arc;

use serde::Serialize;

use super::action_line::ActionLine;
use crate::game::{Action, Events, Fixture, Game, Rules};

pub(super) const NEWEST_FORMAT: u64 = 2;

/// Returns the oldest format that can hold a run, so that older releases can read as many traces as
/// possible.
pub(super) fn format_of(rules: Rules) -> u64 {
    if rules.has_house_rules() { 2 } else { 1 }
}

#[derive(Clone)]
pub struct TraceWriter {
    game: Game,
    actions: u64,
    /// The lines that have not been taken yet.
    lines: Vec<u8>,
}

impl TraceWriter {
    /// Begins a run with its header.
    pub fn new(name: &str, fixture: Arc<Fixture>) -> Self {
        #[derive(Serialize)]
        struct Header<'a> {
            trace: u64,
            name: &'a str,
            fixture: &'a Fixture,
        }
        let mut lines = Vec::with_capacity(2048);
        write_line(
            &mut lines,
            &Header { trace: format_of(fixture.rules()), name, fixture: &fixture },
        );
        Self { game: Game::new(fixture), actions: 0, lines }
    }

    /// Carries on a run that has had this many actions.
    pub fn resume(game: Game, actions: u64) -> Self {
        Self { game, actions, lines: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn actions(&self) -> u64 {
        self.actions
    }

    pub fn act(&mut self, action: &Action) -> Events {
        let events = self.game.act(action);
        self.actions += 1;
        let line = ActionLine { seq: self.actions, action, events: &events, game: &self.game };
        write_line(&mut self.lines, &line);
        events
    }

    /// Returns the lines written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.lines)
    }

    /// Returns the line that would close the run here.
    pub fn end_line(&self) -> Vec<u8> {
        format!("{{\"end\":{}}}\n", self.actions).into()
    }
}

/// Returns the trace of a whole run of these actions.
pub fn trace_of<'a>(
    name: &str,
    fixture: &Arc<Fixture>,
    actions: impl IntoIterator<Item = &'a Action>,
) -> Vec<u8> {
    let mut writer = TraceWriter::new(name, fixture.clone());
    for action in actions {
        writer.act(action);
    }
    writer.lines.extend(writer.end_line());
    writer.lines
}

fn write_line(out: &mut Vec<u8>, line: &impl Serialize) {
    // Memory takes every write, and every key here is text, so this cannot fail.
    _ = serde_json::to_writer(&mut *out, line);
    out.push(b'\n');
}
