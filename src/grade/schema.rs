//! The JSON Schema of an assignment file.

use serde_json::{Value, json};

use super::keys::{AssignmentKey as K, RepeatedMark};
use super::read::MOST_CLEAN_GAMES;
use super::sandbox_settings::sandbox_schema;
use crate::criteria::{Criterion, FleetSource};
use crate::driver::{console_schema, page_schema};
use crate::format::schema::document;
use crate::game::{Keyword, ResultKind};
use crate::scenario::Key;
use crate::source::schema::{any_of, list, named, object, one_or_more, text, words};

pub fn assignment_schema() -> Value {
    let results = || one_or_more(words::<ResultKind>());
    let mut root = object(&[K::Rubric], |key| match key {
        K::Name => ("The name in reports. Default: the file's name, without its ending.", text()),
        K::Fixture => (
            "A fixture's name, a path to its file, or the fixture itself.",
            any_of([text(), named("sound-fixture")]),
        ),
        K::Fleet => ("Who says where the ships lie. Default: given.", words::<FleetSource>()),
        K::Games => (
            "With a hidden fleet: how many clean games look for a bad layout. Default: 32, or 10 for a page.",
            json!({"type": "integer", "minimum": 1, "maximum": MOST_CLEAN_GAMES}),
        ),
        K::Program => ("A command that speaks the protocol, run in each submission.", text()),
        K::Console => ("How to play an unmodified console program.", console_schema()),
        K::Page => ("How to play an unmodified web page.", page_schema()),
        K::Build => ("A shell command, run once in a copy of each submission.", text()),
        K::Timeout => (
            "How many seconds a game may take for each answer. Default: 5.",
            json!({"type": "number", "exclusiveMinimum": 0}),
        ),
        K::Sandbox => ("What a submission may do besides the defaults.", sandbox_schema()),
        K::Shows => (
            "The expect keys that a submission must show. Default: result.",
            one_or_more(words::<Key>()),
        ),
        K::Alike => ("Groups of results that a game does not need to tell apart.", list(results())),
        K::RepeatSays => (
            "The answer to a repeat, by the cell's mark.",
            object::<RepeatedMark>(&[], |_| ("Default: repeat.", results())),
        ),
        K::Late => (
            "The share that is taken off the score of late work, such as 10%.",
            json!({"type": "string", "pattern": "^[0-9.,]+ *%$"}),
        ),
        K::Model => (
            "The folder of your own solution. It must get full points before anyone is graded.",
            text(),
        ),
        K::Rubric => ("Points for a criterion, or for a file or folder of scenarios.", rubric()),
    });
    root["oneOf"] = [K::Program, K::Console, K::Page].map(|key| json!({"required": [key]})).into();
    let fleet_is = |sources: &[FleetSource]| json!({"required": [K::Fleet], "properties": {K::Fleet.word(): {"enum": sources}}});
    let auto = any_of([json!({"const": "auto"}), json!({"type": "object", "required": ["auto"]})]);
    let is_auto = any_of(
        [K::Console, K::Page]
            .map(|key| json!({"required": [key], "properties": {key.word(): auto}})),
    );
    let unless_auto = |rule: Value| any_of([rule, is_auto.clone()]);
    root["allOf"] = json!([unless_auto(json!({"required": [K::Fixture]}))]);
    root["dependencies"] = json!({
        K::Games.word(): unless_auto(fleet_is(&[FleetSource::Hidden])),
        K::Page.word(): unless_auto(fleet_is(&[FleetSource::Hidden, FleetSource::Fixed])),
    });
    document("assignment", root)
}

fn rubric() -> Value {
    let points = |about: &str| json!({"type": "number", "minimum": 0, "description": about});
    let criteria: Value = Criterion::ALL
        .iter()
        .map(|criterion| (criterion.word(), points(criterion.definition().rule)))
        .collect();
    json!({"type": "object", "properties": criteria, "additionalProperties": points("Your own scenarios."), "minProperties": 1})
}
