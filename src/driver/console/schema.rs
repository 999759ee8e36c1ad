//! This module builds the JSON Schema of `console:`.

use serde_json::{Value, json};

use super::description::ConsoleKey as K;
use super::line::Typing;
use crate::driver::marks::Marks;
use crate::driver::patterns::says_schema;
use crate::game::Orientation;
use crate::source::schema::{any_of, map, object, one_or_more, text};

pub fn console_schema() -> Value {
    let line = Typing::schema;
    let mut schema = object(&[], |key| match key {
        K::Command => {
            ("The command that starts the program. It runs in the submission's folder.", text())
        }
        K::Cell => ("How to type a cell, such as \"{row:A}{col:1}\".", text()),
        K::Start => ("The lines to type first.", one_or_more(line())),
        K::Place => (
            "What to type for each ship. It may use {first}, {last}, {id}, {length} and {direction}.",
            one_or_more(text()),
        ),
        K::Directions => (
            "The words for {direction}.",
            object::<Orientation>(&[], |_| {
                ("The word for this direction. Default: H or V.", text())
            }),
        ),
        K::Attack => ("What to type for each shot. Default: \"{cell}\".", one_or_more(text())),
        K::FleetFile => ("Write the place lines to this file, instead of typing them.", text()),
        K::ShotsFile => (
            "Write the attack lines to this file, and run the program again for each shot.",
            text(),
        ),
        K::Answer => ("A pattern for each question, with the line to type for it.", map(line())),
        K::Says => says_schema(false),
        K::Until => ("A pattern that shows where the computer's own turn begins.", text()),
        K::Board => ("A pattern for one row of the board, whose first group is its cells.", text()),
        K::Marks => Marks::schema("The symbol for this mark."),
        K::ShipsLeft => (
            "A pattern for text that changes when a ship sinks, such as a count of the ships.",
            text(),
        ),
        K::Reset => {
            ("The lines to type after a game has ended, to play again.", one_or_more(line()))
        }
        K::Prompt => (
            "A pattern for the program's prompt. It is used where the system cannot tell that the program is waiting.",
            text(),
        ),
        K::Auto => {
            ("Play each program, to work out the keys that are not given.", json!({"const": true}))
        }
    });
    schema["anyOf"] = [K::Command, K::Auto].map(|key| json!({"required": [key]})).into();
    any_of([schema, json!({"const": "auto"})])
}
