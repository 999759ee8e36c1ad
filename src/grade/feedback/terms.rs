//! The learner's own terms: how their game writes a cell, and which answers their assignment accepts.

use std::path::Path;

use super::block::Block;
use crate::driver::{CellNames, Description};
use crate::files::real_path;
use crate::game::{Mark, ResultKind, Setup};
use crate::scenario::Results;
use crate::verify::Tolerance;

/// Our reports use these words, and a learner needs the plainer ones.
const PLAIN_WORDS: &[(&str, &str)] = &[
    ("phase", "the stage of the game"),
    ("`state`", "data"),
    ("`revealed`", "the picture of the ships"),
    ("shots_left", "the shots left"),
    ("fixture", "assignment"),
    ("p2", "player 2's"),
];

/// The default terms are the fixture's own, for grading with no assignment.
#[derive(Default)]
pub struct Terms<'a> {
    pub description: Option<&'a Description>,
    pub tolerance: Option<&'a Tolerance>,
    /// The course's folder is no business of a learner's, so it is cut from what they are shown.
    pub course: Option<&'a Path>,
}

impl Terms<'_> {
    pub fn cell_names(&self, setup: &Setup) -> CellNames {
        CellNames::new(self.description, setup)
    }

    pub fn accepted(&self, result: ResultKind, previous: Option<Mark>) -> Results {
        self.tolerance.map_or(result.into(), |tolerance| tolerance.accepted(result, previous))
    }

    /// Returns whether the game's answers are read by patterns, and not sent by a program.
    pub fn is_described(&self) -> bool {
        self.description.is_some_and(Description::has_transcripts)
    }

    /// Returns whether an adapter calls the learner's code.
    pub fn is_called(&self) -> bool {
        matches!(self.description, Some(Description::Program(_)))
    }

    /// Rewrites a sentence that was made for reports, word by word.
    pub fn translate(&self, sentence: &str, setup: &Setup) -> String {
        let names = self.cell_names(setup);
        let cells: Vec<_> = setup.size().iter().flat_map(|size| size.cells()).collect();
        let mut words = Vec::new();
        for word in sentence.split(' ') {
            let bare = word.trim_end_matches([',', ';', ':', '.']);
            let cell = cells.iter().find(|&&cell| setup.notation.label(cell).to_string() == bare);
            let plain = match cell {
                Some(cell) => Some(names.name(cell.numbers())),
                None => PLAIN_WORDS.iter().find(|(ours, _)| *ours == bare).map(|it| it.1.into()),
            };
            words.push(plain.map_or(word.into(), |plain| plain + &word[bare.len()..]));
        }
        words.join(" ")
    }

    /// Takes the protocol's words and the teacher's paths out of an error, or out of a line of output.
    pub fn plain_error(&self, text: &str) -> String {
        let text = text.replace("`attack`", "the shot").replace("answer `start`", "start a game");
        let text = text.replace("answered `start`", "had started a game");
        match self.course.map(real_path) {
            Some(course) if course.parent().is_some() => {
                text.replace(&course.join("").display().to_string(), "")
            }
            _ => text,
        }
    }

    /// Returns no block if there are no lines.
    pub fn listing(&self, lines: &[String]) -> Option<Block> {
        let lines: Vec<_> = lines.iter().map(|line| self.plain_error(line)).collect();
        (!lines.is_empty()).then_some(Block::Listing(lines))
    }
}
