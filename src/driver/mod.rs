//! The drivers in this module play a target. The runner knows only the [`Driver`] trait, so the
//! reference machine, a program, a console and a page all get the same judge and the same reports.

mod answer;
mod auto;
#[cfg(feature = "browser")]
pub mod browser;
mod build;
mod cell_names;
mod command;
mod command_log;
mod console;
mod description;
mod doubt;
mod error;
mod in_process;
mod inner_path;
mod interface;
mod launcher;
mod marks;
mod markup;
mod page;
mod page_steps;
mod patterns;
mod process;
mod reference;
mod runtime_errors;
mod side_by_side;
mod steps;
mod supervised;
mod template;
mod transcript;

pub use auto::{Auto, GameKind};
pub use cell_names::CellNames;
pub use command::CommandLine;
pub use console::{ConsoleDescription, RawConsole, console_schema, split_row};
pub use description::Description;
pub use doubt::{Doubt, DoubtKind};
pub use error::{DriverError, ErrorKind, Symptom, last_lines};
pub use in_process::{Battleship, InProcess, Ship, Shot};
pub use interface::{Driver, Spares, Start, TargetName};
pub use launcher::{ConfinedLine, Launcher, TimeLimits, nested_folders, unplayable};
pub use markup::page_schema;
pub use page::PageDescription;
#[cfg(feature = "browser")]
pub use page_steps::StepKind;
pub use reference::Reference;
pub use side_by_side::{play_side_by_side, wait_for_the_next_second};
pub use supervised::Conditions;
pub use template::{Part, Template};
pub use transcript::{Exchange, Input, Transcript};
