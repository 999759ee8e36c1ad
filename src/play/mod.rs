//! These front ends let people play, so that their games can be recorded.

mod command;
mod console;
mod learning;
pub mod page;
mod recorder;
pub mod screen;
mod terminal;
pub mod web;

#[cfg(test)]
mod round_trip;

pub use console::Console;
pub use learning::learn;
pub use recorder::Recorder;
pub use terminal::Terminal;
