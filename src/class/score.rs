//! The score stage: it turns a record's verdicts into points, by today's weights and adjustments.

use super::adjustments::Adjustment;
use super::saved_grade::{SavedGrade, SavedLine, SavedReview};
use super::weights::{Weight, Weights};
use crate::grade::LineVerdict;

/// A record, with the points that it earns now.
pub struct Grade<'a> {
    pub record: &'a SavedGrade,
    pub lines: Vec<ScoredLine<'a>>,
    /// There are no points while something needs review.
    pub points: Option<f64>,
    pub max_points: f64,
    pub review: Option<SavedReview>,
    pub is_late: bool,
    /// This share has been taken off for lateness.
    pub late_penalty: f64,
    pub adjustment: Option<&'a Adjustment>,
    /// The teacher should know these things beside the score.
    pub notes: Vec<String>,
}

pub struct ScoredLine<'a> {
    pub weight: &'a Weight,
    /// The line is at this place in the record. It has none if it needs to be played again.
    pub place: Option<usize>,
    pub verdict: LineVerdict,
    pub points: Option<f64>,
    pub is_adjusted: bool,
}

/// These things decide a score, besides the record and the weights.
#[derive(Default)]
pub struct Circumstances<'a> {
    /// The way that a submission is played has changed since the record was made.
    pub is_out_of_date: bool,
    pub is_late: bool,
    pub adjustment: Option<&'a Adjustment>,
    pub notes: Vec<String>,
}

impl<'a> Grade<'a> {
    pub fn new(record: &'a SavedGrade, weights: &'a Weights, now: Circumstances<'a>) -> Self {
        let mut lines = Vec::new();
        for (index, weight) in weights.lines.iter().enumerate() {
            let place =
                if now.is_out_of_date { None } else { record.place_of(&weight.name, index) };
            let verdict = place.map_or(LineVerdict::NeedsReview, |it| record.lines[it].verdict);
            let adjusted = now.adjustment.and_then(|it| it.lines.get(&weight.name)).copied();
            let points = adjusted.or(match verdict {
                LineVerdict::Holds => Some(weight.points),
                LineVerdict::NeedsReview => None,
                LineVerdict::Broken | LineVerdict::Blocked | LineVerdict::NotShown => Some(0.0),
            });
            lines.push(ScoredLine {
                weight,
                place,
                verdict,
                points,
                is_adjusted: adjusted.is_some(),
            });
        }
        let whole = now.adjustment.and_then(|it| it.points);
        let is_late = now.adjustment.and_then(|it| it.is_late).unwrap_or(now.is_late);
        let late_penalty = if is_late && whole.is_none() { weights.late } else { 0.0 };
        let earned: Option<f64> = lines.iter().map(|line| line.points).sum();
        let points = whole.or(earned.map(|earned| earned * (1.0 - late_penalty)));
        let unplayed = lines.iter().find(|line| line.place.is_none() && line.points.is_none());
        let review = match unplayed {
            _ if points.is_some() => None,
            Some(_) if now.is_out_of_date => Some(SavedReview::to_play_again(
                "it was graded under another version of the assignment",
            )),
            Some(line) => Some(SavedReview::to_play_again(&format!(
                "it was graded before the rubric had {}",
                line.weight.name
            ))),
            None => record.review.clone(),
        };
        Self {
            record,
            lines,
            points,
            max_points: weights.total(),
            review,
            is_late,
            late_penalty,
            adjustment: now.adjustment,
            notes: now.notes,
        }
    }

    /// Returns the share of the points that were earned, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        self.points.map(|points| if points > 0.0 { points / self.max_points } else { 0.0 })
    }

    /// Returns a phrase such as "Score: 0.750 (9 of 12 points)".
    pub fn score_text(&self) -> String {
        let Some(points) = self.points else {
            return "No score yet, because this needs review".into();
        };
        let (share, max) = (share_text(self.share()), rounded(self.max_points));
        format!("Score: {share} ({} of {max} points)", rounded(points))
    }

    pub fn saved_line(&self, line: &ScoredLine<'_>) -> Option<&'a SavedLine> {
        self.record.lines.get(line.place?)
    }

    /// Returns whether the grade is just what it was when the submission was played.
    pub fn is_as_played(&self) -> bool {
        let is_same = |line: &ScoredLine<'_>| {
            self.saved_line(line).is_some_and(|saved| saved.max_points == line.weight.points)
        };
        self.adjustment.is_none()
            && self.late_penalty == 0.0
            && self.lines.len() == self.record.lines.len()
            && self.lines.iter().all(is_same)
    }
}

impl ScoredLine<'_> {
    pub fn title(&self) -> &str {
        self.weight.title.unwrap_or(&self.weight.name)
    }

    /// Returns a phrase such as "2 of 3".
    pub fn points_text(&self) -> String {
        let earned = self.points.map_or("?".into(), |points| points.to_string());
        format!("{earned} of {}", self.weight.points)
    }
}

/// Returns a share from 0 to 1 as text, such as "0.750".
pub fn share_text(share: Option<f64>) -> String {
    share.map_or("needs review".into(), |share| format!("{share:.3}"))
}

/// Drops the error that adding fractions leaves.
pub fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}
