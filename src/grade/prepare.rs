//! The first stage: it copies a submission into a sandbox, builds it, and gives a driver for it.

use std::path::Path;
use std::time::{Duration, Instant};

use tracing::info;

use crate::driver::{Conditions, Driver, DriverError, Launcher, unplayable};
use crate::game::Setup;

/// With a build's usual two minutes, and the last answer, this fits in Gradescope's ten minutes.
const TIME_FOR_GAMES: Duration = Duration::from_secs(6 * 60);

/// This is the folder that holds a learner's work, or the reason why there is none.
pub type Work<'a> = Result<&'a Path, &'a DriverError>;

/// Says whether other submissions run at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Company {
    Alone,
    WithOthers,
}

/// The work may lie inside wrapper folders, and `game` is started to find the right one. If the
/// work cannot be read or built, the driver fails every game with that error.
pub fn prepare(
    launcher: &Launcher<'_>,
    work: Work<'_>,
    game: &Setup,
    company: Company,
) -> Box<dyn Driver> {
    info!("{}", launcher.confined_line().sentence);
    let conditions = Conditions {
        has_neighbours: company == Company::WithOthers,
        deadline: launcher
            .limits
            .has_overall_limit
            .then(|| Instant::now() + launcher.limits.build + TIME_FOR_GAMES),
    };
    match work {
        Ok(folder) => launcher.open_within(folder, game, conditions),
        Err(error) => unplayable(error.clone()),
    }
}
