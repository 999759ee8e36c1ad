//! Finds where two traces, or two of their lines, differ.

use std::sync::Arc;

use serde_json::{Value, json};

use super::read::{Content, Line, TraceReader};
use crate::game::{Action, Fixture, Notation, Size};
use crate::source::Problem;
use crate::wording;

pub struct Disagreement {
    pub problem: Problem,
    /// Each difference is a path such as `after.hits`, followed by the value on each side.
    pub values: Vec<[String; 3]>,
}

/// Says how two traces differ. A run's name does not count.
#[derive(Default)]
pub struct Comparison {
    /// Each of these is a run whose fixtures differ.
    pub fixtures: Vec<Disagreement>,
    /// In those runs, each of these actions has two answers. It comes with its place in the first trace.
    pub answers: Vec<(String, [String; 2])>,
    /// The comparison stopped at this line, since nothing after it would line up.
    pub parting: Option<Disagreement>,
}

impl Comparison {
    pub fn is_same(&self) -> bool {
        self.fixtures.is_empty() && self.parting.is_none()
    }
}

pub fn compare_traces(
    mut first: TraceReader<'_>,
    mut second: TraceReader<'_>,
) -> Result<Comparison, Problem> {
    let mut comparison = Comparison::default();
    let mut fixtures: [Option<Arc<Fixture>>; 2] = [None, None];
    let mut has_other_fixture = false;
    loop {
        let lines = [first.read()?, second.read()?];
        let mut headers = 0;
        for (line, fixture) in lines.iter().zip(&mut fixtures) {
            if let Some(Line { content: Content::Header { fixture: own, .. }, .. }) = line {
                *fixture = Some(own.clone());
                headers += 1;
            }
        }
        let notation = fixtures[0].as_ref().map_or(Notation::RowCol, |fixture| fixture.notation());
        let [left, right] = [0, 1].map(|side| {
            lines[side].as_ref().map(|line| meaning(line, fixtures[side].as_deref(), notation))
        });
        let mut values = Vec::new();
        differences("", left.as_ref(), right.as_ref(), &mut values);
        if headers == 2 {
            has_other_fixture = !values.is_empty();
        }
        let [own_place, other_place] = lines.each_ref().map(|line| place(line.as_ref()));
        let disagreement = |what: &str, values| {
            let message =
                format!("{what} {own_place} of the first and {other_place} of the second");
            let text = lines[0].as_ref().map_or("", |line| &line.text);
            Disagreement { problem: first.problem(text, message), values }
        };
        match (&left, &right, &lines[0], &fixtures[0]) {
            (None, None, ..) => return Ok(comparison),
            _ if values.is_empty() => {}
            _ if headers == 2 => {
                comparison.fixtures.push(disagreement("the fixtures differ, at", values))
            }
            (
                Some(left),
                Some(right),
                Some(Line { content: Content::Action { action, .. }, .. }),
                Some(fixture),
            ) if has_other_fixture && left["action"] == right["action"] => {
                let answers = [left, right].map(answer);
                if answers[0] != answers[1] {
                    let action = wording::action(action, fixture);
                    comparison.answers.push((format!("{own_place}, {action}"), answers));
                }
            }
            _ => {
                comparison.parting = Some(disagreement("the traces differ from", values));
                return Ok(comparison);
            }
        }
    }
}

fn place(line: Option<&Line>) -> String {
    match line {
        None => "its end".into(),
        Some(Line { number, content: Content::Action { seq, .. }, .. }) => {
            format!("line {number} (action {seq})")
        }
        Some(Line { number, .. }) => format!("line {number}"),
    }
}

/// The counters are left out, since one changed answer changes them on every later line.
fn answer(line: &Value) -> String {
    let after = &line["after"];
    let words = ["result", "ship", "reason"].iter().filter_map(|key| after[key].as_str());
    let text = words.collect::<Vec<_>>().join(" ");
    if after["phase"] == "finished" { text + ", game over" } else { text }
}

/// Returns a line in a standard form, so that two spellings of one cell compare as equal.
fn meaning(line: &Line, fixture: Option<&Fixture>, notation: Notation) -> Value {
    match (&line.content, fixture) {
        (Content::Action { action, .. }, Some(fixture)) => {
            let mut action = action.clone();
            let mut whole = serde_json::from_str::<Value>(&line.text).unwrap_or_default();
            if let Action::Attack { at, .. } | Action::Place { at, .. } = &mut action {
                let without_spacing =
                    || at.to_string().replace([' ', '(', ')', '[', ']'], "").as_str().into();
                let cell = fixture.notation().read(at, Size::LARGEST);
                *at = cell.map_or_else(|_| without_spacing(), |cell| notation.write(cell));
            }
            whole["action"] = json!(action);
            whole
        }
        (Content::Header { fixture, .. }, _) => json!({"fixture": fixture}),
        _ => serde_json::from_str(&line.text).unwrap_or_else(|_| line.text.as_str().into()),
    }
}

/// Adds each path at which two JSON values differ, with the value on either side.
pub fn differences(
    path: &str,
    left: Option<&Value>,
    right: Option<&Value>,
    found: &mut Vec<[String; 3]>,
) {
    match (left, right) {
        _ if left == right => {}
        (Some(Value::Number(left)), Some(Value::Number(right)))
            if left.as_f64() == right.as_f64() => {}
        (Some(Value::Object(left)), Some(Value::Object(right))) => {
            for key in left.keys().chain(right.keys().filter(|key| !left.contains_key(*key))) {
                differences(
                    format!("{path}.{key}").trim_start_matches('.'),
                    left.get(key),
                    right.get(key),
                    found,
                );
            }
        }
        (Some(Value::Array(left)), Some(Value::Array(right)))
            if left.iter().any(Value::is_object) =>
        {
            for index in 0..left.len().max(right.len()) {
                differences(&format!("{path}[{index}]"), left.get(index), right.get(index), found);
            }
        }
        // A cell is shown whole, but its numbers too may be written as `1.0`.
        (Some(Value::Array(left)), Some(Value::Array(right)))
            if left.len() == right.len() && left.iter().zip(right).all(are_alike) => {}
        _ => {
            let show = |value: Option<&Value>| value.map_or("nothing".into(), Value::to_string);
            found.push([path.into(), show(left), show(right)]);
        }
    }
}

fn are_alike((left, right): (&Value, &Value)) -> bool {
    let mut found = Vec::new();
    differences("", Some(left), Some(right), &mut found);
    found.is_empty()
}
