//! Fixture, scenario and trace files. Only `yaml` names a YAML crate.

mod action;
mod check;
mod course;
mod encoding;
mod expect;
mod fixture;
mod fixture_library;
mod lines;
mod load;
mod picture;
mod problem;
mod reader;
mod rewrite;
mod scenario;
mod scenario_writer;
mod schema;
mod source;
pub mod trace;
mod yaml;

#[cfg(test)]
mod fuzz;

pub use check::{Check, Focus, Key, Subject, Value, Via};
pub use course::{Course, has_extension, tidy, with_slashes};
pub use fixture_library::{
    FixtureFile, Origin, SHIPPED, find_fixture, find_fixture_file, fixture_names,
};
pub use lines::Lines;
pub use load::{Expectations, load_scenarios, scenarios_in};
pub use picture::{Picture, Symbols};
pub use problem::{Excerpt, Problem, nearest_word};
pub use rewrite::{Rewrite, Rewritten};
pub use scenario::{Body, Scenario, Step};
pub use scenario_writer::{Fact, ScenarioWriter};
pub use schema::{FileKind, schema};
pub use source::Source;
pub use yaml::NodeId;
