//! Renders each scenario's share of the report files, so that its steps need not be kept.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::markdown::{self, Links, Screenshot, pages};
use super::spool::{Piece, Spool};
use crate::format::Course;
use crate::scenario::Body;
use crate::trace::trace_of;
use crate::verify::coverage::{CheckedStep, checked_steps};
use crate::verify::{Run, ScenarioRun};

pub struct ScenarioRenderer {
    /// The reports will be in this folder.
    pub(super) folder: PathBuf,
    pub(super) links: Links,
    /// There are two spools, so that the pieces of one file lie together.
    sections: Spool,
    traces: Spool,
}

pub struct RenderedScenario {
    pub(super) section: Piece,
    pub(super) trace: Option<Piece>,
    pub(super) checked_steps: Vec<CheckedStep>,
}

impl ScenarioRenderer {
    pub fn new(course: &Course, folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            links: Links::new(course, folder),
            sections: Spool::new(),
            traces: Spool::new(),
        }
    }

    /// A run on the reference machine has no screenshots, whose names depend on the other scenarios.
    /// So it can be rendered as soon as it ends.
    pub fn render_reference_run(&self, run: &ScenarioRun) -> RenderedScenario {
        self.render(run, &[], true)
    }

    /// Renders every scenario of a finished run on any target, in the run's order.
    pub fn render_all(&self, run: &Run) -> Vec<RenderedScenario> {
        let mut rendered = Vec::with_capacity(run.scenarios.len());
        for page in pages(run) {
            let has_trace = page.has_trace(run);
            rendered.par_extend(page.places.par_iter().enumerate().map(|(index, &place)| {
                (place, self.render(page.runs[index], &page.screenshots(index), has_trace))
            }));
        }
        rendered.sort_by_key(|&(place, _)| place);
        rendered.into_iter().map(|(_, scenario)| scenario).collect()
    }

    fn render(
        &self,
        run: &ScenarioRun,
        screenshots: &[Screenshot<'_>],
        has_trace: bool,
    ) -> RenderedScenario {
        let section = markdown::scenario_section(run, &self.links, screenshots);
        let trace = match &run.scenario.body {
            Body::Steps(fixture, steps) if has_trace => {
                let actions = steps.iter().filter_map(|step| step.action.as_ref());
                Some(self.traces.add(&trace_of(&run.scenario.name, fixture, actions)))
            }
            _ => None,
        };
        let section = self.sections.add(section.as_bytes());
        RenderedScenario { section, trace, checked_steps: checked_steps(run) }
    }
}
