//! Writes scenarios whose expectations come from the machine.

use crate::format::{Fact, ScenarioWriter};
use crate::game::{Action, Counter, Event, Events, Game, Player, ResultKind};
use crate::scenario::{Observation, Subject, Value};

/// This builds a scenario from a game as it is played.
pub struct RecordedScenario {
    writer: ScenarioWriter,
    game: Game,
}

impl RecordedScenario {
    pub fn new(name: &str, about: &str, game: Game) -> Self {
        Self {
            writer: ScenarioWriter::new(name, about, "recorded: true", &game.fixture().setup()),
            game,
        }
    }

    pub fn naming_its_fixture(name: &str, about: &str, game: Game) -> Self {
        let setup = game.fixture().setup();
        Self {
            writer: ScenarioWriter::naming_its_fixture(name, about, "recorded: true", &setup),
            game,
        }
    }

    pub fn act(&mut self, action: &Action) {
        let events = self.game.act(action);
        self.writer.step(Some(action), &essentials(&self.game, &events));
    }

    /// Returns a scenario of these actions, with no final look at the boards. The last step also
    /// checks `more`.
    pub fn ending_with(
        name: &str,
        about: &str,
        game: Game,
        actions: &[Action],
        more: impl Iterator<Item = Fact>,
    ) -> String {
        let mut scenario = Self::new(name, about, game);
        let Some((last, lead_in)) = actions.split_last() else { return scenario.finish() };
        for action in lead_in {
            scenario.act(action);
        }
        let events = scenario.game.act(last);
        let mut checked = essentials(&scenario.game, &events);
        let more: Vec<_> = more.filter(|fact| !checked.contains(fact)).collect();
        checked.extend(more);
        scenario.writer.step(Some(last), &checked);
        scenario.writer.text().to_owned()
    }

    pub fn len(&self) -> usize {
        self.writer.text().len()
    }

    /// Returns the scenario's text, with a last step that looks at the boards.
    pub fn finish(mut self) -> String {
        let boards =
            self.game.fixture().rules().players().iter().map(|&player| Subject::Board(player));
        let seen = Observation::of(&self.game, None);
        self.writer.step(None, &facts(&seen, [Subject::Phase].into_iter().chain(boards)));
        self.writer.text().to_owned()
    }
}

/// Returns what a person would check after these events: the outcome, and whatever it affects.
pub fn essentials(game: &Game, events: &Events) -> Vec<Fact> {
    let rules = game.fixture().rules();
    let mut subjects = vec![Subject::Result, Subject::Reason, Subject::Ship, Subject::Previous];
    let counters =
        |player| Counter::of(rules).map(move |counter| Subject::Counter(player, counter));
    for event in events.iter() {
        match *event {
            Event::ShotMissed { by, .. }
            | Event::ShipHit { by, .. }
            | Event::ShotRepeated { by, .. } => subjects.extend(counters(by)),
            Event::ShotWasted { by }
                if !subjects.contains(&Subject::Counter(by, Counter::Shots)) =>
            {
                subjects.extend(counters(by))
            }
            Event::GameReset => subjects.extend(counters(Player::One).chain([Subject::Phase])),
            Event::PlayerReady { .. } => subjects.push(Subject::Phase),
            Event::GameFinished { .. } => subjects.extend([Subject::Phase, Subject::Winner]),
            Event::ResultAnnounced { .. } => subjects.push(Subject::Feedback),
            _ => {}
        }
    }
    if rules.two_players() && events.outcome().result != ResultKind::Placed {
        subjects.push(Subject::Turn);
    }
    let mut facts = facts(&Observation::of(game, Some(events)), subjects);
    facts.retain(|(_, value)| *value != Value::None);
    facts
}

fn facts(seen: &Observation, subjects: impl IntoIterator<Item = Subject>) -> Vec<Fact> {
    subjects
        .into_iter()
        .filter_map(|subject| seen.value(&subject).map(|value| (subject, value)))
        .collect()
}
