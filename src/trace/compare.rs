//! Finds where two traces, or two of their lines, first differ.

use serde_json::{Value, json};

use super::read::{Content, Line, TraceReader};
use crate::game::{Action, Fixture};
use crate::source::Problem;

pub struct Disagreement {
    pub problem: Problem,
    /// Each difference is a path such as `after.hits`, followed by the value on each side.
    pub values: Vec<[String; 3]>,
}

/// Returns `None` if the traces record the same games. A run's name does not count.
pub fn first_difference(
    mut first: TraceReader<'_>,
    mut second: TraceReader<'_>,
) -> Result<Option<Disagreement>, Problem> {
    let mut fixture = None;
    loop {
        let lines = [first.read()?, second.read()?];
        if let Some(Line { content: Content::Header { fixture: own, .. }, .. }) = &lines[0] {
            fixture = Some(own.clone());
        }
        let [left, right] = lines
            .each_ref()
            .map(|line| line.as_ref().map(|line| meaning(line, fixture.as_deref())));
        let mut values = Vec::new();
        differences("", left.as_ref(), right.as_ref(), &mut values);
        let place = |line: &Option<Line>| match line {
            None => "its end".into(),
            Some(Line { number, content: Content::Action { seq, .. }, .. }) => {
                format!("line {number} (action {seq})")
            }
            Some(Line { number, .. }) => format!("line {number}"),
        };
        match &lines {
            [None, None] => return Ok(None),
            _ if values.is_empty() => {}
            [left, right] => {
                let message = format!(
                    "the traces differ from {} of the first and {} of the second",
                    place(left),
                    place(right)
                );
                return Ok(Some(Disagreement {
                    problem: first.problem(left.as_ref().map_or("", |line| &line.text), message),
                    values,
                }));
            }
        }
    }
}

/// Returns a line in a standard form, so that two spellings of one cell compare as equal.
fn meaning(line: &Line, fixture: Option<&Fixture>) -> Value {
    match (&line.content, fixture) {
        (Content::Action { action, .. }, Some(fixture)) => {
            let mut action = action.clone();
            let mut whole = serde_json::from_str::<Value>(&line.text).unwrap_or_default();
            if let Action::Attack { at, .. } | Action::Place { at, .. } = &mut action {
                let without_spacing =
                    || at.to_string().replace([' ', '(', ')', '[', ']'], "").as_str().into();
                *at = fixture
                    .cell(at)
                    .map_or_else(|_| without_spacing(), |cell| fixture.notation().write(cell));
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
