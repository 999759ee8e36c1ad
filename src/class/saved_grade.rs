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
    pub score: f64,
    pub lines: Vec<SavedLine>,
    pub scenarios: Vec<SavedScenario>,
    pub hidden: Option<HiddenGames>,
    pub faults: Vec<String>,
    /// The submission showed each of these keys at least once.
    pub keys_shown: BTreeSet<String>,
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
    pub points: f64,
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
    pub const FORMAT: u32 = 2;

    pub fn new(learner: Learner, version: String, result: &GradingResult) -> Self {
        let run = &result.run;
        let mut keys_shown = BTreeSet::new();
        for (_, judged) in run.scenarios.iter().flat_map(ScenarioRun::checks) {
            if judged.is_evidence() {
                keys_shown.insert(judged.check.subject.key());
            }
        }
        let note = result
            .stopped
            .as_ref()
            .map(|error| format!("nothing could be played: {}", error.cause));
        Self {
            format: Self::FORMAT,
            learner,
            version,
            notes: Vec::from_iter(note),
            is_confined: result.isolation.is_confined(),
            is_stopped: result.stopped.is_some(),
            score: Score::of(&result.lines).share(),
            lines: SavedLine::all_of(result),
            scenarios: run.scenarios.iter().map(SavedScenario::new).collect(),
            hidden: result.hidden.as_ref().map(|hidden| hidden.counts),
            faults: run.diagnosis.faults.iter().map(|fault| fault.name.into()).collect(),
            keys_shown: keys_shown.into_iter().map(String::from).collect(),
        }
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
                (LineVerdict::Holds, _) | (LineVerdict::Blocked, None) => None,
                (_, Some(error)) => Some(error.cause.clone()),
                _ => Some(line.failure.as_ref().map_or("it is not shown".into(), Failure::summary)),
            },
        }
    }
}
