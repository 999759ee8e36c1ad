//! This module builds the JSON Schema of `console:`.

use serde_json::{Value, json};

use super::description::ConsoleKey as K;
use super::line::Typing;
use crate::driver::auto::AUTO_HELP;
use crate::driver::marks::Marks;
use crate::driver::patterns::says_schema;
use crate::game::Orientation;
use crate::source::schema::{any_of, map, object, one_or_more, text};

pub fn console_schema() -> Value {
    let line = Typing::schema;
    let mut schema = object(&[], |key| match key {
        K::Command => ("What starts the program, in the submission's folder.", text()),
        K::Cell => ("A cell as the program wants it, such as \"{row:A}{col:1}\".", text()),
        K::Start => ("Lines typed first.", one_or_more(line())),
        K::Place => (
            "Typed for each ship: {first}, {last}, {id}, {length}, {direction}.",
            one_or_more(text()),
        ),
        K::Directions => (
            "The words for {direction}.",
            object::<Orientation>(&[], |_| ("Default: H and V.", text())),
        ),
        K::Attack => ("Typed for each shot. Default: \"{cell}\".", one_or_more(text())),
        K::FleetFile => ("Write the place lines to this file instead.", text()),
        K::ShotsFile => {
            ("Write the attack lines to this file, and run the program again for each.", text())
        }
        K::Answer => ("A pattern for each question, with the line to type for it.", map(line())),
        K::Says => says_schema(false),
        K::Until => ("A pattern at which the computer's own turn begins.", text()),
        K::Board => ("A pattern for one row of the board, whose first group is its cells.", text()),
        K::Marks => Marks::schema("Its symbol."),
        K::ShipsLeft => ("A pattern for a count or a list that changes when a ship sinks.", text()),
        K::Reset => ("Lines typed after the end, to play again.", one_or_more(line())),
        K::Prompt => ("A pattern that shows it is waiting, where the system cannot tell.", text()),
        K::Auto => (AUTO_HELP, json!({"const": true})),
    });
    schema["anyOf"] = [K::Command, K::Auto].map(|key| json!({"required": [key]})).into();
    any_of([schema, json!({"const": "auto"})])
}
