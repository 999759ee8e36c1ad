//! A child with all that it has started, of which nothing is left behind: not a grandchild, not a
//! scratch folder, not on Ctrl-C.

use std::io;
use std::sync::{Arc, Mutex, Once, OnceLock, Weak};
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

use super::limits::{Excess, Meter};
use super::{Sandbox, Scratch, Stopwatch};
use crate::interrupt::{self, lock};

/// This variable is set in each child's environment, where its descendants inherit it.
pub const TREE_VARIABLE: &str = "FLEETCHECK_PROCESS_TREE";
/// Output wins a program more time only up to this many bytes for one answer. More is a flood.
const MOST_SLOW_OUTPUT: usize = 1 << 16;
const POLL_EVERY: Duration = Duration::from_millis(20);

static LIVE: Mutex<Vec<Weak<ProcessTree>>> = Mutex::new(Vec::new());

pub struct ProcessTree {
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux lists environments")
    )]
    name: String,
    running: Mutex<Option<Running>>,
    leader_id: Option<u32>,
    timing: Mutex<Timing>,
    meter: Option<Mutex<Meter>>,
    excess: OnceLock<Excess>,
}

enum Timing {
    Off,
    /// An answer is being timed, and the tree has printed this many bytes for it.
    On(Stopwatch, usize),
    /// The tree was killed for taking longer than this.
    Exceeded(Duration),
}

struct Running {
    leader: Leader,
    scratch: Option<Scratch>,
    #[cfg(unix)]
    _reaper: Option<super::orphan_reaper::OrphanReaper>,
}

/// The first process of a tree. On Unix it leads a process group of its own.
pub enum Leader {
    Piped(Box<dyn ChildWrapper>),
    OnTerminal(Box<dyn portable_pty::Child + Send + Sync>),
}

/// How a process ended.
pub struct Exit {
    pub is_success: bool,
    /// Another process ended it with `SIGKILL`, as the kernel does when memory runs out.
    pub was_killed: bool,
    /// The name of the signal that ended a process on a terminal, such as "Segmentation fault".
    pub signal: Option<String>,
    /// How the system words it, such as "exit status: 1" or "signal: 9 (SIGKILL)".
    pub words: String,
}

impl From<std::process::ExitStatus> for Exit {
    fn from(exit: std::process::ExitStatus) -> Self {
        let words = exit.to_string();
        #[cfg(unix)]
        let was_killed = std::os::unix::process::ExitStatusExt::signal(&exit) == Some(9);
        #[cfg(not(unix))]
        let was_killed = false;
        Self { is_success: exit.success(), was_killed, signal: None, words }
    }
}

impl From<portable_pty::ExitStatus> for Exit {
    fn from(exit: portable_pty::ExitStatus) -> Self {
        Self {
            is_success: exit.success(),
            was_killed: exit.signal().is_some_and(|name| name.starts_with("Killed")),
            signal: exit.signal().map(Into::into),
            words: format!("exit status: {}", exit.exit_code()),
        }
    }
}

impl ProcessTree {
    /// `spawn` is given the value for [`TREE_VARIABLE`]. `scratch` is removed once the tree is gone.
    pub fn start<T>(
        scratch: Option<Scratch>,
        sandbox: &Sandbox,
        spawn: impl FnOnce(&str) -> io::Result<(Leader, T)>,
    ) -> io::Result<(Arc<Self>, T)> {
        supervise();
        let name = rand::random_range(1_u64 << 60..1 << 61).to_string();
        // Held across the spawn, so that Ctrl-C cannot fall between it and the registration.
        let mut live = lock(&LIVE);
        let (leader, spawned) = spawn(&name)?;
        #[cfg(target_os = "linux")]
        mark_by_limit(&leader, &name);
        let leader_id = leader.id();
        let running = Running {
            #[cfg(unix)]
            _reaper: leader_id.and_then(|id| {
                super::orphan_reaper::OrphanReaper::watch(id, scratch.as_ref().map(Scratch::path))
            }),
            leader,
            scratch,
        };
        let tree = Arc::new(Self {
            name,
            running: Mutex::new(Some(running)),
            leader_id,
            timing: Mutex::new(Timing::Off),
            meter: sandbox.meter.clone().map(Mutex::new),
            excess: OnceLock::new(),
        });
        live.retain(|tree| tree.strong_count() > 0);
        live.push(Arc::downgrade(&tree));
        Ok((tree, spawned))
    }

    pub fn leader_id(&self) -> Option<u32> {
        self.leader_id
    }

    /// Runs blocking I/O, and kills the tree if its answer takes too long. The error is the time that it had.
    pub fn within<T>(
        &self,
        timeout: Duration,
        exchange: impl FnOnce() -> T,
    ) -> Result<T, Duration> {
        *lock(&self.timing) = Timing::On(Stopwatch::for_answer(timeout), 0);
        let result = exchange();
        match std::mem::replace(&mut *lock(&self.timing), Timing::Off) {
            Timing::Exceeded(limit) => Err(limit),
            _ => Ok(result),
        }
    }

    pub(super) fn note_output(&self, bytes: usize) {
        if let Timing::On(stopwatch, printed) = &mut *lock(&self.timing) {
            *printed += bytes;
            if *printed < MOST_SLOW_OUTPUT {
                stopwatch.note_output();
            }
        }
    }

    /// Returns the limit that the tree has gone past, if any. It measures once more, since a
    /// program that writes too much may fail before the next regular look.
    pub fn excess(&self) -> Option<Excess> {
        let measure = || lock(self.meter.as_ref()?).measure(self.leader_id?);
        self.excess.get().copied().or_else(measure)
    }

    fn is_past_a_limit(&self) -> bool {
        if self.is_killed() {
            return false;
        }
        if let (Some(meter), Some(leader)) = (&self.meter, self.leader_id)
            && let Some(excess) = lock(meter).measure_if_due(leader)
        {
            _ = self.excess.set(excess);
            return true;
        }
        let mut timing = lock(&self.timing);
        let Timing::On(stopwatch, _) = &mut *timing else { return false };
        let Some(limit) = stopwatch.exceeded(self.leader_id) else { return false };
        *timing = Timing::Exceeded(limit);
        true
    }

    /// Returns how the leader ended by itself, if it has.
    pub fn exit(&self) -> Option<Exit> {
        let exit = match &mut lock(&self.running).as_mut()?.leader {
            Leader::Piped(child) => child.try_wait().map(|exit| exit.map(Exit::from)),
            Leader::OnTerminal(child) => child.try_wait().map(|exit| exit.map(Exit::from)),
        };
        exit.unwrap_or_else(|error| {
            tracing::debug!("The system cannot say whether a process has ended: {error}");
            None
        })
    }

    pub fn is_killed(&self) -> bool {
        lock(&self.running).is_none()
    }

    pub fn kill(&self) {
        self.kill_processes();
        // Ctrl-C holds this until the program has ended, so a kill that it caused is never reported.
        drop(lock(&LIVE));
    }

    fn kill_processes(&self) {
        let mut running = lock(&self.running);
        let Some(Running { leader, scratch, .. }) = &mut running.take() else { return };
        leader.kill();
        #[cfg(target_os = "linux")]
        briefly_await(|| !self.kill_detached());
        match leader {
            Leader::Piped(child) => _ = child.wait(),
            Leader::OnTerminal(child) => _ = child.wait(),
        }
        if let Some(scratch) = scratch {
            // A dying process can still hold or add a file.
            briefly_await(|| std::fs::remove_dir_all(scratch.path()).is_ok());
        }
    }

    /// Kills descendants that have left the process group. Returns whether there were any.
    #[cfg(target_os = "linux")]
    fn kill_detached(&self) -> bool {
        use rustix::process::{Pid, Signal, kill_process};

        let mark = format!("{TREE_VARIABLE}={}", self.name);
        let kill_if_marked = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let holds = |file, text: &str| {
                std::fs::read(entry.path().join(file))
                    .is_ok_and(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
            };
            // One that has ended and waits to be reaped keeps its limits.
            let is_marked = holds("environ", &mark)
                || holds("limits", &self.name) && !holds("status", "(zombie)");
            is_marked.then_some(())?;
            kill_process(pid, Signal::KILL).ok()
        };
        std::fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(kill_if_marked)
            .count()
            > 0
    }
}

/// A descendant may clear its environment, but it inherits its limits too, and Linux has no use for this one.
#[cfg(target_os = "linux")]
fn mark_by_limit(leader: &Leader, name: &str) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    if let Some((pid, mark)) =
        leader.id().and_then(|id| Pid::from_raw(id as i32)).zip(name.parse().ok())
    {
        _ = prlimit(
            Some(pid),
            Resource::Locks,
            Rlimit { current: Some(mark), maximum: Some(mark) },
        );
    }
}

impl Leader {
    fn id(&self) -> Option<u32> {
        match self {
            Self::Piped(child) => Some(child.id()),
            Self::OnTerminal(child) => child.process_id(),
        }
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        if let (Self::OnTerminal(_), Some(group)) =
            (&self, self.id().and_then(|id| rustix::process::Pid::from_raw(id as i32)))
        {
            _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
            return;
        }
        match self {
            Self::Piped(child) => _ = child.start_kill(),
            Self::OnTerminal(child) => _ = child.kill(),
        }
    }
}

pub fn briefly_await(mut is_done: impl FnMut() -> bool) {
    let (deadline, mut pause) =
        (Instant::now() + Duration::from_millis(500), Duration::from_micros(100));
    while !is_done() && Instant::now() < deadline {
        std::thread::sleep(pause);
        pause = (2 * pause).min(Duration::from_millis(2));
    }
}

/// Kills every tree on Ctrl-C or termination, and any that goes past a limit.
fn supervise() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        interrupt::first_run(|| {
            let live = lock(&LIVE);
            for tree in live.iter().filter_map(Weak::upgrade) {
                tree.kill_processes();
            }
            // Never released, so nothing new starts and nothing more is reported.
            std::mem::forget(live);
        });
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(POLL_EVERY);
                let trees: Vec<_> = lock(&LIVE).iter().filter_map(Weak::upgrade).collect();
                for tree in trees {
                    if tree.is_past_a_limit() {
                        tree.kill();
                    }
                }
            }
        });
    });
}
