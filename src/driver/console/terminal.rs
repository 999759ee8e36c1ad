//! This module runs a program on a pseudo-terminal. It types a line, and then reads until the
//! program wants another.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use regex::Regex;

use super::colours::ColouredText;
use super::screen::{COLUMNS, ROWS, Screen};
#[cfg(target_os = "linux")]
use super::waiting::{Activity, Watcher};
use crate::sandbox::{Excess, Exit, Leader, ProcessTree, Sandbox, Stopwatch, TREE_VARIABLE};

/// A program may print at most this many bytes in one answer.
pub const MOST_BYTES: usize = 1 << 20;
/// If the system cannot tell that a program waits, we assume so after this much silence. A program
/// that is starting gets the longer time below.
pub const QUIET: Duration = Duration::from_millis(300);
const QUIET_AT_START: Duration = Duration::from_millis(1500);
/// We write this mark after the program's output. When the mark arrives, all of the output has
/// arrived.
const END_MARK: &[u8] = b"\x1b]fleetcheck;end\x07";

const CURSOR_QUERY: &[u8] = b"\x1b[6n";
/// An answer that sleeps this long makes a whole rubric slow.
const SLOW_SLEEP: Duration = Duration::from_millis(120);

pub struct Terminal {
    tree: Arc<ProcessTree>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub screen: Screen,
    /// The latest answer is kept here with its colours.
    pub latest: ColouredText,
    /// The program has slept for effect in one of its answers.
    pub has_slept: bool,
    /// This is the program's end of the terminal, if the system lets us open it.
    device: Option<File>,
    #[cfg(target_os = "linux")]
    watcher: Option<Watcher>,
    /// The program had a timer due all through one whole wait, so we assume that it always will.
    pub always_ticks: bool,
    has_typed: bool,
    _master: Box<dyn MasterPty + Send>,
}

/// This says why reading stopped.
pub enum Pause {
    Waits,
    /// The program seems to wait, judging by its prompt or by its silence.
    SeemsToWait,
    Exited(Exit),
    /// The program has had this much time.
    TimedOut(Duration),
    /// The program was killed for going past a limit.
    Killed,
    Flooded,
}

impl Terminal {
    pub fn spawn(command: &Command, sandbox: &Sandbox) -> io::Result<Self> {
        let pair = native_pty_system()
            .openpty(PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() })
            .map_err(io::Error::other)?;
        let device = open_device(&*pair.master)?;
        let command = sandbox.wrap(command);
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(std::path::absolute(command.get_current_dir().unwrap_or(".".as_ref()))?);
        builder.env_clear();
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap_or_default());
        }
        let locale = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
        builder.env("TERM", "xterm");
        builder.env("LANG", locale);
        builder.env("LC_ALL", locale);
        builder.env("PYTHONUTF8", "1");
        let keyboard = pair.master.take_writer().map_err(io::Error::other)?;
        let mut reader = pair.master.try_clone_reader().map_err(io::Error::other)?;
        let (sender, output) = sync_channel(16);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        })?;
        let (tree, _leader) = ProcessTree::start(None, sandbox, |name| {
            builder.env(TREE_VARIABLE, name);
            let slave = pair.slave;
            let child = slave.spawn_command(builder).map_err(|error| {
                io::Error::other(error.to_string().lines().last().unwrap_or_default().to_owned())
            })?;
            let id = child.process_id();
            Ok((Leader::OnTerminal(child), id))
        })?;
        Ok(Self {
            tree,
            keyboard,
            output,
            screen: Screen::new(),
            latest: ColouredText::default(),
            has_slept: false,
            device,
            #[cfg(target_os = "linux")]
            watcher: _leader
                .zip(pair.master.tty_name())
                .map(|(leader, terminal)| Watcher::new(leader, terminal)),
            always_ticks: false,
            has_typed: false,
            _master: pair.master,
        })
    }

    pub fn kill(&self) {
        self.tree.kill();
    }

    pub fn excess(&self) -> Option<Excess> {
        self.tree.excess()
    }

    /// If the program has gone, the next reading says so.
    pub fn type_line(&mut self, line: &str) {
        self.has_typed = true;
        if !self.is_raw() {
            self.screen.echo(line);
        }
        self.send(&format!("{line}\r"));
    }

    pub fn send(&mut self, keys: &str) {
        _ = self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush());
    }

    /// A program that takes keys one at a time shows them itself, if it wants to.
    fn is_raw(&self) -> bool {
        #[cfg(unix)]
        if let Some(Ok(settings)) = self.device.as_ref().map(rustix::termios::tcgetattr) {
            return !settings.local_modes.contains(rustix::termios::LocalModes::ICANON);
        }
        cfg!(windows)
    }

    /// Mono and the console of Windows ask where the cursor is, and wait for the reply. Returns how
    /// many of the bytes are now on the screen.
    fn answer_cursor_query(&mut self, bytes: &[u8], shown: usize) -> usize {
        let Some(at) = memchr::memmem::find(&bytes[shown..], CURSOR_QUERY) else { return shown };
        let end = shown + at + CURSOR_QUERY.len();
        self.screen.print(&bytes[shown..end]);
        self.send(&self.screen.cursor_report());
        end
    }

    /// Returns all that the program says until it waits or ends.
    pub fn read(&mut self, limit: Duration, prompt: Option<&Regex>) -> (String, Pause) {
        let started = Instant::now();
        let mut bytes = Vec::new();
        let mut stopwatch = Stopwatch::for_answer(limit);
        let mut shown = 0;
        let mut last_heard = started;
        let mut pause_for = Duration::from_micros(50);
        let pause = loop {
            match self.output.recv_timeout(pause_for) {
                Ok(more) => {
                    bytes.extend(more);
                    shown = self.answer_cursor_query(&bytes, shown);
                    stopwatch.note_output();
                    last_heard = Instant::now();
                    pause_for = Duration::from_micros(50);
                }
                Err(RecvTimeoutError::Timeout) => {
                    pause_for = (2 * pause_for).min(Duration::from_millis(2))
                }
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(pause_for),
            }
            let is_late = started.elapsed() > limit;
            if bytes.len() > MOST_BYTES {
                break Pause::Flooded;
            }
            if self.tree.is_killed() {
                break Pause::Killed;
            }
            if let Some(exit) = self.tree.exit() {
                self.drain(&mut bytes);
                break Pause::Exited(exit);
            }
            match self.is_waiting(is_late) {
                // We check a second time, because more output may have come in the meantime.
                Some(true) if self.drain(&mut bytes) => {
                    let before = shown;
                    shown = self.answer_cursor_query(&bytes, shown);
                    if shown == before && self.is_waiting(is_late) == Some(true) {
                        break Pause::Waits;
                    }
                }
                None if self.seems_to_wait(&bytes, last_heard.elapsed(), prompt) => {
                    break Pause::SeemsToWait;
                }
                _ => {}
            }
            if let Some(limit) = stopwatch.exceeded(self.tree.leader_id()) {
                break Pause::TimedOut(limit);
            }
        };
        self.has_slept |= stopwatch.time_asleep() > SLOW_SLEEP;
        if matches!(pause, Pause::Flooded) {
            bytes.truncate(shown + MOST_BYTES / 64);
        }
        self.screen.print(&bytes[shown..]);
        self.latest = self.screen.take_text();
        (self.latest.text.clone(), pause)
    }

    /// Returns `None` if the system cannot tell.
    #[cfg(target_os = "linux")]
    fn is_waiting(&mut self, is_late: bool) -> Option<bool> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        let mut input = [PollFd::new(self.device.as_ref()?, PollFlags::IN)];
        poll(&mut input, Some(&Timespec::default())).ok()?;
        if input[0].revents().contains(PollFlags::IN) {
            return Some(false);
        }
        match self.watcher.as_mut()?.look() {
            Activity::Unknown => None,
            Activity::Listening => {
                self.always_ticks |= is_late;
                Some(self.always_ticks)
            }
            activity => Some(activity == Activity::Waiting),
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn is_waiting(&mut self, _: bool) -> Option<bool> {
        None
    }

    /// A prompt counts only at the very end of the output. If no prompt comes, as when the program
    /// skips an empty line, we wait for a longer silence instead.
    fn seems_to_wait(&self, bytes: &[u8], silence: Duration, prompt: Option<&Regex>) -> bool {
        let text = plain_text(bytes);
        let ends_in_prompt = prompt
            .and_then(|prompt| prompt.find_iter(&text).last())
            .is_some_and(|found| text[found.end()..].trim().is_empty());
        let is_patient = prompt.is_some() || !self.has_typed && bytes.is_empty();
        ends_in_prompt || silence > if is_patient { QUIET_AT_START } else { QUIET }
    }

    /// Takes in all that has been printed so far. Returns whether that could be done.
    fn drain(&mut self, bytes: &mut Vec<u8>) -> bool {
        let deadline = Instant::now() + if self.device.is_some() { 10 * QUIET } else { QUIET };
        let mut unsent = END_MARK;
        let from = bytes.len();
        while bytes.len() <= MOST_BYTES && Instant::now() < deadline {
            // The device does not block, so a full buffer takes the mark in pieces.
            if !unsent.is_empty()
                && let Some(device) = &mut self.device
            {
                match device.write(unsent) {
                    Ok(sent) => unsent = &unsent[sent..],
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    // The device was hung up when the program ended, and the output then ends by
                    // itself.
                    Err(_) => self.device = None,
                }
            }
            match self.output.recv_timeout(Duration::from_millis(5)) {
                Ok(more) => bytes.extend(more),
                Err(RecvTimeoutError::Disconnected) => return true,
                Err(_) => {}
            }
            if let Some(at) = memchr::memmem::find(&bytes[from..], END_MARK) {
                bytes.drain(from + at..from + at + END_MARK.len());
                return true;
            }
        }
        false
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tree.kill();
    }
}

/// Opens the program's end of the terminal and turns echo off. Otherwise what we type would be read
/// as an answer.
#[cfg(unix)]
fn open_device(master: &dyn MasterPty) -> io::Result<Option<File>> {
    use rustix::fs::{Mode, OFlags};
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let Some(path) = master.tty_name() else { return Ok(None) };
    let device = rustix::fs::open(
        path,
        OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    let mut settings = tcgetattr(&device)?;
    settings.local_modes -= LocalModes::ECHO | LocalModes::ECHONL;
    tcsetattr(&device, OptionalActions::Now, &settings)?;
    Ok(Some(device.into()))
}

#[cfg(not(unix))]
fn open_device(_: &dyn MasterPty) -> io::Result<Option<File>> {
    Ok(None)
}

fn plain_text(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string().replace('\r', "")
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(30);

    fn shell(script: &str) -> Terminal {
        Terminal::spawn(Command::new("/bin/sh").args(["-c", script]), &Sandbox::unconfined(None))
            .unwrap()
    }

    #[test]
    fn a_sleep_is_not_taken_for_waiting_and_nothing_typed_comes_back() {
        let mut terminal = shell(
            r"printf '\033[1mName?\033[0m '; read a; echo one; sleep 0.5; echo two | cat; read b; exit 3",
        );
        assert!(matches!(terminal.read(LIMIT, None), (text, Pause::Waits) if text == "Name? "));
        terminal.type_line("Ada");
        assert!(matches!(terminal.read(LIMIT, None), (text, Pause::Waits) if text == "one\ntwo\n"));
        terminal.type_line("");
        assert!(
            matches!(terminal.read(LIMIT, None), (_, Pause::Exited(exit)) if exit.words.ends_with('3'))
        );
    }

    #[test]
    fn where_the_system_cannot_tell_a_prompt_or_a_silence_does() {
        let mut terminal = shell(
            "printf 'a > '; read a; printf '> not yet'; sleep 0.5; printf '\n> '; read b; echo done; read c",
        );
        let prompt = Regex::new("> ").unwrap();
        terminal.watcher = None;
        for (prompt, expected) in
            [(Some(&prompt), "a > "), (Some(&prompt), "> not yet\n> "), (None, "done\n")]
        {
            assert!(
                matches!(terminal.read(LIMIT, prompt), (text, Pause::SeemsToWait) if text == expected)
            );
            terminal.type_line("x");
        }
    }
}
