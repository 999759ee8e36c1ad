//! A witness is a situation that must really occur. Otherwise the invariants about it would hold
//! without being tested.

use crate::game::{
    Fixture, Mark, Outcome, Phase, Reason, ResultKind, Rules, State, Touching, Winner,
};
use crate::verify::coverage::Transition;

/// A transition, with the other details that a witness or a diagram needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    pub transition: Transition,
    pub next: Phase,
    /// Only the transition that finishes the game has a winner.
    pub winner: Option<Winner>,
    pub was_pending: bool,
}

impl Situation {
    /// This is one more than the largest [`index`](Self::index).
    pub const COUNT: usize = 1 << 18;

    #[inline]
    pub fn of(fixture: &Fixture, before: &State, outcome: Outcome, after: &State) -> Self {
        let (phase, next) = (before.phase(), after.phase());
        let winner = if phase == next { None } else { after.winner(fixture.rules()) };
        Self {
            transition: Transition::new(phase, outcome),
            next,
            winner,
            was_pending: before.pending().is_some(),
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        let Transition { phase, result, reason, previous } = self.transition;
        let fields = [
            (phase as usize, 2),
            (result as usize, 4),
            (reason.map_or(0, |reason| reason as usize + 1), 4),
            (previous.map_or(0, |mark| mark as usize + 1), 3),
            (self.next as usize, 2),
            (self.winner.map_or(0, |winner| winner as usize + 1), 2),
            (usize::from(self.was_pending), 1),
        ];
        fields.iter().fold(0, |index, (value, bits)| index << bits | value)
    }

    fn is(self, result: ResultKind) -> bool {
        self.transition.result == result
    }
}

pub struct Witness {
    pub name: &'static str,
    pub applies: fn(Rules) -> bool,
    pub is_shown_by: fn(Situation) -> bool,
}

const fn always(name: &'static str, is_shown_by: fn(Situation) -> bool) -> Witness {
    Witness { name, applies: |_| true, is_shown_by }
}

pub const WITNESSES: &[Witness] = &[
    always("miss", |it| it.is(ResultKind::Miss)),
    always("hit", |it| it.is(ResultKind::Hit)),
    always("sinking", |it| it.is(ResultKind::Sunk)),
    always("repeat-on-miss", |it| it.transition.previous == Some(Mark::Miss)),
    always("repeat-on-hit", |it| it.transition.previous == Some(Mark::Hit)),
    always("repeat-on-sunk", |it| it.transition.previous == Some(Mark::Sunk)),
    always("invalid-input", |it| it.is(ResultKind::Invalid)),
    always("refusal", |it| it.is(ResultKind::Refused)),
    always("game-finishes", |it| it.next == Phase::Finished),
    always("attack-after-finish", |it| it.is(ResultKind::Ignored)),
    always("reset-after-finish", |it| {
        it.is(ResultKind::Reset) && it.transition.phase == Phase::Finished
    }),
    always("announcement", |it| it.is(ResultKind::Announced)),
    always("reset-with-announcement-pending", |it| it.is(ResultKind::Reset) && it.was_pending),
    Witness {
        name: "player-1-wins",
        applies: Rules::two_players,
        is_shown_by: |it| it.winner == Some(Winner::One),
    },
    Witness {
        name: "player-2-wins",
        applies: Rules::two_players,
        is_shown_by: |it| it.winner == Some(Winner::Two),
    },
    Witness {
        name: "shots-run-out",
        applies: |rules| rules.shot_budget.is_some() && rules.has_winner,
        is_shown_by: |it| {
            it.transition.phase != it.next && it.next == Phase::Finished && it.winner.is_none()
        },
    },
    Witness {
        name: "ship-too-close",
        applies: |rules| rules.two_players() && rules.touching != Touching::Allowed,
        is_shown_by: |it| it.transition.reason == Some(Reason::Touching),
    },
    Witness {
        name: "tie",
        applies: |rules| rules.referee_may_end,
        is_shown_by: |it| it.winner == Some(Winner::Tie),
    },
];
