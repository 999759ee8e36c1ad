//! Names a program's faults, by experiment.
//!
//! It is better to name no fault than a wrong one, so nothing is inferred from a failure alone.
//! Each suspected fault has a few short games of its own, and the program plays them. Where the
//! fault predicts a wrong answer, the program must give that very answer. Every other step is a
//! control, and must be right. Only the values that the fault affects are compared, and counters
//! only by how they change, so a second fault elsewhere does not hide the first. Last, a fault is
//! dropped if the other named faults predict all the evidence for it: a game that takes every bad
//! shot for a miss need not also be told that it does not check its columns.

use super::describe::describe;
use super::experiment::{Experiment, Prediction};
use super::faults::{ExperimentGame, Fault, machine_with};
use super::played_game::PlayedGame;
use super::shrink::shrink;
use super::symptoms::symptom;
use crate::driver::Driver;
use crate::game::Action;
use crate::scenario::{Check, Subject};
use crate::source::NodeId;
use crate::verify::{Diagnosed, Judged, JudgingPolicy};

pub struct Diagnoser<'a> {
    pub driver: &'a mut dyn Driver,
    pub policy: &'a JudgingPolicy,
    /// The program keeps something from one game to the next, so each needs a fresh process.
    pub is_leaky: bool,
}

/// Evidence is a wrong answer that a fault predicted. It is given by the index of the game in the
/// experiment, the moment and the subject.
type Evidence = (usize, usize, Subject);

struct Confirmed<'a> {
    experiment: &'a Experiment,
    played: Vec<PlayedGame>,
    evidence: Vec<Evidence>,
}

impl Diagnoser<'_> {
    /// Returns the faults that these experiments confirm, in the order of the experiments.
    pub fn diagnose<'a>(
        &mut self,
        experiments: impl IntoIterator<Item = &'a Experiment>,
    ) -> Vec<(&'static Fault, Diagnosed)> {
        let mut confirmed: Vec<Confirmed<'_>> = Vec::new();
        for experiment in experiments {
            if !confirmed.iter().any(|known| known.experiment.fault.name == experiment.fault.name) {
                confirmed.extend(self.perform(experiment));
            }
        }
        for index in (0..confirmed.len()).rev() {
            let own = confirmed.remove(index);
            if !is_predicted_by(&confirmed, &own) {
                confirmed.insert(index, own);
            }
        }
        let mut diagnosed = Vec::new();
        for confirmed in confirmed {
            let fault = confirmed.experiment.fault;
            if let Some(shown_by) = self.shortest_showing(&confirmed) {
                diagnosed
                    .push((fault, Diagnosed { name: fault.name, shown_by, advice: fault.advice }));
            }
        }
        diagnosed
    }

    fn play(&mut self, trial: &ExperimentGame) -> PlayedGame {
        if self.is_leaky {
            self.driver.renew();
        }
        trial.play(self.driver)
    }

    fn perform<'a>(&mut self, experiment: &'a Experiment) -> Option<Confirmed<'a>> {
        let mut played = Vec::new();
        let mut evidence = Vec::new();
        for (index, prediction) in experiment.games.iter().enumerate() {
            let game = self.play(&prediction.trial);
            for (moment, subject) in self.compare(prediction, &game)? {
                evidence.push((index, moment, subject));
            }
            played.push(game);
        }
        if evidence.is_empty() {
            return None;
        }
        Some(Confirmed { experiment, played, evidence })
    }

    /// Returns the wrong answers that the fault predicted, or `None` if anything went against the
    /// prediction.
    fn compare(&self, prediction: &Prediction, game: &PlayedGame) -> Option<Vec<(usize, Subject)>> {
        let Prediction { by_rules, by_fault, .. } = prediction;
        let wrong: Vec<_> =
            (0..=by_fault.steps.len()).map(|moment| prediction.wrong_at(moment)).collect();
        if game.steps.len() < by_fault.steps.len()
            || symptom(game, 0, &Subject::SetupError) != symptom(by_fault, 0, &Subject::SetupError)
        {
            return None;
        }
        let mut evidence = Vec::new();
        for (moment, predicted_wrong) in wrong.iter().enumerate() {
            let controls = [Subject::Result, Subject::Phase]
                .into_iter()
                .chain(wrong.iter().flatten().cloned());
            let subjects: Vec<_> = if predicted_wrong.is_empty() && moment > 0 {
                controls.collect()
            } else {
                predicted_wrong.clone()
            };
            for subject in subjects.into_iter().filter(|subject| self.is_checked(subject, moment)) {
                let Some(shown) = symptom(game, moment, &subject) else { continue };
                let is_wrong = self.differs(by_rules, game, moment, &subject);
                if predicted_wrong.is_empty() {
                    if is_wrong {
                        return None;
                    }
                    continue;
                }
                let predicted = symptom(by_fault, moment, &subject);
                if predicted.as_ref() == Some(&shown) {
                    if is_wrong {
                        evidence.push((moment, subject));
                    }
                } else if self.differs(by_fault, game, moment, &subject) {
                    return None;
                } else if is_wrong && game.after(moment).is_some_and(|seen| seen.is_refusal) {
                    evidence.push((moment, subject));
                } else if subject == Subject::Result
                    && predicted.is_some_and(|predicted| !shown.may_mean(&predicted))
                {
                    // A vague result that may mean the predicted one proves nothing either way.
                    // This result cannot mean it, which rules the fault out.
                    return None;
                }
            }
        }
        // The earlier steps may be common to several faults. The last wrong step is what identifies
        // this fault.
        let last = wrong.iter().rposition(|subjects| !subjects.is_empty());
        if evidence.last().map(|&(moment, _)| moment) == last { Some(evidence) } else { None }
    }

    fn is_checked(&self, subject: &Subject, moment: usize) -> bool {
        if *subject == Subject::SetupError {
            moment == 0
        } else {
            self.policy.keys.includes(subject)
        }
    }

    /// Returns true if the program's answer cannot be read as the model's. A model with no answer
    /// has refused the game, so any answer differs.
    fn differs(
        &self,
        model: &PlayedGame,
        game: &PlayedGame,
        moment: usize,
        subject: &Subject,
    ) -> bool {
        let Some(expected) = symptom(model, moment, subject) else { return true };
        let judged = Judged::new(
            Check { subject: subject.clone(), expected, node: NodeId::default() },
            symptom(game, moment, subject),
        );
        let previous = model.after(moment).and_then(|seen| seen.previous.get());
        match game.after(moment) {
            Some(seen) => self.policy.allow_for(judged, seen, previous).differs(),
            None => judged.differs(),
        }
    }

    /// The steps are shortened on the faulty machine, which costs the program nothing, and then
    /// tried on the program once.
    fn shortest_showing(
        &mut self,
        Confirmed { experiment, played, evidence }: &Confirmed<'_>,
    ) -> Option<String> {
        // A wrong result is the plainest sign, and the latest one the most striking.
        let (index, moment, subject) = evidence
            .iter()
            .rfind(|(.., subject)| *subject == Subject::Result)
            .or(evidence.first())?;
        let Prediction { trial, by_fault, .. } = &experiment.games[*index];
        let fault = experiment.fault;
        let wanted = symptom(by_fault, *moment, subject);
        let predict = |actions: &[Action]| {
            Prediction::new(
                fault,
                ExperimentGame { setup: trial.setup.clone(), actions: actions.to_vec() },
            )
        };
        let rule = |prediction: &Prediction, moment| {
            prediction.by_rules.after(moment).map(|seen| seen.value(&Subject::Result))
        };
        let shows = |prediction: &Prediction, at| {
            prediction.wrong_at(at).contains(subject)
                && symptom(&prediction.by_fault, at, subject) == wanted
                && rule(prediction, at) == rule(&experiment.games[*index], *moment)
        };
        let shortest = predict(&shrink(trial.actions[..*moment].to_vec(), |actions| {
            let prediction = predict(actions);
            (0..=actions.len()).find(|&at| shows(&prediction, at))
        }));
        let game = self.play(&shortest.trial);
        let length = shortest.trial.actions.len();
        let still_shows =
            symptom(&game, length, subject) == symptom(&played[*index], *moment, subject);
        let (game, moment, prediction) = if still_shows {
            (&game, length, &shortest)
        } else {
            (&played[*index], *moment, &experiment.games[*index])
        };
        let mut subjects = prediction.wrong_at(moment);
        subjects.retain(|subject| self.is_checked(subject, moment));
        Some(describe(game, moment, &subjects))
    }
}

fn is_predicted_by(others: &[Confirmed<'_>], own: &Confirmed<'_>) -> bool {
    let mut model = machine_with(others.iter().map(|other| other.experiment.fault));
    let played: Vec<_> =
        own.experiment.games.iter().map(|game| game.trial.play(&mut *model)).collect();
    own.evidence.iter().all(|(index, moment, subject)| {
        let predicted = symptom(&own.experiment.games[*index].by_fault, *moment, subject);
        symptom(&played[*index], *moment, subject) == predicted
    })
}
