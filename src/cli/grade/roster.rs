//! All that is read before a class is graded: its submissions, its earlier grades and its gradebook.

use std::path::PathBuf;

use super::args::Args;
use super::folder::GradesFolder;
use crate::class::{Gradebook, Intake, Learner, SavedGrade, assign_stems, read_saved};
use crate::format::Course;
use crate::grade::private_paths;
use crate::source::Problem;

pub struct Roster {
    pub course: PathBuf,
    pub out: GradesFolder,
    pub intake: Intake,
    pub saved: Vec<SavedGrade>,
    pub gradebook: Option<Gradebook>,
    pub warnings: Vec<String>,
}

impl Roster {
    pub fn read(args: &Args, course: &Course) -> Result<Self, Problem> {
        let out =
            GradesFolder { path: args.out.clone().unwrap_or_else(|| course.folder("grades")) };
        let mut intake = Intake::read(&args.paths)?;
        let saved = read_saved(&out.path)?;
        assign_stems(&mut intake.submissions, &saved);
        let gradebook = match &args.gradebook {
            Some(path) => Some(Gradebook::read(path, args.column.as_deref())?),
            None => None,
        };
        let warnings = intake.unplaced.iter().map(|what| format!("Not graded: {what}.")).collect();
        Ok(Self { course: course.folder(""), out, intake, saved, gradebook, warnings })
    }

    /// Finds the learner with this stem, or else the only one with this name, in any run.
    pub fn stem_of(&self, name: &str) -> Option<String> {
        let is_it = |text: &str| text.to_lowercase() == name.to_lowercase();
        if let Some(learner) = self.learners().find(|learner| is_it(&learner.stem)) {
            return Some(learner.stem.clone());
        }
        let mut named = self.learners().filter(|learner| {
            is_it(&learner.name)
                || learner.name.rsplit_once(" (").is_some_and(|(name, _)| is_it(name))
        });
        let first = named.next()?;
        named.all(|other| other.stem == first.stem).then(|| first.stem.clone())
    }

    fn learners(&self) -> impl Iterator<Item = &Learner> {
        let earlier = self.saved.iter().map(|grade| &grade.learner);
        self.intake.submissions.iter().map(|it| &it.learner).chain(earlier)
    }

    /// Returns the paths that no submission may read.
    pub fn private_paths(&self, args: &Args) -> Vec<PathBuf> {
        let earlier = self.saved.iter().filter_map(|grade| grade.learner.path.clone());
        let submissions: Vec<_> = self.intake.paths.iter().cloned().chain(earlier).collect();
        let mut private = private_paths(&self.course, &submissions);
        private.push(self.out.path.clone());
        private.extend(args.gradebook.clone());
        private
    }
}
