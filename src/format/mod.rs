//! Fixture, scenario and trace files. Only `yaml` names a YAML crate.

mod action;
mod check;
mod course;
mod encoding;
mod expect;
mod fixture;
mod fixture_library;
mod load;
mod picture;
mod problem;
mod reader;
mod scenario;
mod source;
pub mod trace;
mod yaml;

pub use check::{Check, Focus, Key, Subject, Value, Via};
pub use course::{Course, with_slashes};
pub use fixture_library::{FixtureFile, Origin};
pub use load::load_scenarios;
pub use picture::{Picture, Symbols};
pub use problem::{Excerpt, Problem, nearest_word};
pub use scenario::{Body, Scenario, Step};
pub use source::Source;
pub use yaml::NodeId;
