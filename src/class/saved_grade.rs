//! The record that is kept of one submission's grade. Every later release must be able to read it.
//! It holds verdicts and feedback. Points are worked out from it again on every run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::intake::Learner;
use crate::grade::{Feedback, GradingResult, HiddenGames, LineVerdict};
use crate::verify::{ScenarioRun, Verdict};

#[derive(Serialize, Deserialize)]
pub struct SavedGrade {
    #[serde(default = "first_format")]
    pub format: u32,
    pub learner: Learner,
    /// This identifies the course's files and settings that the submission was played under.
    pub version: String,
    /// This identifies the fleetcheck that played it, and that run's flags.
    #[serde(default)]
    pub played_by: String,
    /// This is a hash of the files that were handed in. Records of format 2 have none.
    #[serde(default)]
    pub files: Option<String>,
    /// A maintainer should know these things beside the score.
    pub notes: Vec<String>,
    pub is_confined: bool,
    /// This is true if nothing could be played.
    pub is_stopped: bool,
    #[serde(default)]
    pub review: Option<SavedReview>,
    pub lines: Vec<SavedLine>,
    pub scenarios: Vec<SavedScenario>,
    pub hidden: Option<HiddenGames>,
    pub faults: Vec<String>,
    /// The submission showed each of these keys at least once.
    pub keys_shown: BTreeSet<String>,
    #[serde(default)]
    pub feedback: Feedback,
    /// Format 2 kept feedback only as a Markdown file. A record that was made from one holds its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub markdown: Option<String>,
    /// These files of the folder of grades were written when the submission was played.
    #[serde(default)]
    pub played_files: Vec<String>,
    /// This is set if the submission's description was worked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<SavedDescription>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedDescription {
    /// This is a path in the folder of grades.
    pub file: String,
    pub is_complete: bool,
}

impl SavedDescription {
    pub fn status(&self) -> &'static str {
        if self.is_complete { "worked out" } else { "not worked out" }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedReview {
    pub cause: String,
    pub next_step: String,
    pub output: Vec<String>,
}

impl SavedReview {
    fn of(result: &GradingResult) -> Option<Self> {
        let doubt = result.review.as_ref()?;
        Some(Self {
            cause: doubt.cause.clone(),
            next_step: doubt.next_step().into(),
            output: doubt.output.clone(),
        })
    }

    pub fn to_play_again(cause: &str) -> Self {
        let next_step = "Run `grade` on this submission, so that it is played again.".into();
        Self { cause: cause.into(), next_step, output: Vec::new() }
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
    /// The line was worth this much when it was played.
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

    /// The record does not yet say whose it is, or what it was played under.
    pub fn new(result: &GradingResult) -> Self {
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
            learner: Learner::default(),
            version: String::new(),
            played_by: String::new(),
            files: None,
            notes: Vec::from_iter(note),
            is_confined: result.confinement.is_confined,
            review: SavedReview::of(result),
            is_stopped: result.stopped.is_some(),
            lines: (0..result.lines.len()).map(|place| SavedLine::new(result, place)).collect(),
            scenarios: run.scenarios.iter().map(SavedScenario::new).collect(),
            hidden: result.hidden.as_ref().map(|hidden| hidden.counts),
            faults: run.diagnosis.faults.iter().map(|fault| fault.name.into()).collect(),
            keys_shown: keys_shown.into_iter().map(String::from).collect(),
            feedback: Feedback { pictures: Vec::new(), ..result.feedback.clone() },
            markdown: None,
            played_files: Vec::new(),
            description: None,
        }
    }

    /// Finds a line by its name. Two scenarios may have one name, so the line at `likely` is tried first.
    pub fn place_of(&self, name: &str, likely: usize) -> Option<usize> {
        if self.lines.get(likely).is_some_and(|line| line.name == name) {
            return Some(likely);
        }
        self.lines.iter().position(|line| line.name == name)
    }

    /// Returns whether the record has just these lines, in any order.
    pub fn has_lines<'a>(&self, names: impl ExactSizeIterator<Item = &'a String>) -> bool {
        names.len() == self.lines.len()
            && names.enumerate().all(|(index, name)| self.place_of(name, index).is_some())
    }

    /// A result that needs review must not take the place of a grade, unless it is known to be of other files,
    /// or it judged the game under another version of the assignment.
    pub fn may_replace(&self, saved: &Self) -> bool {
        let has_other_files =
            self.files.is_some() && saved.files.is_some() && self.files != saved.files;
        let is_newer = saved.learner.is_older_than(&self.learner);
        let is_judged_anew = !self.is_stopped && self.version != saved.version;
        let is_other_work = has_other_files || is_newer;
        self.review.is_none() || saved.review.is_some() || is_other_work || is_judged_anew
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
    fn new(result: &GradingResult, place: usize) -> Self {
        let line = &result.lines[place];
        Self {
            name: line.name.clone(),
            verdict: line.verdict,
            max_points: line.max_points,
            steps: match &line.failure {
                Some(failure) if line.is_broken() => Some(serde_json::json!(failure.actions)),
                _ => None,
            },
            how: match (line.verdict, &result.stopped) {
                (LineVerdict::Holds | LineVerdict::NeedsReview, _)
                | (LineVerdict::Blocked, None) => None,
                (_, Some(error)) => Some(error.cause.clone()),
                _ => result.feedback.whys.get(place).cloned(),
            },
        }
    }
}
