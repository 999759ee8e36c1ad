//! Holds the pieces of a report until they can be written in order. A large run's text goes to a
//! temporary file that has no name, so that nothing is left behind if the run is killed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// A spool moves its bytes to the file whenever it has this many in memory.
const MOST_IN_MEMORY: usize = 1 << 20;

#[derive(Default)]
pub struct Spool(Arc<Mutex<Store>>);

/// A part of a file's contents.
#[derive(Clone)]
pub enum Piece {
    InMemory(Vec<u8>),
    Spooled { store: Arc<Mutex<Store>>, start: u64, length: usize },
}

/// The spool's bytes are the first `on_disk` bytes of the file, and then those in `recent`.
#[derive(Default)]
pub struct Store {
    file: Option<File>,
    on_disk: u64,
    recent: Vec<u8>,
    is_disk_unusable: bool,
}

impl Spool {
    pub fn add(&self, bytes: &[u8]) -> Piece {
        let mut store = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = store.on_disk + store.recent.len() as u64;
        store.recent.extend_from_slice(bytes);
        // The file only saves memory, so a run goes on without it if there is no room for it.
        if store.recent.len() >= MOST_IN_MEMORY && !store.is_disk_unusable {
            store.is_disk_unusable = store.move_to_disk().is_err();
        }
        Piece::Spooled { store: self.0.clone(), start, length: bytes.len() }
    }
}

impl Piece {
    pub fn append_to(&self, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::InMemory(bytes) => out.write_all(bytes),
            Self::Spooled { store, start, length } => {
                store.lock().unwrap_or_else(PoisonError::into_inner).read(*start, *length, out)
            }
        }
    }
}

impl From<String> for Piece {
    fn from(text: String) -> Self {
        Self::InMemory(text.into())
    }
}

impl Store {
    fn move_to_disk(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.on_disk))?;
        file.write_all(&self.recent)?;
        self.on_disk += self.recent.len() as u64;
        self.recent.clear();
        Ok(())
    }

    /// A piece is never split between the file and memory, since `recent` is always moved whole.
    fn read(&mut self, start: u64, length: usize, out: &mut Vec<u8>) -> io::Result<()> {
        match &mut self.file {
            Some(file) if start < self.on_disk => {
                let end = out.len();
                out.resize(end + length, 0);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut out[end..])
            }
            _ => out.write_all(&self.recent[(start - self.on_disk) as usize..][..length]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_come_back_in_any_order_from_the_file_and_from_memory() {
        let spool = Spool::default();
        let texts = [MOST_IN_MEMORY - 1, 0, 5, 0, MOST_IN_MEMORY + 1, 7, 0];
        let mut added = Vec::new();
        for (byte, length) in (b'a'..).zip(texts) {
            let text = vec![byte; length];
            added.push((spool.add(&text), text));
            // Reading moves the file's cursor, and must not move the place of the next write.
            added[0].0.append_to(&mut Vec::new()).unwrap();
        }
        assert_eq!(spool.0.lock().unwrap().recent.len(), 7);
        for (piece, text) in added.iter().rev() {
            let mut out = b"before".to_vec();
            piece.append_to(&mut out).unwrap();
            assert!(out == [b"before", &text[..]].concat());
        }
    }
}
