//! From a submission's folder to a driver for it.

use std::io;
use std::path::Path;
use std::time::Duration;

use tracing::info;

use super::build::run_build;
use super::console::Console;
use super::process::Process;
use super::{CommandLine, Description, Driver, DriverError, ErrorKind, Start};
use crate::files::lone_folder;
use crate::game::{Action, Setup};
use crate::sandbox::{Isolation, Workspace};
use crate::scenario::{Observation, Via};

const MOST_WRAPPERS: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub struct TimeLimits {
    pub reply: Duration,
    pub build: Duration,
}

pub struct Launcher<'a> {
    pub description: &'a Description,
    pub build: Option<&'a CommandLine>,
    pub limits: TimeLimits,
    pub isolation: Isolation,
}

impl Launcher<'_> {
    /// Builds the submission, once. If the build fails, so does every game.
    pub fn open(&self, folder: &Path) -> Box<dyn Driver> {
        match self.try_to_open(folder) {
            Ok(driver) => driver,
            Err(error) => unplayable(error),
        }
    }

    /// Opens a submission that may lie inside one or more wrapper folders.
    ///
    /// A lone folder may also be a Java package or a `src/`, so we take the outermost folder in
    /// which this game starts. If it starts in none, we take the first folder whose error names a
    /// line of the learner's, since that error says the most, or else the innermost.
    pub fn open_within(&self, folder: &Path, game: &Setup) -> Box<dyn Driver> {
        let folders: Vec<_> =
            std::iter::successors(Some(folder.to_owned()), |outer| lone_folder(outer))
                .take(MOST_WRAPPERS + 1)
                .collect();
        if folders.len() == 1 {
            return self.open(folder);
        }
        let mut likeliest = None;
        let mut has_named_a_line = false;
        for candidate in &folders {
            let name = Path::new(".").join(candidate.strip_prefix(folder).unwrap_or(candidate));
            info!("Trying the submission's folder {}", name.display());
            let mut driver = self.open(candidate);
            let Err(error) = driver.start(game, None) else {
                info!("A game starts in this folder, so it is the one that is graded.");
                driver.renew();
                return driver;
            };
            info!("No game starts in this folder: {}", error.cause);
            if !has_named_a_line {
                has_named_a_line = error.names_a_line();
                likeliest = Some(driver);
            }
        }
        likeliest.unwrap_or_else(|| self.open(folder))
    }

    fn try_to_open(&self, folder: &Path) -> Result<Box<dyn Driver>, DriverError> {
        let workspace = self.workspace_for(folder).map_err(|error| {
            DriverError::with_detail(ErrorKind::DidNotLoad, "the submission cannot be read", error)
        })?;
        if let Some(build) = self.build {
            run_build(build, &workspace, self.limits.build)?;
        }
        Ok(match self.description {
            Description::Program(command) => {
                Box::new(Process::new(command, workspace, self.limits.reply))
            }
            Description::Console(description) => {
                Box::new(Console::new(description.clone(), workspace, self.limits.reply))
            }
            #[cfg(feature = "browser")]
            Description::Page(page) => super::browser::open_submission(
                page.browser.clone(),
                &page.open,
                page.markup.clone(),
                workspace,
                self.limits.reply,
            )?,
            #[cfg(not(feature = "browser"))]
            Description::Page(_) => {
                return Err(DriverError::of_kind(
                    ErrorKind::Misconfigured,
                    "this fleetcheck was built without its `browser` feature",
                ));
            }
        })
    }

    fn workspace_for(&self, folder: &Path) -> io::Result<Workspace> {
        let has_build = self.build.is_some();
        // Serving a page changes nothing, so it needs no copy.
        if self.description.is_page() && !has_build {
            return Ok(Workspace::in_place(folder));
        }
        match &self.isolation {
            Isolation::InPlace(_) => Ok(Workspace::in_place(folder)),
            Isolation::Copied(_) => Workspace::copy_of(folder, None, has_build),
            Isolation::Confined(confinement) => {
                Workspace::copy_of(folder, Some(confinement.clone()), has_build)
            }
        }
    }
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
