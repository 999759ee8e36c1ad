//! All that is read before a class is graded: its submissions, its earlier grades, its adjustments and
//! its gradebook.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::args::Args;
use super::folder::{EXPORT, GradesFolder, Settings};
use crate::class::{
    ADJUSTMENTS, Adjustment, Gradebook, Intake, Learner, SavedGrade, Weights, assign_stems,
    read_adjustments, read_saved, stem_named,
};
use crate::files::children;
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
    pub settings: Settings,
    pub intake: Intake,
    pub saved: Vec<SavedGrade>,
    /// Each adjustment is under its learner's stem.
    pub adjustments: BTreeMap<String, Adjustment>,
    /// If this run was given no gradebook, this is the one that an earlier run was given.
    pub gradebook: Option<Gradebook>,
    pub warnings: Vec<String>,
}

impl Roster {
    /// `name` is the assignment's, if there is one.
    pub fn read(
        args: &Args,
        course: &Course,
        name: Option<&str>,
        weights: &Weights,
    ) -> Result<Self, Vec<Problem>> {
        let mut intake = Intake::read(&args.paths)?;
        if let ([path], [only]) = (&intake.paths[..], &intake.submissions[..])
            && CLASS_FOLDERS.contains(&only.learner.name.to_lowercase().as_str())
            && only.may_be_a_class()
        {
            return Err(is_a_class(path).into());
        }
        let mut out =
            GradesFolder::open(args.out.clone().unwrap_or_else(|| course.folder("grades")))?;
        let saved = read_saved(&out.path)?;
        if saved.is_empty() && intake.submissions.is_empty() {
            let problem =
                Problem::new(format!("{} has no grades to score again", shown(&out.path)));
            return Err(problem
                .help("name the submissions to grade: folders, or a download")
                .into());
        }
        let settings = out.claim(args.assignment.as_deref().zip(name), &saved, weights)?;
        let gradebook = match (&args.gradebook, &settings.column) {
            (Some(path), Some(column)) if args.column.is_none() => {
                Some(Gradebook::read(path, Some(column)).or_else(|_| Gradebook::read(path, None))?)
            }
            (Some(path), _) => Some(Gradebook::read(path, args.column.as_deref())?),
            (None, Some(column)) if out.path.join(EXPORT).exists() => {
                Some(Gradebook::read(&out.path.join(EXPORT), Some(column))?)
            }
            (None, _) => None,
        };
        let mut warnings: Vec<_> =
            intake.unplaced.iter().map(|what| format!("Not graded: {what}.")).collect();
        warnings.extend(assign_stems(&mut intake.submissions, &saved, &out.path));
        let mut roster = Self {
            course: course.folder(""),
            out,
            settings,
            intake,
            saved,
            adjustments: BTreeMap::new(),
            gradebook,
            warnings,
        };
        let learners = roster.learners();
        let stems: Vec<_> = learners.iter().map(|learner| learner.stem.as_str()).collect();
        let path = roster.out.path.join(ADJUSTMENTS);
        roster.adjustments =
            read_adjustments(&path, weights, &stems, |it| stem_named(it, &learners))?;
        roster.warn_of_unread_adjustments();
        roster.refuse_old_grades_in_a_new_column()?;
        Ok(roster)
    }

    /// New submissions and a new column together mean that this is probably the next assignment. A
    /// learner who has not handed it in must not get the last one's grade.
    fn refuse_old_grades_in_a_new_column(&self) -> Result<(), Problem> {
        let (Some(old), Some(gradebook)) = (&self.settings.column, &self.gradebook) else {
            return Ok(());
        };
        let named: HashSet<_> = self.intake.submissions.iter().map(|it| &it.learner.stem).collect();
        let has_others = self.saved.iter().any(|grade| !named.contains(&grade.learner.stem));
        if named.is_empty() || !has_others || old.eq_ignore_ascii_case(gradebook.column()) {
            return Ok(());
        }
        let message = format!("{} holds grades for the column `{old}`", shown(&self.out.path));
        Err(Problem::new(message).help(
            "give another assignment a folder of its own, with --out. To move these grades to the new column, run this once with no submissions",
        ))
    }

    fn warn_of_unread_adjustments(&mut self) {
        let right = self.out.path.join(ADJUSTMENTS);
        let near_misses = ["adjustments.yml", "adjustment.yaml", "adjustments.yaml.txt"];
        let mut wrong = Vec::new();
        for (name, path) in children(&self.out.path) {
            let name = name.to_lowercase();
            if near_misses.contains(&name.as_str()) || name == ADJUSTMENTS && !right.exists() {
                wrong.push(path);
            }
        }
        wrong.extend((!right.exists()).then(|| self.course.join(ADJUSTMENTS)));
        for path in wrong.iter().filter(|path| path.exists()) {
            self.warnings.push(format!(
                "{} is not used. Move it to {}.",
                shown(path),
                shown(&right)
            ));
        }
    }

    /// Returns the learners of this run and of earlier ones. A learner may be listed twice.
    pub fn learners(&self) -> Vec<&Learner> {
        let earlier = self.saved.iter().map(|grade| &grade.learner);
        self.intake.submissions.iter().map(|it| &it.learner).chain(earlier).collect()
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
