//! One section of the feedback: a rule, how to see the game break it, and advice.

use serde::{Deserialize, Serialize};

use super::block::Block;
use super::board::boards;
use super::mismatch::Mismatch;
use super::rule::rule;
use super::steps::steps;
use super::terms::Terms;
use crate::criteria::Criterion;
use crate::diagnose::faults::catalogue;
use crate::driver::DriverError;
use crate::grade::line::GradedLine;
use crate::verify::{Diagnosed, Failure, Reproduces};

const SHARED_DATA: &str = "The second game should answer just as the first did. Look for a list or a set that is made only once, outside the code that starts a game.";

#[derive(Clone, Serialize, Deserialize)]
pub struct Section {
    /// The section explains the lines at these places in the rubric that was played.
    pub lines: Vec<usize>,
    /// If the fault belongs to a rule that has no line, this is that rule's title.
    pub other_rule: Option<String>,
    pub blocks: Vec<Block>,
}

/// The lines that one failure explains.
struct Group<'a> {
    failure: &'a Failure,
    lines: Vec<usize>,
    criteria: Vec<Criterion>,
    is_other_rule: bool,
}

/// The faults that a section is about are taken out of `faults`, and its screenshot is added to `pictures`.
pub fn sections(
    lines: &[GradedLine],
    faults: &mut Vec<Diagnosed>,
    terms: &Terms<'_>,
    pictures: &mut Vec<(String, Vec<u8>)>,
) -> Vec<Section> {
    let groups = group_lines(lines);
    let mut advice = vec![Vec::new(); groups.len()];
    faults.retain(|fault| {
        let place = place_for_advice(fault, &groups, lines);
        if let Some(place) = place {
            advice[place].push(Block::Text(format!("Hint: {}", fault.advice)));
        }
        place.is_none()
    });
    let mut sections = Vec::new();
    for (group, advice) in groups.iter().zip(advice) {
        let (failure, first) = (group.failure, group.lines[0]);
        let rule = match group.criteria.first() {
            Some(&criterion) => Some(rule(criterion, failure.fixture.setup.rules, terms)),
            None => failure.scenario.as_ref().and_then(|scenario| scenario.about.clone()),
        };
        let mut blocks = Vec::from_iter(rule.map(Block::Text));
        blocks.extend(steps(failure, terms));
        if failure.reproduces == Reproduces::AfterEarlierGame
            && failure.transcript.is_some()
            && terms.is_called()
        {
            blocks.push(Block::Text(SHARED_DATA.into()));
        } else {
            blocks.push(Block::Text(Mismatch::of(failure, terms).sentences));
            blocks.extend(failure.error.as_ref().and_then(|error| terms.listing(&error.output)));
            blocks.extend(boards(failure, terms));
        }
        if let Some(png) = &failure.screenshot {
            let name = match lines[first].criterion {
                Some(criterion) => format!("{criterion}.png"),
                None => format!("line-{}.png", first + 1),
            };
            blocks.push(Block::Picture(name.clone()));
            pictures.push((name, png.clone()));
        }
        blocks.extend(advice);
        let other_rule = if group.is_other_rule { group.criteria.first() } else { None };
        sections.push(Section {
            lines: group.lines.clone(),
            other_rule: other_rule.map(|criterion| criterion.definition().title.into()),
            blocks,
        });
    }
    sections
}

/// Lines share a section only if one failure, or one crash at a line of code, cost them all. A line that another line blocks has no
/// section, since the other line's section explains it.
fn group_lines(lines: &[GradedLine]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let Some(failure) = &line.failure else { continue };
        if line.blocked_by.is_some() && lines.iter().any(|it| it.criterion == line.blocked_by) {
            continue;
        }
        let is_other_rule = line.blocked_by.is_some();
        let criteria = Vec::from_iter(line.blocked_by.or(line.criterion));
        let is_shared = |group: &&mut Group<'_>| {
            if is_other_rule || group.is_other_rule {
                return is_other_rule == group.is_other_rule && group.criteria == criteria;
            }
            let is_one_crash = group.failure.error == failure.error
                && failure.error.as_ref().is_some_and(DriverError::names_a_line);
            is_one_crash
                || group.failure.is_same_as(failure)
                    && group.failure.fixture.setup == failure.fixture.setup
        };
        match groups.iter_mut().find(is_shared) {
            Some(group) => {
                group.lines.push(place);
                if !is_other_rule {
                    group.criteria.extend(line.criterion);
                }
            }
            None => groups.push(Group { failure, lines: vec![place], criteria, is_other_rule }),
        }
    }
    groups
}

/// Advice goes under the rule that its fault breaks. If the rubric lacks that rule, it goes under the
/// rule that made us look for the fault.
fn place_for_advice(
    fault: &Diagnosed,
    groups: &[Group<'_>],
    lines: &[GradedLine],
) -> Option<usize> {
    let own = catalogue().find(|known| known.name == fault.name)?.criterion?;
    let suspects = |it: &Criterion| it.definition().also_suspects == Some(own);
    groups.iter().position(|group| group.criteria.contains(&own)).or_else(|| {
        let has_own_line = lines.iter().any(|line| line.criterion == Some(own));
        groups.iter().position(|group| !has_own_line && group.criteria.iter().any(suspects))
    })
}
