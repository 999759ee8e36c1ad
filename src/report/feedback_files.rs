//! The files that go with one submission's feedback: its screenshots, and its games on hidden fleets.

use super::markdown::first_failure;
use crate::format::export;
use crate::grade::GradingResult;
use crate::scenario::Body;
use crate::trace::trace_of;
use crate::verify::Run;
use crate::wording::one_line;

/// Returns each file's name and contents.
pub fn feedback_files(result: &GradingResult) -> Vec<(String, Vec<u8>)> {
    let mut files = result.feedback.pictures.clone();
    if let Some(hidden) = &result.hidden
        && result.stopped.is_none()
    {
        let names = ["games.yaml", "games.trace.jsonl"].map(String::from);
        files.extend(names.into_iter().zip(games(&result.run, &hidden.runs_by_game)));
    }
    files
}

/// Several criteria may judge one game. We save it once, from a run that fails if there is one.
fn games(run: &Run, runs_by_game: &[Vec<usize>]) -> [Vec<u8>; 2] {
    let mut texts = Vec::new();
    let mut traces = Vec::new();
    for places in runs_by_game {
        let runs = places.iter().rev().map(|&place| &run.scenarios[place]);
        let Some(saved) = runs.max_by_key(|it| (it.verdict.is_failure(), it.steps.len())) else {
            continue;
        };
        // The expectations are the machine's, so what the program did instead goes in a comment.
        let comment = first_failure(saved)
            .map(|it| format!("# The program failed this. {}\n", one_line(&it)));
        texts.push(comment.unwrap_or_default() + &export(&saved.scenario));
        if let Body::Steps(fixture, steps) = &saved.scenario.body {
            let actions = steps.iter().filter_map(|step| step.action.as_ref());
            traces.extend(trace_of(&saved.scenario.name, fixture, actions));
        }
    }
    [texts.join("---\n").into(), traces]
}
