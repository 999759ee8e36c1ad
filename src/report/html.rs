//! A run or a class, laid out for the viewer.

use rayon::prelude::*;
use serde_json::value::RawValue;

use super::class::ClassReport;
use super::run_report::{RunReport, Scope};
use super::{findings, rubric};
use crate::class::{Learner, Score, points_text, share_text};
use crate::game::Game;
use crate::grade::{GradingResult, LineVerdict};
use crate::scenario::{Body, Subject, Value};
use crate::verify::{CheckVerdict, Judged, ScenarioRun, StepRun, Verdict};
use crate::verify::{Difference, open_checks, why_rejected};
use crate::viewer::{Item, Part, Piece, Step, Steps, View};
use crate::wording::count;

const SIDES: [&str; 2] = ["Expected", "Performed"];

/// The page has an item for each scenario.
pub fn of_run(report: &RunReport<'_>, why_not_green: Option<&str>) -> String {
    let run = report.run;
    let items = run.scenarios.par_iter().enumerate().map(|(index, run)| {
        let item = Item::of_one(index + 1, scenario_part(run));
        Item { name: format!("{} ({})", item.name, run.scenario.fixture.setup.name), ..item }
    });
    let (verdicts, checks) = (run.verdicts(), run.checks());
    let totals = format!(
        "{}: {verdicts}. {}: {checks}",
        count(verdicts.total(), "scenario"),
        count(checks.total(), "check")
    );
    page(report, why_not_green, &totals, "Scenarios", items.collect())
}

/// The page has an item for each rubric line.
pub fn of_rubric(result: &GradingResult, why_not_green: Option<&str>) -> String {
    let mut items = Vec::new();
    for (place, line) in result.lines.iter().enumerate() {
        let whole = Part { steps: Steps::default(), ..line_part(result, place) };
        let mut games: Vec<_> =
            result.run.scenarios[line.runs.clone()].iter().map(scenario_part).collect();
        for game in &mut games {
            game.notes.splice(..0, whole.notes.iter().cloned());
        }
        let item = Item::of_one(place + 1, whole);
        items.push(if games.is_empty() { item } else { Item { parts: games, ..item } });
    }
    let score = Score::of(&result.lines).to_string();
    page(&RunReport::of_grade(result), why_not_green, &score, "Rubric lines", items)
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

/// The item holds the game that shows each lost line. It is saved, so that a class is never held whole.
pub fn of_submission(learner: &Learner, result: &GradingResult) -> Item {
    let verdict = if result.review.is_some() {
        "needs review"
    } else if result.stopped.is_some() {
        "does not start"
    } else if result.all_hold() {
        "all holds"
    } else {
        "loses points"
    };
    Item {
        id: learner.stem.clone(),
        name: format!("{}, {}", learner.name, share_text(Score::of(&result.lines).share())),
        verdict: verdict.into(),
        is_bad: !result.all_hold(),
        parts: (0..result.lines.len()).map(|place| line_part(result, place)).collect(),
    }
}

/// `items` are those of [`of_submission`].
pub fn of_class(report: &ClassReport<'_>, items: Vec<Box<RawValue>>) -> String {
    let summary = [report.conditions.clone(), report.confinement.sentence.clone()]
        .into_iter()
        .chain(report.warnings().into_iter().map(|warning| super::diagnostic::clipped(&warning)));
    let is_bad = report.rows.iter().any(|grade| grade.score != Some(1.0));
    View {
        title: "Class results".into(),
        summary: summary.collect::<Vec<_>>().join(" "),
        is_bad,
        noun: "Learners",
        sides: SIDES,
        items,
    }
    .page()
}

fn line_part(result: &GradingResult, place: usize) -> Part {
    let line = &result.lines[place];
    let runs = &result.run.scenarios[line.runs.clone()];
    let shown = runs
        .iter()
        .find(|run| run.verdict.is_failure())
        .or(runs.iter().find(|run| run.verdict != Verdict::Passed));
    let is_bad = line.verdict != LineVerdict::Holds;
    let steps = match shown {
        Some(run) if is_bad && result.stopped.is_none() => scenario_part(run).steps,
        _ => Steps::default(),
    };
    let note = format!("{} points, {}", points_text(line), rubric::detail(result, place));
    Part {
        name: line.name.clone(),
        verdict: line.verdict.to_string(),
        is_bad,
        notes: vec![note],
        steps,
    }
}

fn scenario_part(run: &ScenarioRun) -> Part {
    let scenario = &run.scenario;
    let mut notes: Vec<_> =
        scenario.about.iter().cloned().chain(findings::retry_note(run)).collect();
    if matches!(run.verdict, Verdict::Partial | Verdict::NotPerformed) {
        notes.push(open_checks(run));
    }
    notes.extend(run.error.iter().flat_map(rubric::error_lines));
    let mut steps = Steps::default();
    match &scenario.body {
        Body::Manual(text) => {
            notes.push(format!("Proposed, not performed. A check for a person: {text}"))
        }
        Body::SetupError(_) => steps.steps.push_mut(Step::default()).action = "Start".into(),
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
    let subject = if judged.check.subject == Subject::Result {
        String::new()
    } else {
        difference.subject() + " "
    };
    let is_picture = matches!(judged.check.expected, Value::Picture(_));
    let performed = match judged.verdict {
        CheckVerdict::NotChecked => format!("{} not checked", difference.subject()),
        CheckVerdict::Differs if is_picture || judged.change.is_some() => difference.contrast(),
        CheckVerdict::Differs if judged.is_refusal() => "a refusal".into(),
        verdict if is_picture => format!("{subject}{verdict}"),
        CheckVerdict::Loose => format!("{subject}{} (loose)", difference.performed()),
        _ => format!("{subject}{}", difference.performed()),
    };
    let expected = if is_picture { difference.subject() } else { subject + &difference.expected() };
    step.sides[0].push(Piece::new(expected, judged.differs()));
    step.sides[1].push(Piece::new(performed, judged.differs()));
    if judged.differs() {
        step.details.extend(difference.board_diff());
        step.is_bad = true;
    }
}
