//! Designs a fault's experiment, and works out what the rules and the fault each predict in it.

use std::sync::Arc;

use super::faults::{ExperimentGame, Fault, machine_with};
use super::played_game::PlayedGame;
use super::symptoms::{subjects, symptom};
use crate::criteria::{FleetSource, Layouts};
use crate::driver::{Driver, Reference};
use crate::game::Fixture;
use crate::scenario::Subject;

pub struct Experiment {
    pub fault: &'static Fault,
    pub games: Vec<Prediction>,
}

pub struct Prediction {
    pub trial: ExperimentGame,
    pub by_rules: PlayedGame,
    pub by_fault: PlayedGame,
}

impl ExperimentGame {
    pub fn play(&self, driver: &mut dyn Driver) -> PlayedGame {
        PlayedGame::play(driver, &self.setup, &self.actions)
    }
}

impl Prediction {
    pub fn new(fault: &Fault, trial: ExperimentGame) -> Self {
        Self {
            by_rules: trial.play(&mut Reference::default()),
            by_fault: trial.play(&mut *machine_with([fault])),
            trial,
        }
    }

    /// Returns the subjects that the fault gets wrong after `moment` actions.
    pub fn wrong_at(&self, moment: usize) -> Vec<Subject> {
        let mut subjects = subjects(&self.by_fault, moment);
        subjects.retain(|subject| {
            let predicted = symptom(&self.by_fault, moment, subject);
            predicted.is_some() && predicted != symptom(&self.by_rules, moment, subject)
        });
        subjects
    }

    pub fn shows_the_fault(&self) -> bool {
        (0..=self.by_fault.steps.len()).any(|moment| !self.wrong_at(moment).is_empty())
    }
}

impl Experiment {
    /// Designs the experiment on the first of these layouts where it shows the fault, and where at
    /// least its first game starts.
    pub fn design(fault: &'static Fault, layouts: &[&Layouts]) -> Option<Self> {
        for layouts in layouts {
            if fault.is_about_fleets() && layouts.source != FleetSource::Given {
                continue;
            }
            for trials in fault.experiments(layouts) {
                let games: Vec<_> =
                    trials.into_iter().map(|trial| Prediction::new(fault, trial)).collect();
                let starts = games.first().is_some_and(|game| game.by_fault.after(0).is_some());
                if starts && games.iter().any(Prediction::shows_the_fault) {
                    return Some(Self { fault, games });
                }
            }
        }
        None
    }

    /// Designs the experiment on the fixture's own fleet if that shows the fault, because a program
    /// or page may know no other fleet.
    pub fn on(fault: &'static Fault, fixture: &Arc<Fixture>) -> Option<Self> {
        let own = Layouts::new(fixture.clone(), FleetSource::Fixed);
        let others = Layouts::new(fixture.clone(), FleetSource::Given);
        if fixture.is_placed() || fixture.rules().two_players() {
            Self::design(fault, &[&own, &others])
        } else {
            Self::design(fault, &[&others])
        }
    }
}

/// Returns true if the fault can show in a game with the fixture's rules, board and ships.
pub fn applies(fault: &'static Fault, fixture: &Arc<Fixture>) -> bool {
    fault.is_possible_in(fixture) && Experiment::on(fault, fixture).is_some()
}
