//! A game that sleeps for effect takes minutes to play, but hardly any CPU. So many are played at once.

use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use tracing::info;

const MOST_AT_ONCE: usize = 48;

/// Plays each job on a thread of its own. A result is `None` if the job could not be played.
pub fn play_side_by_side<Job: Sync, Played: Send>(
    jobs: &[Job],
    play: impl Fn(&Job) -> Option<Played> + Sync,
) -> Vec<Option<Played>> {
    info!("The program sleeps, so {} games are played side by side.", jobs.len());
    let log = tracing::dispatcher::get_default(Clone::clone);
    let play_one = |job| tracing::dispatcher::with_default(&log, || play(job));
    match rayon::ThreadPoolBuilder::new().num_threads(jobs.len().clamp(1, MOST_AT_ONCE)).build() {
        Ok(pool) => pool.install(|| jobs.par_iter().with_max_len(1).map(play_one).collect()),
        Err(_) => jobs.iter().map(|_| None).collect(),
    }
}

/// A program may take its seed from the clock, and then lays one fleet for a whole second.
pub fn wait_for_the_next_second() {
    const SECOND: Duration = Duration::from_secs(1);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    // The clock that `time()` reads may lag by some milliseconds.
    std::thread::sleep(SECOND - Duration::from_nanos(now.subsec_nanos().into()) + SECOND / 50);
}
