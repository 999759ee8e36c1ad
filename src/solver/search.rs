//! Finds a legal fleet that explains some answers, or shows that there is none.
//!
//! It is an exact cover. Each candidate already agrees with the answers on its own cells, so what
//! is left is to cover every hit once, lay every ship, and keep the ships apart. The search takes
//! the hit with the fewest candidates, tries each, and drops the candidates that it rules out. When
//! no hit is left it does the same for the ships that nothing has hit. Since ships never overlap,
//! the number of ship cells that were not shot is known in advance, and that cuts most branches.
//!
//! On a large board a dead end may lie far from the choices being made, and be met again under each
//! of them. So a hit counts for more each time that it runs out of candidates, and the search starts
//! again now and then, with twice the allowance, which brings the real trouble to the top.
//!
//! The work is counted in candidates looked at, so the answer is the same on every machine. No fleet
//! is returned until the real machine has replayed the answers on it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::Claim;
use super::candidates::{Candidate, Candidates};
use super::claim::first_false;
use crate::game::{Cell, Fixture, Placement, Player};

const FIRST_ALLOWANCE: usize = 200_000;
/// A replay counts as this much work for each claim.
const REPLAY_WORK: usize = 50;

#[derive(Debug, Clone)]
pub enum Found {
    /// The fleet is given as a one-player fixture with its ships placed.
    Fleet(Arc<Fixture>),
    Impossible,
    Undecided,
}

impl Found {
    pub fn fleet(self) -> Option<Arc<Fixture>> {
        if let Self::Fleet(placed) = self { Some(placed) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// If its ships are placed, that fleet is the only one tried.
    pub fixture: &'a Fixture,
    pub claims: &'a [Claim],
    pub work: usize,
}

impl Search<'_> {
    /// This much work takes about a second.
    pub const FULL_WORK: usize = 100_000_000;

    pub fn run(self) -> Found {
        self.run_until(&mut |_| Continue(()), true)
    }

    /// Shows `visit` a fleet for each way to share out the hits among the ships, until it breaks.
    /// `Impossible` then means that it has seen them all.
    pub fn each(self, mut visit: impl FnMut(&Arc<Fixture>) -> ControlFlow<Found>) -> Found {
        self.run_until(&mut visit, false)
    }

    fn run_until(self, visit: Visit<'_>, takes_the_first: bool) -> Found {
        let ships = self.fixture.fleet(Player::Two).ships();
        let candidates = Candidates::new(self.fixture, self.claims);
        let mut state = State {
            search: self,
            candidates: &candidates,
            visit,
            takes_the_first,
            left: candidates.groups.iter().map(|group| group.ships.len()).collect(),
            laid: Vec::new(),
            dead_ends: vec![1; self.fixture.size().area()],
            work: 0,
        };
        if let Some(own) = ships.iter().map(|ship| ship.placement).collect::<Option<Vec<_>>>() {
            return state.offer(&own).break_value().unwrap_or(Found::Impossible);
        }
        let Some(unhit) = self.fixture.cells_to_hit().checked_sub(candidates.hits.len()) else {
            return Found::Impossible;
        };
        // Starting again would show `visit` the same fleets twice.
        let mut allowance = if takes_the_first { FIRST_ALLOWANCE } else { self.work };
        let mut work = self.work;
        while work > 0 {
            state.work = allowance.min(work);
            work -= state.work;
            allowance *= 2;
            match state.cover(&candidates.all, &candidates.hits, unhit) {
                Continue(()) => return Found::Impossible,
                Break(Found::Undecided) => {}
                Break(found) => return found,
            }
        }
        Found::Undecided
    }
}

type Visit<'a> = &'a mut dyn FnMut(&Arc<Fixture>) -> ControlFlow<Found>;

struct State<'a, 'v> {
    search: Search<'a>,
    candidates: &'a Candidates,
    visit: Visit<'v>,
    takes_the_first: bool,
    /// For each group, this many ships are still to be laid.
    left: Vec<usize>,
    laid: Vec<Candidate>,
    /// For each cell, this is one more than the number of times that it has had no candidate.
    dead_ends: Vec<usize>,
    work: usize,
}

impl State<'_, '_> {
    /// Lays ships over the `open` hits. `unhit` is how many unshot cells the ships left must take.
    fn cover(&mut self, live: &[Candidate], open: &[Cell], unhit: usize) -> ControlFlow<Found> {
        self.spend(live.len() + open.len())?;
        let size = self.search.fixture.size();
        let live: Vec<_> =
            live.iter().copied().filter(|it| usize::from(it.unhit) <= unhit).collect();
        if open.is_empty() {
            return match self.lay_unhit(&live)? {
                Some(fleet) => self.offer(&fleet),
                None => Continue(()),
            };
        }
        let mut counts = vec![0; size.area()];
        for candidate in live.iter().filter(|it| usize::from(it.unhit) < it.place.length()) {
            for cell in candidate.place.cells() {
                counts[size.index(cell)] += 1;
            }
        }
        let rank = |&hit: &Cell| (counts[size.index(hit)] << 20) / self.dead_ends[size.index(hit)];
        let Some(hit) = open.iter().copied().min_by_key(rank) else { return Continue(()) };
        if counts[size.index(hit)] == 0 {
            self.dead_ends[size.index(hit)] += 1;
        }
        if !self.can_take(&live, unhit) {
            return Continue(());
        }
        let mut choices: Vec<_> =
            live.iter().copied().filter(|it| it.place.contains(hit)).collect();
        choices.sort_by_key(|it| (it.unhit, std::cmp::Reverse(it.place.length())));
        for choice in choices {
            let open: Vec<_> =
                open.iter().copied().filter(|&it| !choice.place.contains(it)).collect();
            let unhit = unhit - usize::from(choice.unhit);
            self.with_ship_laid(choice, &live, |state, live| state.cover(live, &open, unhit))?;
        }
        Continue(())
    }

    /// Checks that each group has room, and that the remaining ships could cover exactly `unhit`
    /// unshot cells.
    fn can_take(&self, live: &[Candidate], unhit: usize) -> bool {
        let mut fewest = 0;
        let mut most = 0;
        let mut ships = 0;
        for group in live.chunk_by(|a, b| a.group == b.group) {
            let left = self.left[usize::from(group[0].group)].min(group.len());
            let counts = group.iter().map(|it| usize::from(it.unhit));
            fewest += left * counts.clone().min().unwrap_or(0);
            most += left * counts.max().unwrap_or(0);
            ships += left;
        }
        ships == self.left.iter().sum::<usize>() && (fewest..=most).contains(&unhit)
    }

    /// Finds room for the ships that nothing has hit. Any one way is as good as another.
    fn lay_unhit(&mut self, live: &[Candidate]) -> ControlFlow<Found, Option<Vec<Placement>>> {
        let groups = self.candidates.groups.iter().zip(&self.left);
        let needed = groups.map(|(group, left)| group.length * left).sum();
        if needed == 0 {
            return Continue(Some(self.fleet()));
        }
        self.spend(live.len())?;
        let scarcest = live.chunk_by(|a, b| a.group == b.group).min_by_key(|group| group.len());
        let Some(choices) = scarcest else { return Continue(None) };
        if !self.can_take(live, needed) {
            return Continue(None);
        }
        // Once a place has failed for one ship of a group, it has failed for them all.
        let first = live.partition_point(|it| it.group < choices[0].group);
        let mut live = live.to_vec();
        for _ in choices {
            self.spend(live.len())?;
            let choice = live.remove(first);
            if let found @ Some(_) = self.with_ship_laid(choice, &live, Self::lay_unhit)? {
                return Continue(found);
            }
        }
        Continue(None)
    }

    /// Goes on with one more ship laid, and the candidates that this leaves.
    fn with_ship_laid<T>(
        &mut self,
        choice: Candidate,
        live: &[Candidate],
        go_on: impl FnOnce(&mut Self, &[Candidate]) -> ControlFlow<Found, T>,
    ) -> ControlFlow<Found, T> {
        self.spend(live.len())?;
        self.left[usize::from(choice.group)] -= 1;
        self.laid.push(choice);
        let touching = self.search.fixture.rules().touching;
        let is_left = |it: &Candidate| {
            self.left[usize::from(it.group)] > 0 && !touching.too_close(it.place, choice.place)
        };
        let live: Vec<_> = live.iter().copied().filter(is_left).collect();
        let outcome = go_on(self, &live);
        self.laid.pop();
        self.left[usize::from(choice.group)] += 1;
        outcome
    }

    /// Returns the placements in the order in which the fixture lists its ships.
    fn fleet(&self) -> Vec<Placement> {
        let mut ships = Vec::new();
        for (index, group) in (0..).zip(&self.candidates.groups) {
            let places = self.laid.iter().filter(|it| it.group == index).map(|it| it.place);
            ships.extend(group.ships.iter().zip(places));
        }
        ships.sort_by_key(|&(ship, _)| ship);
        ships.into_iter().map(|(_, place)| place).collect()
    }

    fn offer(&mut self, fleet: &[Placement]) -> ControlFlow<Found> {
        let Search { fixture, claims, .. } = self.search;
        self.work = self.work.saturating_sub(REPLAY_WORK * claims.len());
        let placed = fixture.with_placements(fleet).map(Arc::new);
        match placed.filter(|placed| first_false(placed, claims).is_none()) {
            Some(placed) if self.takes_the_first => Break(Found::Fleet(placed)),
            Some(placed) => (self.visit)(&placed),
            // The candidates account for everything that depends on the fleet, except which water
            // is marked. If the machine objects to anything else, such as a shot after the end, no
            // other fleet would fix it.
            None if fixture.rules().marks_water() && self.candidates.has_doubtful_sinking => {
                Continue(())
            }
            None => Break(Found::Impossible),
        }
    }

    fn spend(&mut self, work: usize) -> ControlFlow<Found> {
        self.work = self.work.saturating_sub(work + 1);
        if self.work == 0 { Break(Found::Undecided) } else { Continue(()) }
    }
}
