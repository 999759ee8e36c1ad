//! What a target is held to: which keys count, and which answers a course takes for which.

use super::{CheckVerdict, Judged, Keys};
use crate::game::{Keyword, Mark, PerPlayer, ResultKind};
use crate::scenario::{Key, Observation, Results, Side, Subject, Symbols, Value};

#[derive(Debug, Clone, Default)]
pub struct JudgingPolicy {
    pub keys: Keys,
    /// With no tolerance, only the exact answer matches, and an answer that may stand for it is loose.
    pub tolerance: Option<Tolerance>,
}

/// A tolerance lists the answers that an assignment allows in place of the exact ones.
#[derive(Debug, Clone, Default)]
pub struct Tolerance {
    /// The results within each of these groups need not be told apart.
    pub alike: Vec<Results>,
    /// A repeat of a cell with this mark gets these answers in place of `repeat`.
    pub repeat_says: Vec<(Mark, Results)>,
    /// The marks of a hit and a sinking are alike, even if the results are not.
    pub marks_alike: bool,
    /// Another rubric line pays for a hit that is called a sinking, or the reverse. An answer that
    /// lists both is still too vague.
    pub overlooks_sinking: bool,
    /// A counter that was wrong already is judged by how it moves, so its fault is charged once.
    pub counters_by_change: bool,
}

impl Tolerance {
    /// Returns the answers that are accepted for this result. `previous` is the mark of a repeated cell.
    pub fn accepted(&self, expected: ResultKind, previous: Option<Mark>) -> Results {
        let said = self
            .repeat_says
            .iter()
            .find(|(mark, _)| expected == ResultKind::Repeat && Some(*mark) == previous);
        let plain = said.map_or(expected.into(), |&(_, results)| results);
        let groups = self.alike.iter().filter(|group| group.meets(plain));
        groups.flat_map(|group| group.iter()).chain(plain.iter()).collect()
    }

    pub fn tells_hit_from_sunk(&self) -> bool {
        !self.accepted(ResultKind::Hit, None).contains(ResultKind::Sunk)
    }

    fn judge_result(
        &self,
        expected: ResultKind,
        previous: Option<Mark>,
        seen: &Observation,
    ) -> Option<CheckVerdict> {
        let answer = seen.result.filter(|answer| !answer.says_nothing())?;
        let accepted = self.accepted(expected, previous);
        if answer.meets(accepted) {
            let is_exact = seen.is_refusal || answer.is_within(accepted);
            return Some(if is_exact { CheckVerdict::Matched } else { CheckVerdict::Loose });
        }
        let is_overlooked = self.overlooks_sinking
            && accepted.meets(Results::HIT_OR_SUNK)
            && answer.is_within(Results::HIT_OR_SUNK);
        Some(if is_overlooked { CheckVerdict::Matched } else { CheckVerdict::Differs })
    }

    fn has_alike_marks(&self, Judged { check, performed, verdict, .. }: &Judged) -> bool {
        let is_struck = |value: &Value| {
            [Mark::Hit, Mark::Sunk].iter().any(|&mark| value.may_mean(&Value::word(mark)))
        };
        (self.marks_alike
            || !self.tells_hit_from_sunk()
            || self.overlooks_sinking && *verdict == CheckVerdict::Differs)
            && match (&check.subject, &check.expected, performed) {
                (Subject::Cell(..) | Subject::Previous, expected, Some(shown)) => {
                    is_struck(expected) && is_struck(shown)
                }
                (Subject::Board(_), Value::Picture(expected), Some(Value::Picture(shown))) => {
                    expected.size().cells().all(|cell| {
                        Symbols::coarse(expected.at(cell)) == Symbols::coarse(shown.at(cell))
                    })
                }
                _ => false,
            }
    }
}

impl JudgingPolicy {
    /// Judges a check again with the tolerance. `previous` is the mark that the rules give.
    pub fn allow_for(
        &self,
        mut judged: Judged,
        seen: &Observation,
        previous: Option<Mark>,
    ) -> Judged {
        let Some(tolerance) = &self.tolerance else { return judged };
        if let (Subject::Result, Value::Word(word)) =
            (&judged.check.subject, &judged.check.expected)
        {
            let verdict = ResultKind::from_word(word)
                .and_then(|expected| tolerance.judge_result(expected, previous, seen));
            judged.verdict = verdict.unwrap_or(judged.verdict);
        } else if tolerance.has_alike_marks(&judged) {
            judged.verdict = CheckVerdict::Matched;
        }
        judged
    }

    /// Returns the part of an observation that `unchanged` looks at, unless that is all of it. An
    /// assignment compares just the counters and marks that it asks for, or if it asks for none, just
    /// `state`. What else a program shows or hides then makes no difference.
    pub fn compared_part(&self, seen: &Observation) -> Option<Observation> {
        self.tolerance.as_ref()?;
        let has = |key: Key| self.keys.words().contains(&key.word());
        if !Key::ALL.iter().any(|&key| key.is_per_player() && has(key)) {
            return Some(Observation { state: seen.state.clone(), ..Observation::default() });
        }
        let side = |player| {
            let own: &Side = &seen.sides[player];
            let mut side = Side::default();
            for (counter, value) in own.counters.iter() {
                if self.keys.words().contains(&counter.word()) {
                    side.counters[counter] = Some(value);
                }
            }
            if has(Key::Ships) {
                side.ships.clone_from(&own.ships);
            }
            if has(Key::Cells) {
                side.cells.clone_from(&own.cells);
            }
            if has(Key::Board) || has(Key::Cells) {
                side.board.clone_from(&own.board);
            }
            if has(Key::Revealed) {
                side.revealed.clone_from(&own.revealed);
            }
            side
        };
        Some(Observation { sides: PerPlayer::from_fn(side), ..Observation::default() })
    }
}
