//! Gets the next game on a hidden fleet: played now, played again after bad luck, or played ahead.

use std::collections::{BTreeMap, VecDeque};
use std::thread::sleep;
use std::time::Duration;

use tracing::info;

use super::record::{Record, StepKind};
use super::steering::{Tactics, Tasks};
use crate::criteria::{Aim, Criterion};
use crate::driver::{Driver, play_side_by_side, wait_for_the_next_second};

const MOST_SECOND_TRIES: usize = 2;
const SECOND: Duration = Duration::from_secs(1);

/// A game is played for a criterion's trials, or with `None` as a clean game.
pub type Purpose = Option<Criterion>;

pub struct Shooter<'a> {
    driver: &'a mut dyn Driver,
    pub tactics: Tactics<'a>,
    /// This many games have begun.
    pub games: u64,
    second_tries: usize,
    played_ahead: BTreeMap<Purpose, VecDeque<Vec<Record>>>,
    previous: Option<Record>,
    /// This many games in a row have met the fleet of the game before.
    repeats: usize,
    seeding: Seeding,
}

/// Says what we have found out about where the program's fleets come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seeding {
    Unknown,
    /// Games close together met one fleet, so each game now starts in a second of its own.
    MayBeByClock,
    ByClock,
    AlwaysTheSame,
}

impl<'a> Shooter<'a> {
    pub fn new(driver: &'a mut dyn Driver, tactics: Tactics<'a>) -> Self {
        Self {
            driver,
            tactics,
            games: 0,
            second_tries: 0,
            played_ahead: BTreeMap::new(),
            previous: None,
            repeats: 0,
            seeding: Seeding::Unknown,
        }
    }

    /// Plays these games side by side, if the program sleeps. [`play`](Self::play) then hands them out.
    pub fn play_ahead_if_slow(&mut self, games: &[(Purpose, Aim)]) {
        let Some(spares) = self.driver.spares() else { return };
        self.tactics.try_a_few_shots(self.driver);
        self.driver.renew();
        if !self.driver.sleeps() {
            return;
        }
        let numbered: Vec<_> = (1..).zip(games).collect();
        let tactics = self.tactics;
        let played = play_side_by_side(&numbered, |&(number, &(_, aim))| {
            let spare = &mut *spares()?;
            // The program may take its seed from the clock.
            sleep(SECOND * (number - 1));
            let records = tactics.play(spare, number.into(), aim, &tactics.tasks(aim));
            // An error may come from the crowd, so another game is played by itself instead.
            records.iter().all(|record| record.error().is_none()).then_some(records)
        });
        for (&(purpose, _), records) in games.iter().zip(played) {
            self.played_ahead.entry(purpose).or_default().extend(records);
        }
        self.games = games.len() as u64;
    }

    /// Returns the records of one more game, or of two if the aim is a second game.
    pub fn play(&mut self, purpose: Purpose, aim: Aim, tasks: &Tasks) -> Vec<Record> {
        let ahead = self.played_ahead.get_mut(&purpose).and_then(VecDeque::pop_front);
        let records = ahead.unwrap_or_else(|| self.play_now(aim, tasks));
        if aim.is_clean() {
            let fixture = self.tactics.fixture;
            for step in records.iter().flat_map(|record| &record.steps) {
                if matches!(step.kind, StepKind::Rejected | StepKind::Unanswered)
                    && let Some(cell) = step.cell(fixture)
                    && fixture.size().is_on_edge(cell)
                {
                    self.tactics.avoided.insert(cell);
                }
            }
        }
        records
    }

    fn play_now(&mut self, aim: Aim, tasks: &Tasks) -> Vec<Record> {
        if matches!(self.seeding, Seeding::MayBeByClock | Seeding::ByClock) {
            wait_for_the_next_second();
        }
        let number = self.games + 1;
        let mut records = self.tactics.play(self.driver, number, aim, tasks);
        // The next fleet may differ, so a hang that depends on the fleet may come back only in a later game.
        if let Some(error) = records.iter().filter_map(Record::error).find(|it| it.needs_second_try)
            && self.second_tries < MOST_SECOND_TRIES
        {
            info!("The game is tried again, since this may be chance: {}", error.cause);
            self.second_tries += 1;
            records = self.tactics.play(self.driver, number, aim, tasks);
        }
        self.games = records.last().map_or(number, |last| last.game);
        if let Some(record) = records.first() {
            self.note_fleet(record);
        }
        records
    }

    fn note_fleet(&mut self, record: &Record) {
        let Some(previous) = self.previous.replace(record.clone()) else { return };
        let is_same = record.has_the_fleet_of(&previous, self.tactics.fixture);
        self.repeats = if is_same { self.repeats + 1 } else { 0 };
        self.seeding = match self.seeding {
            Seeding::Unknown if self.repeats >= 2 => {
                info!(
                    "Several games met the same fleet, so each will now start in a second of its own."
                );
                Seeding::MayBeByClock
            }
            Seeding::MayBeByClock if is_same => Seeding::AlwaysTheSame,
            Seeding::MayBeByClock => Seeding::ByClock,
            known => known,
        };
    }
}
