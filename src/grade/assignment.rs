//! What a course asked for, how to play a submission, and what each rule is worth.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::course_files::CourseFiles;
use super::feedback::Terms;
use super::sandbox_settings::SandboxSettings;
use crate::criteria::{Criterion, Layouts};
use crate::driver::{CommandLine, Description, Launcher, TimeLimits};
use crate::files::folder_of;
use crate::game::{Action, Game, Mark, ResultKind, Setup};
use crate::sandbox::{Access, Isolation};
use crate::scenario::Scenario;
use crate::source::{NodeId, Problem, Source};
use crate::verify::JudgingPolicy;
use crate::wording::list;

pub struct Assignment {
    pub source: Arc<Source>,
    pub name: String,
    pub layouts: Layouts,
    pub fixture_path: Option<PathBuf>,
    /// If this is false, each submission has its own board and ships, and `layouts` only stands in for them.
    pub has_fixture: bool,
    /// This many clean games are played on a hidden fleet.
    pub games: usize,
    pub driver: Description,
    pub build: Option<CommandLine>,
    pub timeout: Option<Duration>,
    pub sandbox: SandboxSettings,
    pub policy: JudgingPolicy,
    /// This folder must score 1. The node is where the assignment names it.
    pub model: Option<(PathBuf, NodeId)>,
    pub rubric: Vec<RubricLine>,
    /// This share is taken off the score of late work.
    pub late: f64,
    /// This text holds all the settings that decide how a submission is played and judged.
    pub play_settings: String,
}

pub struct RubricLine {
    pub name: String,
    pub node: NodeId,
    pub points: f64,
    /// A line of the maintainer's own scenarios has no criterion.
    pub criterion: Option<Criterion>,
    /// There are no scenarios if the fleet is hidden, since its games are made while they are played.
    pub scenarios: Vec<Arc<Scenario>>,
    /// Under `auto`, a submission's own description may be no use for this line. Then this says why, and
    /// the line is not played.
    pub why_unreadable: Option<String>,
    /// The warnings name the files in the line's folder that were skipped.
    pub warnings: Vec<Problem>,
}

impl RubricLine {
    /// Returns the line's name with its title.
    pub fn label(&self) -> String {
        match self.criterion {
            Some(criterion) => format!("{criterion} ({})", criterion.definition().title),
            None => self.name.clone(),
        }
    }
}

impl Assignment {
    /// The assignment's paths start from this folder.
    pub fn folder(&self) -> &Path {
        folder_of(&self.source.path)
    }

    /// `private` is what a submission must not read, beside the model. `None` turns confinement off.
    pub fn launcher(&self, limits: TimeLimits, private: Option<&[PathBuf]>) -> Launcher<'_> {
        let isolation = match private {
            None => Isolation::Copied("--unconfined was given"),
            Some(_) if self.commands().any(CommandLine::starts_a_container) => {
                Isolation::Copied("the command starts a container or another sandbox")
            }
            Some(private) => {
                let mut private = private.to_vec();
                private.extend(self.model.as_ref().map(|(model, _)| model.clone()));
                Isolation::confined(&Access {
                    course: self.folder(),
                    named: &self.named_paths(),
                    private: &private,
                    widening: &self.sandbox.widening,
                })
            }
        };
        let hosts = private.is_some().then_some(&self.sandbox.hosts[..]);
        Launcher { description: &self.driver, build: self.build.as_ref(), limits, isolation, hosts }
    }

    pub fn commands(&self) -> impl Iterator<Item = &CommandLine> {
        self.driver.command().into_iter().chain(&self.build)
    }

    fn named_paths(&self) -> Vec<PathBuf> {
        self.commands().flat_map(|command| command.outside_paths(self.folder())).collect()
    }

    pub fn course_files(&self) -> CourseFiles {
        let scenarios = self
            .rubric
            .iter()
            .filter(|line| line.criterion.is_none())
            .flat_map(|line| &line.scenarios);
        let mut files = CourseFiles::of_scenarios(scenarios);
        files.add_sources(self.fixture_path.clone());
        let model = self.model.as_ref().map(|(model, _)| model.as_path());
        files.add_adapter(&self.named_paths(), self.folder(), model);
        files.watch(&self.source.path);
        files
    }

    pub fn terms(&self) -> Terms<'_> {
        Terms {
            description: Some(&self.driver),
            tolerance: self.policy.tolerance.as_ref(),
            course: Some(self.folder()),
        }
    }

    /// Returns the names of the lines that `--filter` chooses. A line's whole name chooses it alone.
    pub fn lines_matching(&self, text: &str) -> Result<Vec<String>, Problem> {
        let text = text.trim().to_lowercase();
        let mut names = Vec::new();
        for line in &self.rubric {
            if line.name.to_lowercase() == text {
                return Ok(vec![line.name.clone()]);
            }
            if line.label().to_lowercase().contains(&text) {
                names.push(line.name.clone());
            }
        }
        if names.is_empty() {
            let all: Vec<_> = self.rubric.iter().map(|line| &line.name).collect();
            let problem = Problem::new(format!("no rubric line has `{text}` in its name"));
            return Err(problem.help(format_args!("the lines are {}", list(&all))));
        }
        Ok(names)
    }

    /// The maintainer's own scenarios mean just what they say. A generated game may come after a
    /// fault that another line pays for, so it is judged more gently.
    pub fn policy_for(&self, criterion: Option<Criterion>) -> JudgingPolicy {
        let mut policy = self.policy.clone();
        if let (Some(tolerance), Some(criterion)) = (&mut policy.tolerance, criterion) {
            tolerance.counters_by_change = true;
            tolerance.overlooks_sinking = !criterion.definition().tells_hit_from_sunk;
            // A ship that starts off the board may be called invalid or refused.
            if criterion.is_about_fleets() {
                tolerance
                    .alike
                    .push([ResultKind::Invalid, ResultKind::Refused].into_iter().collect());
            }
        }
        policy
    }

    pub fn criteria(&self) -> impl Iterator<Item = Criterion> {
        self.rubric
            .iter()
            .filter(|line| line.why_unreadable.is_none())
            .filter_map(|line| line.criterion)
    }

    /// Returns an ordinary game whose ships are already placed.
    pub fn ordinary_setup(&self) -> Option<Setup> {
        self.layouts.script(0).ok().map(|script| script.setup)
    }

    /// Returns whether the rubric says what this action must do. A program is free in all else.
    pub fn covers(&self, game: &Game, action: &Action) -> bool {
        if matches!(action, Action::Attack { by: Some(_), .. }) {
            return false;
        }
        let outcome = game.ask(action).outcome();
        if outcome.result == ResultKind::Ignored {
            // After the end, we ask only about a shot that would have been good.
            let Action::Attack { at, .. } = action else { return false };
            let mark = |cell| game.state().mark(game.fixture().rules(), game.state().turn(), cell);
            if game.fixture().cell(at).map(mark) != Ok(Mark::Unknown) {
                return false;
            }
        }
        outcome.result.is_shot()
            || self.criteria().any(|criterion| (criterion.definition().fuzzes)(outcome))
    }
}
