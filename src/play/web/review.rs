//! A trace, audited and laid out step by step.

use std::path::Path;

use serde_json::{Value, json};

use super::refusal::{Answer, Refusal};
use super::scene;
use crate::format::Problem;
use crate::format::trace::TraceReader;
use crate::game::{Game, Player};
use crate::verify::{Audit, Progress, Stop};
use crate::wording::{self, count};

/// A longer run is audited whole, and shown as far as this many cells of board allow.
const MOST_CELLS: usize = 500_000;

/// `wanted` is the run to lay out, from 1.
pub fn review(trace: &[u8], wanted: u64) -> Answer<Value> {
    let mut audit = Audit::new(TraceReader::new(Path::new("trace"), trace).map_err(unreadable)?);
    let (mut runs, mut actions, mut steps, mut last_agreed) = (0_u64, 0_u64, 0_u64, 0);
    let (mut heading, mut frames, mut turn) = (Value::Null, Vec::new(), Player::One);
    let stop = loop {
        match audit.advance() {
            Ok(Some(Progress::Began { name, game })) => {
                (runs, last_agreed) = (runs + 1, 0);
                if runs == wanted {
                    heading = json!({"name": name, "fixture": scene::sheet(game.fixture())});
                    frames.push(frame(game, "The start.".into()));
                }
            }
            Ok(Some(Progress::Acted { seq, action, events, game, .. })) => {
                (actions, last_agreed) = (actions + 1, seq);
                steps += u64::from(runs == wanted);
                if runs == wanted
                    && frames.len() * game.fixture().size().area().max(100) < MOST_CELLS
                {
                    let (fixture, actor) =
                        (game.fixture(), std::mem::replace(&mut turn, game.state().turn()));
                    let who = if fixture.rules().two_players() {
                        format!("Player {actor}'s turn: ")
                    } else {
                        String::new()
                    };
                    let mut frame = frame(
                        game,
                        format!(
                            "{who}{}. {}.",
                            wording::action(&action, fixture),
                            wording::sentence(&events, fixture)
                        ),
                    );
                    frame["events"] = serde_json::from_str::<Value>(audit.text())
                        .unwrap_or_default()["events"]
                        .take();
                    frames.push(frame);
                }
            }
            Ok(Some(Progress::Ended)) => {}
            Ok(None) => break None,
            Err(stop) => break Some(stop),
        }
    };
    let agreed = format!("{} in {}", count(actions, "action"), count(runs, "run"));
    let (verdict, detail) = match stop {
        None => ("agrees", format!("{agreed} agreed with the replay.")),
        Some(Stop::Unreadable(problem)) => return Err(unreadable(problem)),
        Some(Stop::Incomplete(problem)) => {
            ("incomplete", format!("{} Before that, {agreed} agreed.", sentence(&problem)))
        }
        Some(Stop::Disagrees(finding)) => {
            let values = finding.values.iter().take(5).map(|[path, recorded, replayed]| {
                format!(" {path}: recorded {recorded}, replayed {replayed}.")
            });
            (
                "disagrees",
                format!(
                    "The last to agree is step {last_agreed} of run {runs}. {}{}",
                    sentence(&finding.problem),
                    values.collect::<String>()
                ),
            )
        }
    };
    Ok(
        json!({"verdict": verdict, "detail": detail, "stopped_in": (verdict != "agrees").then_some(runs), "runs": runs, "run": heading, "steps": steps, "frames": frames}),
    )
}

fn frame(game: &Game, caption: String) -> Value {
    let boards =
        [Player::One, Player::Two].map(|owner| scene::own_board(game.fixture(), &game.view(owner)));
    json!({"caption": caption, "events": [], "phase": game.state().phase(), "counters": scene::counters(game), "boards": boards})
}

fn sentence(problem: &Problem) -> String {
    format!(
        "Line {}: {}.",
        problem.excerpt.as_ref().map_or(1, |excerpt| excerpt.line),
        problem.message
    )
}

fn unreadable(problem: Problem) -> Refusal {
    Refusal::bad(sentence(&problem))
}
