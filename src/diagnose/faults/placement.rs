//! These faults are mistakes in checking a fleet, and in placing one.

use super::fault::Experiment::{Fleets, Game};
use super::fault::Mutation::{Accepts, Intercepts, MovesShips, Reacts, RefusesShipsOn, Rules};
use super::fault::{ALWAYS, ExperimentGame, Fault};
use super::step::Step;
use crate::criteria::{Criterion, DoesNotFit, Layouts, Script, moved_ships};
use crate::game::{
    Action, Cell, Counter, Fixture, Line, Mark, Orientation, PerPlayer, Phase, Placement, Player,
    Position, Reason, ResultKind, SetupError, ShipSetup, Size, Touching,
};

pub const FAULTS: &[Fault] = &[
    Fault {
        name: "empty-fleet-wins",
        advice: "Your game starts with no ships, and so has nothing left to sink. Refuse an empty fleet.",
        criterion: None,
        is_possible: ALWAYS,
        mutations: &[Accepts(SetupError::EmptyFleet, None)],
        experiment: Fleets(|layouts| {
            altered(layouts, |fleet| {
                fleet.clear();
                Ok(())
            })
        }),
    },
    Fault {
        name: "overlap-accepted",
        advice: "Your game lets two ships share a cell, and it must not. Check every cell of a ship against those already taken.",
        criterion: Some(Criterion::ShipOverlap),
        is_possible: ALWAYS,
        mutations: &[Accepts(SetupError::Overlap, Some(Reason::Overlap))],
        experiment: Fleets(|layouts| given_whole(layouts, &moved_ships::overlapping(layouts))),
    },
    Fault {
        name: "off-board-accepted",
        advice: "Your game accepts a ship that runs off the board. Check its last cell as well as its first.",
        criterion: Some(Criterion::ShipOffBoard),
        is_possible: ALWAYS,
        mutations: &[Accepts(SetupError::OutOfBounds, Some(Reason::OutOfBounds))],
        experiment: Fleets(|layouts| {
            given_whole(
                layouts,
                moved_ships::off_board(layouts).chunks(2).next().unwrap_or_default(),
            )
        }),
    },
    Fault {
        name: "ship-wraps-round-row",
        advice: "In your game, a ship that runs off the right side carries on in the next row. Check its last column, not only its last index.",
        criterion: Some(Criterion::ShipOffBoard),
        is_possible: |fixture| fixture.is_placed() || !fixture.rules().two_players(),
        mutations: &[
            MovesShips(|size, line| line.length -= wrapped(size, *line).len() as i64),
            Reacts(hit_wrapped_cell),
        ],
        experiment: Fleets(shoot_wrapped_cell),
    },
    Fault {
        name: "gap-accepted",
        advice: "Your game accepts a ship with a gap in it. Check that its cells are next to each other.",
        criterion: None,
        is_possible: ALWAYS,
        mutations: &[Accepts(SetupError::NotConsecutive, None)],
        experiment: Fleets(|layouts| misshapen(layouts, |line| line.cell(line.length))),
    },
    Fault {
        name: "bent-ship-accepted",
        advice: "Your game accepts a bent ship. Check that all of its cells share a row or a column.",
        criterion: None,
        is_possible: ALWAYS,
        mutations: &[Accepts(SetupError::NotStraight, None)],
        experiment: Fleets(|layouts| {
            misshapen(layouts, |line| {
                let (row, col) = line.cell(1.max(line.length - 2));
                let (down, right) = line.orientation.step();
                (row + i64::from(right), col + i64::from(down))
            })
        }),
    },
    Fault {
        name: "direction-ignored",
        advice: "Your game lays every ship across, whichever way it was asked to lie. Use its direction.",
        criterion: Some(Criterion::HitAndMiss),
        is_possible: ALWAYS,
        mutations: &[MovesShips(|_, line| line.orientation = Orientation::Horizontal)],
        experiment: Game(shoot_a_vertical_ship),
    },
    Fault {
        name: "touching-accepted",
        advice: "Your game accepts ships that lie side by side, which these rules forbid. Check each cell's four neighbours too.",
        criterion: Some(Criterion::ShipTouching),
        is_possible: |fixture| fixture.rules().touching != Touching::Allowed,
        mutations: &[Accepts(SetupError::Touching, Some(Reason::Touching))],
        experiment: Fleets(|layouts| placed_by_players(layouts, &moved_ships::too_close(layouts))),
    },
    Fault {
        name: "corner-touch-accepted",
        advice: "Your game accepts ships that meet at a corner, which these rules forbid. Check all eight of each cell's neighbours.",
        criterion: Some(Criterion::ShipTouching),
        is_possible: |fixture| fixture.rules().touching == Touching::Never,
        mutations: &[Rules(|rules| rules.touching = rules.touching.min(Touching::Corners))],
        experiment: Fleets(|layouts| placed_by_players(layouts, &moved_ships::too_close(layouts))),
    },
    Fault {
        name: "edge-placement-refused",
        advice: "Your game refuses a ship that ends on the last row or column. Its last cell is start + length - 1.",
        criterion: Some(Criterion::LegalFleets),
        is_possible: ALWAYS,
        mutations: &[RefusesShipsOn(|size, cell| {
            cell.row() + 1 == size.rows() || cell.col() + 1 == size.cols()
        })],
        experiment: Fleets(lay_on_far_edges),
    },
    Fault {
        name: "placing-ignores-overlap",
        advice: "Your game lets a player place one ship across another. Check every cell before you place any.",
        criterion: Some(Criterion::ShipOverlap),
        is_possible: PLAYERS_PLACE,
        mutations: &[Reacts(|step| {
            if step.is_for(Reason::Overlap) {
                step.answer(ResultKind::Placed)
            }
        })],
        experiment: Fleets(|layouts| {
            placed_by_players(layouts, &moved_ships::overlapping(layouts))
        }),
    },
    Fault {
        name: "placing-ignores-edge",
        advice: "Your game lets a player place a ship that runs off the board. Check its last cell too.",
        criterion: Some(Criterion::ShipOffBoard),
        is_possible: PLAYERS_PLACE,
        mutations: &[Reacts(|step| {
            if step.is_for(Reason::OutOfBounds) {
                step.answer(ResultKind::Placed)
            }
        })],
        experiment: Fleets(|layouts| placed_by_players(layouts, &moved_ships::off_board(layouts))),
    },
    Fault {
        name: "ship-blocks-itself",
        advice: "Your game does not let a ship be moved onto its own old cells. Leave it out when you check for an overlap.",
        criterion: None,
        is_possible: PLAYERS_PLACE,
        mutations: &[Intercepts(|step| {
            let own = step.layout.state().fleet(step.shooter()).occupied();
            let is_blocked =
                step.placement().is_some_and(|ship| ship.cells().any(|cell| own.contains(cell)));
            if is_blocked {
                step.reject(ResultKind::Refused, Reason::Overlap);
            }
            is_blocked
        })],
        experiment: Game(|script| {
            script.place_up_to(1)?;
            script.act(script.actions().pop().ok_or(DoesNotFit)?, &[])
        }),
    },
    Fault {
        name: "ready-too-early",
        advice: "Your game lets a player be ready with ships unplaced. Check that the whole fleet is on the board.",
        criterion: None,
        is_possible: PLAYERS_PLACE,
        mutations: &[Reacts(|step| {
            if step.is_for(Reason::FleetIncomplete) {
                step.answer(ResultKind::Ready);
                step.reply.phase = Some(if step.shooter() == Player::One {
                    Phase::SetupP2
                } else {
                    Phase::Playing
                });
                step.reply.turn = Some(step.shooter().other());
            }
        })],
        experiment: Game(|script| script.act(Action::Ready, &[])),
    },
    Fault {
        name: "attack-during-setup",
        advice: "Your game takes a shot while ships are still being placed. Check first that play has begun.",
        criterion: None,
        is_possible: PLAYERS_PLACE,
        mutations: &[Reacts(|step| {
            if step.is_for(Reason::WrongPhase) && step.at().is_some() {
                step.count_as_miss()
            }
        })],
        experiment: Game(|script| {
            script.place_up_to(1)?;
            script.act(script.attack(script.water(Player::One)?), &[])
        }),
    },
];

const PLAYERS_PLACE: fn(&Fixture) -> bool =
    |fixture| fixture.rules().two_players() && !fixture.is_placed();

/// Returns these trials after a control, which is a plain game on an ordinary fleet.
fn after_a_control(
    layouts: &Layouts,
    trials: impl IntoIterator<Item = ExperimentGame>,
) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    let mut control = layouts.script_of(layouts.ordinary(0)?)?;
    control.may_finish = true;
    control.miss_and_hit(&[])?;
    Ok(std::iter::once(control.into()).chain(trials).collect())
}

/// Each trial gives the program a whole bad fleet at the start.
fn given_whole(
    layouts: &Layouts,
    cases: &[moved_ships::Moved],
) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    after_a_control(
        layouts,
        cases.iter().map(|case| ExperimentGame { setup: case.setup(layouts), actions: Vec::new() }),
    )
}

/// Each trial places a bad fleet ship by ship, if the rules have the players place their ships.
fn placed_by_players(
    layouts: &Layouts,
    cases: &[moved_ships::Moved],
) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    if !layouts.has_setup_phase() {
        return given_whole(layouts, cases);
    }
    let trial = |case: &moved_ships::Moved| {
        let mut script = layouts.script_of(case.fleets.clone()).ok()?;
        case.attempt_in(&mut script).ok()?;
        Some(script.into())
    };
    after_a_control(layouts, cases.iter().filter_map(trial))
}

fn altered(
    layouts: &Layouts,
    alter: impl Fn(&mut Vec<ShipSetup<Position>>) -> Result<(), DoesNotFit>,
) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    let mut setup = layouts.setup(&layouts.ordinary(0)?);
    for fleet in setup.layout.fleets_mut() {
        alter(fleet)?;
    }
    after_a_control(layouts, [ExperimentGame { setup, actions: Vec::new() }])
}

/// The trial's fleet is the longest ship alone, with its last cell moved to where `last_cell` says.
fn misshapen(
    layouts: &Layouts,
    last_cell: fn(Line) -> (i64, i64),
) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    let notation = layouts.fixture.notation();
    altered(layouts, |fleet| {
        let lines = fleet.iter().filter_map(|ship| Some((ship.clone(), ship.line(notation)?)));
        let (ship, line) = lines.max_by_key(|(_, line)| line.length).ok_or(DoesNotFit)?;
        let cells = line.cells().take(line.length as usize - 1).chain([last_cell(line)]);
        let position = Position::Cells(cells.map(|cell| notation.write_numbers(cell)).collect());
        *fleet = vec![ShipSetup { position, ..ship }];
        Ok(())
    })
}

/// Returns where the cells that run off the right side would be in a flat array.
fn wrapped(size: Size, line: Line) -> Vec<Cell> {
    let starts_on_board = size.cell(line.start.0, line.start.1).is_some();
    if line.orientation != Orientation::Horizontal || !starts_on_board {
        return Vec::new();
    }
    line.cells().filter_map(|(row, col)| size.cell(row + 1, col - size.cols() as i64)).collect()
}

fn hit_wrapped_cell(step: &mut Step<'_>) {
    let size = step.fixture().size();
    let Some(fleet) = step.setup.layout.fleets().last() else { return };
    let lines = fleet.iter().filter_map(|ship| ship.line(step.setup.notation));
    if step.is(ResultKind::Miss)
        && lines.flat_map(|line| wrapped(size, line)).any(|cell| Some(cell) == step.cell())
    {
        step.answer(ResultKind::Hit);
        step.count(Counter::Hits, 1);
        step.mark(Mark::Hit);
    }
}

fn shoot_wrapped_cell(layouts: &Layouts) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    let case = moved_ships::off_board(layouts).into_iter().next().ok_or(DoesNotFit)?;
    let cell = wrapped(layouts.fixture.size(), case.to).first().copied().ok_or(DoesNotFit)?;
    // Both players get the bad fleet, so that the first shot finds it.
    let mut setup = case.setup(layouts);
    let bad = setup.layout.fleets().first().cloned().ok_or(DoesNotFit)?;
    setup.layout.fleets_mut().fill(bad);
    after_a_control(
        layouts,
        [ExperimentGame { actions: vec![Action::attack(setup.notation.write(cell))], setup }],
    )
}

/// Shoots the ship's first cell, which is a hit whichever way the ship lies, and then the cell to
/// its right and the cell below it.
fn shoot_a_vertical_ship(script: &mut Script) -> Result<(), DoesNotFit> {
    let ship = script
        .targets()
        .into_iter()
        .find(|ship| ship.orientation() == Orientation::Vertical)
        .ok_or(DoesNotFit)?;
    let size = script.fixture().size();
    script.may_finish = true;
    for (down, right) in [(0, 0), (0, 1), (1, 0)] {
        script.shoot(size.offset(ship.start(), down, right).ok_or(DoesNotFit)?, &[])?;
    }
    Ok(())
}

/// The trials have a ship that ends on the last column, and a ship that ends on the last row.
fn lay_on_far_edges(layouts: &Layouts) -> Result<Vec<ExperimentGame>, DoesNotFit> {
    let trial = |case: moved_ships::Moved| {
        let size = layouts.fixture.size();
        let mut fleets = case.fleets;
        let (row, col) = case.to.cell(-1);
        let ship = Placement::new(
            size,
            size.cell(row, col)?,
            case.to.orientation,
            case.to.length as usize,
        )?;
        fleets[case.owner][case.index] = ship;
        layouts.setup(&fleets).validate().ok()?;
        let mut script = layouts.script_of(fleets).ok()?;
        if layouts.has_setup_phase() {
            moved_ships::Moved { to: ship.into(), fleets: PerPlayer::default(), ..case }
                .attempt_in(&mut script)
                .ok()?;
        }
        Some(script.into())
    };
    after_a_control(layouts, moved_ships::off_board(layouts).into_iter().take(2).filter_map(trial))
}
