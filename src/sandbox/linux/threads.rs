//! Reads from `/proc` which threads a process tree has, and what each is waiting for.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Thread {
    pub process: u32,
    id: u32,
}

pub enum Wait {
    /// The thread is running, or is in a system call that we do not know.
    Other,
    Reading(u64),
    /// An event loop watches these files, and wakes after this time if it has a timer.
    Polling(Vec<u64>, Option<Duration>),
    Sleeping(Duration),
    /// The thread waits for another thread, but not for ever. Java and Go sleep like this.
    TimedLock,
    /// The system does not let us look.
    Unknown,
}

/// Returns the threads of this process and of all its descendants, grouped by process.
pub fn threads_of_tree(leader: u32) -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut processes = vec![leader];
    while let Some(process) = processes.pop() {
        for thread in (Thread { process, id: process }).with_siblings() {
            let children = thread.read("children").unwrap_or_default();
            processes.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
            threads.push(thread);
        }
    }
    threads
}

impl Thread {
    /// Returns whether the process began with this thread.
    pub fn is_first(self) -> bool {
        self.id == self.process
    }

    /// Returns all the threads of this thread's process.
    pub fn with_siblings(self) -> impl Iterator<Item = Self> {
        let entries = fs::read_dir(format!("/proc/{}/task", self.process)).into_iter().flatten();
        let ids = entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        ids.map(move |id| Self { id, ..self })
    }

    pub(super) fn read(self, file: &str) -> std::io::Result<String> {
        let bytes = fs::read(format!("/proc/{}/task/{}/{file}", self.process, self.id))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Returns the state's letter. It follows the name, which is in brackets and may hold anything.
    pub fn state(self) -> Option<char> {
        self.read("stat").ok()?.rsplit_once(") ")?.1.chars().next()
    }

    pub fn path_of_file(self, number: u64) -> Option<PathBuf> {
        fs::read_link(format!("/proc/{}/fd/{number}", self.process)).ok()
    }

    pub fn wait(self) -> Wait {
        let call = match self.read("syscall") {
            Ok(call) => call,
            // A thread that has just ended also gives one of these errors.
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied && self.state() == Some('S') =>
            {
                return Wait::Unknown;
            }
            Err(_) if !Path::new("/proc/self/syscall").exists() => return Wait::Unknown,
            Err(_) => return Wait::Other,
        };
        let wait = self.wait_in(&call);
        if !matches!(wait, Wait::Polling(..)) {
            return wait;
        }
        // The arguments point into memory, which holds something else once the call has ended. So we
        // read them again, and check that the thread has not run in the meantime.
        let time_run = self.read("schedstat").ok();
        let wait = self.wait_in(&self.read("syscall").unwrap_or_default());
        if self.read("schedstat").ok() == time_run { wait } else { Wait::Other }
    }

    /// `call` is the text of the thread's `syscall` file.
    fn wait_in(self, call: &str) -> Wait {
        let mut words = call.split_whitespace();
        let Some(Ok(number)) = words.next().map(str::parse::<libc::c_long>) else {
            return Wait::Other;
        };
        let arguments: Vec<_> = words
            .filter_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok())
            .collect();
        let [first, second, third, fourth, fifth, ..] = arguments[..] else { return Wait::Other };
        match number {
            libc::SYS_read | libc::SYS_readv => Wait::Reading(first),
            libc::SYS_nanosleep => Wait::Sleeping(self.time(first, 1).unwrap_or_default()),
            libc::SYS_clock_nanosleep => {
                let mut time = self.time(third, 1).unwrap_or_default();
                if second == libc::TIMER_ABSTIME as u64 {
                    let is_monotonic = first == libc::CLOCK_MONOTONIC as u64;
                    let clock = if is_monotonic { ClockId::Monotonic } else { ClockId::Realtime };
                    time = time.saturating_sub(clock_gettime(clock).try_into().unwrap_or_default());
                }
                Wait::Sleeping(time)
            }
            libc::SYS_futex if fourth != 0 => Wait::TimedLock,
            libc::SYS_pselect6 => {
                Wait::Polling(self.select_set(first, second), self.time(fifth, 1))
            }
            libc::SYS_ppoll => Wait::Polling(self.poll_set(first, second), self.time(third, 1)),
            libc::SYS_epoll_pwait => Wait::Polling(self.epoll_set(first), milliseconds(fourth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => {
                Wait::Polling(self.select_set(first, second), self.time(fifth, 1000))
            }
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => Wait::Polling(self.poll_set(first, second), milliseconds(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => Wait::Polling(self.epoll_set(first), milliseconds(fourth)),
            _ => Wait::Other,
        }
    }

    /// Reads the process's memory, which the arguments of its system call point into.
    fn word(self, address: u64) -> Option<[u8; 8]> {
        let mut bytes = [0; 8];
        let memory = File::open(format!("/proc/{}/mem", self.process)).ok()?;
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    fn select_set(self, count: u64, address: u64) -> Vec<u64> {
        let bits = self.word(address).map_or(0, u64::from_ne_bytes);
        (0..count.min(64)).filter(|file| bits >> file & 1 == 1).collect()
    }

    /// Each entry is a file, the events wanted, and the events found.
    fn poll_set(self, address: u64, count: u64) -> Vec<u64> {
        let mut files = Vec::new();
        for index in 0..count.min(16) {
            if let Some([a, b, c, d, low, high, _, _]) = self.word(address.wrapping_add(8 * index))
                && i16::from_ne_bytes([low, high]) & libc::POLLIN != 0
            {
                files.push(u32::from_ne_bytes([a, b, c, d]).into());
            }
        }
        files
    }

    /// Linux lists the files that an epoll watches in lines such as `tfd: 17 events: 19 data: 11`.
    fn epoll_set(self, epoll: u64) -> Vec<u64> {
        let mut files = Vec::new();
        for line in self.read(&format!("fdinfo/{epoll}")).unwrap_or_default().lines() {
            if let ["tfd:", file, "events:", events, ..] =
                line.split_whitespace().collect::<Vec<_>>()[..]
                && u32::from_str_radix(events, 16).is_ok_and(|it| it & libc::EPOLLIN as u32 != 0)
            {
                files.extend(file.parse::<u64>());
            }
        }
        files
    }

    /// A time is stored as seconds, and then a smaller unit of this many nanoseconds. A null pointer
    /// means that there is no timeout.
    fn time(self, address: u64, unit: u64) -> Option<Duration> {
        let seconds = u64::from_ne_bytes(self.word(address)?);
        let rest = u64::from_ne_bytes(self.word(address.checked_add(8)?)?);
        Duration::from_secs(seconds).checked_add(Duration::from_nanos(rest.saturating_mul(unit)))
    }
}

/// Reads a timeout from an `int` argument. A negative number means that there is no timeout.
fn milliseconds(argument: u64) -> Option<Duration> {
    u64::try_from(argument as i32).ok().map(Duration::from_millis)
}
