//! These criteria test which fleets are accepted. Each case is an ordinary layout with one ship
//! moved, so that nothing else about it is unusual.

use super::Layouts;
use super::draft::{Draft, scenario};
use super::layouts::Fleets;
use super::script::{DoesNotFit, Script};
use crate::game::{Action, Cell, Line, Orientation, Placement, Player, Setup, Size, Touching};
use crate::scenario::Key;

/// This holds a legal layout, and the place where one of its ships goes instead.
pub struct Moved {
    pub name: &'static str,
    pub fleets: Fleets,
    pub owner: Player,
    pub index: usize,
    pub to: Line,
}

impl Moved {
    pub fn setup(&self, layouts: &Layouts) -> Setup {
        let mut setup = layouts.setup(&self.fleets);
        let notation = setup.notation;
        let fleets = setup.layout.fleets_mut();
        let ship = &mut fleets[(self.owner as usize).min(fleets.len() - 1)][self.index];
        *ship = self.to.ship(&ship.id, notation);
        setup
    }

    /// The owner tries the move during setup. The ship has not been placed before it.
    pub fn attempt_in(&self, script: &mut Script) -> Result<(), DoesNotFit> {
        if self.owner == Player::Two {
            script.place_up_to(usize::MAX)?;
            script.act(Action::Ready, &[])?;
        }
        script.place_up_to(self.index)?;
        script.end_setup();
        script.act(script.placing(self.index, self.to), &[Key::Reason])
    }
}

type Relation = fn(Placement, Placement) -> bool;

fn is_in_line(a: Placement, b: Placement) -> bool {
    let (down, across) = a.distance(b);
    a.orientation() == b.orientation()
        && if a.orientation() == Orientation::Horizontal { down == 0 } else { across == 0 }
}

/// Counts the steps from one ship to the other, if they face each other in a row or a column.
fn steps_apart(a: Placement, b: Placement) -> Option<usize> {
    let (down, across) = a.distance(b);
    (down.min(across) == 0).then_some(down + across)
}

const SIDE_BY_SIDE: (&str, Relation) =
    ("Two ships side by side", |a, b| steps_apart(a, b) == Some(1) && !is_in_line(a, b));
const END_TO_END: (&str, Relation) =
    ("Two ships end to end", |a, b| steps_apart(a, b) == Some(1) && is_in_line(a, b));
const CORNER_TO_CORNER: (&str, Relation) =
    ("Two ships corner to corner", |a, b| a.distance(b) == (1, 1));
const ONE_APART: (&str, Relation) =
    ("Two ships one cell apart", |a, b| steps_apart(a, b) == Some(2) && !is_in_line(a, b));
const IN_LINE_ONE_APART: (&str, Relation) =
    ("Two ships in line, one cell apart", |a, b| steps_apart(a, b) == Some(2) && is_in_line(a, b));

/// Returns true if `ship` keeps its distance from each ship whose index is not in `except`.
fn is_clear(ship: Placement, fleet: &[Placement], except: [usize; 2], touching: Touching) -> bool {
    fleet
        .iter()
        .enumerate()
        .all(|(index, &other)| except.contains(&index) || !touching.too_close(ship, other))
}

/// With two players, the cases go to each in turn.
fn owner(layouts: &Layouts, number: usize) -> Player {
    if layouts.fixture.rules().two_players() && number.is_multiple_of(2) {
        Player::One
    } else {
        Player::Two
    }
}

/// Makes a case for each relation that the board has room for, by moving a ship until it has that
/// relation to an earlier ship.
fn related(layouts: &Layouts, relations: &[(&'static str, Relation)]) -> Vec<Moved> {
    let mut cases = Vec::new();
    for (number, &(name, is_related)) in relations.iter().enumerate() {
        if let Some(case) = related_case(layouts, number, name, is_related) {
            cases.push(case);
        }
    }
    cases
}

/// Prefers a case in which the moved ship is off the border and touches no third ship.
fn related_case(
    layouts: &Layouts,
    number: usize,
    name: &'static str,
    is_related: Relation,
) -> Option<Moved> {
    let size = layouts.fixture.size();
    let by_rules = layouts.fixture.rules().touching;
    let owner = owner(layouts, number);
    for (touching, may_reach_border) in
        [(Touching::Never, false), (by_rules, false), (by_rules, true)]
    {
        for shift in 0..Layouts::COUNT {
            let Ok(fleets) = layouts.ordinary(number + shift) else { continue };
            let found = related_move(size, &fleets[owner], is_related, touching, may_reach_border);
            if let Some((index, to)) = found {
                return Some(Moved { name, fleets, owner, index, to: to.into() });
            }
        }
    }
    None
}

/// Returns the index of a ship, and a place where it would have the relation to an earlier ship.
fn related_move(
    size: Size,
    fleet: &[Placement],
    is_related: Relation,
    touching: Touching,
    may_reach_border: bool,
) -> Option<(usize, Placement)> {
    // A few pairs are enough, and a large fleet has very many.
    for later in 1..fleet.len().min(6) {
        for earlier in 0..later {
            let suits = |&ship: &Placement| {
                is_related(fleet[earlier], ship)
                    && is_clear(ship, fleet, [earlier, later], touching)
                    && (may_reach_border || !ship.cells().any(|cell| size.is_on_edge(cell)))
            };
            if let Some(ship) = size.placements(fleet[later].length()).find(suits) {
                return Some((later, ship));
            }
        }
    }
    None
}

pub fn overlapping(layouts: &Layouts) -> Vec<Moved> {
    related(
        layouts,
        &[
            ("A ship whose last cell is on another", |a, b| {
                a.contains(b.end()) && !a.contains(b.start())
            }),
            ("A ship that crosses another", |a, b| {
                a.overlaps(b) && !a.contains(b.start()) && !a.contains(b.end())
            }),
            ("A ship that starts on another", |a, b| a.contains(b.start())),
        ],
    )
}

pub fn too_close(layouts: &Layouts) -> Vec<Moved> {
    if layouts.fixture.rules().touching == Touching::Never {
        related(layouts, &[SIDE_BY_SIDE, END_TO_END, CORNER_TO_CORNER])
    } else {
        related(layouts, &[SIDE_BY_SIDE, END_TO_END])
    }
}

/// Makes a case for each side of the board, in which the longest ship sticks out by one cell. A
/// case is left out if its start cannot be named: a player cannot name a start that is off the
/// board, and a lettered board has no row before the first.
pub fn off_board(layouts: &Layouts) -> Vec<Moved> {
    use Orientation::{Horizontal, Vertical};

    let sides = [
        ("A ship past the right side", Horizontal, true),
        ("A ship past the bottom", Vertical, true),
        ("A ship past the left side", Horizontal, false),
        ("A ship past the top", Vertical, false),
    ];
    let mut cases = Vec::new();
    for (number, (name, orientation, is_far)) in sides.into_iter().enumerate() {
        let owner = owner(layouts, number);
        for shift in 0..Layouts::COUNT {
            let Ok(fleets) = layouts.ordinary(number + shift) else { continue };
            if let Some((index, to)) = off_board_move(layouts, &fleets[owner], orientation, is_far)
            {
                cases.push(Moved { name, fleets, owner, index, to });
                break;
            }
        }
    }
    cases
}

/// Returns the index of the longest ship, and a line for it that sticks out by one cell and touches
/// no other ship. The far sides are the right and the bottom.
fn off_board_move(
    layouts: &Layouts,
    fleet: &[Placement],
    orientation: Orientation,
    is_far: bool,
) -> Option<(usize, Line)> {
    let size = layouts.fixture.size();
    let is_horizontal = orientation == Orientation::Horizontal;
    let (along, lines) =
        if is_horizontal { (size.cols(), size.rows()) } else { (size.rows(), size.cols()) };
    let (index, ship) = fleet.iter().enumerate().rev().max_by_key(|(_, ship)| ship.length())?;
    let length = ship.length() as i64;
    let first = if is_far { along as i64 + 1 - length } else { -1 };
    for line in (1..lines as i64).chain([0]) {
        let start = if is_horizontal { (line, first) } else { (first, line) };
        let to = Line { start, orientation, length };
        let mut cells = to.cells().filter_map(|(row, col)| size.cell(row, col));
        if can_be_named(layouts, start)
            && cells.all(|cell| is_clear(cell.into(), fleet, [index; 2], Touching::Never))
        {
            return Some((index, to));
        }
    }
    None
}

fn can_be_named(layouts: &Layouts, (row, col): (i64, i64)) -> bool {
    if layouts.has_setup_phase() && layouts.fixture.size().cell(row, col).is_none() {
        return false;
    }
    let notation = layouts.fixture.notation();
    notation.numbers(&notation.write_numbers((row, col))).is_ok()
}

/// Writes a scenario for each bad fleet. A fleet that is refused as a whole has no steps, so the
/// control comes first, in a scenario of its own.
pub fn refusals(layouts: &Layouts, cases: &[Moved]) -> Vec<Draft> {
    if layouts.has_setup_phase() {
        let placed_again = |case: &Moved| {
            scenario(case.name, layouts.script_of(case.fleets.clone()), |script| {
                case.attempt_in(script)?;
                script.miss_and_hit(&[])
            })
        };
        return cases.iter().filter_map(placed_again).collect();
    }
    let Some(first) = cases.first() else { return Vec::new() };
    let script = layouts.script_of(first.fleets.clone());
    let control =
        scenario("A sound fleet like the bad ones", script, |script| script.miss_and_hit(&[]));
    let Some(control) = control else { return Vec::new() };
    let mut written = vec![control];
    for case in cases {
        let setup = case.setup(layouts);
        if let Err(faults) = setup.validate()
            && let Some(fault) = faults.first()
        {
            written.push(Draft::Refused(case.name.into(), setup, fault.error));
        }
    }
    written
}

/// Returns layouts that between them have a ship in each corner, along each of the corner's two
/// edges. Each layout comes with the corners that were filled in it.
pub fn in_corners(layouts: &Layouts) -> Vec<(Fleets, Vec<Cell>)> {
    let corners = corners(layouts.fixture.size());
    let mut found = Vec::new();
    // The ships in the four corners lie across and down by turns, so each round has a ship along
    // every edge.
    for round in 0..2 {
        for (turn, &corner) in corners.iter().enumerate() {
            let orientation = if (round + turn) % 2 == 0 {
                Orientation::Horizontal
            } else {
                Orientation::Vertical
            };
            add_corner(layouts, &mut found, corner, orientation);
        }
    }
    found
}

/// Puts a ship in the corner in one of the layouts in `found`, or else in a new layout.
fn add_corner(
    layouts: &Layouts,
    found: &mut Vec<(Fleets, Vec<Cell>)>,
    corner: Cell,
    orientation: Orientation,
) {
    // The ships stay apart if they can, because how close ships may lie has scenarios of its own.
    for touching in [Touching::Never, layouts.fixture.rules().touching] {
        for layout in found.iter_mut() {
            if fill_corner(layouts, layout, corner, orientation, touching) {
                return;
            }
        }
        for number in 0..Layouts::COUNT {
            let Ok(fleets) = layouts.ordinary(found.len() + number) else { continue };
            let mut layout = (fleets, Vec::new());
            if fill_corner(layouts, &mut layout, corner, orientation, touching) {
                found.push(layout);
                return;
            }
        }
    }
}

/// Moves a ship of each fleet into the corner, where that is possible. The corner counts as filled
/// only if a ship moved in the fleet that player 1 attacks.
fn fill_corner(
    layouts: &Layouts,
    (fleets, filled): &mut (Fleets, Vec<Cell>),
    corner: Cell,
    orientation: Orientation,
    touching: Touching,
) -> bool {
    let size = layouts.fixture.size();
    let mut is_filled = false;
    for &by in layouts.fixture.rules().players() {
        let fleet = &mut fleets[by.other()];
        for index in 0..fleet.len() {
            if filled.iter().any(|&cell| fleet[index].contains(cell)) {
                continue;
            }
            let suits = |&ship: &Placement| {
                ship.contains(corner)
                    && (ship.length() == 1 || ship.orientation() == orientation)
                    && is_clear(ship, fleet, [index; 2], touching)
            };
            let Some(ship) = size.placements(fleet[index].length()).find(suits) else { continue };
            fleet[index] = ship;
            if by == Player::One {
                is_filled = true;
            }
            break;
        }
    }
    if is_filled {
        filled.push(corner);
    }
    is_filled
}

/// Lists the corners clockwise from the top left.
fn corners(size: Size) -> Vec<Cell> {
    let bottom = size.rows() as i64 - 1;
    let right = size.cols() as i64 - 1;
    [(0, 0), (0, right), (bottom, right), (bottom, 0)]
        .into_iter()
        .filter_map(|(row, col)| size.cell(row, col))
        .collect()
}

pub fn legal_fleets(layouts: &Layouts) -> Vec<Draft> {
    let mut written = Vec::new();
    for (number, (fleets, cells)) in (1..).zip(in_corners(layouts)) {
        let name = format!("Ships along the edges and in the corners, layout {number}");
        written.extend(hit_each(layouts, &name, fleets, Player::One, &cells));
    }
    let closest: &[_] = match layouts.fixture.rules().touching {
        Touching::Allowed => &[SIDE_BY_SIDE, END_TO_END],
        Touching::Corners => &[CORNER_TO_CORNER, ONE_APART],
        Touching::Never => &[ONE_APART, IN_LINE_ONE_APART],
    };
    let size = layouts.fixture.size();
    for Moved { name, mut fleets, owner, index, to } in related(layouts, closest) {
        if let Some(start) = size.cell(to.start.0, to.start.1)
            && let Some(ship) = Placement::new(size, start, to.orientation, to.length as usize)
        {
            fleets[owner][index] = ship;
            written.extend(hit_each(layouts, name, fleets, owner.other(), &[ship.end()]));
        }
    }
    written
}

/// Writes a scenario in which a player misses once, and then shoots as many of these cells as the
/// game allows.
fn hit_each(
    layouts: &Layouts,
    name: &str,
    fleets: Fleets,
    by: Player,
    cells: &[Cell],
) -> Option<Draft> {
    scenario(name, layouts.script_of(fleets), |script| {
        script.player = by;
        script.end_setup();
        script.miss(&[])?;
        // A ship of one cell sinks, and that is then the control.
        script.checks_sinking = true;
        let mut has_hit = false;
        for &cell in cells {
            if script.attempt(|script| script.shoot(cell, &[])) {
                has_hit = true;
            }
        }
        if has_hit { Ok(()) } else { Err(DoesNotFit) }
    })
}
