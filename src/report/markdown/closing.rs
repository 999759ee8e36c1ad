//! Writes a scenario's closing sentences, which are derived from its events.

use crate::game::{Action, Event, Fixture, Mark, ResultKind};
use crate::verify::{ScenarioRun, StepRun};
use crate::wording::{self, count, list, markdown};

pub fn closing(out: &mut String, run: &ScenarioRun, fixture: &Fixture) {
    let attacks: Vec<_> = run
        .steps
        .iter()
        .filter(|run| matches!(run.step.action, Some(Action::Attack { .. })))
        .collect();
    let shots = attacks.iter().filter(|step| result(step).is_some_and(ResultKind::is_shot)).count();
    // The events come from the machine. A target that differed, or did not perform every step, did
    // not have the same events.
    let target_agrees =
        run.differences().next().is_none() && run.steps.iter().all(|step| step.performed.is_some());
    *out += if target_agrees { "\n" } else { "\nBy the rules: " };
    match attacks.len() {
        0 => *out += "No attacks",
        all => put!(out, "{}, {}", count(all, "attack"), count(shots, "unique shot")),
    }
    let mut separator = ": ";
    for (number, event) in events(run) {
        if let Event::ShotRepeated { cell, previous, .. } = event {
            let what = if previous == Mark::Sunk { " cell" } else { "" };
            put!(
                out,
                "{separator}step {number} repeats the {previous}{what} at {}",
                fixture.notation().label(cell)
            );
            separator = "; ";
        }
    }
    for rejection in [ResultKind::Invalid, ResultKind::Refused, ResultKind::Ignored] {
        let steps: Vec<_> = attacks
            .iter()
            .filter(|step| result(step) == Some(rejection))
            .map(|step| step.number)
            .collect();
        if !steps.is_empty() {
            let (noun, verb) = if steps.len() == 1 { ("step", "is") } else { ("steps", "are") };
            let why =
                if rejection == ResultKind::Ignored { " because the game is over" } else { "" };
            put!(out, "{separator}{noun} {} {verb} {rejection}{why}", list(&steps));
            separator = "; ";
        }
    }
    *out += ".";
    milestones(out, run, fixture);
    *out += "\n";
}

fn milestones(out: &mut String, run: &ScenarioRun, fixture: &Fixture) {
    let mut shots = 0;
    for (step, event) in events(run) {
        match event {
            Event::ShotMissed { .. } | Event::ShipHit { .. } => shots += 1,
            Event::ShipSunk { ship, .. } => {
                let whose = if fixture.rules().two_players() {
                    format!("player {}'s ", ship.owner)
                } else {
                    String::new()
                };
                put!(out, " Step {step} sinks {whose}{}.", markdown(&fixture.ship(ship).id));
            }
            Event::ShotWasted { .. } => put!(out, " Step {step} wastes a shot."),
            Event::WaterMarked { .. } => out.push_str(" The water round it is marked."),
            Event::PlayerReady { by } => put!(out, " Player {by} is ready at step {step}."),
            Event::GameFinished { winner } => {
                put!(out, " {} at step {step}.", wording::ending(fixture.rules(), winner))
            }
            Event::AnnouncementCancelled { result } => {
                put!(out, " Step {step} cancels the pending announcement ({result}).")
            }
            Event::GameReset => {
                put!(out, " The reset at step {step} clears {}.", count(shots, "shot"));
                shots = 0;
            }
            _ => {}
        }
    }
}

fn result(step: &StepRun) -> Option<ResultKind> {
    Some(step.events.as_ref()?.outcome().result)
}

fn events(run: &ScenarioRun) -> impl Iterator<Item = (usize, Event)> {
    run.steps.iter().flat_map(|step| {
        step.events.iter().flat_map(|events| events.iter()).map(|&event| (step.number, event))
    })
}
