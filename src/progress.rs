//! Shows progress on standard error, once a run has taken long enough for someone to wonder.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const BAR_AFTER: Duration = Duration::from_millis(300);
/// A log has no bar to redraw, so it gets a line this often.
const LINE_EVERY: Duration = Duration::from_secs(3);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    is_terminal: bool,
    /// The number of times that the bar or a line has been started.
    shown: AtomicU64,
}

impl Progress {
    pub fn new(what: &'static str, total: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(what)
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            started: Instant::now(),
            is_terminal: std::io::stderr().is_terminal(),
            shown: AtomicU64::new(0),
        }
    }

    pub fn hidden() -> Self {
        Self { shown: AtomicU64::new(u64::MAX), ..Self::new("", 0) }
    }

    pub fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
        let elapsed = self.started.elapsed();
        let due = if self.is_terminal {
            u64::from(elapsed > BAR_AFTER)
        } else {
            elapsed.as_secs() / LINE_EVERY.as_secs()
        };
        if due == 0 || self.shown.fetch_max(due, Relaxed) >= due {
            return;
        }
        if self.is_terminal {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        } else {
            let what = self.bar.message();
            let done = self.bar.position();
            let total = self.bar.length().unwrap_or_default();
            _ = writeln!(std::io::stderr(), "{what}: {done} of {total}");
        }
    }
}
