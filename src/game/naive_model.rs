//! This is a second copy of the rules, written as plainly as possible, which tests compare with the
//! machine. It shares no logic with the machine: cells are pairs in lists, and everything is
//! counted again each time.

use std::cmp::Ordering;

use super::*;

type At = (i64, i64);

pub struct NaiveModel<'a> {
    fixture: &'a Fixture,
    /// The cells of each ship, for each owner.
    fleets: [Vec<Vec<At>>; 2],
    shots: [Vec<At>; 2],
    wasted: [usize; 2],
    pending: bool,
    pub turn: usize,
    pub phase: Phase,
    pub winner: Option<Winner>,
}

fn at(cell: Cell) -> At {
    (cell.row() as i64, cell.col() as i64)
}

fn is_within(a: At, b: At, corners_count: bool) -> bool {
    let (down, across) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    down <= 1 && across <= 1 && (corners_count || down + across <= 1)
}

impl<'a> NaiveModel<'a> {
    pub fn new(fixture: &'a Fixture) -> Self {
        let cells = |owner| {
            fixture.fleet(owner).ships().iter().map(|ship| ship.cells().map(at).collect()).collect()
        };
        let phase = if fixture.is_placed() { Phase::Playing } else { Phase::SetupP1 };
        Self {
            fixture,
            fleets: [Player::One, Player::Two].map(cells),
            shots: Default::default(),
            wasted: [0; 2],
            pending: false,
            turn: 0,
            phase,
            winner: None,
        }
    }

    fn is_all_hit(&self, by: usize, ship: &[At]) -> bool {
        !ship.is_empty() && ship.iter().all(|cell| self.shots[by].contains(cell))
    }

    fn wrecks(&self, by: usize) -> impl Iterator<Item = &Vec<At>> {
        let can_sink =
            |ship: &[At]| ship.len() > 1 || self.fixture.rules().preset != RuleSet::Scored;
        self.fleets[1 - by].iter().filter(move |ship| self.is_all_hit(by, ship) && can_sink(ship))
    }

    pub fn mark(&self, by: usize, cell: Cell) -> Mark {
        let cell = at(cell);
        let marks_water = self.fixture.rules().around_wreck == AroundWreck::Miss;
        let is_shot = self.shots[by].contains(&cell);
        if self.wrecks(by).any(|ship| ship.contains(&cell)) {
            Mark::Sunk
        } else if is_shot && self.fleets[1 - by].concat().contains(&cell) {
            Mark::Hit
        } else if is_shot
            || marks_water && self.wrecks(by).flatten().any(|&own| is_within(own, cell, true))
        {
            Mark::Miss
        } else {
            Mark::Unknown
        }
    }

    pub fn shots(&self, by: usize) -> usize {
        self.shots[by].len() + self.wasted[by]
    }

    pub fn act(&mut self, action: &Action) -> (ResultKind, Option<Reason>) {
        let is_setup = self.phase.is_setup();
        let rules = self.fixture.rules();
        let refused = |reason| (ResultKind::Refused, Some(reason));
        let result = match action {
            Action::Attack { .. } if self.phase == Phase::Finished => ResultKind::Ignored,
            Action::Attack { .. } if is_setup => return refused(Reason::WrongPhase),
            Action::Attack { by: Some(by), .. } if *by as usize != self.turn => {
                return refused(Reason::WrongTurn);
            }
            Action::Attack { at, .. } => return self.attack(self.fixture.cell(at)),
            Action::Place { .. } | Action::Ready if !is_setup => {
                return refused(Reason::WrongPhase);
            }
            Action::Place { ship, at, orientation } => return self.place(ship, at, *orientation),
            Action::Ready if self.fleets[self.turn].iter().any(Vec::is_empty) => {
                return refused(Reason::FleetIncomplete);
            }
            Action::Ready => {
                self.phase = if self.turn == 0 { Phase::SetupP2 } else { Phase::Playing };
                self.turn = 1 - self.turn;
                ResultKind::Ready
            }
            Action::End if rules.preset != RuleSet::Rounds => return refused(Reason::NotInRules),
            Action::End if self.phase != Phase::Playing => return refused(Reason::WrongPhase),
            Action::End => {
                self.winner = Some(match self.wrecks(0).count().cmp(&self.wrecks(1).count()) {
                    Ordering::Greater => Winner::One,
                    Ordering::Less => Winner::Two,
                    Ordering::Equal => Winner::Tie,
                });
                self.phase = Phase::Finished;
                ResultKind::Ended
            }
            Action::Reset => {
                *self = Self::new(self.fixture);
                ResultKind::Reset
            }
            Action::Tick if std::mem::take(&mut self.pending) => ResultKind::Announced,
            Action::Tick => ResultKind::Idle,
        };
        (result, None)
    }

    fn attack(&mut self, cell: Result<Cell, Reason>) -> (ResultKind, Option<Reason>) {
        let by = self.turn;
        let rules = self.fixture.rules();
        let (result, cost) = match cell {
            Err(_) => (ResultKind::Invalid, Some(rules.invalid_costs)),
            Ok(cell) if self.mark(by, cell) != Mark::Unknown => {
                (ResultKind::Repeat, Some(rules.repeat_costs))
            }
            Ok(cell) => {
                self.shots[by].push(at(cell));
                (ResultKind::from_word(self.mark(by, cell).word()).unwrap(), None)
            }
        };
        self.pending = true;
        if cost == Some(Cost::Shot) {
            self.wasted[by] += 1;
        }
        let keeps_turn = cost == Some(Cost::Nothing)
            || matches!(result, ResultKind::Hit | ResultKind::Sunk)
                && rules.after_hit == AfterHit::Again;
        if self.fleets[1 - by].iter().all(|ship| self.is_all_hit(by, ship)) {
            self.phase = Phase::Finished;
            self.winner =
                (rules.preset != RuleSet::Scored).then_some([Winner::One, Winner::Two][by]);
        } else if Some(self.shots(by) as u32) == rules.shot_budget {
            self.phase = Phase::Finished;
        } else if rules.two_players() && !keeps_turn {
            self.turn = 1 - by;
        }
        (result, cell.err())
    }

    fn place(
        &mut self,
        id: &str,
        start: &Coordinate,
        way: Orientation,
    ) -> (ResultKind, Option<Reason>) {
        let refused = |reason| (ResultKind::Refused, Some(reason));
        let ships = self.fixture.fleet(Player::Two).ships();
        let size = self.fixture.size();
        let Some(index) = ships.iter().position(|ship| &*ship.id == id) else {
            return refused(Reason::UnknownShip);
        };
        let (row, col) = match self.fixture.cell(start) {
            Ok(cell) => at(cell),
            Err(reason) => return (ResultKind::Invalid, Some(reason)),
        };
        let along = |n| if way == Orientation::Vertical { (row + n, col) } else { (row, col + n) };
        let cells: Vec<_> = (0..ships[index].length as i64).map(along).collect();
        let mut others = self.fleets[self.turn].clone();
        others.remove(index);
        let others = others.concat();
        let touching = self.fixture.rules().touching;
        let touches = |&own: &At| {
            others.iter().any(|&other| is_within(own, other, touching == Touching::Never))
        };
        if cells.iter().any(|&(row, col)| row >= size.rows() as i64 || col >= size.cols() as i64) {
            refused(Reason::OutOfBounds)
        } else if cells.iter().any(|cell| others.contains(cell)) {
            refused(Reason::Overlap)
        } else if touching != Touching::Allowed && cells.iter().any(touches) {
            refused(Reason::Touching)
        } else {
            self.fleets[self.turn][index] = cells;
            (ResultKind::Placed, None)
        }
    }
}
