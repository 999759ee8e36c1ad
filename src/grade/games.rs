//! What the play stage hands to the judge.

use std::collections::BTreeMap;

use crate::criteria::Criterion;
use crate::driver::{Doubt, DriverError};
use crate::verify::{Failure, ScenarioRun};

/// All the games that one submission played.
#[derive(Default)]
pub struct RecordedGames {
    /// The games are in the rubric's order.
    pub games: Vec<RecordedGame>,
    /// This error kept the submission from playing any game at all.
    pub stopped: Option<DriverError>,
    /// Something besides the learner's code may have spoiled the games.
    pub doubt: Option<Doubt>,
    /// This is the first failure that an earlier game in the same process caused.
    pub leaked_failure: Option<Failure>,
    /// The lines at these places in the rubric cannot hold, even if none of their games fails.
    pub why_not_shown: BTreeMap<usize, &'static str>,
    pub hidden: Option<HiddenPlay>,
}

pub struct RecordedGame {
    /// The game was played for the line at this place in the rubric.
    pub line: usize,
    pub run: ScenarioRun,
    /// This is the run's first failure, with all that playing has found out about it.
    pub failure: Option<Failure>,
    /// A failure within this many steps came before the line's own rule was tried.
    pub setup_steps: usize,
    /// On a hidden fleet, the search may show that this criterion is the one that went wrong.
    pub blamed: Option<Criterion>,
}

/// Says what was played on a program that lays its own fleet.
pub struct HiddenPlay {
    pub counts: HiddenGames,
    /// Several criteria may judge one game. For each game in turn, this lists the places of those runs.
    pub runs_by_game: Vec<Vec<usize>>,
    /// The program seems to lay ships of these lengths, which are not the fixture's.
    pub other_lengths: Option<Vec<usize>>,
}

#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct HiddenGames {
    pub games: u64,
    /// This many games had only first shots.
    pub clean: usize,
    /// At least this many of the clean games had different fleets.
    pub fleets: usize,
    /// All the clean games met the same fleet.
    #[serde(default)]
    pub is_one_fleet: bool,
}
