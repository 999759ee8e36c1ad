//! Works out the description of a console program.

mod answer;
mod cell_guesses;
mod choices;
mod drawn_board;
mod geometry;
mod guesses;
mod one_player;
mod player;
mod question;
mod reaction;
mod rounds;
mod start;
mod two_players;
mod walk;
mod write;

pub use start::describe;
