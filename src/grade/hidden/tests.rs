//! Grades of the machine itself, honest and faulty, with a fleet that it lays at random.

use std::path::Path;

use rand::RngExt;

use crate::criteria::Criterion;
use crate::diagnose::faults::{catalogue, machine_with, named};
use crate::driver::{Driver, DriverError, Start, TimeLimits};
use crate::game::{Action, Keyword, Layout, Phase, ResultKind, Setup, ShipSetup};
use crate::grade::read::assignment_in;
use crate::grade::{Assignment, Grader, LineVerdict, describe_failure};
use crate::opponent::{Random, seeded, shuffled};
use crate::scenario::{Observation, Results, Via};
use crate::source::Source;

const CLASSIC: &str = "board: {rows: 10, cols: 10}, ships: [{id: a, length: 5}, {id: b, length: 4}, {id: c, length: 3}, {id: d, length: 3}, {id: e, length: 2}]";
const SMALL: &str = "board: {rows: 6, cols: 7}, ships: [{id: a, length: 3}, {id: b, length: 2}, {id: c, length: 2}, {id: d, length: 1}]";
const CROWDED: &str = "board: {rows: 5, cols: 5}, ships: [{id: a, length: 4}, {id: b, length: 3}, {id: c, length: 3}, {id: d, length: 2}, {id: e, length: 2}]";

/// With every criterion that can be asked for.
fn assignment(fixture: &str, more: &str) -> Assignment {
    let read = |criteria: &[&Criterion]| {
        let rubric: Vec<_> = criteria.iter().map(|it| format!("{it}: 1")).collect();
        let text = format!(
            "fixture: {{{fixture}}}\nfleet: hidden\nprogram: x\n{more}\nrubric: {{{}}}",
            rubric.join(", ")
        );
        assignment_in(Source::new(Path::new("assignment.yaml"), text))
    };
    read(&Vec::from_iter(Criterion::ALL.iter().filter(|&criterion| read(&[criterion]).is_ok())))
        .unwrap()
}

struct Hiding {
    inner: Box<dyn Driver>,
    random: Random,
    /// Changes the fixture that the fleet is laid for, given the game's number.
    lay: fn(&mut Setup, u64),
    game: u64,
    setup: Option<Setup>,
    is_silent: bool,
    /// The chance, at each shot, that a computer wins.
    danger: f64,
}

impl Hiding {
    fn new(inner: Box<dyn Driver>, seed: u64) -> Self {
        Self {
            inner,
            random: seeded(seed),
            lay: |_, _| {},
            game: 0,
            setup: None,
            is_silent: false,
            danger: 0.0,
        }
    }
}

impl Driver for Hiding {
    fn start(&mut self, setup: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        let mut own = self.setup.insert(setup.clone()).clone();
        (self.lay)(&mut own, self.game);
        self.inner
            .start(&shuffled(&own.validate().unwrap(), &mut self.random).unwrap().setup(), None)
    }

    fn act(&mut self, action: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        let mut seen = self.inner.act(action, None)?.unwrap();
        if self.is_silent && seen.result == Some(ResultKind::Sunk.into()) {
            seen.result = Some(ResultKind::Hit.into());
        }
        let is_shot = seen
            .result
            .is_some_and(|it| it.meets(Results::HIT_OR_SUNK) || it.contains(ResultKind::Miss));
        if is_shot && seen.phase == Some(Phase::Playing) && self.danger > 0.0 {
            (seen.computer_replied, seen.is_lost) = (true, self.random.random_bool(self.danger));
            seen.phase = seen.phase.map(|own| if seen.is_lost { Phase::Finished } else { own });
        }
        if *action == Action::Reset && self.danger > 0.0 {
            let setup = self.setup.clone().unwrap();
            self.start(&setup, None)?;
        }
        Ok(Some(seen))
    }

    fn number_game(&mut self, number: u64) {
        self.game = number;
    }
}

/// The lines that do not hold, the feedback, and the number of games.
fn grade(assignment: &Assignment, mut driver: Hiding) -> (String, String, u64) {
    let grader = Grader::new(assignment, assignment.launcher(TimeLimits::default(), None));
    let result = grader.grade_on(&mut driver);
    let lost = result.lines.iter().filter(|line| line.verdict != LineVerdict::Holds);
    let lost: Vec<_> = lost.map(|line| format!("{} {}", line.name, line.verdict)).collect();
    let sentences = result
        .lines
        .iter()
        .filter_map(|line| line.failure.as_ref())
        .map(|failure| describe_failure(failure, &assignment.terms()));
    (lost.join(", "), Vec::from_iter(sentences).join("\n"), result.hidden.unwrap().counts.games)
}

#[test]
fn an_honest_game_is_never_blamed() {
    let houses = [
        (CLASSIC, "rules: hunt"),
        (CROWDED, "notation: a1"),
        (SMALL, "house: {touching: never, repeat_costs: shot}"),
        (SMALL, "house: {touching: corners, invalid_costs: turn}"),
        (SMALL, "house: {touching: never, around_wreck: miss}"),
        (SMALL, "house: {shots: 20, repeat_costs: shot, invalid_costs: shot}"),
        (SMALL, "house: {shots: 25, touching: never, around_wreck: miss}"),
        (SMALL, "rules: scored, house: {shots: 15}"),
    ];
    let ways = [
        ("shows: [result, phase]", false),
        (
            "shows: [result, phase, ship, previous, shots, hits, sunk, remaining, board, unchanged]",
            false,
        ),
        ("shows: [result, phase]\nalike: [hit, sunk]", true),
        ("shows: [board, winner, sunk]\nalike: [hit, sunk]", true),
    ];
    let mut games = 0;
    for (seed, (ships, house)) in (0..).zip(houses) {
        for (shows, is_silent) in ways {
            let assignment =
                assignment(&format!("{ships}, {house}"), &format!("{shows}\ngames: 7"));
            for danger in [0.0, 0.02] {
                let driver =
                    Hiding { is_silent, danger, ..Hiding::new(machine_with([]), seed + games) };
                let (lost, feedback, played) = grade(&assignment, driver);
                assert_eq!(lost, "", "{house}\n{shows}\n{danger}\n{feedback}");
                games += played;
            }
        }
    }
    assert!(games >= 1000, "{games}");
}

#[test]
fn a_fault_costs_its_own_criterion_and_few_others() {
    let assignment = assignment(SMALL, "shows: [result, phase, shots, board]\ngames: 4");
    let (fixture, mut table) =
        (shuffled(&assignment.layouts.fixture, &mut seeded(0)).unwrap(), String::new());
    for fault in catalogue().filter(|fault| {
        fault.criterion.is_some_and(|own| assignment.criteria().any(|it| it == own))
    }) {
        if fault.is_possible_in(&fixture) {
            let (lost, ..) = grade(&assignment, Hiding::new(machine_with([fault]), 1));
            table += &format!("{}: {}\n", fault.name, if lost.is_empty() { "none" } else { &lost });
        }
    }
    insta::assert_snapshot!(table);
}

#[test]
fn damage_by_a_repeat_shows_even_where_sinking_is_silent() {
    let assignment = assignment(
        CLASSIC,
        "shows: [result, phase]\nalike: [hit, sunk]\nrepeat_says: {hit: [hit, repeat], sunk: [hit, repeat]}\ngames: 2",
    );
    let driver = Hiding {
        is_silent: true,
        ..Hiding::new(machine_with([named("repeat-hit-damages-again")]), 1)
    };
    let (lost, feedback, _) = grade(&assignment, driver);
    assert_eq!(lost, "repeat-hit broken");
    assert!(feedback.contains("hits, and the fleet has 17 cells"), "{feedback}");
}

#[test]
fn a_rare_bad_fleet_is_not_put_down_to_the_game_that_happened_to_meet_it() {
    fn one_ship_more(setup: &mut Setup, game: u64) {
        if let (4, Layout::Roster(ships)) = (game, &mut setup.layout) {
            ships.push(ShipSetup { id: "z".into(), length: "5".into(), position: () });
        }
    }
    let assignment = assignment(SMALL, "shows: [result, phase]\ngames: 2");
    let (lost, feedback, _) =
        grade(&assignment, Hiding { lay: one_ship_more, ..Hiding::new(machine_with([]), 1) });
    assert_eq!(lost, "legal-fleets broken", "{feedback}");
    assert!(
        feedback.contains("In game 4,") && feedback.contains("13 hits, and the fleet has 8 cells"),
        "{feedback}"
    );
}
