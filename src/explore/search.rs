//! The breadth-first search. A state is stored as the move that first reached it and is rebuilt by
//! replaying, which costs a few bytes a state and gives shortest paths for free.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::invariants::{Invariant, Visit, cost};
use super::key_set::KeySet;
use super::machine::{Machine, Snapshot};
use super::space::{Space, Symmetry};
use super::witnesses::Situation;
use crate::game::{Action, CellSet, Cost, PerPlayer};

use crate::progress::Progress;

/// States are expanded in parallel this many at a time, and what they found is merged in order.
const BATCH: usize = 8192;
const CHUNK: usize = 256;

pub struct Exploration {
    pub symmetry: Symmetry,
    /// The number of distinct sets of shots that were covered. If the players place the ships, the
    /// sets are counted for each pair of fleets.
    pub board_states: BigUint,
    pub visited: usize,
    pub transitions: u64,
    /// Each invariant that fails, with a shortest way to break it.
    pub violations: Vec<(Invariant, Vec<Action>)>,
    /// Each kind of transition that was taken, with a shortest way to take it.
    pub situations: Vec<(Situation, Vec<Action>)>,
}

/// A probe taken in a state.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    probe: u32,
}

#[derive(Default)]
struct Findings {
    states: Vec<(u64, Edge)>,
    situations: Vec<(Situation, Edge)>,
    /// Each broken invariant has the state in which it broke, and the probe if a probe broke it.
    violations: BTreeMap<Invariant, (u32, Option<u32>)>,
}

struct Search<'a, M> {
    space: &'a Space<'a>,
    initial: (M, Snapshot),
    /// The edge by which each state after the first was reached, in order of discovery.
    arrivals: Vec<Edge>,
    seen: KeySet,
    is_known: Vec<bool>,
}

pub fn run<M: Machine>(space: &Space<'_>, machine: &M) -> Exploration {
    let initial = (machine.clone(), machine.snapshot(space.fixture));
    let mut seen = KeySet::default();
    seen.insert(space.key(machine.state()));
    let mut search = Search {
        space,
        initial,
        arrivals: Vec::new(),
        seen,
        is_known: vec![false; Situation::COUNT],
    };
    let mut situations = Vec::new();
    let mut violations = BTreeMap::new();
    let progress = Progress::new("States visited", space.estimated_states as usize);
    let mut visited = 0;
    while visited <= search.arrivals.len() {
        let end = (visited + BATCH).min(search.arrivals.len() + 1);
        let chunks = (visited..end)
            .into_par_iter()
            .step_by(CHUNK)
            .map(|start| search.expand(start..end.min(start + CHUNK)));
        for found in chunks.collect::<Vec<_>>() {
            for (key, edge) in found.states {
                if search.seen.insert(key) {
                    search.arrivals.push(edge);
                }
            }
            for (situation, edge) in found.situations {
                if !search.is_known[situation.index()] {
                    search.is_known[situation.index()] = true;
                    situations.push((situation, edge));
                }
            }
            for (invariant, place) in found.violations {
                violations.entry(invariant).or_insert(place);
            }
        }
        progress.advance(end - visited);
        visited = end;
    }
    Exploration {
        symmetry: space.symmetry,
        visited,
        transitions: visited as u64 * space.probes.len() as u64,
        violations: violations
            .into_iter()
            .map(|(invariant, (state, probe))| (invariant, search.actions(state, probe)))
            .collect(),
        situations: situations
            .iter()
            .map(|&(it, Edge { from, probe })| (it, search.actions(from, Some(probe))))
            .collect(),
        board_states: space.board_states(search.seen.into_keys()),
    }
}

impl<M: Machine> Search<'_, M> {
    fn arrival(&self, state: u32) -> Option<&Edge> {
        self.arrivals.get((state as usize).checked_sub(1)?)
    }

    /// Returns the probes that lead to a state, starting with the last.
    fn way_back(&self, state: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.arrival(state), |edge| self.arrival(edge.from))
            .map(|edge| edge.probe)
    }

    fn actions(&self, state: u32, then: Option<u32>) -> Vec<Action> {
        let probes: Vec<_> = then.into_iter().chain(self.way_back(state)).collect();
        probes.iter().rev().map(|&probe| self.space.probes[probe as usize].action.clone()).collect()
    }

    fn expand(&self, states: Range<usize>) -> Findings {
        let mut found = Findings::default();
        let mut after = self.initial.0.clone();
        let start = Walk {
            machine: self.initial.0.clone(),
            shots: PerPlayer::default(),
            wasted: PerPlayer::default(),
        };
        // Siblings come one after another, so the way to their parent is walked once.
        let mut parent = 0;
        let mut at_parent = start.clone();
        let mut here = start.clone();
        for from in states.start as u32..states.end as u32 {
            if let Some(arrival) = self.arrival(from) {
                if parent != arrival.from {
                    parent = arrival.from;
                    at_parent.restore(&start);
                    let way: Vec<_> = self.way_back(parent).collect();
                    for &probe in way.iter().rev() {
                        at_parent.take(self.space, probe);
                    }
                }
                here.restore(&at_parent);
                here.take(self.space, arrival.probe);
            }
            let machine = &here.machine;
            let shots = &here.shots;
            let visit = Visit {
                space: self.space,
                initial: &self.initial,
                machine,
                snapshot: machine.snapshot(self.space.fixture),
                shots,
                wasted: here.wasted,
            };
            visit.check_state(|invariant| {
                _ = found.violations.entry(invariant).or_insert((from, None))
            });
            self.try_every_probe(from, &visit, &mut after, &mut found);
        }
        found
    }

    fn try_every_probe(
        &self,
        from: u32,
        visit: &Visit<'_, M>,
        after: &mut M,
        found: &mut Findings,
    ) {
        let space = self.space;
        let before = visit.machine;
        for (number, probe) in (0..).zip(&space.probes) {
            after.clone_from(before);
            let outcome = after.play(space.fixture, probe);
            let edge = Edge { from, probe: number };
            let is_unchanged = !outcome.result.is_shot() && after.surely_looks_like(before);
            visit.check_transition(probe, outcome, after, is_unchanged, |invariant| {
                _ = found.violations.entry(invariant).or_insert((from, Some(number)))
            });
            let situation = Situation::of(space.fixture, before.state(), outcome, after.state());
            if !self.is_known[situation.index()] {
                found.situations.push((situation, edge));
            }
            if !is_unchanged || space.tells_announcements_apart() {
                let key = space.key(after.state());
                if !self.seen.contains(key) {
                    found.states.push((key, edge));
                }
            }
        }
    }
}

/// A machine, with the shots that it said it took. They are never cleared, because no shortest path
/// holds a reset.
#[derive(Clone)]
struct Walk<M> {
    machine: M,
    shots: PerPlayer<CellSet>,
    wasted: PerPlayer<u32>,
}

impl<M: Machine> Walk<M> {
    fn restore(&mut self, source: &Self) {
        self.machine.clone_from(&source.machine);
        self.shots = source.shots;
        self.wasted = source.wasted;
    }

    fn take(&mut self, space: &Space<'_>, probe: u32) {
        let probe = &space.probes[probe as usize];
        let shooter = self.machine.state().turn();
        let outcome = self.machine.play(space.fixture, probe);
        if outcome.result.is_shot()
            && let Some(cell) = probe.cell()
        {
            self.shots[shooter].insert(cell);
        }
        if cost(space.fixture.rules(), probe, outcome) == Some(Cost::Shot) {
            self.wasted[shooter] += 1;
        }
    }
}
