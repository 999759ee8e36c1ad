//! One failure as a sentence and a board, for a learner.

use crate::game::{Action, Fixture, Mark, Setup};
use crate::scenario::{Picture, Subject, Symbols, Value};
use crate::verify::{Difference, Failure, Judged, Reproduces};
use crate::wording::{self, count, list};

const MOST_CONTRASTS: usize = 2;
const LAST_STEPS: usize = 3;

/// Gives the steps, and then what was expected against what came.
pub fn describe_failure(failure: &Failure) -> String {
    let steps = steps(failure);
    let notation = failure.fixture.setup.notation;
    let differences =
        failure.differences.iter().map(|judged| Difference { step: None, judged, notation });
    if let Some(reason) = failure.hidden.as_ref().and_then(|hidden| hidden.reason.as_ref()) {
        let answer = match differences.clone().next() {
            Some(first)
                if first.judged.check.subject == Subject::Result && !first.judged.is_refusal() =>
            {
                format!(" \"{}\"", first.performed())
            }
            _ => String::new(),
        };
        return capitalised(format!("{steps}: the answer{answer} cannot be true, since {reason}."));
    }
    let mut outcome: Vec<_> = differences.take(MOST_CONTRASTS).map(|it| contrast(&it)).collect();
    if let Some(error) = &failure.error {
        outcome.push(error.cause.clone());
    }
    if failure.is_only_in_marks() && failure.transcript.is_some() {
        outcome.push("the words are right, but the marks disagree with them".into());
    }
    let (before, after) = match failure.reproduces {
        Reproduces::Always => ("", ""),
        Reproduces::AfterEarlierGame => (
            "after other games in the same process, ",
            " In a fresh process it is right, so something is shared between games.",
        ),
        Reproduces::Flaky => ("", " That did not happen when the same steps were tried again."),
    };
    capitalised(format!("{before}{steps}: {}.{after}", outcome.join("; ").trim_end_matches('.')))
}

fn capitalised(mut sentence: String) -> String {
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

fn steps(failure: &Failure) -> String {
    let fixture = match &failure.fixture.validated {
        Ok(fixture) => fixture,
        Err(faults) => {
            let details: Vec<_> = faults.iter().map(|fault| &fault.detail).take(2).collect();
            return format!("start a game in which {}", list(&details));
        }
    };
    if let Some(hidden) = &failure.hidden {
        return format!("in game {}, {}", hidden.game, last_steps(&failure.actions, fixture));
    }
    if let Some(scenario) = &failure.scenario
        && let Some(ship) = &scenario.refused_ship
    {
        let start = fixture.notation().write_numbers(ship.line.start);
        let then = if failure.actions.is_empty() {
            "place the other ships".into()
        } else {
            wording::actions(&failure.actions, fixture)
        };
        return format!(
            "try {} at {start}, {}, which must be refused. Place it legally instead, and then {then}",
            ship.id, ship.line.orientation
        );
    }
    if let Some(scenario) = &failure.scenario
        && failure.actions.is_empty()
    {
        return format!("{}. Start a game with {}", scenario.name, fleet(&failure.fixture.setup));
    }
    wording::actions(&failure.actions, fixture)
}

fn contrast(difference: &Difference<'_>) -> String {
    let judged = difference.judged;
    let expected = difference.expected();
    match (&judged.check.subject, &judged.check.expected, &judged.performed) {
        (Subject::SetupError, Value::None, _) => {
            format!("the fleet is sound, and was refused ({})", difference.performed())
        }
        (Subject::SetupError, _, Some(Value::None)) => {
            "the fleet should be refused, and was accepted".into()
        }
        (Subject::Result, ..) if judged.is_refusal() => {
            format!("expected {expected}, got a refusal")
        }
        (Subject::Result, ..) => format!("expected {expected}, got {}", difference.performed()),
        (Subject::Turn, ..) if let Some(change) = &judged.change => change.to_string(),
        _ => difference.contrast_with("got"),
    }
}

/// The earlier shots are only counted, since the board shows them.
fn last_steps(actions: &[Action], fixture: &Fixture) -> String {
    let (earlier, last) = actions.split_at(actions.len().saturating_sub(LAST_STEPS));
    if last.is_empty() {
        "at the start".into()
    } else if earlier.is_empty() {
        wording::actions(last, fixture)
    } else {
        format!("after {}, {}", count(earlier.len(), "other step"), wording::actions(last, fixture))
    }
}

/// Names the ships on the border, which are the likely trouble, or else all the ships.
fn fleet(setup: &Setup) -> String {
    let (Some(size), Some(ships)) = (setup.size(), setup.layout.fleets().last()) else {
        return "this fleet".into();
    };
    let mut on_border = Vec::new();
    let mut inside = Vec::new();
    for ship in ships {
        let Some(line) = ship.line(setup.notation) else { continue };
        let cells: Vec<_> = line.cells().filter_map(|(row, col)| size.cell(row, col)).collect();
        let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else { continue };
        let [first, last] = [first, last].map(|cell| setup.notation.label(cell));
        let words = format!("{} from {first} to {last}", ship.id);
        if cells.iter().any(|&cell| size.is_on_edge(cell)) {
            on_border.push(words);
        } else {
            inside.push(words);
        }
    }
    list(if on_border.is_empty() { &inside } else { &on_border }).to_string()
}

/// The board as it should be just before the last step, with the cell that went wrong in brackets.
pub struct Board {
    /// The first line holds the columns' labels.
    lines: Vec<String>,
    marked_row: usize,
    /// A hidden fleet is not drawn, and its board is shown whole, since any part may be the reason.
    is_hidden: bool,
}

impl Board {
    pub(super) fn of(failure: &Failure) -> Option<Self> {
        let game = failure.game_before_last_action()?;
        let fixture = game.fixture();
        let wrong_cell = failure.differences.iter().flat_map(Judged::wrong_cells).next();
        let cell = match (wrong_cell, failure.actions.last()?) {
            (Some(cell), _) => cell,
            (None, Action::Attack { at, .. } | Action::Place { at, .. })
                if let Ok(cell) = fixture.cell(at) =>
            {
                cell
            }
            (None, _) => return None,
        };
        let turn = game.state().turn();
        let owner = if game.state().phase().is_setup() { turn } else { turn.other() };
        let marks = game.state().marks(fixture.rules(), owner.other());
        let ships = game.state().fleet(owner).occupied();
        let is_hidden = failure.hidden.is_some();
        let picture = Picture::draw(fixture.size(), |cell| match marks.at(cell) {
            Mark::Unknown if ships.contains(cell) && !is_hidden => Symbols::UNHIT_SHIP,
            mark => Symbols::of(mark),
        });
        let lines = picture.labelled_with_ring(fixture.notation(), Some(cell));
        Some(Self { lines, marked_row: cell.row(), is_hidden })
    }

    /// Returns the labels, and the rows that lie within this reach of the marked cell.
    pub fn lines_within(&self, reach: usize) -> Vec<String> {
        let mut lines = self.lines.clone();
        if !self.is_hidden {
            let shown = 2 * reach + 1;
            let last_first_row = (lines.len() - 1).saturating_sub(shown);
            lines.drain(1..=self.marked_row.saturating_sub(reach).min(last_first_row));
            lines.truncate(shown + 1);
        }
        lines
    }
}
