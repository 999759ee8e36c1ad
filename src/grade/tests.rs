//! The promises of a grade, on games that are altered in what they show.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::read::assignment_in;
use super::{Assignment, Grader, LineVerdict};
use crate::diagnose::faults::{Fault, catalogue, machine_with};
use crate::driver::{Driver, DriverError, Start, TimeLimits};
use crate::game::arbitrary::seeded;
use crate::game::{Action, Counter, Keyword, Phase, Player, ResultKind, Setup};
use crate::scenario::{Observation, OpaqueState, Picture, Results, Shown, Symbols, Via};
use crate::source::Source;

const RUBRIC: &str = "hit-and-miss: 3, edges: 1, repeat-miss: 1, repeat-hit: 1, repeat-sunk: 1, off-board: 1, bad-input: 1, \
    game-end: 2, after-the-end: 1, reset: 1, new-game: 1, legal-fleets: 1, ship-off-board: 1, ship-overlap: 1";

static ASSIGNMENTS: LazyLock<Vec<Assignment>> = LazyLock::new(|| {
    let read = |(keys, more): (&str, &str)| {
        let text = format!("fixture: fleet-6x6\nprogram: x\n{keys}\nrubric: {{{RUBRIC}{more}}}");
        assignment_in(Source::new(Path::new("assignment.yaml"), text)).unwrap()
    };
    [
        ("shows: [result, phase]", ", sinking: 2"),
        ("shows: [result, phase, shots, unchanged]\nalike: [[hit, sunk], [invalid, ignored]]", ""),
        ("shows: [board, phase, sunk]\nalike: [hit, sunk]", ", sinking: 2"),
    ]
    .map(read)
    .into()
});

/// A machine whose every reply is altered. The number counts its replies in this game.
struct Altered<F>(Box<dyn Driver>, usize, F);

impl<F: Fn(&mut Observation, usize)> Driver for Altered<F> {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, DriverError> {
        self.1 = 0;
        let mut start = self.0.start(setup, viewport)?;
        if let Start::Started(seen) = &mut start {
            self.2(seen, 0);
        }
        Ok(start)
    }

    fn act(
        &mut self,
        action: &Action,
        via: Option<Via>,
    ) -> Result<Option<Observation>, DriverError> {
        self.1 += 1;
        let mut seen = self.0.act(action, via)?;
        if let Some(seen) = &mut seen {
            self.2(seen, self.1);
        }
        Ok(seen)
    }
}

fn holding(
    assignment: &Assignment,
    faults: &[&'static Fault],
    alter: impl Fn(&mut Observation, usize),
) -> Vec<bool> {
    let mut driver = Altered(machine_with(faults.iter().copied()), 0, alter);
    let grader = Grader::new(assignment, assignment.launcher(TimeLimits::default(), None));
    grader
        .grade_on(&mut driver)
        .lines
        .iter()
        .map(|line| line.verdict == LineVerdict::Holds)
        .collect()
}

#[derive(Debug, Clone, Copy)]
enum Less {
    NoResult,
    AlsoResult(ResultKind),
    NoPhase,
    NoCounter(Counter),
    NoBoard,
    CoarseBoard,
}

fn ways_to_show_less() -> impl Strategy<Value = Less> {
    prop_oneof![
        select(&[Less::NoResult, Less::NoPhase, Less::NoBoard, Less::CoarseBoard][..]),
        select(&ResultKind::ALL[..7]).prop_map(Less::AlsoResult),
        select(Counter::ALL).prop_map(Less::NoCounter),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..seeded(40) })]

    #[test]
    fn a_correct_game_scores_1_whatever_else_it_shows(which in 0..3_usize, noise: u16) {
        let assignment = &ASSIGNMENTS[which];
        let is_asked = |key| assignment.policy.keys.words().contains(&key);
        let lines = holding(assignment, &[], |seen, reply| {
            let junk = usize::from(noise) + 7 * reply;
            let side = &mut seen.sides[Player::One];
            for &counter in Counter::ALL.iter().filter(|it| !is_asked(it.word())) {
                side.counters[counter] = Some(junk as i32 % 9);
            }
            for ship in &mut side.ships {
                ship.hits = Some(junk as i32 % 3);
            }
            if !is_asked("board") {
                side.board = side.revealed.clone();
            }
            (seen.turn, seen.previous) = (Some(Player::ALL[junk % 2]), Shown::None);
            seen.state = Some(OpaqueState { value: junk.into(), has_changed: true });
        });
        prop_assert!(lines.iter().all(|&holds| holds), "{lines:?}");
    }

    #[test]
    fn hiding_or_blurring_an_answer_never_wins_a_line(
        which in 0..3_usize, faults in subsequence(Vec::from_iter(catalogue()), 1..4), less in ways_to_show_less(), every in 1..4_usize,
    ) {
        let plain = holding(&ASSIGNMENTS[which], &faults, |_, _| {});
        let hidden = holding(&ASSIGNMENTS[which], &faults, |seen, reply| {
            let side = &mut seen.sides[Player::One];
            match less {
                _ if reply % every != 0 => {}
                Less::NoResult => seen.result = None,
                Less::AlsoResult(more) => seen.result = seen.result.map(|own| own.iter().chain([more]).collect()),
                Less::NoPhase => seen.phase = None,
                Less::NoCounter(counter) => side.counters[counter] = None,
                Less::NoBoard => side.board = None,
                Less::CoarseBoard => {
                    side.board = side.board.as_ref().map(|board| Picture::draw(board.size(), |cell| Symbols::coarse(board.at(cell))));
                }
            }
        });
        prop_assert!(plain.iter().zip(&hidden).all(|(plain, hidden)| plain >= hidden), "{plain:?} {hidden:?}");
    }

    #[test]
    fn one_answer_to_everything_scores_0(
        which in 0..3_usize, results in subsequence(&ResultKind::ALL[..7], 1..7), is_refusal: bool, phase in select(Phase::ALL),
    ) {
        let lines = holding(&ASSIGNMENTS[which], &[], |seen, _| {
            let size = seen.sides[Player::One].board.as_ref().map(Picture::size);
            let result = Some(if is_refusal { Results::REJECTIONS } else { results.iter().copied().collect() });
            *seen = Observation { result, is_refusal, phase: Some(phase), ..Observation::default() };
            let side = &mut seen.sides[Player::One];
            side.board = size.map(|size| Picture::draw(size, |_| Symbols::BOARD[results.len() % 4]));
            for &counter in Counter::ALL {
                side.counters[counter] = Some(0);
            }
        });
        prop_assert!(lines.iter().all(|&holds| !holds), "{lines:?}");
    }
}
