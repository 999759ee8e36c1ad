//! A reason why a failure may be no fault of the learner's, so that a person must look.

use std::fmt::Display;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// This says what happened, such as "this machine lacks the library `numpy`".
    pub cause: String,
    /// These lines of the program's output show it.
    pub output: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DoubtKind {
    /// The disk was full, or something else went wrong on our side.
    Machine,
    MissingLibrary,
    /// The sandbox denied an action.
    Denied,
    MissingFile,
    /// An archive was refused, or could not be opened.
    Archive,
    /// The assignment's description cannot read what the program shows.
    Unreadable,
    /// No description could be worked out.
    Undescribed,
    /// The description that was worked out is not sure enough to take a point away.
    Unsure,
    /// A page asked another site for something, and did not get it.
    #[cfg_attr(not(feature = "browser"), expect(dead_code, reason = "only a page asks"))]
    OtherSite,
    SlowBuild,
    OutOfTime,
}

impl Doubt {
    pub fn new(kind: DoubtKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string(), output: Vec::new() }
    }

    /// Tells the teacher what to do about it.
    pub fn next_step(&self) -> &'static str {
        match self.kind {
            DoubtKind::Machine => "Fix that on this machine, and grade again.",
            DoubtKind::MissingLibrary => {
                "If the course allows that, install it and grade again. Otherwise grade the work yourself."
            }
            DoubtKind::Denied => {
                "If the course allows that, widen `sandbox` in the assignment and grade again. Otherwise grade the work yourself."
            }
            DoubtKind::MissingFile => {
                "If only a name or a place is wrong, fix that or give it its own command in overrides/, and grade again. Otherwise grade the work yourself."
            }
            DoubtKind::Archive => "Unpack the work into a folder, and grade that folder.",
            DoubtKind::Unreadable => {
                "Check the assignment's description. If only this game differs, describe it in overrides/ and grade again."
            }
            DoubtKind::Undescribed => {
                "If the game works, copy its file from descriptions/ to overrides/, finish it, and grade again. Otherwise grade the work yourself."
            }
            DoubtKind::Unsure => {
                "Try the game, and give those lines their points in adjustments.yaml. If its file in descriptions/ is wrong, correct a copy in overrides/ and grade again."
            }
            DoubtKind::OtherSite => {
                "If the course allows that site, add it under `sandbox: {hosts: […]}` in the assignment, and grade again."
            }
            DoubtKind::SlowBuild => "Grade again with a longer --build-timeout.",
            DoubtKind::OutOfTime => "Find out why the game is so slow, or grade the work yourself.",
        }
    }

    /// Returns whether another submission that ran at the same time could be the cause.
    pub fn may_come_from_a_neighbour(&self) -> bool {
        matches!(self.kind, DoubtKind::Machine | DoubtKind::SlowBuild)
    }

    /// Returns whether this could also have made a correct program give a wrong answer.
    pub fn may_spoil_answers(&self) -> bool {
        matches!(self.kind, DoubtKind::Machine | DoubtKind::OtherSite | DoubtKind::Unreadable)
    }
}
