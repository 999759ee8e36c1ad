//! The record that is kept of one submission's grade. Every later release must be able to read it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::intake::Learner;
use super::score::{Score, points};
use crate::grade::{GradedLine, GradingResult, HiddenGames, LineVerdict};
use crate::verify::{Failure, ScenarioRun, Verdict};

#[derive(Serialize, Deserialize)]
pub struct SavedGrade {
    #[serde(default = "first_format")]
    pub format: u32,
    pub learner: Learner,
    /// This identifies the course's files that the submission was graded under.
    pub version: String,
    /// A maintainer should know these things beside the score.
    pub notes: Vec<String>,
    pub is_confined: bool,
    /// This is true if nothing could be played.
    pub is_stopped: bool,
    /// There is no score while a line needs review.
    pub score: Option<f64>,
    #[serde(default)]
    pub review: Option<SavedReview>,
    /// This is a hash of the files that were handed in. Records of format 2 have none.
    #[serde(default)]
    pub files: Option<String>,
    pub lines: Vec<SavedLine>,
    pub scenarios: Vec<SavedScenario>,
    pub hidden: Option<HiddenGames>,
    pub faults: Vec<String>,
    /// The submission showed each of these keys at least once.
    pub keys_shown: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedReview {
    pub cause: String,
    pub next_step: String,
    pub output: Vec<String>,
}

impl SavedReview {
    pub fn of(result: &GradingResult) -> Option<Self> {
        let doubt = result.review.as_ref()?;
        Some(Self {
            cause: doubt.cause.clone(),
            next_step: doubt.next_step().into(),
            output: doubt.output.clone(),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedScenario {
    pub name: String,
    pub file: String,
    pub tags: Vec<String>,
    pub verdict: Verdict,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLine {
    pub name: String,
    pub verdict: LineVerdict,
    pub points: Option<f64>,
    pub max_points: f64,
    /// These are the shortest steps that show the line to be broken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<serde_json::Value>,
    /// This says how the line was lost. Two submissions that lost it alike get the same words.
    pub how: Option<String>,
}

/// The records of format 2 have no number in them.
fn first_format() -> u32 {
    2
}

impl SavedGrade {
    pub const FORMAT: u32 = 3;

    pub fn new(
        learner: Learner,
        files: Option<String>,
        version: String,
        result: &GradingResult,
    ) -> Self {
        let run = &result.run;
        let mut keys_shown = BTreeSet::new();
        for (_, judged) in run.scenarios.iter().flat_map(ScenarioRun::checks) {
            if judged.is_evidence() {
                keys_shown.insert(judged.check.subject.key());
            }
        }
        let note = match (&result.stopped, &result.review) {
            (Some(error), None) => Some(format!("nothing could be played: {}", error.cause)),
            _ => None,
        };
        let is_one_fleet = result.hidden.as_ref().is_some_and(|hidden| hidden.counts.is_one_fleet);
        let note = note.or(is_one_fleet.then(|| "every game met the same fleet".into()));
        Self {
            format: Self::FORMAT,
            learner,
            version,
            notes: Vec::from_iter(note),
            is_confined: result.confinement.is_confined,
            review: SavedReview::of(result),
            files,
            is_stopped: result.stopped.is_some(),
            score: Score::of(&result.lines).share(),
            lines: SavedLine::all_of(result),
            scenarios: run.scenarios.iter().map(SavedScenario::new).collect(),
            hidden: result.hidden.as_ref().map(|hidden| hidden.counts),
            faults: run.diagnosis.faults.iter().map(|fault| fault.name.into()).collect(),
            keys_shown: keys_shown.into_iter().map(String::from).collect(),
        }
    }

    /// A result with no score must not take the place of a grade, unless it is known to be of other files.
    pub fn may_replace(&self, saved: &Self) -> bool {
        let has_other_files =
            self.files.is_some() && saved.files.is_some() && self.files != saved.files;
        self.score.is_some() || saved.score.is_none() || has_other_files
    }
}

impl SavedScenario {
    fn new(ScenarioRun { scenario, verdict, .. }: &ScenarioRun) -> Self {
        Self {
            name: scenario.name.clone(),
            file: scenario.file.to_string(),
            tags: scenario.tags.clone(),
            verdict: *verdict,
        }
    }
}

impl SavedLine {
    pub fn all_of(result: &GradingResult) -> Vec<Self> {
        result.lines.iter().map(|line| Self::new(line, result)).collect()
    }

    fn new(line: &GradedLine, result: &GradingResult) -> Self {
        Self {
            name: line.name.clone(),
            verdict: line.verdict,
            points: points(line),
            max_points: line.max_points,
            steps: match &line.failure {
                Some(failure) if line.is_broken() => Some(serde_json::json!(failure.actions)),
                _ => None,
            },
            how: match (line.verdict, &result.stopped) {
                (LineVerdict::Holds | LineVerdict::NeedsReview, _)
                | (LineVerdict::Blocked, None) => None,
                (_, Some(error)) => Some(error.cause.clone()),
                _ => Some(line.failure.as_ref().map_or("it is not shown".into(), Failure::summary)),
            },
        }
    }
}
