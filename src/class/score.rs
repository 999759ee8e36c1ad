//! The score stage: it turns verdicts into points.

use std::fmt;

use crate::grade::{GradedLine, LineVerdict};

/// A line earns all of its points or none.
pub fn points(line: &GradedLine) -> f64 {
    if line.verdict == LineVerdict::Holds { line.max_points } else { 0.0 }
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    points: f64,
    max_points: f64,
}

impl Score {
    pub fn of(lines: &[GradedLine]) -> Self {
        let mut score = Self::default();
        for line in lines {
            score.points += points(line);
            score.max_points += line.max_points;
        }
        score
    }

    /// Returns the share of the points that were earned, from 0 to 1.
    pub fn share(self) -> f64 {
        if self.max_points > 0.0 { self.points / self.max_points } else { 0.0 }
    }
}

/// Writes a phrase such as "Score: 0.750 (9 of 12 points)".
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [points, max] = [self.points, self.max_points].map(|it| (it * 1000.0).round() / 1000.0);
        write!(f, "Score: {:.3} ({points} of {max} points)", self.share())
    }
}
