//! Runs `fleetcheck verify`.

mod args;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use args::{Args, Narrowing};

use super::assignment::{changed_meanwhile, check_model, is_here, with_feedback};
use super::inputs::{load_scenarios, read_assignment};
use super::output::{self, Outcome};
use super::present::{Ending, Format};
use super::{bless, watch};
use crate::class::{CourseEvidence, course_error};
use crate::diagnose::run_and_diagnose;
use crate::files::write_whole;
use crate::format::{Course, Expectations};
use crate::grade::{Assignment, Company, GradingResult, default_keys, grade_by_scenario};
use crate::progress::Progress;
use crate::report::blocks::as_markdown;
use crate::report::{
    FeedbackPage, RenderedScenario, ReportSet, RunReport, ScenarioRenderer, diagnostic,
    feedback_files, gradescope, html, transcript,
};
use crate::scenario::Scenario;
use crate::source::Problem;
use crate::verify::{Run, Selection, StreamedRun, run_on_reference, stream_on_reference};
use crate::wording::shown;

pub fn run(args: &Args) -> Outcome {
    run_job(args).inspect_err(|problems| args.format.input_errors(problems))
}

fn run_job(args: &Args) -> Outcome {
    let (course, selection) = (Course::nearest()?, args.narrowing.selection()?);
    let paths =
        if args.assignment.is_some() { Ok(Vec::new()) } else { course.scenario_paths(&args.paths) };
    let paths = paths.inspect_err(|problem| {
        let folder = args.out.clone().unwrap_or_else(|| course.folder("reports"));
        if folder.join("test-results.md").exists() {
            withdraw_reports(args, &folder, true, std::slice::from_ref(problem));
        }
    })?;
    let is_whole =
        args.assignment.is_none() && selection.is_everything() && course.is_whole(&paths);
    let is_full_report = is_whole && args.choice.is_reference();
    let folder = args.out.clone().or_else(|| is_full_report.then(|| course.folder("reports")));
    if (args.check && !args.bless || args.html) && folder.is_none() {
        let flag = if args.check { "--check" } else { "--html" };
        let problem = Problem::new(format!(
            "{flag} needs --out here, because this run is not the one that writes reports/"
        ));
        return Err(problem.help("name the folder that holds this run's reports").into());
    }
    let mut job =
        Job { args, course, selection, paths, is_whole, folder, fixture_files: BTreeSet::new() };
    if !args.watch {
        return job.pass().inspect_err(|problems| {
            if let Some(folder) = &job.folder {
                withdraw_reports(args, folder, is_whole, problems);
            }
        });
    }
    let watched =
        [&job.paths, &[job.course.folder("fixtures")][..], args.choice.page_file().as_slice()]
            .concat();
    watch::forever(&watched, || {
        if let Err(problems) = job.pass() {
            job.fixture_files.extend(problems.iter().filter_map(|problem| problem.path.clone()));
            output::problems(&problems);
        }
        job.fixture_files.iter().cloned().collect()
    })
}

/// The arguments, validated.
struct Job<'a> {
    args: &'a Args,
    course: Course,
    selection: Selection,
    paths: Vec<PathBuf>,
    is_whole: bool,
    /// The reports go here. Some runs write none.
    folder: Option<PathBuf>,
    /// `--watch` also watches these files, which scenarios have led to.
    fixture_files: BTreeSet<PathBuf>,
}

impl Job<'_> {
    fn load(&self, expectations: Expectations) -> Result<Vec<Arc<Scenario>>, Vec<Problem>> {
        Ok(self.selection.apply(load_scenarios(&self.course, &self.paths, expectations)?)?)
    }

    fn pass(&mut self) -> Outcome {
        let args = self.args;
        if let Some(path) = &args.assignment {
            return self.against_assignment(path);
        }
        if args.bless && args.check {
            let (diff, is_unchanged) = bless::preview(&self.load(Expectations::Optional)?)?;
            args.format.remark(&diff)?;
            return Ok(is_unchanged);
        }
        if args.bless {
            args.format.remark(&bless::run(&self.load(Expectations::Optional)?)?)?;
        }
        let html_path = self.html_path();
        // A page shows every step, and Gradescope's keys depend on every scenario. An outside target
        // must not be started until all the files are known to be right.
        let can_stream =
            args.choice.is_reference() && html_path.is_none() && args.format != Format::Gradescope;
        let renderer = self.renderer();
        let (run, rendered) = if can_stream {
            self.stream(renderer.as_ref())?
        } else {
            let run = self.load_then_run()?;
            let rendered = renderer.iter().flat_map(|renderer| renderer.render_all(&run)).collect();
            (run, rendered)
        };
        output::note(diagnostic::unasked_rejections(&run));
        let report = RunReport::of_run(&run);
        let reports =
            renderer.map(|renderer| ReportSet::new(&report, &renderer, &rendered, self.is_whole));
        let mut ending =
            self.publish(&run, reports, args.strict, run.why_not_green(args.strict))?;
        if let Some(path) = html_path {
            write_whole(&path, html::of_run(&report, ending.why_not_green))?;
            ending.remarks += &format!("Page: {}\n", shown(&path));
        }
        args.format.scenarios(&report, &ending, args.verbose)?;
        if args.format == Format::Gradescope {
            let result = grade_by_scenario(run, None);
            output::print_json(&with_feedback(&result, None, |page| {
                gradescope::results(&result, page)
            }))?;
            return Ok(args.format.close(&result.run, &ending)?);
        }
        let is_green = args.format.close(&run, &ending)?;
        if !args.watch {
            // The process is about to end, so freeing this piece by piece would only waste time.
            std::mem::forget(run);
        }
        Ok(is_green)
    }

    /// Reads, runs and renders each file in one task. With no renderer, nothing is rendered.
    fn stream(
        &mut self,
        renderer: Option<&ScenarioRenderer>,
    ) -> Result<(Run, Vec<RenderedScenario>), Vec<Problem>> {
        let StreamedRun { run, rendered } = stream_on_reference(
            &self.course,
            &self.paths,
            &self.selection,
            |run| renderer.map(|renderer| renderer.render_reference_run(run)),
            output::warnings,
        )?;
        self.watch_fixtures(run.scenarios.iter().map(|run| &run.scenario));
        Ok((run, rendered.into_iter().flatten().collect()))
    }

    fn load_then_run(&mut self) -> Result<Run, Vec<Problem>> {
        let args = self.args;
        let scenarios = self.load(Expectations::Required)?;
        self.watch_fixtures(scenarios.iter());
        let mut selection = self.selection.clone();
        if args.format == Format::Gradescope && selection.policy.keys.is_all() {
            selection.policy.keys = default_keys(&scenarios);
        }
        Ok(match args.choice.open(&self.course)? {
            Some((mut driver, name)) => {
                let progress = Progress::new("Replaying", scenarios.len());
                run_and_diagnose(&scenarios, &selection, &mut *driver, name, || progress.advance(1))
            }
            None => run_on_reference(&scenarios, &selection),
        })
    }

    fn watch_fixtures<'s>(&mut self, scenarios: impl Iterator<Item = &'s Arc<Scenario>>) {
        if self.args.watch {
            let files = scenarios.filter_map(|scenario| scenario.fixture.path());
            self.fixture_files.extend(files.map(PathBuf::from));
        }
    }

    /// A learner may have the assignment without its model, and the model's author needs to see it
    /// fail, so the model is checked only where it is another folder.
    fn against_assignment(&self, path: &Path) -> Outcome {
        let assignment = read_assignment(path)?;
        if self.args.transcript && !assignment.driver.has_transcripts() {
            return Err(Problem::new(
                "--transcript is for a `console`, or a `page` with selectors, and this assignment has neither",
            )
            .into());
        }
        let chosen = self
            .selection
            .filter
            .as_ref()
            .map(|text| assignment.lines_matching(text))
            .transpose()?;
        let mut grader = self.args.choice.running.grader_here(&assignment);
        let course_files = assignment.course_files();
        let has_model =
            assignment.model.as_ref().is_some_and(|(model, _)| model.is_dir() && !is_here(model))
                && check_model(&grader)?;
        grader.chosen_lines = chosen;
        let mut result = grader.grade(Ok(Path::new(".")), Company::Alone);
        if result.lines.len() < assignment.rubric.len() {
            let caveat =
                "Only the rules that --filter chose are shown, so this is not the whole grade.";
            result.feedback.caveats.push(caveat.into());
        }
        if let Some(path) = course_files.first_changed() {
            return Err(changed_meanwhile(path).into());
        }
        // One submission cannot show that an exception is the same for everyone.
        let mut evidence = CourseEvidence::new("this folder", &result);
        evidence.doubtful_exception = None;
        if let Some(problem) = course_error(&[evidence], has_model) {
            return Err(problem.into());
        }

        // Gradescope keeps the assignment at a path that means nothing to a learner.
        let named = match self.args.format {
            Format::Gradescope => path.file_name().unwrap_or_default(),
            _ => path.as_os_str(),
        };
        with_feedback(&result, named.to_str(), |page| {
            self.present_grade(&assignment, &result, page)
        })
    }

    fn present_grade(
        &self,
        assignment: &Assignment,
        result: &GradingResult,
        page: &FeedbackPage<'_>,
    ) -> Outcome {
        let format = self.args.format;
        if self.args.transcript {
            format.remark(&transcript::text(&result.run))?;
        }
        if let Some(folder) = &self.folder
            && !self.args.check
        {
            let title = format!("Feedback for {}", assignment.name);
            write_whole(
                &folder.join("feedback.md"),
                as_markdown(&title, &page.blocks(), Some("")),
            )?;
            for (name, contents) in feedback_files(result) {
                write_whole(&folder.join(name), contents)?;
            }
            write_whole(&folder.join("grading.log"), &result.log)?;
        }
        let report = RunReport::of_grade(result);
        let reports = self.renderer().map(|renderer| {
            ReportSet::new(&report, &renderer, &renderer.render_all(&result.run), self.is_whole)
        });
        let mut ending = self.publish(&result.run, reports, true, report.why_not_green)?;
        if self.folder.is_none() && !result.feedback.pictures.is_empty() {
            ending.remarks = no_report(true);
        }
        if let Some(path) = self.html_path() {
            write_whole(&path, html::of_rubric(result, page, ending.why_not_green))?;
            ending.remarks += &format!("Page: {}\n", shown(&path));
        }
        format.rubric(assignment, result, page, &ending)?;
        Ok(format.close(&result.run, &ending)?)
    }

    fn html_path(&self) -> Option<PathBuf> {
        html_path(self.args, self.folder.as_ref()?)
    }

    /// Returns `None` if this run writes no reports.
    fn renderer(&self) -> Option<ScenarioRenderer> {
        Some(ScenarioRenderer::new(&self.course, self.folder.as_ref()?))
    }

    /// Writes the reports, or with `--check` compares them.
    fn publish(
        &self,
        run: &Run,
        reports: Option<ReportSet>,
        strict: bool,
        why_not_green: Option<&'static str>,
    ) -> Result<Ending, Problem> {
        let mut ending = Ending { strict, why_not_green, remarks: String::new() };
        let Some(reports) = reports else {
            let mut steps = run.scenarios.iter().flat_map(|run| &run.steps);
            ending.remarks = no_report(steps.any(|step| step.screenshot.is_some()));
            return Ok(ending);
        };
        if !self.args.check {
            for path in reports.write()? {
                ending.remarks +=
                    &format!("Removed {}, which no scenario needs any more.\n", shown(&path));
            }
            ending.remarks += &format!("Report: {}\n", shown(&reports.summary_path()));
            return Ok(ending);
        }
        let diff = reports.stale()?.concat();
        if diff.is_empty() {
            ending.remarks = "The reports are up to date.\n".into();
        } else {
            ending.remarks = diff + "The reports are stale.\n";
            ending
                .why_not_green
                .get_or_insert("the reports are stale; run without --check to rewrite them");
        }
        Ok(ending)
    }
}

/// A page that exists is rewritten with its reports, so that the two never disagree.
fn html_path(args: &Args, folder: &Path) -> Option<PathBuf> {
    let path = folder.join("report.html");
    (args.html || !args.check && path.exists()).then_some(path)
}

/// CI publishes the folder even if the run fails, so an earlier run's "Passed" must not stay in it.
/// At a desk the reports stay, since a typo is soon fixed.
fn withdraw_reports(args: &Args, folder: &Path, is_whole: bool, problems: &[Problem]) {
    let is_published = args.html || matches!(args.format, Format::Github | Format::Junit);
    if !is_published || args.check {
        return;
    }
    let errors = diagnostic::plain(problems);
    let mut written = ReportSet::of_input_errors(&errors, folder, is_whole).write().map(drop);
    if let Some(path) = html_path(args, folder) {
        written = written.and(write_whole(&path, html::of_input_errors(&errors)));
    }
    if let Err(problem) = written {
        output::warnings(&[problem]);
    }
}

fn no_report(has_screenshots: bool) -> String {
    let with = if has_screenshots { ", with a screenshot of each failed step" } else { "" };
    format!("No report was written; --out DIR writes one for this run{with}.\n")
}
