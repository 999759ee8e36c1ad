//! `fleetcheck grade` reads a class, grades and saves each submission, and exports the results.

mod args;
mod class_run;
mod export;
mod folder;
mod hand_back;
mod method;
mod outputs;
mod plan;
mod roster;
mod save;
mod scoring;
mod watch;

use std::collections::HashMap;
use std::path::Path;

pub use args::Args;
use class_run::grade_class;
use export::export;
use method::{Method, Player, Way};
use plan::plan;
use roster::Roster;
use scoring::Scoring;

use super::assignment::check_model;
use super::inputs::{load_scenarios, read_assignment};
use super::output::{self, Outcome};
use crate::class::{Weights, stem_named};
use crate::driver::{CommandLine, Description, Launcher};
use crate::files::{children, folder_of};
use crate::format::{Course, Expectations, has_extension};
use crate::grade::{
    Assignment, CourseFiles, ScenarioGrader, can_grade, default_keys, line_names, read_overridden,
};
use crate::sandbox::{Access, Isolation, Widening};
use crate::source::{Problem, Source};
use crate::wording::count;

pub fn run(args: &Args) -> Outcome {
    match &args.assignment {
        Some(path) => by_rubric(args, path),
        None => by_scenario(args),
    }
}

fn grade_and_export(args: &Args, mut roster: Roster, method: &Method<'_>) -> Outcome {
    let plan = plan(args, &mut roster, method)?;
    let scoring = Scoring { roster: &roster, method };
    if plan.reused > 0 {
        output::note(format_args!(
            "Unchanged, and so not played again: {}. To play them all, add --force.\n",
            count(plan.reused, "submission")
        ));
    }
    if plan.to_play.is_empty() {
        return export(args, &scoring, &plan.records);
    }
    require_a_sandbox(method.launcher())?;
    let has_model = method.rubric_grader().map_or(Ok(false), check_model)?;
    export(args, &scoring, &grade_class(&scoring, plan, has_model, args.jobs)?)
}

/// A class is many people's code, so it runs without a sandbox only if the teacher says so.
pub fn require_a_sandbox(launcher: &Launcher<'_>) -> Result<(), Problem> {
    match launcher.isolation {
        Isolation::Unavailable(why) if launcher.runs_commands() => {
            Err(Problem::new(format!("submissions cannot be confined here, since {why}"))
                .help("to run them with all your own rights, add --unconfined"))
        }
        _ => Ok(()),
    }
}

fn by_rubric(args: &Args, path: &Path) -> Outcome {
    let assignment = read_assignment(path)?;
    let weights = Weights::of_assignment(&assignment);
    let mut roster =
        Roster::read(args, &Course::at(assignment.folder())?, Some(&assignment.name), &weights)?;
    let own_assignments = read_overrides(&assignment, &mut roster)?;
    let private = roster.private_paths(args);
    let way = |assignment| Way::by_rubric(args.running.grader(assignment, &private));
    let mut overrides = HashMap::new();
    for (stem, (file, own)) in &own_assignments {
        overrides.insert(stem.as_str(), (file.as_str(), way(own)));
    }
    let title = format!("{}: ", assignment.name);
    let how = format!("each run as {}.", assignment.driver.target_name());
    let method = Method { general: way(&assignment), overrides, weights, sentence: [title, how] };
    grade_and_export(args, roster, &method)
}

/// Maps a learner's stem to the name of their override's file, and to the assignment with its driver.
fn read_overrides(
    assignment: &Assignment,
    roster: &mut Roster,
) -> Result<HashMap<String, (String, Assignment)>, Vec<Problem>> {
    let mut overrides = HashMap::new();
    for (file, path) in children(&assignment.folder().join("overrides")) {
        if file.starts_with('.') {
            continue;
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if !has_extension(&path, &["yaml", "yml"]) {
            roster.warnings.push(format!(
                "overrides/{file} is not used, since its name does not end in .yaml."
            ));
        } else if let Some(stem) = stem_named(&name, &roster.learners()) {
            overrides.insert(stem, (file, read_overridden(assignment, Source::read(&path)?)?));
        } else {
            roster.warnings.push(format!("overrides/{file} does not match exactly one submission. Give it the name of that learner's feedback file."));
        }
    }
    Ok(overrides)
}

fn by_scenario(args: &Args) -> Outcome {
    let course = Course::nearest()?;
    let mut selection = args.narrowing.selection()?;
    let command = args.target.as_deref().unwrap_or_default();
    let paths = course.scenario_paths(&args.scenarios)?;
    let mut scenarios =
        selection.apply(load_scenarios(&course, &paths, Expectations::Required)?)?;
    let narrowing = if selection.is_everything() {
        String::new()
    } else {
        format!(" The run was narrowed by {selection}.")
    };
    if selection.policy.keys.is_all() {
        selection.policy.keys = default_keys(&scenarios);
    }
    let keys = &selection.policy.keys;
    scenarios.retain(|scenario| can_grade(scenario, keys));
    if scenarios.iter().all(|scenario| scenario.weight == 0.0) {
        let problem = Problem::new(
            "there is nothing to grade: no selected scenario has both a check and a weight",
        );
        let help =
            format_args!("the keys to grade are {}; --keys names others", keys.words().join(", "));
        return Err(problem.help(help).into());
    }
    let points = scenarios.iter().map(|scenario| scenario.weight);
    let weights = Weights::of_scenarios(line_names(&scenarios).into_iter().zip(points));
    let roster = Roster::read(args, &course, None, &weights)?;
    let first = roster
        .intake
        .paths
        .first()
        .map_or(Path::new("."), |path| if path.is_dir() { path } else { folder_of(path) });
    let command_line = CommandLine::parse(command, &roster.course)?.with_paths_from(first);
    let named = command_line.outside_paths(first);
    let program = Description::Program(command_line);
    let access = Access {
        course: &roster.course,
        named: &named,
        private: &roster.private_paths(args),
        widening: &Widening::default(),
    };
    let launcher = args.running.launcher_for_class(&program, &access);
    let grader = ScenarioGrader { scenarios: &scenarios, selection: &selection, launcher };
    let mut files = CourseFiles::of_scenarios(scenarios.iter());
    files.add_adapter(&named, &roster.course, None);
    let how = format!(
        "each run as \"{command}\" against {}.{narrowing}",
        count(scenarios.len(), "scenario")
    );
    let general = Way::new(Player::Scenario(grader), files, &format!("{command} {selection}"));
    let method =
        Method { general, overrides: HashMap::new(), weights, sentence: [String::new(), how] };
    grade_and_export(args, roster, &method)
}
