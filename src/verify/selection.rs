//! Narrows a run to some scenarios, or to some keys.

use std::collections::BTreeSet;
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

    pub fn apply(&self, mut scenarios: Vec<Arc<Scenario>>) -> Result<Vec<Arc<Scenario>>, Problem> {
        let known_tags = scenarios.iter().flat_map(|scenario| scenario.tags.clone()).collect();
        scenarios.retain(|scenario| self.includes(scenario));
        self.validate(&known_tags, scenarios.len())?;
        Ok(scenarios)
    }

    pub(super) fn includes(&self, scenario: &Scenario) -> bool {
        if let Some(filter) = &self.filter {
            let filter = filter.to_lowercase();
            let has_filter = |text: &str| text.to_lowercase().contains(&filter);
            if !has_filter(&scenario.name) && !has_filter(&scenario.file) {
                return false;
            }
        }
        self.tags.is_empty() || self.tags.iter().any(|tag| has_tag(&scenario.tags, tag))
    }

    /// A tag that no scenario has is an error, or a typo would quietly drop its scenarios.
    pub(super) fn validate(
        &self,
        known_tags: &BTreeSet<String>,
        selected: usize,
    ) -> Result<(), Problem> {
        if let Some(tag) = self.tags.iter().find(|tag| !has_tag(known_tags, tag)) {
            let help = nearest_word(tag, known_tags.iter().map(|tag| tag.as_str()));
            return Err(Problem::new(format!("no scenario has the tag `{tag}`")).help(help));
        }
        if selected == 0 {
            return Err(Problem::new(format!("no scenario is selected by {self}")));
        }
        Ok(())
    }
}

fn has_tag<'a>(tags: impl IntoIterator<Item = &'a String>, wanted: &str) -> bool {
    tags.into_iter().any(|tag| tag.to_lowercase() == wanted.to_lowercase())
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
