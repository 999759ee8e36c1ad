//! All that is read before a class is graded: its submissions, its earlier grades and its gradebook.

use std::path::{Path, PathBuf};

use super::args::Args;
use super::folder::GradesFolder;
use crate::class::{Gradebook, Intake, Learner, SavedGrade, assign_stems, read_saved};
use crate::format::Course;
use crate::grade::private_paths;
use crate::source::Problem;
use crate::wording::shown;

/// A folder with one of these names is a class, even if it holds only one learner so far.
const CLASS_FOLDERS: &[&str] = &["submissions", "subs", "class"];

pub fn is_a_class(path: &Path) -> Problem {
    Problem::new(format!("{} holds other folders, and no game of its own", shown(path)))
        .help(format_args!("to grade each folder in it, name them all: {}", shown(&path.join("*"))))
}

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
        if let ([path], [only]) = (&intake.paths[..], &intake.submissions[..])
            && CLASS_FOLDERS.contains(&only.learner.name.to_lowercase().as_str())
            && only.may_be_a_class()
        {
            return Err(is_a_class(path));
        }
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
