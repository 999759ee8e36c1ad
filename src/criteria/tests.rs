use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::format::{Expectations, SHIPPED, export, find_fixture, scenarios_in};
use crate::game::arbitrary::{fixtures, seeded};
use crate::game::{Event, Fixture, Keyword, Phase, Player, ResultKind};
use crate::scenario::{Body, Check, Scenario, Subject};
use crate::source::Source;
use crate::verify::{Selection, Verdict, run_on_reference};

/// Everything about a scenario that a grade can depend on.
fn contents(scenario: &Scenario) -> String {
    let facts = |checks: &[Check]| -> Vec<_> {
        checks.iter().map(|check| (check.subject.clone(), check.expected.clone())).collect()
    };
    let body = match &scenario.body {
        Body::SetupError(check) => vec![(None, facts(std::slice::from_ref(check)))],
        _ => scenario.steps().iter().map(|it| (it.action.clone(), facts(&it.checks))).collect(),
    };
    let Scenario { name, about, tags, fixture, .. } = scenario;
    // A ship's place is sent as numbers, so `"1,2"` and `[1, 2]` are the same there.
    let setup = format!("{:?}", fixture.setup).replace(r#"", ""#, ",");
    let setup = setup.replace(r#"Parts([""#, r#"Text(""#).replace(r#""])"#, r#"")"#);
    format!("{name} {about:?} {tags:?} {setup} {body:?}")
}

/// Checks on the way that each scenario's export reads back the same.
fn scenarios(criterion: Criterion, layouts: &Layouts) -> Vec<Arc<Scenario>> {
    let scenarios = criterion.scenarios(layouts, Limits::NONE);
    for scenario in &scenarios {
        let source = Source::new(Path::new("generated.yaml"), export(scenario));
        let read_back = scenarios_in(source, Expectations::Required).unwrap();
        assert_eq!(contents(&read_back[0]), contents(scenario));
    }
    scenarios
}

/// Worked out from the rules alone: a miss and a hit fit if the board has water, and if neither
/// shot must end the game.
fn has_room_for_a_miss_and_a_hit(fixture: &Fixture) -> bool {
    let rules = fixture.rules();
    let has_room = |&player: &Player| {
        let ships = fixture.fleet(player.other()).ships();
        let cells: usize = ships.iter().map(|ship| ship.length).sum();
        cells > 1 && cells + 2 <= fixture.size().area() / 2
    };
    rules.players().iter().all(has_room) && rules.shot_budget.is_none_or(|budget| budget > 2)
}

/// Returns how many scenarios it checked.
fn check(fixture: Arc<Fixture>, source: FleetSource) -> usize {
    let mut played = 0;
    let layouts = Layouts::new(fixture, source);
    for &criterion in Criterion::ALL {
        let aim = criterion.definition().on_hidden_fleet.map(|plan| plan.aim);
        let may_finish = matches!(aim, Some(Aim::End | Aim::ShotAfterTheEnd | Aim::Reset));
        let scenarios = scenarios(criterion, &layouts);
        if criterion == Criterion::HitAndMiss && has_room_for_a_miss_and_a_hit(&layouts.fixture) {
            assert!(!scenarios.is_empty(), "nothing was generated for {:?}", layouts.fixture);
        }
        for run in run_on_reference(&scenarios, &Selection::default()).scenarios {
            played += 1;
            let name = format!("{criterion}: {}", run.scenario.name);
            assert_eq!(run.verdict, Verdict::Passed, "{name}");
            let Body::Steps(fixture, _) = &run.scenario.body else { continue };
            let is_checked = |wanted: &[ResultKind]| {
                let mut checked = run.steps.iter().filter(|step| {
                    step.checks.iter().any(|judged| judged.check.subject == Subject::Result)
                });
                checked.any(|step| wanted.contains(&step.events.as_ref().unwrap().outcome().result))
            };
            let ship_cells: usize =
                fixture.fleet(Player::Two).ships().iter().map(|ship| ship.length).sum();
            assert!(is_checked(&[ResultKind::Hit, ResultKind::Sunk]), "{name} has no hit");
            assert!(
                is_checked(&[ResultKind::Miss]) || ship_cells == fixture.size().area(),
                "{name} has no miss"
            );
            let finishes = |event: &Event| matches!(event, Event::GameFinished { .. });
            assert!(
                may_finish
                    || !run
                        .steps
                        .iter()
                        .any(|step| step.events.iter().any(|events| events.iter().any(finishes))),
                "{name}"
            );
            assert!(
                criterion.is_about_fleets()
                    || source == FleetSource::Fixed
                    || run.steps[0].phase == Phase::Playing,
                "{name}"
            );
        }
    }
    played
}

#[test]
fn every_scenario_passes_on_the_reference_and_has_a_miss_and_a_hit() {
    const CASES: u32 = 60;
    let played = Cell::new(0);
    let test = |(fixture, is_fixed)| {
        let source = if is_fixed { FleetSource::Fixed } else { FleetSource::Given };
        played.set(played.get() + check(fixture, source));
        Ok(())
    };
    TestRunner::new(seeded(CASES)).run(&(fixtures(), any::<bool>()), test).unwrap();
    // Some of the fixtures are tiny, but most have room for a scenario of most criteria.
    assert!(played.get() >= 10 * CASES as usize, "only {} scenarios", played.get());
}

#[test]
fn each_shipped_fixture_gets_every_criterion_of_its_rules_in_at_most_2500_actions() {
    for (name, _) in SHIPPED {
        let fixture = find_fixture(name).unwrap();
        check(fixture.clone(), FleetSource::Given);
        let (layouts, mut actions) = (Layouts::new(fixture.clone(), FleetSource::Given), 0);
        for &criterion in Criterion::ALL {
            let scenarios = scenarios(criterion, &layouts);
            assert_eq!(
                scenarios.is_empty(),
                !criterion.applies_under(fixture.rules()),
                "{name} {criterion}"
            );
            actions += scenarios.iter().map(|scenario| scenario.steps().len()).sum::<usize>();
        }
        assert!(actions <= 2500, "{name}: {actions}");
    }
}
