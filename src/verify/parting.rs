//! Finds where two traces part.

use serde_json::{Value, json};

use super::Finding;
use super::audit::differences;
use crate::format::Problem;
use crate::format::trace::{Content, Line, TraceReader};

/// `None` if they record the same games. A run's name does not count.
pub fn first_parting(
    mut first: TraceReader<'_>,
    mut second: TraceReader<'_>,
) -> Result<Option<Finding>, Problem> {
    loop {
        let lines = [first.read()?, second.read()?];
        let [left, right] = lines.each_ref().map(|line| line.as_ref().map(meaning));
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
                    "the traces part at {} of the first and {} of the second",
                    place(left),
                    place(right)
                );
                return Ok(Some(Finding {
                    problem: first.problem(left.as_ref().map_or("", |line| &line.text), message),
                    values,
                }));
            }
        }
    }
}

fn meaning(line: &Line) -> Value {
    match &line.content {
        Content::Header { fixture, .. } => json!({"fixture": fixture}),
        _ => serde_json::from_str(&line.text).unwrap_or_else(|_| line.text.as_str().into()),
    }
}
