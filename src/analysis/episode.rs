//! One game as a target played it, and a target that keeps them.

use crate::format::Via;
use crate::game::{Action, Setup};
use crate::target::{Breakdown, Observation, Start, Target};

pub struct Episode {
    pub setup: Setup,
    pub start: Start,
    /// Only the actions that the target performed.
    pub steps: Vec<(Action, Observation)>,
}

impl Episode {
    /// As far as the target gets without breaking down.
    pub fn play<'a>(
        target: &mut dyn Target,
        setup: &Setup,
        actions: impl IntoIterator<Item = &'a Action>,
    ) -> Self {
        let start = target.start(setup, None).unwrap_or(Start::Unsupported);
        let replies = actions
            .into_iter()
            .take_while(|_| matches!(start, Start::Started(_)))
            .map_while(|action| Some((action, target.act(action, None).ok()?)));
        let steps = replies.filter_map(|(action, seen)| Some((action.clone(), seen?))).collect();
        Self { setup: setup.clone(), start, steps }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|(action, _)| action)
    }

    /// What was shown after so many actions.
    pub fn after(&self, actions: usize) -> Option<&Observation> {
        match (actions.checked_sub(1), &self.start) {
            (Some(index), _) => Some(&self.steps.get(index)?.1),
            (None, Start::Started(opening)) => Some(opening),
            (None, _) => None,
        }
    }
}

pub struct Taped<'a> {
    pub target: &'a mut dyn Target,
    pub episodes: Vec<Episode>,
}

impl Target for Taped<'_> {
    fn start(&mut self, setup: &Setup, viewport: Option<i32>) -> Result<Start, Breakdown> {
        let start = self.target.start(setup, viewport)?;
        self.episodes.push(Episode {
            setup: setup.clone(),
            start: start.clone(),
            steps: Vec::new(),
        });
        Ok(start)
    }

    fn act(&mut self, action: &Action, via: Option<Via>) -> Result<Option<Observation>, Breakdown> {
        let reply = self.target.act(action, via)?;
        if let Some((episode, seen)) = self.episodes.last_mut().zip(reply.as_ref()) {
            episode.steps.push((action.clone(), seen.clone()));
        }
        Ok(reply)
    }

    fn renew(&mut self) -> bool {
        self.target.renew()
    }

    fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.target.screenshot()
    }
}
