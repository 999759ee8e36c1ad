//! Grades a class in parallel, and saves each grade as it comes. A submission that times out, or meets
//! a limit of the machine, is put aside and graded afterwards with no other running.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use super::export::{Grades, class_report, write_tables};
use super::folder::StagedGrade;
use super::method::{Graders, Method};
use super::roster::{Roster, is_a_class};
use super::watch::Watch;
use crate::class::{CourseEvidence, Submission, course_error};
use crate::cli::assignment::changed_meanwhile;
use crate::driver::{Doubt, DoubtKind};
use crate::grade::Company;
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
    evidence: Vec<CourseEvidence>,
    /// These may rest on the maintainer's mistake, which only the whole class can tell.
    held_back: Vec<StagedGrade>,
    rewrite_at: Instant,
}

/// Returns all the grades in the folder, including those of earlier runs.
pub fn grade_class(
    roster: &mut Roster,
    method: &Method<'_>,
    jobs: Option<u16>,
) -> Result<Grades, Problem> {
    let saved = roster.saved.drain(..).map(|grade| (grade.learner.stem.clone(), grade)).collect();
    let submissions = &roster.intake.submissions;
    let run = ClassRun {
        roster,
        method,
        watch: Watch::new(roster, &method.launcher().isolation),
        progress: Progress::new("Grading", submissions.len()),
        finished: Mutex::new(Finished {
            grades: Grades { saved, not_saved: HashMap::new() },
            evidence: Vec::new(),
            held_back: Vec::new(),
            rewrite_at: Instant::now(),
        }),
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.map_or(0, usize::from))
        .build()
        .map_err(Problem::new)?;
    let mut left: Vec<_> = submissions.iter().collect();
    if left.len() > 1 && pool.current_num_threads() > 1 {
        let grade = |submission| run.grade(submission, Company::WithOthers).transpose();
        left = pool.install(|| {
            left.into_par_iter().with_max_len(1).filter_map(grade).collect::<Result<_, _>>()
        })?;
    }
    for submission in left {
        run.grade(submission, Company::Alone)?;
    }
    run.watch.check_all()?;

    let Finished { mut grades, mut evidence, held_back, .. } =
        run.finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    evidence.sort_by(|first, second| first.name.cmp(&second.name));
    if let Graders::Rubric { has_model, .. } = method.graders
        && let Some(problem) = course_error(&evidence, has_model)
    {
        drop(held_back);
        roster.out.remove_if_empty();
        return Err(problem);
    }
    for staged in held_back {
        let grade = staged.save()?;
        grades.saved.insert(grade.learner.stem.clone(), grade);
    }
    Ok(grades)
}

impl ClassRun<'_> {
    /// Returns the submission if it must be graded again alone, because a neighbour may have cost it a line.
    fn grade<'s>(
        &self,
        submission: &'s Submission,
        company: Company,
    ) -> Result<Option<&'s Submission>, Problem> {
        let Self { roster, method, .. } = *self;
        let learner = &submission.learner;
        if let Some(path) = &learner.path {
            self.watch.check(path)?;
        }
        let (result, record) = method.grade(submission, company);
        if let Some(path) = method.files.first_changed() {
            return Err(changed_meanwhile(path));
        }
        if company == Company::WithOthers
            && result.review.as_ref().is_some_and(Doubt::may_come_from_a_neighbour)
        {
            return Ok(Some(submission));
        }
        if let [path] = &roster.intake.paths[..]
            && result.stopped.is_some()
            && submission.may_be_a_class()
            && roster.intake.submissions.len() == 1
            && result.review.as_ref().is_some_and(|doubt| doubt.kind == DoubtKind::MissingFile)
        {
            return Err(is_a_class(path));
        }
        self.progress.advance(1);
        let evidence = CourseEvidence::new(&learner.name, &result);
        let is_held_back = evidence.may_be_unfair() && !method.is_by_scenario();
        let mut finished = lock(&self.finished);
        finished.evidence.push(evidence);
        if finished.grades.saved.get(&learner.stem).is_some_and(|saved| !record.may_replace(saved))
        {
            finished.grades.not_saved.insert(learner.stem.clone(), record);
            return Ok(None);
        }
        drop(finished);

        let staged = roster.out.stage(record, &result)?;
        let mut finished = lock(&self.finished);
        if is_held_back {
            finished.held_back.push(staged);
            return Ok(None);
        }
        finished.grades.saved.insert(learner.stem.clone(), staged.save()?);
        let now = Instant::now();
        if now >= finished.rewrite_at {
            write_tables(roster, &class_report(roster, method, &finished.grades))?;
            finished.rewrite_at = now + now.elapsed() * REWRITING_SHARE;
        }
        Ok(None)
    }
}
