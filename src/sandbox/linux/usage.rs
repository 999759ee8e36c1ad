//! Measures what a process tree takes of the machine.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use walkdir::WalkDir;

use super::threads::{Thread, Wait, threads_of_tree};

/// `/proc` counts CPU time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);
/// Even an empty file takes room, in its folder and in the table of files.
const SMALLEST_FILE: u64 = 1024;

pub struct Usage {
    pub threads: usize,
    pub memory: u64,
    /// These bytes are in files that were deleted, but are still open.
    pub deleted_files: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// Nothing but input can wake the tree.
    Blocked,
    /// A thread will wake by itself.
    Asleep,
    /// A thread is running, or waits for a CPU or the disk.
    Runnable,
}

fn one_for_each_process(mut threads: Vec<Thread>) -> Vec<Thread> {
    threads.dedup_by_key(|thread| thread.process);
    threads
}

/// Processes that were forked share pages, which the quick count takes twice. So a count that is past
/// `memory_limit` is made again in the slow and exact way.
pub fn usage_of_tree(leader: u32, memory_limit: u64) -> Usage {
    let threads = threads_of_tree(leader);
    let count = threads.len();
    let processes = one_for_each_process(threads);
    let mut memory = sum_kilobytes(&processes, "status", &["RssAnon", "RssShmem", "VmSwap"]);
    if memory > memory_limit && processes.len() > 1 {
        memory = sum_kilobytes(&processes, "smaps_rollup", &["Pss_Anon", "Pss_Shmem", "SwapPss"]);
    }
    let mut deleted = HashMap::new();
    for thread in &processes {
        let open_files = fs::read_dir(format!("/proc/{}/fd", thread.process)).into_iter().flatten();
        for file in open_files.flatten().filter_map(|entry| entry.path().metadata().ok()) {
            if file.is_file() && file.nlink() == 0 {
                deleted.insert((file.dev(), file.ino()), bytes_on_disk(&file));
            }
        }
    }
    Usage { threads: count, memory, deleted_files: deleted.values().sum() }
}

/// Adds up lines such as `RssAnon: 120 kB`, and returns bytes.
fn sum_kilobytes(processes: &[Thread], file: &str, names: &[&str]) -> u64 {
    let mut sum = 0;
    for process in processes {
        for line in process.read(file).unwrap_or_default().lines() {
            if let Some((name, value)) = line.split_once(':')
                && names.contains(&name)
            {
                sum += value.trim_end_matches("kB").trim().parse().unwrap_or(0);
            }
        }
    }
    sum * 1024
}

/// Also returns the CPU time that the tree has had. A sleep longer than `longest_sleep` counts as blocked.
pub fn progress_of_tree(leader: u32, longest_sleep: Duration) -> Option<(Progress, Duration)> {
    let threads = threads_of_tree(leader);
    let progress_of = |thread: &Thread| {
        if matches!(thread.state(), Some('R' | 'D')) {
            return Progress::Runnable;
        }
        match thread.wait() {
            Wait::Sleeping(time) | Wait::Polling(_, Some(time)) if time <= longest_sleep => {
                Progress::Asleep
            }
            Wait::TimedLock | Wait::Unknown => Progress::Asleep,
            _ => Progress::Blocked,
        }
    };
    let progress = threads.iter().map(progress_of).max()?;
    let mut ticks = 0;
    for thread in one_for_each_process(threads) {
        let stat = fs::read(format!("/proc/{}/stat", thread.process)).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
        // These are the time in user and in kernel mode, of the process and of its ended children.
        ticks += fields.skip(11).take(4).filter_map(|it| it.parse::<u32>().ok()).sum::<u32>();
    }
    Some((progress, TICK * ticks))
}

pub fn bytes_under(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| bytes_on_disk(&file)).sum()
}

fn bytes_on_disk(file: &Metadata) -> u64 {
    (file.blocks() * 512).max(SMALLEST_FILE)
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // A disk of no fixed size reports no blocks at all.
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}
