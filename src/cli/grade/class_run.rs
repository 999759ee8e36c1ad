//! Grades a class in parallel, and saves each grade as it comes. A submission that times out, or meets
//! a limit of the machine, is put aside and graded afterwards with no other running.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use super::export::write_tables;
use super::hand_back::HandBack;
use super::plan::{Plan, Records};
use super::roster::is_a_class;
use super::save::Unsaved;
use super::scoring::Scoring;
use super::watch::Watch;
use crate::class::{CourseEvidence, SavedGrade, Submission, course_error};
use crate::cli::assignment::changed_meanwhile;
use crate::driver::{Doubt, DoubtKind};
use crate::grade::{Company, LineVerdict};
use crate::interrupt::lock;
use crate::progress::Progress;
use crate::source::Problem;

/// The tables are written again as grades come in, but take only one part in this many of the time.
const REWRITING_SHARE: u32 = 50;

struct ClassRun<'a> {
    scoring: &'a Scoring<'a>,
    watch: Watch,
    progress: Progress,
    finished: Mutex<Finished>,
}

struct Finished {
    records: Records,
    evidence: Vec<CourseEvidence>,
    /// These may rest on the maintainer's mistake, which only the whole class can tell.
    held_back: Vec<Unsaved>,
    rewrite_at: Instant,
}

/// Returns all the records in the folder, including those of earlier runs.
pub fn grade_class(
    scoring: &Scoring<'_>,
    plan: Plan,
    has_model: bool,
    jobs: Option<u16>,
) -> Result<Records, Problem> {
    let Scoring { roster, method } = *scoring;
    let holds_all = |record: &SavedGrade| {
        record.version == method.version_for(&record.learner.stem)
            && record.lines.iter().all(|line| line.verdict == LineVerdict::Holds)
    };
    let is_vouched_for = has_model || plan.records.saved.values().any(holds_all);
    let run = ClassRun {
        scoring,
        watch: Watch::new(roster, &method.launcher().isolation),
        progress: Progress::new("Grading", plan.to_play.len()),
        finished: Mutex::new(Finished {
            records: plan.records,
            evidence: Vec::new(),
            held_back: Vec::new(),
            rewrite_at: Instant::now(),
        }),
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.map_or(0, usize::from))
        .build()
        .map_err(Problem::new)?;
    let mut left: Vec<_> =
        plan.to_play.iter().map(|&place| &roster.intake.submissions[place]).collect();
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

    let Finished { mut records, mut evidence, held_back, .. } =
        run.finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    evidence.sort_by(|first, second| first.name.cmp(&second.name));
    if method.rubric_grader().is_some()
        && let Some(problem) = course_error(&evidence, is_vouched_for)
    {
        return Err(problem);
    }
    for unsaved in held_back {
        let record = unsaved.save(&roster.out)?;
        records.saved.insert(record.learner.stem.clone(), record);
    }
    Ok(records)
}

impl ClassRun<'_> {
    /// Returns the submission if it must be graded again alone, because a neighbour may have cost it a line.
    fn grade<'s>(
        &self,
        submission: &'s Submission,
        company: Company,
    ) -> Result<Option<&'s Submission>, Problem> {
        let Scoring { roster, method } = *self.scoring;
        let learner = &submission.learner;
        if let Some(path) = &learner.path {
            self.watch.check(path)?;
        }
        let (result, record) = method.grade(submission, company);
        if let Some(path) = method.way_for(&learner.stem).files.first_changed() {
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
        let is_held_back = evidence.may_be_unfair() && method.rubric_grader().is_some();
        let mut finished = lock(&self.finished);
        finished.evidence.push(evidence);
        if finished.records.saved.get(&learner.stem).is_some_and(|it| !record.may_replace(it)) {
            finished.records.not_saved.insert(learner.stem.clone(), record);
            return Ok(None);
        }
        drop(finished);

        let unsaved = Unsaved::new(record, &result);
        if is_held_back {
            lock(&self.finished).held_back.push(unsaved);
            return Ok(None);
        }
        self.save(unsaved)?;
        Ok(None)
    }

    /// The feedback and the tables are written at once too, so that a run that is cut short leaves them.
    fn save(&self, unsaved: Unsaved) -> Result<(), Problem> {
        let (scoring, out) = (self.scoring, &self.scoring.roster.out);
        let record = unsaved.save(out)?;
        HandBack::new(&scoring.page(&scoring.score(&record)), out, false).write(out)?;
        let mut finished = lock(&self.finished);
        finished.records.saved.insert(record.learner.stem.clone(), record);
        let now = Instant::now();
        if now >= finished.rewrite_at {
            write_tables(out, &scoring.report(&scoring.score_all(&finished.records)))?;
            finished.rewrite_at = now + now.elapsed() * REWRITING_SHARE;
        }
        Ok(())
    }
}
