use std::collections::BTreeSet;
use std::path::Path;

use super::machine::{Machine, Snapshot};
use super::space::Probe;
use super::*;
use crate::diagnose::faults::{self, Fault};
use crate::driver::Start;
use crate::format::{Expectations, scenarios_in};
use crate::game::{Game, Keyword, Mark, Marks, Outcome, PerPlayer, Player, ResultKind};
use crate::scenario::{FixtureFile, Observation, Symbols};
use crate::source::Source;
use crate::verify::coverage::{Transition, allowed};
use crate::verify::{JudgingPolicy, Verdict, run_scenario};

use num_bigint::BigUint;

const HUNT: &str = "board: {rows: 2, cols: 3}, ships: [{id: a, length: 2, cells: [[0, 0], [0, 1]]}, {id: b, length: 1, cells: [[1, 2]]}]";
const SMALL: &[&str] = &[
    HUNT,
    "board: {rows: 1, cols: 1}, ships: [{id: a, length: 1, cells: [[0, 0]]}]",
    "board: {rows: 1, cols: 3}, ships: [{id: a, length: 3, at: [0, 0], orientation: horizontal}]",
    "rules: scored, board: {rows: 2, cols: 4}, ships: [{id: a, length: 2, cells: [A1, A2]}, {id: b, length: 1, cells: [B4]}]",
    "rules: scored, board: {rows: 1, cols: 8}, ships: [{id: a, length: 7, at: A1, orientation: horizontal}]",
    "rules: scored, board: {rows: 1, cols: 2}, ships: [{id: a, length: 1, cells: [A1]}]",
    "rules: duel, board: {rows: 1, cols: 4}, ships: [{id: a, length: 2}]",
    "rules: duel, board: {rows: 1, cols: 3}, ships: [{id: a, length: 1}, {id: b, length: 1}]",
    "rules: duel, board: {rows: 2, cols: 2}, fleets: {p1: [{id: a, length: 1, cells: [[0, 0]]}], p2: [{id: b, length: 2, cells: [[1, 0], [1, 1]]}]}",
    "rules: rounds, board: {rows: 1, cols: 3}, ships: [{id: a, length: 1}]",
    "rules: rounds, board: {rows: 2, cols: 2}, fleets: {p1: [{id: a, length: 1, cells: [A1]}, {id: b, length: 1, cells: [B2]}], p2: [{id: a, length: 2, cells: [B1, B2]}]}",
    "house: {shots: 4, repeat_costs: shot, invalid_costs: shot}, board: {rows: 2, cols: 3}, ships: [{id: a, length: 2, cells: [[0, 0], [0, 1]]}, {id: b, length: 1, cells: [[1, 2]]}]",
    "house: {shots: 1, invalid_costs: shot}, board: {rows: 1, cols: 3}, ships: [{id: a, length: 2, cells: [[0, 0], [0, 1]]}]",
    MARKED,
    AGAIN,
    "rules: rounds, house: {repeat_costs: shot, invalid_costs: turn}, board: {rows: 1, cols: 3}, ships: [{id: a, length: 2}]",
];
const MARKED: &str = "house: {touching: never, around_wreck: miss, repeat_costs: shot}, board: {rows: 2, cols: 4}, ships: [{id: a, length: 2, cells: [[0, 0], [1, 0]]}, {id: b, length: 1, cells: [[1, 3]]}]";
const AGAIN: &str = "rules: duel, house: {touching: corners, after_hit: again}, board: {rows: 1, cols: 3}, ships: [{id: a, length: 1}, {id: b, length: 1}]";

fn fixture(text: &str) -> Arc<FixtureFile> {
    let source = Source::new(Path::new("test.yaml"), format!("fixture: {{{text}}}\nmanual: x"));
    scenarios_in(source, Expectations::Required).unwrap().remove(0).fixture.clone()
}

#[test]
fn both_modes_agree_and_take_exactly_the_transitions_that_coverage_allows() {
    for text in SMALL {
        let fixture = fixture(text).validated.clone().unwrap();
        let [classes, sets] =
            [Symmetry::Water, Symmetry::None].map(|symmetry| explore(&fixture, symmetry).unwrap());
        assert_eq!(classes.board_states, sets.board_states, "{text}");
        assert_eq!((classes.violations.len(), sets.violations.len()), (0, 0), "{text}");
        let taken: BTreeSet<_> =
            classes.situations.iter().map(|(situation, _)| situation.transition).collect();
        // Marked water rules out symmetry, and each position then has only one announcement.
        let is_compared = |it: &Transition| {
            !fixture.rules().marks_water()
                || ![ResultKind::Idle, ResultKind::Announced].contains(&it.result)
        };
        let allowed: BTreeSet<_> = allowed(&fixture).into_iter().filter(is_compared).collect();
        assert_eq!(allowed, taken.into_iter().filter(is_compared).collect(), "{text}");
    }
}

#[test]
fn counts_are_those_worked_out_from_the_rules() {
    let count =
        |text| explore(fixture(text).valid().unwrap(), Symmetry::Water).unwrap().board_states;
    // Any set of cells can be shot, by leaving a ship cell for last.
    assert_eq!(count(HUNT), BigUint::from(1_u8) << 6);
    assert_eq!(
        count("board: {rows: 9, cols: 9}, ships: [{id: a, length: 1, cells: [[0, 0]]}]"),
        BigUint::from(1_u8) << 81
    );
    // Every subset of the 8 cells can be shot, except the 8 of size seven and the one of size
    // eight.
    assert_eq!(count(SMALL[3]), BigUint::from(256_u32 - 8 - 1));
}

/// A faulty target, rebuilt for each move, beside the real machine that says which state it is in.
#[derive(Clone)]
struct Faulty {
    fault: &'static Fault,
    file: Arc<FixtureFile>,
    actions: Vec<Action>,
    real: Game,
    seen: Observation,
}

impl Machine for Faulty {
    fn play(&mut self, _: &Fixture, probe: &Probe) -> Outcome {
        self.actions.push(probe.action.clone());
        self.real.act(&probe.action);
        let mut target = faults::machine_with([self.fault]);
        assert!(matches!(target.start(&self.file.setup, None), Ok(Start::Started(_))));
        for action in &self.actions {
            self.seen = target.act(action, None).unwrap().unwrap();
        }
        self.seen.sure_result().unwrap().into()
    }

    fn snapshot(&self, fixture: &Fixture) -> Snapshot {
        let seen = &self.seen;
        let mut marks = PerPlayer::<Marks>::default();
        let board = seen.sides[Player::One].board.as_ref().unwrap();
        let marked = |mark| {
            fixture.size().cells().filter(|&cell| board.at(cell) == Symbols::of(mark)).collect()
        };
        marks[Player::One] =
            Marks { misses: marked(Mark::Miss), hits: marked(Mark::Hit), sunk: marked(Mark::Sunk) };
        let counters = PerPlayer::from_fn(|player| seen.sides[player].counters);
        Snapshot {
            phase: seen.phase.unwrap(),
            turn: seen.turn.unwrap(),
            winner: seen.winner.get(),
            counters,
            marks,
        }
    }

    fn feedback(&self) -> Option<ResultKind> {
        self.seen.feedback.get()
    }

    fn turn(&self) -> Player {
        self.seen.turn.unwrap()
    }

    fn state(&self) -> &State {
        self.real.state()
    }

    fn surely_looks_like(&self, _: &Self) -> bool {
        false
    }
}

#[test]
fn each_invariant_fires_on_a_machine_that_breaks_it_with_a_shortest_scenario() {
    let cases = [
        (Invariant::RejectionChangesNothing, "repeat-counts-as-shot", 2),
        (Invariant::OnlyNewCellsAreShots, "invalid-counts-as-miss", 1),
        (Invariant::CountersEqualSets, "sinks-on-first-hit", 1),
        (Invariant::SinksOnceOnLastCell, "sinks-twice", 2),
        (Invariant::FinishesOnTime, "never-finishes", 3),
        (Invariant::FinishedUntilReset, "attack-after-win", 4),
        (Invariant::ResetGivesInitialState, "reset-keeps-shots", 2),
        (Invariant::NoAnnouncementOutlivesReset, "stale-announcement-lands", 2),
        (Invariant::ViewShowsOnlyShots, "sinking-reveals-others", 1),
        (Invariant::WastedShotsAreCounted, "repeat-costs-no-shot", 2),
        (Invariant::TurnPassesByTheRules, "hit-passes-turn", 7),
        (Invariant::WaterIsMarkedRoundWrecks, "water-not-marked", 1),
        (Invariant::ShipsKeepTheirDistance, "touching-accepted", 2),
    ];
    assert_eq!(cases.map(|(invariant, ..)| invariant), Invariant::ALL);
    for (invariant, name, shortest) in cases {
        let applies =
            |file: &Arc<FixtureFile>| Invariant::of(file.setup.rules).any(|own| own == invariant);
        let file = [HUNT, MARKED, AGAIN].into_iter().map(fixture).find(applies).unwrap();
        let fixture = file.valid().unwrap();
        let fault = faults::named(name);
        let real = Game::new(fixture.clone());
        let machine = Faulty {
            fault,
            file: file.clone(),
            actions: Vec::new(),
            seen: Observation::of(&real, None),
            real,
        };
        let found = search::run(&Space::new(fixture, Symmetry::None).unwrap(), &machine);
        let (_, actions) =
            found.violations.iter().find(|(broken, _)| *broken == invariant).expect(name);
        assert_eq!(actions.len(), shortest, "{name}: {actions:?}");

        let source = Source::new(
            Path::new("violation.yaml"),
            violation_scenario(fixture, invariant, actions),
        );
        let scenario = &scenarios_in(source, Expectations::Required).unwrap()[0];
        assert_eq!(
            run_scenario(scenario, &mut *faults::machine_with([fault]), &JudgingPolicy::default())
                .verdict,
            Verdict::Failed,
            "{name}"
        );
    }
}
