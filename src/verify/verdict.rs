//! Defines the verdicts on a check and on a scenario, and counts them.

use std::marker::PhantomData;

use crate::game::{Keyword, keywords};

keywords! {
    pub enum CheckVerdict {
        Matched = "matched",
        Differs = "differs",
        /// The target's answer fits, but would fit other results too.
        Loose = "loose",
        NotChecked = "not-checked",
    }
}

keywords! {
    /// A verdict says what became of a scenario.
    #[non_exhaustive]
    pub enum Verdict {
        /// Every check matched.
        Passed = "passed",
        /// No check differs, but some are loose or not checked.
        Partial = "partial",
        /// Nothing was checked, or nothing after an action was performed.
        NotPerformed = "not-performed",
        /// The scenario describes a check for a person.
        Proposed = "proposed",
        /// A check differs.
        Failed = "failed",
        /// The target crashed, hung or broke the protocol.
        Error = "error",
    }
}

impl Verdict {
    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }
}

/// A tally counts how many there are of each verdict.
#[derive(Debug, Clone, Copy)]
pub struct Tally<V>([usize; 6], PhantomData<V>);

impl<V: Keyword> Tally<V> {
    pub fn of(&self, verdict: V) -> usize {
        self.iter().find(|&(counted, _)| counted == verdict).map_or(0, |(_, count)| count)
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (V, usize)> {
        V::ALL.iter().copied().zip(self.0)
    }
}

impl<V: Keyword> FromIterator<V> for Tally<V> {
    fn from_iter<I: IntoIterator<Item = V>>(verdicts: I) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            for (count, &counted) in tally.0.iter_mut().zip(V::ALL) {
                if counted == verdict {
                    *count += 1;
                }
            }
        }
        tally
    }
}

impl<V> Default for Tally<V> {
    fn default() -> Self {
        Self([0; 6], PhantomData)
    }
}

impl<V> std::iter::Sum for Tally<V> {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut sum = Self::default();
        for tally in tallies {
            for (total, count) in sum.0.iter_mut().zip(tally.0) {
                *total += count;
            }
        }
        sum
    }
}

/// Writes a text such as "3 passed, 1 failed".
impl<V: Keyword> std::fmt::Display for Tally<V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let present = self.iter().filter(|&(_, count)| count > 0);
        let parts: Vec<_> =
            present.map(|(verdict, count)| format!("{count} {}", verdict.word())).collect();
        if parts.is_empty() { f.write_str("none") } else { f.write_str(&parts.join(", ")) }
    }
}
