//! States a criterion's rule as this assignment has it.

use super::terms::Terms;
use crate::criteria::{Aim, Criterion};
use crate::game::{Cost, Keyword, Mark, ResultKind, Rules};

pub fn rule(criterion: Criterion, rules: Rules, terms: &Terms<'_>) -> String {
    let definition = criterion.definition();
    match definition.on_hidden_fleet.map(|plan| plan.aim) {
        Some(Aim::Repeat(mark)) => {
            let place = match mark {
                Mark::Sunk => "a cell of a sunk ship",
                Mark::Hit => "a cell that was a hit",
                Mark::Miss | Mark::Unknown => "a cell that was a miss",
            };
            let accepted = terms.accepted(ResultKind::Repeat, Some(mark));
            let mut answers = Vec::new();
            for result in accepted.iter() {
                answers.push(match result {
                    ResultKind::Repeat => "say that the cell was already tried".into(),
                    result => format!("answer \"{}\"", result.word()),
                });
            }
            format!(
                "After a second shot at {place}, the game must {}. That shot does no damage, and {}.",
                answers.join(", or "),
                cost(rules.repeat_costs)
            )
        }
        Some(Aim::BadInput(_)) => {
            let what = if criterion == Criterion::OffBoard {
                "a shot past any side of the board"
            } else {
                "input that does not name a cell"
            };
            format!("The game must reject {what}, and go on. That {}.", cost(rules.invalid_costs))
        }
        _ => definition.rule.into(),
    }
}

fn cost(cost: Cost) -> &'static str {
    match cost {
        Cost::Nothing => "costs the player nothing",
        Cost::Turn => "costs the player a turn",
        Cost::Shot => "costs the player a shot",
    }
}
