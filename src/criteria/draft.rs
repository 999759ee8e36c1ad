//! A criterion's game, and the scenario that it becomes.

use std::path::Path;
use std::sync::Arc;

use super::script::{DoesNotFit, Script};
use crate::game::{Setup, SetupError};
use crate::scenario::{Body, Check, FixtureFile, Scenario, Subject, Value};
use crate::source::{NodeId, Source};

/// The text in each kind of draft is its scenario's name.
pub enum Draft {
    Steps(String, Box<Script>),
    Refused { name: String, setup: Setup, error: SetupError, is_extra: bool },
}

impl Draft {
    /// `file` is what reports show in place of a path.
    pub fn into_scenario(self, file: &str, tag: &str, about: &str) -> Arc<Scenario> {
        let node = NodeId::default();
        let (is_extra, refused_ship) = match &self {
            Self::Steps(_, script) => (script.is_extra, script.refused_ship.clone()),
            Self::Refused { is_extra, .. } => (*is_extra, None),
        };
        let (name, setup, setup_steps, body) = match self {
            Self::Refused { name, setup, error, .. } => {
                let check =
                    Check { subject: Subject::SetupError, expected: Value::word(error), node };
                (name, setup, 0, Body::SetupError(check))
            }
            Self::Steps(name, script) => {
                let setup_steps = script.setup_steps();
                let body = Body::Steps(script.fixture().clone(), script.steps);
                (name, script.setup, setup_steps, body)
            }
        };
        Arc::new(Scenario {
            source: Arc::new(Source::new(Path::new(file), String::new())),
            file: file.into(),
            node,
            name,
            about: Some(about.into()),
            tags: vec![tag.into()],
            weight: 1.0,
            // That mark warns against testing the machine with itself. Here a program is tested.
            recorded: false,
            viewport: None,
            fixture: Arc::new(FixtureFile::generated(setup)),
            body,
            setup_steps,
            is_extra,
            refused_ship,
        })
    }
}

/// Lets `write` add steps to the script, and returns the draft if they all fit.
pub fn scenario(
    name: &str,
    script: Result<Script, DoesNotFit>,
    write: impl FnOnce(&mut Script) -> Result<(), DoesNotFit>,
) -> Option<Draft> {
    let Ok(mut script) = script else { return None };
    match write(&mut script) {
        Ok(()) => Some(Draft::Steps(name.into(), Box::new(script))),
        Err(DoesNotFit) => None,
    }
}

/// Performs every task that fits, in as few scenarios as it can. A budget of shots or a small fleet
/// may not last for all the tasks. `begin` writes the setup steps of each scenario.
pub fn spread<T>(
    name: &str,
    mut begin: impl FnMut() -> Result<Script, DoesNotFit>,
    tasks: impl IntoIterator<Item = T>,
    perform: impl Fn(&mut Script, &T) -> Result<(), DoesNotFit>,
) -> Vec<Draft> {
    let mut scripts: Vec<Script> = Vec::new();
    for task in tasks {
        if let Some(script) = scripts.last_mut()
            && script.attempt(|script| perform(script, &task))
        {
            continue;
        }
        if let Ok(mut script) = begin()
            && perform(&mut script, &task).is_ok()
        {
            scripts.push(script);
        }
    }
    let is_split = scripts.len() > 1;
    let mut drafts = Vec::new();
    for (number, script) in (1..).zip(scripts) {
        let name = if is_split { format!("{name}, part {number}") } else { name.into() };
        drafts.push(Draft::Steps(name, Box::new(script)));
    }
    drafts
}
