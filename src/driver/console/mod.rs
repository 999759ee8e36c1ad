//! This driver plays an unmodified console program. A description says what to type and how to read
//! what comes back, and the program runs on a pseudo-terminal.

mod board;
mod boards;
mod colours;
mod crash;
mod description;
mod dialogue;
mod driver;
mod game;
mod line;
mod placing;
mod prompt;
mod raw;
mod schema;
mod screen;
mod terminal;
#[cfg(target_os = "linux")]
mod waiting;

pub use board::cells as split_row;
pub use description::ConsoleDescription;
pub use driver::Console;
pub use raw::RawConsole;
pub use schema::console_schema;
