//! These tests fuzz the readers with real files that have pieces cut, doubled and spliced in. They
//! are seeded, and `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer and different.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::format::{Expectations, scenarios_in};
use crate::game::arbitrary::seeded;
use crate::game::{Keyword, Notation, Size};
use crate::report::diagnostic;
use crate::source::Source;
use crate::trace::{AuditFailure, TraceReader, audit};
use crate::verify::{Selection, bless, run_on_reference};

const SCENARIOS: &[&str] = &[
    include_str!("../../scenarios/fleet-6x6/00-seven-actions.yaml"),
    include_str!("../../scenarios/fleet-6x6/partial-hit-reveals-nothing.yaml"),
    include_str!("../../scenarios/rounds-10x10/move-a-ship.yaml"),
    include_str!("../../scenarios/small-boards/placed-fleets.yaml"),
    include_str!("../../scenarios/setup-errors/bad-scheme.yaml"),
    include_str!("../../scenarios/setup-errors/overlap.yaml"),
];
const TRACE: &str = include_str!("../../tests/saved/1/rounds.jsonl");

const SPLICES: &[&str] = &[
    "",
    "0",
    "-1",
    "26",
    "9223372036854775807",
    "-9223372036854775809",
    "1e9",
    "0x1",
    ".5",
    "~",
    "é",
    "\u{a0}",
    "\u{feff}",
    "\n",
    "\r",
    "\t",
    " ",
    "\n---\n",
    "- ",
    ": ",
    "? ",
    ",",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "|",
    "#",
    "&a ",
    "*a",
    "!",
    "<<: ",
    "\\",
    "(1,",
    "reset",
    "\n  - tick\n",
    "\0",
];

fn mutated(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, select(SPLICES), 0..8_u8), 1..4);
    (select(samples), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, length, splice, roll) in edits {
            let start = at.index(bytes.len());
            let following = bytes[start..].iter().take(40).copied().collect();
            let new: Vec<u8> = if roll == 0 { following } else { splice.into() };
            bytes.splice(start..(start + length).min(bytes.len()), new);
        }
        bytes
    })
}

/// Lists every number, text, boolean and null in `value` with its JSON pointer. Each number becomes
/// a float, because a trace may write 1 as `1.0`.
fn leaves(pointer: &str, value: &Value) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                found.extend(leaves(&format!("{pointer}/{key}"), field));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                found.extend(leaves(&format!("{pointer}/{index}"), item));
            }
        }
        Value::Number(number) => found.push((pointer.into(), json!(number.as_f64()))),
        _ => found.push((pointer.into(), value.clone())),
    }
    found
}

/// Returns the values in a trace line that an audit must check. The action is left out, because it
/// is the input to the replay and has many spellings.
fn audited_values(line: &str) -> BTreeMap<String, Value> {
    let values = leaves("", &serde_json::from_str(line).unwrap());
    values.into_iter().filter(|(pointer, _)| !pointer.starts_with("/action/")).collect()
}

#[test]
fn an_audit_stops_at_the_line_in_which_any_one_value_was_altered() {
    let lines: Vec<_> = TRACE.lines().collect();
    for index in 1..lines.len() {
        for (pointer, value) in audited_values(lines[index]) {
            let mut line: Value = serde_json::from_str(lines[index]).unwrap();
            *line.pointer_mut(&pointer).unwrap() = match value.as_f64() {
                Some(number) => json!(number as i64 + 1),
                None => json!("altered"),
            };
            let line = line.to_string();
            let trace =
                [&lines[..index], &[line.as_str()], &lines[index + 1..]].concat().join("\n");
            let reader = TraceReader::new(Path::new("altered.jsonl"), trace.as_bytes()).unwrap();
            let found = audit(reader, |_| Ok(())).unwrap();
            assert!(
                matches!(found.failure, Some(AuditFailure::Disagrees(_))),
                "the audit accepted a change to {pointer} in {line}"
            );
            assert_eq!(found.last_line, line);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_coordinate_is_a_reason_or_a_cell_that_reads_back(text in "[-+0-9A-Ca-cé ,;.()\\[\\]]{0,24}|.{0,6}") {
        let size = Size::new(3, 12).unwrap();
        for notation in Notation::ALL {
            if let Ok(cell) = notation.read(&text.as_str().into(), size) {
                prop_assert_eq!(notation.read(&notation.write(cell), size), Ok(cell));
            }
        }
    }

    #[test]
    fn a_scenario_runs_or_is_refused_with_a_place(bytes in mutated(SCENARIOS)) {
        let source = Source::from_bytes(Path::new("fuzzed.yaml"), bytes).map_err(Vec::from);
        match source.and_then(|source| scenarios_in(source, Expectations::Required)) {
            Ok(scenarios) => {
                for run in run_on_reference(&scenarios, &Selection::default()).scenarios {
                    prop_assert_eq!(diagnostic::failure(&run).is_empty(), !run.verdict.is_failure());
                }
                _ = bless(&scenarios);
            }
            Err(problems) => {
                let shown: String = problems.iter().map(diagnostic::problem).collect();
                prop_assert!(problems.iter().any(|problem| problem.excerpt.is_some()), "{shown}");
            }
        }
    }

    #[test]
    fn an_audit_ends_and_accepts_only_every_line_with_its_values_unchanged(bytes in mutated(&[TRACE])) {
        let reader = TraceReader::new(Path::new("fuzzed.jsonl"), bytes.as_slice()).unwrap();
        let mut agreed = Vec::new();
        let found = audit(reader, |entry| {
            agreed.push(entry.text.to_owned());
            Ok(())
        });
        // The header is skipped, because a trace with another name is still a true trace.
        for (line, original) in agreed.iter().zip(TRACE.lines()).skip(1) {
            prop_assert_eq!(audited_values(line), audited_values(original));
        }
        if found.is_ok_and(|found| found.failure.is_none()) {
            prop_assert_eq!(agreed.len(), TRACE.lines().count());
        }
    }
}
