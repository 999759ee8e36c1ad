//! What `fuzz` found, as text and JSON.

use serde_json::{Value, json};

use super::findings::{NO_FAULT_FITS, fault_lines};
use super::{diagnostic, json};
use crate::diagnose::fuzz::Fuzzed;
use crate::game::Keyword;
use crate::verify::{Difference, ScenarioRun};
use crate::wording::{self, count, one_line};

/// `replayed` is the finding's scenario, run on the target.
pub fn text(fuzzed: &Fuzzed, seed: u64, replayed: Option<&ScenarioRun>) -> String {
    let compared = &fuzzed.compared;
    let joined =
        |words: Vec<&str>| if words.is_empty() { "nothing".into() } else { words.join(", ") };
    let (games, actions) = (count(fuzzed.games, "game"), count(compared.actions, "action"));
    let mut text = format!(
        "Seed {seed}: {games}, {actions} compared.\nCompared: {}.\n",
        joined(compared.keys.iter().copied().collect())
    );
    if !compared.unsupported.is_empty() {
        text += &format!(
            "It could not perform, or not with every input: {}.\n",
            joined(compared.unsupported.iter().map(|kind| kind.word()).collect())
        );
    }
    if fuzzed.unconfirmed > 0 {
        text += &format!(
            "{} differed only in a reused process. The program may keep state between games.\n",
            count(fuzzed.unconfirmed, "game")
        );
    }
    let Some((failure, replayed)) = fuzzed.failure.as_ref().zip(replayed) else { return text };
    let actions = &failure.actions;
    let fixture = match &failure.fixture.validated {
        Ok(fixture) if !actions.is_empty() => fixture,
        _ => return text + &diagnostic::failure(replayed),
    };
    let sequence = wording::actions(actions, fixture);
    let length = match fuzzed.original_length {
        original if original == actions.len() => format!("It takes {}", count(original, "action")),
        original => format!("Shrunk from {} to {}", count(original, "action"), actions.len()),
    };
    text += &format!("\n{length}: {}\n\n", one_line(&sequence));
    text += &diagnostic::failure(replayed);
    if fuzzed.diagnosis.is_empty() {
        format!("{text}{NO_FAULT_FITS}\n")
    } else {
        format!("{text}Diagnosis:\n{}", fault_lines(&fuzzed.diagnosis))
    }
}

pub fn json(fuzzed: &Fuzzed, seed: u64, replayed: Option<&ScenarioRun>) -> Value {
    let difference = fuzzed.failure.as_ref().zip(replayed).map(|(failure, replayed)| {
        json!({
            "actions": failure.actions,
            "differences": Difference::all(replayed).map(|difference| difference.sentence()).collect::<Value>(),
            "error": replayed.error.as_ref().map(|error| &error.cause),
            "diagnosis": json::faults(&fuzzed.diagnosis),
        })
    });
    let compared = &fuzzed.compared;
    json!({"seed": seed, "games": fuzzed.games, "actions": compared.actions, "keys": compared.keys, "unsupported": compared.unsupported, "difference": difference})
}
