//! This module tells from Linux's `/proc` that a program is waiting for a line.
//!
//! A program waits when no typed input is unread, and after that one of its threads, or a
//! descendant's, is asleep in a system call on the terminal. The order matters: the thread that
//! took the last line has woken by then, so this is a new wait. Most runtimes sit in `read`. Those
//! with an event loop sit in `select`, `poll` or `epoll`, and then the set of files that they watch
//! is looked at. Such a loop also listens while it waits for a timer, so one that is soon to wake
//! is not yet done.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::sandbox::linux::{Thread, Wait, threads_of_tree};

/// A timer further off than this is the runtime's housekeeping, not part of an answer.
const DISTANT: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Busy,
    /// The program would accept a line, but it also has a timer that is due soon.
    Listening,
    Waiting,
    /// The system does not let us look.
    Unknown,
}

pub struct Watcher {
    leader: u32,
    terminal: PathBuf,
    /// This thread waited last, and is the most likely to wait again.
    last: Option<Thread>,
    looks: u32,
}

impl Watcher {
    pub fn new(leader: u32, terminal: PathBuf) -> Self {
        Self { leader, terminal, last: None, looks: 0 }
    }

    pub fn look(&mut self) -> Activity {
        self.looks = self.looks.wrapping_add(1);
        // A JVM has about twenty threads, which is too many to read every time.
        match self.last.map(|thread| self.activity(thread)) {
            Some(Activity::Busy) if !self.looks.is_multiple_of(8) => return Activity::Busy,
            Some(Activity::Busy) | None => {}
            Some(found) => return found,
        }
        let mut best = Activity::Busy;
        for thread in threads_of_tree(self.leader) {
            let found = self.activity(thread);
            if found == Activity::Waiting {
                self.last = Some(thread);
                return found;
            }
            best = best.max(found);
        }
        best
    }

    fn activity(&self, thread: Thread) -> Activity {
        let is_terminal = |&file: &u64| {
            let path = thread.path_of_file(file);
            path.is_some_and(|path| path == self.terminal || path == Path::new("/dev/tty"))
        };
        match thread.wait() {
            Wait::Unknown => Activity::Unknown,
            // A thread that only reads lines is back at once, while another still works on the answer.
            Wait::Reading(file)
                if is_terminal(&file) && !thread.is_first() && has_work_left(thread) =>
            {
                Activity::Listening
            }
            // A read that has its line may still be held up by a lock, and that is not sleep.
            Wait::Reading(file) if is_terminal(&file) && !is_working(thread) => Activity::Waiting,
            Wait::Polling(files, timer) if files.iter().any(is_terminal) => {
                // The event loop's worker threads may be reading a file for it.
                if timer.is_some_and(|timer| timer < DISTANT)
                    || thread.with_siblings().any(is_working)
                {
                    Activity::Listening
                } else {
                    Activity::Waiting
                }
            }
            _ => Activity::Busy,
        }
    }
}

fn is_working(thread: Thread) -> bool {
    thread.state().is_some_and(|state| state != 'S')
}

fn has_work_left(reader: Thread) -> bool {
    reader.with_siblings().any(|other| {
        is_working(other) || other.is_first() && matches!(other.wait(), Wait::Sleeping(_))
    })
}
