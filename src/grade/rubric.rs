//! Reads a rubric into scenarios, and refuses a line that no program could fail.

use std::path::Path;
use std::sync::Arc;

use super::assignment::{Assignment, RubricLine};
use super::by_scenario::can_grade;
use super::needs::first_unmet_need;
use crate::criteria::{Aim, Criterion, FleetSource, Limits};
use crate::format::{Course, Expectations, load_scenarios};
use crate::game::{Fixture, Keyword, Mark, Player};
use crate::scenario::Scenario;
use crate::source::yaml::Node;
use crate::source::{Problem, Reader, nearest_word};

pub struct RubricReader<'a> {
    pub reader: &'a mut Reader,
    pub folder: &'a Path,
    /// This is `None` if the rest of the assignment has mistakes. Then only the lines' names and points are checked.
    pub assignment: Option<&'a Assignment>,
    pub elsewhere: &'a mut Vec<Problem>,
    /// The class has `auto`, so a line that one submission cannot show is no mistake of the teacher's.
    pub is_auto: bool,
}

impl RubricReader<'_> {
    pub fn read(mut self, node: &Node) -> Option<Vec<RubricLine>> {
        let entries = self.reader.mapping(node, "`rubric`")?;
        let mut lines: Vec<RubricLine> = Vec::new();
        for (key, value) in entries {
            match self.line(key, value) {
                Some(line) if lines.iter().any(|other| other.name == line.name) => {
                    self.reader.duplicate_key(key.id, line.name)
                }
                line => lines.extend(line),
            }
        }
        if lines.len() == entries.len() && lines.iter().all(|line| line.points == 0.0) {
            return self
                .reader
                .fail(node.id, "the rubric gives no points, so there is nothing to grade");
        }
        (lines.len() == entries.len()).then_some(lines)
    }

    fn line(&mut self, key: &Node, value: &Node) -> Option<RubricLine> {
        let name = self.reader.name(key, "a rubric line")?;
        let points = self.reader.amount(value, "a line's points");
        let criterion = Criterion::from_word(name);
        let mut warnings = Vec::new();
        let mut why_unreadable = None;
        let scenarios = match criterion {
            Some(_) if self.assignment?.driver.auto().is_some() => Vec::new(),
            Some(criterion) if self.is_auto => scenarios_for(criterion, self.assignment?)
                .unwrap_or_else(|need| {
                    why_unreadable = Some(format!("it needs {need}"));
                    Vec::new()
                }),
            Some(criterion) => self.generated(criterion, key)?,
            None => self.own(name, key, &mut warnings)?,
        };
        let name = criterion.map_or(name, |criterion| criterion.word()).to_owned();
        Some(RubricLine {
            name,
            node: key.id,
            points: points?,
            criterion,
            scenarios,
            why_unreadable,
            warnings,
        })
    }

    fn generated(&mut self, criterion: Criterion, key: &Node) -> Option<Vec<Arc<Scenario>>> {
        match scenarios_for(criterion, self.assignment?) {
            Ok(scenarios) => Some(scenarios),
            Err(need) => self.reader.fail_with_help(
                key.id,
                format_args!("`{criterion}` could not fail here: it needs {need}"),
                "add that, or delete this line",
            ),
        }
    }

    fn own(
        &mut self,
        name: &str,
        key: &Node,
        warnings: &mut Vec<Problem>,
    ) -> Option<Vec<Arc<Scenario>>> {
        let path = self.folder.join(name.replace('\\', "/"));
        if !path.exists() {
            if name.contains(['/', '\\', '.']) {
                return self.reader.fail_with_help(
                    key.id,
                    format_args!("there is no {name}"),
                    "paths start from the folder of this file",
                );
            }
            return self.reader.fail_with_help(
                key.id,
                format_args!("unknown criterion `{name}`"),
                nearest_word(name, Criterion::words()),
            );
        }
        if self.assignment?.layouts.source == FleetSource::Hidden {
            let message =
                "a scenario says where the ships lie, so it cannot be played with `fleet: hidden`";
            return self.reader.fail(key.id, message);
        }
        let load = || load_scenarios(&Course::at(self.folder)?, &[path], Expectations::Required);
        let loaded = match load() {
            Ok(loaded) => loaded,
            Err(problems) => {
                self.elsewhere.extend(problems);
                return None;
            }
        };
        let assignment = self.assignment?;
        let mut scenarios = loaded.scenarios;
        *warnings = loaded.warnings;
        scenarios.retain(|scenario| can_grade(scenario, &assignment.policy.keys));
        if scenarios.is_empty() {
            return self.reader.fail(
                key.id,
                format_args!("`{name}` could not fail here: it checks no key in `shows`"),
            );
        }
        let layouts = &assignment.layouts;
        let has_other_fleet = |scenario: &&Arc<Scenario>| {
            !scenario
                .fixture
                .validated
                .as_ref()
                .is_ok_and(|own| has_same_fleets(own, &layouts.fixture))
        };
        if layouts.source != FleetSource::Given
            && let Some(other) = scenarios.iter().find(has_other_fleet)
        {
            let message = format_args!(
                "the scenario `{}` has another fleet than the program, whose own is {}",
                other.name, layouts.source
            );
            return self.reader.fail(key.id, message);
        }
        Some(scenarios)
    }
}

/// The error says what the assignment lacks.
fn scenarios_for(
    criterion: Criterion,
    assignment: &Assignment,
) -> Result<Vec<Arc<Scenario>>, &'static str> {
    if let Some(need) = first_unmet_need(criterion, assignment) {
        return Err(need);
    }
    let Assignment { layouts, driver, .. } = assignment;
    let scenarios = criterion.scenarios(layouts, Limits::of(driver));
    // A scenario needs a hit that does not end the game. Play on a hidden fleet can do without that.
    let aim = criterion.definition().on_hidden_fleet.map(|plan| plan.aim);
    let needs_only_water = match aim {
        Some(Aim::AnyShot | Aim::Border | Aim::Repeat(Mark::Miss)) => true,
        Some(Aim::BadInput(_)) => !driver.is_page(),
        _ => false,
    };
    let fixture = &layouts.fixture;
    let has_room = fixture.cells_to_hit() + 1 < fixture.size().area()
        && fixture.rules().shot_budget != Some(1);
    if layouts.source == FleetSource::Hidden && needs_only_water && has_room {
        return Ok(Vec::new());
    }
    if !scenarios.is_empty() {
        // For a hidden fleet the scenarios only show that there is room. Its games come with play.
        return Ok(if layouts.source == FleetSource::Hidden { Vec::new() } else { scenarios });
    }
    Err(if criterion.scenarios(layouts, Limits::NONE).is_empty() {
        "a larger board, fleet or budget of shots"
    } else if driver.is_page() {
        "`fire`, since a click cannot give such input"
    } else {
        "a way to send such input"
    })
}

fn has_same_fleets(first: &Fixture, second: &Fixture) -> bool {
    first.size() == second.size()
        && Player::ALL.iter().all(|&owner| first.fleet(owner) == second.fleet(owner))
}
