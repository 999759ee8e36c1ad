//! A game that sleeps for effect takes minutes to play, but hardly any CPU. So many are played at once.

use rayon::prelude::*;
use tracing::info;

use crate::driver::{Driver, Spares};

const MOST_AT_ONCE: usize = 48;

/// Plays each job on a driver of its own. A result is `None` if no driver could be opened for it.
pub fn play_side_by_side<Job: Sync, Played: Send>(
    spares: &Spares,
    jobs: &[Job],
    play: impl Fn(&Job, &mut dyn Driver) -> Option<Played> + Sync,
) -> Vec<Option<Played>> {
    info!("The program sleeps, so {} games are played side by side.", jobs.len());
    let log = tracing::dispatcher::get_default(Clone::clone);
    let play_one = |job| tracing::dispatcher::with_default(&log, || play(job, &mut *spares()?));
    match rayon::ThreadPoolBuilder::new().num_threads(jobs.len().clamp(1, MOST_AT_ONCE)).build() {
        Ok(pool) => pool.install(|| jobs.par_iter().with_max_len(1).map(play_one).collect()),
        Err(_) => jobs.iter().map(|_| None).collect(),
    }
}
