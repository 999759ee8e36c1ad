use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use rayon::prelude::*;

use super::{Fault, catalogue, machine_with};
use crate::criteria::{Criterion, FleetSource, Layouts, Limits};
use crate::diagnose::experiment::applies;
use crate::format::find_fixture;
use crate::game::arbitrary::{rules, seeded};
use crate::game::{Fixture, Keyword, Layout, Notation, Setup, ShipSetup};
use crate::scenario::Scenario;
use crate::verify::{JudgingPolicy, Keys, run_scenario};

fn generated(fixture: &Arc<Fixture>) -> Vec<(Criterion, Vec<Arc<Scenario>>)> {
    let layouts = Layouts::new(fixture.clone(), FleetSource::Given);
    let all = Criterion::ALL.iter().map(|&it| (it, it.scenarios(&layouts, Limits::NONE)));
    all.filter(|(_, scenarios)| !scenarios.is_empty()).collect()
}

fn fails(fault: &Fault, scenarios: &[Arc<Scenario>], policy: &JudgingPolicy) -> bool {
    scenarios.iter().any(|scenario| {
        run_scenario(scenario, &mut *machine_with([fault]), policy).verdict.is_failure()
    })
}

/// Each fixture has enough room that every criterion of its rules has scenarios.
fn roomy_fixtures() -> impl Strategy<Value = Arc<Fixture>> {
    let lengths = (3..=4_usize, prop::collection::vec(1..=3_usize, 1..3));
    (rules(), select(Notation::ALL), 7..=11_usize, 7..=11_usize, lengths).prop_map(
        |(mut rules, notation, rows, cols, (longest, others))| {
            rules.shot_budget = rules.shot_budget.map(|budget| budget.max(6));
            let ship = |(number, length): (usize, usize)| ShipSetup {
                id: format!("S{number}"),
                length: length.to_string(),
                position: (),
            };
            let layout = Layout::Roster(
                [longest, 2].into_iter().chain(others).enumerate().map(ship).collect(),
            );
            let rows = rows.to_string();
            let cols = cols.to_string();
            Arc::new(
                Setup { name: "random".into(), rules, notation, rows, cols, layout }
                    .validate()
                    .unwrap(),
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn each_fault_that_applies_fails_its_own_criterion(fixture in roomy_fixtures()) {
        let generated = generated(&fixture);
        prop_assert_eq!(generated.len(), Criterion::ALL.iter().filter(|it| it.applies_under(fixture.rules())).count());
        let is_missed = |fault: &&'static Fault| {
            let own = generated.iter().find(|(criterion, _)| Some(*criterion) == fault.criterion);
            own.is_some_and(|(_, scenarios)| applies(fault, &fixture) && !fails(fault, scenarios, &JudgingPolicy::default()))
        };
        prop_assert_eq!(catalogue().par_bridge().filter(is_missed).map(|fault| fault.name).collect::<Vec<_>>(), [""; 0]);
    }
}

/// One fault should cost one criterion. The snapshot lists the other criteria that each fault costs
/// a program which shows its results and its phase. Each fault is tried on the first of these
/// fixtures that it applies to.
#[test]
fn few_faults_disturb_other_criteria() {
    let fixtures =
        ["fleet-10x10", "budget-5x5", "patrol-5x5", "duel-10x10", "rounds-10x10", "again-10x10"]
            .map(|name| find_fixture(name).unwrap());
    let generated = fixtures.each_ref().map(generated);
    let policy =
        JudgingPolicy { keys: Keys::only(["result", "phase", "setup_error"]), tolerance: None };
    let line = |fault: &&'static Fault| {
        let index = fixtures.iter().position(|fixture| applies(fault, fixture))?;
        let others =
            generated[index].iter().filter(|(criterion, _)| Some(*criterion) != fault.criterion);
        let disturbed: BTreeSet<_> = others
            .filter(|(_, scenarios)| {
                // The judge excuses an extra game that meets another line's fault.
                let ordinary: Vec<_> =
                    scenarios.iter().filter(|it| !it.is_extra).cloned().collect();
                fails(fault, &ordinary, &policy)
            })
            .map(|(criterion, _)| *criterion)
            .collect();
        let listed = match disturbed.len() {
            0 => return None,
            8.. => "nearly all".into(),
            _ => disturbed.iter().map(|criterion| criterion.word()).collect::<Vec<_>>().join(", "),
        };
        Some(format!("{}: {listed}\n", fault.name))
    };
    insta::assert_snapshot!(
        Vec::from_iter(catalogue()).par_iter().filter_map(line).collect::<String>()
    );
}
