//! A record-and-replay verifier for Battleship.
//!
//! Most people want the `fleetcheck` command. A course written in Rust can also verify its own game
//! in-process, such as in a test. The game implements [`Battleship`], and goes to [`verify_game`]
//! with a file or folder of scenarios:
//!
//! ```
//! use std::collections::HashSet;
//!
//! use fleetcheck::{Battleship, Ship, Shot};
//!
//! #[derive(Default)]
//! struct Game {
//!     size: (i64, i64),
//!     ships: Vec<HashSet<(i64, i64)>>,
//!     shots: HashSet<(i64, i64)>,
//! }
//!
//! impl Battleship for Game {
//!     fn start(&mut self, rows: usize, cols: usize, ships: &[Ship]) -> bool {
//!         let ships = ships.iter().map(|ship| ship.cells.iter().copied().collect()).collect();
//!         *self = Game { size: (rows as i64, cols as i64), ships, shots: HashSet::new() };
//!         true
//!     }
//!
//!     fn attack(&mut self, row: i64, col: i64) -> Shot {
//!         if self.ships.iter().all(|ship| ship.is_subset(&self.shots)) {
//!             return Shot::Ignored;
//!         }
//!         if !(0..self.size.0).contains(&row) || !(0..self.size.1).contains(&col) {
//!             return Shot::Invalid;
//!         }
//!         if !self.shots.insert((row, col)) {
//!             return Shot::Repeat;
//!         }
//!         match self.ships.iter().find(|ship| ship.contains(&(row, col))) {
//!             None => Shot::Miss,
//!             Some(ship) if ship.is_subset(&self.shots) => Shot::Sunk,
//!             Some(_) => Shot::Hit,
//!         }
//!     }
//! }
//!
//! let verification = fleetcheck::verify_game(&mut Game::default(), "scenarios/fleet-6x6")?;
//! assert!(verification.passed, "{verification:#?}");
//! # Ok::<(), fleetcheck::InputError>(())
//! ```
//!
//! [`verify`] replays scenarios on the reference machine, and [`audit`] checks a trace:
//!
//! ```
//! use fleetcheck::Verdict;
//!
//! let verification = fleetcheck::verify("scenarios/fleet-6x6/repeat-on-hit.yaml")?;
//! assert_eq!(verification.scenarios[0].verdict, Verdict::Passed);
//! assert!(verification.passed && fleetcheck::audit("reports/fleet-6x6.trace.jsonl")?);
//! # Ok::<(), fleetcheck::InputError>(())
//! ```

mod api;
mod class;
mod cli;
mod criteria;
mod diagnose;
mod driver;
mod explore;
mod files;
mod format;
mod game;
mod grade;
mod infer;
mod interrupt;
mod opponent;
mod play;
mod progress;
mod report;
mod sandbox;
mod scenario;
mod simulate;
mod solver;
mod source;
mod trace;
mod verify;
mod viewer;
mod wording;

pub use api::{InputError, ScenarioResult, Verification, audit, verify, verify_game};
pub use cli::run;
pub use driver::{Battleship, Ship, Shot};
pub use verify::Verdict;
