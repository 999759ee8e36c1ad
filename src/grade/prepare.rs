//! The first stage: it copies a submission into a sandbox, builds it, and gives a driver for it.

use std::path::Path;

use tracing::info;

use crate::driver::{Driver, DriverError, Launcher, unplayable};
use crate::game::Setup;

/// This is the folder that holds a learner's work, or the reason why there is none.
pub type Work<'a> = Result<&'a Path, &'a DriverError>;

/// The work may lie inside wrapper folders, and `game` is started to find the right one. If the
/// work cannot be read or built, the driver fails every game with that error.
pub fn prepare(launcher: &Launcher<'_>, work: Work<'_>, game: &Setup) -> Box<dyn Driver> {
    info!("{}", launcher.isolation.sentence());
    match work {
        Ok(folder) => launcher.open_within(folder, game),
        Err(error) => unplayable(error.clone()),
    }
}
