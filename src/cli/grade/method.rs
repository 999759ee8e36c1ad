//! How a class is graded: by an assignment's rubric, or by scenarios alone.

use std::collections::HashMap;

use crate::class::{SavedGrade, Submission};
use crate::driver::Launcher;
use crate::grade::{Company, CourseFiles, Grader, GradingResult, ScenarioGrader};
use crate::verify::Keys;
use crate::wording::count;

pub struct Method<'a> {
    pub graders: Graders<'a>,
    pub files: CourseFiles,
    /// Two grades can be compared only if they were made under the same version.
    pub version: String,
    /// The number of submissions goes between these two parts of a sentence on what was run.
    sentence: [String; 2],
}

pub enum Graders<'a> {
    Rubric {
        grader: Grader<'a>,
        /// This maps a learner's stem to the name of their override's file, and to its grader.
        overrides: HashMap<&'a str, (&'a str, Grader<'a>)>,
        has_model: bool,
    },
    Scenario(ScenarioGrader<'a>),
}

impl<'a> Method<'a> {
    /// `settings` is what decides a grade besides the course's files.
    pub fn new(
        graders: Graders<'a>,
        files: CourseFiles,
        settings: &str,
        sentence: [String; 2],
    ) -> Self {
        Self { graders, version: files.version(settings), files, sentence }
    }

    pub fn grade(&self, submission: &Submission, company: Company) -> (GradingResult, SavedGrade) {
        let learner = &submission.learner;
        let unpacked = submission.unpack();
        let work = unpacked.as_ref().map(|it| it.folder.as_path());
        let mut note = None;
        let result = match &self.graders {
            Graders::Rubric { overrides, .. }
                if let Some((file, own)) = overrides.get(learner.stem.as_str()) =>
            {
                note = Some(format!("played by overrides/{file}"));
                own.grade(work, company)
            }
            Graders::Rubric { grader, .. } => grader.grade(work, company),
            Graders::Scenario(grader) => grader.grade(work, company),
        };
        let mut record =
            SavedGrade::new(learner.clone(), submission.digest(), self.version.clone(), &result);
        record.notes.extend(note);
        (result, record)
    }

    pub fn sentence(&self, submissions: usize) -> String {
        let [before, after] = &self.sentence;
        format!("{before}{}, {after}", count(submissions, "submission"))
    }

    pub fn is_by_scenario(&self) -> bool {
        matches!(self.graders, Graders::Scenario(_))
    }

    pub fn keys(&self) -> &Keys {
        match &self.graders {
            Graders::Rubric { grader, .. } => &grader.assignment.policy.keys,
            Graders::Scenario(grader) => &grader.selection.policy.keys,
        }
    }

    pub fn launcher(&self) -> &Launcher<'a> {
        match &self.graders {
            Graders::Rubric { grader, .. } => &grader.launcher,
            Graders::Scenario(grader) => &grader.launcher,
        }
    }
}
