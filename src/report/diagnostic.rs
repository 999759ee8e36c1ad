//! Shows input errors and differences at their place in the source.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::boards::boards;
use crate::game::Game;
use crate::source::{Excerpt, Problem};
use crate::verify::{Difference, why_rejected};
use crate::verify::{Run, ScenarioRun, StepRun};
use crate::wording::{self, advice, count, one_line, printable, shown};

/// Later differences usually follow from the first, and the report has them all.
const MOST_STEPS_SHOWN: usize = 3;
const MOST_WARNINGS: usize = 10;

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
    let differences: Vec<_> = Difference::all(run).collect();
    let steps: Vec<_> = differences.chunk_by(|a, b| a.step == b.step).collect();
    for (index, differences) in steps.iter().enumerate().take(MOST_STEPS_SHOWN) {
        text += &step_failure(run, differences, index == 0);
    }
    if let Some(more @ 1..) = steps.len().checked_sub(MOST_STEPS_SHOWN) {
        text += &format!("and {} in this scenario\n\n", count(more, "more wrong step"));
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

/// Shows one step's action and all its differences. Only a scenario's first wrong step has a board.
fn step_failure(run: &ScenarioRun, differences: &[Difference<'_>], is_first: bool) -> String {
    let (scenario, first) = (&run.scenario, &differences[0]);
    let step = first.step.and_then(|number| run.steps.get(number - 1));
    let mut title = scenario.name.clone();
    title.extend(first.step.map(|number| format!(", step {number}")));
    title += if is_first { " (first difference)" } else { "" };
    let mut board = differences.iter().find_map(Difference::board_diff);
    if let (Some(step), Ok(fixture)) = (step, &scenario.fixture.validated) {
        let action = step.step.action.as_ref();
        title.extend(action.map(|action| format!(": {}", wording::action(action, fixture))));
        let mut game = Game::new(fixture.clone());
        for earlier in run.steps[..step.number - 1].iter().filter_map(|it| it.step.action.as_ref())
        {
            game.act(earlier);
        }
        let lines = boards(&game, action, true).join("\n");
        board.get_or_insert(format!("Before this step, with # for a ship:\n{lines}\n"));
    }
    let mut problem = scenario.source.problem(first.judged.check.node, title);
    problem.help = step.and_then(|step| why_rejected(run, step));
    let mut text = render("differs", &problem, Some(&first.contrast()));
    for other in &differences[1..] {
        text += &format!("  also {}\n", clipped(&other.contrast()));
    }
    if is_first || differences.iter().any(|it| it.board_diff().is_some()) {
        text += &printable(&board.unwrap_or_default());
    }
    text + "\n"
}

/// Returns the errors with no colour, for a file.
pub fn plain(problems: &[Problem]) -> String {
    let errors: Vec<_> = problems.iter().map(problem).collect();
    anstream::adapter::strip_str(&errors.join("\n")).to_string()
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
            if warnings.len() < MOST_WARNINGS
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
