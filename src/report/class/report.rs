//! What every form of the class table says.

use crate::class::{Class, Grade, SavedGrade, SavedReview, ScoredLine, rounded};
use crate::driver::ConfinedLine;
use crate::game::Keyword;
use crate::grade::LineVerdict;
use crate::verify::Keys;
use crate::wording::{count, list};

const MOST_BROKEN_NAMED: usize = 3;

pub struct ClassReport<'a> {
    /// The class holds all the grades in the folder, from this run and earlier ones.
    pub class: Class<'a>,
    /// These are the grades that this run was asked about.
    pub asked_for: Vec<&'a Grade<'a>>,
    /// These results of this run need review, so the learner's saved record of the same files stays.
    pub not_saved: &'a [Grade<'a>],
    pub confinement: ConfinedLine,
    /// These warnings come from reading the submissions, the adjustments and the gradebook.
    pub other_warnings: Vec<String>,
    /// This sentence says what was run, and against what.
    pub conditions: String,
    pub keys: &'a Keys,
    /// Without an assignment each line is a scenario, and is shown with a scenario's verdict.
    pub is_by_scenario: bool,
}

pub fn feedback_path(record: &SavedGrade) -> String {
    format!("feedback/{}.md", record.learner.stem)
}

impl ClassReport<'_> {
    pub(super) fn verdict_word(&self, grade: &Grade<'_>, line: &ScoredLine<'_>) -> &'static str {
        match line.place.and_then(|place| grade.record.scenarios.get(place)) {
            Some(scenario) if self.is_by_scenario && line.verdict != LineVerdict::NeedsReview => {
                scenario.verdict.word()
            }
            _ => line.verdict.word(),
        }
    }

    pub(super) fn notes(&self, grade: &Grade<'_>) -> String {
        let record = grade.record;
        let mut notes = Vec::from_iter(grade.review.as_ref().map(|review| review.cause.clone()));
        if record.is_confined != self.confinement.is_confined {
            notes.push(if record.is_confined { "confined" } else { "not confined" }.into());
        }
        if grade.late_penalty > 0.0 {
            notes.push(format!("late, {}% off", rounded(100.0 * grade.late_penalty)));
        } else if grade.is_late {
            notes.push("late".into());
        }
        if let Some(adjustment) = grade.adjustment {
            notes.push(
                adjustment
                    .reason
                    .as_ref()
                    .map_or("adjusted".into(), |it| format!("adjusted: {it}")),
            );
        }
        [&notes[..], &grade.notes, &record.notes].concat().join("; ")
    }

    /// Returns each submission that needs review, with its cause and what to do next.
    pub fn in_review(&self) -> Vec<(&SavedGrade, &SavedReview, String)> {
        let mut found = Vec::new();
        for grade in self.class.grades {
            let stem = &grade.record.learner.stem;
            let unsaved = self.not_saved.iter().find(|it| it.record.learner.stem == *stem);
            let Some(review) = unsaved.and_then(|it| it.review.as_ref()).or(grade.review.as_ref())
            else {
                continue;
            };
            let mut text = format!("{}. {}", review.cause.trim_end_matches('.'), review.next_step);
            if let Some(share) = grade.share() {
                text += &format!(" Its saved grade of {share:.3} is kept.");
            }
            found.push((grade.record, review, text));
        }
        found
    }

    pub(super) fn how_to_settle_reviews(&self) -> Option<String> {
        let (first, ..) = *self.in_review().first()?;
        Some(format!(
            "To give a grade yourself, add a line such as `{}: {{points: {}, reason: Marked by the teacher}}` to adjustments.yaml, beside the class table.",
            first.learner.stem,
            rounded(self.class.weights.total())
        ))
    }

    pub(super) fn graded_keys(&self) -> String {
        format!("Graded on these keys: {}.", self.keys.words().join(", "))
    }

    /// Says how many descriptions were worked out, if any was tried.
    pub fn descriptions(&self) -> Option<String> {
        let tried: Vec<_> =
            self.class.grades.iter().filter_map(|it| it.record.description.as_ref()).collect();
        let complete = tried.iter().filter(|it| it.is_complete).count();
        (!tried.is_empty()).then(|| {
            format!("fleetcheck worked out {complete} of {}. Each is in descriptions/, beside the class table.", count(tried.len(), "description"))
        })
    }

    pub fn most_broken(&self) -> Option<String> {
        let all = self.class.grades.len();
        let lines = self.class.most_broken().into_iter().take(MOST_BROKEN_NAMED);
        let lines: Vec<_> = lines.map(|(name, many)| format!("{name} ({many} of {all})")).collect();
        (!lines.is_empty()).then(|| format!("Rules broken most: {}.", list(&lines)))
    }

    pub fn warnings(&self) -> Vec<String> {
        let grades = self.class.grades;
        let mut warnings = self.other_warnings.clone();
        let stopped =
            self.asked_for.iter().filter(|it| it.record.is_stopped && it.points == Some(0.0));
        let stopped: Vec<_> = stopped.map(|grade| grade.record.learner.name.as_str()).collect();
        if !stopped.is_empty() {
            warnings
                .push(format!("Scored 0, since nothing could be played: {}.", stopped.join("; ")));
        }
        if self.is_by_scenario && self.asked_for.iter().all(|grade| grade.record.is_stopped) {
            warnings.push("No submission answered. The command runs in each one's folder, so start a path to the course's files with {course}/.".into());
        }
        let has_lost_lines = |grade: &Grade<'_>| {
            !grade.record.is_stopped
                && grade
                    .lines
                    .iter()
                    .any(|line| line.points == Some(0.0) && line.verdict != LineVerdict::Holds)
        };
        for key in self.keys.words().iter().filter(|key| !["p1", "p2", "setup_error"].contains(key))
        {
            if grades.iter().any(has_lost_lines)
                && !grades.iter().any(|grade| grade.record.keys_shown.contains(*key))
            {
                warnings.push(format!("No submission shows `{key}` where it is checked."));
            }
        }
        for common in self.class.common_failures() {
            let (how, lines, many, all) =
                (common.how, common.lines, common.submissions, grades.len());
            let lines = if lines.len() > 4 {
                count(lines.len(), "line").to_string()
            } else {
                list(&lines).to_string()
            };
            warnings.push(format!("{many} of {all} submissions lose {lines} the same way ({how}). That is usually the adapter or the assignment, so check those first."));
        }
        warnings
    }
}
