//! A child process on pipes, whose last words are kept for a report.

use std::io::{self, Read};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use process_wrap::std::CommandWrap;

use super::{Exit, Leader, ProcessTree, Sandbox, Scratch, TREE_VARIABLE, briefly_await};
use crate::interrupt::lock;

const TAIL_BYTES: usize = 4096;

pub struct Child {
    pub tree: Arc<ProcessTree>,
    tail: Arc<Mutex<Vec<u8>>>,
    listener: JoinHandle<()>,
}

impl Child {
    /// `scratch` is removed once the child is gone.
    pub fn spawn(
        command: &Command,
        scratch: Option<Scratch>,
        sandbox: &Sandbox,
    ) -> io::Result<(Self, ChildStdin, Output)> {
        let (tree, pipes) = ProcessTree::start(scratch, sandbox, |name| {
            let mut command = sandbox.wrap(command);
            command
                .env(TREE_VARIABLE, name)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
            let mut command = CommandWrap::from(command);
            #[cfg(unix)]
            command.wrap(process_wrap::std::ProcessGroup::leader());
            #[cfg(windows)]
            command.wrap(process_wrap::std::JobObject);
            let mut child = command.spawn()?;
            let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
            Ok((Leader::Piped(child), pipes))
        })?;
        let (Some(stdin), Some(stdout), Some(mut stderr)) = pipes else {
            return Err(io::Error::other("the child has no pipes"));
        };
        let tail = Arc::<Mutex<Vec<u8>>>::default();
        let shared = tail.clone();
        let talking = Arc::downgrade(&tree);
        let listener = std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; TAIL_BYTES];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                append(&shared, &buffer[..length]);
                if let Some(tree) = talking.upgrade() {
                    tree.note_output(length);
                }
            }
        });
        let stdout = Output {
            pipe: stdout,
            #[cfg(unix)]
            tree: tree.clone(),
        };
        listener
            .inspect_err(|_| tree.kill())
            .map(|listener| (Self { tree, tail, listener }, stdin, stdout))
    }

    /// Adds to the output that is kept for a report.
    pub fn keep_output(&self, bytes: &[u8]) {
        append(&self.tail, bytes);
        self.tree.note_output(bytes.len());
    }

    /// Returns the end of what the child has written to standard error.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&lock(&self.tail)).into_owned()
    }

    /// Returns how the child ended by itself. Its pipes close just before it ends, so we wait a moment.
    pub fn await_exit(&self) -> Option<Exit> {
        briefly_await(|| self.tree.exit().is_some());
        self.tree.exit()
    }

    /// Kills the child, and returns the end of its output once all of that has been read.
    pub fn kill_and_take_output(self) -> String {
        self.tree.kill();
        briefly_await(|| self.listener.is_finished());
        self.output()
    }
}

/// This is the child's standard output. It ends when the child is killed, even if an escaped descendant holds the pipe open.
pub struct Output {
    pipe: ChildStdout,
    #[cfg(unix)]
    tree: Arc<ProcessTree>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let moment = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
            while poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], Some(&moment)) == Ok(0) {
                if self.tree.is_killed() {
                    return Ok(0);
                }
            }
        }
        self.pipe.read(buffer)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.tree.kill();
    }
}

fn append(tail: &Mutex<Vec<u8>>, bytes: &[u8]) {
    let mut tail = lock(tail);
    tail.extend(bytes);
    let excess = tail.len().saturating_sub(TAIL_BYTES);
    tail.drain(..excess);
}
