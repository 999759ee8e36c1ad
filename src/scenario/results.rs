//! An answer may stand for several results, so it is kept as a set of them.

use crate::game::{Keyword, ResultKind};

/// This set holds the results that an answer could stand for. It is empty before the first action.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Results(u16);

impl Results {
    /// A plain refusal may stand for any of these results.
    pub const REJECTIONS: Self = Self(
        1 << ResultKind::Repeat as u16
            | 1 << ResultKind::Invalid as u16
            | 1 << ResultKind::Ignored as u16
            | 1 << ResultKind::Refused as u16,
    );
    pub const HIT_OR_SUNK: Self = Self(1 << ResultKind::Hit as u16 | 1 << ResultKind::Sunk as u16);

    pub fn iter(self) -> impl Iterator<Item = ResultKind> {
        ResultKind::ALL.iter().copied().filter(move |&result| self.contains(result))
    }

    pub fn contains(self, result: ResultKind) -> bool {
        self.0 & Self::from(result).0 != 0
    }

    pub fn is_within(self, others: Self) -> bool {
        self.0 & !others.0 == 0
    }

    pub fn meets(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// A list that holds both a hit and a miss says nothing.
    pub fn says_nothing(self) -> bool {
        self.contains(ResultKind::Hit) && self.contains(ResultKind::Miss)
    }

    pub fn only(self) -> Option<ResultKind> {
        if self.0.is_power_of_two() { self.iter().next() } else { None }
    }
}

impl From<ResultKind> for Results {
    fn from(result: ResultKind) -> Self {
        Self(1 << result as u16)
    }
}

impl FromIterator<ResultKind> for Results {
    fn from_iter<I: IntoIterator<Item = ResultKind>>(results: I) -> Self {
        let mut set = 0;
        for result in results {
            set |= Self::from(result).0;
        }
        Self(set)
    }
}
