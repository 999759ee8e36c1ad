//! A record-and-replay verifier for Battleship.

mod game;
