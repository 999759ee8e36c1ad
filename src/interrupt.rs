//! Cleans up when the process is interrupted, since no destructor runs then.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

static TEMPORARY: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static FIRST: OnceLock<fn()> = OnceLock::new();

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or a folder that is removed on an interrupt, for as long as this lives.
pub struct Temporary(PathBuf);

impl Temporary {
    /// Makes a file or a folder and records its path. An interrupt cannot come between those two
    /// steps.
    pub fn make<T, E>(
        make: impl FnOnce() -> Result<T, E>,
        path: impl FnOnce(&T) -> &Path,
    ) -> Result<(T, Self), E> {
        listen();
        let mut all = lock(&TEMPORARY);
        let made = make()?;
        let path = path(&made).to_owned();
        all.insert(path.clone());
        Ok((made, Self(path)))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        lock(&TEMPORARY).remove(&self.0);
    }
}

/// Sets an action that runs on an interrupt, before any file is removed.
pub fn first_run(action: fn()) {
    listen();
    _ = FIRST.set(action);
}

fn clean_up_and_exit() {
    if let Some(action) = FIRST.get() {
        action();
    }
    // This lock is never released, so no other thread can make another temporary file.
    let all = lock(&TEMPORARY);
    for path in all.iter() {
        if fs::remove_file(path).is_err() {
            _ = fs::remove_dir_all(path);
        }
    }
    std::process::exit(130);
}

fn listen() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        #[cfg(windows)]
        let _ = ctrlc::set_handler(clean_up_and_exit);
        #[cfg(unix)]
        {
            use std::io::IsTerminal;

            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            // A handler for hang-ups would undo `nohup`, which ignores them and leaves no output on
            // the terminal.
            let mut wanted = vec![SIGINT, SIGTERM];
            if std::io::stderr().is_terminal() {
                wanted.push(SIGHUP);
            }
            if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
                std::thread::spawn(move || {
                    if signals.forever().next().is_some() {
                        clean_up_and_exit();
                    }
                });
            }
        }
    });
}
