//! A class in the viewer. Each learner's games are saved when they are played, and the words and the
//! points are added on every run.

use serde_json::{Value, json};

use super::blocks::paragraphs;
use super::class::ClassReport;
use super::feedback::FeedbackPage;
use super::html::{SIDES, scenario_part};
use crate::class::share_text;
use crate::grade::{GradingResult, LineVerdict};
use crate::verify::Verdict;
use crate::viewer::{Part, View};

/// Returns a part for each rubric line, with the game that shows why the line is lost.
pub fn games_to_save(result: &GradingResult) -> Value {
    let mut parts = Vec::new();
    for line in &result.lines {
        let runs = &result.run.scenarios[line.runs.clone()];
        let shown = match &line.failure {
            _ if line.verdict == LineVerdict::Holds || result.stopped.is_some() => None,
            Some(failure) => runs.iter().find(|run| failure.is_in(run)),
            None => runs.iter().find(|run| run.verdict != Verdict::Passed),
        };

        let steps = shown.map(|run| scenario_part(run).steps).unwrap_or_default();
        parts.push(Part { steps, ..Part::default() });
    }
    json!({ "parts": parts })
}

/// `games` are those of [`games_to_save`].
pub fn learner_item(page: &FeedbackPage<'_>, games: &Value) -> Value {
    let (grade, record) = (page.grade, page.grade.record);
    let mut parts = Vec::new();
    for line in &grade.lines {
        let saved =
            line.place.and_then(|place| games["parts"].get(place)).filter(|it| it.is_object());
        let mut part = saved.cloned().unwrap_or_else(|| json!(Part::default()));
        // A record of format 2 has its words only in the saved part.
        if record.markdown.is_none() || !grade.is_as_played() {
            part["name"] = line.weight.name.as_str().into();
            part["verdict"] = json!(line.verdict);
            part["is_bad"] = (line.verdict != LineVerdict::Holds).into();
            part["notes"] = paragraphs(&[page.trouble(), page.line_blocks(line)].concat()).into();
        }
        parts.push(part);
    }
    let verdict = match grade.share() {
        None => "needs review",
        Some(_) if record.is_stopped => "does not start",
        Some(1.0) => "all holds",
        Some(_) => "loses points",
    };
    json!({
        "id": record.learner.stem,
        "name": format!("{}, {}", record.learner.name, share_text(grade.share())),
        "verdict": verdict,
        "is_bad": grade.share() != Some(1.0),
        "parts": parts,
    })
}

pub fn page(report: &ClassReport<'_>, items: Vec<Value>) -> String {
    let mut summary = vec![report.conditions.clone(), report.confinement.sentence.clone()];
    summary.extend(report.descriptions());
    summary.extend(report.most_broken());
    summary.extend(report.warnings().iter().map(|warning| super::diagnostic::clipped(warning)));
    View {
        title: "Class results".into(),
        summary: summary.join(" "),
        is_bad: report.class.grades.iter().any(|grade| grade.share().is_none()),
        noun: "Learners",
        sides: SIDES,
        items,
    }
    .page()
}
