//! Holds the pieces of a report until they can be written in order. A large run's text goes to a
//! temporary file that has no name, so that nothing is left behind if the run is killed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// A store moves its bytes to its file whenever it has this many in memory.
const MOST_IN_MEMORY: usize = 1 << 20;
/// Pieces are joined only up to this length, since each is read into memory whole.
const LONGEST_JOINED: usize = 1 << 18;

/// Each thread has its own store. So threads do not wait for each other, and the pieces of files
/// that follow each other mostly lie side by side.
pub struct Spool(Vec<Arc<Mutex<Store>>>);

/// A part of a file's contents.
#[derive(Clone)]
pub enum Piece {
    InMemory(Vec<u8>),
    Spooled { store: Arc<Mutex<Store>>, start: u64, length: usize },
}

/// A store's bytes are the first `on_disk` bytes of the file, and then those in `recent`.
#[derive(Default)]
pub struct Store {
    file: Option<File>,
    on_disk: u64,
    recent: Vec<u8>,
    is_disk_unusable: bool,
}

impl Spool {
    pub fn new() -> Self {
        Self((0..rayon::current_num_threads()).map(|_| Arc::default()).collect())
    }

    pub fn add(&self, bytes: &[u8]) -> Piece {
        let shared = &self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()];
        let mut store = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let start = store.on_disk + store.recent.len() as u64;
        store.recent.extend_from_slice(bytes);
        // The file only saves memory, so a run goes on without it if there is no room for it.
        if store.recent.len() >= MOST_IN_MEMORY && !store.is_disk_unusable {
            store.is_disk_unusable = store.move_to_disk().is_err();
        }
        Piece::Spooled { store: shared.clone(), start, length: bytes.len() }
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

/// Returns the same bytes in fewer pieces, since reading a piece back costs two system calls.
pub fn join_neighbours<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<Piece> {
    let mut joined = Vec::new();
    for piece in pieces {
        if let Some(Piece::Spooled { store, start, length }) = joined.last_mut()
            && let Piece::Spooled { store: next_store, start: next_start, length: more } = piece
            && Arc::ptr_eq(store, next_store)
            && *start + *length as u64 == *next_start
            && *length < LONGEST_JOINED
        {
            *length += more;
        } else {
            joined.push(piece.clone());
        }
    }
    joined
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

    fn read(&mut self, start: u64, length: usize, out: &mut Vec<u8>) -> io::Result<()> {
        let from_disk = self.on_disk.saturating_sub(start).min(length as u64) as usize;
        if let Some(file) = &mut self.file {
            let end = out.len();
            out.resize(end + from_disk, 0);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut out[end..])?;
        }
        let first_recent = start.saturating_sub(self.on_disk) as usize;
        out.write_all(&self.recent[first_recent..][..length - from_disk])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(pieces: &[Piece]) -> Vec<u8> {
        let mut out = Vec::new();
        for piece in pieces {
            piece.append_to(&mut out).unwrap();
        }
        out
    }

    #[test]
    fn pieces_come_back_in_any_order_from_the_file_and_from_memory() {
        let spool = Spool::new();
        let lengths = [MOST_IN_MEMORY + 1, 0, MOST_IN_MEMORY - 1, 5, 0, 7, 3];
        let mut texts: Vec<_> = (b'a'..).zip(lengths).map(|(byte, n)| vec![byte; n]).collect();
        let mut pieces = Vec::new();
        for text in &texts {
            pieces.push(spool.add(text));
            // Reading moves the file's cursor, and must not move the place of the next write.
            contents(&pieces[..1]);
        }
        assert_eq!(spool.0[0].lock().unwrap().recent.len(), 10);
        // The last four become one piece, which starts in the file and ends in memory.
        let joined = join_neighbours(pieces.iter());
        assert_eq!(joined.len(), 3);
        assert!(contents(&joined) == texts.concat());
        texts.reverse();
        assert!(contents(&join_neighbours(pieces.iter().rev())) == texts.concat());
    }
}
