//! Derives from a state the counters, the marks, the winner and what each player may see.

use std::cmp::Ordering;

use super::{
    Cell, CellSet, Event, Fleet, Keyword, Mark, Phase, Placement, Player, Rules, Ship, ShipId,
    ShipIndex, State, Winner, keywords,
};

keywords! {
    pub enum Counter {
        Shots = "shots",
        Hits = "hits",
        Sunk = "sunk",
        Remaining = "remaining",
        Points = "points",
        ShotsLeft = "shots_left",
    }
}

impl Counter {
    pub fn exists_in(self, rules: Rules) -> bool {
        match self {
            Self::Points => rules.scoring.is_some(),
            Self::ShotsLeft => rules.shot_budget.is_some(),
            _ => true,
        }
    }

    pub fn of(rules: Rules) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |counter| counter.exists_in(rules))
    }
}

/// The counters of one player's attack on the other fleet. A counter that the rules lack is `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Counters([Option<i32>; 6]);

impl std::ops::Index<Counter> for Counters {
    type Output = Option<i32>;

    fn index(&self, counter: Counter) -> &Option<i32> {
        &self.0[counter as usize]
    }
}

impl std::ops::IndexMut<Counter> for Counters {
    fn index_mut(&mut self, counter: Counter) -> &mut Option<i32> {
        &mut self.0[counter as usize]
    }
}

impl Counters {
    pub fn iter(&self) -> impl Iterator<Item = (Counter, i32)> {
        Counter::ALL.iter().filter_map(|&counter| Some((counter, self[counter]?)))
    }
}

/// An attacker's shots, by their mark. The three sets share no cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks {
    pub misses: CellSet,
    pub hits: CellSet,
    pub sunk: CellSet,
}

impl Marks {
    pub fn at(&self, cell: Cell) -> Mark {
        if self.misses.contains(cell) {
            Mark::Miss
        } else if self.hits.contains(cell) {
            Mark::Hit
        } else if self.sunk.contains(cell) {
            Mark::Sunk
        } else {
            Mark::Unknown
        }
    }
}

/// An enemy ship as the attacker knows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EnemyShip {
    pub id: ShipId,
    pub length: usize,
    /// The ship's placement, which the attacker learns only when it sinks.
    pub wreck: Option<Placement>,
}

/// The attacker's view of the enemy's board. It is built from shots alone, so it cannot carry an
/// unhit enemy cell.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnemyView {
    pub marks: Marks,
    pub ships: Vec<EnemyShip>,
}

/// What one new shot adds to the shooter's [`EnemyView`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShotResult {
    Miss(Cell),
    Hit(Cell),
    Sunk(Placement),
}

/// All that one player may see: their own board, and their own shots at the other.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    pub fleet: Fleet,
    pub incoming: Marks,
    pub enemy: EnemyView,
}

impl State {
    pub fn is_sunk(&self, rules: Rules, by: Player, ship: &Ship) -> bool {
        rules.can_sink(ship.length) && ship.hits(self.shots(by)) == ship.length
    }

    #[inline(always)]
    pub fn mark(&self, rules: Rules, by: Player, cell: Cell) -> Mark {
        if !self.shots(by).contains(cell) {
            let is_marked =
                rules.marks_water() && self.around_wrecks(rules, by, None).contains(cell);
            return if is_marked { Mark::Miss } else { Mark::Unknown };
        }
        match self.fleet(by.other()).ship_at(cell) {
            None => Mark::Miss,
            Some(ship) if self.is_sunk(rules, by, ship) => Mark::Sunk,
            Some(_) => Mark::Hit,
        }
    }

    pub fn marks(&self, rules: Rules, by: Player) -> Marks {
        let shots = *self.shots(by);
        let enemy = self.fleet(by.other());
        let wrecks = enemy.ships().iter().filter(|ship| self.is_sunk(rules, by, ship));
        let sunk = wrecks.flat_map(Ship::cells).collect();
        let mut misses = shots - *enemy.occupied();
        if rules.marks_water() {
            misses = misses | self.around_wrecks(rules, by, None);
        }
        Marks { misses, hits: (shots & *enemy.occupied()) - sunk, sunk }
    }

    /// Returns the cells that this ship's sinking marks as water and that were not marked already.
    /// The answer is the same just before the sinking shot and just after it.
    pub fn water_marked_by(&self, rules: Rules, ship: ShipIndex) -> CellSet {
        if !rules.marks_water() {
            return CellSet::default();
        }
        let Some(wreck) = self.ship(ship).placement else { return CellSet::default() };
        let by = ship.owner.other();
        wreck.surroundings(self.size) - *self.shots(by) - self.around_wrecks(rules, by, Some(wreck))
    }

    fn around_wrecks(&self, rules: Rules, by: Player, except: Option<Placement>) -> CellSet {
        let ships = self.fleet(by.other()).ships().iter();
        let wrecks = ships.filter(|ship| ship.placement != except && self.is_sunk(rules, by, ship));
        wrecks
            .filter_map(|ship| ship.placement)
            .fold(CellSet::default(), |all, wreck| all | wreck.surroundings(self.size))
    }

    /// Counts the placed enemy ships that have an unhit cell.
    pub fn remaining(&self, by: Player) -> usize {
        let afloat =
            |ship: &&Ship| ship.placement.is_some() && ship.hits(self.shots(by)) < ship.length;
        self.fleet(by.other()).ships().iter().filter(afloat).count()
    }

    pub fn counters(&self, rules: Rules, by: Player) -> Counters {
        let enemy = self.fleet(by.other()).ships();
        let shots = self.shots_spent(by) as usize;
        let hits = enemy.iter().map(|ship| ship.hits(self.shots(by))).sum();
        let sunk = enemy.iter().filter(|ship| self.is_sunk(rules, by, ship)).count();

        let points = rules.scoring.map(|scoring| {
            hits * usize::from(scoring.per_hit) + sunk * usize::from(scoring.per_sinking)
        });
        let shots_left = rules.shot_budget.map(|budget| (budget as usize).saturating_sub(shots));
        let values =
            [Some(shots), Some(hits), Some(sunk), Some(self.remaining(by)), points, shots_left];
        Counters(values.map(|value| value.map(|count| count as i32)))
    }

    pub fn winner(&self, rules: Rules) -> Option<Winner> {
        if self.phase() != Phase::Finished || !rules.has_winner {
            return None;
        }
        // The finishing shot leaves the turn with the shooter.
        if self.remaining(self.turn()) == 0 {
            return Some(self.turn().into());
        }
        // Otherwise the referee ended it, or the shots ran out.
        rules.referee_may_end.then(|| self.leader(rules))
    }

    /// Returns the player who has more points, or a tie.
    pub(super) fn leader(&self, rules: Rules) -> Winner {
        let points = |player| self.counters(rules, player)[Counter::Points];
        match points(Player::One).cmp(&points(Player::Two)) {
            Ordering::Greater => Winner::One,
            Ordering::Less => Winner::Two,
            Ordering::Equal => Winner::Tie,
        }
    }

    pub fn enemy_view(&self, rules: Rules, by: Player) -> EnemyView {
        let enemy_ship = |ship: &Ship| EnemyShip {
            id: ship.id.clone(),
            length: ship.length,
            wreck: if self.is_sunk(rules, by, ship) { ship.placement } else { None },
        };
        let ships = self.fleet(by.other()).ships().iter().map(enemy_ship).collect();
        EnemyView { marks: self.marks(rules, by), ships }
    }

    /// Returns `None` unless the events are those of a new shot by this player. They must be the
    /// latest events.
    pub fn shot_result(&self, shooter: Player, events: &[Event]) -> Option<ShotResult> {
        match *events {
            [Event::ShotMissed { by, cell }, ..] if by == shooter => Some(ShotResult::Miss(cell)),
            [_, Event::ShipSunk { by, ship }, ..] if by == shooter => {
                self.ship(ship).placement.map(ShotResult::Sunk)
            }
            [Event::ShipHit { by, cell, .. }, ..] if by == shooter => Some(ShotResult::Hit(cell)),
            _ => None,
        }
    }

    pub fn view(&self, rules: Rules, player: Player) -> View {
        View {
            fleet: self.fleet(player).clone(),
            incoming: self.marks(rules, player.other()),
            enemy: self.enemy_view(rules, player),
        }
    }
}
