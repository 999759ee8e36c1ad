//! An assignment describes how each submission is played. This module says what each way of playing
//! can do.

use std::sync::Arc;

use super::marks::Marks;
use super::markup::Markup;
use super::patterns::{Says, Word};
use super::{Auto, CommandLine, ConsoleDescription, GameKind, PageDescription, TargetName};
use crate::game::{Coordinate, Fixture};
use crate::scenario::{Key, Results};

#[derive(Debug, Clone)]
pub enum Description {
    Program(CommandLine),
    Console(Arc<ConsoleDescription>),
    Page(PageDescription),
    /// Each submission gets a description of its own, which is worked out before it is played.
    Auto(Arc<Auto>),
}

impl Description {
    pub fn target_name(&self) -> TargetName {
        match self {
            Self::Program(command) => TargetName::Program(command.as_written.clone()),
            Self::Console(console) => TargetName::Console(console.command.as_written.clone()),
            Self::Page(page) => TargetName::Page(page.open.clone()),
            Self::Auto(_) => TargetName::Undescribed,
        }
    }

    pub fn command(&self) -> Option<&CommandLine> {
        match self {
            Self::Program(command) => Some(command),
            Self::Console(console) => Some(&console.command),
            Self::Page(_) | Self::Auto(_) => None,
        }
    }

    fn markup(&self) -> Option<&Markup> {
        if let Self::Page(page) = self { page.markup.as_deref() } else { None }
    }

    /// Returns the words and the marks, if the target is read by patterns.
    fn patterns(&self) -> Option<(&Says, Option<&Marks>)> {
        match self {
            Self::Console(console) => {
                Some((&console.says, console.board.as_ref().map(|board| &board.marks)))
            }
            _ => self.markup().map(|markup| (&markup.says, markup.marks.as_ref())),
        }
    }

    /// Returns what the description lacks, if it has no way to show this key.
    pub fn lacks_for(&self, key: Key) -> Option<&'static str> {
        match (self, self.patterns(), key) {
            (Self::Auto(_), _, Key::Result | Key::Phase | Key::Board | Key::Cells) => None,
            (Self::Auto(_), ..) => Some("`program:`"),
            (Self::Page(_), None, Key::Events | Key::Revealed | Key::Ships | Key::Winner) => {
                Some("`program:`")
            }
            (Self::Page(_), None, _) | (_, _, Key::Result) => None,
            (_, _, Key::Focus | Key::Overflow) => Some("`page: {}`"),
            (Self::Page(_), Some((says, _)), Key::Phase) => {
                (!says.has(Word::Won)).then_some("`won` in `says`")
            }
            (_, None, _)
            | (_, _, Key::Phase)
            | (_, Some((_, Some(_))), Key::Board | Key::Cells) => None,
            (Self::Page(_), _, Key::Board | Key::Cells) => Some("`marks`"),
            (_, _, Key::Board | Key::Cells) => Some("`board` and `marks`"),
            _ => Some("`program:`"),
        }
    }

    pub fn auto(&self) -> Option<&Auto> {
        if let Self::Auto(auto) = self { Some(auto) } else { None }
    }

    pub fn is_program(&self) -> bool {
        matches!(self, Self::Program(_))
    }

    /// Returns whether one process can play a second game.
    pub fn keeps_its_process(&self) -> bool {
        self.is_program() || matches!(self, Self::Console(console) if !console.reset.is_empty())
    }

    pub fn has_transcripts(&self) -> bool {
        self.patterns().is_some() || self.auto().is_some()
    }

    pub fn is_page(&self) -> bool {
        matches!(self, Self::Page(_)) || self.auto().is_some_and(|auto| auto.kind == GameKind::Page)
    }

    /// Returns what the description lacks, if it has no way to reset a game.
    pub fn lacks_for_reset(&self) -> Option<&'static str> {
        match self {
            Self::Console(console) if console.reset.is_empty() => Some("`reset` in `console`"),
            _ if self.markup().is_some_and(|markup| markup.reset.is_none()) => {
                Some("`reset` in `page`")
            }
            _ => None,
        }
    }

    pub fn can_hear_a_refusal(&self) -> bool {
        self.types_ships() || self.patterns().is_none_or(|(says, _)| says.has(Word::Refused))
    }

    /// Returns whether the ships are typed one by one, so that a refused ship can be followed by another.
    pub fn types_ships(&self) -> bool {
        matches!(self, Self::Console(console) if console.places_ships() && console.fleet_file.is_none())
    }

    pub fn patterns_for(&self, results: Results) -> Vec<&str> {
        self.patterns().map(|(says, _)| says.patterns_for(results)).unwrap_or_default()
    }

    pub fn pattern_for_a_win(&self) -> Option<&str> {
        self.patterns()?.0.pattern_for(Word::Won)
    }

    /// Returns whether any pattern in `says` matches this text.
    pub fn finds_a_word(&self, text: &str) -> bool {
        self.patterns().is_some_and(|(says, _)| says.find(|_| true, text).is_some())
    }

    pub fn alike_results(&self) -> Vec<Results> {
        self.patterns().map(|(says, _)| says.alike_results()).unwrap_or_default()
    }

    /// Returns whether this input can be sent to the program without changing its meaning.
    pub fn can_send(&self, at: &Coordinate, fixture: &Fixture) -> bool {
        match self {
            Self::Program(_) | Self::Auto(_) => true,
            Self::Console(console) => console.attack_lines(at, fixture).is_some(),
            Self::Page(_) => self.markup().map_or_else(
                || fixture.notation().fields(at).is_some(),
                |markup| markup.can_send(at, fixture),
            ),
        }
    }

    /// Returns whether the program can end a one-player game by sinking a fleet that it chose
    /// itself.
    pub fn shoots_back(&self) -> bool {
        self.patterns().is_some_and(|(says, _)| says.has_a_way_to_lose())
    }

    pub fn tells_sinking_in_results(&self) -> bool {
        let has_a_count = match self {
            Self::Console(console) => console.ships_left.is_some(),
            _ => self.markup().is_some_and(|markup| markup.ships_left.is_some()),
        };
        has_a_count
            || self.tells_sinking_in_marks()
            || self.patterns().is_some_and(|(says, _)| says.has_sunk())
    }

    pub fn tells_sinking_in_marks(&self) -> bool {
        self.patterns().is_none_or(|(_, marks)| marks.is_some_and(Marks::has_sunk))
    }
}
