//! JSON Schemas, generated from the enums that the readers use. Each match is exhaustive, so a new
//! key does not compile until it has a schema.

use serde_json::{Value, json};

use super::action::{Axis, PlaceKey, StepKey};
use super::expect::ShipKey;
use super::fixture::{BoardKey, FixtureKey, FleetKey, ShipSetupKey};
use super::house::MOST_SHOTS;
use super::scenario::{ScenarioKey, VIEWPORTS};
use crate::game::{
    Action, ActionKind, AfterHit, AroundWreck, Cost, EventName, HouseRule, Keyword, Mark, Notation,
    Orientation, Phase, Reason, ResultKind, RuleSet, SetupError, Size, Touching,
};
use crate::scenario::{Key, Via};
use crate::source::schema::{any_of, count, flag, list, map, named, object, text, words};

#[derive(Debug, Clone, Copy)]
pub enum FileKind {
    Scenario,
    Fixture,
}

/// Returns the schema of one kind of file, or of either kind. It describes the plain spelling of
/// each value, and how keys go together. It cannot check what depends on another file, such as
/// whether a cell is on the board.
pub fn schema(kind: Option<FileKind>) -> Value {
    let (title, kinds): (_, &[_]) = match kind {
        Some(FileKind::Scenario) => ("scenario", &["scenario"]),
        Some(FileKind::Fixture) => ("fixture", &["sound-fixture"]),
        None => ("scenario or fixture", &["scenario", "sound-fixture"]),
    };
    document(title, json!({"anyOf": kinds.iter().map(|kind| named(kind)).collect::<Value>()}))
}

/// Returns a whole schema with this root, which may refer to the definitions of a scenario and a
/// fixture.
pub fn document(title: &str, root: Value) -> Value {
    let mut document = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": format!("fleetcheck {title}")});
    if let Value::Object(entries) = root {
        for (key, value) in entries {
            document[key] = value;
        }
    }
    document["definitions"] = json!({
        "scenario": scenario(), "step": step(), "expect": expect(), "side": side(),
        "fixture": fixture(), "sound-fixture": sound_fixture(), "ship": ship(), "coordinate": coordinate(),
    });
    document
}

fn scenario() -> Value {
    use ScenarioKey as K;
    let mut schema = object(&[K::Fixture], |key| match key {
        K::Name => ("The name in reports. Default: the file's name, without its ending.", text()),
        K::About => ("The rule that this scenario tests.", text()),
        K::Fixture => (
            "A fixture's name, a path to its file, or the fixture itself.",
            any_of([text(), named("fixture")]),
        ),
        K::Tags => {
            ("The tags by which --tag can select this scenario.", any_of([text(), list(text())]))
        }
        K::Weight => {
            ("How much this scenario counts in a grade.", json!({"type": "number", "minimum": 0}))
        }
        K::Recorded => {
            ("The expected values were written by fleetcheck, and not by a person.", flag())
        }
        K::Viewport => (
            "The width of the browser's window, in pixels.",
            json!({"type": "integer", "minimum": VIEWPORTS.start(), "maximum": VIEWPORTS.end()}),
        ),
        K::Steps => (
            "The actions to take, and what each should do.",
            json!({"type": "array", "items": named("step"), "contains": {"type": "object", "required": [StepKey::Expect]}}),
        ),
        K::SetupError => (
            "The fixture must be refused, and this must be one of its errors.",
            words::<SetupError>(),
        ),
        K::Manual => ("A check for a person. Its verdict is proposed.", text()),
    });
    schema["oneOf"] = [K::Steps, K::SetupError, K::Manual].map(|key| has(&[key])).into();
    schema["dependencies"] = json!({K::Viewport.word(): [K::Steps]});
    let sound =
        json!({"properties": {K::Fixture.word(): any_of([text(), named("sound-fixture")])}});
    schema["anyOf"] = json!([has(&[K::SetupError]), sound]);
    schema
}

fn has<K: Keyword>(keys: &[K]) -> Value {
    json!({"required": keys.iter().map(|key| key.word()).collect::<Value>()})
}

/// Returns a schema that matches when this key is given with one of these values.
fn is(key: impl Keyword, values: Value) -> Value {
    json!({"required": [key.word()], "properties": {key.word(): {"enum": values}}})
}

fn step() -> Value {
    let bare = || json!({"enum": [null, true]});
    let mut mapping = object(&[], |key| match key {
        StepKey::Attack => (
            "Shoot at a coordinate. A bad coordinate gives the result invalid.",
            named("coordinate"),
        ),
        StepKey::Place => ("Place or move a ship.", place()),
        StepKey::Ready => ("End this player's setup.", bare()),
        StepKey::End => ("Stop a game of rounds early.", bare()),
        StepKey::Reset => ("Start again from the fixture.", bare()),
        StepKey::Tick => ("Announce the latest result, as a page's timer would.", bare()),
        StepKey::By => ("Who attacks. Default: whoever's turn it is.", json!({"enum": [1, 2]})),
        StepKey::Via => ("How a page is operated.", words::<Via>()),
        StepKey::Note => ("The report shows this text beside the action.", text()),
        StepKey::Expect => ("What should be true after this step.", named("expect")),
    });
    let actions = || ActionKind::ALL.iter().map(|&kind| has(&[kind]));
    let only_looks = json!({"required": [StepKey::Expect], "not": {"anyOf": actions().collect::<Value>()}, "properties": {StepKey::Expect.word(): {"not": has(&[Key::Unchanged])}}});
    mapping["oneOf"] = actions().chain([only_looks]).collect();
    let resets = json!({"required": [StepKey::Reset], "not": is(StepKey::Via, json!([Via::Form]))});
    mapping["dependencies"] = json!({StepKey::By.word(): [StepKey::Attack], StepKey::Via.word(): any_of([has(&[StepKey::Attack]), resets])});
    let words: Vec<_> =
        ActionKind::ALL.iter().filter(|&&kind| Action::bare(kind).is_some()).collect();
    any_of([mapping, json!({"enum": words})])
}

fn place() -> Value {
    object(PlaceKey::ALL, |key| match key {
        PlaceKey::Ship => ("The ship's id.", text()),
        PlaceKey::At => ("The ship's top or left end.", named("coordinate")),
        PlaceKey::Orientation => ("The direction in which the ship lies.", words::<Orientation>()),
    })
}

fn expect() -> Value {
    let picture = || any_of([text(), list(text())]);
    object(&[], |key| match key {
        Key::Result => ("The action's result.", words::<ResultKind>()),
        Key::Reason => ("Why the action was invalid or refused.", words_or_none::<Reason>()),
        Key::Ship => ("The ship that was hit, sunk or placed.", text()),
        Key::Previous => {
            ("After a repeat, the mark that the cell already had.", words_or_none::<Mark>())
        }
        Key::Shots => ("How many different cells have been shot, plus any wasted shots.", count()),
        Key::Hits => ("How many different ship cells have been shot.", count()),
        Key::Sunk => ("How many ships have sunk.", count()),
        Key::Remaining => {
            ("How many enemy ships are placed, and still have a cell that is not hit.", count())
        }
        Key::Points => {
            ("The player's points. Only the scored and rounds rules have points.", count())
        }
        Key::ShotsLeft => {
            ("How many shots are left. This needs the scored rules, or a budget of shots.", count())
        }
        Key::Ships => ("The enemy's ships, by id.", map(ship_status())),
        Key::Cells => ("The marks in some cells, by coordinate.", map(words::<Mark>())),
        Key::Board => (
            "The board as the attacker sees it, with one line for each row: . unknown, M miss, H hit, S sunk.",
            picture(),
        ),
        Key::Revealed => ("The board with its ships: ○ water, ● ship, ☼ miss, ☀ hit.", picture()),
        Key::P1 => ("Player 1's counters, and the board that player 1 attacks.", named("side")),
        Key::P2 => ("Player 2's counters, and the board that player 2 attacks.", named("side")),
        Key::Phase => ("The phase of the game.", words::<Phase>()),
        Key::Turn => ("Who shoots or places next.", json!({"enum": [1, 2]})),
        Key::Winner => ("Who has won.", json!({"enum": ["none", 1, 2, "tie"]})),
        Key::Feedback => ("The result that was announced last.", words_or_none::<ResultKind>()),
        Key::Unchanged => {
            ("The fleets, shots, phase, turn and winner are the same as before this step.", flag())
        }
        Key::Events => (
            "The step's events, in order.",
            any_of([words::<EventName>(), list(words::<EventName>())]),
        ),
        Key::Focus => {
            ("On a page: the coordinate that has the focus, or reset.", named("coordinate"))
        }
        Key::Overflow => ("On a page: whether it scrolls sideways.", flag()),
    })
}

fn side() -> Value {
    let mut schema = expect();
    if let Some(properties) = schema["properties"].as_object_mut() {
        properties.retain(|key, _| Key::from_word(key).is_some_and(Key::is_per_player));
    }
    schema
}

fn ship_status() -> Value {
    object(&[], |key| match key {
        ShipKey::Hits => ("How many of its cells are hit.", count()),
        ShipKey::Sunk => ("Whether it is sunk.", flag()),
    })
}

/// Numbers are left unbounded, because a `setup_error` scenario holds a bad fixture on purpose.
fn fixture() -> Value {
    let number = || json!({"type": "number"});
    let board = object(BoardKey::ALL, |_| ("A number from 1 to 26.", number()));
    let fleets = object(FleetKey::ALL, |_| ("This player's placed ships.", list(named("ship"))));
    let mut schema = object(&[FixtureKey::Board], |key| match key {
        FixtureKey::Name => (
            "The name of the fixture and of its report. Default: the file's name, without its ending.",
            text(),
        ),
        FixtureKey::Rules => ("The rule set. Default: hunt.", words::<RuleSet>()),
        FixtureKey::House => ("House rules, which change details of the rule set.", house()),
        FixtureKey::Notation => {
            ("How cells are written. Default: the rule set's.", words::<Notation>())
        }
        FixtureKey::Board => ("The board's size.", board.clone()),
        FixtureKey::Ships => (
            "With one player, say where each ship lies. With two players, give only id and length.",
            list(named("ship")),
        ),
        FixtureKey::Scheme => (
            "With the scored rules, you may give nine cells here instead of ships.",
            list(named("coordinate")),
        ),
        FixtureKey::Fleets => {
            ("With two players, you may give placed fleets here instead of ships.", fleets.clone())
        }
    });
    use FixtureKey as K;
    let two_players = is(K::Rules, json!([RuleSet::Duel, RuleSet::Rounds]));
    let house_lacks =
        |rule: HouseRule| json!({"properties": {K::House.word(): {"not": has(&[rule])}}});
    schema["oneOf"] = [K::Ships, K::Scheme, K::Fleets].map(|key| has(&[key])).into();
    schema["dependencies"] = json!({K::Scheme.word(): is(K::Rules, json!([RuleSet::Scored])), K::Fleets.word(): two_players});
    schema["if"] = two_players;
    schema["then"] = house_lacks(HouseRule::Shots);
    schema["else"] = house_lacks(HouseRule::AfterHit);
    schema
}

/// Adds the further rules that a fixture must meet, unless a `setup_error` scenario holds it.
fn sound_fixture() -> Value {
    let side = json!({"type": "integer", "minimum": 1, "maximum": Size::LARGEST.rows()});
    let ships =
        json!({"minItems": 1, "items": {"properties": {ShipSetupKey::Length.word(): side}}});
    let properties = json!({
        FixtureKey::Board.word(): {"additionalProperties": side},
        FixtureKey::Fleets.word(): {"additionalProperties": ships},
        FixtureKey::Ships.word(): ships,
    });
    json!({"allOf": [named("fixture")], "properties": properties})
}

fn house() -> Value {
    let mut schema = object(&[], |rule| match rule {
        HouseRule::Touching => ("How close one fleet's ships may lie.", words::<Touching>()),
        HouseRule::RepeatCosts => ("What a second shot at a cell costs.", words::<Cost>()),
        HouseRule::InvalidCosts => ("What a bad coordinate costs.", words::<Cost>()),
        HouseRule::AfterHit => {
            ("With two players, whether a hit earns another shot.", words::<AfterHit>())
        }
        HouseRule::Shots => (
            "With one player, how many shots the player has.",
            json!({"type": "integer", "minimum": 1, "maximum": MOST_SHOTS}),
        ),
        HouseRule::AroundWreck => (
            "With miss, the water around a sunk ship is marked. That needs touching: never.",
            words::<AroundWreck>(),
        ),
    });
    schema["if"] = is(HouseRule::AroundWreck, json!([AroundWreck::Miss]));
    schema["then"] = is(HouseRule::Touching, json!([Touching::Never]));
    schema
}

fn ship() -> Value {
    let mut schema = object(&[ShipSetupKey::Id, ShipSetupKey::Length], |key| match key {
        ShipSetupKey::Id => ("The ship's name, which must be unique in its fleet.", text()),
        ShipSetupKey::Length => ("How many cells the ship has.", json!({"type": "number"})),
        ShipSetupKey::Cells => ("The ship's cells, in any order.", list(named("coordinate"))),
        ShipSetupKey::At => (
            "The ship's top or left end. Give this with orientation, instead of cells.",
            named("coordinate"),
        ),
        ShipSetupKey::Orientation => {
            ("The direction in which the ship lies.", words::<Orientation>())
        }
    });
    use ShipSetupKey as K;
    let runs_some_way = any_of([has(&[K::Orientation]), is(K::Length, json!([1]))]);
    schema["dependencies"] = json!({K::At.word(): runs_some_way, K::Orientation.word(): [K::At]});
    schema["not"] = has(&[K::Cells, K::At]);
    schema
}

fn coordinate() -> Value {
    let typed = json!({"type": ["string", "number", "boolean", "null"]});
    let parts = object::<Axis>(&[], |_| ("From 0.", typed.clone()));
    any_of([typed.clone(), list(typed), parts])
}

fn words_or_none<K: Keyword>() -> Value {
    json!({"enum": K::words().chain([crate::scenario::Value::NONE]).collect::<Value>()})
}
