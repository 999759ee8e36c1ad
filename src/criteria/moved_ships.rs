//! Each case here is an ordinary layout with one ship moved, so that nothing else about it is unusual.

use super::Layouts;
use super::border_layouts::{in_corners, is_clear};
use super::layouts::Fleets;
use super::script::{DoesNotFit, Script};
use crate::game::{Action, Cell, Line, Orientation, Placement, Player, Setup, Size, Touching};
use crate::scenario::Key;

/// This holds a legal layout, and the place where one of its ships goes instead.
pub struct Moved {
    pub name: String,
    pub fleets: Fleets,
    pub owner: Player,
    pub index: usize,
    pub to: Line,
    pub is_on_border: bool,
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

    /// Returns the fleets with the ship moved, and the ship's new place, if that is on the board.
    pub fn as_legal(&self, layouts: &Layouts) -> Option<(Fleets, Placement)> {
        let (size, Line { start: (row, col), orientation, length }) =
            (layouts.fixture.size(), self.to);
        let ship = Placement::new(size, size.cell(row, col)?, orientation, length as usize)?;
        let mut fleets = self.fleets.clone();
        fleets[self.owner][self.index] = ship;
        Some((fleets, ship))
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

/// A relation has a name, and a test of an earlier ship and the moved one.
pub type Relation = (&'static str, fn(Placement, Placement) -> bool);

#[derive(Clone, Copy)]
enum Side {
    Right,
    Bottom,
    Left,
    Top,
}

impl Side {
    const ALL: [(Self, &str); 4] = [
        (Self::Right, "right side"),
        (Self::Bottom, "bottom"),
        (Self::Left, "left side"),
        (Self::Top, "top"),
    ];

    fn has(self, size: Size, cell: Cell) -> bool {
        match self {
            Self::Right => cell.col() + 1 == size.cols(),
            Self::Bottom => cell.row() + 1 == size.rows(),
            Self::Left => cell.col() == 0,
            Self::Top => cell.row() == 0,
        }
    }
}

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

pub const SIDE_BY_SIDE: Relation =
    ("Two ships side by side", |a, b| steps_apart(a, b) == Some(1) && !is_in_line(a, b));
pub const END_TO_END: Relation =
    ("Two ships end to end", |a, b| steps_apart(a, b) == Some(1) && is_in_line(a, b));
pub const CORNER_TO_CORNER: Relation =
    ("Two ships corner to corner", |a, b| a.distance(b) == (1, 1));
pub const ONE_APART: Relation =
    ("Two ships one cell apart", |a, b| steps_apart(a, b) == Some(2) && !is_in_line(a, b));
pub const IN_LINE_ONE_APART: Relation =
    ("Two ships in line, one cell apart", |a, b| steps_apart(a, b) == Some(2) && is_in_line(a, b));

fn is_beside(a: Placement, b: Placement) -> bool {
    steps_apart(a, b) == Some(1)
}

fn is_above(a: Placement, b: Placement) -> bool {
    b.end().row() < a.start().row()
}

fn is_left(a: Placement, b: Placement) -> bool {
    b.end().col() < a.start().col()
}

/// Returns whether `b` stands across `a`, with an end against one of `a`'s inner cells.
fn forms_a_t(a: Placement, b: Placement) -> bool {
    let is_against = |cell: Cell| is_beside(cell.into(), b);
    a.orientation() != b.orientation()
        && is_beside(a, b)
        && !is_against(a.start())
        && !is_against(a.end())
}

/// A check of a ship's surroundings often misses one direction, so each has a case.
const SIDES_TOUCH: &[Relation] = &[
    SIDE_BY_SIDE,
    END_TO_END,
    ("A ship along the top of another", |a, b| SIDE_BY_SIDE.1(a, b) && is_above(a, b)),
    ("A ship along the bottom of another", |a, b| SIDE_BY_SIDE.1(a, b) && is_above(b, a)),
    ("A ship along the left of another", |a, b| SIDE_BY_SIDE.1(a, b) && is_left(a, b)),
    ("A ship along the right of another", |a, b| SIDE_BY_SIDE.1(a, b) && is_left(b, a)),
    ("A ship that starts just past another", |a, b| END_TO_END.1(a, b) && b.start() > a.start()),
    ("A ship that ends just before another", |a, b| END_TO_END.1(a, b) && b.start() < a.start()),
    ("A ship whose end makes a T with another", forms_a_t),
    ("A ship whose side makes a T with another", |a, b| forms_a_t(b, a)),
    ("Two ships that make an L", |a, b| {
        is_beside(a, b)
            && a.orientation() != b.orientation()
            && !forms_a_t(a, b)
            && !forms_a_t(b, a)
    }),
];
const CORNERS_TOUCH: &[Relation] = &[
    ("A ship at the top left corner of another", |a, b| {
        CORNER_TO_CORNER.1(a, b) && is_above(a, b) && is_left(a, b)
    }),
    ("A ship at the top right corner of another", |a, b| {
        CORNER_TO_CORNER.1(a, b) && is_above(a, b) && is_left(b, a)
    }),
    ("A ship at the bottom left corner of another", |a, b| {
        CORNER_TO_CORNER.1(a, b) && is_above(b, a) && is_left(a, b)
    }),
    ("A ship at the bottom right corner of another", |a, b| {
        CORNER_TO_CORNER.1(a, b) && is_above(b, a) && is_left(b, a)
    }),
];
const OVERLAPS: &[Relation] = &[
    ("A ship whose last cell is on another", |a, b| a.contains(b.end()) && !a.contains(b.start())),
    ("A ship that crosses another", |a, b| {
        a.overlaps(b) && !a.contains(b.start()) && !a.contains(b.end())
    }),
    ("A ship that starts on another", |a, b| a.contains(b.start())),
    ("A ship that starts on another's last cell, in line", |a, b| {
        is_in_line(a, b) && b.start() == a.end()
    }),
    ("A ship that ends on another's first cell, in an L", |a, b| {
        a.orientation() != b.orientation() && b.end() == a.start()
    }),
    ("A ship that lies wholly on another", |a, b| a.contains(b.start()) && a.contains(b.end())),
];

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
pub fn related(layouts: &Layouts, relations: &[Relation]) -> Vec<Moved> {
    let mut cases: Vec<Moved> = Vec::new();
    for (number, &relation) in relations.iter().enumerate() {
        cases.extend(related_case(layouts, number, relation));
    }
    cases
}

/// Prefers a case in which the moved ship is off the border and touches no third ship.
fn related_case(layouts: &Layouts, number: usize, (name, is_related): Relation) -> Option<Moved> {
    let size = layouts.fixture.size();
    let by_rules = layouts.fixture.rules().touching;
    let owner = owner(layouts, number);
    for (touching, may_reach_border) in
        [(Touching::Never, false), (by_rules, false), (by_rules, true)]
    {
        let suits = |earlier, ship: Placement| {
            is_related(earlier, ship)
                && (may_reach_border || !ship.cells().any(|cell| size.is_on_edge(cell)))
        };
        for shift in 0..Layouts::COUNT {
            let Ok(fleets) = layouts.ordinary(number + shift) else { continue };
            if let Some((index, to)) = related_move(size, &fleets[owner], touching, suits) {
                return Some(Moved {
                    name: name.into(),
                    fleets,
                    owner,
                    index,
                    to: to.into(),
                    is_on_border: false,
                });
            }
        }
    }
    None
}

/// Returns the index of a ship, and a place for it that suits it and an earlier ship.
fn related_move(
    size: Size,
    fleet: &[Placement],
    touching: Touching,
    suits: impl Fn(Placement, Placement) -> bool,
) -> Option<(usize, Placement)> {
    // A few pairs are enough, and a large fleet has very many.
    for later in 1..fleet.len().min(6) {
        for earlier in 0..later {
            let fits = |&ship: &Placement| {
                suits(fleet[earlier], ship) && is_clear(ship, fleet, [earlier, later], touching)
            };
            if let Some(ship) = size.placements(fleet[later].length()).find(fits) {
                return Some((later, ship));
            }
        }
    }
    None
}

/// Returns whether two ships come within `steps` of each other at this side, and nowhere else.
fn meet_at(side: Side, size: Size, steps: usize, [earlier, ship]: [Placement; 2]) -> bool {
    let only_there = |own: Placement, other| {
        let mut near = own.cells().filter(|&cell| steps_apart(cell.into(), other) == Some(steps));
        near.all(|cell| side.has(size, cell))
    };
    steps_apart(earlier, ship) == Some(steps)
        && only_there(ship, earlier)
        && only_there(earlier, ship)
}

/// Returns whether a ship points at this side, and touches the corner of one that lies along it.
fn meet_by_a_corner_at(side: Side, size: Size, [earlier, ship]: [Placement; 2]) -> bool {
    let is_upright = matches!(side, Side::Top | Side::Bottom);
    CORNER_TO_CORNER.1(earlier, ship)
        && earlier.cells().all(|cell| side.has(size, cell))
        && (ship.orientation() == Orientation::Vertical) == is_upright
}

/// Makes a case for each side of the board, in which an earlier ship and a moved one `meet` there.
fn on_each_side(
    layouts: &Layouts,
    what: &str,
    meet: impl Fn(Side, Size, [Placement; 2]) -> bool,
) -> Vec<Moved> {
    let size = layouts.fixture.size();
    let bases = in_corners(layouts);
    let mut cases = Vec::new();
    for (number, (side, name)) in Side::ALL.into_iter().enumerate() {
        let owner = owner(layouts, number);
        let suits = |earlier, ship| meet(side, size, [earlier, ship]);
        let found = bases.iter().find_map(|(fleets, _)| {
            Some((
                fleets,
                related_move(size, &fleets[owner], layouts.fixture.rules().touching, suits)?,
            ))
        });
        if let Some((fleets, (index, to))) = found {
            let name = format!("Two ships that {what} at the {name}");
            cases.push(Moved {
                name,
                fleets: fleets.clone(),
                owner,
                index,
                to: to.into(),
                is_on_border: true,
            });
        }
    }
    cases
}

pub fn overlapping(layouts: &Layouts) -> Vec<Moved> {
    let mut cases = related(layouts, OVERLAPS);
    cases.extend(on_each_side(layouts, "overlap", |side, size, ships| {
        meet_at(side, size, 0, ships)
    }));
    cases
}

pub fn too_close(layouts: &Layouts) -> Vec<Moved> {
    let mut cases = related(layouts, SIDES_TOUCH);
    if layouts.fixture.rules().touching == Touching::Never {
        cases.extend(related(layouts, CORNERS_TOUCH));
        cases.extend(on_each_side(layouts, "touch by a corner", meet_by_a_corner_at));
    }
    cases.extend(on_each_side(layouts, "touch", |side, size, ships| meet_at(side, size, 1, ships)));
    cases
}

/// Makes a case for each side of the board, in which the longest ship sticks out by one cell.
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
                cases.push(Moved {
                    name: name.into(),
                    fleets,
                    owner,
                    index,
                    to,
                    is_on_border: false,
                });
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
        if cells.all(|cell| is_clear(cell.into(), fleet, [index; 2], Touching::Never)) {
            return Some((index, to));
        }
    }
    None
}
