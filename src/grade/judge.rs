//! The third stage: it gives each rubric line a verdict, from the recorded games alone.

use super::assignment::RubricLine;
use super::blame::owner_of_failure;
use super::games::RecordedGames;
use super::line::{GradedLine, LineVerdict};
use crate::criteria::Criterion;
use crate::verify::{CheckVerdict, Reproduces, ScenarioRun, Verdict};

pub fn judge(rubric: &[RubricLine], recorded: &RecordedGames) -> Vec<GradedLine> {
    let judge_all = |excused: &[Criterion]| -> Vec<_> {
        let lines = rubric.iter().enumerate();
        lines.map(|(place, line)| judge_line(place, line, recorded, excused)).collect()
    };
    // An extra game may meet a fault that another line pays for, or that the course does not ask
    // about. That game then says nothing about its own line.
    let is_unasked = |criterion| rubric.iter().all(|line| line.criterion != Some(criterion));
    let mut excused: Vec<_> = [Criterion::Edges, Criterion::LegalFleets]
        .into_iter()
        .filter(|&it| is_unasked(it))
        .collect();
    for line in
        judge_all(&excused).iter().filter(|line| line.is_broken() && line.blocked_by.is_none())
    {
        excused.extend(line.criterion);
    }
    let mut lines = judge_all(&excused);
    settle_blocked_lines(&mut lines);
    for line in &mut lines {
        if line.verdict != LineVerdict::Blocked {
            line.blocked_by = None;
        }
    }
    lines
}

/// A line is blocked only by a line that is broken by a failure of its own. If the rule to blame is
/// in the rubric and is not broken, the failure stays with the line that met it.
fn settle_blocked_lines(lines: &mut [GradedLine]) {
    let first: Vec<_> = lines.iter().map(|it| (it.criterion, it.verdict, it.blocked_by)).collect();
    let is_broken = |criterion| first.contains(&(Some(criterion), LineVerdict::Broken, None));
    for line in lines {
        let Some(blamed) = line.blocked_by else { continue };
        let Some(&(_, _, its_blocker)) = first.iter().find(|(own, ..)| *own == Some(blamed)) else {
            if line.is_broken() {
                line.blocked_by = None;
            }
            continue;
        };
        line.blocked_by =
            [Some(blamed), its_blocker].into_iter().flatten().find(|&it| is_broken(it));
        line.verdict =
            if line.blocked_by.is_some() { LineVerdict::Blocked } else { LineVerdict::Broken };
    }
}

fn judge_line(
    place: usize,
    line: &RubricLine,
    recorded: &RecordedGames,
    excused: &[Criterion],
) -> GradedLine {
    let first = recorded.games.partition_point(|game| game.line < place);
    let end = recorded.games.partition_point(|game| game.line <= place);
    let mut games: Vec<_> = recorded.games[first..end].iter().collect();
    games.retain(|game| {
        let is_excused = |owner| Some(owner) != line.criterion && excused.contains(&owner);
        !(game.run.scenario.is_extra
            && game.failure.is_some()
            && owner_of_failure(&game.run).is_some_and(is_excused))
    });
    let graded = GradedLine {
        name: line.name.clone(),
        criterion: line.criterion,
        max_points: line.points,
        verdict: LineVerdict::Broken,
        runs: first..end,
        failure: None,
        blocked_by: None,
        why_unsure: None,
        why_not_shown: recorded.why_not_shown.get(&place).copied(),
    };
    if recorded.stopped.is_some() {
        return GradedLine { verdict: LineVerdict::Blocked, ..graded };
    }
    if line.criterion == Some(Criterion::NewGame) && recorded.leaked_failure.is_some() {
        return GradedLine { failure: recorded.leaked_failure.clone(), ..graded };
    }
    for game in &games {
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
    // An extra game may be one that the program cannot be given, and a line with no game has shown nothing.
    games.retain(|game| !(game.run.scenario.is_extra && game.run.is_unsupported));
    let is_shown = graded.why_not_shown.is_none()
        && !games.is_empty()
        && games.iter().all(|game| is_all_matched(&game.run));
    let verdict = if is_shown { LineVerdict::Holds } else { LineVerdict::NotShown };
    GradedLine { verdict, ..graded }
}

/// How a step is staged, such as the width of a page, is not asked of a submission.
fn is_all_matched(run: &ScenarioRun) -> bool {
    let mut checks = run.checks().filter(|(_, judged)| !judged.check.subject.is_staging());
    matches!(run.verdict, Verdict::Passed | Verdict::Partial)
        && checks.all(|(_, judged)| judged.verdict == CheckVerdict::Matched)
}
