//! This module tells from Linux's `/proc` that a program is waiting for a line.
//!
//! A program waits when no typed input is unread, and after that one of its threads, or a
//! descendant's, is asleep in a system call on the terminal. The order matters: the thread that
//! took the last line has woken by then, so this is a new wait. Most runtimes sit in `read`. Those
//! with an event loop sit in `select`, `poll` or `epoll`, and then the set of files that they watch
//! is looked at. Such a loop also listens while it waits for a timer, so one that is soon to wake
//! is not yet done.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// A timer further off than this is the runtime's housekeeping, not part of an answer.
const DISTANT_MILLISECONDS: u64 = 3000;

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
    /// These are the process and the thread that waited last. They are the most likely to wait
    /// again.
    last: Option<(u32, u32)>,
    looks: u32,
}

impl Watcher {
    pub fn new(leader: u32, terminal: PathBuf) -> Self {
        Self { leader, terminal, last: None, looks: 0 }
    }

    pub fn look(&mut self) -> Activity {
        self.looks = self.looks.wrapping_add(1);
        // A JVM has about twenty threads, which is too many to read every time.
        match self.last.map(|(process, thread)| self.activity(process, thread)) {
            Some(Activity::Busy) if !self.looks.is_multiple_of(8) => return Activity::Busy,
            Some(Activity::Busy) | None => {}
            Some(found) => return found,
        }
        let mut processes = vec![self.leader];
        let mut best = Activity::Busy;
        while let Some(process) = processes.pop() {
            for thread in threads(process) {
                let found = self.activity(process, thread);
                if found == Activity::Waiting {
                    self.last = Some((process, thread));
                    return found;
                }
                best = best.max(found);
                let children =
                    fs::read_to_string(format!("/proc/{process}/task/{thread}/children"))
                        .unwrap_or_default();
                processes.extend(
                    children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()),
                );
            }
        }
        best
    }

    fn activity(&self, process: u32, thread: u32) -> Activity {
        let call = match fs::read_to_string(format!("/proc/{process}/task/{thread}/syscall")) {
            Ok(call) => call,
            // A process that has just ended also gives one of these errors.
            Err(error) if error.kind() == ErrorKind::PermissionDenied && is_alive(process) => {
                return Activity::Unknown;
            }
            Err(_) if !Path::new("/proc/self/syscall").exists() => return Activity::Unknown,
            Err(_) => return Activity::Busy,
        };
        let mut words = call.split_whitespace();
        let Some(Ok(number)) = words.next().map(str::parse::<libc::c_long>) else {
            return Activity::Busy;
        };
        let arguments: Vec<_> = words
            .filter_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok())
            .collect();
        let [first, second, third, fourth, fifth, ..] = arguments[..] else {
            return Activity::Busy;
        };
        let memory = Memory(process);
        // Each call gives the files that it watches, and its timeout in milliseconds if it has one.
        let (files, timeout) = match number {
            libc::SYS_read | libc::SYS_readv => (vec![first], None),
            libc::SYS_pselect6 => (memory.select_set(first, second), memory.time(fifth, 1_000_000)),
            libc::SYS_ppoll => (memory.poll_set(first, second), memory.time(third, 1_000_000)),
            libc::SYS_epoll_pwait => (epoll_set(process, first), milliseconds(fourth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (memory.select_set(first, second), memory.time(fifth, 1000)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (memory.poll_set(first, second), milliseconds(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (epoll_set(process, first), milliseconds(fourth)),
            _ => return Activity::Busy,
        };
        let is_terminal = |file: &u64| {
            fs::read_link(format!("/proc/{process}/fd/{file}"))
                .is_ok_and(|path| path == self.terminal || path == Path::new("/dev/tty"))
        };
        let is_event_loop = !matches!(number, libc::SYS_read | libc::SYS_readv);
        match timeout {
            _ if !files.iter().any(is_terminal) => Activity::Busy,
            Some(soon) if soon < DISTANT_MILLISECONDS => Activity::Listening,
            // The event loop's worker threads may be reading a file for it.
            _ if is_event_loop
                && threads(process)
                    .any(|other| state(process, other).is_some_and(|state| state != 'S')) =>
            {
                Activity::Listening
            }
            _ => Activity::Waiting,
        }
    }
}

fn threads(process: u32) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Returns the thread's state letter. The letter follows the name, which is in brackets and may
/// contain anything.
fn state(process: u32, thread: u32) -> Option<char> {
    fs::read_to_string(format!("/proc/{process}/task/{thread}/stat"))
        .ok()?
        .rsplit_once(") ")?
        .1
        .chars()
        .next()
}

fn is_alive(process: u32) -> bool {
    state(process, process) == Some('S')
}

/// Reads a timeout from an `int` argument. A negative number means that there is no timeout.
fn milliseconds(argument: u64) -> Option<u64> {
    u64::try_from(argument as i32).ok()
}

/// Returns the files that an epoll watches for input. Linux lists them in lines such as `tfd: 17
/// events: 19 data: 11`.
fn epoll_set(process: u32, epoll: u64) -> Vec<u64> {
    let info = fs::read_to_string(format!("/proc/{process}/fdinfo/{epoll}")).unwrap_or_default();
    let watched = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["tfd:", file, "events:", events, ..]
            if i32::from_str_radix(events, 16).ok()? & libc::EPOLLIN != 0 =>
        {
            file.parse().ok()
        }
        _ => None,
    };
    info.lines().filter_map(watched).collect()
}

/// This reads another process's memory, which the arguments of its system call point into.
struct Memory(u32);

impl Memory {
    fn word(&self, address: u64) -> Option<[u8; 8]> {
        let mut bytes = [0; 8];
        File::open(format!("/proc/{}/mem", self.0))
            .and_then(|file| file.read_exact_at(&mut bytes, address))
            .ok()
            .map(|()| bytes)
    }

    fn select_set(&self, count: u64, address: u64) -> Vec<u64> {
        let bits = self.word(address).map_or(0, u64::from_ne_bytes);
        (0..count.min(64)).filter(|file| bits >> file & 1 == 1).collect()
    }

    /// Each entry is a file, the events wanted, and the events found.
    fn poll_set(&self, address: u64, count: u64) -> Vec<u64> {
        let entries =
            (0..count.min(16)).filter_map(|index| self.word(address.checked_add(8 * index)?));
        let read = entries
            .filter(|&[.., low, high, _, _]| i16::from_ne_bytes([low, high]) & libc::POLLIN != 0);
        read.map(|[a, b, c, d, ..]| u32::from_ne_bytes([a, b, c, d]).into()).collect()
    }

    /// Reads a timeout as milliseconds. It is stored as seconds and then a smaller unit, and
    /// `parts` of that unit make a millisecond. A null pointer means that there is no timeout.
    fn time(&self, address: u64, parts: u64) -> Option<u64> {
        let [seconds, rest] =
            [self.word(address)?, self.word(address.checked_add(8)?)?].map(u64::from_ne_bytes);
        Some(seconds.saturating_mul(1000).saturating_add(rest / parts))
    }
}
