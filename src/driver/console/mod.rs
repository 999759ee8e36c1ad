//! This driver plays an unmodified console program. A description says what to type and how to read
//! what comes back, and each game is a new process on a pseudo-terminal.

mod board;
mod crash;
mod description;
mod dialogue;
mod game;
mod placing;
mod prompt;
mod schema;
mod screen;
mod terminal;
#[cfg(target_os = "linux")]
mod waiting;

pub use description::ConsoleDescription;
pub use game::Console;
pub use schema::console_schema;
