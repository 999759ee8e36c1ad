//! What a class's grades say together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::score::Grade;
use super::weights::Weights;
use crate::grade::LineVerdict;

/// A failure is common if at least this many submissions have it, and this share of the class.
const FEWEST_ALIKE: usize = 3;
const SHARE_ALIKE: f64 = 0.8;

/// All these grades have been scored by these weights.
pub struct Class<'a> {
    pub grades: &'a [Grade<'a>],
    pub weights: &'a Weights,
}

/// Nearly everyone loses these lines in one way.
pub struct CommonFailure<'a> {
    pub how: &'a str,
    pub lines: Vec<&'a str>,
    pub submissions: usize,
}

impl Class<'_> {
    pub fn broken(&self, line: usize) -> usize {
        self.grades.iter().filter(|grade| grade.lines[line].verdict == LineVerdict::Broken).count()
    }

    /// Returns the name of each line that anyone broke, with how many did. The most come first.
    pub fn most_broken(&self) -> Vec<(&str, usize)> {
        let lines = self.weights.lines.iter().enumerate();
        let mut all: Vec<_> =
            lines.map(|(index, it)| (it.name.as_str(), self.broken(index))).collect();
        all.retain(|&(_, count)| count > 0);
        all.sort_by_key(|&(_, count)| Reverse(count));
        all
    }

    pub fn common_failures(&self) -> Vec<CommonFailure<'_>> {
        let mut common: Vec<CommonFailure<'_>> = Vec::new();
        for (index, line) in self.weights.lines.iter().enumerate() {
            let mut counts = BTreeMap::new();
            for grade in self.grades {
                if let Some(how) =
                    grade.saved_line(&grade.lines[index]).and_then(|it| it.how.as_deref())
                {
                    *counts.entry(how).or_insert(0) += 1;
                }
            }
            for (how, submissions) in counts {
                if submissions < FEWEST_ALIKE
                    || (submissions as f64) < SHARE_ALIKE * self.grades.len() as f64
                {
                    continue;
                }
                match common.iter_mut().find(|it| it.how == how && it.submissions == submissions) {
                    Some(known) => known.lines.push(&line.name),
                    None => {
                        common.push(CommonFailure { how, lines: vec![&line.name], submissions })
                    }
                }
            }
        }
        common
    }
}
