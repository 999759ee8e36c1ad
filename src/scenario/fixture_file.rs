//! A scenario's fixture, with where it was written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::{Fixture, Part, Setup, SetupFault};
use crate::source::{NodeId, Problem, Reader, Source};

/// This says where each part of a setup is written, so that its faults can be pointed at.
pub type Parts = HashMap<Part, NodeId>;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The path is canonical, so that two ways to one file are one fixture.
    File(PathBuf),
    Shipped(&'static str),
    Inline,
}

/// A fixture that could be read. It may still break the rules.
#[derive(Debug)]
pub struct FixtureFile {
    pub origin: Origin,
    pub setup: Setup,
    pub validated: Result<Arc<Fixture>, Vec<SetupFault>>,
    source: Arc<Source>,
    parts: Parts,
}

impl FixtureFile {
    pub fn new(origin: Origin, source: Arc<Source>, (setup, parts): (Setup, Parts)) -> Self {
        Self { origin, validated: setup.validate().map(Arc::new), setup, source, parts }
    }

    /// Wraps a fixture that fleetcheck made, and that no file holds.
    pub fn generated(setup: Setup) -> Self {
        let source = Arc::new(Source::new(Path::new(&setup.name), String::new()));
        Self::new(Origin::Inline, source, (setup, Parts::new()))
    }

    pub fn path(&self) -> Option<&Path> {
        matches!(self.origin, Origin::File(_)).then_some(&self.source.path)
    }

    /// Returns the fixture, or its faults as input errors.
    pub fn valid(&self) -> Result<&Arc<Fixture>, Vec<Problem>> {
        self.validated.as_ref().map_err(|faults| {
            let mut reader = Reader::default();
            for fault in faults {
                let node = self.parts.get(&fault.part).copied().unwrap_or_default();
                reader.note(node, format_args!("setup error {fault}"), || None);
            }
            reader.into_problems(&self.source)
        })
    }
}
