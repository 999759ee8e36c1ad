//! What is asked of `infer`, and what it has found so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::confirm::confirm;
use super::draft::Draft;
use super::learn::Learned;
use super::stuck::Stuck;
use super::words::Rejection;
use crate::criteria::Criterion;
use crate::driver::{Auto, Conditions, Description, Driver, Launcher};
use crate::game::{Fixture, ResultKind, Size};
use crate::progress::Progress;
use crate::sandbox::Workspace;

pub struct Job<'a> {
    /// The game's files lie in this folder, which is inside any wrapper folders.
    pub folder: PathBuf,
    pub course: &'a Path,
    pub auto: &'a Auto,
    pub fixture: Option<&'a Fixture>,
    /// The assignment grades the board too, so the description needs marks even if it has words.
    pub needs_marks: bool,
    pub needs_reset: bool,
    /// This has the assignment's `build`, its limits and its sandbox.
    pub launcher: &'a Launcher<'a>,
    pub progress: &'a Progress,
}

#[derive(Default)]
pub struct Found {
    /// These are the keys `fixture`, `fleet` and `build`.
    pub top: Draft,
    /// These are the keys under `console` or `page`.
    pub description: Draft,
    /// This sentence says how the description was tested.
    pub test: String,
    /// The description is no use for these lines, each for the reason given.
    pub unreadable: Vec<(Criterion, &'static str)>,
}

impl Job<'_> {
    pub fn check_size(&self, size: Size) -> Result<(), Stuck> {
        let Some(asked) = self.fixture.map(Fixture::size).filter(|&asked| asked != size) else {
            return Ok(());
        };
        let [own, asked] = [size, asked].map(|it| format!("{} by {}", it.rows(), it.cols()));
        let cause = format_args!("the game's board is {own}, but the fixture's is {asked}");
        Err(Stuck::new(cause, "If that is allowed, give this game a `fixture` of its own."))
    }

    pub fn open(
        &self,
        description: &Description,
        workspace: &Arc<Workspace>,
    ) -> Result<Box<dyn Driver>, Stuck> {
        let launcher = Launcher { description, ..self.launcher.clone() };
        Ok(launcher.open_built(workspace.clone(), Conditions::default())?)
    }

    /// Tests the description of a game that lays its own fleet.
    pub fn confirm(
        &self,
        description: &Description,
        workspace: &Arc<Workspace>,
        learned: &Learned<'_>,
        is_seeded_by_clock: bool,
    ) -> Result<String, Stuck> {
        self.progress.advance(1);
        confirm(
            &mut *self.open(description, workspace)?,
            &learned.fixture,
            description,
            is_seeded_by_clock,
        )
    }
}

impl Found {
    /// `source` is the value of `fleet`.
    pub fn note_fleet(&mut self, job: &Job<'_>, fixture: Draft, source: &str) {
        let mut top = Draft::default();
        if job.fixture.is_none() {
            top.nest("fixture", fixture);
        }
        top.set("fleet", source, "");
        top.extend(std::mem::take(&mut self.top));
        self.top = top;
    }

    pub fn note_hidden_fleet(&mut self, job: &Job<'_>, learned: &Learned<'_>) {
        self.note_fleet(job, Draft::of_fixture(&learned.fixture, &learned.about_ships), "hidden");
    }

    /// With marks alone, a repeat that is answered as a first shot would look like a silent refusal.
    pub fn note_unreadable(&mut self, learned: &Learned<'_>) {
        let words = &learned.words;
        for Rejection { result, output } in &learned.rejections {
            let own = words.own_turn(output);
            let is_read = words
                .all()
                .iter()
                .any(|(_, phrase)| phrase.is_some_and(|it| it.pattern.is_match(own)));
            if !is_read && learned.sounds_like_a_first_shot(own) {
                let lines = match result {
                    ResultKind::Repeat => {
                        &[Criterion::RepeatMiss, Criterion::RepeatHit, Criterion::RepeatSunk][..]
                    }
                    _ => &[Criterion::OffBoard, Criterion::BadInput],
                };
                self.unreadable.extend(
                    lines
                        .iter()
                        .map(|&it| (it, "the game's answer to such a shot could not be read")),
                );
            }
        }
    }
}
