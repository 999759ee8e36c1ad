//! Reads one player's shots, or both players', as people type them or a spreadsheet saves them.
//!
//! The first line that is a shot or a header decides the separator, and what is above it is a title.
//! A header that names the columns is followed. Without one, a line is read by what its words look
//! like. Nothing that could be a mistyped shot is ever skipped.

use std::fmt::Display;
use std::path::Path;

use super::read::looks_like_a_trace;
use super::shot_fields::{Columns, Fields, Misread, looks_like_a_shot, words};
use super::shot_labels::Players;
use crate::game::{Action, Coordinate, Events, Fixture, PerPlayer, Player, ResultKind};
use crate::source::{Excerpt, Problem, Source};
use crate::wording;

const MOST_SHOTS: usize = 10_000;

pub struct ShotList {
    source: Source,
    /// There is at least one shot.
    pub shots: Vec<ListedShot>,
    /// A list of both players' shots gives them these names.
    pub players: Option<PerPlayer<String>>,
}

#[derive(Debug, Clone)]
pub struct ListedShot {
    pub line: usize,
    /// Only a list of both players' shots says whose each is.
    pub by: Option<Player>,
    /// The coordinate, in the fixture's notation.
    pub at: Coordinate,
    pub result: ResultKind,
    /// The index in the fleet of the ship that the line names.
    pub ship: Option<u16>,
}

impl ListedShot {
    pub fn action(&self) -> Action {
        Action::attack(self.at.clone())
    }

    /// The machine refuses this action if the shot is out of turn.
    pub fn action_by_its_player(&self) -> Action {
        Action::Attack { at: self.at.clone(), by: self.by }
    }

    /// Describes the shot's events. They name a ship only if the list did.
    pub fn result_words(&self, events: &Events, fixture: &Fixture) -> String {
        let outcome = wording::OutcomeText::of(events, fixture);
        let ship = self.ship.and(outcome.ship);
        wording::with_consequences(wording::OutcomeText { ship, ..outcome }, events, fixture)
    }
}

impl ShotList {
    pub fn open(path: &Path, fixture: &Fixture) -> Result<Self, Problem> {
        Self::read(Source::read(path)?, fixture)
    }

    pub fn read(mut source: Source, fixture: &Fixture) -> Result<Self, Problem> {
        source.text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        if looks_like_a_trace(source.text.as_bytes()) {
            return Err(Problem::in_file(
                &source.path,
                "this is a trace, which holds its own fixture",
            )
            .help("leave out --fixture"));
        }
        let mut list = Self { source, shots: Vec::new(), players: None };
        (list.shots, list.players) = list.read_shots(fixture)?;
        if list.shots.is_empty() {
            let help = "a shot is a line with a coordinate and a result, such as `B3 miss`";
            return Err(Problem::in_file(&list.source.path, "the shot list is empty").help(help));
        }
        Ok(list)
    }

    pub fn problem(&self, shot: &ListedShot, message: impl Display) -> Problem {
        self.problem_at(shot.line, message)
    }

    fn problem_at(&self, line: usize, message: impl Display) -> Problem {
        let text = self.source.text.lines().nth(line - 1).unwrap_or_default();
        Problem::in_file(&self.source.path, message).at(Excerpt::new(line, text, 0..text.len()))
    }

    fn read_shots(
        &self,
        fixture: &Fixture,
    ) -> Result<(Vec<ListedShot>, Option<PerPlayer<String>>), Problem> {
        let text = &self.source.text;
        let is_first = |line: &&str| looks_like_a_shot(line, fixture) || Columns::is_header(line);
        let title: Vec<_> = text.split_inclusive('\n').take_while(|line| !is_first(line)).collect();
        let body = &text[title.iter().map(|line| line.len()).sum()..];
        let mut rows = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator(body.lines().next().unwrap_or_default()))
            .from_reader(body.as_bytes());
        let mut shots = Vec::new();
        let mut columns = None;
        let mut players = Players::default();
        let mut places = Vec::new();
        let mut numbers = Vec::new();
        let mut line = title.len() + 1;
        let mut counted = 0;
        for row in rows.records() {
            let row = row.map_err(|error| Problem::in_file(&self.source.path, error))?;
            // The reader's position is from before any empty lines that it skipped.
            let start = row.position().map_or(0, |position| position.byte() as usize);
            let start = body.len() - body[start..].trim_start_matches('\n').len();
            line += body[counted..start].matches('\n').count();
            counted = start;
            let fail = |Misread { message, help }| self.problem_at(line, message).help(help);
            let fields: Vec<_> = row.iter().map(str::trim).collect();
            let whole = fields.join(" ");
            if whole.lines().skip(1).any(|swallowed| looks_like_a_shot(swallowed, fixture)) {
                return Err(self.problem_at(line, "a quote is opened here, and not closed"));
            }
            if shots.is_empty() && Columns::is_header(&whole) {
                columns = Columns::read(&fields).map_err(fail)?;
                continue;
            }
            if words(&whole).next().is_none() || whole.starts_with("# ") {
                continue;
            }
            if shots.len() == MOST_SHOTS {
                return Err(
                    self.problem_at(line, "the shot list is past the limit of 10,000 shots")
                );
            }
            let read = match &columns {
                Some(columns) => columns.pick(&fields),
                None => Fields::without_header(&fields),
            };
            let read = read.map_err(fail)?;
            let place = read.player.as_ref().map(|name| players.place_of(name));
            if place > Some(usize::from(fixture.rules().two_players())) {
                let (message, help) = if fixture.rules().two_players() {
                    (
                        "this is a third player's shot",
                        "a game has two players, so check how this name is spelt",
                    )
                } else {
                    (
                        "this is another player's shot",
                        "give a two-player fixture, such as duel-10x10, or make a shot list for each player",
                    )
                };
                return Err(self.problem_at(line, message).help(help));
            }
            let (at, result, ship) = read.understand(fixture).map_err(fail)?;
            shots.push(ListedShot { line, by: None, at, result, ship });
            places.push(place);
            numbers.extend(read.bare_number.filter(|number| number == "1" || number == "2"));
        }
        // Only the number of a player can come again.
        if numbers.len() == shots.len() && shots.len() > 2 && fixture.rules().two_players() {
            places = numbers.iter().map(|number| Some(players.place_of(number))).collect();
        }
        if let Some((first, names)) = players.seats() {
            for (shot, place) in shots.iter_mut().zip(places) {
                let place = place.ok_or_else(|| {
                    self.problem_at(shot.line, "this shot does not say whose it is")
                })?;
                shot.by = Some(if place == 0 { first } else { first.other() });
            }
            return Ok((shots, Some(names)));
        }
        Ok((shots, None))
    }
}

/// A comma may be part of a coordinate, so the other separators are tried first.
fn separator(line: &str) -> u8 {
    let unquoted: String = line.split('"').step_by(2).collect();
    [b'\t', b';', b'|']
        .into_iter()
        .find(|&it| unquoted.trim().contains(char::from(it)))
        .unwrap_or(b',')
}
