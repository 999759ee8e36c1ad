//! Scores a folder's records, and lays them out as a class.

use std::collections::HashMap;

use super::method::Method;
use super::plan::Records;
use super::roster::Roster;
use crate::class::{Circumstances, Class, Grade, SavedGrade, rounded};
use crate::report::FeedbackPage;
use crate::report::class::ClassReport;

pub struct Scoring<'a> {
    pub roster: &'a Roster,
    pub method: &'a Method<'a>,
}

pub struct Grades<'a> {
    /// Those that need review come first.
    pub rows: Vec<Grade<'a>>,
    not_saved: Vec<Grade<'a>>,
}

impl<'a> Scoring<'a> {
    pub fn score(&self, record: &'a SavedGrade) -> Grade<'a> {
        let (learner, gradebook) = (&record.learner, self.roster.gradebook.as_ref());
        let mut notes = gradebook.map(|it| it.notes(learner)).unwrap_or_default();
        if self.is_adjusted_for_earlier_work(record) {
            notes.push("the adjustment was made for earlier work".into());
        }
        let now = Circumstances {
            is_out_of_date: record.version != self.method.version_for(&learner.stem),
            is_late: learner.is_late || gradebook.is_some_and(|it| it.is_late(learner)),
            adjustment: self.roster.adjustments.get(&learner.stem),
            notes,
        };
        Grade::new(record, &self.method.weights, now)
    }

    fn is_adjusted_for_earlier_work(&self, record: &SavedGrade) -> bool {
        let adjusted = self.roster.settings.adjusted.get(&record.learner.stem);
        adjusted.zip(record.files.as_ref()).is_some_and(|(then, now)| then.files != *now)
    }

    pub fn score_all(&self, records: &'a Records) -> Grades<'a> {
        let mut rows: Vec<_> = records.saved.values().map(|record| self.score(record)).collect();
        rows.sort_by_cached_key(|grade| {
            let learner = &grade.record.learner;
            (grade.points.is_some(), learner.name.to_lowercase(), &learner.stem)
        });
        Grades { rows, not_saved: records.not_saved.values().map(|it| self.score(it)).collect() }
    }

    pub fn page<'g>(&self, grade: &'g Grade<'g>) -> FeedbackPage<'g>
    where
        'a: 'g,
    {
        FeedbackPage { grade, assignment: self.method.assignment_file() }
    }

    pub fn report(&self, grades: &'a Grades<'a>) -> ClassReport<'a> {
        let Self { roster, method } = *self;
        let all = grades.rows.iter().chain(&grades.not_saved);
        let by_stem: HashMap<_, _> = all.map(|grade| (&grade.record.learner.stem, grade)).collect();
        let named = roster.intake.submissions.iter().filter_map(|it| by_stem.get(&it.learner.stem));
        let mut asked_for: Vec<_> = named.copied().collect();
        if roster.intake.submissions.is_empty() {
            asked_for = grades.rows.iter().collect();
        }
        let mut other_warnings = roster.warnings.clone();
        for grade in grades.rows.iter().filter(|it| self.is_adjusted_for_earlier_work(it.record)) {
            other_warnings.push(format!(
                "{} has handed in new work since you wrote their adjustment, which still applies. Delete it, or change its reason to confirm it.",
                grade.record.learner.stem
            ));
        }
        for (stem, adjustment) in &roster.adjustments {
            let now = rounded(adjustment.out_of(&method.weights));
            if let Some(then) = roster.settings.adjusted.get(stem).map(|it| rounded(it.out_of))
                && then != now
            {
                other_warnings.push(format!(
                    "The points in the adjustment for {stem} were out of {then}, and are now out of {now}. Change them, or change the reason to confirm them."
                ));
            }
        }
        let is_from_moodle = grades.rows.iter().any(|it| it.record.learner.is_from_moodle());
        let knows_who_is_late = roster.gradebook.as_ref().is_some_and(|it| it.tells_lateness());
        if method.weights.late > 0.0 && is_from_moodle && !knows_who_is_late {
            other_warnings.push("Nothing is taken off for lateness, since only the Status column of Moodle's grading worksheet tells who is late. Give the worksheet with --gradebook, or say `late: true` in adjustments.yaml.".into());
        }
        ClassReport {
            class: Class { grades: &grades.rows, weights: &method.weights },
            asked_for,
            not_saved: &grades.not_saved,
            confinement: method.launcher().confined_line(),
            other_warnings,
            conditions: method.sentence(grades.rows.len()),
            keys: method.keys(),
            is_by_scenario: method.rubric_grader().is_none(),
        }
    }
}
