//! Chooses shots at a hidden fleet. A computer may be shooting back, so they have to be good ones.
//!
//! A hunter is told where each wreck lies, but a program says at most that something sank, so the
//! wreck is guessed from the run of hits. A wrong guess wastes some shots and does no other harm: no
//! verdict rests on it.

use rand::seq::IteratorRandom;

use crate::game::{Cell, CellSet, Fixture, Game, Placement, Player, ResultKind, ShotResult, Size};
use crate::opponent::{Hunter, Random, Strategy};
use crate::solver::Claim;

pub struct Targeting {
    size: Size,
    hunter: Hunter,
    /// These cells were fired at, whatever came of it.
    shot: CellSet,
    /// These hits are in no wreck.
    open: CellSet,
    /// These are the lengths of the ships that are in no wreck.
    afloat: Vec<usize>,
    /// These cells are left until there is nothing else to shoot.
    avoided: CellSet,
}

impl Targeting {
    pub fn new(fixture: &Fixture, avoided: CellSet) -> Self {
        let (size, view) =
            (fixture.size(), Game::new(fixture.clone().into()).view(Player::One).enemy);
        let mut hunter = Hunter::new(Strategy::Density, size, fixture.rules(), &view);
        for cell in avoided.iter() {
            hunter.learn(ShotResult::Miss(cell));
        }
        let (shot, open) = Default::default();
        Self {
            size,
            hunter,
            shot,
            open,
            afloat: view.ships.iter().map(|it| it.length).collect(),
            avoided,
        }
    }

    pub fn next(&mut self, random: &mut Random) -> Option<Cell> {
        self.hunter.aim(random).or_else(|| (self.avoided - self.shot).iter().choose(random))
    }

    /// Returns whether the cell has not been shot, and is not marked water.
    pub fn is_new(&self, cell: Cell) -> bool {
        !self.shot.contains(cell) && (self.avoided.contains(cell) || !self.hunter.has_tried(cell))
    }

    pub fn has_hit_beside(&self, cell: Cell) -> bool {
        self.size.neighbours(cell).any(|it| self.open.contains(it))
    }

    /// Returns a ship that now seems to have sunk. `claim` is `None` if the shot was not taken.
    pub fn learn(&mut self, cell: Cell, claim: Option<&Claim>) -> Option<Placement> {
        self.shot.insert(cell);
        if self.hunter.has_tried(cell) {
            return None;
        }
        let Some(hit) = claim.filter(|claim| claim.is_hit()) else {
            self.hunter.learn(ShotResult::Miss(cell));
            return self.sink(self.silent_wreck()?);
        };
        self.hunter.learn(ShotResult::Hit(cell));
        self.open.insert(cell);
        let wreck = match hit.results.only() {
            Some(ResultKind::Sunk) => {
                self.possible_wrecks().filter(|it| it.contains(cell)).max_by_key(|it| it.length())
            }
            Some(_) => None,
            None => self.silent_wreck(),
        };
        self.sink(wreck?)
    }

    fn possible_wrecks(&self) -> impl Iterator<Item = Placement> {
        let lengths = if self.open.len() > 0 { &self.afloat[..] } else { &[] };
        let ships = lengths.iter().flat_map(|&length| self.size.placements(length));
        ships.filter(|ship| ship.cells().all(|it| self.open.contains(it)))
    }

    /// Returns a ship that must have sunk, though the program did not say so.
    fn silent_wreck(&self) -> Option<Placement> {
        self.possible_wrecks().find(|&ship| self.cannot_be_longer(ship))
    }

    fn sink(&mut self, wreck: Placement) -> Option<Placement> {
        self.afloat.swap_remove(self.afloat.iter().position(|&length| length == wreck.length())?);
        self.open = self.open - wreck.cells().collect();
        self.hunter.learn(ShotResult::Sunk(wreck));
        Some(wreck)
    }

    fn cannot_be_longer(&self, ship: Placement) -> bool {
        let is_in_line = |cell: &Cell| {
            let (first, last) = (ship.start(), ship.end());
            [Cell::row, Cell::col]
                .iter()
                .any(|axis| [first, last].iter().all(|&end| axis(end) == axis(*cell)))
        };
        let mut ends = ship.surroundings(self.size).iter().filter(is_in_line);
        self.afloat.iter().all(|&length| length <= ship.length())
            || ends.all(|end| self.hunter.has_tried(end) && !self.open.contains(end))
    }
}
