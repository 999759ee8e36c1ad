//! The breadth-first search. A state is stored as the move that first reached it and is rebuilt by
//! replaying, which costs a few bytes a state and gives shortest paths for free.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::invariants::Visit;
use super::machine::{Machine, Sight};
use super::space::Space;
use super::{Exploration, Invariant, Situation};
use crate::analysis::coverage::Transition;
use crate::game::{Action, CellSet, PerPlayer, Phase};
use crate::progress::Progress;

/// States are expanded in parallel this many at a time, and what they found is merged in order.
const BATCH: usize = 8192;
const CHUNK: usize = 256;

/// A probe taken in a state.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    probe: u32,
}

#[derive(Default)]
struct Found {
    states: Vec<(u64, Edge)>,
    situations: Vec<(Situation, Edge)>,
    /// In a state, or across a probe taken there.
    violations: BTreeMap<Invariant, (u32, Option<u32>)>,
}

struct Search<'a, M> {
    space: &'a Space<'a>,
    initial: (M, Sight),
    /// How each state but the first was reached, in order of discovery.
    arrivals: Vec<Edge>,
    seen: FxHashSet<u64>,
    is_known: Vec<bool>,
}

pub fn run<M: Machine>(space: &Space<'_>, machine: &M) -> Exploration {
    let (initial, seen) = (
        (machine.clone(), machine.sight(space.fixture)),
        FxHashSet::from_iter([space.key(machine.state())]),
    );
    let mut search = Search {
        space,
        initial,
        arrivals: Vec::new(),
        seen,
        is_known: vec![false; Situation::COUNT],
    };
    let (mut situations, mut violations) = (Vec::new(), BTreeMap::new());
    let (progress, mut visited) =
        (Progress::new("Exploring, of at most about", space.estimated_states as usize), 0);
    while visited <= search.arrivals.len() {
        let end = (visited + BATCH).min(search.arrivals.len() + 1);
        let chunks = (visited..end)
            .into_par_iter()
            .step_by(CHUNK)
            .map(|start| search.expand(start..end.min(start + CHUNK)));
        for found in chunks.collect::<Vec<_>>() {
            search.arrivals.extend(
                found
                    .states
                    .iter()
                    .filter(|(key, _)| search.seen.insert(*key))
                    .map(|&(_, edge)| edge),
            );
            situations.extend(
                found
                    .situations
                    .iter()
                    .filter(|(it, _)| !std::mem::replace(&mut search.is_known[it.index()], true)),
            );
            found
                .violations
                .into_iter()
                .for_each(|(invariant, place)| _ = violations.entry(invariant).or_insert(place));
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
        board_states: space.board_states(search.seen.into_iter().collect()),
    }
}

impl<M: Machine> Search<'_, M> {
    /// The probes that lead to a state, last first.
    fn way_back(&self, state: u32) -> impl Iterator<Item = u32> {
        let arrival = |state: u32| self.arrivals.get((state as usize).checked_sub(1)?);
        std::iter::successors(arrival(state), move |edge| arrival(edge.from)).map(|edge| edge.probe)
    }

    fn actions(&self, state: u32, then: Option<u32>) -> Vec<Action> {
        let probes: Vec<_> = then.into_iter().chain(self.way_back(state)).collect();
        probes.iter().rev().map(|&probe| self.space.probes[probe as usize].action.clone()).collect()
    }

    fn expand(&self, states: Range<usize>) -> Found {
        let (space, mut found, mut way) = (self.space, Found::default(), Vec::new());
        let (mut machine, mut after) = (self.initial.0.clone(), self.initial.0.clone());
        for from in states.start as u32..states.end as u32 {
            way.splice(.., self.way_back(from));
            let shots = self.replay(&mut machine, &way);
            let visit = Visit {
                space,
                initial: &self.initial,
                machine: &machine,
                sight: machine.sight(space.fixture),
                shots,
            };
            visit.check_state(|invariant| {
                _ = found.violations.entry(invariant).or_insert((from, None))
            });
            let own_key = space.key(machine.state());
            for (number, probe) in (0..).zip(&space.probes) {
                after.clone_from(&machine);
                let (outcome, edge) =
                    (after.play(space.fixture, probe), Edge { from, probe: number });
                visit.check_transition(probe, outcome, &after, |invariant| {
                    _ = found.violations.entry(invariant).or_insert((from, Some(number)))
                });
                let (phase, next) = (visit.sight.phase, after.state().phase());
                let winner = (phase != next && next == Phase::Finished)
                    .then(|| after.state().winner(space.fixture.rules()))
                    .flatten();
                let situation = Situation {
                    transition: Transition::new(phase, outcome),
                    next,
                    winner,
                    was_pending: machine.state().pending().is_some(),
                };
                if !self.is_known[situation.index()] {
                    found.situations.push((situation, edge));
                }
                let key = space.key(after.state());
                if key != own_key && !self.seen.contains(&key) {
                    found.states.push((key, edge));
                }
            }
        }
        found
    }

    /// Returns the shots that the machine said it took. No shortest way holds a reset.
    fn replay(&self, machine: &mut M, way_back: &[u32]) -> PerPlayer<CellSet> {
        machine.clone_from(&self.initial.0);
        let mut shots = PerPlayer::<CellSet>::default();
        for &probe in way_back.iter().rev() {
            let (probe, shooter) = (&self.space.probes[probe as usize], machine.state().turn());
            if let (true, Some(cell)) =
                (machine.play(self.space.fixture, probe).result.is_shot(), probe.cell())
            {
                shots[shooter].insert(cell);
            }
        }
        shots
    }
}
