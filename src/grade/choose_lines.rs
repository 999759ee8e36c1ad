//! `--filter` reports only some rubric lines. The whole rubric is still played and judged, because one
//! line's verdict can depend on another's, and a learner must get the verdict that the teacher gets.

use super::games::HiddenPlay;
use super::line::GradedLine;
use crate::verify::ScenarioRun;

pub fn keep_chosen_lines(
    chosen: &[String],
    lines: &mut Vec<GradedLine>,
    runs: &mut Vec<ScenarioRun>,
    hidden: Option<&mut HiddenPlay>,
) {
    lines.retain(|line| chosen.contains(&line.name));
    let mut old_places = Vec::new();
    for line in lines {
        let first = old_places.len();
        old_places.extend(line.runs.clone());
        line.runs = first..old_places.len();
    }
    *runs = old_places.iter().map(|&place| runs[place].clone()).collect();
    for places in hidden.into_iter().flat_map(|hidden| &mut hidden.runs_by_game) {
        *places = places.iter().filter_map(|old| old_places.binary_search(old).ok()).collect();
    }
}
