//! Decides when a program has had enough time, and charges it only for its own.
//!
//! We look at the program's threads several times a second. While one is ready to run, the program
//! is charged the CPU time that it really got, so a busy machine costs it nothing. While it sleeps
//! for effect, or keeps printing, it uses up a longer allowance instead of its timeout. While it is
//! blocked, or where the system cannot tell, it is charged by the clock.

use std::time::{Duration, Instant};

use super::linux::{self, Progress};

const ALLOWANCE: Duration = Duration::from_secs(30);
/// Most answers come sooner than this, and then nothing is measured.
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// A machine that stalls a program for this long past its allowance will not get better.
const LONGEST_STALL: Duration = Duration::from_secs(120);

pub struct Stopwatch {
    timeout: Duration,
    allowance: Duration,
    /// This much of the timeout is used up.
    working: Duration,
    /// This much of the allowance is used up.
    total: Duration,
    asleep: Duration,
    started: Instant,
    last_look: Instant,
    last_cpu: Option<Duration>,
}

impl Stopwatch {
    /// Times one answer of a game.
    pub fn for_answer(timeout: Duration) -> Self {
        Self { allowance: timeout.max(ALLOWANCE), ..Self::without_allowance(timeout) }
    }

    pub fn without_allowance(timeout: Duration) -> Self {
        let now = Instant::now();
        Self {
            timeout,
            allowance: timeout,
            working: Duration::ZERO,
            total: Duration::ZERO,
            asleep: Duration::ZERO,
            started: now,
            last_look: now,
            last_cpu: None,
        }
    }

    pub fn time_asleep(&self) -> Duration {
        self.asleep
    }

    pub fn note_output(&mut self) {
        self.working = Duration::ZERO;
    }

    /// Returns the limit that the tree under `leader` has run out of, if it has.
    pub fn exceeded(&mut self, leader: Option<u32>) -> Option<Duration> {
        let passed = self.last_look.elapsed();
        if passed < LOOK_EVERY.min(self.timeout) {
            return None;
        }
        self.last_look = Instant::now();
        let sample = leader.and_then(|leader| linux::progress_of_tree(leader, self.allowance));
        let (progress, cpu) = sample.unwrap_or((Progress::Blocked, Duration::ZERO));
        let used = cpu.saturating_sub(self.last_cpu.replace(cpu).unwrap_or(cpu)).min(passed);
        let (working, total) = match progress {
            Progress::Runnable => (used, used),
            Progress::Asleep => (used, passed),
            Progress::Blocked => (passed, passed),
        };
        self.asleep += total - working;
        self.working += working;
        self.total += total;
        if self.working > self.timeout {
            Some(self.timeout)
        } else if self.total > self.allowance
            || self.started.elapsed() > self.allowance + LONGEST_STALL
        {
            Some(self.allowance)
        } else {
            None
        }
    }
}
