//! From a submission's folder to a driver for it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tracing::info;

use super::build::run_build;
use super::console::Console;
use super::process::Process;
use super::supervised::{Conditions, Supervised, with_any_doubt};
use super::{CommandLine, Description, Doubt, DoubtKind, Driver, DriverError, Spares, Start};
use crate::files::lone_folder;
use crate::game::{Action, Setup};
use crate::sandbox::{Isolation, Workspace};
use crate::scenario::{Observation, Via};

const MOST_WRAPPERS: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub struct TimeLimits {
    pub reply: Duration,
    pub build: Duration,
    /// Grading one submission must end in time for an autograder, but fuzzing may go on.
    pub has_overall_limit: bool,
}

impl TimeLimits {
    pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
        match text
            .trim()
            .trim_end_matches("econds")
            .trim_end_matches('s')
            .trim()
            .replace(',', ".")
            .parse()
        {
            Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
            _ => Err("it must be a number of seconds, from 0.001 to 86400"),
        }
    }
}

#[derive(Clone)]
pub struct Launcher<'a> {
    pub description: &'a Description,
    pub build: Option<&'a CommandLine>,
    pub limits: TimeLimits,
    pub isolation: Isolation,
    /// A page may reach these other sites. With `None` it may reach any.
    pub hosts: Option<&'a [String]>,
}

/// Says what kept the submissions apart in one run.
#[derive(Clone)]
pub struct ConfinedLine {
    pub is_confined: bool,
    pub sentence: String,
}

impl Launcher<'_> {
    /// Returns whether any of a submission's code runs outside a browser.
    pub fn runs_commands(&self) -> bool {
        !self.description.is_page() || self.build.is_some()
    }

    pub fn confined_line(&self) -> ConfinedLine {
        let commands = self.isolation.description();
        let (Some(hosts), true) = (self.hosts, self.description.is_page()) else {
            let is_confined = self.isolation.is_confined();
            return ConfinedLine { is_confined, sentence: format!("Confined: {commands}") };
        };
        let others: String = hosts.iter().map(|host| format!(" and {host}")).collect();
        let mut sentence =
            format!("Confined: the page reaches only its own files{others}, through the browser.");
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            sentence += " The browser's own sandbox is off, because you are root.";
        }
        if self.build.is_some() {
            sentence += &format!(" The build: {commands}");
        }
        ConfinedLine {
            is_confined: !self.runs_commands() || self.isolation.is_confined(),
            sentence,
        }
    }

    /// Builds the submission, once. If the build fails, so does every game.
    pub fn open(&self, folder: &Path, conditions: Conditions) -> Box<dyn Driver> {
        match self.try_to_open(folder, conditions) {
            Ok(driver) => driver,
            Err(error) => unplayable(error),
        }
    }

    /// Opens a submission that may lie inside one or more wrapper folders.
    ///
    /// A lone folder may also be a Java package or a `src/`, so we take the outermost folder in
    /// which this game starts. If it starts in none, we take the first folder whose error names a
    /// line of the learner's, since that error says the most, or else the innermost.
    pub fn open_within(
        &self,
        folder: &Path,
        game: &Setup,
        conditions: Conditions,
    ) -> Box<dyn Driver> {
        let folders = nested_folders(folder);
        if folders.len() == 1 {
            return self.open(folder, conditions);
        }
        let mut likeliest = None;
        let mut has_named_a_line = false;
        for candidate in &folders {
            let name = Path::new(".").join(candidate.strip_prefix(folder).unwrap_or(candidate));
            info!("Trying the submission's folder {}", name.display());
            let mut driver = self.open(candidate, conditions);
            let Err(error) = driver.start(game, None) else {
                info!("A game starts in this folder, so it is the one that is graded.");
                driver.renew();
                return driver;
            };
            info!("No game starts in this folder: {}", error.cause);
            if error.doubt.as_deref().is_some_and(Doubt::may_come_from_a_neighbour) {
                return driver;
            }
            if !has_named_a_line {
                has_named_a_line = error.names_a_line();
                likeliest = Some(driver);
            }
        }
        likeliest.unwrap_or_else(|| self.open(folder, conditions))
    }

    fn try_to_open(
        &self,
        folder: &Path,
        conditions: Conditions,
    ) -> Result<Box<dyn Driver>, DriverError> {
        self.open_built(self.built(folder, conditions)?, conditions)
    }

    /// Returns a copy of the submission that is built, and ready for games.
    pub fn built(
        &self,
        folder: &Path,
        conditions: Conditions,
    ) -> Result<Arc<Workspace>, DriverError> {
        let mut workspace = self.workspace_for(folder).map_err(cannot_copy)?;
        if let Some(build) = self.build {
            run_build(build, &workspace, self.limits.build)
                .map_err(|error| with_any_doubt(error, &[], &workspace, conditions))?;
        }
        if !self.description.is_page() {
            workspace.make_ready_for_games().map_err(cannot_copy)?;
        }
        Ok(Arc::new(workspace))
    }

    pub fn open_built(
        &self,
        workspace: Arc<Workspace>,
        conditions: Conditions,
    ) -> Result<Box<dyn Driver>, DriverError> {
        let driver = self.driver_in(workspace.clone())?;
        let spares = self.spares(&workspace, conditions);
        Ok(Box::new(Supervised::new(driver, workspace, conditions, spares)))
    }

    /// Only a console program starts afresh for each game and keeps real time.
    fn spares(&self, workspace: &Arc<Workspace>, conditions: Conditions) -> Option<Spares> {
        let Description::Console(description) = self.description else { return None };
        let (description, workspace, timeout) =
            (description.clone(), workspace.clone(), self.limits.reply);
        Some(Arc::new(move || {
            let copy = workspace
                .duplicate()
                .inspect_err(|error| info!("No second copy was made: {error}"));
            let copy = Arc::new(copy.ok()?);
            let console = Console::new(description.clone(), copy.clone(), timeout);
            Some(Box::new(Supervised::new(Box::new(console), copy, conditions, None)))
        }))
    }

    fn driver_in(&self, workspace: Arc<Workspace>) -> Result<Box<dyn Driver>, DriverError> {
        let timeout = self.limits.reply;
        match self.description {
            Description::Program(command) => {
                Ok(Box::new(Process::new(command, workspace, timeout)))
            }
            Description::Console(description) => {
                Ok(Box::new(Console::new(description.clone(), workspace, timeout)))
            }
            Description::Auto(_) => Err(DriverError::new("the game has no description yet")),
            #[cfg(feature = "browser")]
            Description::Page(page) => super::browser::open_submission(
                page.browser.clone(),
                &page.open,
                page.markup.clone(),
                workspace.path(),
                self.hosts,
                timeout,
            ),
            #[cfg(not(feature = "browser"))]
            Description::Page(_) => Err(DriverError::of_kind(
                super::ErrorKind::Misconfigured,
                "this fleetcheck was built without its `browser` feature",
            )),
        }
    }

    fn workspace_for(&self, folder: &Path) -> io::Result<Workspace> {
        let has_build = self.build.is_some();
        // Serving a page changes nothing, so it needs no copy.
        if !self.runs_commands() {
            return Ok(Workspace::in_place(folder));
        }
        match &self.isolation {
            Isolation::InPlace(_) => Ok(Workspace::in_place(folder)),
            Isolation::Copied(_) | Isolation::Unavailable(_) => {
                Workspace::copy_of(folder, None, has_build)
            }
            Isolation::Confined(confinement) => {
                Workspace::copy_of(folder, Some(confinement.clone()), has_build)
            }
        }
    }
}

/// Returns the folder, and then each folder that lies alone inside the one before it.
pub fn nested_folders(folder: &Path) -> Vec<PathBuf> {
    let folders = std::iter::successors(Some(folder.to_owned()), |outer| lone_folder(outer));
    folders.take(MOST_WRAPPERS + 1).collect()
}

fn cannot_copy(error: io::Error) -> DriverError {
    if error.kind() != io::ErrorKind::FileTooLarge {
        return DriverError::of_machine("the submission cannot be copied", error);
    }
    let cause = format_args!("the submission is refused: {error}");
    DriverError::in_doubt(Doubt::new(DoubtKind::Archive, cause))
}

/// Returns a driver that fails every game with this error.
pub fn unplayable(error: DriverError) -> Box<dyn Driver> {
    info!("Nothing can be played: {}", error.cause);
    Box::new(Unplayable(error))
}

struct Unplayable(DriverError);

impl Driver for Unplayable {
    fn start(&mut self, _: &Setup, _: Option<i32>) -> Result<Start, DriverError> {
        Err(self.0.clone())
    }

    fn act(&mut self, _: &Action, _: Option<Via>) -> Result<Option<Observation>, DriverError> {
        Err(self.0.clone())
    }
}
