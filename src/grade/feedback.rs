//! What a learner is told. The Markdown, the terminal, the page and Gradescope all print this.

use super::failure_text::{Board, describe_failure};
use super::games::HiddenGames;
use super::line::{GradedLine, LineVerdict};
use crate::criteria::Criterion;
use crate::diagnose::faults::catalogue;
use crate::driver::{DriverError, Transcript};
use crate::verify::{Diagnosed, Failure, Reproduces, Run, Verdict, open_checks};
use crate::wording::{count, list};

pub struct Feedback {
    /// This is set if no game could be played.
    pub failed_start: Option<FailedStart>,
    /// There is one of these for each rubric line, in the rubric's order.
    pub lines: Vec<LineFeedback>,
    pub losses: Vec<Loss>,
    /// These faults were diagnosed, but no loss is about them.
    pub other_faults: Vec<Diagnosed>,
    /// Each sentence describes a difference in a key that earns no points.
    pub notes: Vec<String>,
    /// These sentences say what limits the grade as a whole.
    pub caveats: Vec<String>,
}

pub struct FailedStart {
    pub error: DriverError,
    pub transcript: Option<Transcript>,
    pub screenshot: Option<Vec<u8>>,
}

pub struct LineFeedback {
    /// A few words say why the line earns nothing. They are empty if it holds.
    pub why: String,
    /// A sentence gives the steps of the line's failure, and what went wrong.
    pub what_happened: Option<String>,
    /// A page looked like this PNG when the line broke.
    pub screenshot: Option<Vec<u8>>,
}

/// Lines that were lost in the same way are explained once, by the first one's failure.
pub struct Loss {
    pub title: String,
    /// The lines are at these places in the rubric.
    pub lines: Vec<usize>,
    /// If the program crashed or hung, these were its last lines of output.
    pub output: Vec<String>,
    pub transcript: Option<Transcript>,
    pub board: Option<Board>,
    /// The advice is that of the diagnosed faults, or else the rule itself.
    pub advice: Vec<String>,
}

impl Feedback {
    /// `notes` are differences in keys that earn no points.
    pub(super) fn new(
        lines: &[GradedLine],
        run: &Run,
        stopped: Option<&DriverError>,
        hidden: Option<HiddenGames>,
        notes: &[Failure],
    ) -> Self {
        let mut feedback = Self {
            failed_start: stopped.map(|error| FailedStart::new(error, run)),
            lines: lines
                .iter()
                .map(|it| LineFeedback::new(it, lines, run, stopped.is_some()))
                .collect(),
            losses: Vec::new(),
            other_faults: run.diagnosis.faults.clone(),
            notes: notes.iter().map(describe_failure).collect(),
            caveats: run.caveats(),
        };
        if stopped.is_none() {
            for (first, places) in group_alike_failures(lines) {
                let loss = Loss::new(first, places, lines, &mut feedback.other_faults);
                feedback.losses.push(loss);
            }
        }
        if let Some(HiddenGames { games, clean, fleets, is_one_fleet }) = hidden
            && stopped.is_none()
        {
            let mut sentence = format!(
                "It lays its own fleet. Of {}, {clean} had only first shots, and met at least {}.",
                count(games, "game"),
                count(fleets, "different fleet")
            );
            if is_one_fleet {
                sentence +=
                    " Every game met the same fleet, so its way of laying ships was hardly tried.";
            } else if clean > 0 {
                // With n games, a fault is missed one time in twenty if (1 - share)^n is 0.05.
                let share = 1.0 - 0.05_f64.powf(1.0 / clean as f64);
                sentence += &format!(
                    " A bad layout that comes in fewer than {:.0}% of games may have been missed.",
                    (100.0 * share).ceil()
                );
            }
            feedback.caveats.insert(0, sentence);
        }
        feedback
    }

    pub fn has_screenshots(&self) -> bool {
        self.failed_start.as_ref().is_some_and(|start| start.screenshot.is_some())
            || self.lines.iter().any(|line| line.screenshot.is_some())
    }
}

impl FailedStart {
    fn new(error: &DriverError, run: &Run) -> Self {
        let first = run.scenarios.first();
        Self {
            error: error.clone(),
            transcript: first.and_then(|game| game.start_transcripts.last().cloned()),
            screenshot: run.scenarios.iter().find_map(|game| game.start_screenshot.clone()),
        }
    }
}

impl LineFeedback {
    fn new(line: &GradedLine, all: &[GradedLine], run: &Run, is_stopped: bool) -> Self {
        let mut feedback =
            Self { why: why(line, all, run, is_stopped), what_happened: None, screenshot: None };
        if let Some(failure) = &line.failure
            && !is_stopped
        {
            feedback.what_happened = Some(describe_failure(failure));
            if line.is_broken() {
                feedback.screenshot.clone_from(&failure.screenshot);
            }
        }
        feedback
    }
}

fn is_in_rubric(criterion: Criterion, lines: &[GradedLine]) -> bool {
    lines.iter().any(|line| line.criterion == Some(criterion))
}

fn why(line: &GradedLine, all: &[GradedLine], run: &Run, is_stopped: bool) -> String {
    if line.verdict == LineVerdict::Holds {
        return String::new();
    }
    if line.verdict == LineVerdict::NeedsReview {
        return "a person must look at this".into();
    }
    if let (Some(first), Some(failure)) = (line.blocked_by, &line.failure) {
        if is_in_rubric(first, all) {
            return format!("fix {first} first");
        }
        return format!("before this rule could be tried: {}", failure.summary());
    }
    if is_stopped {
        return "the program does not start".into();
    }
    if let Some(failure) = &line.failure {
        let flaky = if failure.reproduces == Reproduces::Flaky { "flaky: " } else { "" };
        return format!("{flaky}{}", failure.summary());
    }
    if let Some(why) = line.why_not_shown {
        return why.into();
    }
    let games = &run.scenarios[line.runs.clone()];
    let Some(open) = games.iter().find(|game| game.verdict != Verdict::Passed) else {
        return "play never came to it".into();
    };
    let skipped = open.steps.iter().find(|step| step.is_unsupported);
    match skipped.and_then(|step| step.step.action.as_ref()) {
        Some(action) => format!("it cannot be asked to {}, or not with this input", action.kind()),
        None => open_checks(open),
    }
}

/// Returns each distinct failure with the places of its lines. A blocked line is left out if the
/// rule that blocks it is explained already.
fn group_alike_failures(lines: &[GradedLine]) -> Vec<(&Failure, Vec<usize>)> {
    let mut explained: Vec<Criterion> =
        lines.iter().filter(|line| line.is_broken()).filter_map(|line| line.criterion).collect();
    let mut groups: Vec<(&Failure, Vec<usize>)> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let Some(failure) = &line.failure else { continue };
        if let Some(blocker) = line.blocked_by {
            if explained.contains(&blocker) {
                continue;
            }
            explained.push(blocker);
        }
        let is_alike = |other: &Failure| {
            other.summary() == failure.summary()
                && other.reproduces == failure.reproduces
                && other.error == failure.error
        };
        match groups.iter_mut().find(|(first, _)| is_alike(first)) {
            Some((_, places)) => places.push(place),
            None => groups.push((failure, vec![place])),
        }
    }
    groups
}

impl Loss {
    /// The faults that are about this loss are taken out of `faults`.
    fn new(
        first: &Failure,
        places: Vec<usize>,
        lines: &[GradedLine],
        faults: &mut Vec<Diagnosed>,
    ) -> Self {
        let mut names = Vec::new();
        let mut criteria = Vec::new();
        for &place in &places {
            let line = &lines[place];
            names.push(match line.blocked_by {
                Some(blocker) if is_in_rubric(blocker, lines) => blocker.to_string(),
                Some(blocker) => blocker.definition().title.into(),
                None => line.name.clone(),
            });
            criteria.extend(line.blocked_by.or(line.criterion));
        }
        let is_about_it = |named: &mut Diagnosed| {
            let fault = catalogue().find(|fault| fault.name == named.name);
            fault.and_then(|fault| fault.criterion).is_some_and(|own| criteria.contains(&own))
        };
        let mut advice: Vec<_> = faults
            .extract_if(.., is_about_it)
            .map(|named| format!("{} ({})", named.advice, named.name))
            .collect();
        let rule = match criteria.first() {
            Some(criterion) => Some(criterion.definition().rule),
            None => first.scenario.as_ref().and_then(|scenario| scenario.about.as_deref()),
        };
        if let Some(rule) = rule
            && advice.is_empty()
        {
            advice.push(format!("The rule: {rule}"));
        }
        Self {
            title: list(&names).to_string(),
            lines: places,
            output: first.error.as_ref().map_or(Vec::new(), |error| error.output.clone()),
            transcript: first.transcript.clone(),
            board: Board::of(first),
            advice,
        }
    }
}
