//! What a class's grades say together.

use std::collections::BTreeMap;

use super::saved_grade::{SavedGrade, SavedLine};
use crate::grade::LineVerdict;

/// A failure is common if at least this many submissions have it, and this share of the class.
const FEWEST_ALIKE: usize = 3;
const SHARE_ALIKE: f64 = 0.8;

/// All these grades have the same lines.
pub struct Class<'a> {
    pub grades: Vec<&'a SavedGrade>,
}

/// Nearly everyone loses these lines in one way.
pub struct CommonFailure<'a> {
    pub how: &'a str,
    pub lines: Vec<&'a str>,
    pub submissions: usize,
}

impl Class<'_> {
    pub fn lines(&self) -> &[SavedLine] {
        self.grades.first().map_or(&[], |grade| &grade.lines)
    }

    pub fn count(&self, line: usize, verdict: LineVerdict) -> usize {
        self.grades.iter().filter(|grade| grade.lines[line].verdict == verdict).count()
    }

    pub fn common_failures(&self) -> Vec<CommonFailure<'_>> {
        let mut common: Vec<CommonFailure<'_>> = Vec::new();
        for (index, line) in self.lines().iter().enumerate() {
            let mut counts = BTreeMap::new();
            for how in self.grades.iter().filter_map(|grade| grade.lines[index].how.as_deref()) {
                *counts.entry(how).or_insert(0) += 1;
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
