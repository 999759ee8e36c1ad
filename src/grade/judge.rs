//! The third stage: it gives each rubric line a verdict, from the recorded games alone.

use super::assignment::RubricLine;
use super::blame::owner_of_failure;
use super::games::RecordedGames;
use super::line::{GradedLine, LineVerdict};
use crate::criteria::Criterion;
use crate::verify::{CheckVerdict, Reproduces, ScenarioRun, Verdict};

pub fn judge(rubric: &[RubricLine], recorded: &RecordedGames) -> Vec<GradedLine> {
    let mut lines = Vec::new();
    for (place, line) in rubric.iter().enumerate() {
        lines.push(judge_line(place, line, recorded));
    }
    // A plain shot may go wrong after the setup steps. That is still another line's fault, if the
    // other line is broken too.
    for place in 0..lines.len() {
        if let Some(other) = lines[place].blocked_by
            && lines[place].is_broken()
            && lines.iter().any(|line| line.criterion == Some(other) && line.is_broken())
        {
            lines[place].verdict = LineVerdict::Blocked;
        }
    }
    for line in &mut lines {
        if line.verdict != LineVerdict::Blocked {
            line.blocked_by = None;
        }
    }
    lines
}

fn judge_line(place: usize, line: &RubricLine, recorded: &RecordedGames) -> GradedLine {
    let first = recorded.games.partition_point(|game| game.line < place);
    let end = recorded.games.partition_point(|game| game.line <= place);
    let games = &recorded.games[first..end];
    let graded = GradedLine {
        name: line.name.clone(),
        criterion: line.criterion,
        max_points: line.points,
        verdict: LineVerdict::Broken,
        runs: first..end,
        failure: None,
        blocked_by: None,
        why_not_shown: recorded.why_not_shown.get(&place).copied(),
    };
    if recorded.stopped.is_some() {
        return GradedLine { verdict: LineVerdict::Blocked, ..graded };
    }
    if line.criterion == Some(Criterion::NewGame) && recorded.leaked_failure.is_some() {
        return GradedLine { failure: recorded.leaked_failure.clone(), ..graded };
    }
    for game in games {
        let Some(failure) = &game.failure else { continue };
        let graded = GradedLine { failure: Some(failure.clone()), ..graded };
        if failure.reproduces == Reproduces::Flaky {
            return graded;
        }
        let owner = game.blamed.or_else(|| owner_of_failure(&game.run));
        if owner.is_none() || owner == line.criterion {
            return graded;
        }
        let is_in_setup =
            game.run.first_failed_step().is_none_or(|step| step.number <= game.setup_steps);
        let verdict = if is_in_setup { LineVerdict::Blocked } else { LineVerdict::Broken };
        return GradedLine { verdict, blocked_by: owner, ..graded };
    }
    let is_shown =
        graded.why_not_shown.is_none() && games.iter().all(|game| is_all_matched(&game.run));
    let verdict = if is_shown { LineVerdict::Holds } else { LineVerdict::NotShown };
    GradedLine { verdict, ..graded }
}

/// How a step is staged, such as the width of a page, is not asked of a submission.
fn is_all_matched(run: &ScenarioRun) -> bool {
    let mut checks = run.checks().filter(|(_, judged)| !judged.check.subject.is_staging());
    matches!(run.verdict, Verdict::Passed | Verdict::Partial)
        && checks.all(|(_, judged)| judged.verdict == CheckVerdict::Matched)
}
