//! Collects what is logged while one submission is graded.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use tracing::subscriber::DefaultGuard;

use crate::interrupt::lock;

/// Each submission is graded on one thread, so its log is whatever that thread logs meanwhile.
pub struct Log {
    text: Buffer,
    _listening: DefaultGuard,
}

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Log {
    pub fn start() -> Self {
        let text = Buffer::default();
        let shared = text.clone();
        let subscriber = tracing_subscriber::fmt()
            .with_writer(move || shared.clone())
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .with_level(false)
            .with_target(false)
            .finish();
        Self { text, _listening: tracing::subscriber::set_default(subscriber) }
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&lock(&self.text.0)).into_owned()
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
