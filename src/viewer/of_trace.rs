//! This module audits a trace or a list of shots, and lays it out for the viewer.

use serde_json::Value;

use super::steps::{Piece, Step, Steps};
use super::view::{Item, Part, View};
use crate::game::{Action, Fixture, Game};
use crate::solver::{Fit, ListAudit};
use crate::source::Problem;
use crate::trace::{AuditFailure, Disagreement, Entry, Happened, TraceReader, audit};
use crate::wording::{self, count};

const MOST_VALUES: usize = 8;
/// A page with more steps than this would be too large to open. Later lines are still audited.
const MOST_STEPS: usize = 40_000;
pub const TRACE_SIDES: [&str; 2] = ["Recorded", "Recomputed"];

fn view(title: &str, summary: String, parts: Vec<Part>, sides: [&'static str; 2]) -> View {
    let is_bad = parts.is_empty() || parts.iter().any(|part| part.is_bad);
    let items = (1..).zip(parts).map(|(number, part)| Item::of_one(number, part)).collect();
    View { title: title.into(), summary, is_bad, noun: "Runs", sides, items }
}

pub fn view_of_trace(title: &str, reader: TraceReader<'_>) -> Result<View, Problem> {
    let mut parts = Vec::<Part>::new();
    let mut steps = 0;
    let mut is_open = false;
    let found = audit(reader, |Entry { run, text, game, happened, .. }| {
        is_open = !matches!(happened, Happened::Ended);
        steps += 1;
        match (happened, parts.last_mut()) {
            (Happened::Began { name }, _) => {
                let notes = vec![format!(
                    "On {}, by the {} rules.",
                    game.fixture().name(),
                    game.fixture().rules()
                )];
                parts.push(Part {
                    name: format!("{run}. {name}"),
                    verdict: "agrees".into(),
                    is_bad: false,
                    notes,
                    steps: Steps::start(game),
                });
            }
            (Happened::Acted { .. }, Some(part)) if steps > MOST_STEPS => {
                let note = "The trace is so long that later steps are audited, but not shown.";
                part.notes.extend((part.notes.len() == 1).then(|| note.into()));
            }
            (Happened::Acted { action, events, .. }, Some(part)) => {
                let step = part.steps.push(game, Some(&action));
                let result = Piece::new(wording::sentence(&events, game.fixture()), false);
                step.sides = [vec![result.clone()], vec![result]];
                step.details.extend(event_lines(text, game.fixture()));
            }
            _ => {}
        }
        Ok(())
    })?;
    let agreed = format!("{} in {}", count(found.actions, "action"), count(found.runs, "run"));
    let (verdict, problem, summary) = match &found.failure {
        None if found.actions == 0 => {
            for part in &mut parts {
                (part.verdict, part.is_bad) = ("empty".into(), true);
            }
            let summary = "✕ The trace has no action, so nothing was checked.".into();
            return Ok(view(title, summary, parts, TRACE_SIDES));
        }
        None => {
            return Ok(view(title, format!("✓ The audit agrees: {agreed}."), parts, TRACE_SIDES));
        }
        Some(AuditFailure::Incomplete(problem)) => (
            "incomplete",
            problem,
            format!("✕ The trace is incomplete, after {agreed} that agreed."),
        ),
        Some(AuditFailure::Disagrees(found)) => (
            "disagrees",
            &found.problem,
            format!(
                "✕ The audit disagrees, after {agreed} that agreed. What follows was not audited."
            ),
        ),
    };
    // A wrong line between two runs belongs to neither.
    if !is_open {
        parts.push(Part { name: "After the last whole run".into(), ..Part::default() });
    }
    if let Some(part) = parts.last_mut() {
        part.verdict = verdict.into();
        part.is_bad = true;
        part.notes.push(message_with_line(problem));
        if let Some((game, action)) = found.wrong_step.clone()
            && let Some(AuditFailure::Disagrees(disagreement)) = &found.failure
        {
            push_wrong_line(&mut part.steps, game, action, disagreement, &found.last_line);
        } else if let Some(step) = part.steps.steps.last_mut() {
            step.is_bad = true;
        }
    }
    Ok(view(title, format!("{summary} {}", message_with_line(problem)), parts, TRACE_SIDES))
}

fn message_with_line(problem: &Problem) -> String {
    match &problem.excerpt {
        Some(excerpt) => format!("Line {}: {}.", excerpt.line, problem.message),
        None => format!("{}.", problem.message),
    }
}

/// The help names the page's controls in place of the command line's flags.
pub fn message_with_help(problem: &Problem) -> String {
    let Some(help) = &problem.help else { return message_with_line(problem) };
    let help = help
        .replace("add --silent-sinking", "tick \"Its game says only hit or miss\"")
        .replace("add --any-fleet", "tick \"Its ships may lie anywhere\"")
        .replace(", which --fixture names", "");
    format!(
        "{} Hint: {help}{}",
        message_with_line(problem),
        if help.ends_with('?') { "" } else { "." }
    )
}

/// Adds a step for the line that disagrees. `game` is as it was before that line.
fn push_wrong_line(
    steps: &mut Steps,
    mut game: Game,
    action: Option<Action>,
    disagreement: &Disagreement,
    line: &str,
) {
    let recorded: Value = serde_json::from_str(line).unwrap_or_default();
    let events = action.as_ref().map(|action| game.act(action));
    let fixture = game.fixture();
    let step = steps.push(&game, action.as_ref());
    step.is_bad = true;
    match events {
        Some(events) => {
            step.sides[0].push(Piece::new(
                recorded["after"]["result"].as_str().unwrap_or("no result"),
                false,
            ));
            step.sides[1].push(Piece::new(events.outcome().result, false));
        }
        None => step.action = "A line with no action".into(),
    }
    for [path, left, right] in disagreement.values.iter().take(MOST_VALUES) {
        for (side, value) in step.sides.iter_mut().zip([left, right]) {
            if path == "after.result" {
                side.retain(|piece| piece.is_bad);
            }
            let value = serde_json::from_str(value)
                .map_or(value.clone(), |value| value_in_words(&value, fixture));
            side.push(Piece::new(
                format_args!("{} {value}", path.trim_start_matches("after.")),
                true,
            ));
        }
    }
    if disagreement.values.is_empty() {
        step.sides[0].push(Piece::new(&disagreement.problem.message, true));
    }
    step.details.push("Recorded:".into());
    step.details.extend(event_lines(line, fixture));
}

fn event_lines(line: &str, fixture: &Fixture) -> Vec<String> {
    let line: Value = serde_json::from_str(line).unwrap_or_default();
    line["events"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|event| value_in_words(event, fixture))
        .collect()
}

/// Puts a value from a trace into words, with each cell written as its board names it.
fn value_in_words(value: &Value, fixture: &Fixture) -> String {
    if let Ok((row, col)) = serde_json::from_value(value.clone())
        && let Some(cell) = fixture.size().cell(row, col)
    {
        return fixture.notation().label(cell).to_string();
    }
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            items.iter().map(|item| value_in_words(item, fixture)).collect::<Vec<_>>().join(" ")
        }
        Value::Object(fields) => {
            let field = |(key, value): (&String, _)| {
                if key == "event" {
                    value_in_words(value, fixture)
                } else {
                    format!("{key} {}", value_in_words(value, fixture))
                }
            };
            fields.iter().map(field).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

pub fn view_of_list(title: &str, audit: &ListAudit) -> View {
    let shots = count(audit.shots.len(), "shot");
    let (verdict, summary) = match &audit.objection {
        Some(problem) => ("contradiction", format!("✕ {}", message_with_help(problem))),
        None if matches!(audit.fit, Fit::Undecided) => {
            ("undecided", format!("✕ Undecided: the search reached its limit on {shots}."))
        }
        None => ("consistent", format!("✓ Consistent: a legal fleet explains the {shots}.")),
    };
    let ships =
        if audit.uses_fixture_fleet { "with its own ships" } else { "with its ships anywhere" };
    let fixture = format!("On {}, {ships}.", audit.fixture_name);
    let mut part = Part {
        name: title.into(),
        verdict: verdict.into(),
        is_bad: verdict != "consistent",
        notes: [fixture].into_iter().chain(audit.players_sentence()).collect(),
        ..Part::default()
    };
    if let Some((placed, explained)) = audit.explained() {
        let mut game = Game::new(placed.clone());
        part.steps = Steps::start(&game);
        for (index, shot) in audit.shots.iter().enumerate().take(explained.len() + 1) {
            let objection = if index == explained.len() { audit.objection.as_ref() } else { None };
            // A shot that cannot be true is not played, because the fleet that is drawn is only one
            // of many.
            let answer = match objection {
                Some(problem) => problem.message.clone(),
                None => shot.result_words(&game.act(&shot.action()), placed),
            };
            let action =
                if objection.is_some() { shot.action_by_its_player() } else { shot.action() };
            let Step { sides, is_bad, details, .. } = part.steps.push(&game, Some(&action));
            *is_bad = objection.is_some();
            *sides = [shot.result.to_string(), answer].map(|text| vec![Piece::new(text, *is_bad)]);
            details.push(format!("Line {} of the shot list", shot.line));
        }
    }
    view(title, summary, vec![part], ["Listed", "Recomputed"])
}
