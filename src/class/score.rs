//! The score stage: it turns verdicts into points.

use std::fmt;

use crate::grade::{GradedLine, LineVerdict};

/// A line earns all of its points or none. One that needs review has no points yet.
pub fn points(line: &GradedLine) -> Option<f64> {
    match line.verdict {
        LineVerdict::Holds => Some(line.max_points),
        LineVerdict::NeedsReview => None,
        LineVerdict::Broken | LineVerdict::Blocked | LineVerdict::NotShown => Some(0.0),
    }
}

/// Returns a phrase such as "2 of 3".
pub fn points_text(line: &GradedLine) -> String {
    let earned = points(line).map_or("?".into(), |points| points.to_string());
    format!("{earned} of {}", line.max_points)
}

/// Returns a share from 0 to 1 as text, such as "0.750".
pub fn share_text(share: Option<f64>) -> String {
    share.map_or("needs review".into(), |share| format!("{share:.3}"))
}

#[derive(Clone, Copy)]
pub struct Score {
    points: Option<f64>,
    max_points: f64,
}

impl Score {
    pub fn of(lines: &[GradedLine]) -> Self {
        Self {
            points: lines.iter().map(points).sum(),
            max_points: lines.iter().map(|line| line.max_points).sum(),
        }
    }

    /// Returns the share of the points that were earned, from 0 to 1.
    pub fn share(self) -> Option<f64> {
        self.points.map(|points| if points > 0.0 { points / self.max_points } else { 0.0 })
    }
}

/// Writes a phrase such as "Score: 0.750 (9 of 12 points)".
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(points) = self.points else {
            return f.write_str("No score yet, because this needs review");
        };
        let [points, max] = [points, self.max_points].map(|it| (it * 1000.0).round() / 1000.0);
        write!(f, "Score: {} ({points} of {max} points)", share_text(self.share()))
    }
}
