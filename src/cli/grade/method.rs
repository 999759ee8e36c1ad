//! How a class is graded: by an assignment's rubric, or by scenarios alone.

use std::collections::HashMap;

use crate::class::{SavedGrade, Submission, Weights};
use crate::driver::Launcher;
use crate::grade::{Company, CourseFiles, Grader, GradingResult, ScenarioGrader};
use crate::verify::Keys;
use crate::wording::count;

pub struct Method<'a> {
    pub general: Way<'a>,
    /// A learner's stem leads to the name of their override's file, and to their own way of being played.
    pub overrides: HashMap<&'a str, (&'a str, Way<'a>)>,
    pub weights: Weights,
    /// The number of submissions goes between these two parts of a sentence on what was run.
    pub sentence: [String; 2],
}

/// One way to play a submission.
pub struct Way<'a> {
    pub player: Player<'a>,
    pub files: CourseFiles,
    /// A record is out of date if it was played under another version.
    version: String,
}

pub enum Player<'a> {
    Rubric(Grader<'a>),
    Scenario(ScenarioGrader<'a>),
}

impl<'a> Way<'a> {
    /// `settings` is what decides a verdict besides the course's files.
    pub fn new(player: Player<'a>, files: CourseFiles, settings: &str) -> Self {
        Self { player, version: files.version(settings), files }
    }

    pub fn by_rubric(grader: Grader<'a>) -> Self {
        let assignment = grader.assignment;
        Self::new(Player::Rubric(grader), assignment.course_files(), &assignment.play_settings)
    }
}

impl<'a> Method<'a> {
    pub fn way_for(&self, stem: &str) -> &Way<'a> {
        self.overrides.get(stem).map_or(&self.general, |(_, own)| own)
    }

    pub fn version_for(&self, stem: &str) -> &str {
        &self.way_for(stem).version
    }

    /// A change to these is a reason to play a submission again, but it does not make a grade wrong.
    fn played_by(&self) -> String {
        let Launcher { limits, isolation, hosts, .. } = self.launcher();
        let flags = (limits.reply, limits.build, isolation.is_confined(), hosts.is_some());
        format!("{} {flags:?}", env!("FLEETCHECK_BUILD"))
    }

    /// Returns whether playing the submission again could only give this record again.
    pub fn can_reuse(&self, saved: &SavedGrade, submission: &Submission) -> bool {
        saved.review.is_none()
            && saved.files.is_some()
            && saved.files == submission.files
            && saved.version == self.version_for(&saved.learner.stem)
            && saved.played_by == self.played_by()
            && self.has_the_lines_of(saved)
    }

    pub fn has_the_lines_of(&self, saved: &SavedGrade) -> bool {
        saved.has_lines(self.weights.lines.iter().map(|line| &line.name))
    }

    pub fn grade(&self, submission: &Submission, company: Company) -> (GradingResult, SavedGrade) {
        let stem = submission.learner.stem.as_str();
        let unpacked = submission.unpack();
        let work = unpacked.as_ref().map(|it| it.folder.as_path());
        let result = match &self.way_for(stem).player {
            Player::Rubric(grader) => grader.grade(work, company),
            Player::Scenario(grader) => grader.grade(work, company),
        };
        let mut record = SavedGrade {
            learner: submission.learner.clone(),
            files: submission.files.clone(),
            version: self.version_for(stem).into(),
            played_by: self.played_by(),
            ..SavedGrade::new(&result)
        };
        let note = self.overrides.get(stem).map(|(file, _)| format!("played by overrides/{file}"));
        record.notes.extend(note);
        (result, record)
    }

    pub fn sentence(&self, submissions: usize) -> String {
        let [before, after] = &self.sentence;
        format!("{before}{}, {after}", count(submissions, "submission"))
    }

    /// Returns the grader of the whole class, if there is an assignment.
    pub fn rubric_grader(&self) -> Option<&Grader<'a>> {
        if let Player::Rubric(grader) = &self.general.player { Some(grader) } else { None }
    }

    /// Feedback names the assignment by its file alone, since the teacher's folders mean nothing to a learner.
    pub fn assignment_file(&self) -> Option<&str> {
        self.rubric_grader()?.assignment.source.path.file_name()?.to_str()
    }

    pub fn keys(&self) -> &Keys {
        match &self.general.player {
            Player::Rubric(grader) => &grader.assignment.policy.keys,
            Player::Scenario(grader) => &grader.selection.policy.keys,
        }
    }

    pub fn launcher(&self) -> &Launcher<'a> {
        match &self.general.player {
            Player::Rubric(grader) => &grader.launcher,
            Player::Scenario(grader) => &grader.launcher,
        }
    }
}
