//! Turns YAML into the model in `scenario`, and back. This module finds fixture and scenario files,
//! reads them and locates every mistake, writes new ones, edits old ones in place, and generates
//! their schemas.

pub mod action;
mod course;
mod expect;
pub mod fixture;
mod fixture_library;
mod house;
mod load;
mod rewrite;
mod scenario;
mod scenario_files;
mod scenario_writer;
pub mod schema;

pub use action::StepAction;
pub use course::{Course, has_extension, tidy, with_slashes};
pub use fixture::Placing;
pub use fixture_library::{
    FixtureLibrary, INLINE_NAME, SHIPPED, find_fixture, find_fixture_file, find_fixture_to_lay,
    fixture_names, is_known_in,
};
pub use house::House;
pub use load::{load_scenarios, map_scenarios, scenarios_in};
pub use rewrite::{Rewrite, Rewritten};
pub use scenario::Expectations;
pub use scenario_writer::{Fact, ScenarioWriter, export};
