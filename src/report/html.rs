//! A run, laid out for the viewer.

use rayon::prelude::*;

use super::blocks::paragraphs;
use super::feedback::FeedbackPage;
use super::findings;
use super::run_report::{RunReport, Scope};
use crate::game::{Fixture, Game, ResultKind};
use crate::grade::{GradingResult, LineVerdict};
use crate::scenario::{Body, Subject, Value};
use crate::verify::{CheckVerdict, Judged, ScenarioRun, StepRun, Verdict};
use crate::verify::{Difference, open_checks, why_rejected};
use crate::viewer::{Item, Part, Piece, Step, Steps, View};
use crate::wording::{count, one_line};

pub(super) const SIDES: [&str; 2] = ["Expected", "Performed"];

/// The page has an item for each scenario.
pub fn of_run(report: &RunReport<'_>, why_not_green: Option<&str>) -> String {
    let run = report.run;
    let items = run.scenarios.par_iter().enumerate().map(|(index, run)| {
        let item = Item::of_one(index + 1, scenario_part(run));
        Item {
            name: format!("{} ({})", item.name, run.scenario.fixture.setup.name),
            file: Some(run.scenario.file.to_string()),
            ..item
        }
    });
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let totals = format!(
        "{}: {verdicts}. {}: {checks}",
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    page(report, why_not_green, &totals, "Scenarios", items.collect())
}

/// The page has an item for each rubric line. A line's feedback stands with the game that it is about.
pub fn of_rubric(
    result: &GradingResult,
    feedback: &FeedbackPage<'_>,
    why_not_green: Option<&str>,
) -> String {
    let mut items = Vec::new();
    for (place, (played, line)) in result.lines.iter().zip(&feedback.grade.lines).enumerate() {
        let notes = paragraphs(&[feedback.trouble(), feedback.line_blocks(line)].concat());
        let mut item = Item::of_one(
            place + 1,
            Part {
                name: played.name.clone(),
                verdict: line.verdict.to_string(),
                is_bad: line.verdict != LineVerdict::Holds,
                notes: notes.clone(),
                steps: Steps::default(),
            },
        );
        let runs = &result.run.scenarios[played.runs.clone()];
        let mut games: Vec<_> = runs.iter().map(scenario_part).collect();
        let failed =
            played.failure.as_ref().and_then(|it| runs.iter().position(|run| it.is_in(run)));
        if let Some(failed) = failed {
            games[failed].notes = notes;
            games[..=failed].rotate_right(1);
        }
        if failed.is_some() || !item.is_bad && !games.is_empty() {
            item.parts.clear();
        }
        item.parts.extend(games);
        items.push(item);
    }
    let score = feedback.grade.score_text();
    page(&RunReport::of_grade(result), why_not_green, &score, "Rubric lines", items)
}

/// This page takes the place of an earlier run's, when the input is too wrong to run.
pub fn of_input_errors(errors: &str) -> String {
    let (name, verdict) = ("The input".into(), "error".into());
    let notes = vec![errors.lines().map(|line| format!("    {line}\n")).collect()];
    let items =
        vec![Item::of_one(1, Part { name, verdict, is_bad: true, notes, ..Part::default() })];
    let summary = "✕ Not passed: an input error kept the scenarios from running.".into();
    View {
        title: "Test results".into(),
        summary,
        is_bad: true,
        noun: "Errors",
        sides: SIDES,
        items,
    }
    .page()
}

fn page(
    report: &RunReport<'_>,
    why_not_green: Option<&str>,
    totals: &str,
    noun: &'static str,
    items: Vec<Item>,
) -> String {
    let run = report.run;
    let headline = why_not_green.map_or("✓ Passed".into(), |why| format!("✕ Not passed: {why}"));
    let mut sentences = vec![format!("{headline}. {totals}.")];
    if report.scope == Scope::Narrowed {
        sentences.push(format!("This run was narrowed by {}.", run.selection));
    }
    sentences.extend(report.limits.iter().cloned());
    sentences
        .extend(run.diagnosis.faults.iter().map(|fault| format!("Diagnosis: {}.", fault.name)));
    sentences.extend(report.confinement.clone());
    let title = format!("Test results for {}", run.target);
    View {
        title,
        summary: sentences.join(" "),
        is_bad: why_not_green.is_some(),
        noun,
        sides: SIDES,
        items,
    }
    .page()
}

pub(super) fn scenario_part(run: &ScenarioRun) -> Part {
    let scenario = &run.scenario;
    let mut notes: Vec<_> =
        scenario.about.iter().cloned().chain(findings::retry_note(run)).collect();
    if matches!(run.verdict, Verdict::Partial | Verdict::NotPerformed) {
        notes.push(open_checks(run));
    }
    if let Some(error) = &run.error {
        notes.extend(
            [&error.cause].into_iter().chain(&error.output).map(|it| one_line(it).into_owned()),
        );
    }
    let mut steps = Steps::default();
    match &scenario.body {
        Body::Manual(text) => {
            notes.push(format!("Proposed, not performed. A check for a person: {text}"))
        }
        Body::SetupError(_) => {
            let start = steps.steps.push_mut(Step::default());
            start.action = "Start".into();
            start.details.extend(run.start_transcripts.iter().flat_map(|it| it.lines()));
        }
        Body::Steps(fixture, _) => {
            let mut game = Game::new(fixture.clone());
            steps = Steps::start(&game);
            for done in &run.steps {
                if let Some(action) = &done.step.action {
                    game.act(action);
                }
                describe_step(steps.push(&game, done.step.action.as_ref()), done, run);
            }
        }
    }
    if let Some(step) = steps.steps.first_mut()
        && let Some(judged) = &run.start
    {
        compare(step, judged, run);
    }
    Part {
        name: scenario.name.clone(),
        verdict: run.verdict.to_string(),
        is_bad: run.verdict.is_failure(),
        notes,
        steps,
    }
}

fn describe_step(step: &mut Step, done: &StepRun, run: &ScenarioRun) {
    step.details.extend(done.step.note.clone().into_iter().chain(why_rejected(run, done)));
    for judged in &done.checks {
        compare(step, judged, run);
    }
    if done.checks.is_empty() {
        step.sides = [vec![Piece::new("no check", false)], Vec::new()];
        if done.step.action.is_some()
            && let Some(result) = done.performed.as_ref().and_then(|seen| seen.sure_result())
        {
            step.sides[1].push(Piece::new(result, false));
        }
    }
    if done.performed.is_none() {
        let text = match &run.error {
            Some(error) if done.has_error => &error.cause,
            _ => "not performed",
        };
        step.sides[1] = vec![Piece::new(text, done.has_error)];
    }
    step.is_bad = done.has_failed();
    if let Some(transcript) = &done.transcript
        && step.is_bad
    {
        step.details.extend(transcript.lines());
    }
}

fn compare(step: &mut Step, judged: &Judged, run: &ScenarioRun) {
    let difference =
        Difference { step: None, judged, notation: run.scenario.fixture.setup.notation };
    let is_result = judged.check.subject == Subject::Result;
    let subject = match judged.check.subject {
        Subject::Result => String::new(),
        Subject::SetupError if judged.check.expected == Value::None => String::new(),
        Subject::SetupError => "refused as ".into(),
        _ => difference.subject() + " ",
    };
    let is_picture = matches!(judged.check.expected, Value::Picture(_));
    let performed = match judged.verdict {
        CheckVerdict::NotChecked => format!("{} not checked", difference.subject()),
        CheckVerdict::Differs if is_picture || judged.change.is_some() => difference.contrast(),
        CheckVerdict::Differs
            if judged.performed == Some(Value::None)
                && judged.check.subject == Subject::SetupError =>
        {
            "accepted".into()
        }
        CheckVerdict::Differs if is_result && judged.performed == Some(Value::None) => {
            "no answer".into()
        }
        CheckVerdict::Differs if is_result && judged.is_refusal() => {
            if run.start_transcripts.is_empty() { "a rejection" } else { "no answer" }.into()
        }
        verdict if is_picture => format!("{subject}{verdict}"),
        CheckVerdict::Loose => format!("{subject}{} (loose)", difference.performed()),
        _ => format!("{subject}{}", difference.performed()),
    };
    // Only our guess at a hidden fleet says what a first shot should do.
    let is_a_guess = run.scenario.fixture.setup.name == Fixture::ONE_THAT_FITS
        && [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk]
            .map(Value::word)
            .contains(&judged.check.expected)
        && (judged.is_refusal() || judged.performed == Some(Value::None));
    let expected = match judged.check.subject {
        Subject::Result if is_a_guess => "miss or hit".into(),
        Subject::SetupError if judged.check.expected == Value::None => "accepted".into(),
        _ if is_picture => difference.subject(),
        _ => subject + &difference.expected(),
    };
    step.sides[0].push(Piece::new(expected, judged.differs()));
    step.sides[1].push(Piece::new(performed, judged.differs()));
    if judged.differs() {
        step.details.extend(difference.board_diff());
        step.is_bad = true;
    }
}
