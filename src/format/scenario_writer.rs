//! Writes scenarios in the style that people write them: a line for an action, a line for its
//! expectations. serde_yaml can only put every value on a line of its own.

use std::fmt::Write;

use crate::game::Keyword;
use crate::game::{
    Action, Coordinate, Layout, Notation, Player, Position, Setup, SetupError, ShipSetup,
};
use crate::scenario::{Body, Scenario, Subject, Value};
use crate::source::yaml::MAX_BYTES;

pub type Fact = (Subject, Value);

/// Writes a generated scenario as a file that reads back as the same scenario. The file is marked
/// `recorded`, since the machine wrote its expectations.
pub fn export(scenario: &Scenario) -> String {
    let marks = format!("tags: [{}]\nrecorded: true", scenario.tags.join(", "));
    let about = scenario.about.as_deref().unwrap_or_default();
    let mut writer = ScenarioWriter::new(&scenario.name, about, &marks, &scenario.fixture.setup);
    if let Body::SetupError(check) = &scenario.body
        && let Value::Word(word) = check.expected
        && let Some(error) = SetupError::from_word(word)
    {
        return writer.refused(error);
    }
    for (index, step) in scenario.steps().iter().enumerate() {
        if index > 0 && index == scenario.setup_steps {
            writer.text +=
                "  # The steps above set up the situation. The steps below test the rule.\n";
        }
        let facts: Vec<_> = step
            .checks
            .iter()
            .map(|check| (check.subject.clone(), check.expected.clone()))
            .collect();
        writer.step(step.action.as_ref(), &facts);
    }
    writer.text
}

/// Writes one scenario, with its fixture in it.
pub struct ScenarioWriter {
    text: String,
    notation: Notation,
    has_steps: bool,
}

impl ScenarioWriter {
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// Works like [`Self::new`], but writes only the fixture's name.
    pub fn naming_its_fixture(name: &str, about: &str, marks: &str, setup: &Setup) -> Self {
        let (name, about, fixture) = (sentence(name), sentence(about), scalar(&setup.name));
        let text = format!("name: {name}\nabout: {about}\n{marks}\nfixture: {fixture}\n");
        Self { text, notation: setup.notation, has_steps: false }
    }

    /// `marks` are whole lines that go above the fixture, such as `recorded: true`.
    pub fn new(name: &str, about: &str, marks: &str, setup: &Setup) -> Self {
        let Setup { rules, notation, .. } = *setup;
        let mut text =
            format!("name: {}\nabout: {}\n{marks}\nfixture:\n", sentence(name), sentence(about));
        _ = writeln!(text, "  name: {}\n  rules: {rules}", scalar(&setup.name));
        if rules.has_house_rules() {
            let house: Vec<_> =
                rules.house().map(|(rule, value)| format!("{rule}: {value}")).collect();
            _ = writeln!(text, "  house: {{{}}}", house.join(", "));
        }
        _ = writeln!(
            text,
            "  notation: {notation}\n  board: {{rows: {}, cols: {}}}",
            scalar(&setup.rows),
            scalar(&setup.cols)
        );
        let placed = |ships, indent| fleet(ships, indent, |position| placement(position, notation));
        text += &match &setup.layout {
            Layout::Ships(ships) => format!("  ships:{}", placed(ships, 4)),
            Layout::Scheme(cells) => format!("  scheme: {}\n", coordinates(cells, notation)),
            Layout::Roster(ships) => format!("  ships:{}", fleet(ships, 4, |()| String::new())),
            Layout::Fleets(fleets) => {
                format!(
                    "  fleets:\n    p1:{}    p2:{}",
                    placed(&fleets[Player::One], 6),
                    placed(&fleets[Player::Two], 6)
                )
            }
        };
        Self { text, notation, has_steps: false }
    }

    /// Ends a scenario that has no steps.
    pub fn refused(self, error: SetupError) -> String {
        format!("{}setup_error: {error}\n", self.text)
    }

    pub fn step(&mut self, action: Option<&Action>, facts: &[Fact]) {
        self.text +=
            if std::mem::replace(&mut self.has_steps, true) { "  - " } else { "steps:\n  - " };
        if let Some(action) = action {
            self.action(action);
            if facts.is_empty() {
                return self.text.push('\n');
            }
            self.text += "\n    ";
        }
        self.text += "expect:";
        if facts.iter().any(|(_, value)| matches!(value, Value::Picture(_))) {
            block(&mut self.text, &entries(facts, self.notation), 6);
        } else {
            _ = write!(self.text, " {}", flow_mapping(facts, self.notation));
        }
        self.text.push('\n');
    }

    fn action(&mut self, action: &Action) {
        _ = write!(self.text, "{}:", action.kind());
        match action {
            Action::Attack { at, by } => {
                _ = write!(self.text, " {}", coordinate(at, self.notation));
                if let Some(by) = by {
                    _ = write!(self.text, "\n    by: {by}");
                }
            }
            Action::Place { ship, at, orientation } => {
                let (ship, at) = (scalar(ship), coordinate(at, self.notation));
                _ = write!(self.text, " {{ship: {ship}, at: {at}, orientation: {orientation}}}");
            }
            _ => {}
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

fn fleet<P>(ships: &[ShipSetup<P>], indent: usize, position: impl Fn(&P) -> String) -> String {
    let line = |ship: &ShipSetup<P>| {
        let (id, length) = (scalar(&ship.id), scalar(&ship.length));
        format!("{:indent$}- {{id: {id}, length: {length}{}}}\n", "", position(&ship.position))
    };
    if ships.is_empty() {
        " []\n".into()
    } else {
        format!("\n{}", ships.iter().map(line).collect::<String>())
    }
}

fn placement(position: &Position, notation: Notation) -> String {
    match position {
        Position::Cells(cells) => format!(", cells: {}", coordinates(cells, notation)),
        Position::From(at, way) => {
            format!(", at: {}, orientation: {way}", coordinate(at, notation))
        }
    }
}

fn coordinates(cells: &[Coordinate], notation: Notation) -> String {
    format!("[{}]", cells.iter().map(|at| coordinate(at, notation)).collect::<Vec<_>>().join(", "))
}

fn coordinate(at: &Coordinate, notation: Notation) -> String {
    match notation.as_in_a_file(at) {
        Coordinate::Text(text) => scalar(&text),
        Coordinate::Parts(parts) => {
            format!("[{}]", parts.iter().map(|part| scalar(part)).collect::<Vec<_>>().join(", "))
        }
    }
}

/// An entry holds facts that are nested under their keys.
enum Entry<'a> {
    Value(&'a Value, Notation),
    Mapping(Entries<'a>),
}
type Entries<'a> = Vec<(String, Entry<'a>)>;

fn entries(facts: &[Fact], notation: Notation) -> Entries<'_> {
    let mut top = Entries::new();
    for (subject, value) in facts {
        let mut path: Vec<String> = Vec::new();
        if subject.player() == Some(Player::Two) {
            path.push("p2".into());
        }
        path.push(subject.key().into());
        match subject {
            Subject::ShipHits(_, id) => path.extend([scalar(id), "hits".into()]),
            Subject::ShipSunk(_, id) => path.extend([scalar(id), "sunk".into()]),
            Subject::Cell(_, cell) => path.push(scalar(&notation.write(*cell).to_string())),
            _ => {}
        }
        insert(&mut top, &path, Entry::Value(value, notation));
    }
    top
}

fn insert<'a>(entries: &mut Entries<'a>, path: &[String], leaf: Entry<'a>) {
    let [key, below @ ..] = path else { return };
    match entries.iter_mut().find(|(own, _)| own == key) {
        Some((_, Entry::Mapping(inner))) => insert(inner, below, leaf),
        _ if below.is_empty() => entries.push((key.clone(), leaf)),
        _ => {
            entries.push((key.clone(), Entry::Mapping(Entries::new())));
            insert(entries, path, leaf);
        }
    }
}

pub(super) fn flow_mapping(facts: &[Fact], notation: Notation) -> String {
    flow(&Entry::Mapping(entries(facts, notation)))
}

fn flow(entry: &Entry<'_>) -> String {
    match entry {
        Entry::Value(value, notation) => flow_value(value, *notation),
        Entry::Mapping(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, entry)| format!("{key}: {}", flow(entry))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

pub(super) fn flow_value(value: &Value, notation: Notation) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    match value {
        Value::Text(text) => scalar(text),
        Value::Cell(cell) => coordinate(&notation.write(*cell), notation),
        Value::Picture(picture) => list(picture.rows().map(|row| quoted(&row)).collect()),
        Value::List(values) => {
            list(values.iter().map(|value| flow_value(value, notation)).collect())
        }
        value => value.label(notation).to_string(),
    }
}

fn block(out: &mut String, entries: &Entries<'_>, indent: usize) {
    for (key, entry) in entries {
        _ = write!(out, "\n{:indent$}{key}:", "");
        match entry {
            Entry::Mapping(inner) => block(out, inner, indent + 2),
            Entry::Value(Value::Picture(picture), _) => {
                out.push_str(" |");
                for row in picture.rows() {
                    _ = write!(out, "\n{:indent$}  {row}", "");
                }
            }
            value => _ = write!(out, " {}", flow(value)),
        }
    }
}

/// Writes text so that it reads back as itself anywhere, with quotes only where it needs them.
fn scalar(text: &str) -> String {
    let is_number = text.parse::<i32>().is_ok_and(|number| number.to_string() == text);
    if is_number || is_bare(text, " -_") { text.into() } else { quoted(text) }
}

/// Writes text that stands outside brackets, where punctuation needs no quotes.
fn sentence(text: &str) -> String {
    if is_bare(text, " -_,.()'") { text.into() } else { quoted(text) }
}

fn is_bare(text: &str, punctuation: &str) -> bool {
    let is_keyword = ["null", "true", "false", "yes", "no", "on", "off", "nan", "inf"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    let is_harmless =
        |character: char| character.is_alphanumeric() || punctuation.contains(character);
    text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(is_harmless)
        && !is_keyword
}

fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\u{2028}'
        | '\u{2029}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}'
        | ..'\u{20}'
        | '\u{7f}'..='\u{a0}' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
