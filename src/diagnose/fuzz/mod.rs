//! Plays generated games on a target beside the rules, and shrinks the first difference.

mod games;

use games::Filter;

use super::comparer::{Compared, Comparer};
use super::diagnoser::Diagnoser;
use super::experiment::Experiment;
use super::faults::{ExperimentGame, catalogue};
use super::run::could_explain;
use crate::game::Action;
use crate::opponent::seeded_game;
use crate::progress::Progress;
use crate::verify::{Diagnosed, Failure, Judged, Run, ScenarioRun};

#[derive(Default)]
pub struct Fuzzed {
    pub games: u64,
    pub compared: Compared,
    /// This many games differed in a used process, and not in a fresh one.
    pub unconfirmed: u64,
    pub failure: Option<Failure>,
    /// The failure had this many actions before it was shrunk.
    pub original_length: usize,
    pub diagnosis: Vec<Diagnosed>,
}

impl Fuzzed {
    /// Counts games on hidden fleets, which have been played and judged already. Several runs may
    /// judge one game, so `runs_by_game` lists their places in the run.
    pub fn of_hidden(
        run: &Run,
        games: u64,
        runs_by_game: &[Vec<usize>],
        failed: Option<&ScenarioRun>,
    ) -> Self {
        let mut compared =
            Compared { unsupported: run.actions_not_supported(), ..Compared::default() };
        for places in runs_by_game {
            let compared_steps = |&place: &usize| {
                let steps = run.scenarios[place].steps.iter();
                steps.filter(|step| step.checks.iter().any(Judged::is_evidence)).count()
            };
            compared.actions += places.iter().map(compared_steps).max().unwrap_or(0) as u64;
        }
        for (_, judged) in run.scenarios.iter().flat_map(ScenarioRun::checks) {
            if judged.is_evidence() {
                compared.keys.insert(judged.check.subject.key());
            }
        }
        let failure = failed.and_then(Failure::first_in);
        let original_length = failure.as_ref().map_or(0, |failure| failure.actions.len());
        Self { games, compared, failure, original_length, ..Self::default() }
    }

    fn investigate(&mut self, comparer: &mut Comparer<'_>, found: Failure) {
        self.original_length = found.actions.len();
        // We shrink quickly in one process, and then with a fresh process for each try, whose word stands.
        let rough = comparer.shorten(found.clone(), false, usize::MAX, |_| true);
        let rough = comparer.play_afresh(&rough.actions).unwrap_or(found);
        let failure = comparer.shorten(rough, true, usize::MAX, |_| true);

        let game =
            ExperimentGame { setup: comparer.file.setup.clone(), actions: failure.actions.clone() };
        let suspects =
            catalogue().filter(|fault| could_explain(fault, &game, &[game.actions.len()]));
        let experiments: Vec<_> =
            suspects.filter_map(|fault| Experiment::on(fault, comparer.fixture)).collect();
        let named = Diagnoser { driver: comparer.driver, policy: comparer.policy, is_leaky: true }
            .diagnose(&experiments);
        self.diagnosis = named.into_iter().map(|(_, diagnosed)| diagnosed).collect();
        self.failure = Some(failure);
    }
}

/// Only the actions that pass `is_asked` are played.
pub fn fuzz(mut comparer: Comparer<'_>, is_asked: Filter<'_>, seed: u64, games: u64) -> Fuzzed {
    let mut fuzzed = Fuzzed::default();
    let progress = Progress::new("Playing", games as usize);
    while fuzzed.games < games && fuzzed.failure.is_none() {
        let mut random = seeded_game(seed, fuzzed.games);
        // A reset or an end that the target lacks is left out too, since the rest would go unchecked.
        let is_lacking = |action: &Action| {
            matches!(action, Action::Reset | Action::End)
                && fuzzed.compared.unsupported.contains(&action.kind())
        };
        let actions = games::generate(
            comparer.fixture,
            fuzzed.games,
            &|game, action| is_asked(game, action) && !is_lacking(action),
            &mut random,
        );
        fuzzed.games += 1;
        progress.advance(1);
        if comparer.play(&actions, &mut fuzzed.compared).is_some() {
            match comparer.play_afresh(&actions) {
                Some(found) => fuzzed.investigate(&mut comparer, found),
                None => fuzzed.unconfirmed += 1,
            }
        }
    }
    fuzzed
}
