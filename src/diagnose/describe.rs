//! The sequence that shows a fault, in words.

use super::played_game::PlayedGame;
use crate::driver::Reference;
use crate::game::{Action, Counter, Fixture, Player, ResultKind};
use crate::scenario::{Observation, Subject};
use crate::wording::{self, list};

const MOST_EFFECTS: usize = 2;

/// Describes the game, as in "attacking (1,1) three times sank S1, on fleet-6x6".
pub fn describe(game: &PlayedGame, moment: usize, subjects: &[Subject]) -> String {
    let fixture = match game.setup.validate() {
        Ok(fixture) => fixture,
        Err(faults) => return format!("a game started despite {}", list(&faults)),
    };
    let actions: Vec<_> = game.actions().take(moment).cloned().collect();
    let rules = PlayedGame::play(&mut Reference::default(), &game.setup, &actions);
    let Some((shown, rules)) = game.after(moment).zip(rules.after(moment)) else {
        return format!(
            "a legal fleet on {} was refused, and the same ships further in were not",
            fixture.name()
        );
    };
    let effect = sinking(&fixture, &actions, shown, rules).unwrap_or_else(|| {
        let effects: Vec<_> = subjects
            .iter()
            .filter_map(|subject| contrast(&fixture, subject, shown, rules))
            .take(MOST_EFFECTS)
            .collect();
        if effects.is_empty() {
            format!("changed `{}` as the rules do not", subjects.first().map_or("", Subject::key))
        } else {
            format!("gave {}", list(&effects))
        }
    });
    format!("{} {effect}, on {}", doing(&actions, &fixture), fixture.name())
}

fn doing(actions: &[Action], fixture: &Fixture) -> String {
    let setup = actions
        .iter()
        .take_while(|action| matches!(action, Action::Place { .. } | Action::Ready))
        .count();
    if setup > 0 && setup < actions.len() && actions[setup - 1] == Action::Ready {
        return format!("after the setup, {}", doing(&actions[setup..], fixture));
    }
    let times = match actions {
        [first, rest @ ..] if rest.iter().all(|action| action == first) => {
            ["", " twice", " three times", " four times", " five times"].get(rest.len())
        }
        _ => None,
    };
    let actions = if times.is_some() { &actions[..1] } else { actions };
    wording::actions_with(["attacking", "placing"], actions, fixture) + times.unwrap_or(&"")
}

fn sinking(
    fixture: &Fixture,
    actions: &[Action],
    shown: &Observation,
    rules: &Observation,
) -> Option<String> {
    let Action::Attack { at, .. } = actions.last()? else { return None };
    if fixture.rules().two_players() {
        return None;
    }
    let ship = fixture.fleet(Player::Two).ship_at(fixture.cell(at).ok()?)?;
    let again = if rules.sides[Player::One].ship(&ship.id)?.sunk? { " again" } else { "" };
    let is_wrong = shown.sure_result() == Some(ResultKind::Sunk)
        && rules.sure_result() != Some(ResultKind::Sunk);
    let sunk = |seen: &Observation| seen.sides[Player::One].counters[Counter::Sunk];
    (is_wrong || sunk(shown) > sunk(rules)).then(|| format!("sank {}{again}", ship.id))
}

/// Describes one wrong value, as in "shots 2 instead of 1". A board is described by its first wrong cell.
fn contrast(
    fixture: &Fixture,
    subject: &Subject,
    shown: &Observation,
    rules: &Observation,
) -> Option<String> {
    let notation = fixture.notation();
    match (subject, shown.value(subject)?, rules.value(subject)?) {
        (&Subject::Board(player), ..) => fixture
            .size()
            .cells()
            .find_map(|cell| contrast(fixture, &Subject::Cell(player, cell), shown, rules)),

        (_, value, expected) => (!value.may_mean(&expected)).then(|| {
            format!(
                "{} {} instead of {}",
                subject.label(notation),
                value.label(notation),
                expected.label(notation)
            )
        }),
    }
}
