//! Play, record, replay, to-scenario and verify agree on any game.

use std::path::Path;

use proptest::prelude::*;

use super::Recorder;
use crate::format::{Expectations, scenarios_in};
use crate::game::arbitrary::{games, seeded};
use crate::scenario::Body;
use crate::source::Source;
use crate::trace::{Happened, TraceReader, audit};
use crate::verify::{RecordedScenario, Selection, Verdict, run_on_reference};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_recorded_game_replays_and_passes_as_a_scenario((fixture, actions) in games(), name in "a.{0,12}z") {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.jsonl");
        let mut recorder = Recorder::new(fixture.clone(), Some(&path), None).unwrap();
        let played: Vec<_> = actions.iter().map(|action| recorder.act(action).unwrap()).collect();
        recorder.finish().unwrap();

        let mut scenario = None;
        let mut replayed = Vec::new();
        let found = audit(TraceReader::open(&path).unwrap(), |entry| {
            match entry.happened {
                Happened::Began { .. } => scenario = Some(RecordedScenario::new(&name, "", entry.game.clone())),
                Happened::Acted { action, events, .. } => {
                    scenario.as_mut().unwrap().act(&action);
                    replayed.push(events);
                }
                Happened::Ended => {}
            }
            Ok(())
        });
        prop_assert!(found.unwrap().failure.is_none());
        prop_assert_eq!(&replayed, &played);

        let source = Source::new(Path::new("game.yaml"), scenario.unwrap().finish());
        let scenarios = scenarios_in(source, Expectations::Required).unwrap();
        let run = &run_on_reference(&scenarios, &Selection::default()).scenarios[0];
        prop_assert_eq!((run.verdict, &run.scenario.name), (Verdict::Passed, &name));
        prop_assert!(matches!(&run.scenario.body, Body::Steps(read, _) if *read == fixture));
        prop_assert_eq!(run.steps.iter().filter_map(|step| step.events.clone()).collect::<Vec<_>>(), played);
    }
}
