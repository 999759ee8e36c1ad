//! Under `auto`, this gives one submission an assignment of its own, with the description that `infer` works out.

use std::path::Path;

use super::assignment::Assignment;
use super::read::read_overridden;
use super::result::WorkedOut;
use crate::criteria::{Criterion, Need};
use crate::driver::{Auto, Doubt, Launcher, nested_folders};
use crate::game::Keyword;
use crate::infer::{Job, Stuck, infer};
use crate::progress::Progress;
use crate::scenario::Key;
use crate::source::Source;
use crate::wording::one_line;

/// Returns the description as far as it was found, and either the assignment or why there is none.
pub fn work_out(
    general: &Assignment,
    auto: &Auto,
    launcher: &Launcher<'_>,
    folder: &Path,
    progress: &Progress,
) -> (WorkedOut, Result<Assignment, Doubt>) {
    let needs_reset = |criterion: Criterion| {
        criterion
            .definition()
            .needs
            .iter()
            .any(|it| matches!(it, Need::Reset | Need::SharedProcess))
    };
    let job = Job {
        folder: nested_folders(folder).pop().unwrap_or_default(),
        course: general.folder(),
        auto,
        fixture: general.has_fixture.then_some(&*general.layouts.fixture),
        needs_marks: general.policy.keys.words().contains(&Key::Cells.word()),
        needs_reset: general.criteria().any(needs_reset),
        launcher,
        progress,
    };
    let (found, stuck) = infer(&job);
    tracing::info!(
        "The description is {}.",
        if stuck.is_none() { "worked out" } else { "not complete" }
    );
    let mut draft = found.top;
    draft.nest(auto.kind.word(), found.description);
    let text = draft.text();
    let own = match stuck {
        Some(stuck) => Err(stuck),
        None => read_overridden(general, Source::new(Path::new("its description"), text.clone()))
            .map_err(|problems| {
                Stuck::unusable(problems.into_iter().map(|it| it.message).collect())
            }),
    };
    match own {
        Ok(mut own) => {
            own.games = general.games;
            for line in &mut own.rubric {
                let why = found
                    .unreadable
                    .iter()
                    .find(|(criterion, _)| line.criterion == Some(*criterion));
                let lacking = line
                    .criterion
                    .filter(|_it| line.why_unreadable.is_some())
                    .and_then(what_was_not_found);
                if let Some(why) = why.map(|it| it.1).or(lacking) {
                    (line.why_unreadable, line.scenarios) = (Some(why.into()), Vec::new());
                }
            }
            let text = format!(
                "# fleetcheck worked out this description by playing the game.\n# {}\n{text}",
                found.test
            );
            (WorkedOut { text, is_complete: true }, Ok(own))
        }
        Err(Stuck { doubt, advice }) => {
            let mut lines = vec![format!(
                "This description is not complete: {}.",
                doubt.cause.trim_end_matches('.')
            )];
            lines.extend(doubt.output.iter().map(|line| format!("    {line}")));
            lines.push(advice.into());
            let comments: String =
                lines.iter().map(|line| format!("# {}\n", one_line(line))).collect();
            (WorkedOut { text: comments + &text, is_complete: false }, Err(doubt))
        }
    }
}

/// The rubric's reader says what a teacher would have to write. This says what the game did not show.
fn what_was_not_found(criterion: Criterion) -> Option<&'static str> {
    criterion.definition().needs.iter().find_map(|need| match need {
        Need::SinkingShown => Some("no word, mark or count for a sinking was found"),
        Need::EndShown => Some("no word for a win was found"),
        Need::Reset | Need::SharedProcess => Some("no way to start another game was found"),
        Need::TwoPlayers | Need::GivenFleet => {
            Some("the game does not have two players who type in their ships")
        }
        _ => None,
    })
}
