//! Narrows a run to some scenarios, or to some keys.

use std::fmt;
use std::sync::Arc;

use super::JudgingPolicy;
use crate::scenario::Scenario;
use crate::source::{Problem, nearest_word};

#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// A scenario's name or path must contain this text, in upper or lower case.
    pub filter: Option<String>,
    /// A scenario needs any one of these.
    pub tags: Vec<String>,
    pub policy: JudgingPolicy,
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.filter.is_none() && self.tags.is_empty() && self.policy.keys.is_all()
    }

    /// A tag that no scenario has is an error, or a typo would quietly drop its scenarios.
    pub fn apply(&self, mut scenarios: Vec<Arc<Scenario>>) -> Result<Vec<Arc<Scenario>>, Problem> {
        let has_tag = |scenario: &Scenario, tag: &str| {
            scenario.tags.iter().any(|own| own.to_lowercase() == tag.to_lowercase())
        };
        if let Some(tag) =
            self.tags.iter().find(|tag| !scenarios.iter().any(|scenario| has_tag(scenario, tag)))
        {
            let known: std::collections::BTreeSet<_> =
                scenarios.iter().flat_map(|scenario| &scenario.tags).collect();
            let help = nearest_word(tag, known.iter().map(|tag| tag.as_str()));
            return Err(Problem::new(format!("no scenario has the tag `{tag}`")).help(help));
        }
        let filter = self.filter.as_deref().map(str::to_lowercase);
        scenarios.retain(|scenario| {
            let matches = |filter: &String| {
                [&scenario.name, &*scenario.file]
                    .iter()
                    .any(|text| text.to_lowercase().contains(filter))
            };
            filter.as_ref().is_none_or(matches)
                && (self.tags.is_empty() || self.tags.iter().any(|tag| has_tag(scenario, tag)))
        });
        if scenarios.is_empty() {
            return Err(Problem::new(format!("no scenario is selected by {self}")));
        }
        Ok(scenarios)
    }
}

/// Writes the selection as the flags that made it.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut flags = Vec::new();
        if let Some(filter) = &self.filter {
            flags.push(format!("--filter {filter}"));
        }
        for tag in &self.tags {
            flags.push(format!("--tag {tag}"));
        }
        if !self.policy.keys.is_all() {
            flags.push(format!("--keys {}", self.policy.keys.words().join(",")));
        }
        f.write_str(&flags.join(" "))
    }
}
