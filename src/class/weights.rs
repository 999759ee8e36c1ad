//! What each line is worth. Weights can change after a class has been played.

use crate::criteria::Criterion;
use crate::grade::{Assignment, GradingResult};

pub struct Weights {
    pub lines: Vec<Weight>,
    /// This share is taken off the score of late work.
    pub late: f64,
}

pub struct Weight {
    pub name: String,
    /// Only a criterion has a title in plain words.
    pub title: Option<&'static str>,
    pub points: f64,
}

impl Weights {
    pub fn of_assignment(assignment: &Assignment) -> Self {
        let lines =
            assignment.rubric.iter().map(|it| Weight::new(&it.name, it.criterion, it.points));
        Self { lines: lines.collect(), late: assignment.late }
    }

    pub fn of_result(result: &GradingResult) -> Self {
        let lines =
            result.lines.iter().map(|it| Weight::new(&it.name, it.criterion, it.max_points));
        Self { lines: lines.collect(), late: 0.0 }
    }

    /// With no assignment, each scenario is a line.
    pub fn of_scenarios(lines: impl Iterator<Item = (String, f64)>) -> Self {
        let lines = lines.map(|(name, points)| Weight::new(&name, None, points));
        Self { lines: lines.collect(), late: 0.0 }
    }

    pub fn total(&self) -> f64 {
        self.lines.iter().map(|line| line.points).sum()
    }
}

impl Weight {
    fn new(name: &str, criterion: Option<Criterion>, points: f64) -> Self {
        Self { name: name.into(), title: criterion.map(|it| it.definition().title), points }
    }
}
