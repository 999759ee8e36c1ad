//! Which known faults the scenarios would catch.

use std::sync::Arc;

use rayon::prelude::*;

use super::comparer::{Compared, Comparer};
use super::experiment::{Experiment, applies};
use super::run::{playable, simplicity};
use crate::diagnose::faults::{Fault, catalogue, machine_with};
use crate::format::ScenarioWriter;
use crate::game::Fixture;
use crate::progress::Progress;
use crate::scenario::{FixtureFile, Scenario};
use crate::verify::{JudgingPolicy, Selection, Verdict, run_on_reference, run_scenario};

pub struct Adequacy {
    /// These faults can show on the scenarios' fixtures. Each comes with the scenarios that catch it.
    pub faults: Vec<(&'static Fault, Vec<Arc<Scenario>>)>,
    /// These faults need other rules, another notation or other ships.
    pub not_applicable: Vec<&'static Fault>,
    /// These scenarios fail on the real machine too, so their failing proves nothing.
    pub broken: Vec<Arc<Scenario>>,
    fixtures: Vec<Arc<Fixture>>,
}

impl Adequacy {
    pub fn of(scenarios: &[Arc<Scenario>]) -> Self {
        let run = run_on_reference(scenarios, &Selection::default());
        let (broken, sound): (Vec<_>, Vec<_>) =
            run.scenarios.iter().partition(|run| run.verdict.is_failure());
        let mut fixtures: Vec<_> = scenarios.iter().filter_map(|it| playable(it)).collect();
        fixtures.sort_by_key(|fixture| simplicity(fixture));
        fixtures.dedup();
        let can_show =
            |fault: &&'static Fault| fixtures.iter().any(|fixture| applies(fault, fixture));
        let (applicable, not_applicable): (Vec<_>, _) = catalogue().partition(can_show);
        let progress = Progress::new("Trying faults", applicable.len());
        let catchers = |fault: &'static Fault| {
            let mut machine = machine_with([fault]);
            let catches = |scenario: &Arc<Scenario>| {
                run_scenario(scenario, &mut *machine, &JudgingPolicy::default()).verdict
                    == Verdict::Failed
            };
            let caught_by = sound.iter().map(|run| run.scenario.clone()).filter(catches).collect();
            progress.advance(1);
            (fault, caught_by)
        };
        let faults = applicable.into_par_iter().map(catchers).collect();
        Self {
            faults,
            not_applicable,
            fixtures,
            broken: broken.iter().map(|run| run.scenario.clone()).collect(),
        }
    }

    /// Writes a scenario that catches the fault. It is the fault's experiment, with every needless step dropped.
    pub fn suggestion(&self, fault: &'static Fault) -> Option<String> {
        let experiment = self.fixtures.iter().find_map(|fixture| Experiment::on(fault, fixture))?;
        let trial = &experiment.games.iter().find(|game| game.shows_the_fault())?.trial;
        let name = format!("Catches {}", fault.name);
        let file = Arc::new(FixtureFile::generated(trial.setup.clone()));
        if let Err(faults) = &file.validated {
            let writer = ScenarioWriter::new(&name, fault.advice, "recorded: true", &trial.setup);
            return Some(writer.refused(faults.first()?.error));
        }
        let mut driver = machine_with([fault]);
        let policy = JudgingPolicy::default();
        let mut comparer = Comparer::new(&mut *driver, &file, &policy)?;
        let found = comparer.play(&trial.actions, &mut Compared::default())?;
        comparer.shorten(found, false, usize::MAX, |_| true).to_yaml(&name, fault.advice)
    }

    pub fn missed(&self) -> impl Iterator<Item = &'static Fault> {
        self.faults.iter().filter(|(_, caught_by)| caught_by.is_empty()).map(|&(fault, _)| fault)
    }
}
