//! A run, with all that its reports must say about it as a whole.

use crate::driver::TargetName;
use crate::game::Keyword;
use crate::grade::{GradedBy, GradingResult};
use crate::verify::Run;
use crate::wording::count;

pub struct RunReport<'a> {
    pub run: &'a Run,
    /// This leaves out what `--strict` and `--check` object to.
    pub why_not_green: Option<&'static str>,
    /// These sentences say what an outside target could not do or show.
    pub limits: Vec<String>,
    /// This sentence says whether a submission was confined.
    pub confinement: Option<String>,
    pub scope: Scope,
}

/// Says what chose the run's scenarios and keys.
#[derive(PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// The run's selection left some scenarios or keys out.
    Narrowed,
    Assignment,
}

impl<'a> RunReport<'a> {
    pub fn of_run(run: &'a Run) -> Self {
        let is_outside = run.target != TargetName::Reference;
        Self {
            run,
            why_not_green: run.why_not_green(false),
            limits: if is_outside { [run.caveats(), gaps(run)].concat() } else { Vec::new() },
            confinement: None,
            scope: if run.selection.is_everything() { Scope::Everything } else { Scope::Narrowed },
        }
    }

    pub fn of_grade(result: &'a GradingResult) -> Self {
        match result.graded_by {
            GradedBy::Scenario => Self::of_run(&result.run),
            GradedBy::Rubric => Self {
                run: &result.run,
                why_not_green: match result.review {
                    Some(_) => Some("a rubric line needs review"),
                    None => (!result.all_hold()).then_some("a rubric line does not hold"),
                },
                limits: [result.feedback.caveats.clone(), gaps(&result.run)].concat(),
                confinement: Some(result.confinement.sentence.clone()),
                scope: Scope::Assignment,
            },
        }
    }
}

fn gaps(run: &Run) -> Vec<String> {
    let mut sentences = Vec::new();
    let keys = Vec::from_iter(run.keys_not_shown());
    if !keys.is_empty() {
        sentences.push(format!("It could not show, or not in every step: {}.", keys.join(", ")));
    }
    let actions: Vec<_> = run.actions_not_supported().into_iter().map(Keyword::word).collect();
    if !actions.is_empty() {
        sentences.push(format!(
            "It could not perform, or not with every input: {}.",
            actions.join(", ")
        ));
    }
    let unplayed = run.scenarios.iter().filter(|run| run.is_unsupported).count();
    if unplayed > 0 {
        sentences.push(format!(
            "It does not play the rules or the fixture of {}.",
            count(unplayed, "scenario")
        ));
    }
    sentences
}
