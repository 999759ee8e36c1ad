//! Works out the description of a page.

mod marks;
mod overview;
mod player;
mod start;
mod walk;

pub use start::describe;
