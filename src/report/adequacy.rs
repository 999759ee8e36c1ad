//! Reports which scenarios catch which faults, as text and as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use super::table::{cell, table};
use crate::diagnose::adequacy::Adequacy;
use crate::diagnose::faults::Fault;
use crate::scenario::Scenario;
use crate::wording::{count, one_line};

pub fn text(adequacy: &Adequacy) -> String {
    let mut table = table(&["Fault", "Scenarios", "Caught by"], [1]);
    for (fault, caught_by) in &adequacy.faults {
        // The shortest scenario shows the fault best.
        let example = caught_by.iter().min_by_key(|scenario| scenario.steps().len());
        let example = example.map_or("MISSED".into(), |scenario| {
            cell(&format!("{} ({})", scenario.name, scenario.fixture.setup.name))
        });
        table.add_row([fault.name, &caught_by.len().to_string(), &example]);
    }
    let mut text = format!("{table}\n\n");
    for fault in adequacy.missed() {
        text += &format!("Missed {}: {}\n", fault.name, fault.advice);
    }
    for scenario in &adequacy.broken {
        text += &format!(
            "Not counted, since it fails on the real machine too: {}\n",
            one_line(&format!("{} ({})", scenario.name, scenario.file))
        );
    }
    if !adequacy.not_applicable.is_empty() {
        text += &format!(
            "Not tried: {} that cannot happen with these rules, notations and ships.\n",
            count(adequacy.not_applicable.len(), "fault")
        );
    }
    text
}

pub fn json(adequacy: &Adequacy) -> Value {
    let names = |scenarios: &[Arc<Scenario>]| {
        scenarios.iter().map(|scenario| scenario.name.as_str()).collect::<Value>()
    };
    let fault = |(fault, caught_by): &(&Fault, Vec<Arc<Scenario>>)| json!({"name": fault.name, "advice": fault.advice, "caught_by": names(caught_by)});
    json!({
        "faults": adequacy.faults.iter().map(fault).collect::<Value>(),
        "missed": adequacy.missed().map(|fault| fault.name).collect::<Value>(),
        "not_applicable": adequacy.not_applicable.iter().map(|fault| fault.name).collect::<Value>(),
        "failing_on_reference": names(&adequacy.broken),
    })
}
