//! The space to search: its actions, its size, and an exact key for each state.
//!
//! A 6×6 board has 2^36 shot sets, far too many to visit. But the rules treat every cell of water
//! alike, so two states that have hit the same ship cells and missed equally often behave the same,
//! and one can stand for all. That is the symmetry: a key holds the ship cells one by one, and of
//! the water only a count. Marked water breaks it, since it then matters where a miss lies.
//!
//! Without a budget, shots can be wasted without end. No rule looks at how many, so a key holds
//! only whether there were any.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::explore::probes::probes;
use crate::game::{
    Action, AfterHit, Cell, Cost, Fixture, Game, Move, Player, ResultKind, Ship, State,
};

/// This many transitions take a few minutes.
const MOST_TRANSITIONS: f64 = 5e9;
/// A typical position has about this many pairs of a pending and an announced result.
const ANNOUNCEMENTS: f64 = 25.0;
/// The high bits of a key hold the phase, the turn and the announcement. The wasted shots follow,
/// and then the boards.
const FLAG_BITS: u32 = 11;
const WATER_COUNT_BITS: u32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// States that differ only in which water cells were shot are one class.
    Water,
    /// Every shot set is visited, each with the first announcement that it is reached with.
    None,
}

#[derive(Debug)]
pub struct TooLarge {
    pub estimated_states: f64,
    pub most_states: f64,
}

pub struct Probe {
    pub action: Action,
    pub request: Move,
}

impl Probe {
    pub const TICK: Self = Self { action: Action::Tick, request: Move::Tick };

    pub fn cell(&self) -> Option<Cell> {
        if let Move::Attack { at, .. } = self.request { at.ok() } else { None }
    }
}

pub struct Space<'a> {
    pub fixture: &'a Arc<Fixture>,
    pub symmetry: Symmetry,
    pub probes: Vec<Probe>,
    pub estimated_states: f64,
    /// The bits in a key for one ship's placement. This is zero if the fixture places the ships.
    placement_bits: u32,
    /// The most wasted shots that a key tells apart.
    most_wasted: u32,
}

impl<'a> Space<'a> {
    pub fn new(fixture: &'a Arc<Fixture>, symmetry: Symmetry) -> Result<Self, TooLarge> {
        let placement_bits =
            if fixture.is_placed() { 0 } else { (2 * fixture.size().area()).ilog2() + 1 };
        let rules = fixture.rules();
        let symmetry = if rules.marks_water() { Symmetry::None } else { symmetry };
        let most_wasted = if rules.can_waste_shots() { rules.shot_budget.unwrap_or(1) } else { 0 };
        let mut space = Self {
            fixture,
            symmetry,
            probes: Vec::new(),
            estimated_states: 0.0,
            placement_bits,
            most_wasted,
        };
        space.estimated_states = space.estimate();
        let cells = Vec::from_iter(fixture.size().cells());
        let game = Game::new(fixture.clone());
        space.probes = probes(fixture, &cells)
            .into_iter()
            .map(|action| Probe { request: game.read(&action), action })
            .collect();
        let most_states = MOST_TRANSITIONS / space.probes.len() as f64;
        if space.estimated_states > most_states || space.key_bits() > u64::BITS as usize {
            return Err(TooLarge { estimated_states: space.estimated_states, most_states });
        }
        Ok(space)
    }

    fn enemy(&self, player: Player) -> &[Ship] {
        self.fixture.fleet(player.other()).ships()
    }

    /// Returns how many of a player's target cells are told apart, and how many are
    /// interchangeable.
    fn split(&self, player: Player) -> (usize, usize) {
        let area = self.fixture.size().area();
        let distinct = if self.symmetry == Symmetry::Water {
            self.enemy(player).iter().map(|ship| ship.length).sum()
        } else {
            area
        };
        (distinct, area - distinct)
    }

    fn wasted_bits(&self) -> u32 {
        u32::BITS - self.most_wasted.leading_zeros()
    }

    fn key_bits(&self) -> usize {
        (FLAG_BITS + 2 * self.wasted_bits()) as usize + self.board_bits()
    }

    fn board_bits(&self) -> usize {
        let water = if self.symmetry == Symmetry::Water { WATER_COUNT_BITS as usize } else { 0 };
        let side = |&player: &Player| {
            self.enemy(player).len() * self.placement_bits as usize + self.split(player).0 + water
        };
        self.fixture.rules().players().iter().map(side).sum::<usize>()
    }

    /// Two states have the same key exactly when they are in the same class. A key is not a hash,
    /// so there are no collisions.
    pub fn key(&self, state: &State) -> u64 {
        let size = self.fixture.size();
        let mut key = self.flags(state);
        let mut push = |value: usize, bits: u32| key = key << bits | value as u64;
        if self.most_wasted > 0 {
            for player in [Player::One, Player::Two] {
                push(state.wasted(player).min(self.most_wasted) as usize, self.wasted_bits());
            }
        }
        for &player in self.fixture.rules().players() {
            let ships = state.fleet(player.other()).ships();
            let shots = state.shots(player);
            if self.placement_bits > 0 {
                for ship in ships {
                    let number = ship
                        .placement
                        .map(|at| 2 * size.index(at.start()) + at.orientation() as usize + 1);
                    push(number.unwrap_or(0), self.placement_bits);
                }
            }
            if self.symmetry == Symmetry::None {
                for row in 0..size.rows() {
                    push(shots.row(row) as usize, size.cols() as u32);
                }
                continue;
            }
            let mut water = shots.len();
            for ship in ships {
                let hits = ship
                    .cells()
                    .fold(0_usize, |hits, cell| hits << 1 | usize::from(shots.contains(cell)));
                water -= hits.count_ones() as usize;
                push(hits, ship.length as u32);
            }
            push(water, WATER_COUNT_BITS);
        }
        key
    }

    pub fn tells_announcements_apart(&self) -> bool {
        self.symmetry == Symmetry::Water
    }

    fn flags(&self, state: &State) -> u64 {
        let announced = |result: Option<ResultKind>| match result {
            Some(result) if self.tells_announcements_apart() => result as u64 + 1,
            _ => 0,
        };
        (state.phase() as u64) << 9
            | (state.turn() as u64) << 8
            | announced(state.pending()) << 4
            | announced(state.feedback())
    }

    /// Counts the sets of shots that these keys stand for in all.
    pub fn board_states(&self, keys: impl Iterator<Item = u64>) -> BigUint {
        let boards = (1 << self.board_bits()) - 1;
        let mut keys: Vec<_> = keys.map(|key| key & boards).collect();
        keys.sort_unstable();
        keys.dedup();
        if self.symmetry == Symmetry::None {
            return keys.len().into();
        }
        // The last player's fields are lowest in a key.
        let players = self.fixture.rules().players().iter().rev();
        let sides: Vec<_> = players
            .map(|&player| {
                (
                    binomials(self.split(player).1),
                    self.split(player).0 + self.enemy(player).len() * self.placement_bits as usize,
                )
            })
            .collect();
        let members = |mut key: u64| {
            let ways = sides.iter().map(|(binomials, other_bits)| {
                let water = key as usize % (1 << WATER_COUNT_BITS);
                key = key >> WATER_COUNT_BITS >> other_bits;
                &binomials[water]
            });
            ways.product::<BigUint>()
        };
        keys.into_iter().map(members).sum()
    }

    /// Estimates the states as an upper bound on the positions, times the usual number of
    /// announcements.
    fn estimate(&self) -> f64 {
        let rules = self.fixture.rules();
        let size = self.fixture.size();
        let by_shots = |player| {
            let (distinct, water) = self.split(player);
            let mut classes = vec![0.0; size.area() + 1];
            let mut ways = 1.0;
            for hits in 0..=distinct {
                for count in &mut classes[hits..=hits + water] {
                    *count += ways;
                }
                ways *= (distinct - hits) as f64 / (hits + 1) as f64;
            }
            classes.truncate(rules.shot_budget.map_or(usize::MAX, |budget| budget as usize + 1));
            classes
        };
        let first = by_shots(Player::One);
        let has_loose_turns = [rules.repeat_costs, rules.invalid_costs] != [Cost::Nothing; 2]
            || rules.after_hit == AfterHit::Again;
        let positions = if !rules.two_players() {
            first.iter().sum()
        } else if has_loose_turns {
            4.0 * first.iter().sum::<f64>() * by_shots(Player::Two).iter().sum::<f64>()
        } else {
            // In strict turns, player 2 has had as many shots as player 1, or one fewer.
            by_shots(Player::Two)
                .iter()
                .enumerate()
                .map(|(shots, ways)| ways * first[shots..].iter().take(2).sum::<f64>())
                .sum()
        };
        let unplaced = self.enemy(Player::One).iter().filter(|ship| ship.placement.is_none());
        let layouts: f64 =
            unplaced.map(|ship| size.placements(ship.length).count() as f64).product();
        positions
            * f64::from(self.most_wasted + 1).powi(rules.players().len() as i32)
            * layouts
            * layouts
            * if self.symmetry == Symmetry::Water { ANNOUNCEMENTS } else { 1.0 }
    }
}

/// Returns the number of ways to choose `k` things from `n`, for each `k`.
fn binomials(n: usize) -> Vec<BigUint> {
    let mut row = vec![BigUint::from(1_u8)];
    for k in 0..n {
        row.push(&row[k] * (n - k) / (k + 1));
    }
    row
}
