//! Shows input errors and differences at their place in the source.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::scenario::Subject;
use crate::source::{Excerpt, Problem};
use crate::verify::{Difference, why_rejected};
use crate::verify::{Run, ScenarioRun, StepRun};
use crate::wording::{advice, one_line, printable, shown};

/// Later differences usually follow from the first, and the report has them all.
const MOST_DIFFERENCES_SHOWN: usize = 10;

pub fn problem(problem: &Problem) -> String {
    render("error", problem, None)
}

pub fn warning(problem: &Problem) -> String {
    render("warning", problem, None)
}

/// Says why a scenario failed or ended in an error. The text is empty if it did neither.
pub fn failure(run: &ScenarioRun) -> String {
    let scenario = &run.scenario;
    let mut text = String::new();
    for (index, difference) in Difference::all(run).enumerate().take(MOST_DIFFERENCES_SHOWN) {
        let step = difference.step.map(|step| format!(", step {step}")).unwrap_or_default();
        let first = if index == 0 { " (first difference)" } else { "" };
        let mut problem = scenario
            .source
            .problem(difference.judged.check.node, format_args!("{}{step}{first}", scenario.name));
        if difference.judged.check.subject == Subject::Result
            && let Some(step) = difference.step.and_then(|number| run.steps.get(number - 1))
        {
            problem.help = why_rejected(run, step);
        }
        text += &render("differs", &problem, Some(&difference.contrast()));
        text += &printable(&difference.board_diff().unwrap_or_default());
        text.push('\n');
    }
    if let Some(more @ 1..) = run.differences().count().checked_sub(MOST_DIFFERENCES_SHOWN) {
        text += &format!("and {more} more differences in this scenario\n\n");
    }
    if let Some(error) = &run.error {
        text += &problem(
            &scenario
                .source
                .problem(scenario.node, format_args!("{}: {}", scenario.name, error.cause)),
        );
        for line in &error.output {
            text += &format!("  > {}\n", one_line(line));
        }
        text.push('\n');
    }
    text
}

pub(super) fn render(heading: &str, problem: &Problem, label: Option<&str>) -> String {
    let mut group =
        Group::with_title(Level::ERROR.with_name(heading).primary_title(clipped(&problem.message)));
    let path = problem.path.as_deref().map(shown);
    let mut label = label.map(clipped);
    match (path, problem.excerpt.as_deref()) {
        (Some(path), Some(Excerpt { line, text, highlight, .. }))
            if !text.is_empty() && printable(text) == *text =>
        {
            let annotation = AnnotationKind::Primary.span(highlight.clone()).label(label.take());
            group = group
                .element(Snippet::source(text).line_start(*line).path(path).annotation(annotation));
        }
        (Some(path), Some(excerpt)) => {
            group = group.element(Origin::path(path).line(excerpt.line).char_column(excerpt.column))
        }
        (Some(path), None) => group = group.element(Origin::path(path)),
        (None, _) => {}
    }
    let note = label.map(|label| Level::NOTE.message(label));
    let help = problem.help.as_deref().map(|help| Level::HELP.message(clipped(help)));
    Renderer::styled().render(&[group.elements(note).elements(help)]) + "\n"
}

/// A message may quote a value of any length.
pub(super) fn clipped(message: &str) -> String {
    let kept = &message[..message.floor_char_boundary(600)];
    one_line(kept).into_owned() + if kept.len() < message.len() { "…" } else { "" }
}

/// Warns of each step that may pass only because its action did nothing. A step with no `expect` at
/// all fails instead.
pub fn unasked_rejections(run: &Run) -> String {
    let mut warnings = Vec::new();
    for scenario in &run.scenarios {
        for step in &scenario.steps {
            if warnings.len() < MOST_DIFFERENCES_SHOWN
                && step.step.has_expect()
                && step.is_rejected_unasked()
                && let Some(warning) = rejection_warning(scenario, step)
            {
                warnings.push(warning);
            }
        }
    }
    warnings.concat()
}

fn rejection_warning(run: &ScenarioRun, step: &StepRun) -> Option<String> {
    let outcome = step.events.as_ref()?.outcome();
    let Ok(fixture) = &run.scenario.fixture.validated else { return None };
    let message = format_args!(
        "step {} comes back `{}`, and its `expect` does not say so",
        step.number, outcome.result
    );
    let why = outcome.reason.map(|reason| advice(reason, fixture) + " ").unwrap_or_default();
    let help = format_args!("{why}If it is meant, add `result: {}`", outcome.result);
    Some(warning(&run.scenario.source.problem(step.step.node, message).help(help)))
}
