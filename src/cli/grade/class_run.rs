//! Grades a class in parallel, and saves each grade as it comes.

use std::sync::Mutex;
use std::time::Instant;

use rayon::prelude::*;

use super::export::{Grades, class_report, write_tables};
use super::folder::StagedGrade;
use super::method::{Graders, Method};
use super::roster::Roster;
use super::watch::Watch;
use crate::class::{CourseEvidence, Submission, course_error};
use crate::cli::assignment::changed_meanwhile;
use crate::interrupt::lock;
use crate::progress::Progress;
use crate::source::Problem;

/// The tables are written again as grades come in, but take only one part in this many of the time.
const REWRITING_SHARE: u32 = 50;

struct ClassRun<'a> {
    roster: &'a Roster,
    method: &'a Method<'a>,
    watch: Watch,
    progress: Progress,
    finished: Mutex<Finished>,
}

struct Finished {
    grades: Grades,
    /// These may rest on the maintainer's mistake, which only the whole class can tell.
    held_back: Vec<StagedGrade>,
    rewrite_at: Instant,
}

/// Returns all the grades in the folder, including those of earlier runs.
pub fn grade_class(roster: &mut Roster, method: &Method<'_>) -> Result<Grades, Problem> {
    let grades = roster.saved.drain(..).map(|grade| (grade.learner.stem.clone(), grade)).collect();
    let submissions = &roster.intake.submissions;
    let run = ClassRun {
        roster,
        method,
        watch: Watch::new(roster, method.isolation()),
        progress: Progress::new("Grading", submissions.len()),
        finished: Mutex::new(Finished {
            grades,
            held_back: Vec::new(),
            rewrite_at: Instant::now(),
        }),
    };
    let graded = submissions.par_iter().with_max_len(1).map(|submission| run.grade(submission));
    let evidence: Vec<_> = graded.collect::<Result<_, _>>()?;
    run.watch.check_all()?;

    let held_back = std::mem::take(&mut lock(&run.finished).held_back);
    let mut grades = std::mem::take(&mut lock(&run.finished).grades);
    if let Graders::Rubric { has_model, .. } = method.graders
        && let Some(problem) = course_error(&evidence, has_model)
    {
        drop(held_back);
        roster.out.remove_if_empty();
        return Err(problem);
    }
    for staged in held_back {
        let grade = staged.save()?;
        grades.insert(grade.learner.stem.clone(), grade);
    }
    Ok(grades)
}

impl ClassRun<'_> {
    fn grade(&self, submission: &Submission) -> Result<CourseEvidence, Problem> {
        let Self { roster, method, .. } = *self;
        let learner = &submission.learner;
        if let Some(path) = &learner.path {
            self.watch.check(path)?;
        }
        let unpacked = submission.unpack();
        let (result, record) =
            method.grade(learner, unpacked.as_ref().map(|it| it.folder.as_path()));
        if let Some(path) = method.files.first_changed() {
            return Err(changed_meanwhile(path));
        }
        let staged = roster.out.stage(record, &result)?;
        let evidence = CourseEvidence::new(&learner.name, &result);
        self.progress.advance(1);

        let mut finished = lock(&self.finished);
        if evidence.may_be_unfair() && !method.is_by_scenario() {
            finished.held_back.push(staged);
            return Ok(evidence);
        }
        finished.grades.insert(learner.stem.clone(), staged.save()?);
        let now = Instant::now();
        if now >= finished.rewrite_at {
            write_tables(roster, &class_report(roster, method, &finished.grades))?;
            finished.rewrite_at = now + now.elapsed() * REWRITING_SHARE;
        }
        Ok(evidence)
    }
}
