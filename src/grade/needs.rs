//! Checks an assignment against what a criterion needs.

use super::assignment::Assignment;
use crate::criteria::{Criterion, FleetSource, Need};
use crate::game::{Keyword, ResultKind};
use crate::scenario::Key;

/// Says what the assignment must have before a program could be seen to break this criterion.
pub fn first_unmet_need(criterion: Criterion, assignment: &Assignment) -> Option<&'static str> {
    let definition = criterion.definition();
    for &need in definition.needs {
        if let Some(lacking) = lack(need, assignment) {
            return Some(lacking);
        }
    }
    let is_hidden = assignment.layouts.source == FleetSource::Hidden;
    (is_hidden && definition.on_hidden_fleet.is_none())
        .then_some("`fleet: given` or `fleet: fixed`")
}

fn lack(need: Need, assignment: &Assignment) -> Option<&'static str> {
    let Assignment { layouts, driver, policy, .. } = assignment;
    let rules = layouts.fixture.rules();
    let tolerance = policy.tolerance.as_ref()?;
    let shows = |keys: &[Key]| keys.iter().any(|key| policy.keys.words().contains(&key.word()));
    let (is_met, lacking) = match need {
        Need::TwoPlayers => (!need.is_ruled_out_by(rules), "two players"),
        Need::RulesWithPoints => (!need.is_ruled_out_by(rules), "rules with points"),
        Need::RuleAgainstTouching => (!need.is_ruled_out_by(rules), "a rule against touching"),
        Need::GivenFleet => (layouts.source == FleetSource::Given, "`fleet: given`"),
        Need::ChangingFleet => {
            (layouts.source != FleetSource::Fixed, "`fleet: given` or `fleet: hidden`")
        }
        Need::SharedProcess => (
            driver.keeps_its_process(),
            "`program:`, or `reset` in `console`, since each game is otherwise a new start",
        ),
        Need::Reset => return driver.lacks_for_reset(),
        Need::HitAndMissShown => (
            shows(&[Key::Result, Key::Cells]),
            "`result`, `cells` or `board` in `shows`, to tell a hit from a miss",
        ),
        Need::SinkingShown => (
            tolerance.tells_hit_from_sunk() || shows(&[Key::Sunk, Key::Remaining, Key::Ships]),
            "a way to say `sunk`, and `hit` and `sunk` not to be `alike`; or else `sunk`, `remaining` or `ships` in `shows`",
        ),
        Need::EndShown => (
            shows(&[Key::Phase]) || rules.has_winner && shows(&[Key::Winner]),
            "`phase` or `winner` in `shows`",
        ),
        Need::PointsShown => (shows(&[Key::Points]), "`points` in `shows`"),
        Need::RejectionShown(result) => {
            let is_unlike_a_miss = !tolerance.accepted(result, None).contains(ResultKind::Miss);
            let is_met = shows(&[Key::Result]) && is_unlike_a_miss
                || shows(&[Key::Shots, Key::Board, Key::Unchanged]);
            if result == ResultKind::Ignored {
                (is_met, "`result` in `shows`, with `ignored` and `miss` not `alike`")
            } else {
                (is_met, "`result` in `shows`, with `invalid` and `miss` not `alike`")
            }
        }
        Need::RefusalShown if !driver.can_hear_a_refusal() => (false, "`refused` in `says`"),
        Need::RefusalShown => {
            (!layouts.has_setup_phase() || shows(&[Key::Result]), "`result` in `shows`")
        }
    };
    if is_met { None } else { Some(lacking) }
}
