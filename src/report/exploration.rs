//! Reports what `explore` found, as text, as JSON and as a diagram.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::table::{coloured, table};
use crate::explore::{Exploration, Invariant, Symmetry, WITNESSES, violation_scenario};
use crate::game::{Action, Fixture, Keyword, Phase, State};
use crate::wording::{self, count, grouped, one_line};

pub fn text(fixture: &Arc<Fixture>, found: &Exploration) -> String {
    let mut invariants = table(&["Invariant", "Says", "Verdict"], []);
    for invariant in Invariant::of(fixture.rules()) {
        let is_broken = found.violations.iter().any(|(broken, _)| *broken == invariant);
        invariants.add_row([
            invariant.word(),
            invariant.statement(),
            if is_broken { "VIOLATED" } else { "holds" },
        ]);
    }
    let mut shown = table(&["Witness", "Shortest way there"], []);
    for (name, actions) in witnesses(fixture, found) {
        let way = actions.map_or("never occurs on this fixture".into(), |actions| {
            wording::actions(actions, fixture)
        });
        shown.add_row([name, &one_line(&way)]);
    }
    let scenarios: String = found
        .violations
        .iter()
        .map(|(invariant, actions)| {
            format!("---\n{}", violation_scenario(fixture, *invariant, actions))
        })
        .collect();
    let basis = match found.symmetry {
        Symmetry::Water => {
            "This rests on symmetry: water cells are taken to be interchangeable, so one state stands for its class."
        }
        Symmetry::None => {
            "No symmetry was assumed. Each position was visited with one announcement only."
        }
    };
    let closing = match found.violations.len() {
        0 => "PROVED: every invariant holds in every reachable state".into(),
        broken => format!("FAILED: {} broken", count(broken, "invariant")),
    };
    let name = one_line(fixture.name());
    let boards = grouped(&found.board_states);
    let states = grouped(found.visited);
    let transitions = grouped(found.transitions);
    let closing = coloured(found.violations.is_empty(), &closing);
    format!(
        "{invariants}\n{shown}\n{scenarios}\n{name}: {boards} shot sets covered, by visiting {states} states and {transitions} transitions.\n{basis}\n{closing}\n"
    )
}

fn witnesses<'a>(
    fixture: &Fixture,
    found: &'a Exploration,
) -> impl Iterator<Item = (&'static str, Option<&'a [Action]>)> {
    WITNESSES.iter().filter(|witness| (witness.applies)(fixture.rules())).map(|witness| {
        let first =
            found.situations.iter().find(|(situation, _)| (witness.is_shown_by)(*situation));
        (witness.name, first.map(|(_, actions)| actions.as_slice()))
    })
}

pub fn json(fixture: &Arc<Fixture>, found: &Exploration) -> impl serde::Serialize {
    #[derive(serde::Serialize)]
    struct Document {
        /// This number can need far more than 64 bits.
        board_states: Option<Box<RawValue>>,
        #[serde(flatten)]
        rest: Value,
    }
    let violation = |(invariant, actions): &(Invariant, Vec<Action>)| json!({"invariant": invariant, "actions": actions, "scenario": violation_scenario(fixture, *invariant, actions)});
    let witness = |(name, actions): (_, Option<_>)| json!({"name": name, "found": actions.is_some(), "actions": actions});
    let rest = json!({
        "fixture": fixture.name(),
        "symmetry": found.symmetry == Symmetry::Water,
        "visited": found.visited,
        "transitions": found.transitions,
        "invariants": Invariant::of(fixture.rules()).collect::<Vec<_>>(),
        "violations": found.violations.iter().map(violation).collect::<Value>(),
        "witnesses": witnesses(fixture, found).map(witness).collect::<Value>(),
    });
    Document { board_states: RawValue::from_string(found.board_states.to_string()).ok(), rest }
}

/// Draws a Mermaid diagram with an arrow for each pair of phases. An arrow's label lists the
/// results that lead from the one phase to the other.
pub fn diagram(fixture: &Fixture, found: &Exploration) -> String {
    let mut arrows = BTreeMap::<_, BTreeSet<_>>::new();
    for (situation, _) in &found.situations {
        arrows
            .entry((situation.transition.phase, situation.next))
            .or_default()
            .insert(situation.transition.result);
    }
    // Mermaid reads a hyphen as part of an arrow.
    let node = |phase: Phase| phase.word().replace('-', "_");
    let mut text =
        format!("stateDiagram-v2\n    [*] --> {}\n", node(State::initial(fixture).phase()));
    for ((from, to), results) in arrows {
        text += &format!(
            "    {} --> {}: {}\n",
            node(from),
            node(to),
            results.iter().map(|result| result.word()).collect::<Vec<_>>().join(", ")
        );
    }
    text
}
