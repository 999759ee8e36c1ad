//! What a learner is told about their game. It holds no points, so it stays true when weights change.
//! It is saved with the grade, and the Markdown, the terminal, the pages and Gradescope all print it.

mod block;
mod board;
mod mismatch;
mod rule;
mod section;
mod steps;
mod terms;

use serde::{Deserialize, Serialize};

pub use block::Block;
pub use section::Section;
pub use steps::describe_failure;
pub use terms::Terms;

use super::games::{HiddenGames, HiddenPlay};
use super::line::{GradedLine, LineVerdict};
use crate::driver::{DriverError, ErrorKind};
use crate::scenario::Subject;
use crate::verify::{CheckVerdict, Failure, Reproduces, Run, Verdict};
use crate::wording::{count, list};
use mismatch::{Mismatch, subject_words};

const ASKS_ON_IMPORT: &str = "Hint: your file asks for input as soon as it is imported, and nobody is there to type. Put the code that plays the game under the line: if __name__ == \"__main__\":";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feedback {
    /// These blocks say why no game could be played. They are empty if one could.
    pub failed_start: Vec<Block>,
    /// For each rubric line, a few words say why it earns nothing. They are empty if it holds.
    pub whys: Vec<String>,
    pub sections: Vec<Section>,
    /// Each sentence tells of a fault that costs no points.
    pub notes: Vec<String>,
    /// These sentences say what limits the grade as a whole.
    pub caveats: Vec<String>,
    /// Each PNG comes with the name that a block gives it. They are saved as files of their own.
    #[serde(skip)]
    pub pictures: Vec<(String, Vec<u8>)>,
}

/// The feedback is made from these results of the earlier stages.
pub struct Findings<'a> {
    pub lines: &'a [GradedLine],
    pub run: &'a Run,
    pub stopped: Option<&'a DriverError>,
    pub hidden: Option<&'a HiddenPlay>,
    /// These are differences in keys that earn no points.
    pub ungraded: &'a [Failure],
}

impl Feedback {
    pub(super) fn new(findings: &Findings<'_>, terms: &Terms<'_>) -> Self {
        let Findings { lines, run, stopped, hidden, ungraded } = *findings;
        let mut feedback = Self {
            whys: lines.iter().map(|line| why(line, findings, terms)).collect(),
            notes: ungraded.iter().map(|failure| describe_failure(failure, terms)).collect(),
            caveats: run.caveats(),
            ..Self::default()
        };
        if let Some(error) = stopped {
            feedback.tell_of_failed_start(error, run, terms);
            return feedback;
        }
        let mut faults = run.diagnosis.faults.clone();
        feedback.sections = section::sections(lines, &mut faults, terms, &mut feedback.pictures);
        feedback.notes.splice(..0, faults.iter().map(|fault| fault.advice.to_owned()));
        feedback.caveats.splice(..0, hidden.map(|hidden| about_hidden_games(hidden.counts)));
        if let Some(lengths) = hidden.and_then(|hidden| hidden.other_lengths.as_ref()) {
            let sentence = format!(
                "Your game seems to have other ships than the assignment asks for. Its answers fit ships of these lengths: {}.",
                list(lengths)
            );
            if let Some(first) = feedback.sections.first_mut() {
                first.blocks.insert(0, Block::Strong(sentence));
            }
        }
        feedback
    }

    fn tell_of_failed_start(&mut self, error: &DriverError, run: &Run, terms: &Terms<'_>) {
        let cause = terms.plain_error(error.cause.trim_end_matches('.'));
        self.failed_start.push(Block::Text(format!("Nothing could be played: {cause}.")));
        if error.kind == ErrorKind::DidNotLoad && error.summary().starts_with("EOFError") {
            self.failed_start.push(Block::Text(ASKS_ON_IMPORT.into()));
        }
        let mut output = error.output.clone();
        if let Some(dialogue) = run.scenarios.first().and_then(|it| it.start_transcripts.last()) {
            output.extend(steps::whole_dialogue(dialogue, terms));
        }
        self.failed_start.extend(terms.listing(&output));
        if let Some(png) = run.scenarios.iter().find_map(|game| game.start_screenshot.clone()) {
            self.show_start(png);
        }
    }

    /// Adds a picture of a page that could not be played.
    pub(super) fn show_start(&mut self, png: Vec<u8>) {
        let name = String::from("start.png");
        self.failed_start.push(Block::Picture(name.clone()));
        self.pictures.push((name, png));
    }

    /// Returns the names of the pictures that the blocks show.
    pub fn picture_names(&self) -> impl Iterator<Item = &str> {
        let blocks = self.sections.iter().flat_map(|section| &section.blocks);
        blocks.chain(&self.failed_start).filter_map(|block| match block {
            Block::Picture(name) => Some(name.as_str()),
            _ => None,
        })
    }
}

fn about_hidden_games(HiddenGames { games, clean, fleets, is_one_fleet }: HiddenGames) -> String {
    let mut sentences = format!(
        "Your game lays its own ships. We played {}, and met at least {}.",
        count(games, "game"),
        count(fleets, "different fleet")
    );
    if is_one_fleet {
        sentences += " Every game met the same fleet, so its way of laying ships was hardly tried.";
    } else if clean > 0 {
        // With n games, a fault is missed one time in twenty if (1 - share)^n is 0.05.
        let share = 1.0 - 0.05_f64.powf(1.0 / clean as f64);
        sentences += &format!(
            " If it lays them wrongly in fewer than {:.0}% of games, we may not have seen that.",
            (100.0 * share).ceil()
        );
    }
    sentences
}

fn why(line: &GradedLine, findings: &Findings<'_>, terms: &Terms<'_>) -> String {
    match line.verdict {
        LineVerdict::Holds => return String::new(),
        LineVerdict::NeedsReview => return "a person must look at this".into(),
        LineVerdict::Broken | LineVerdict::Blocked | LineVerdict::NotShown => {}
    }
    if let (Some(first), Some(failure)) = (line.blocked_by, &line.failure) {
        if findings.lines.iter().any(|line| line.criterion == Some(first)) {
            return format!("fix {first} first");
        }
        return format!("before this rule could be tried: {}", Mismatch::of(failure, terms).brief);
    }
    if findings.stopped.is_some() {
        return "the game does not start".into();
    }
    if let Some(failure) = &line.failure {
        let flaky = if failure.reproduces == Reproduces::Flaky { "flaky: " } else { "" };
        return format!("{flaky}{}", Mismatch::of(failure, terms).brief);
    }
    line.why_not_shown.map_or_else(|| why_not_shown(line, findings.run, terms), String::from)
}

fn why_not_shown(line: &GradedLine, run: &Run, terms: &Terms<'_>) -> String {
    let games = &run.scenarios[line.runs.clone()];
    let Some(game) = games.iter().find(|game| game.verdict != Verdict::Passed) else {
        return "no game got far enough to try this rule".into();
    };
    if game.is_unsupported {
        return "your game cannot be started with this board and these ships".into();
    }
    let skipped = game.steps.iter().find(|step| step.is_unsupported);
    if let Some(action) = skipped.and_then(|step| step.step.action.as_ref()) {
        let step = steps::action_words(action, &game.scenario.fixture.setup, terms);
        return format!("your game has no way to {step}");
    }
    let mut missing = Vec::new();
    for (_, judged) in game.checks().filter(|(_, it)| it.verdict != CheckVerdict::Matched) {
        if judged.check.subject == Subject::Result && terms.is_called() {
            return "a shot returns nothing: your code must return its answer, and not only print it".into();
        }
        let words = subject_words(&judged.check.subject);
        if !missing.contains(&words) {
            missing.push(words);
        }
    }
    if missing.is_empty() {
        return "your game shows nothing that this rule is about".into();
    }
    format!("your game does not clearly show {}", list(&missing))
}
