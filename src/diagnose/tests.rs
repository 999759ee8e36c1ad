use std::sync::Arc;

use rayon::prelude::*;

use super::run::{playable, simplicity};
use crate::diagnose::faults::{Fault, catalogue, machine_with, named};
use crate::diagnose::run_and_diagnose;
use crate::driver::TargetName;
use crate::format::{Course, Expectations, load_scenarios};
use crate::scenario::Scenario;
use crate::verify::{Diagnosis, Selection};

/// The shipped scenarios of the first rules under which the fault can show.
fn shipped(fault: &'static Fault) -> Vec<Arc<Scenario>> {
    let mut scenarios =
        load_scenarios(&Course::nearest().unwrap(), &["scenarios".into()], Expectations::Required)
            .unwrap()
            .scenarios;
    let fixtures = scenarios
        .iter()
        .filter_map(|it| playable(it))
        .filter(|fixture| fault.is_possible_in(fixture));
    let rules = fixtures.min_by_key(|fixture| simplicity(fixture)).unwrap().rules();
    scenarios.retain(|scenario| {
        let own = scenario.fixture.setup.rules;
        own == rules
            || rules.has_house_rules() && own.has_house_rules() && own.preset == rules.preset
    });
    scenarios
}

fn diagnose(scenarios: &[Arc<Scenario>], names: &[&str]) -> Diagnosis {
    let mut target = machine_with(names.iter().map(|name| named(name)));
    run_and_diagnose(scenarios, &Selection::default(), &mut *target, TargetName::Reference, || {})
        .diagnosis
}

fn names(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.faults.iter().map(|fault| fault.name).collect()
}

#[test]
fn each_fault_alone_is_named_alone_and_explains_everything() {
    let wrong = catalogue().par_bridge().filter_map(|fault| {
        let found = diagnose(&shipped(fault), &[fault.name]);
        (names(&found) != [fault.name] || !found.unexplained.is_empty())
            .then_some((fault.name, found))
    });
    assert_eq!(format!("{:#?}", wrong.collect::<Vec<_>>()), "[]");
}

#[test]
fn several_faults_at_once_each_get_their_shortest_steps() {
    let faults = [
        "attack-after-win",
        "column-not-checked",
        "repeat-counts-as-shot",
        "repeat-overwrites-mark",
        "overlap-accepted",
    ];
    let found = diagnose(&shipped(named(faults[0])), &faults);
    assert_eq!(names(&found), faults);
    insta::assert_snapshot!(
        found
            .faults
            .iter()
            .map(|fault| format!("{}: {}\n", fault.name, fault.shown_by))
            .collect::<String>()
    );
}
