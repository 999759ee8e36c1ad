//! Runs `fleetcheck fuzz`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::read_assignment;
use super::output::{self, Format, Outcome};
use super::target::{Running, program};
use crate::criteria::FleetSource;
use crate::diagnose::Comparer;
use crate::diagnose::fuzz::{Fuzzed, fuzz};
use crate::files::{ensure_free, write_whole};
use crate::format::{Course, Expectations, export, find_fixture_file, scenarios_in};
use crate::grade::{Assignment, Company, Grader, describe_failure};
use crate::report::{fuzzing, table};
use crate::scenario::{FixtureFile, Scenario};
use crate::source::{Problem, Source};
use crate::verify::{JudgingPolicy, Keys, ScenarioRun, run_scenario};
use crate::wording::{one_line, shown};

/// Play random games against a program, and show a short game in which it goes wrong.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  fleetcheck fuzz --assignment ../../assignment.yaml
  fleetcheck fuzz fleet-6x6 --target "python3 adapter/host.py" --save scenarios/found.yaml"#)]
pub struct Args {
    /// A fixture's name or file.
    #[arg(required_unless_present = "assignment")]
    fixture: Option<String>,
    /// The command that starts the program. It runs with all your rights, outside the sandbox.
    #[arg(long, value_name = "COMMAND", required_unless_present = "assignment")]
    target: Option<String>,
    /// Play the game in the current folder instead, with only the actions that this assignment's rubric is about.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fixture", "target", "keys"])]
    assignment: Option<PathBuf>,
    /// The seed for the random games. The same seed gives the same games.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games to play.
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// If a game goes wrong, save it in this file as a scenario.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save overwrite its file.
    #[arg(long, requires = "save")]
    force: bool,
    /// Compare only these `expect` keys, such as result,shots.
    #[arg(long, value_name = "KEY,…", value_delimiter = ',')]
    keys: Vec<String>,
    #[command(flatten)]
    running: Running,
    /// What to print on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    if let Some(path) = &args.save {
        ensure_free(path, args.force)?;
    }
    let (here, seed) = (Path::new("."), args.seed);
    let mut assignment = args.assignment.as_deref().map(read_assignment).transpose()?;
    if let Some(hidden) = assignment
        .take_if(|it| it.layouts.source == FleetSource::Hidden || it.driver.auto().is_some())
    {
        return on_hidden_fleets(args, Assignment { games: args.games as usize, ..hidden });
    }
    let (setup, policy, mut driver) = match &assignment {
        Some(assignment) => {
            let setup = assignment
                .ordinary_setup()
                .ok_or_else(|| Problem::new("no room was found for the fleet"))?;
            (
                setup,
                assignment.policy.clone(),
                grader(args, assignment).prepare(Ok(here), Company::Alone),
            )
        }
        None => {
            let file = find_fixture_file(args.fixture.as_deref().unwrap_or_default())?;
            file.valid()?;
            let program = program(args.target.as_deref().unwrap_or_default(), &Course::nearest()?)?;
            (
                file.setup.clone(),
                JudgingPolicy { keys: Keys::parse(&args.keys)?, tolerance: None },
                args.running.open(&program, here),
            )
        }
    };
    let file = Arc::new(FixtureFile::generated(setup));
    let comparer = Comparer::new(&mut *driver, &file, &policy)
        .ok_or_else(|| Problem::new("the fixture is not legal"))?;
    let is_asked = |game: &_, action: &_| {
        assignment.as_ref().is_none_or(|assignment| assignment.covers(game, action))
    };
    let fuzzed = fuzz(comparer, &is_asked, seed, args.games);

    let mut replayed = None;
    let about = format!("Shrunk from game {} of seed {seed}.", fuzzed.games);
    if let Some(failure) = &fuzzed.failure
        && let Some(text) = failure.to_yaml("Found by fuzzing", &about)
    {
        // A program that does not even start has shown no difference worth keeping.
        if !failure.actions.is_empty() {
            save(args, &text)?;
        }
        driver.renew();
        let path = args.save.as_deref().unwrap_or(Path::new("(not saved)"));
        replayed = read_back(path, text)?.map(|it| run_scenario(&it, &mut *driver, &policy));
    }
    for key in policy.keys.words() {
        if !["p1", "p2", "setup_error", "cells"].contains(key)
            && !fuzzed.compared.keys.contains(key)
        {
            output::note(format_args!("`{key}` was never compared.\n"));
        }
    }
    conclude(args, &fuzzed, replayed.as_ref())
}

fn grader<'a>(args: &Args, assignment: &'a Assignment) -> Grader<'a> {
    let mut grader = args.running.grader_here(assignment);
    grader.seed = args.seed;
    grader.launcher.limits.has_overall_limit = false;
    grader
}

fn save(args: &Args, text: &str) -> Result<(), Problem> {
    if let Some(path) = &args.save {
        write_whole(path, text)?;
        output::note(format_args!("Wrote {}\n", shown(path)));
    }
    Ok(())
}

/// A difference is shown at its place in the scenario's file, so the scenario is read from its text.
fn read_back(path: &Path, text: String) -> Result<Option<Arc<Scenario>>, Vec<Problem>> {
    Ok(scenarios_in(Source::new(path, text), Expectations::Required)?.pop())
}

/// No game can be played twice, so nothing is shrunk. The shortest game that fails is shown.
fn on_hidden_fleets(args: &Args, assignment: Assignment) -> Outcome {
    let result = grader(args, &assignment).grade(Ok(Path::new(".")), Company::Alone);
    if let Some(doubt) = &result.review {
        return Err(Problem::new(&doubt.cause).help(doubt.next_step()).into());
    }
    let runs = &result.run.scenarios;
    let mut shown = if result.stopped.is_some() { runs.first().cloned() } else { None };
    let failures = result.lines.iter().filter_map(|line| line.failure.as_ref());
    if let Some(failure) = failures.min_by_key(|failure| failure.actions.len())
        && let Some(scenario) = &failure.scenario
        && let Some(run) = runs.iter().find(|run| Arc::ptr_eq(&run.scenario, scenario))
    {
        let text = export(scenario);
        save(args, &text)?;
        output::note(one_line(&describe_failure(failure, &assignment.terms())) + "\n");
        shown = read_back(&scenario.source.path, text)?.map(|written| run.located_in(written));
    }
    let (games, runs_by_game) = match &result.hidden {
        Some(hidden) => (hidden.counts.games, &hidden.runs_by_game[..]),
        None => (0, &[][..]),
    };
    let fuzzed = Fuzzed::of_hidden(&result.run, games, runs_by_game, shown.as_ref());
    conclude(args, &fuzzed, shown.as_ref())
}

fn conclude(args: &Args, fuzzed: &Fuzzed, replayed: Option<&ScenarioRun>) -> Outcome {
    let seed = args.seed;
    let (is_good, closing) = match &fuzzed.failure {
        Some(failure) if failure.actions.is_empty() => {
            (false, "FAILED: the program did not start the game")
        }
        Some(_) => (false, "FAILED: the program differs from the rules"),
        None if fuzzed.compared.actions == 0 => (false, "FAILED: nothing was compared"),
        None if fuzzed.compared.was_evasive && !fuzzed.compared.keys.contains("result") => {
            (false, "FAILED: its answers include both hit and miss, and so say nothing")
        }
        None => (true, "OK: no difference was found"),
    };
    match args.format {
        Format::Json => output::print_json(&fuzzing::json(fuzzed, seed, replayed))?,
        Format::Table => output::print(format_args!(
            "{}{}\n",
            fuzzing::text(fuzzed, seed, replayed),
            table::coloured(is_good, closing)
        ))?,
    }
    Ok(is_good)
}
