//! Front ends for people, which exist so that their games can be recorded.

mod command;
mod console;
pub mod page;
mod recorder;
pub mod screen;
mod terminal;

#[cfg(test)]
mod round_trip;

pub use console::Console;
pub use recorder::Recorder;
pub use terminal::Terminal;
