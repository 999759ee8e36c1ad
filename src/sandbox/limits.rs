//! How much memory, disk and how many threads a confined process tree may take.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::linux;

const MB: u64 = 1 << 20;
/// Measuring a large folder is slow, so it may take only one part in this many of the time.
const MEASURING_SHARE: u32 = 30;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub memory: u64,
    pub new_files: u64,
    pub threads: usize,
}

impl Limits {
    pub const GAME: Self = Self { memory: 1024 * MB, new_files: 200 * MB, threads: 256 };
    pub const BUILD: Self = Self { memory: 4096 * MB, new_files: 2048 * MB, threads: 2048 };

    /// The kernel stops a file at this size. It is past the limit, so that we can see what happened.
    pub fn largest_file(self) -> u64 {
        self.new_files + MB
    }
}

/// A process tree went past this limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Memory(u64),
    NewFiles(u64),
    Threads(usize),
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |bytes: u64| match bytes / MB {
            megabytes if megabytes.is_multiple_of(1024) => format!("{} GB", megabytes / 1024),
            megabytes => format!("{megabytes} MB"),
        };
        match *self {
            Self::Memory(bytes) => write!(f, "the limit of {} of memory", size(bytes)),
            Self::NewFiles(bytes) => write!(f, "the limit of {} of new files", size(bytes)),
            Self::Threads(count) => write!(f, "the limit of {count} processes or threads"),
        }
    }
}

/// Compares what a process tree takes with its limits.
///
/// The kernel's own limits do not fit. Those on memory count address space, of which Java and Node
/// reserve far more than they use. The one on processes counts all of the teacher's, and ignores
/// root. A control group needs rights that a teacher seldom has. So we measure, many times a second.
#[derive(Clone)]
pub struct Meter {
    limits: Limits,
    folder: PathBuf,
    bytes_before: u64,
    has_met_full_disk: Arc<AtomicBool>,
    due: Instant,
}

impl Meter {
    /// What the folder holds now does not count against the limit.
    pub fn new(limits: Limits, folder: PathBuf) -> Self {
        let bytes_before = linux::bytes_under(&folder);
        Self {
            limits,
            folder,
            bytes_before,
            has_met_full_disk: Arc::default(),
            due: Instant::now(),
        }
    }

    /// Returns whether the disk has been full at any time that this meter, or a clone, has looked.
    pub fn has_met_full_disk(&self) -> bool {
        if linux::free_bytes(&self.folder).is_some_and(|free| free < MB) {
            self.has_met_full_disk.store(true, Ordering::Relaxed);
        }
        self.has_met_full_disk.load(Ordering::Relaxed)
    }

    pub fn measure_if_due(&mut self, leader: u32) -> Option<Excess> {
        let started = Instant::now();
        if started < self.due {
            return None;
        }
        let excess = self.measure(leader);
        self.due = started + (started.elapsed() * MEASURING_SHARE).min(Duration::from_millis(500));
        excess
    }

    pub fn measure(&self, leader: u32) -> Option<Excess> {
        let Limits { memory, new_files, threads } = self.limits;
        let usage = linux::usage_of_tree(leader, memory);
        let written = linux::bytes_under(&self.folder) + usage.deleted_files;
        if usage.threads > threads {
            Some(Excess::Threads(threads))
        } else if usage.memory > memory {
            Some(Excess::Memory(memory))
        } else if written > self.bytes_before + new_files {
            Some(Excess::NewFiles(new_files))
        } else {
            self.has_met_full_disk();
            None
        }
    }
}
